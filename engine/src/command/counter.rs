//! Strings as numbers: INCR and its kin.

use rustc_apfloat::Float;

use super::args::integer;
use super::lifetime::{CLOCKS, Lifetime, LifetimeOption};
use super::{Args, Context};
use crate::error::Result;
use crate::keyspace::Entry;
use crate::number::{
    LongDouble, add_floats, add_integers, float_text, integer_text, parse_float, parse_integer,
};
use crate::trace::Event;
use crate::value::Text;
use crate::{Error, ErrorKind, Reply};

/// `INCR|DECR key`: the new value. A missing key starts from 0.
pub(super) fn step(context: &mut Context, args: &mut Args, increment: i64) -> Result<Reply> {
    add(context, args.bytes()?, increment)
}

/// `INCRBY key increment`
pub(super) fn incrby(context: &mut Context, args: &mut Args) -> Result<Reply> {
    add(context, args.bytes()?, args.integer()?)
}

/// `DECRBY key decrement`
pub(super) fn decrby(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, increment) = (args.bytes()?, args.integer()?.checked_neg());
    add(context, key, increment.ok_or_else(|| Error::new(ErrorKind::Overflow, "decrement would overflow"))?)
}

/// `INCRBYFLOAT key increment`: the new value, as a string. The key is checked before the increment.
pub(super) fn incrbyfloat(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let key = args.bytes()?;
    let sum = add_floats(stored_float(context, key)?, args.float()?)?;
    write(context, "incrbyfloat", key, Text::of_float(sum.clone()));
    Ok(Reply::Bulk(sum.into()))
}

/// `INCREX key [BYINT|BYFLOAT n] [SATURATE] [LBOUND n] [UBOUND n] [lifetime] [ENX]`: the value, and
/// the increment that was applied. Out of bounds it applies 0, or with SATURATE stops at the bound.
pub(super) fn increx(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, options) = (args.bytes()?, Options::read(args)?);
    let (lifetime, reply, text);
    match options.increment.unwrap_or(Increment::Integer(1)) {
        Increment::Integer(increment) => {
            let bounds = options.bounds([i64::MIN, i64::MAX], parse_integer, "an integer or out of range")?;
            lifetime = options.lifetime(context, args)?;
            let old = stored_integer(context, key)?;
            let new = options.bounded(i128::from(old) + i128::from(increment), bounds.map(i128::from));
            let new = new.map(|new| i64::try_from(new).expect("it lies between two i64s"));
            let applied = new.map_or(Some(0), |new| new.checked_sub(old));
            let applied =
                applied.ok_or_else(|| Error::new(ErrorKind::Overflow, "applied increment would overflow"))?;
            reply = [new.unwrap_or(old), applied].map(Reply::Integer);
            text = new.map(|new| Text::new(integer_text(new)));
        }
        Increment::Float(increment) => {
            let bounds = options.bounds(
                [-LongDouble::largest(), LongDouble::largest()],
                parse_float,
                "a valid float",
            )?;
            lifetime = options.lifetime(context, args)?;
            let old = finite(stored_float(context, key)?, "value cannot be Infinity")?;
            let new = options.bounded((old + increment).value, bounds);
            let applied = finite((new.unwrap_or(old) - old).value, "applied increment would be Infinity")?;
            reply = [new.unwrap_or(old), applied].map(|float| Reply::Double(float_text(float).into()));
            text = new.map(|new| Text::of_float(float_text(new)));
        }
    }
    if let Some(text) = text {
        let old = context.keyspace.glance(key).and_then(|entry| entry.lives_until);
        let lifetime = if options.keeps_lifetime_if_any && old.is_some() { Lifetime::Keep } else { lifetime };
        let event =
            if matches!(options.increment, Some(Increment::Float(_))) { "incrbyfloat" } else { "incrby" };
        let lives_until = lifetime.applied_to(old, context.now());
        if lives_until.is_some_and(|time| time < context.now()) {
            context.keyspace.store(key, Entry::new(text.into(), lives_until));
        } else {
            write(context, event, key, text);
            if lives_until != old || matches!(lifetime, Lifetime::Until(_)) {
                context.keyspace.set_lifetime(key, lives_until);
            }
        }
    }
    Ok(Reply::Array(reply.into()))
}

fn add(context: &mut Context, key: &[u8], increment: i64) -> Result<Reply> {
    let sum = add_integers(stored_integer(context, key)?, increment)?;
    write(context, "incrby", key, Text::new(integer_text(sum)));
    Ok(Reply::Integer(sum))
}

