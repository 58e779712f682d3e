//! The stream commands, and the lookups, arguments and replies that they share.

pub(super) mod acknowledge;
pub(super) mod add;
pub(super) mod claim;
pub(super) mod group;
pub(super) mod info;
pub(super) mod range;
pub(super) mod read;
pub(super) mod remove;

use super::Context;
use super::args::WordSlice;
use crate::error::{Result, until_nul};
use crate::keyspace::Keyspace;
use crate::limits::Room;
use crate::trace::{Event, Trace};
use crate::value::stream::{ConsumerGroup, Id, Ids, Log, MEMBER_BYTES, Stream, StreamEntry};
use crate::{Error, ErrorKind, Key, Reply};

/// Redis copies an ID into a buffer of this size, and refuses a longer one.
const ID_BUFFER_BYTES: usize = 128;

fn bad_id() -> Error {
    Error::bad_argument("Invalid stream ID specified as stream command argument")
}

/// What Redis sees of a word that should be an ID.
fn id_text(word: &[u8]) -> Result<&[u8]> {
    (word.len() < ID_BUFFER_BYTES).then(|| until_nul(word, usize::MAX)).ok_or_else(bad_id)
}

fn is_sign(word: &[u8], sign: u8) -> bool {
    until_nul(word, 2) == [sign]
}

fn id(word: &[u8]) -> Result<Id> {
    Id::parse(id_text(word)?, 0).ok_or_else(bad_id)
}

fn ids(words: WordSlice) -> Result<Vec<Id>> {
    words.iter().map(|word| id(word)).collect()
}

/// `-` and `+` are the lowest and the highest.
fn id_or_extreme(word: &[u8], usual_sequence: u64) -> Result<Id> {
    match id_text(word)? {
        b"-" => Ok(Id::MIN),
        b"+" => Ok(Id::MAX),
        text => Id::parse(text, usual_sequence).ok_or_else(bad_id),
    }
}

/// A leading `(` leaves the ID itself out.
fn range_start(word: &[u8]) -> Result<Id> {
    let Some(word) = word.strip_prefix(b"(") else { return id_or_extreme(word, 0) };
    id(word)?.next().ok_or_else(|| Error::bad_argument("invalid start ID for the interval"))
}

fn id_range(start: &[u8], end: &[u8]) -> Result<Ids> {
    let start = range_start(start)?;
    let Some(end) = end.strip_prefix(b"(") else { return Ok(start..=id_or_extreme(end, u64::MAX)?) };
    let end = Id::parse(id_text(end)?, u64::MAX).ok_or_else(bad_id)?.previous();
    Ok(start..=end.ok_or_else(|| Error::bad_argument("invalid end ID for the interval"))?)
}

/// Zero and less stand for no bound.
fn bound(count: i64) -> usize {
    crate::number::saturated(count.saturating_sub(1)).saturating_add(1)
}

fn id_reply(id: Id) -> Reply {
    Reply::Bulk(id.text().into())
}

/// The ID, then the fields and values.
fn entry_items(entry: StreamEntry, room: &mut Room) -> Result<Vec<Reply>> {
    let (id, mut words) = (room.bulk(entry.id.text().into())?, Vec::new());
    for word in entry.words() {
        words.push(room.bulk(word)?);
    }
    room.take_items(3 + words.len())?;
    Ok(vec![id, Reply::Array(words)])
}

fn read_entries(
    entries: &mut dyn Iterator<Item = StreamEntry>,
    room: &mut Room,
    trace: &mut Trace,
) -> Result<Vec<Reply>> {
    let mut replies = Vec::new();
    for entry in entries {
        replies.push(Reply::Array(entry_items(entry, room)?));
        trace.emit(|| Event::FieldRead(entry.id.name()));
    }
    trace.spend(0, replies.len(), 0);
    Ok(replies)
}

