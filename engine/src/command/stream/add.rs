//! Adding entries, and the settings that decide which are accepted.

use super::remove::TrimOptions;
use super::{edit, edit_or_create, id, id_reply, id_text, is_sign, notify};
use crate::command::{Args, Context};
use crate::error::Result;
use crate::trace::Event;
use crate::value::stream::{Id, Retention, Stream, fingerprint};
use crate::{End, Error, Millis, Reply};

#[derive(Clone, Copy, PartialEq)]
enum NewId {
    /// `*`
    Automatic,
    /// `time-*`
    InMillisecond(Id),
    Exactly(Id),
}

/// Who sends a message, and its name. Without a name, its content is that.
type Origin<'a> = (&'a [u8], Option<&'a [u8]>);

/// `XADD key [options] *|id field value...`: the entry's ID, or nil if NOMKSTREAM found no key.
pub fn xadd(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, now, rules) = (args.bytes()?, context.now(), context.config.stream);
    let (mut trimming, mut creates, mut origin) = (TrimOptions::default(), true, None);
    let mut wanted = NewId::Automatic;
    while args.left() > 0 {
        if args.keyword("NOMKSTREAM") {
            creates = false;
        } else if args.option("IDMPAUTO", 1) {
            origin = Some(read_origin(args, "IDMPAUTO", origin)?);
        } else if args.option("IDMP", 2) {
            origin = Some(read_origin(args, "IDMP", origin)?);
        } else if !trimming.read(args)? {
            wanted = NewId::read(args.bytes()?)?;
            break;
        }
    }
    if origin.is_some() && wanted != NewId::Automatic {
        return Err(Error::bad_argument(
            "syntax error, IDMP/IDMPAUTO can be used only with auto-generated IDs",
        ));
    }
    let trim = trimming.finish(rules, false)?;
    let pairs = args.pairs().filter(|pairs| !pairs.is_empty()).ok_or_else(|| args.arity_error())?;
    if wanted == NewId::Exactly(Id::MIN) {
        return Err(Error::bad_argument("The ID specified in XADD must be greater than 0-0"));
    }
    if !creates && context.keyspace.check_type::<Stream>(key)?.is_none() {
        return Ok(Reply::Nil);
    }
    let content = if let Some((_, None)) = origin { fingerprint(pairs) } else { [0; 16] };
    let origin = origin.map(|(producer, message)| (producer, message.unwrap_or(&content)));

    // It stays `None` for a duplicate.
    let mut trimmed = None;
    let reply = edit_or_create(context, key, &mut |stream, trace| {
        if let Some(id) =
            origin.and_then(|(producer, message)| stream.producers.recall(producer, message, now))
        {
            stream.producers.duplicates = stream.producers.duplicates.wrapping_add(1);
            trace.emit(|| Event::FieldRead(id.name()));
            return Ok(id_reply(id));
        }
        let id = wanted.after(stream.log.last_id, now)?;
        stream.log.push(id, pairs.as_flattened(), rules, trace);
        if let Some((producer, message)) = origin {
            stream.producers.remember(producer, message, id);
        }
        trimmed = Some(trim.map_or(0, |trim| stream.trim(trim, trimming.references(), trace)));
        Ok(id_reply(id))
    })?;
    match trimmed {
        None => {
            context.keyspace.stats.changes += 1;
            context.keyspace.stats.duplicates += 1;
        }
        Some(trimmed) => {
            context.keyspace.note_changes(key, 1);
            notify(context, "xadd", key);
            if trimmed > 0 {
                notify(context, "xtrim", key);
            }
        }
    }
    Ok(reply)
}

/// `XSETID key id [ENTRIESADDED n] [MAXDELETEDID id]`: OK.
pub fn xsetid(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, last_id) = (args.bytes()?, id(args.bytes()?)?);
    let too_small = |what: &str, than: &str| {
        Err(Error::bad_argument(&format!("The {what} specified in XSETID is smaller than {than}")))
    };
    let (mut ever_added, mut highest_deleted) = (None, Id::MIN);
    while args.left() > 0 {
        if args.option("ENTRIESADDED", 1) {
            let negative = |_| Error::bad_argument("entries_added must be positive");
            ever_added = Some(u64::try_from(args.integer()?).map_err(negative)?);
        } else if args.option("MAXDELETEDID", 1) {
            highest_deleted = id(args.bytes()?)?;
            if last_id < highest_deleted {
                return too_small("ID", "the provided max_deleted_entry_id");
            }
        } else {
            return Err(Error::syntax());
        }
    }
    let reply = edit(context, key, &mut |Stream { log, .. }, _| {
        if last_id < log.highest_deleted {
            return too_small("ID", "current max_deleted_entry_id");
        } else if last_id < log.edge_id(End::Tail) {
            return too_small("ID", "the target stream top item");
        } else if ever_added.is_some_and(|added| added < log.len() as u64) {
            return too_small("entries_added", "the target stream length");
        }
        log.last_id = last_id;
        log.ever_added = ever_added.unwrap_or(log.ever_added);
        if highest_deleted != Id::MIN {
            log.highest_deleted = highest_deleted;
        }
        Ok(Reply::OK)
    })?;
    let reply = reply.ok_or_else(Error::no_such_key)?;
    context.keyspace.stats.changes += 1;
    notify(context, "xsetid", key);
    Ok(reply)
}

