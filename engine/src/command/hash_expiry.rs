//! The lifetimes of a hash's fields.

use super::args::{C_INT, WordSlice};
use super::expiry::{CONDITIONS, Condition};
use super::hash::{counted_fields, read_values};
use super::lifetime::{CLOCKS, Clock, Lifetime, invalid_time};
use super::{Args, Context};
use crate::error::Result;
use crate::number::saturated;
use crate::trace::{Removal, Trace};
use crate::value::{Hash, Lifetimes};
use crate::{Error, LAST_FIELD_EXPIRY, Map, Millis, Reply};

/// What a command answers for each field.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    NoField = -2,
    NoLifetime = -1,
    ConditionFailed = 0,
    Changed = 1,
    Deleted = 2,
}

/// `HEXPIRE key time [NX|XX|GT|LT] FIELDS n field...` and its three kin: an [`Outcome`] for each field.
pub(super) fn expire(context: &mut Context, args: &mut Args, clock: Clock) -> Result<Reply> {
    let key = args.bytes()?;
    context.keyspace.check_type::<Hash>(key)?;
    let time = read_time(args, clock, context.now())?;
    let (mut names, mut conditions) = (None, Vec::new());
    while args.left() > 0 {
        if let Some(condition) = args.choice(&CONDITIONS) {
            conditions.push(condition);
        } else {
            start_fields(args, names.is_some())?;
            if args.left() < 2 {
                return Err(Error::bad_argument("FIELDS requires at least numfields and one field argument"));
            }
            names = Some(read_fields(args, 1, "Parameter `numFields` should be greater than 0")?);
        }
    }
    let names = names.ok_or_else(missing_fields)?;
    if conditions.iter().any(|&condition| condition != conditions[0]) {
        return Err(Error::bad_argument("Multiple condition flags specified"));
    }
    change_lifetimes(context, key, names, Some(time), conditions.pop(), true).map(answer)
}

/// `HTTL key FIELDS n field...` and its three kin: for each field a time, rounded up, or an [`Outcome`].
pub(super) fn ttl(context: &mut Context, args: &mut Args, clock: Clock) -> Result<Reply> {
    let (key, origin) = (args.clone().bytes()?, clock.origin(context.now()));
    // Redis looks the key up first, so a miss counts even with bad arguments.
    let (_, names) = counted_fields(context, args).inspect_err(|_| _ = context.keyspace.glance(key))?;
    let mut found = context.keyspace.read::<Hash>(key)?;
    let fields = names.iter().map(|name| found.as_mut().and_then(|(hash, trace)| hash.read(name, trace)));
    let times = fields.map(|field| match field.map(|field| field.lives_until) {
        Some(Some(time)) => (time - origin + clock.unit - 1) / clock.unit,
        Some(None) => Outcome::NoLifetime as i64,
        None => Outcome::NoField as i64,
    });
    Ok(Reply::Array(times.map(Reply::Integer).collect()))
}

/// `HPERSIST key FIELDS n field...`: an [`Outcome`] for each field.
pub(super) fn hpersist(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, names) = counted_fields(context, args)?;
    change_lifetimes(context, key, names, None, None, false).map(answer)
}

/// `HGETEX key [EX|PX|EXAT|PXAT time|PERSIST] FIELDS n field...`: each value or nil.
pub(super) fn hgetex(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let key = args.bytes()?;
    context.keyspace.check_type::<Hash>(key)?;
    let Options { lifetime, words: names, .. } = Options::read(args, false, context.now())?;
    let mut values = read_values(context, key, names)?;
    if let Some(lifetime) = lifetime {
        let time = lifetime.applied_to(None, context.now());
        if change_lifetimes(context, key, names, time, None, true)?.contains(&Outcome::Deleted) {
            blank_repeats(names, &mut values);
        }
    }
    Ok(Reply::Array(values))
}

