//! SET and its kin, which replace a value of any type; and DELEX, which shares SET's comparisons.

use super::args::{C_INT, is_keyword};
use super::lifetime::{Clock, Lifetime, LifetimeOption};
use super::string::{digest_of, read};
use super::{Args, Context};
use crate::error::Result;
use crate::keyspace::Entry;
use crate::number::saturated;
use crate::trace::Removal;
use crate::value::{Text, Type};
use crate::{Error, ErrorKind, Reply};

/// `SET key value [condition] [GET] [lifetime]`: OK, nil if the condition fails, or with GET the old value.
pub(super) fn set(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, text) = (args.bytes()?, args.bytes()?);
    let (mut options, mut comparison, mut wants_old_value) =
        (Options::default(), None::<(Comparison, _)>, false);
    while args.left() > 0 {
        if args.keyword("GET") {
            wants_old_value = true;
        } else if let Some(chosen) = args.choice(&COMPARISONS) {
            let earlier = comparison.replace((chosen, args.bytes()?));
            if options.must_exist.is_some() || earlier.is_some_and(|(earlier, _)| earlier != chosen) {
                return Err(Error::syntax());
            }
        } else {
            options.read_one(args)?;
        }
    }
    let lifetime = options.lifetime.resolve(Lifetime::Clear, context.now(), args)?;
    let old_value = wants_old_value.then(|| read(context, key)).transpose()?;
    if old_value == Some(Reply::Nil) {
        context.keyspace.notify(b'm', "keymiss", key);
    }
    let is_allowed = options.allows(context, key)
        && match comparison {
            None => true,
            Some((comparison, word)) => match context.keyspace.read::<Text>(key)? {
                Some((stored, _)) => comparison.holds(stored, word)?,
                None => !comparison.wants_match,
            },
        };
    if is_allowed {
        write(context, key, text, lifetime);
    }
    Ok(old_value.unwrap_or(if is_allowed { Reply::OK } else { Reply::Nil }))
}

/// `SETNX key value`: 1 if it wrote, or 0 for a key that exists.
pub(super) fn setnx(context: &mut Context, args: &mut Args) -> Result<Reply> {
    msetnx(context, args)
}

/// `SETEX|PSETEX key time value`: OK.
pub(super) fn setex(context: &mut Context, args: &mut Args, clock: Clock) -> Result<Reply> {
    let (key, time) = (args.bytes()?, clock.positive_time(args.bytes()?, context.now(), args)?);
    write(context, key, args.bytes()?, Lifetime::Until(time));
    Ok(Reply::OK)
}

/// `GETSET key value`: the old value, or nil.
pub(super) fn getset(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, text) = (args.bytes()?, args.bytes()?);
    read(context, key).inspect(|_| write(context, key, text, Lifetime::Clear))
}

/// `MSET key value...`: OK.
pub(super) fn mset(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let pairs = args.pairs().ok_or_else(|| args.arity_error())?;
    Options::default().write_all(context, args, pairs).map(|_| Reply::OK)
}

/// `MSETNX key value...`: 1, or 0 and nothing written if any key exists.
pub(super) fn msetnx(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let pairs = args.pairs().ok_or_else(|| args.arity_error())?;
    Options { must_exist: Some(false), ..Options::default() }.write_all(context, args, pairs)
}

/// `MSETEX numkeys key value... [NX|XX] [lifetime]`: 1, or 0 and nothing written if the condition fails for any key.
pub(super) fn msetex(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let count = saturated(args.integer_in(1..=*C_INT.end(), "invalid numkeys value")?);
    let words = args
        .take(count.saturating_mul(2))
        .map_err(|_| Error::bad_argument("wrong number of key-value pairs"))?;
    let mut options = Options::default();
    while args.left() > 0 {
        options.read_one(args)?;
    }
    options.write_all(context, args, words.as_chunks().0)
}

/// `DELEX key [IFEQ|IFNE|IFDEQ|IFDNE word]`: 1 if it deleted the key.
pub(super) fn delex(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let key = args.bytes()?;
    let is_allowed = match (args.left(), context.keyspace.touch(key)) {
        (0, _) => true,
        (2, None) => {
            context.keyspace.notify(b'm', "keymiss", key);
            false
        }
        (2, Some(entry)) => {
            let complaint = "Key should be of string type if conditions are specified";
            let stored = Text::of(&entry.value).ok_or_else(|| Error::new(ErrorKind::WrongType, complaint))?;
            let unknown = || Error::bad_argument("Invalid condition. Use IFEQ, IFNE, IFDEQ, or IFDNE");
            args.choice(&COMPARISONS).ok_or_else(unknown)?.holds(stored, args.bytes()?)?
        }
        _ => return Err(args.arity_error()),
    };
    Ok(Reply::flag(is_allowed && context.keyspace.delete(key)))
}

