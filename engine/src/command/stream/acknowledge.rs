//! Pending entries: listing them, and a consumer's yes or no to each.

use super::{edit_group, id_range, id_reply, ids, look_up, look_up_group, no_key_or_group, with_group};
use crate::command::args::integer;
use crate::command::{Args, Context};
use crate::error::Result;
use crate::limits::Room;
use crate::number::saturated;
use crate::trace::Event;
use crate::value::stream::{ConsumerGroup, DELIVERY_BYTES, by_name};
use crate::{Error, Reply};

/// What XNACK does to the count of deliveries.
type Recount = fn(i64) -> i64;

const MODES: &[(&str, Recount)] =
    &[("SILENT", |count| count.saturating_sub(1).max(0)), ("FAIL", |count| count), ("FATAL", |_| i64::MAX)];

/// `XACK key group id...`: how many were pending.
pub fn xack(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, name) = (args.bytes()?, args.bytes()?);
    if with_group(look_up(&mut context.keyspace, key)?, name).is_none() {
        return Ok(Reply::Integer(0));
    }
    let ids = ids(args.rest())?;
    let acknowledged = edit_group(context, key, name, &mut |group, _, trace| {
        trace.spend(0, ids.len(), 0);
        let pending = ids.iter().filter(|&&id| group.forget(id));
        pending.inspect(|id| trace.emit(|| Event::Acknowledged(id.name()))).count()
    });
    acknowledged.map(Reply::count)
}

/// `XNACK key group SILENT|FAIL|FATAL IDS n id... [RETRYCOUNT n] [FORCE]`: how many were released.
pub fn xnack(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, name) = (args.bytes()?, args.bytes()?);
    with_group(context.keyspace.check_type(key)?, name).ok_or_else(|| no_key_or_group(key, name, ""))?;
    let recount =
        args.choice(MODES).ok_or_else(|| Error::bad_argument("mode must be SILENT, FAIL, or FATAL"))?;
    let (mut words, mut count, mut forces) = (None, None, false);
    while args.left() > 0 {
        if args.option("IDS", 1) {
            let len = args.count(1, "numids must be a positive integer")?;
            words =
                Some(args.take(len).map_err(|_| Error::bad_argument("number of IDs doesn't match numids"))?);
        } else if args.option("RETRYCOUNT", 1) {
            if *count.insert(args.integer()?) < 0 {
                return Err(Error::bad_argument("Invalid RETRYCOUNT value, must be >= 0"));
            }
        } else if args.keyword("FORCE") {
            forces = true;
        } else {
            return Err(Error::about("Unrecognized XNACK option '", args.bytes()?, "'"));
        }
    }
    let ids = ids(words.ok_or_else(|| Error::bad_argument("syntax error, expected IDS keyword"))?)?;
    if forces {
        context.check_growth(ids.len().saturating_mul(DELIVERY_BYTES))?;
    }
    let released = edit_group(context, key, name, &mut |group, log, trace| {
        let mut released = 0;
        for &id in &ids {
            let earlier = group.pending().get(id).map(|delivery| delivery.count);
            if earlier.is_some() || (forces && log.get(id).is_some()) {
                group.assign(id, None, 0, count.unwrap_or_else(|| recount(earlier.unwrap_or(0))));
                released += 1;
            }
        }
        if released > 0 {
            trace.emit(|| Event::GroupChanged);
        }
        trace.spend(0, ids.len(), 0);
        released
    })?;
    if released > 0 {
        context.keyspace.wake(key);
    }
    Ok(Reply::count(released))
}

/// `XPENDING key group [[IDLE ms] start end count [consumer]]`: a summary, or each entry's ID, owner, idle
/// time and count of deliveries.
pub fn xpending(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, name, now) = (args.bytes()?, args.bytes()?, context.now());
    match args.left() {
        0 => return summary(look_up_group(&mut context.keyspace, key, name)?.0, &mut context.room),
        3..=6 => {}
        _ => return Err(Error::syntax()),
    }
    let least_idle = if args.keyword("IDLE") { args.integer()? } else { 0 };
    let (start, end, count) = (args.bytes()?, args.bytes()?, integer(args.bytes()?)?);
    let ids = id_range(start, end)?;
    let (group, _) = look_up_group(&mut context.keyspace, key, name)?;
    let pending = match args.rest().first() {
        Some(&consumer) => group.consumers().get(consumer).map(|consumer| &consumer.pending),
        None => Some(group.pending()),
    };
    let idle = pending.iter().flat_map(|it| it.range(ids.clone())).filter(|it| it.has_idled(least_idle, now));
    let rows = idle.take(saturated(count.max(0))).map(|delivery| {
        let row = Reply::Array(vec![
            id_reply(delivery.id),
            Reply::bulk(delivery.owner.as_deref().unwrap_or_default()),
            Reply::Integer(if delivery.owner.is_some() { delivery.idle(now) } else { -1 }),
            Reply::Integer(delivery.count),
        ]);
        context.room.take_all_of(&row).map(|()| row)
    });
    rows.collect::<Result<_>>().map(Reply::Array)
}

/// How many there are, the lowest and highest IDs, and how many each consumer has.
fn summary(group: &ConsumerGroup, room: &mut Room) -> Result<Reply> {
    let (pending, mut owners) = (group.pending(), Vec::new());
    for (name, consumer) in by_name(group.consumers()).filter(|(_, consumer)| consumer.pending.len() > 0) {
        room.take_items(3)?;
        owners.push(Reply::Array(vec![
            room.bulk((**name).into())?,
            Reply::text(&consumer.pending.len().to_string()),
        ]));
    }
    let [lowest, highest] = [pending.iter().next(), pending.iter().next_back()]
        .map(|delivery| delivery.map_or(Reply::Nil, |delivery| id_reply(delivery.id)));
    let owners = if pending.len() == 0 { Reply::NilArray } else { Reply::Array(owners) };
    Ok(Reply::Array(vec![Reply::count(pending.len()), lowest, highest, owners]))
}
