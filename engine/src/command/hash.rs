//! Hash commands that read, write and count. Lifetimes are in `hash_expiry`.

use rustc_apfloat::Float;

use super::args::WordSlice;
use super::{Args, Context};
use crate::error::Result;
use crate::limits::Room;
use crate::number::{LongDouble, add_floats, add_integers, parse_float, parse_integer};
use crate::trace::{Event, Removal, Trace};
use crate::value::{Hash, HashRules, Lifetimes};
use crate::{Bytes, Error, ErrorKind, Map, Reply};

/// `HSET key field value...`: how many fields are new.
pub(super) fn hset(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, rules) = (args.bytes()?, context.config.hash);
    let pairs = args.pairs().ok_or_else(|| args.arity_error())?;
    let added = context
        .keyspace
        .edit_or_create(key, |hash, trace| write(hash, pairs, Lifetimes::Clear, rules, trace))?;
    context.keyspace.note_changes(key, pairs.len());
    context.keyspace.notify_fields("hset", key, &mut pairs.iter().map(|[name, _]| *name));
    Ok(Reply::count(added))
}

/// `HMSET key field value...`: HSET that answers OK.
pub(super) fn hmset(context: &mut Context, args: &mut Args) -> Result<Reply> {
    hset(context, args).map(|_| Reply::OK)
}

/// `HSETNX key field value`: 1 if it wrote, or 0 for a field that exists.
pub(super) fn hsetnx(context: &mut Context, args: &mut Args) -> Result<Reply> {
    match value_len(context, &mut args.clone())? {
        Some(_) => Ok(Reply::Integer(0)),
        None => hset(context, args),
    }
}

/// `HGET key field`: nil for a missing key or field.
pub(super) fn hget(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, name) = (args.bytes()?, args.bytes()?);
    let field = context.keyspace.read::<Hash>(key)?.and_then(|(hash, trace)| hash.read(name, trace));
    field.map_or(Ok(Reply::Nil), |field| context.room.bulk(field.value))
}

/// `HMGET key field...`: a value or nil for each field, for a missing key too.
pub(super) fn hmget(context: &mut Context, args: &mut Args) -> Result<Reply> {
    read_values(context, args.bytes()?, args.rest()).map(Reply::Array)
}

/// `HGETALL key`: each field with its value. Empty for a missing key.
pub(super) fn hgetall(context: &mut Context, args: &mut Args) -> Result<Reply> {
    read_all(context, args, Parts::Both).map(Reply::Map)
}

/// `HKEYS key`: empty for a missing key.
pub(super) fn hkeys(context: &mut Context, args: &mut Args) -> Result<Reply> {
    read_all(context, args, Parts::Names).map(Reply::Array)
}

/// `HVALS key`: empty for a missing key.
pub(super) fn hvals(context: &mut Context, args: &mut Args) -> Result<Reply> {
    read_all(context, args, Parts::Values).map(Reply::Array)
}

/// `HLEN key`: 0 for a missing key.
pub(super) fn hlen(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let Some((hash, trace)) = context.keyspace.read::<Hash>(args.bytes()?)? else {
        return Ok(Reply::Integer(0));
    };
    trace.emit(|| Event::LengthRead);
    Ok(Reply::count(hash.len()))
}

/// `HEXISTS key field`: 1 or 0.
pub(super) fn hexists(context: &mut Context, args: &mut Args) -> Result<Reply> {
    Ok(Reply::flag(value_len(context, args)?.is_some()))
}

/// `HSTRLEN key field`: the value's bytes, or 0 for a missing key or field.
pub(super) fn hstrlen(context: &mut Context, args: &mut Args) -> Result<Reply> {
    Ok(Reply::count(value_len(context, args)?.unwrap_or(0)))
}

/// `HDEL key field...`: how many fields existed.
pub(super) fn hdel(context: &mut Context, args: &mut Args) -> Result<Reply> {
    remove(context, args.bytes()?, args.rest()).map(Reply::count)
}

/// `HGETDEL key FIELDS n field...`: each value or nil, and then those fields are gone.
pub(super) fn hgetdel(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, names) = counted_fields(context, args)?;
    let mut values = read_values(context, key, names)?;
    super::hash_expiry::blank_repeats(names, &mut values);
    remove(context, key, names)?;
    Ok(Reply::Array(values))
}

/// `HINCRBY key field increment`: the new value. A missing key or field starts from 0.
pub(super) fn hincrby(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, name, increment) = (args.bytes()?, args.bytes()?, args.clone().integer()?);
    update(context, "hincrby", [key, name, args.bytes()?], &|stored| {
        let not_an_integer = || Error::new(ErrorKind::FieldNotAnInteger, "hash value is not an integer");
        let sum = add_integers(stored.map_or(Some(0), parse_integer).ok_or_else(not_an_integer)?, increment)?;
        Ok((sum.into(), Reply::Integer(sum)))
    })
}

