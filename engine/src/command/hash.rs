//! Hash commands.

use super::{Args, Context};
use crate::error::Result;
use crate::number::{integer_text, parse_integer};
use crate::trace::Event;
use crate::value::Hash;
use crate::{Error, ErrorKind, Reply};

/// `HSET key field value...`: how many fields are new.
pub(super) fn hset(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let key = args.bytes()?;
    let pairs = args.pairs().ok_or_else(|| args.arity_error())?;
    context.keyspace.edit_or_create(key, |hash: &mut Hash, trace| Reply::count(hash.write(pairs, trace)))
}

/// `HGET key field`: nil for a missing key or field.
pub(super) fn hget(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, field) = (args.bytes()?, args.bytes()?);
    let found = context.keyspace.read::<Hash>(key)?;
    Ok(Reply::bulk_or_nil(found.and_then(|(hash, trace)| hash.read(field, trace))))
}

/// `HMGET key field...`: a value or nil for each field, for a missing key too.
pub(super) fn hmget(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let mut found = context.keyspace.read::<Hash>(args.bytes()?)?;
    let mut bytes = 0;
    let values = args.rest().iter().map(|field| {
        let value = found.as_mut().and_then(|(hash, trace)| hash.read(field, trace));
        // One large field, named many times, would multiply.
        bytes += value.as_ref().map_or(0, Vec::len);
        context.limits.check_reply_bytes(bytes)?;
        Ok(Reply::bulk_or_nil(value))
    });
    values.collect::<Result<_>>().map(Reply::Array)
}

/// `HGETALL key`: each field, then its value. An empty array for a missing key.
pub(super) fn hgetall(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let Some((hash, trace)) = context.keyspace.read::<Hash>(args.bytes()?)? else {
        return Ok(Reply::Array(Vec::new()));
    };
    context.limits.check_reply_items(2 * hash.len())?;
    trace.emit(|| Event::ValueRead);
    Ok(Reply::bulks(hash.iter().flat_map(<[_; 2]>::from)))
}

/// `HINCRBY key field increment`: the new value. A missing key or field starts from 0.
pub(super) fn hincrby(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, field, increment) = (args.bytes()?, args.bytes()?, args.integer()?);
    context.keyspace.edit_or_create(key, |hash: &mut Hash, trace| {
        let stored = hash.get(field).map_or(Some(0), |text| parse_integer(&text));
        let stored =
            stored.ok_or_else(|| Error::new(ErrorKind::FieldNotAnInteger, "hash value is not an integer"))?;
        let sum = stored.checked_add(increment);
        let sum =
            sum.ok_or_else(|| Error::new(ErrorKind::Overflow, "increment or decrement would overflow"))?;
        hash.write(&[[field, &integer_text(sum)]], trace);
        Ok(Reply::Integer(sum))
    })?
}
