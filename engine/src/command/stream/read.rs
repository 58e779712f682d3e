//! Reading what is new in several streams, alone or in a group, at once or after a wait.

use super::{
    bound, edit_as_consumer, entry_items, id, id_reply, is_sign, look_up, no_key_or_group, read_entries,
    with_group,
};
use crate::command::args::WordSlice;
use crate::command::{Args, Context};
use crate::context::blocking::{NEVER, Wait};
use crate::error::Result;
use crate::limits::Room;
use crate::trace::Event;
use crate::value::stream::{ConsumerGroup, DELIVERY_BYTES, Id, Log, Stream};
use crate::{End, Error, Millis, Protocol, Reply};

/// What `>` stands for.
const UNDELIVERED: Id = Id::MAX;

#[derive(Default)]
struct ReadRequest<'a> {
    /// The group and the consumer.
    reader: Option<[&'a [u8]; 2]>,
    count: usize,
    /// With BLOCK, the deadline.
    patience: Option<Option<Millis>>,
    least_idle: Option<Millis>,
    skips_pending: bool,
    keys: WordSlice<'a>,
    ids: WordSlice<'a>,
}

/// What a consumer is about to get from one stream.
#[derive(Default)]
struct ReadBatch {
    /// Pending entries: its own again, or those that it claims.
    old: Vec<Id>,
    new: Vec<Id>,
    replies: Vec<Reply>,
    /// When a pending entry will have idled long enough.
    next_claim: Option<Millis>,
}

/// `XREAD [COUNT n] [BLOCK ms] STREAMS key... id...`: each key that has later entries, with those, or nil.
pub fn xread(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let words = args.clone().rest();
    let request = ReadRequest::read(args, false, context.now())?;
    let (positions, mut found) = (request.positions(context)?, Vec::new());
    for (&key, after) in request.keys.iter().zip(&positions) {
        if let Some((stream, trace)) = context.keyspace.read::<Stream>(key)? {
            let mut entries = stream.log.range(after.onwards(), End::Head).take(request.count);
            let replies = read_entries(&mut entries, &mut context.room, trace)?;
            found.extend((!replies.is_empty()).then_some((key, replies)));
        }
    }
    if let Some(wait) = request.wait().filter(|_| found.is_empty()) {
        // `$` is the last ID now, not when the command runs again.
        let mut fixed = vec![args.command.as_bytes().to_vec()];
        fixed.extend(words[..words.len() - positions.len()].iter().map(|word| word.to_vec()));
        let fix = |(word, id): (&&[u8], Id)| if is_sign(word, b'$') { id.text() } else { word.to_vec() };
        fixed.extend(request.ids.iter().zip(positions).map(fix));
        context.wait = Some(Wait { words: Some(fixed), ..wait });
    }
    Ok(by_key(context, found))
}

/// `XREADGROUP GROUP group consumer [options] STREAMS key... id...`: as XREAD. `>` asks for entries that
/// the group has not had, and an ID for the consumer's own pending ones.
pub fn xreadgroup(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let now = context.now();
    let mut request = ReadRequest::read(args, true, now)?;
    let [name, consumer] =
        request.reader.ok_or_else(|| Error::bad_argument("Missing GROUP option for XREADGROUP"))?;
    let positions = request.positions(context)?;
    if positions.len() > 1 {
        request.rehearse(context, &positions)?;
    }
    let (mut found, mut next_claim) = (Vec::new(), NEVER);
    for (&key, after) in request.keys.iter().zip(positions) {
        let Some((group, log)) = with_group(look_up(&mut context.keyspace, key)?, name) else { continue };
        let is_history = after != UNDELIVERED;
        // Redis drops CLAIM for the later keys too.
        request.least_idle.take_if(|_| is_history);
        let batch = request.batch(group, log, after, now, &mut context.room)?;
        let growth = request.growth(&batch);
        edit_as_consumer(context, [key, name, consumer], growth, &mut |group, consumer, log, trace| {
            for &id in &batch.old {
                let count = group.pending().get(id).map_or(0, |delivery| delivery.count);
                group.assign(id, Some(consumer), now, count.saturating_add(1));
                trace.emit(
                    || if is_history { Event::Delivered(id.name()) } else { Event::Claimed(id.name()) },
                );
            }
            let first = log.edge_id(End::Head);
            for &id in &batch.new {
                group.advance(id, log, first);
                if !request.skips_pending {
                    group.assign(id, Some(consumer), now, 1);
                }
                trace.emit(|| Event::Delivered(id.name()));
            }
            let has_claimed = !is_history && !batch.old.is_empty();
            if has_claimed || growth > 0 {
                group.set_active(consumer, Some(now));
            }
            trace.spend(0, batch.replies.len(), 0);
            usize::from(has_claimed || !batch.new.is_empty())
        })?;
        next_claim = next_claim.min(batch.next_claim.unwrap_or(NEVER));
        found.extend((is_history || !batch.replies.is_empty()).then_some((key, batch.replies)));
    }
    if let Some(wait) = request.wait().filter(|_| found.is_empty()) {
        context.wait =
            Some(Wait { needs_its_keys: true, retry_at: request.least_idle.map(|_| next_claim), ..wait });
    }
    Ok(by_key(context, found))
}