/// Redis counts this lookup as a hit or a miss, even in a command that writes.
fn look_up<'a>(keyspace: &'a mut Keyspace, key: &[u8]) -> Result<Option<&'a Stream>> {
    let rules = keyspace.lookup_rules;
    (keyspace.lookup_rules.counts_hits, keyspace.lookup_rules.tells_of_misses) =
        (true, keyspace.key_events.is_some());
    keyspace.touch(key);
    keyspace.lookup_rules = rules;
    keyspace.check_type(key)
}

fn look_up_group<'a>(
    keyspace: &'a mut Keyspace,
    key: &[u8],
    name: &[u8],
) -> Result<(&'a ConsumerGroup, &'a Log)> {
    with_group(look_up(keyspace, key)?, name).ok_or_else(|| no_key_or_group(key, name, ""))
}

fn with_group<'a>(stream: Option<&'a Stream>, name: &[u8]) -> Option<(&'a ConsumerGroup, &'a Log)> {
    Some((stream?.group(name)?, &stream?.log))
}

fn no_key_or_group(key: &[u8], group: &[u8], ending: &str) -> Error {
    let parts = [b"No such key '", key, b"' or consumer group '", group, b"'", ending.as_bytes()];
    Error::coded("NOGROUP", ErrorKind::BadArgument, &parts)
}

fn no_group(key: &[u8], group: &[u8]) -> Error {
    let parts = [b"No such consumer group '", group, b"' for key name '", key, b"'"];
    Error::coded("NOGROUP", ErrorKind::BadArgument, &parts)
}

type StreamChange<'a> = &'a mut dyn FnMut(&mut Stream, &mut Trace) -> Result<Reply>;

/// `Ok(None)` for a missing key.
fn edit(context: &mut Context, key: &[u8], change: StreamChange) -> Result<Option<Reply>> {
    context.keyspace.edit(key, change)?.transpose()
}

/// A new stream takes the server's present settings for its producers.
fn edit_or_create(context: &mut Context, key: &[u8], change: StreamChange) -> Result<Reply> {
    let retention = context.config.stream.retention;
    context.keyspace.edit_or_create(key, |stream: &mut Stream, trace| {
        if stream.producers.retention == Default::default() {
            stream.producers.retention = retention;
        }
        change(stream, trace)
    })?
}

/// `change` counts its changes, which break no watch. Gives that count, or 0 without the key or group.
fn edit_group(
    context: &mut Context,
    key: &[u8],
    name: &[u8],
    change: &mut dyn FnMut(&mut ConsumerGroup, &Log, &mut Trace) -> usize,
) -> Result<usize> {
    let mut changes = 0;
    edit(context, key, &mut |stream, trace| {
        stream.edit_group(name, &mut |group, log| changes = change(group, log, trace));
        Ok(Reply::OK)
    })?;
    context.keyspace.stats.changes += changes as u64;
    Ok(changes)
}

/// [`edit_group`] on behalf of a consumer, which is created if it is new. `growth` is the memory that
/// `change` takes.
fn edit_as_consumer(
    context: &mut Context,
    [key, group, consumer]: [&[u8]; 3],
    growth: usize,
    change: &mut dyn FnMut(&mut ConsumerGroup, &Key, &Log, &mut Trace) -> usize,
) -> Result<()> {
    let found = with_group(context.keyspace.check_type(key)?, group);
    let is_new = found.is_some_and(|(group, _)| !group.consumers().contains_key(consumer));
    let growth = growth.saturating_add(if is_new { consumer.len() + MEMBER_BYTES } else { 0 });
    if growth > 0 {
        context.check_growth(growth)?;
    }
    let now = context.now();
    edit_group(context, key, group, &mut |group, log, trace| {
        let consumer = group.greet(consumer, now);
        if is_new {
            trace.emit(|| Event::GroupChanged);
        }
        usize::from(is_new) + change(group, &consumer, log, trace)
    })?;
    if is_new {
        notify(context, "xgroup-createconsumer", key);
    }
    Ok(())
}

fn notify(context: &mut Context, event: &'static str, key: &[u8]) {
    context.keyspace.notify(b't', event, key);
}
