//! List commands that take from an end: pops, blocking pops and moves.

use super::{Args, Context};
use crate::blocking::Wait;
use crate::error::Result;
use crate::value::List;
use crate::{End, Reply};

/// `LPOP|RPOP key [count]`: one element, or with a count an array. Nil for a missing key.
pub(super) fn pop(context: &mut Context, args: &mut Args, end: End) -> Result<Reply> {
    let key = args.bytes()?;
    match args.left() {
        0 => Ok(Reply::bulk_or_nil(pop_from(context, key, end, 1)?.and_then(|mut texts| texts.pop()))),
        1 => {
            let count = args.count(0, "value is out of range, must be positive")?;
            Ok(pop_from(context, key, end, count)?.map_or(Reply::NilArray, Reply::bulks))
        }
        _ => Err(args.arity_error()),
    }
}

/// `BLPOP|BRPOP key... timeout`: the first key that exists, and its element. Nil after the timeout.
pub(super) fn blocking_pop(context: &mut Context, args: &mut Args, end: End) -> Result<Reply> {
    let keys = args.take(args.left() - 1)?;
    let deadline = args.deadline(context.now)?;
    for key in keys {
        if let Some(texts) = pop_from(context, key, end, 1)? {
            return Ok(Reply::bulks([key.to_vec()].into_iter().chain(texts)));
        }
    }
    context.wait = Some(Wait { keys: keys.iter().map(|&key| key.into()).collect(), deadline });
    Ok(Reply::NilArray)
}

/// `LMPOP numkeys key... LEFT|RIGHT [COUNT n]`: the first key that exists, and its elements, or nil.
pub(super) fn lmpop(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let key_count = args.count(1, "numkeys should be greater than 0")?;
    let (keys, end) = (args.take(key_count)?, args.end()?);
    let count = if args.keyword("COUNT") { args.count(1, "count should be greater than 0")? } else { 1 };
    args.finish()?;
    for key in keys {
        if let Some(texts) = pop_from(context, key, end, count)? {
            return Ok(Reply::Array(vec![Reply::Bulk(key.to_vec()), Reply::bulks(texts)]));
        }
    }
    Ok(Reply::NilArray)
}

/// `LMOVE source destination LEFT|RIGHT LEFT|RIGHT`: the element, or nil for a missing source.
pub(super) fn lmove(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (source, destination) = (args.bytes()?, args.bytes()?);
    move_element(context, (source, args.end()?), (destination, args.end()?))
}

/// `RPOPLPUSH source destination`: LMOVE with RIGHT LEFT.
pub(super) fn rpoplpush(context: &mut Context, args: &mut Args) -> Result<Reply> {
    move_element(context, (args.bytes()?, End::Tail), (args.bytes()?, End::Head))
}

fn pop_from(context: &mut Context, key: &[u8], end: End, count: usize) -> Result<Option<Vec<Vec<u8>>>> {
    let (fill, limits) = (context.config.fill, context.limits);
    let popped = context.keyspace.edit(key, |list: &mut List, trace| {
        limits.check_reply_items(count.min(list.len()))?;
        Ok(if count == 0 { Vec::new() } else { list.pop(end, count, fill, trace) })
    });
    popped?.transpose()
}

fn move_element(
    context: &mut Context,
    (source, from): (&[u8], End),
    (destination, to): (&[u8], End),
) -> Result<Reply> {
    let (keyspace, fill) = (&mut *context.keyspace, context.config.fill);
    if keyspace.read::<List>(source)?.is_none() {
        return Ok(Reply::Nil);
    }
    keyspace.read::<List>(destination)?;
    let lifted = keyspace.edit(source, |list: &mut List, trace| {
        let carried = list.lift(from, trace);
        // A rotation stays inside one edit, so that a list of one never loses its key.
        if source == destination {
            list.land(to, &carried, fill, trace);
        }
        list.shrink(fill, trace);
        carried
    })?;
    if let Some(carried) = lifted.as_ref().filter(|_| source != destination) {
        keyspace.edit_or_create(destination, |list: &mut List, trace| list.land(to, carried, fill, trace))?;
    }
    Ok(Reply::bulk_or_nil(lifted.map(|carried| carried.text)))
}
