//! A stream's payload: its nodes, its counters, its groups, and then its producers.

use super::read::bad_format;
use super::{Reader, Writer};
use crate::error::Result;
use crate::number::saturated;
use crate::value::Value;
use crate::value::stream::{
    ConsumerGroup, DELIVERY_BYTES, Id, Log, MEMBER_BYTES, Producers, Retention, Stream, StreamNode, by_name,
};
use crate::{End, Key, Millis};

/// Each of these types has all that the one before has.
const WITH_COUNTERS: u8 = 19;
const WITH_ACTIVE_TIMES: u8 = 21;
const WITH_PRODUCERS: u8 = 26;
const WITH_RELEASED: u8 = 27;

/// In place of a count or a time.
const UNKNOWN: i64 = -1;

pub(super) fn write(stream: &Stream, writer: &mut Writer) -> Result<()> {
    let Stream { log, producers, .. } = stream;
    writer.bytes(&[WITH_RELEASED])?;
    writer.length(log.nodes().len() as u64);
    for node in log.nodes() {
        writer.string(&node.id.0.to_be_bytes())?;
        writer.string(node.listpack().bytes())?;
    }
    writer.length(log.len() as u64);
    [log.last_id, log.edge_id(End::Head), log.highest_deleted]
        .into_iter()
        .for_each(|id| write_id(id, writer));
    writer.length(log.ever_added);
    writer.length(stream.all_groups().len() as u64);
    for (name, group) in by_name(stream.all_groups()) {
        writer.string(name)?;
        write_group(group, writer)?;
    }
    writer.length(producers.retention.seconds.cast_unsigned());
    writer.length(producers.retention.messages.cast_unsigned());
    writer.length(producers.by_name().len() as u64);
    for (name, producer) in by_name(producers.by_name()) {
        writer.string(name)?;
        writer.length(producer.messages().len() as u64);
        for (message, id) in producer.messages() {
            writer.string(message)?;
            write_id(id, writer);
        }
    }
    writer.length(producers.added);
    writer.length(producers.duplicates);
    Ok(())
}

fn write_group(group: &ConsumerGroup, writer: &mut Writer) -> Result<()> {
    write_id(group.last_delivered, writer);
    writer.length(group.entries_read.unwrap_or(UNKNOWN).cast_unsigned());
    writer.length(group.pending().len() as u64);
    for delivery in group.pending().iter() {
        writer.bytes(&delivery.id.0.to_be_bytes())?;
        writer.bytes(&delivery.time.to_le_bytes())?;
        writer.length(delivery.count.cast_unsigned());
    }
    writer.length(group.consumers().len() as u64);
    for (name, consumer) in by_name(group.consumers()) {
        writer.string(name)?;
        writer.bytes(&consumer.seen_at.to_le_bytes())?;
        writer.bytes(&consumer.active_at.unwrap_or(UNKNOWN).to_le_bytes())?;
        writer.length(consumer.pending.len() as u64);
        consumer.pending.iter().try_for_each(|delivery| writer.bytes(&delivery.id.0.to_be_bytes()))?;
    }
    writer.length(group.released() as u64);
    group.in_claim_order().take(group.released()).try_for_each(|it| writer.bytes(&it.id.0.to_be_bytes()))
}

fn write_id(id: Id, writer: &mut Writer) {
    id.halves().into_iter().for_each(|half| writer.length(half));
}

pub(super) fn read(kind: u8, reader: &mut Reader) -> Result<Value> {
    let mut stream = Stream::default();
    stream.log = read_log(kind, reader)?;
    for _ in 0..reader.length()? {
        let (name, group) = (reader.text()?, read_group(kind, &stream.log, reader)?);
        require(stream.add_group(&name, group))?;
    }
    stream.producers.retention = reader.context.config.stream.retention;
    if kind >= WITH_PRODUCERS {
        read_producers(&mut stream.producers, reader)?;
    }
    Ok(stream.into())
}

