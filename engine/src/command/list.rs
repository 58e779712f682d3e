//! List commands that push, read and edit. Pops are in `list_pop`, and moves in `list_move`.

use super::{Args, Context};
use crate::encoding::Side;
use crate::error::Result;
use crate::trace::Event;
use crate::value::{List, resolve_index, resolve_range};
use crate::{End, Error, ErrorKind, Reply};

/// `LPUSH|RPUSH key element...`: the new length. A missing key is created.
pub(super) fn push(context: &mut Context, args: &mut Args, end: End) -> Result<Reply> {
    let (key, texts, rules) = (args.bytes()?, args.rest(), context.config.list);
    let len = context.keyspace.edit_or_create(key, |list: &mut List, trace| {
        list.push(end, texts, rules, trace);
        list.len()
    })?;
    context.keyspace.note_changes(key, texts.len());
    notify_push(context, key, end);
    Ok(Reply::count(len))
}

pub(super) fn notify_push(context: &mut Context, key: &[u8], end: End) {
    context.keyspace.notify(b'l', if end == End::Head { "lpush" } else { "rpush" }, key);
}

pub(super) fn notify_pop(context: &mut Context, key: &[u8], end: End) {
    context.keyspace.notify(b'l', if end == End::Head { "lpop" } else { "rpop" }, key);
}

/// `LPUSHX|RPUSHX key element...`: the new length, or 0 for a missing key.
pub(super) fn push_existing(context: &mut Context, args: &mut Args, end: End) -> Result<Reply> {
    match context.keyspace.glance(args.clone().bytes()?) {
        Some(_) => push(context, args, end),
        None => Ok(Reply::Integer(0)),
    }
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
    // A long range has yet to pass the reply's limits.
    let mut texts = Vec::with_capacity(range.len().min(128));
    list.read(range, End::Head, &mut context.room, trace, &mut |text| texts.push(Reply::bulk(text)))?;
    Ok(Reply::Array(texts))
}

/// `LINDEX key index`: nil for a missing key, even if the index is no number.
pub(super) fn lindex(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let Some((list, trace)) = context.keyspace.read::<List>(args.bytes()?)? else {
        return Ok(Reply::Nil);
    };
    let index = args.integer()?;
    let range = resolve_index(index, list.len()).map_or(0..0, |index| index..index + 1);
    let mut reply = Reply::Nil;
    list.read(range, named_end(index), &mut context.room, trace, &mut |text| reply = Reply::bulk(text))?;
    Ok(reply)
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
        let most = count.unwrap_or(1);
        let indexes = list.chain().find(text, from, scanned).skip(rank - 1).take(most);
        let indexes =
            indexes.map(|index| context.room.take_items(1).map(|()| index)).collect::<Result<Vec<_>>>()?;
        let stop = indexes.last().filter(|_| indexes.len() == most);
        list.chain().tell_scan(
            from,
            stop.map_or(list.len().min(scanned), |&index| list.count_up_to(index, from)),
            trace,
        );
        for index in indexes {
            trace.emit(|| Event::Read(index..index + 1));
            list.chain().pose(index, trace);
            found.push(Reply::count(index));
        }
    }
    Ok(if count.is_some() { Reply::Array(found) } else { found.pop().unwrap_or(Reply::Nil) })
}

/// `LINSERT key BEFORE|AFTER pivot element`: the new length, -1 for a missing pivot, 0 for a missing key.
pub(super) fn linsert(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, rules) = (args.bytes()?, context.config.list);
    let side = args.one_of(&[("BEFORE", Side::Before), ("AFTER", Side::After)])?;
    let (pivot, text) = (args.bytes()?, args.bytes()?);
    let insert =
        |list: &mut List, trace: &mut _| list.insert(pivot, side, text, rules, trace).then(|| list.len());
    let Some(len) = context.keyspace.edit(key, insert)? else { return Ok(Reply::Integer(0)) };
    context.keyspace.note_changes(key, len.is_some().into());
    if len.is_some() {
        context.keyspace.notify(b'l', "linsert", key);
    }
    Ok(len.map_or(Reply::Integer(-1), Reply::count))
}

/// `LSET key index element`: an error for a missing key.
pub(super) fn lset(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, rules) = (args.bytes()?, context.config.list);
    let replaced = context.keyspace.edit(key, |list: &mut List, trace| {
        // Redis 8.8 narrows this one index to a C int, so there 4294967296 means 0.
        let index = args.integer()? << 32 >> 32;
        Ok(list.replace(resolve_index(index, list.len()), named_end(index), args.bytes()?, rules, trace))
    })?;
    if !replaced.ok_or_else(Error::no_such_key)?? {
        return Err(Error::new(ErrorKind::IndexOutOfRange, "index out of range"));
    }
    context.keyspace.note_changes(key, 1);
    context.keyspace.notify(b'l', "lset", key);
    Ok(Reply::OK)
}

/// `LREM key count element`: how many went. A negative count starts at the tail, and 0 takes all.
pub(super) fn lrem(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, (from, count), text) = (args.bytes()?, args.directed_count()?, args.bytes()?);
    let (most, rules) = (zero_is_all(count), context.config.list);
    let remove = |list: &mut List, trace: &mut _| list.remove_equal(text, from, most, rules, trace);
    let removed = context.keyspace.edit(key, remove)?.unwrap_or(0);
    context.keyspace.note_changes(key, removed);
    if removed > 0 {
        context.keyspace.notify(b'l', "lrem", key);
    }
    Ok(Reply::count(removed))
}

/// `LTRIM key start stop`: OK, for a missing key too.
pub(super) fn ltrim(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, start, stop, rules) = (args.bytes()?, args.integer()?, args.integer()?, context.config.list);
    let trim =
        |list: &mut List, trace: &mut _| list.keep(resolve_range(start, stop, list.len()), rules, trace);
    match context.keyspace.edit(key, trim)? {
        None => return Ok(Reply::OK),
        // It breaks a WATCH even when it removes nothing.
        Some(0) => context.keyspace.signal(key),
        Some(removed) => context.keyspace.note_changes(key, removed),
    }
    context.keyspace.notify(b'l', "ltrim", key);
    Ok(Reply::OK)
}

fn named_end(index: i64) -> End {
    if index < 0 { End::Tail } else { End::Head }
}

fn zero_is_all(count: usize) -> usize {
    if count == 0 { usize::MAX } else { count }
}
