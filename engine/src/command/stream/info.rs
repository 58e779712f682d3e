//! XINFO: the figures of a stream, its groups and their consumers.

use super::{bound, entry_items, id_reply, no_group, read_entries};
use crate::command::{Args, Context, help};
use crate::error::Result;
use crate::keyspace::Keyspace;
use crate::limits::Room;
use crate::trace::{Event, Trace};
use crate::value::stream::{ConsumerGroup, Deliveries, Delivery, Id, Log, Stream, by_name};
use crate::{End, Error, Key, Millis, Reply};

/// How long each list of FULL is, unless COUNT says otherwise.
const USUAL_COUNT: i64 = 10;

type Fields = Vec<(&'static str, Reply)>;

/// `XINFO STREAM key [FULL [COUNT n]]`
pub fn stream(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (now, room) = (context.now(), &mut context.room);
    let (stream, trace) = find(&mut context.keyspace, args)?;
    let is_full = args.keyword("FULL");
    let count = if is_full && args.left() == 2 && args.keyword("COUNT") { args.integer()? } else { -1 };
    args.finish().map_err(|_| help::bad_subcommand("xinfo", args.last_name_word))?;
    let (log, mut fields) = (&stream.log, figures(stream, now));
    if is_full {
        let (count, mut groups) = (bound(if count < 0 { USUAL_COUNT } else { count }), Vec::new());
        let entries = read_entries(&mut log.range(Id::ALL, End::Head).take(count), room, trace)?;
        for (name, group) in by_name(stream.all_groups()) {
            groups.push(whole_group(name, group, log, count, room)?);
        }
        fields.extend([("entries", Reply::Array(entries)), ("groups", Reply::Array(groups))]);
    } else {
        fields.push(("groups", Reply::count(stream.all_groups().len())));
        for (name, end) in [("first-entry", End::Head), ("last-entry", End::Tail)] {
            let items = log.edge(end).map(|entry| entry_items(entry, room)).transpose()?;
            fields.push((name, items.map_or(Reply::Nil, Reply::Array)));
        }
        trace.emit(|| Event::LengthRead);
    }
    Ok(Reply::record(fields))
}

/// `XINFO GROUPS key`
pub fn groups(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let ((stream, _), mut records) = (find(&mut context.keyspace, args)?, Vec::new());
    for (name, group) in by_name(stream.all_groups()) {
        let mut fields = vec![
            ("consumers", Reply::count(group.consumers().len())),
            ("pending", Reply::count(group.pending().len())),
        ];
        fields.extend(progress(group, &stream.log));
        records.push(named(name, fields, &mut context.room)?);
    }
    Ok(Reply::Array(records))
}

/// `XINFO CONSUMERS key group`
pub fn consumers(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, now) = (args.clone().bytes()?, context.now());
    let ((stream, _), name) = (find(&mut context.keyspace, args)?, args.bytes()?);
    let mut records = Vec::new();
    for (name, consumer) in by_name(stream.group(name).ok_or_else(|| no_group(key, name))?.consumers()) {
        let fields = vec![
            ("pending", Reply::count(consumer.pending.len())),
            ("idle", Reply::Integer(now.saturating_sub(consumer.seen_at).max(0))),
            ("inactive", Reply::Integer(consumer.active_at.map_or(-1, |time| now.saturating_sub(time)))),
        ];
        records.push(named(name, fields, &mut context.room)?);
    }
    Ok(Reply::Array(records))
}

fn find<'a>(keyspace: &'a mut Keyspace, args: &mut Args) -> Result<(&'a Stream, &'a mut Trace)> {
    keyspace.read(args.bytes()?)?.ok_or_else(Error::no_such_key)
}

fn figures(Stream { log, producers, .. }: &Stream, now: Millis) -> Fields {
    let [tracked_producers, tracked_messages] = producers.tracked(now);
    vec![
        ("length", Reply::count(log.len())),
        ("radix-tree-keys", Reply::count(log.nodes().len())),
        ("radix-tree-nodes", Reply::count(log.radix_tree_nodes())),
        ("last-generated-id", id_reply(log.last_id)),
        ("max-deleted-entry-id", id_reply(log.highest_deleted)),
        ("entries-added", Reply::Integer(log.ever_added.cast_signed())),
        ("recorded-first-entry-id", id_reply(log.edge_id(End::Head))),
        ("idmp-duration", Reply::Integer(producers.retention.seconds)),
        ("idmp-maxsize", Reply::Integer(producers.retention.messages)),
        ("pids-tracked", Reply::count(tracked_producers)),
        ("iids-tracked", Reply::count(tracked_messages)),
        ("iids-added", Reply::Integer(producers.added.cast_signed())),
        ("iids-duplicates", Reply::Integer(producers.duplicates.cast_signed())),
    ]
}

fn progress(group: &ConsumerGroup, log: &Log) -> Fields {
    vec![
        ("last-delivered-id", id_reply(group.last_delivered)),
        ("entries-read", group.entries_read.map_or(Reply::Nil, Reply::Integer)),
        ("lag", group.lag(log).map_or(Reply::Nil, Reply::Integer)),
    ]
}

fn whole_group(name: &Key, group: &ConsumerGroup, log: &Log, count: usize, room: &mut Room) -> Result<Reply> {
    // The lists take their room as they grow, so that none is built far past the limit.
    let (mut spare, mut consumers) = (*room, Vec::new());
    for (name, consumer) in by_name(group.consumers()) {
        let fields = vec![
            ("seen-time", Reply::Integer(consumer.seen_at)),
            ("active-time", Reply::Integer(consumer.active_at.unwrap_or(-1))),
            ("pel-count", Reply::count(consumer.pending.len())),
            ("pending", rows(&consumer.pending, count, false, spare)?),
        ];
        consumers.push(named(name, fields, &mut spare)?);
    }
    let mut fields = progress(group, log);
    fields.extend([
        ("pel-count", Reply::count(group.pending().len())),
        ("nacked-count", Reply::count(group.released())),
        ("pending", rows(group.pending(), count, true, spare)?),
        ("consumers", Reply::Array(consumers)),
    ]);
    named(name, fields, room)
}

fn rows(pending: &Deliveries, count: usize, names_owners: bool, mut spare: Room) -> Result<Reply> {
    let row = |delivery: &Delivery| {
        let mut items = vec![id_reply(delivery.id)];
        items.extend(names_owners.then(|| Reply::bulk(delivery.owner.as_deref().unwrap_or_default())));
        items.extend([delivery.time, delivery.count].map(Reply::Integer));
        let row = Reply::Array(items);
        spare.take_all_of(&row).map(|()| row)
    };
    pending.iter().take(count).map(row).collect::<Result<_>>().map(Reply::Array)
}

fn named(name: &Key, mut fields: Fields, room: &mut Room) -> Result<Reply> {
    fields.insert(0, ("name", Reply::bulk(name)));
    let record = Reply::record(fields);
    room.take_all_of(&record).map(|()| record)
}