/// `XCFGSET key [IDMP-DURATION seconds] [IDMP-MAXSIZE n]`: OK.
pub fn xcfgset(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, mut is_change) = (args.bytes()?, false);
    let reply = edit(context, key, &mut |Stream { producers, .. }, _| {
        let (mut seconds, mut messages) = (None, None);
        while args.left() > 0 {
            let (name, value, most, unit) = if args.option("IDMP-DURATION", 1) {
                ("IDMP-DURATION", &mut seconds, Retention::MOST.seconds, "seconds")
            } else if args.option("IDMP-MAXSIZE", 1) {
                ("IDMP-MAXSIZE", &mut messages, Retention::MOST.messages, "entries")
            } else {
                return Err(Error::syntax());
            };
            if value.is_some() {
                return Err(Error::bad_argument(&format!("{name} specified multiple times")));
            }
            if !(1..=most).contains(value.insert(args.integer()?)) {
                return Err(Error::bad_argument(&format!("{name} must be between 1 and {most} {unit}")));
            }
        }
        seconds
            .or(messages)
            .ok_or_else(|| Error::bad_argument("At least one parameter must be specified"))?;
        is_change = producers.set_retention(Retention {
            seconds: seconds.unwrap_or(producers.retention.seconds),
            messages: messages.unwrap_or(producers.retention.messages),
        });
        Ok(Reply::OK)
    })?;
    context.keyspace.stats.changes += u64::from(is_change);
    reply.ok_or_else(Error::no_such_key)
}

/// `XIDMPRECORD key producer message id`: OK.
pub fn xidmprecord(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, producer, message, id) = (args.bytes()?, args.bytes()?, args.bytes()?, id(args.bytes()?)?);
    if producer.is_empty() || message.is_empty() {
        let which = if producer.is_empty() { "producer" } else { "idempotent" };
        return Err(Error::bad_argument(&format!("{which} ID must be non-empty")));
    }
    let (now, mut known) = (context.now(), None);
    let reply = edit(context, key, &mut |Stream { log, producers, .. }, _| {
        log.get(id).ok_or_else(|| Error::bad_argument("No such message in stream"))?;
        known = producers.recall(producer, message, now);
        if known.is_some_and(|known| known != id) {
            return Err(Error::bad_argument(
                "IID already exists for this producer with a different stream ID",
            ));
        }
        producers.remember(producer, message, id);
        Ok(Reply::OK)
    })?;
    let reply = reply.ok_or_else(Error::no_such_key)?;
    context.keyspace.stats.changes += u64::from(known.is_none());
    Ok(reply)
}

fn read_origin<'a>(args: &mut Args<'a>, option: &str, earlier: Option<Origin>) -> Result<Origin<'a>> {
    if earlier.is_some() {
        return Err(Error::bad_argument("syntax error, IDMP/IDMPAUTO specified multiple times"));
    }
    let mut name = |whose: &str| {
        let empty =
            || Error::bad_argument(&format!("syntax error, {option} requires a non-empty {whose} ID"));
        Some(args.bytes()?).filter(|name| !name.is_empty()).ok_or_else(empty)
    };
    Ok((name("producer")?, (option == "IDMP").then(|| name("idempotent")).transpose()?))
}

impl NewId {
    fn read(word: &[u8]) -> Result<Self> {
        if is_sign(word, b'*') {
            return Ok(Self::Automatic);
        }
        match id_text(word)?.strip_suffix(b"-*").filter(|time| !time.contains(&b'-')) {
            Some(time) => id(time).map(Self::InMillisecond),
            None => id(word).map(Self::Exactly),
        }
    }

    fn after(self, last: Id, now: Millis) -> Result<Id> {
        let next = last.next().ok_or_else(|| {
            Error::bad_argument("The stream has exhausted the last possible ID, unable to add more items")
        })?;
        match self {
            Self::Automatic => Ok(next.max(Id::new(now.try_into().unwrap_or(0), 0))),
            Self::InMillisecond(start) if start.time() >= next.time() => Ok(next.max(start)),
            Self::Exactly(id) if id >= next => Ok(id),
            _ => Err(Error::bad_argument(
                "The ID specified in XADD is equal or smaller than the target stream top item",
            )),
        }
    }
}