fn write(context: &mut Context, key: &[u8], text: &[u8], lifetime: Lifetime) {
    if store(context, key, text, lifetime) {
        context.keyspace.notify(b'$', "set", key);
        if matches!(lifetime, Lifetime::Until(_)) {
            context.keyspace.notify(b'g', "expire", key);
        }
    }
}

/// MSETEX tells of the lifetime first. It also stores a key whose time is over, which then expires.
fn write_one_of_many(context: &mut Context, key: &[u8], text: &[u8], lifetime: Lifetime) {
    let is_over = lifetime.applied_to(None, context.now()).is_some_and(|time| time < context.now());
    store(context, key, text, if is_over { Lifetime::Clear } else { lifetime });
    if matches!(lifetime, Lifetime::Until(_)) {
        context.keyspace.notify(b'g', "expire", key);
    }
    context.keyspace.notify(b'$', "set", key);
    if is_over {
        context.keyspace.take(key, Removal::Expired);
        context.keyspace.stats.expired_keys += 1;
        context.keyspace.notify(b'x', "expired", key);
    }
}

/// Says whether the key exists now.
fn store(context: &mut Context, key: &[u8], text: &[u8], lifetime: Lifetime) -> bool {
    let old = (lifetime == Lifetime::Keep).then(|| context.keyspace.glance(key)?.lives_until).flatten();
    let lives_until = lifetime.applied_to(old, context.now());
    context.keyspace.store(key, Entry::new(Text::new(text.into()).into(), lives_until));
    lives_until.is_none_or(|time| time >= context.now())
}

/// What SET and MSETEX share.
#[derive(Default)]
struct Options<'a> {
    must_exist: Option<bool>,
    lifetime: LifetimeOption<'a>,
}

impl<'a> Options<'a> {
    fn read_one(&mut self, args: &mut Args<'a>) -> Result<()> {
        match args.choice(&[("NX", false), ("XX", true)]) {
            Some(choice) if *self.must_exist.get_or_insert(choice) == choice => Ok(()),
            Some(_) => Err(Error::syntax()),
            None => self.lifetime.read(args, "KEEPTTL"),
        }
    }

    fn allows(&self, context: &mut Context, key: &[u8]) -> bool {
        self.must_exist.is_none_or(|must_exist| must_exist == context.keyspace.glance(key).is_some())
    }

    fn write_all(&self, context: &mut Context, args: &Args, pairs: &[[&[u8]; 2]]) -> Result<Reply> {
        let lifetime = self.lifetime.resolve(Lifetime::Clear, context.now(), args)?;
        let is_allowed = pairs.iter().all(|[key, _]| self.allows(context, key));
        if is_allowed {
            pairs.iter().for_each(|[key, text]| write_one_of_many(context, key, text, lifetime));
        }
        Ok(Reply::flag(is_allowed))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Comparison {
    wants_match: bool,
    is_by_digest: bool,
}

const COMPARISONS: [(&str, Comparison); 4] = [
    ("IFEQ", Comparison { wants_match: true, is_by_digest: false }),
    ("IFNE", Comparison { wants_match: false, is_by_digest: false }),
    ("IFDEQ", Comparison { wants_match: true, is_by_digest: true }),
    ("IFDNE", Comparison { wants_match: false, is_by_digest: true }),
];

/// Whether the word is IFEQ or one of its kin.
pub(super) fn is_comparison(word: &[u8]) -> bool {
    COMPARISONS.iter().any(|(keyword, _)| is_keyword(word, keyword))
}

impl Comparison {
    fn holds(self, stored: &Text, word: &[u8]) -> Result<bool> {
        let matches = match self.is_by_digest {
            true if word.len() != 16 => {
                return Err(Error::bad_argument("must be exactly 16 hexadecimal characters"));
            }
            true => is_keyword(word, &digest_of(stored)),
            false => stored.bytes() == word,
        };
        Ok(matches == self.wants_match)
    }
}
