//! Array commands that write, read and delete by index.

use super::{Args, Context};
use crate::error::{Result, until_nul};
use crate::limits::Room;
use crate::number::{parse_integer, saturated};
use crate::score::score_text;
use crate::trace::{Event, Trace};
use crate::value::Collection;
use crate::value::array::{Array, ArrayRules, LAST_INDEX, index_text};
use crate::{Error, ErrorKind, Reply};

/// Redis's own bound, since a range of gaps is all nils.
const MOST_IN_RANGE: u64 = 1_000_000;

/// `ARSET key index value...`: how many of the slots were empty.
pub(super) fn arset(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, first, values) = (args.bytes()?, index(args.bytes()?)?, args.rest());
    let last = last_of_run(first, values.len(), "array index overflow")?;
    let filled = write(context, args.command, key, values.len(), &|array, rules, trace| {
        let before = array.len();
        array.set_run(first..=last, values, rules, trace);
        Ok((array.len() - before) as u64)
    });
    filled.map(unsigned)
}

/// `ARMSET key index value...`: how many of the slots were empty.
pub(super) fn armset(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, pairs) = (args.bytes()?, args.pairs().ok_or_else(|| args.arity_error())?);
    let indexes = indexes(&mut pairs.iter().map(|[index, _]| *index))?;
    let filled = write(context, args.command, key, pairs.len(), &|array, rules, trace| {
        let before = array.len();
        indexes
            .iter()
            .zip(pairs)
            .for_each(|(&index, &[_, value])| array.set(index, value.into(), rules, trace));
        Ok((array.len() - before) as u64)
    });
    filled.map(unsigned)
}

/// `ARGET key index`: nil for a missing key or an empty slot.
pub(super) fn arget(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let found = context.keyspace.read::<Array>(args.bytes()?)?;
    let index = index(args.bytes()?)?;
    found.map_or(Ok(Reply::Nil), |(array, trace)| read_slot(array, index, &mut context.room, trace))
}

/// `ARMGET key index...`: a value or nil for each index, for a missing key too.
pub(super) fn armget(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let found = context.keyspace.read::<Array>(args.bytes()?)?;
    let indexes = indexes(&mut args.rest().iter().copied())?;
    read_slots(found, indexes.len(), &|place| indexes[place], &mut context.room)
}

/// `ARGETRANGE key start end`: a value or nil for each index, downwards if the start is the higher.
pub(super) fn argetrange(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, first, last) = key_and_range(args)?;
    let found = context.keyspace.read::<Array>(key)?;
    if first.abs_diff(last) >= MOST_IN_RANGE {
        return Err(Error::bad_argument("range exceeds maximum of 1000000 items"));
    }
    let index_at = |place| if first <= last { first + place as u64 } else { first - place as u64 };
    read_slots(found, saturated(first.abs_diff(last) + 1), &index_at, &mut context.room)
}

/// `ARDEL key index...`: how many of the slots were filled.
pub(super) fn ardel(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, indexes) = (args.bytes()?, indexes(&mut args.rest().iter().copied())?);
    delete(context, args.command, key, &|array, rules, trace| {
        for &index in &indexes {
            if array.get(index).is_some() {
                array.clear(index, index, rules, trace);
            }
        }
    })
}

/// `ARDELRANGE key start end...`: how many of the slots were filled.
pub(super) fn ardelrange(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, ranges) = (args.bytes()?, args.pairs().ok_or_else(|| args.arity_error())?);
    let edges = indexes(&mut ranges.as_flattened().iter().copied())?;
    delete(context, args.command, key, &|array, rules, trace| {
        edges.as_chunks().0.iter().for_each(|&[first, last]| array.clear(first, last, rules, trace));
    })
}

/// `ARLEN key`: the highest index in use plus one, or 0 for a missing key.
pub(super) fn arlen(context: &mut Context, args: &mut Args) -> Result<Reply> {
    measure(context, args, Array::span)
}

/// `ARCOUNT key`: the filled slots, or 0 for a missing key.
pub(super) fn arcount(context: &mut Context, args: &mut Args) -> Result<Reply> {
    measure(context, args, |array| array.len() as u64)
}

/// `ARINFO key [FULL]`: the sizes, and how Redis would lay the array out.
pub(super) fn arinfo(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, is_full) = (args.bytes()?, args.keyword("FULL"));
    args.finish()?;
    let (array, trace) = context.keyspace.read::<Array>(key)?.ok_or_else(Error::no_such_key)?;
    trace.emit(|| Event::LengthRead);
    let layout = array.layout();
    let mut facts = vec![
        ("count", Reply::count(array.len())),
        ("len", unsigned(array.span())),
        ("next-insert-index", unsigned(if array.cursor > LAST_INDEX { 0 } else { array.cursor })),
        ("slices", Reply::count(layout.slice_count())),
        ("directory-size", unsigned(layout.directory_size(array.span()))),
        ("super-dir-entries", unsigned(layout.directory_blocks())),
        ("slice-size", unsigned(layout.slice_size)),
    ];
    if is_full {
        let totals = |is_dense| {
            let slices = layout.slices().filter(|slice| slice.window.is_some() == is_dense);
            slices.fold((0, 0, 0), |(count, room, filled), slice| {
                (count + 1, room + slice.room, filled + slice.filled)
            })
        };
        let [(dense, dense_room, dense_filled), (sparse, sparse_room, _)] = [true, false].map(totals);
        let mean =
            |total: u64, count: u64| Reply::Double(score_text(total as f64 / count.max(1) as f64).into());
        facts.extend([
            ("dense-slices", unsigned(dense)),
            ("sparse-slices", unsigned(sparse)),
            ("avg-dense-size", mean(dense_room, dense)),
            ("avg-dense-fill", mean(dense_filled, dense_room)),
            ("avg-sparse-size", mean(sparse_room, sparse)),
        ]);
    }
    Ok(Reply::record(facts))
}

