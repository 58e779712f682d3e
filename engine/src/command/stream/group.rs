//! XGROUP: making, moving and removing groups and their consumers.

use super::{
    edit, edit_as_consumer, edit_group, edit_or_create, id, id_or_extreme, is_sign, no_group, notify,
};
use crate::command::{Args, Context, help};
use crate::error::Result;
use crate::trace::Event;
use crate::value::stream::{ConsumerGroup, Id, Log, Stream};
use crate::{Error, Reply};

/// `XGROUP CREATE key group id|$ [MKSTREAM] [ENTRIESREAD n]`: OK.
pub fn create(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, name, position, options) = (args.bytes()?, args.bytes()?, args.bytes()?, args.left());
    let (creates, entries_read) = read_options(args, true)?;
    let exists = context.keyspace.check_type::<Stream>(key)?.is_some();
    if !exists && !creates {
        return Err(no_key());
    } else if options > 3 {
        return Err(bad_options(args));
    }
    let position = (!is_sign(position, b'$')).then(|| id(position)).transpose()?;
    edit_or_create(context, key, &mut |stream, trace| {
        let mut group = ConsumerGroup::default();
        place(&mut group, &stream.log, position, entries_read);
        if !stream.add_group(name, group) {
            return Err(Error::refused("BUSYGROUP", "Consumer Group name already exists"));
        }
        trace.emit(|| Event::GroupChanged);
        Ok(Reply::OK)
    })?;
    if !exists {
        context.keyspace.signal(key);
    }
    context.keyspace.stats.changes += 1;
    notify(context, "xgroup-create", key);
    Ok(Reply::OK)
}

/// `XGROUP SETID key group id|$ [ENTRIESREAD n]`: OK.
pub fn setid(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, name, position, options) = (args.bytes()?, args.bytes()?, args.bytes()?, args.left());
    let (_, entries_read) = read_options(args, false)?;
    find_group(context, key, name)?;
    if options > 2 {
        return Err(bad_options(args));
    }
    let position = (!is_sign(position, b'$')).then(|| id_or_extreme(position, 0)).transpose()?;
    edit_group(context, key, name, &mut |group, log, trace| {
        place(group, log, position, entries_read);
        trace.emit(|| Event::GroupChanged);
        1
    })?;
    context.hasten_retries(key);
    notify(context, "xgroup-setid", key);
    Ok(Reply::OK)
}

/// `XGROUP DESTROY key group`: 1 if it existed. Its blocked readers get an error.
pub fn destroy(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, name, mut existed) = (args.bytes()?, args.bytes()?, false);
    let reply = edit(context, key, &mut |stream, trace| {
        existed = stream.remove_group(name);
        if existed {
            trace.emit(|| Event::GroupChanged);
        }
        Ok(Reply::flag(existed))
    })?;
    if existed {
        context.keyspace.stats.changes += 1;
        context.keyspace.wake(key);
        notify(context, "xgroup-destroy", key);
    }
    reply.ok_or_else(no_key)
}

/// `XGROUP CREATECONSUMER key group consumer`: 1 if it is new.
pub fn createconsumer(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, name, consumer) = (args.bytes()?, args.bytes()?, args.bytes()?);
    let is_new = !find_group(context, key, name)?.consumers().contains_key(consumer);
    if is_new {
        edit_as_consumer(context, [key, name, consumer], 0, &mut |_, _, _, _| 0)?;
    }
    Ok(Reply::flag(is_new))
}

/// `XGROUP DELCONSUMER key group consumer`: how many pending entries went with it.
pub fn delconsumer(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, name, consumer, mut pending) = (args.bytes()?, args.bytes()?, args.bytes()?, 0);
    if find_group(context, key, name)?.consumers().contains_key(consumer) {
        edit_group(context, key, name, &mut |group, _, trace| {
            pending = group.remove_consumer(consumer).unwrap_or(0);
            trace.emit(|| Event::GroupChanged);
            trace.spend(0, pending, 0);
            1
        })?;
        notify(context, "xgroup-delconsumer", key);
    }
    Ok(Reply::count(pending))
}

/// With no position, at the stream's end.
fn place(group: &mut ConsumerGroup, log: &Log, position: Option<Id>, entries_read: Option<u64>) {
    group.last_delivered = position.unwrap_or(log.last_id);
    group.entries_read = entries_read.map(|read| read.min(log.ever_added).cast_signed());
}

/// MKSTREAM and ENTRIESREAD.
fn read_options(args: &mut Args, may_create: bool) -> Result<(bool, Option<u64>)> {
    let (mut creates, mut entries_read) = (false, -1);
    while args.left() > 0 {
        if may_create && args.keyword("MKSTREAM") {
            creates = true;
        } else if args.option("ENTRIESREAD", 1) {
            entries_read = args.integer()?;
            if entries_read < -1 {
                return Err(Error::bad_argument("value for ENTRIESREAD must be positive or -1"));
            }
        } else {
            return Err(bad_options(args));
        }
    }
    Ok((creates, entries_read.try_into().ok()))
}

fn find_group<'a>(context: &'a mut Context, key: &[u8], name: &[u8]) -> Result<&'a ConsumerGroup> {
    let (stream, _) = context.keyspace.read::<Stream>(key)?.ok_or_else(no_key)?;
    stream.group(name).ok_or_else(|| no_group(key, name))
}

fn bad_options(args: &Args) -> Error {
    help::bad_subcommand("xgroup", args.last_name_word)
}

fn no_key() -> Error {
    Error::bad_argument(
        "The XGROUP subcommand requires the key to exist. Note that for CREATE you may want to use the MKSTREAM \
        option to create an empty stream automatically.",
    )
}
