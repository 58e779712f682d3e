//! Removing entries: by their IDs, or the oldest.

use super::{edit, id, ids, look_up, notify, with_group};
use crate::command::args::WordSlice;
use crate::command::{Args, Context};
use crate::error::Result;
use crate::number::saturated;
use crate::trace::Event;
use crate::value::stream::{References, Stream, StreamRules, Threshold, Trim};
use crate::{Error, Reply};

const REFERENCES: &[(&str, References)] =
    &[("KEEPREF", References::Keep), ("DELREF", References::Delete), ("ACKED", References::Respect)];

/// What XDELEX and XACKDEL say of each ID.
const NOT_FOUND: i64 = -1;
const DELETED: i64 = 1;
const STILL_NEEDED: i64 = 2;

/// `XDEL key id...`: how many existed.
pub fn xdel(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, mut deleted) = (args.bytes()?, 0);
    edit(context, key, &mut |stream, trace| {
        deleted = ids(args.rest())?.into_iter().filter(|&id| stream.log.delete(id, trace)).count();
        Ok(Reply::OK)
    })?;
    note_removals(context, "xdel", key, deleted);
    Ok(Reply::count(deleted))
}

/// `XDELEX key [KEEPREF|DELREF|ACKED] IDS n id...`: what became of each.
pub fn xdelex(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let key = args.bytes()?;
    let exists = context.keyspace.check_type::<Stream>(key)?.is_some();
    delete_each(context, args, key, None, exists)
}

/// `XACKDEL key group [KEEPREF|DELREF|ACKED] IDS n id...`: XDELEX for the IDs that XACK would accept.
pub fn xackdel(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, group) = (args.bytes()?, args.bytes()?);
    let exists = with_group(look_up(&mut context.keyspace, key)?, group).is_some();
    delete_each(context, args, key, Some(group), exists)
}

/// `XTRIM key MAXLEN|MINID [=|~] threshold [options]`: how many entries went.
pub fn xtrim(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, mut options, mut trimmed) = (args.bytes()?, TrimOptions::default(), 0);
    while options.read(args)? {}
    args.finish()?;
    let trim = options.finish(context.config.stream, true)?;
    edit(context, key, &mut |stream, trace| {
        trimmed = trim.map_or(0, |trim| stream.trim(trim, options.references(), trace));
        Ok(Reply::OK)
    })?;
    note_removals(context, "xtrim", key, trimmed);
    Ok(Reply::count(trimmed))
}

fn delete_each(
    context: &mut Context,
    args: &mut Args,
    key: &[u8],
    group: Option<&[u8]>,
    exists: bool,
) -> Result<Reply> {
    let (references, words) = read_deletions(args)?;
    context.room.take_items(words.len())?;
    let (mut outcomes, mut deleted, mut acknowledged) = (vec![NOT_FOUND; words.len()], 0, 0);
    let ids = if exists { ids(words)? } else { Vec::new() };
    edit(context, key, &mut |stream, trace| {
        for (&id, outcome) in ids.iter().zip(&mut outcomes) {
            if let Some(group) = group {
                let mut was_pending = false;
                stream.edit_group(group, &mut |group, _| was_pending = group.forget(id));
                if !was_pending {
                    continue;
                }
                acknowledged += 1;
                trace.emit(|| Event::Acknowledged(id.name()));
            }
            let existed = stream.delete(id, references, trace);
            deleted += usize::from(existed == Some(true));
            *outcome = match existed {
                None => STILL_NEEDED,
                Some(false) if group.is_none() => NOT_FOUND,
                Some(_) => DELETED,
            };
        }
        Ok(Reply::OK)
    })?;
    note_removals(context, "xdel", key, deleted);
    // An entry that is acknowledged and deleted is one change.
    context.keyspace.stats.changes += usize::saturating_sub(acknowledged, deleted) as u64;
    Ok(Reply::Array(outcomes.into_iter().map(Reply::Integer).collect()))
}

fn read_deletions<'a>(args: &mut Args<'a>) -> Result<(References, WordSlice<'a>)> {
    let (mut references, mut words) = (None, None);
    while args.left() > 0 {
        if args.option("IDS", 1) {
            let count = args.count(1, "Number of IDs must be a positive integer")?;
            let too_few =
                |_| Error::bad_argument("The `numids` parameter must match the number of arguments");
            words = Some(args.take(count).map_err(too_few)?);
        } else if references.replace(args.one_of(REFERENCES)?).is_some() {
            return Err(Error::syntax());
        }
    }
    Ok((references.unwrap_or_default(), words.ok_or_else(|| Error::bad_argument("IDS option is required"))?))
}

/// It wakes no reader.
fn note_removals(context: &mut Context, event: &'static str, key: &[u8], count: usize) {
    if count > 0 {
        context.keyspace.stats.changes += count as u64;
        context.keyspace.alert_watchers(key);
        notify(context, event, key);
    }
}

/// What XADD and XTRIM both take, in any order.
#[derive(Default)]
pub(super) struct TrimOptions {
    threshold: Option<Threshold>,
    is_approximate: bool,
    limit: Option<usize>,
    references: Option<References>,
}

impl TrimOptions {
    /// Says whether the next argument began one of them.
    pub fn read(&mut self, args: &mut Args) -> Result<bool> {
        let is_by_length = args.option("MAXLEN", 1);
        if is_by_length || args.option("MINID", 1) {
            if self.threshold.is_some() {
                return Err(bad_syntax("MAXLEN and MINID options at the same time are not compatible"));
            }
            self.is_approximate = !args.option("=", 1) && args.option("~", 1);
            self.threshold = Some(if is_by_length {
                Threshold::Length(not_negative(args, "MAXLEN")?)
            } else {
                Threshold::LowestId(id(args.bytes()?)?)
            });
        } else if args.option("LIMIT", 1) {
            self.limit = Some(not_negative(args, "LIMIT")?);
        } else if self.references.is_none() {
            self.references = args.choice(REFERENCES);
            return Ok(self.references.is_some());
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    pub fn references(&self) -> References {
        self.references.unwrap_or_default()
    }

    pub fn finish(&self, rules: StreamRules, must_trim: bool) -> Result<Option<Trim>> {
        if self.threshold.is_none() && self.limit.is_some_and(|limit| limit > 0) {
            return Err(bad_syntax("LIMIT cannot be used without specifying a trimming strategy"));
        } else if self.threshold.is_none() && must_trim {
            return Err(bad_syntax("XTRIM must be called with a trimming strategy"));
        } else if self.limit.is_some() && !self.is_approximate {
            return Err(bad_syntax("LIMIT cannot be used without the special ~ option"));
        }
        // By default, `~` does a hundred nodes' work at most.
        let limit = match self.limit {
            None if self.is_approximate && rules.node_entries == usize::MAX => 10_000,
            None if self.is_approximate => rules.node_entries.min(10_000) * 100,
            None | Some(0) => usize::MAX,
            Some(limit) => limit,
        };
        let takes_whole_nodes = self.is_approximate && self.references() == References::Keep;
        Ok(self.threshold.map(|threshold| Trim { threshold, takes_whole_nodes, limit }))
    }
}

fn not_negative(args: &mut Args, option: &str) -> Result<usize> {
    match args.integer()? {
        ..0 => Err(Error::bad_argument(&format!("The {option} argument must be >= 0."))),
        count => Ok(saturated(count)),
    }
}

fn bad_syntax(problem: &str) -> Error {
    Error::bad_argument(&format!("syntax error, {problem}"))
}
