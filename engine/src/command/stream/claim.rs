//! Taking over pending entries that have been idle too long.

use super::{edit_as_consumer, entry_items, id, id_reply, look_up_group, range_start};
use crate::command::{Args, Context};
use crate::error::Result;
use crate::limits::Room;
use crate::number::saturated;
use crate::trace::Event;
use crate::value::stream::{DELIVERY_BYTES, Id, StreamEntry};
use crate::{Error, Map, Millis, Reply};

/// XAUTOCLAIM looks at so many pending entries for each one that it may claim.
const LOOKS_PER_CLAIM: usize = 10;

/// What a command is about to do. Nothing changes until its reply is known to fit.
#[derive(Default)]
struct Claims {
    time: Millis,
    gives_ids_only: bool,
    /// The count of deliveries, if it is not to rise by one.
    fixed_count: Option<i64>,
    last_delivered: Id,
    claimed: Vec<Id>,
    replies: Vec<Reply>,
    /// Pending entries that are no longer in the stream.
    gone: Vec<Id>,
    growth: usize,
}

/// `XCLAIM key group consumer min-idle id... [options]`: the entries that it claimed.
pub fn xclaim(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (names, now) = ([args.bytes()?, args.bytes()?, args.bytes()?], context.now());
    let (group, log) = look_up_group(&mut context.keyspace, names[0], names[1])?;
    let (least_idle, mut ids) = (args.any_integer("Invalid min-idle-time argument for XCLAIM")?, Vec::new());
    while let Ok(id) = args.clone().bytes().and_then(id) {
        args.bytes()?;
        ids.push(id);
    }
    let (mut claims, mut forces) = (Claims { time: now, ..Claims::default() }, false);
    while args.left() > 0 {
        let mut number = |name: &str| {
            let is_given = args.option(name, 1);
            is_given
                .then(|| args.any_integer(&format!("Invalid {name} option argument for XCLAIM")))
                .transpose()
        };
        if let Some(idle) = number("IDLE")? {
            claims.time = now.wrapping_sub(idle);
        } else if let Some(time) = number("TIME")? {
            claims.time = time;
        } else if let Some(count) = number("RETRYCOUNT")? {
            claims.fixed_count = (count >= 0).then_some(count);
        } else if args.option("LASTID", 1) {
            claims.last_delivered = id(args.bytes()?)?;
        } else if args.keyword("FORCE") {
            forces = true;
        } else if args.keyword("JUSTID") {
            claims.gives_ids_only = true;
        } else {
            return Err(Error::about("Unrecognized XCLAIM option '", args.bytes()?, "'"));
        }
    }
    if !(0..=now).contains(&claims.time) {
        claims.time = now;
    }
    // An ID that is named again has the idle time that its first claim gave it.
    let mut taken = Map::<u128, ()>::default();
    for id in ids {
        let delivery = group.pending().get(id);
        let Some(entry) = log.get(id) else {
            claims.gone.extend(delivery.map(|_| id));
            continue;
        };
        let is_due = match delivery {
            _ if taken.contains_key(&id.0) => now - claims.time >= least_idle,
            Some(delivery) => delivery.has_idled(least_idle, now),
            None => forces,
        };
        if is_due {
            taken.insert(id.0, ());
            claims.growth += if delivery.is_none() { DELIVERY_BYTES } else { 0 };
            claims.add(entry, &mut context.room)?;
        }
    }
    claims.apply(context, names)?;
    context.hasten_retries(names[0]);
    Ok(Reply::Array(claims.replies))
}

/// `XAUTOCLAIM key group consumer min-idle start [COUNT n] [JUSTID]`: where to go on from, the entries
/// that it claimed, and the pending IDs that it dropped because their entries are gone.
pub fn xautoclaim(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (names, now) = ([args.bytes()?, args.bytes()?, args.bytes()?], context.now());
    let found = look_up_group(&mut context.keyspace, names[0], names[1]);
    let least_idle = args.any_integer("Invalid min-idle-time argument for XAUTOCLAIM")?;
    let (start, mut count) = (range_start(args.bytes()?)?, 100);
    let mut claims = Claims { time: now, ..Claims::default() };
    while args.left() > 0 {
        if args.option("COUNT", 1) {
            count = saturated(args.integer_in(1..=i64::MAX / 16, "COUNT must be > 0")?);
        } else {
            claims.gives_ids_only = args.one_of(&[("JUSTID", true)])?;
        }
    }
    let (group, log) = found?;
    let mut pending = group.pending().range(start..=Id::MAX);
    for delivery in pending.by_ref().take(count.saturating_mul(LOOKS_PER_CLAIM)) {
        match log.get(delivery.id) {
            None => claims.gone.push(delivery.id),
            Some(entry) if delivery.has_idled(least_idle, now) => claims.add(entry, &mut context.room)?,
            Some(_) => {}
        }
        if claims.gone.len() + claims.claimed.len() == count {
            break;
        }
    }
    let cursor = id_reply(pending.next().map_or(Id::MIN, |delivery| delivery.id));
    drop(pending);
    let gone = Reply::Array(claims.gone.iter().copied().map(id_reply).collect());
    context.room.take_all_of(&gone)?;
    claims.apply(context, names)?;
    Ok(Reply::Array(vec![cursor, Reply::Array(claims.replies), gone]))
}

impl Claims {
    fn add(&mut self, entry: StreamEntry, room: &mut Room) -> Result<()> {
        self.claimed.push(entry.id);
        self.replies.push(if self.gives_ids_only {
            room.take_items(1).and_then(|()| room.bulk(entry.id.text().into()))?
        } else {
            Reply::Array(entry_items(entry, room)?)
        });
        Ok(())
    }

    /// `names` are the key, the group and the consumer.
    fn apply(&self, context: &mut Context, names: [&[u8]; 3]) -> Result<()> {
        let now = context.now();
        edit_as_consumer(context, names, self.growth, &mut |group, consumer, _, trace| {
            let dropped = self.gone.iter().filter(|&&id| group.forget(id)).count();
            let has_moved = self.last_delivered > group.last_delivered;
            if has_moved || dropped > 0 {
                group.last_delivered = group.last_delivered.max(self.last_delivered);
                trace.emit(|| Event::GroupChanged);
            }
            for &id in &self.claimed {
                let earlier = group.pending().get(id).map_or(1, |delivery| delivery.count);
                let count = self.fixed_count.unwrap_or(earlier.saturating_add((!self.gives_ids_only).into()));
                group.assign(id, Some(consumer), self.time, count);
                group.set_active(consumer, Some(now));
                trace.emit(|| Event::Claimed(id.name()));
            }
            trace.spend(0, dropped + self.claimed.len(), 0);
            (dropped + self.claimed.len()).max(has_moved.into())
        })
    }
}
