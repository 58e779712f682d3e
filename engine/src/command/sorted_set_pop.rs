//! Sorted-set commands that take the lowest or the highest members, at once or after a wait.

use std::ops::Range;

use super::args::WordSlice;
use super::list_pop::ManyPop;
use super::members::{announce, trace_removal};
use super::sorted_set::{CLASS, ReplyShape};
use super::sorted_set_span::first_of;
use super::{Args, Context};
use crate::context::blocking::Wait;
use crate::error::Result;
use crate::trace::Trace;
use crate::value::{Collection, SortedSet};
use crate::{End, Key, Millis, Reply};

const ENDS: [&str; 2] = ["MIN", "MAX"];

/// `ZPOPMIN|ZPOPMAX key [count]`: members with their scores. Empty for a missing key.
pub(super) fn pop(context: &mut Context, args: &mut Args, end: End) -> Result<Reply> {
    let key = args.bytes()?;
    let (count, shape) = match args.left() {
        1 => (args.count(0, "value is out of range, must be positive")?, ReplyShape::of(context, true)),
        _ => (1, ReplyShape::Flat),
    };
    args.finish()?;
    Ok(Reply::Array(pop_from(context, key, end, count, shape)?.unwrap_or_default()))
}

/// `BZPOPMIN|BZPOPMAX key... timeout`: the first key that exists, its member and the score. Nil after
/// the timeout.
pub(super) fn blocking_pop(context: &mut Context, args: &mut Args, end: End) -> Result<Reply> {
    let keys = args.take(args.left() - 1)?;
    let deadline = args.deadline(context.now())?;
    for key in keys {
        if let Some(mut items) = pop_from(context, key, end, 1, ReplyShape::Flat)? {
            items.insert(0, Reply::bulk(key));
            return Ok(Reply::Array(items));
        }
    }
    Ok(wait_for(context, keys, deadline))
}

/// `ZMPOP numkeys key... MIN|MAX [COUNT n]`: the first key that exists, and its members, or nil.
pub(super) fn zmpop(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let pop = ManyPop::read(args, ENDS)?;
    Ok(pop_many(context, &pop)?.unwrap_or(Reply::NilArray))
}

/// `BZMPOP timeout numkeys ...`: ZMPOP that waits. The timeout is checked last.
pub(super) fn bzmpop(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let mut timeout = Args::new(args.command, args.take(1)?);
    let (pop, deadline) = (ManyPop::read(args, ENDS)?, timeout.deadline(context.now())?);
    Ok(pop_many(context, &pop)?.unwrap_or_else(|| wait_for(context, pop.keys, deadline)))
}

/// Counts them.
pub(super) fn remove_ranks(set: &mut SortedSet, ranks: Range<usize>, from: End, trace: &mut Trace) -> usize {
    let names: Vec<Key> = set.range(ranks, from).map(|member| member.name.clone()).collect();
    for name in &names {
        set.remove(name);
        trace_removal(trace, name);
    }
    names.len()
}

/// The reply is used only inside EXEC, where nothing waits.
fn wait_for(context: &mut Context, keys: WordSlice, deadline: Option<Millis>) -> Reply {
    context.wait = Some(Wait::new(keys, "zset", deadline));
    Reply::NilArray
}

fn pop_many(context: &mut Context, pop: &ManyPop) -> Result<Option<Reply>> {
    for key in pop.keys {
        if let Some(pairs) = pop_from(context, key, pop.end, pop.count, ReplyShape::Pairs)? {
            return Ok(Some(Reply::Array(vec![Reply::bulk(key), Reply::Array(pairs)])));
        }
    }
    Ok(None)
}

fn pop_from(
    context: &mut Context,
    key: &[u8],
    end: End,
    count: usize,
    shape: ReplyShape,
) -> Result<Option<Vec<Reply>>> {
    let (room, mut removed) = (&mut context.room, 0);
    let items = context.keyspace.edit(key, |set: &mut SortedSet, trace| {
        let ranks = first_of(0..set.len(), count, end);
        let items = shape.items(&mut set.range(ranks.clone(), end), room)?;
        removed = remove_ranks(set, ranks, end, trace);
        Ok(items)
    })?;
    announce(context, key, removed, CLASS, if end == End::Head { "zpopmin" } else { "zpopmax" });
    items.transpose()
}
