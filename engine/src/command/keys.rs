//! Commands that work on keys of any type.

use super::{Args, Context};
use crate::Reply;
use crate::error::Result;
use crate::glob::Matcher;
use crate::trace::Removal;

/// `DEL key...`: how many existed.
pub(super) fn del(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let removed = args.rest().iter().filter(|key| context.keyspace.remove(key, Removal::Deleted));
    Ok(Reply::count(removed.count()))
}

/// `EXISTS key...`: how many exist. A key named twice counts twice.
pub(super) fn exists(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let found = args.rest().iter().filter(|key| context.keyspace.touch(key).is_some());
    Ok(Reply::count(found.count()))
}

/// `TYPE key`: `none` for a missing key.
pub(super) fn type_name(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let entry = context.keyspace.touch(args.bytes()?);
    Ok(Reply::Status(entry.map_or("none", |entry| entry.value.type_name())))
}

/// `KEYS pattern`: in no promised order.
pub(super) fn keys(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let pattern = args.bytes()?;
    let (mut matcher, mut found) = (Matcher::default(), Vec::new());
    for key in context.keyspace.keys() {
        // Redis skips the matcher for a lone star, which is the only way to see the empty key.
        if pattern == b"*" || matcher.matches(pattern, key)? {
            found.push(key.to_vec());
        }
    }
    Ok(Reply::bulks(found))
}

/// `DUMP key`: nil for a missing key.
pub(super) fn dump(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let entry = context.keyspace.touch(args.bytes()?);
    Ok(Reply::bulk_or_nil(entry.map(|entry| crate::dump::dump(&entry.value))))
}

/// `OBJECT ENCODING key`: nil for a missing key.
pub(super) fn object_encoding(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let key = args.bytes()?;
    Ok(Reply::bulk_or_nil(context.keyspace.touch(key).map(|entry| entry.value.encoding(key).into())))
}

/// `FLUSHALL [ASYNC|SYNC]`
pub(super) fn flushall(context: &mut Context, args: &mut Args) -> Result<Reply> {
    if args.left() > 0 {
        args.one_of(&[("ASYNC", ()), ("SYNC", ())])?;
    }
    args.finish()?;
    context.keyspace.clear();
    Ok(Reply::OK)
}