/// `HINCRBYFLOAT key field increment`: the new value, as a string.
pub(super) fn hincrbyfloat(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, name, increment) = (args.bytes()?, args.bytes()?, args.clone().float()?);
    if !increment.is_finite() {
        return Err(Error::bad_argument("value is NaN or Infinity"));
    }
    update(context, "hincrbyfloat", [key, name, args.bytes()?], &|stored| {
        let not_a_float = || Error::new(ErrorKind::NotAFloat, "hash value is not a float");
        let stored = stored.map_or(Some(LongDouble::ZERO), parse_float).ok_or_else(not_a_float)?;
        add_floats(stored, increment).map(|sum| (sum[..].into(), Reply::Bulk(sum.into())))
    })
}

/// Which parts of each field a reply holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Parts {
    Names,
    Values,
    Both,
}

impl Parts {
    pub fn width(self) -> usize {
        if self == Self::Both { 2 } else { 1 }
    }

    pub fn copy(self, field: crate::value::Field, room: &mut Room, items: &mut Vec<Reply>) -> Result<()> {
        if self != Self::Values {
            items.push(room.bulk(field.name)?);
        }
        if self != Self::Names {
            items.push(room.bulk(field.value)?);
        }
        Ok(())
    }
}

/// `key FIELDS n field...`, where the key's type is checked first.
pub(super) fn counted_fields<'a>(
    context: &mut Context,
    args: &mut Args<'a>,
) -> Result<(&'a [u8], WordSlice<'a>)> {
    let key = args.bytes()?;
    context.keyspace.check_type::<Hash>(key)?;
    if !args.keyword("FIELDS") {
        return Err(Error::bad_argument("Mandatory argument FIELDS is missing or not at the right position"));
    }
    if args.count(1, "Number of fields must be a positive integer")? != args.left() {
        return Err(Error::bad_argument("The `numfields` parameter must match the number of arguments"));
    }
    Ok((key, args.rest()))
}

pub(super) fn read_values(context: &mut Context, key: &[u8], names: WordSlice) -> Result<Vec<Reply>> {
    let mut found = context.keyspace.read::<Hash>(key)?;
    context.room.take_items(names.len())?;
    let fields = names.iter().map(|name| found.as_mut().and_then(|(hash, trace)| hash.read(name, trace)));
    fields.map(|field| field.map_or(Ok(Reply::Nil), |field| context.room.bulk(field.value))).collect()
}

fn read_all(context: &mut Context, args: &mut Args, parts: Parts) -> Result<Vec<Reply>> {
    let Some((hash, trace)) = context.keyspace.read::<Hash>(args.bytes()?)? else { return Ok(Vec::new()) };
    context.room.take_items(parts.width() * hash.len())?;
    let mut items = Vec::with_capacity(parts.width() * hash.len());
    hash.fields().try_for_each(|field| parts.copy(field, &mut context.room, &mut items))?;
    trace.spend(0, hash.len(), 0);
    trace.emit(|| Event::ValueRead);
    Ok(items)
}

fn value_len(context: &mut Context, args: &mut Args) -> Result<Option<usize>> {
    let (key, name) = (args.bytes()?, args.bytes()?);
    let field = context.keyspace.read::<Hash>(key)?.and_then(|(hash, trace)| hash.read(name, trace));
    Ok(field.map(|field| field.value.len()))
}

fn remove(context: &mut Context, key: &[u8], names: WordSlice) -> Result<usize> {
    let (is_notifying, mut found) = (context.keyspace.key_events.is_some(), Map::default());
    let remove = |hash: &mut Hash, trace: &mut _| {
        if is_notifying {
            found.extend(names.iter().filter(|name| hash.get(name).is_some()).map(|&name| (name, ())));
        }
        hash.remove(names, Removal::Deleted, trace)
    };
    let removed = context.keyspace.edit(key, remove)?.unwrap_or(0);
    context.keyspace.note_changes(key, removed);
    context.keyspace.notify_fields("hdel", key, &mut found.keys().copied());
    Ok(removed)
}

/// From the stored text, if any, to the next text and the reply.
type Incrementer<'a> = &'a dyn Fn(Option<&[u8]>) -> Result<(Bytes, Reply)>;

/// The field keeps its lifetime.
fn update(
    context: &mut Context,
    event: &'static str,
    [key, name, amount]: [&[u8]; 3],
    increment: Incrementer,
) -> Result<Reply> {
    let rules = context.config.hash;
    let reply = context.keyspace.edit_or_create(key, |hash: &mut Hash, trace| {
        let (text, reply) = increment(hash.get(name).as_ref().map(|field| &*field.value))?;
        trace.emit(|| Event::Incremented(amount.into()));
        write(hash, &[[name, &text]], Lifetimes::Keep, rules, trace);
        Ok(reply)
    })??;
    context.keyspace.note_changes(key, 1);
    context.keyspace.notify_fields(event, key, &mut [name].into_iter());
    Ok(reply)
}

fn write(
    hash: &mut Hash,
    pairs: &[[&[u8]; 2]],
    lifetimes: Lifetimes,
    rules: HashRules,
    trace: &mut Trace,
) -> usize {
    let added = hash.write(pairs, lifetimes, rules, trace);
    hash.become_compact_if_due(rules, trace);
    added
}
