//! List commands that take from an end, at once or after a wait.

use super::args::WordSlice;
use super::{Args, Context};
use crate::context::blocking::Wait;
use crate::error::Result;
use crate::value::{List, Texts};
use crate::{Bytes, End, Millis, Reply};

/// `LPOP|RPOP key [count]`: one element, or with a count an array. Nil for a missing key.
pub(super) fn pop(context: &mut Context, args: &mut Args, end: End) -> Result<Reply> {
    let key = args.bytes()?;
    match args.left() {
        0 => pop_one(context, key, end).map(Reply::bulk_or_nil),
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
    let deadline = args.deadline(context.now())?;
    for key in keys {
        if let Some(text) = pop_one(context, key, end)? {
            return Ok(Reply::Array(vec![Reply::bulk(key), Reply::Bulk(text)]));
        }
    }
    wait_for(context, keys, deadline);
    Ok(Reply::NilArray)
}

/// `LMPOP numkeys key... LEFT|RIGHT [COUNT n]`: the first key that exists, and its elements, or nil.
pub(super) fn lmpop(context: &mut Context, args: &mut Args) -> Result<Reply> {
    Ok(ManyPop::read(args, ["LEFT", "RIGHT"])?.run(context)?.unwrap_or(Reply::NilArray))
}

/// `BLMPOP timeout numkeys ...`: LMPOP that waits. The timeout is checked last.
pub(super) fn blmpop(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let mut timeout = Args::new(args.command, args.take(1)?);
    let (pop, deadline) = (ManyPop::read(args, ["LEFT", "RIGHT"])?, timeout.deadline(context.now())?);
    Ok(pop.run(context)?.unwrap_or_else(|| {
        wait_for(context, pop.keys, deadline);
        Reply::NilArray
    }))
}

/// The handler's own reply is then used only inside EXEC, where nothing waits.
pub(super) fn wait_for(context: &mut Context, keys: WordSlice, deadline: Option<Millis>) {
    context.wait = Some(Wait::new(keys, "list", deadline));
}

pub(super) struct ManyPop<'a> {
    pub keys: WordSlice<'a>,
    pub end: End,
    pub count: usize,
}

impl<'a> ManyPop<'a> {
    pub fn read(args: &mut Args<'a>, [head, tail]: [&str; 2]) -> Result<Self> {
        let key_count = args.count(1, "numkeys should be greater than 0")?;
        let (keys, end) = (args.take(key_count)?, args.one_of(&[(head, End::Head), (tail, End::Tail)])?);
        let count = if args.keyword("COUNT") { args.count(1, "count should be greater than 0")? } else { 1 };
        args.finish()?;
        Ok(Self { keys, end, count })
    }

    fn run(&self, context: &mut Context) -> Result<Option<Reply>> {
        for key in self.keys {
            if let Some(texts) = pop_from(context, key, self.end, self.count)? {
                return Ok(Some(Reply::Array(vec![Reply::bulk(key), Reply::bulks(texts)])));
            }
        }
        Ok(None)
    }
}

fn pop_one(context: &mut Context, key: &[u8], end: End) -> Result<Option<Bytes>> {
    Ok(pop_from(context, key, end, 1)?.and_then(|mut texts| texts.pop()))
}

fn pop_from(context: &mut Context, key: &[u8], end: End, count: usize) -> Result<Option<Texts>> {
    let (rules, room) = (context.config.list, &mut context.room);
    let popped = context.keyspace.edit(key, |list: &mut List, trace| {
        let texts = list.lift(end, count, room, trace)?.texts;
        if count > 0 {
            list.shrink(rules, trace);
        }
        Ok(texts)
    })?;
    let texts = popped.transpose()?;
    context.keyspace.note_changes(key, texts.as_ref().map_or(0, Texts::len));
    if texts.is_some() && count > 0 {
        super::list::notify_pop(context, key, end);
    }
    Ok(texts)
}