type ArrayChange<'a, R> = &'a dyn Fn(&mut Array, ArrayRules, &mut Trace) -> R;

/// Runs a command that stores so many values. Its notification has its own name.
pub(super) fn write(
    context: &mut Context,
    command: &'static str,
    key: &[u8],
    values: usize,
    change: ArrayChange<Result<u64>>,
) -> Result<u64> {
    let rules = context.config.array;
    let answer = context.keyspace.edit_or_create(key, |array, trace| change(array, rules, trace))??;
    announce(context, command, key, values);
    Ok(answer)
}

fn delete(
    context: &mut Context,
    command: &'static str,
    key: &[u8],
    change: ArrayChange<()>,
) -> Result<Reply> {
    let rules = context.config.array;
    let deleted = context.keyspace.edit(key, |array: &mut Array, trace| {
        let before = array.len();
        change(array, rules, trace);
        before - array.len()
    })?;
    Ok(Reply::count(announce(context, command, key, deleted.unwrap_or(0))))
}

/// Gives the number of changes back.
pub(super) fn announce(context: &mut Context, command: &'static str, key: &[u8], changes: usize) -> usize {
    context.keyspace.note_changes(key, changes);
    if changes > 0 {
        context.keyspace.notify(b'a', command, key);
    }
    changes
}

fn measure(context: &mut Context, args: &mut Args, size: fn(&Array) -> u64) -> Result<Reply> {
    let found = context.keyspace.read::<Array>(args.bytes()?)?;
    Ok(unsigned(found.map_or(0, |(array, trace)| {
        trace.emit(|| Event::LengthRead);
        size(array)
    })))
}

pub(super) fn read_slots(
    found: Option<(&Array, &mut Trace)>,
    count: usize,
    index_at: &dyn Fn(usize) -> u64,
    room: &mut Room,
) -> Result<Reply> {
    room.take_items(count)?;
    let Some((array, trace)) = found else { return Ok(Reply::Array(vec![Reply::Nil; count])) };
    let values = (0..count).map(|place| read_slot(array, index_at(place), room, trace));
    values.collect::<Result<_>>().map(Reply::Array)
}

fn read_slot(array: &Array, index: u64, room: &mut Room, trace: &mut Trace) -> Result<Reply> {
    trace.spend(0, 1, 0);
    let Some(value) = array.get(index) else { return Ok(Reply::Nil) };
    note_read(index, trace);
    room.bulk((**value).into())
}

pub(super) fn note_read(index: u64, trace: &mut Trace) {
    trace.emit(|| Event::FieldRead(index_text(index).into()));
}

/// RESP's integers are signed, so the upper half of the indexes goes as digits.
pub(super) fn unsigned(number: u64) -> Reply {
    i64::try_from(number).map_or_else(|_| Reply::BigNumber(index_text(number).into()), Reply::Integer)
}

/// The last index of so many consecutive slots.
pub(super) fn last_of_run(first: u64, count: usize, complaint: &str) -> Result<u64> {
    first
        .checked_add(count as u64)
        .map(|end| end - 1)
        .ok_or_else(|| Error::new(ErrorKind::Overflow, complaint))
}

pub(super) fn key_and_range<'a>(args: &mut Args<'a>) -> Result<(&'a [u8], u64, u64)> {
    Ok((args.bytes()?, index(args.bytes()?)?, index(args.bytes()?)?))
}

fn indexes(words: &mut dyn Iterator<Item = &[u8]>) -> Result<Vec<u64>> {
    words.map(index).collect()
}

pub(super) fn index(word: &[u8]) -> Result<u64> {
    index_up_to(word, LAST_INDEX)
}

/// Redis refuses a plain negative integer and leaves the rest to `strtoull`, which takes leading
/// spaces, zeros and signs, and wraps a negative number round.
pub(super) fn index_up_to(word: &[u8], most: u64) -> Result<u64> {
    let word = until_nul(word, usize::MAX);
    let lenient = || {
        let text = str::from_utf8(word).ok()?.trim_start_matches([' ', '\t', '\n', '\x0b', '\x0c', '\r']);
        match text.strip_prefix('-') {
            Some(digits) if !digits.starts_with('+') => digits.parse().ok().map(u64::wrapping_neg),
            _ => text.parse().ok(),
        }
    };
    let index = parse_integer(word).map_or_else(lenient, |integer| integer.try_into().ok());
    index.filter(|&index| index <= most).ok_or_else(|| Error::bad_argument("invalid array index"))
}