/// `HSETEX key [FNX|FXX] [EX|PX|EXAT|PXAT time|KEEPTTL] FIELDS n field value...`: 1, or 0 if it wrote nothing.
pub(super) fn hsetex(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, now, rules) = (args.bytes()?, context.now(), context.config.hash);
    let Options { lifetime, must_exist, words, words_and_rest } = Options::read(args, true, now)?;
    let pairs = words.as_chunks().0;
    let hash = context.keyspace.read::<Hash>(key)?.map(|(hash, _)| hash);
    let exists = |name| hash.is_some_and(|hash| hash.get(name).is_some());
    if must_exist.is_some_and(|must_exist| pairs.iter().any(|[name, _]| exists(name) != must_exist)) {
        return Ok(Reply::Integer(0));
    }
    context.keyspace.edit_or_create(key, |hash: &mut Hash, trace| {
        hash.make_room_for(words_and_rest, rules, trace);
        let Some(Lifetime::Until(time)) = lifetime else {
            hash.write(
                pairs,
                if lifetime.is_some() { Lifetimes::Keep } else { Lifetimes::Clear },
                rules,
                trace,
            );
            return hash.become_compact_if_due(rules, trace);
        };
        hash.allow_lifetimes(rules, trace);
        for pair in pairs {
            hash.write(&[*pair], Lifetimes::Keep, rules, trace);
            change_lifetime(hash, pair[0], Some(time), now, trace);
        }
    })?;
    let names = || pairs.iter().map(|[name, _]| *name);
    context.keyspace.notify_fields("hset", key, &mut names());
    if let Some(Lifetime::Until(time)) = lifetime {
        context.keyspace.stats.expired_fields += if time <= now { pairs.len() as u64 } else { 0 };
        context.keyspace.notify_fields(if time <= now { "hdel" } else { "hexpire" }, key, &mut names());
    }
    context.keyspace.note_changes(key, pairs.len());
    Ok(Reply::Integer(1))
}

/// A command that deletes what it reads finds nothing when it meets a name again.
pub(super) fn blank_repeats(names: WordSlice, values: &mut [Reply]) {
    let mut seen: Map<&[u8], ()> = Map::default();
    for (name, value) in names.iter().zip(values) {
        if seen.insert(name, ()).is_some() {
            *value = Reply::Nil;
        }
    }
}

fn change_lifetimes(
    context: &mut Context,
    key: &[u8],
    names: WordSlice,
    time: Option<Millis>,
    condition: Option<Condition>,
    changes_encoding: bool,
) -> Result<Vec<Outcome>> {
    let (now, rules) = (context.now(), context.config.hash);
    let outcomes = context.keyspace.edit(key, |hash: &mut Hash, trace| {
        if changes_encoding {
            hash.allow_lifetimes(rules, trace);
        }
        let change = |name: &&[u8]| match (hash.get(name).map(|field| field.lives_until), condition.zip(time))
        {
            (None, _) => Outcome::NoField,
            (Some(None), _) if time.is_none() => Outcome::NoLifetime,
            (Some(old), Some((condition, time))) if !condition.allows(old, time) => Outcome::ConditionFailed,
            _ => change_lifetime(hash, name, time, now, trace),
        };
        names.iter().map(change).collect()
    })?;
    let outcomes: Vec<Outcome> = outcomes.unwrap_or_else(|| vec![Outcome::NoField; names.len()]);
    let count = |wanted| outcomes.iter().filter(|&&outcome| outcome == wanted).count();
    context.keyspace.stats.expired_fields += count(Outcome::Deleted) as u64;
    context.keyspace.note_changes(key, count(Outcome::Changed) + count(Outcome::Deleted));
    let change = if time.is_some() { "hexpire" } else { "hpersist" };
    for (event, wanted) in [(change, Outcome::Changed), ("hdel", Outcome::Deleted)] {
        let named = names.iter().zip(&outcomes).filter(|(_, outcome)| **outcome == wanted);
        context.keyspace.notify_fields(event, key, &mut named.map(|(name, _)| *name));
    }
    Ok(outcomes)
}

