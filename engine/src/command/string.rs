//! String commands.

use super::{Args, Context};
use crate::error::Result;
use crate::keyspace::Entry;
use crate::trace::{Event, Removal};
use crate::value::Text;
use crate::{Error, Millis, Reply};

/// `GET key`: nil for a missing key.
pub(super) fn get(context: &mut Context, args: &mut Args) -> Result<Reply> {
    read(context, args.bytes()?)
}

/// `SET key value [NX|XX] [GET] [EX|PX|EXAT|PXAT time|KEEPTTL]`: OK, nil if the condition fails,
/// or with GET the old value.
pub(super) fn set(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, text) = (args.bytes()?, args.bytes()?);
    let options = SetOptions::read(args)?;
    let mut lives_until = options.lives_until(context.now)?;
    let old_value = options.wants_old_value.then(|| read(context, key)).transpose()?;

    let existing = context.keyspace.touch(key);
    if options.must_exist.is_some_and(|must_exist| must_exist != existing.is_some()) {
        return Ok(old_value.unwrap_or(Reply::Nil));
    }
    if options.lifetime == Some(Lifetime::Keep) {
        lives_until = existing.and_then(|entry| entry.lives_until);
    }
    if lives_until.is_some_and(|time| time <= context.now) && options.lifetime != Some(Lifetime::Keep) {
        context.keyspace.remove(key, Removal::Expired);
    } else {
        context.keyspace.insert(key, Entry { value: Text(text.into()).into(), lives_until });
    }
    Ok(old_value.unwrap_or(Reply::OK))
}

fn read(context: &mut Context, key: &[u8]) -> Result<Reply> {
    let Some((text, trace)) = context.keyspace.read::<Text>(key)? else { return Ok(Reply::Nil) };
    trace.emit(|| Event::ValueRead);
    Ok(Reply::Bulk(text.0.to_vec()))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Lifetime {
    Keep,
    For { unit: Millis },
    Until { unit: Millis },
}

#[derive(Default)]
struct SetOptions<'a> {
    must_exist: Option<bool>,
    wants_old_value: bool,
    lifetime: Option<Lifetime>,
    /// Unparsed, because a later syntax error comes before a bad number.
    time: &'a [&'a [u8]],
}

impl<'a> SetOptions<'a> {
    fn read(args: &mut Args<'a>) -> Result<Self> {
        let mut options = Self::default();
        while args.left() > 0 {
            if args.keyword("GET") {
                options.wants_old_value = true;
            } else if let Ok(must_exist) = args.one_of(&[("NX", false), ("XX", true)]) {
                choose(&mut options.must_exist, must_exist)?;
            } else if let Some(option) =
                ["IFEQ", "IFNE", "IFDEQ", "IFDNE"].iter().find(|option| args.keyword(option))
            {
                return Err(Error::unsupported(format!("SET ... {option}").as_bytes()));
            } else {
                let lifetime = args.one_of(&[
                    ("KEEPTTL", Lifetime::Keep),
                    ("EX", Lifetime::For { unit: 1000 }),
                    ("PX", Lifetime::For { unit: 1 }),
                    ("EXAT", Lifetime::Until { unit: 1000 }),
                    ("PXAT", Lifetime::Until { unit: 1 }),
                ])?;
                choose(&mut options.lifetime, lifetime)?;
                options.time = args.take(usize::from(lifetime != Lifetime::Keep))?;
            }
        }
        Ok(options)
    }

    fn lives_until(&self, now: Millis) -> Result<Option<Millis>> {
        let (origin, unit) = match self.lifetime {
            None | Some(Lifetime::Keep) => return Ok(None),
            Some(Lifetime::For { unit }) => (now, unit),
            Some(Lifetime::Until { unit }) => (0, unit),
        };
        let time = Some(Args::new("set", self.time).integer()?).filter(|&time| time > 0);
        let time = time.and_then(|time| time.checked_mul(unit)?.checked_add(origin));
        time.map(Some).ok_or_else(|| Error::bad_argument("invalid expire time in 'set' command"))
    }
}

/// An option may repeat, but not meet its rival.
fn choose<T: PartialEq + Copy>(slot: &mut Option<T>, choice: T) -> Result<()> {
    if *slot.get_or_insert(choice) == choice { Ok(()) } else { Err(Error::syntax()) }
}
