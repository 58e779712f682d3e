//! List commands that push, read and edit. Pops and moves are in `list_pop`.

use std::ops::Range;

use super::{Args, Context};
use crate::encoding::Side;
use crate::error::Result;
use crate::trace::Event;
use crate::value::List;
use crate::{End, Error, ErrorKind, Reply};

/// `LPUSH|RPUSH key element...`: the new length. A missing key is created.
pub(super) fn push(context: &mut Context, args: &mut Args, end: End) -> Result<Reply> {
    let (key, fill) = (args.bytes()?, context.config.fill);
    context.keyspace.edit_or_create(key, |list: &mut List, trace| {
        list.push(end, args.rest(), fill, trace);
        Reply::count(list.len())
    })
}

/// `LPUSHX|RPUSHX key element...`: the new length, or 0 for a missing key.
pub(super) fn push_existing(context: &mut Context, args: &mut Args, end: End) -> Result<Reply> {
    let (key, fill) = (args.bytes()?, context.config.fill);
    let len = context.keyspace.edit(key, |list: &mut List, trace| {
        list.push(end, args.rest(), fill, trace);
        list.len()
    })?;
    Ok(Reply::count(len.unwrap_or(0)))
}

/// `LLEN key`: 0 for a missing key.
pub(super) fn llen(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let Some((list, trace)) = context.keyspace.read::<List>(args.bytes()?)? else {
        return Ok(Reply::Integer(0));
    };
    trace.emit(|| Event::LengthRead);
    Ok(Reply::count(list.len()))
}

/// `LRANGE key start stop`: an empty array for a missing key.
pub(super) fn lrange(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, start, stop) = (args.bytes()?, args.integer()?, args.integer()?);
    let Some((list, trace)) = context.keyspace.read::<List>(key)? else {
        return Ok(Reply::Array(Vec::new()));
    };
    let range = resolve_range(start, stop, list.len());
    context.limits.check_reply_items(range.len())?;
    Ok(Reply::bulks(list.read(range, trace)))
}

/// `LINDEX key index`: nil for a missing key, even if the index is no number.
pub(super) fn lindex(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let Some((list, trace)) = context.keyspace.read::<List>(args.bytes()?)? else {
        return Ok(Reply::Nil);
    };
    let index = resolve_index(args.integer()?, list.len());
    Ok(Reply::bulk_or_nil(index.and_then(|index| list.read(index..index + 1, trace).next())))
}

/// `LPOS key element [RANK rank] [COUNT n] [MAXLEN n]`: nil, or with COUNT an empty array, for a missing key.
pub(super) fn lpos(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, text) = (args.bytes()?, args.bytes()?);
    let (mut from, mut rank, mut count, mut scanned) = (End::Head, 1, None, usize::MAX);
    while args.left() > 0 {
        if args.keyword("RANK") {
            (from, rank) = args.directed_count()?;
            if rank == 0 {
                return Err(Error::bad_argument(
                    "RANK can't be zero: use 1 to start from the first match, 2 from the second ... \
                     or use negative to start from the end of the list",
                ));
            }
        } else if args.keyword("COUNT") {
            count = Some(zero_is_all(args.count(0, "COUNT can't be negative")?));
        } else if args.keyword("MAXLEN") {
            scanned = zero_is_all(args.count(0, "MAXLEN can't be negative")?);
        } else {
            return Err(Error::syntax());
        }
    }
    let mut found = Vec::new();
    if let Some((list, trace)) = context.keyspace.read::<List>(key)? {
        for index in list.find(text, from, scanned).skip(rank - 1).take(count.unwrap_or(1)) {
            context.limits.check_reply_items(found.len() + 1)?;
            trace.emit(|| Event::Read(index..index + 1));
            found.push(Reply::count(index));
        }
    }
    Ok(if count.is_some() { Reply::Array(found) } else { found.pop().unwrap_or(Reply::Nil) })
}

/// `LINSERT key BEFORE|AFTER pivot element`: the new length, -1 for a missing pivot, 0 for a missing key.
pub(super) fn linsert(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, fill) = (args.bytes()?, context.config.fill);
    let side = args.one_of(&[("BEFORE", Side::Before), ("AFTER", Side::After)])?;
    let (pivot, text) = (args.bytes()?, args.bytes()?);
    let reply = context.keyspace.edit(key, |list: &mut List, trace| {
        if list.insert(pivot, side, text, fill, trace) {
            Reply::count(list.len())
        } else {
            Reply::Integer(-1)
        }
    })?;
    Ok(reply.unwrap_or(Reply::Integer(0)))
}

/// `LSET key index element`: an error for a missing key.
pub(super) fn lset(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, fill) = (args.bytes()?, context.config.fill);
    let reply = context.keyspace.edit(key, |list: &mut List, trace| {
        // Redis 8.8 narrows this one index to a C int, so there 4294967296 means 0.
        let index = resolve_index(args.integer()? << 32 >> 32, list.len());
        if list.replace(index, args.bytes()?, fill, trace) {
            Ok(Reply::OK)
        } else {
            Err(Error::new(ErrorKind::IndexOutOfRange, "index out of range"))
        }
    })?;
    reply.ok_or_else(|| Error::new(ErrorKind::NoSuchKey, "no such key"))?
}

/// `LREM key count element`: how many went. A negative count starts at the tail, and 0 takes all.
pub(super) fn lrem(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, (from, count), text) = (args.bytes()?, args.directed_count()?, args.bytes()?);
    let fill = context.config.fill;
    let removed = context
        .keyspace
        .edit(key, |list: &mut List, trace| list.remove_equal(text, from, zero_is_all(count), fill, trace))?;
    Ok(Reply::count(removed.unwrap_or(0)))
}

/// `LTRIM key start stop`: OK, for a missing key too.
pub(super) fn ltrim(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, start, stop) = (args.bytes()?, args.integer()?, args.integer()?);
    let fill = context.config.fill;
    context
        .keyspace
        .edit(key, |list: &mut List, trace| list.keep(resolve_range(start, stop, list.len()), fill, trace))?;
    Ok(Reply::OK)
}

fn zero_is_all(count: usize) -> usize {
    if count == 0 { usize::MAX } else { count }
}

/// Counts a negative index from the tail. `None` if that lies before the head.
fn from_head(index: i64, len: usize) -> Option<usize> {
    let distance = usize::try_from(index.unsigned_abs()).unwrap_or(usize::MAX);
    if index < 0 { len.checked_sub(distance) } else { Some(distance) }
}

fn resolve_index(index: i64, len: usize) -> Option<usize> {
    from_head(index, len).filter(|&index| index < len)
}

/// Both ends are included, and cut to the list.
fn resolve_range(start: i64, stop: i64, len: usize) -> Range<usize> {
    let start = from_head(start, len).unwrap_or(0);
    let end = from_head(stop, len).map_or(0, |stop| stop.saturating_add(1).min(len));
    if start < end { start..end } else { 0..0 }
}
