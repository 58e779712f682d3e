//! HRANDFIELD.

use super::hash::Parts;
use super::{Args, Context};
use crate::error::Result;
use crate::keyspace::Keyspace;
use crate::number::saturated;
use crate::trace::Event;
use crate::value::{Field, Hash};
use crate::{Error, Map, Protocol, Reply};

/// `HRANDFIELD key [count [WITHVALUES]]`: a name or nil, or with a count an array. A negative count
/// may repeat fields.
pub(super) fn hrandfield(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let key = args.bytes()?;
    if args.left() == 0 {
        return Ok(pick(context, key, -1, Parts::Names)?.pop().unwrap_or(Reply::Nil));
    }
    let count = args.signed_count()?;
    let parts = if args.keyword("WITHVALUES") { Parts::Both } else { Parts::Names };
    args.finish()?;
    if parts == Parts::Both && count.abs() > i64::MAX / 2 {
        return Err(Error::bad_argument("value is out of range"));
    }
    let mut items = pick(context, key, count, parts)?.into_iter();
    if parts == Parts::Both && context.state().protocol == Protocol::Resp3 {
        let pairs = std::iter::from_fn(|| Some(Reply::Array(vec![items.next()?, items.next()?])));
        return Ok(Reply::Array(pairs.collect()));
    }
    Ok(Reply::Array(items.collect()))
}

fn pick(context: &mut Context, key: &[u8], count: i64, parts: Parts) -> Result<Vec<Reply>> {
    // The clone shares the hash's bytes, and frees the keyspace to draw numbers.
    let Some(hash) = context.keyspace.read::<Hash>(key)?.map(|(hash, _)| hash.clone()) else {
        return Ok(Vec::new());
    };
    let wanted = if count < 0 { saturated(-count) } else { saturated(count).min(hash.len()) };
    context.room.take_items(wanted.saturating_mul(parts.width()))?;
    let mut positions = match count {
        ..0 => (0..wanted).map(|_| context.keyspace.random_below(hash.len())).collect(),
        _ => distinct_positions(&mut context.keyspace, wanted, hash.len()),
    };
    // Walking a listpack once is enough, and Redis gives its distinct fields in that order.
    let walked: Option<Vec<Field>> =
        (wanted > 1 && matches!(hash, Hash::Packed(_))).then(|| hash.fields().collect());
    if count > 0 && (walked.is_some() || wanted == hash.len()) {
        positions.sort_unstable();
    }
    let (mut items, trace) = (Vec::new(), &mut context.keyspace.database_mut().trace);
    for position in positions {
        let field = walked.as_ref().map_or_else(|| hash.at(position), |fields| fields[position].clone());
        trace.emit(|| Event::FieldRead(field.name.as_ref().into()));
        parts.copy(field, &mut context.room, &mut items)?;
    }
    Ok(items)
}

/// Floyd's sampling: its work follows the count, not the hash's size.
pub(super) fn distinct_positions(keyspace: &mut Keyspace, count: usize, len: usize) -> Vec<usize> {
    let mut chosen: Map<usize, ()> = Map::default();
    for last in len - count..len {
        let drawn = keyspace.random_below(last + 1);
        chosen.insert(if chosen.contains_key(&drawn) { last } else { drawn }, ());
    }
    chosen.into_keys().collect()
}