fn change_lifetime(
    hash: &mut Hash,
    name: &[u8],
    time: Option<Millis>,
    now: Millis,
    trace: &mut Trace,
) -> Outcome {
    if time.is_some_and(|time| time <= now) {
        hash.remove(&[name], Removal::Expired, trace);
        return Outcome::Deleted;
    }
    hash.set_lifetime(name, time, trace);
    Outcome::Changed
}

fn answer(outcomes: Vec<Outcome>) -> Reply {
    Reply::Array(outcomes.into_iter().map(|outcome| Reply::Integer(outcome as i64)).collect())
}

/// HGETEX's and HSETEX's arguments, which may come in any order.
struct Options<'a> {
    lifetime: Option<Lifetime>,
    must_exist: Option<bool>,
    words: WordSlice<'a>,
    /// When Redis chooses an encoding, it takes the options after the fields for fields too.
    words_and_rest: WordSlice<'a>,
}

impl<'a> Options<'a> {
    fn read(args: &mut Args<'a>, writes: bool, now: Millis) -> Result<Self> {
        let keyword = if writes { ("KEEPTTL", Lifetime::Keep) } else { ("PERSIST", Lifetime::Clear) };
        let second_lifetime = || {
            Error::bad_argument(&format!(
                "Only one of EX, PX, EXAT, PXAT or {} arguments can be specified",
                keyword.0
            ))
        };
        let (mut lifetime, mut must_exist, mut words) = (None, None, None);
        let mut words_and_rest: WordSlice = &[];
        while args.left() > 0 {
            if let Some(clock) = args.choice(&CLOCKS) {
                lifetime.map_or(Ok(()), |_| Err(second_lifetime()))?;
                if args.left() == 0 {
                    return Err(Error::bad_argument("missing expire time"));
                }
                lifetime = Some(Lifetime::Until(read_time(args, clock, now)?));
            } else if args.keyword(keyword.0) {
                lifetime.replace(keyword.1).map_or(Ok(()), |_| Err(second_lifetime()))?;
            } else if let Some(choice) =
                writes.then(|| args.choice(&[("FNX", false), ("FXX", true)])).flatten()
            {
                if must_exist.replace(choice).is_some() {
                    return Err(Error::bad_argument("Only one of FXX or FNX arguments can be specified"));
                }
            } else {
                start_fields(args, words.is_some())?;
                if args.left() == 0 {
                    return Err(args.arity_error());
                }
                words_and_rest = &args.clone().rest()[1..];
                words = Some(read_fields(args, 1 + usize::from(writes), "invalid number of fields")?);
            }
        }
        Ok(Self { lifetime, must_exist, words: words.ok_or_else(missing_fields)?, words_and_rest })
    }
}

fn read_time(args: &mut Args, clock: Clock, now: Millis) -> Result<Millis> {
    match args.integer()? {
        ..0 => Err(Error::bad_argument("invalid expire time, must be >= 0")),
        amount => clock
            .time(amount, now)
            .filter(|&time| time <= LAST_FIELD_EXPIRY)
            .ok_or_else(|| invalid_time(args)),
    }
}

/// The next word is no option, so it has to be the first FIELDS.
fn start_fields(args: &mut Args, has_fields: bool) -> Result<()> {
    match args.keyword("FIELDS") {
        false => Err(Error::about("unknown argument: ", args.bytes()?, "")),
        true if has_fields => Err(Error::bad_argument("FIELDS keyword specified multiple times")),
        true => Ok(()),
    }
}

fn read_fields<'a>(args: &mut Args<'a>, words_each: usize, complaint: &str) -> Result<WordSlice<'a>> {
    let count = saturated(args.integer_in(1..=*C_INT.end(), complaint)?);
    args.take(count.saturating_mul(words_each)).map_err(|_| Error::bad_argument("wrong number of arguments"))
}

fn missing_fields() -> Error {
    Error::bad_argument("missing FIELDS argument")
}