fn read_log(kind: u8, reader: &mut Reader) -> Result<Log> {
    let mut log = Log::default();
    for _ in 0..reader.length()? {
        let id = Id(u128::from_be_bytes((*reader.string()?).try_into().map_err(|_| bad_format())?));
        let node = StreamNode::parse(id, &reader.listpack()?).ok_or_else(bad_format)?;
        require(log.nodes().back().is_none_or(|before| before.last_id() < id))?;
        reader.reserve(node.memory().saturating_sub(node.bytes()))?;
        log.push_node(node);
    }
    log.ever_added = reader.length()?;
    log.last_id = read_id(reader)?;
    require(saturated(log.ever_added) == log.len() && log.edge_id(End::Tail) <= log.last_id)?;
    if kind >= WITH_COUNTERS {
        // The first ID follows from the nodes.
        read_id(reader)?;
        (log.highest_deleted, log.ever_added) = (read_id(reader)?, reader.length()?);
    }
    Ok(log)
}

fn read_group(kind: u8, log: &Log, reader: &mut Reader) -> Result<ConsumerGroup> {
    let mut group = ConsumerGroup::default();
    reader.reserve(MEMBER_BYTES)?;
    group.last_delivered = read_id(reader)?;
    group.entries_read = match kind {
        WITH_COUNTERS.. => known(reader.length()?.cast_signed()),
        _ => log.added_up_to(group.last_delivered),
    };
    // Each must then be named once: by a consumer, or as released.
    let mut deliveries: Vec<(Id, Millis, i64)> = Vec::new();
    for _ in 0..reader.length()? {
        reader.reserve(DELIVERY_BYTES)?;
        let id = read_raw_id(reader)?;
        require(deliveries.last().is_none_or(|before| before.0 < id))?;
        deliveries.push((id, read_time(reader)?, reader.length()?.cast_signed()));
    }
    let mut holders: Vec<Option<Option<Key>>> = vec![None; deliveries.len()];
    let mut read_held = |owner: Option<Key>, reader: &mut Reader| {
        let mut positions = Vec::new();
        for _ in 0..reader.length()? {
            let id = read_raw_id(reader)?;
            let position = deliveries.binary_search_by_key(&id, |it| it.0).map_err(|_| bad_format())?;
            require(holders[position].replace(owner.clone()).is_none())?;
            positions.push(position);
        }
        Ok(positions)
    };
    for _ in 0..reader.length()? {
        reader.reserve(MEMBER_BYTES)?;
        let (name, seen_at) = (reader.text()?, read_time(reader)?);
        require(!group.consumers().contains_key(&*name))?;
        let name = group.greet(&name, seen_at);
        group.set_active(&name, known(if kind >= WITH_ACTIVE_TIMES { read_time(reader)? } else { seen_at }));
        read_held(Some(name), reader)?;
    }
    for position in if kind >= WITH_RELEASED { read_held(None, reader)? } else { Vec::new() } {
        let (id, time, count) = deliveries[position];
        group.assign(id, None, time, count);
    }
    for ((id, time, count), holder) in deliveries.into_iter().zip(holders) {
        if let Some(owner) = holder.ok_or_else(bad_format)? {
            group.assign(id, Some(&owner), time, count);
        }
    }
    Ok(group)
}

fn read_producers(producers: &mut Producers, reader: &mut Reader) -> Result<()> {
    let (seconds, messages) = (reader.length()?.cast_signed(), reader.length()?.cast_signed());
    require((1..=Retention::MOST.seconds).contains(&seconds))?;
    require((1..=Retention::MOST.messages).contains(&messages))?;
    producers.retention = Retention { seconds, messages };
    for _ in 0..reader.length()? {
        let name = reader.text()?;
        require(!producers.by_name().contains_key(&*name))?;
        for _ in 0..reader.length()? {
            producers.remember(&name, &reader.text()?, read_id(reader)?);
        }
    }
    (producers.added, producers.duplicates) = (reader.length()?, reader.length()?);
    Ok(())
}

fn read_id(reader: &mut Reader) -> Result<Id> {
    Ok(Id::new(reader.length()?, reader.length()?))
}

fn read_raw_id(reader: &mut Reader) -> Result<Id> {
    reader.array().map(u128::from_be_bytes).map(Id)
}

fn read_time(reader: &mut Reader) -> Result<Millis> {
    reader.array().map(Millis::from_le_bytes)
}

fn known(number: i64) -> Option<i64> {
    (number != UNKNOWN).then_some(number)
}

fn require(is_sound: bool) -> Result<()> {
    is_sound.then_some(()).ok_or_else(bad_format)
}