fn stored_integer(context: &mut Context, key: &[u8]) -> Result<i64> {
    context.keyspace.check_type::<Text>(key)?.map_or(Ok(0), |text| integer(text.bytes()))
}

fn stored_float(context: &mut Context, key: &[u8]) -> Result<LongDouble> {
    let stored = context.keyspace.check_type::<Text>(key)?;
    stored.map_or(Some(LongDouble::ZERO), |text| parse_float(text.bytes())).ok_or_else(Error::not_a_float)
}

/// The key, which is a string or missing, keeps its lifetime.
fn write(context: &mut Context, event: &'static str, key: &[u8], mut text: Text) {
    text.fit_beside(key);
    let written = context.keyspace.edit_or_create(key, |stored: &mut Text, trace| {
        *stored = text;
        trace.emit(|| Event::ValueWritten);
    });
    context.keyspace.note_changes(key, written.is_ok().into());
    context.keyspace.notify(b'$', event, key);
}

fn finite(float: LongDouble, complaint: &str) -> Result<LongDouble> {
    if float.is_finite() { Ok(float) } else { Err(Error::bad_argument(complaint)) }
}

#[derive(Clone, Copy)]
enum Increment {
    Integer(i64),
    Float(LongDouble),
}

/// INCREX's options. None may repeat.
#[derive(Default)]
struct Options<'a> {
    increment: Option<Increment>,
    /// Unparsed, because the increment decides their type.
    bounds: [Option<&'a [u8]>; 2],
    saturates: bool,
    lifetime: LifetimeOption<'a>,
    keeps_lifetime_if_any: bool,
}

const BOUNDS: [&str; 2] = ["LBOUND", "UBOUND"];

impl<'a> Options<'a> {
    fn read(args: &mut Args<'a>) -> Result<Self> {
        let mut options = Self::default();
        while args.left() > 0 {
            let has_lifetime = options.lifetime.timed.is_some() || options.lifetime.has_keyword;
            if options.increment.is_none() && args.option("BYINT", 1) {
                let increment = args.any_integer("Increment is not an integer or out of range")?;
                options.increment = Some(Increment::Integer(increment));
            } else if options.increment.is_none() && args.option("BYFLOAT", 1) {
                let increment =
                    args.float().map_err(|_| Error::bad_argument("Increment is not a valid float"))?;
                options.increment =
                    Some(Increment::Float(finite(increment, "BYFLOAT increment cannot be Infinity")?));
            } else if let Some(side) =
                (0..2).find(|&side| options.bounds[side].is_none() && args.keyword(BOUNDS[side]))
            {
                options.bounds[side] = Some(args.bytes()?);
            } else if !options.saturates && args.keyword("SATURATE") {
                options.saturates = true;
            } else if !options.keeps_lifetime_if_any && !options.lifetime.has_keyword && args.keyword("ENX") {
                options.keeps_lifetime_if_any = true;
            } else if !has_lifetime && !options.keeps_lifetime_if_any && args.keyword("PERSIST") {
                options.lifetime.has_keyword = true;
            } else if !has_lifetime {
                options.lifetime.timed = Some((args.one_of(&CLOCKS)?, args.bytes()?));
            } else {
                return Err(Error::syntax());
            }
        }
        Ok(options)
    }

    fn bounds<T: PartialOrd>(
        &self,
        mut bounds: [T; 2],
        parse: fn(&[u8]) -> Option<T>,
        wanted: &str,
    ) -> Result<[T; 2]> {
        for ((bound, word), name) in bounds.iter_mut().zip(self.bounds).zip(BOUNDS) {
            if let Some(word) = word {
                *bound =
                    parse(word).ok_or_else(|| Error::bad_argument(&format!("{name} is not {wanted}")))?;
            }
        }
        if bounds[0] > bounds[1] {
            Err(Error::bad_argument("LBOUND can't be greater than UBOUND"))
        } else {
            Ok(bounds)
        }
    }

    fn lifetime(&self, context: &Context, args: &Args) -> Result<Lifetime> {
        if self.keeps_lifetime_if_any && self.lifetime.timed.is_none() {
            return Err(Error::bad_argument("ENX flag requires an expiration"));
        }
        self.lifetime.resolve(Lifetime::Keep, context.now(), args)
    }

    /// `None` if the sum is refused.
    fn bounded<T: PartialOrd>(&self, sum: T, [lower, upper]: [T; 2]) -> Option<T> {
        if sum < lower {
            self.saturates.then_some(lower)
        } else if sum > upper {
            self.saturates.then_some(upper)
        } else {
            Some(sum)
        }
    }
}
