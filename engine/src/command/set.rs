//! Set commands on one key, and SMOVE. Unions and the like are in `set_combine`.

use super::args::WordSlice;
use super::members::{announce, draw, trace_read, trace_removal};
use super::{Args, Context};
use crate::error::Result;
use crate::trace::{Event, Trace};
use crate::value::{Collection, Set};
use crate::{Bytes, Reply};

/// Its letter in `notify-keyspace-events`.
pub(super) const CLASS: u8 = b's';

/// `SADD key member...`: how many are new.
pub(super) fn sadd(context: &mut Context, args: &mut Args) -> Result<Reply> {
    add(context, args.bytes()?, args.rest(), true).map(Reply::count)
}

/// `SREM key member...`: how many existed.
pub(super) fn srem(context: &mut Context, args: &mut Args) -> Result<Reply> {
    remove(context, args.bytes()?, args.rest()).map(Reply::count)
}

/// `SMOVE source destination member`: 1, or 0 if the source lacks it.
pub(super) fn smove(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (source, destination, member) = (args.bytes()?, args.bytes()?, args.rest());
    let Some(set) = context.keyspace.check_type::<Set>(source)? else { return Ok(Reply::Integer(0)) };
    let is_member = set.contains(member[0]);
    let is_new = context.keyspace.check_type::<Set>(destination)?.is_none();
    if source != destination && remove(context, source, member)? > 0 {
        add(context, destination, member, is_new)?;
    }
    Ok(Reply::flag(is_member))
}

/// `SISMEMBER key member`: 1 or 0.
pub(super) fn sismember(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (mut found, member) = (context.keyspace.read::<Set>(args.bytes()?)?, args.bytes()?);
    Ok(membership(&mut found, member))
}

/// `SMISMEMBER key member...`: 1 or 0 for each.
pub(super) fn smismember(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let mut found = context.keyspace.read::<Set>(args.bytes()?)?;
    context.room.take_items(args.left())?;
    Ok(Reply::Array(args.rest().iter().map(|member| membership(&mut found, member)).collect()))
}

/// `SMEMBERS key`: empty for a missing key.
pub(super) fn smembers(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let Some((set, trace)) = context.keyspace.read::<Set>(args.bytes()?)? else {
        return Ok(Reply::Set(Vec::new()));
    };
    context.room.take_items(set.len())?;
    let members = set.members().inspect(|member| trace_read(trace, member));
    members.map(|member| context.room.bulk(member)).collect::<Result<_>>().map(Reply::Set)
}

/// `SRANDMEMBER key [count]`: a member or nil, or with a count an array. A negative count may repeat.
pub(super) fn srandmember(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let key = args.bytes()?;
    let count = if args.left() == 1 { Some(args.signed_count()?) } else { None };
    args.finish()?;
    let mut members = pick(context, key, count.unwrap_or(1))?;
    members.iter().for_each(|member| trace_read(&mut context.keyspace.database_mut().trace, member));
    Ok(if count.is_some() { Reply::bulks(members) } else { Reply::bulk_or_nil(members.pop()) })
}

/// `SPOP key [count]`: a member or nil, or with a count a set.
pub(super) fn spop(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, rules) = (args.bytes()?, context.config.set);
    let complaint = "value is out of range, must be positive";
    let count = if args.left() == 1 { Some(args.integer_in(0..=i64::MAX, complaint)?) } else { None };
    args.finish()?;
    let mut members = pick(context, key, count.unwrap_or(1))?;
    context.keyspace.edit(key, |set: &mut Set, trace| {
        for member in members.iter().rev() {
            set.remove(member);
        }
        members.iter().for_each(|member| trace_removal(trace, member));
        // When few stay, Redis moves those to a new set, which may have a smaller encoding.
        if set.len() <= members.len() / 5 {
            *set = set.poured_into(if set.is_intset() { Set::default() } else { Set::listpack() }, rules);
        }
    })?;
    announce(context, key, members.len(), CLASS, "spop");
    Ok(match count {
        Some(_) => Reply::Set(members.into_iter().map(Reply::Bulk).collect()),
        None => Reply::bulk_or_nil(members.pop()),
    })
}

fn add(context: &mut Context, key: &[u8], members: WordSlice, prepares: bool) -> Result<usize> {
    let rules = context.config.set;
    let added = context.keyspace.edit_or_create(key, |set: &mut Set, trace| {
        if prepares {
            set.prepare_for(members[0], members.len(), rules);
        }
        trace.spend(0, members.len(), 0);
        let mut added = 0;
        for &member in members {
            if set.insert(member, rules) {
                trace.emit(|| Event::FieldWritten { field: member.into(), previous: None });
                added += 1;
            } else {
                trace.emit(|| Event::FieldRead(member.into()));
            }
        }
        added
    })?;
    announce(context, key, added, CLASS, "sadd");
    Ok(added)
}

fn remove(context: &mut Context, key: &[u8], members: WordSlice) -> Result<usize> {
    let remove = |set: &mut Set, trace: &mut Trace| {
        members
            .iter()
            .filter(|member| set.remove(member))
            .inspect(|member| trace_removal(trace, member))
            .count()
    };
    let removed = context.keyspace.edit(key, remove)?.unwrap_or(0);
    announce(context, key, removed, CLASS, "srem");
    Ok(removed)
}

fn membership(found: &mut Option<(&Set, &mut Trace)>, member: &[u8]) -> Reply {
    let holder = found.as_mut().filter(|(set, _)| set.contains(member));
    Reply::flag(holder.map(|(_, trace)| trace_read(trace, member)).is_some())
}

fn pick(context: &mut Context, key: &[u8], count: i64) -> Result<Vec<Bytes>> {
    let Context { keyspace, room, .. } = context;
    let Some(len) = keyspace.read::<Set>(key)?.map(|(set, _)| set.len()) else { return Ok(Vec::new()) };
    let positions = draw(keyspace, room, count, len)?;
    let set = keyspace.check_type::<Set>(key)?.expect("the set that was just read");
    positions.into_iter().map(|position| room.copy(set.at(position))).collect()
}