impl<'a> ReadRequest<'a> {
    fn read(args: &mut Args<'a>, is_for_group: bool, now: Millis) -> Result<Self> {
        let mut request = Self { count: usize::MAX, ..Self::default() };
        let group_option = |args: &mut Args, name: &str, values| match args.option(name, values) {
            true if !is_for_group => Err(Error::bad_argument(&format!(
                "The {name} option is only supported by XREADGROUP. You called XREAD instead."
            ))),
            is_given => Ok(is_given),
        };
        while !args.option("STREAMS", 1) {
            if args.option("COUNT", 1) {
                request.count = bound(args.integer()?);
            } else if args.option("BLOCK", 1) {
                request.patience = Some(args.deadline_in_millis(now)?);
            } else if group_option(args, "GROUP", 2)? {
                request.reader = Some([args.bytes()?, args.bytes()?]);
            } else if group_option(args, "NOACK", 0)? {
                request.skips_pending = true;
            } else if group_option(args, "CLAIM", 1)? {
                let least_idle = args.any_integer("min-idle-time is not an integer or out of range")?;
                if *request.least_idle.insert(least_idle) < 0 {
                    return Err(Error::bad_argument("min-idle-time must be a positive integer"));
                }
            } else {
                return Err(Error::syntax());
            }
        }
        (request.keys, request.ids) = (args.take(args.left() / 2)?, args.rest());
        if request.keys.len() != request.ids.len() {
            let (command, id) = (args.command, if is_for_group { "ID or '>'" } else { "ID, '+', or '$'" });
            return Err(Error::bad_argument(&format!(
                "Unbalanced '{command}' list of streams: for each stream key an {id} must be specified."
            )));
        }
        Ok(request)
    }

    /// For each key, the ID after which to read.
    fn positions(&self, context: &mut Context) -> Result<Vec<Id>> {
        let position = |(key, word): (&&[u8], &&[u8])| {
            let stream = look_up(&mut context.keyspace, key)?;
            let sign = [b'$', b'+', b'>'].into_iter().find(|&sign| is_sign(word, sign)).map(char::from);
            match (self.reader, sign) {
                (Some([group, _]), _) if with_group(stream, group).is_none() => {
                    Err(no_key_or_group(key, group, " in XREADGROUP with GROUP option"))
                }
                (_, None) => id(word),
                (Some(_), Some('>')) => Ok(UNDELIVERED),
                (Some(_), Some(sign)) => Err(Error::bad_argument(&format!(
                    "The {sign} ID is meaningless in the context of XREADGROUP: you want to read the history of \
                    this consumer by specifying a proper ID, or use the > ID to get new messages. The {sign} ID \
                    would just return an empty result set."
                ))),
                (None, Some('$')) => Ok(stream.map_or(Id::MIN, |stream| stream.log.last_id)),
                (None, Some('+')) => {
                    Ok(stream.and_then(|stream| stream.log.edge_id(End::Tail).previous()).unwrap_or_default())
                }
                (None, Some(_)) => Err(Error::bad_argument(
                    "The > ID can be specified only when calling XREADGROUP using the GROUP <group> <consumer> option.",
                )),
            }
        };
        self.keys.iter().zip(self.ids).map(position).collect()
    }

    /// Checks the limits for all the keys, so that none gives up entries for a reply that is then refused.
    fn rehearse(&self, context: &mut Context, positions: &[Id]) -> Result<()> {
        let (mut room, mut growth, now) = (context.room, 0_usize, context.now());
        for (key, &after) in self.keys.iter().zip(positions) {
            let stream = context.keyspace.check_type(key)?;
            if let Some((group, log)) = self.reader.and_then(|[group, _]| with_group(stream, group)) {
                growth = growth.saturating_add(self.growth(&self.batch(group, log, after, now, &mut room)?));
            }
        }
        if growth > 0 { context.check_growth(growth) } else { Ok(()) }
    }

    fn batch(
        &self,
        group: &ConsumerGroup,
        log: &Log,
        after: Id,
        now: Millis,
        room: &mut Room,
    ) -> Result<ReadBatch> {
        let mut batch = ReadBatch::default();
        if after != UNDELIVERED {
            let consumer = self.reader.and_then(|[_, consumer]| group.consumers().get(consumer));
            for delivery in consumer.iter().flat_map(|it| it.pending.range(after.onwards())).take(self.count)
            {
                let entry = log.get(delivery.id);
                batch.old.extend(entry.map(|entry| entry.id));
                batch.replies.push(Reply::Array(match entry {
                    Some(entry) => entry_items(entry, room)?,
                    None => room.take_items(3).map(|()| vec![id_reply(delivery.id), Reply::NilArray])?,
                }));
            }
            return Ok(batch);
        }
        // With CLAIM, each entry also tells its idle time and its earlier deliveries.
        let mut reply = |entry, figures: [i64; 2]| {
            let mut items = entry_items(entry, room)?;
            if self.least_idle.is_some() {
                room.take_items(figures.len())?;
                items.extend(figures.map(Reply::Integer));
            }
            Ok(Reply::Array(items))
        };
        if let Some(least_idle) = self.least_idle {
            let pending = group.in_claim_order().filter_map(|it| Some((it, log.get(it.id)?)));
            for (delivery, entry) in pending.take(self.count) {
                if delivery.idle(now) < least_idle {
                    batch.next_claim =
                        Some(delivery.time.saturating_add(least_idle).max(now.saturating_add(1)));
                    break;
                }
                batch.old.push(entry.id);
                batch.replies.push(reply(entry, [delivery.idle(now), delivery.count])?);
            }
        }
        for entry in log.range(group.last_delivered.onwards(), End::Head).take(self.count - batch.old.len()) {
            batch.new.push(entry.id);
            batch.replies.push(reply(entry, [0, 0])?);
        }
        Ok(batch)
    }

    fn growth(&self, batch: &ReadBatch) -> usize {
        if self.skips_pending { 0 } else { batch.new.len().saturating_mul(DELIVERY_BYTES) }
    }

    fn wait(&self) -> Option<Wait> {
        let deadline = self.patience?;
        Some(Wait { loses_its_place: true, ..Wait::new(self.keys, "stream", deadline) })
    }
}

/// A map in RESP3, but in RESP2 an array of pairs.
fn by_key(context: &mut Context, found: Vec<(&[u8], Vec<Reply>)>) -> Reply {
    let pairs = found.into_iter().map(|(key, entries)| [Reply::bulk(key), Reply::Array(entries)]);
    match context.state().protocol {
        _ if pairs.len() == 0 => Reply::NilArray,
        Protocol::Resp2 => Reply::Array(pairs.map(|pair| Reply::Array(pair.into())).collect()),
        Protocol::Resp3 => Reply::Map(pairs.flatten().collect()),
    }
}
