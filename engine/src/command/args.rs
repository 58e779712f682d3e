//! A cursor over a command's arguments. Each read fails with the error that Redis gives there.

use rustc_apfloat::{Float, Round};

use crate::error::Result;
use crate::number::{LongDouble, parse_float, parse_integer};
use crate::{End, Error, ErrorKind, Millis};

pub(super) struct Args<'a> {
    command: &'static str,
    rest: &'a [&'a [u8]],
}

impl<'a> Args<'a> {
    pub fn new(command: &'static str, rest: &'a [&'a [u8]]) -> Self {
        Self { command, rest }
    }

    pub fn left(&self) -> usize {
        self.rest.len()
    }

    pub fn arity_error(&self) -> Error {
        Error::arity(self.command)
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [&'a [u8]]> {
        self.rest.split_off(..count).ok_or_else(Error::syntax)
    }

    pub fn bytes(&mut self) -> Result<&'a [u8]> {
        Ok(self.take(1)?[0])
    }

    pub fn rest(&mut self) -> &'a [&'a [u8]] {
        std::mem::take(&mut self.rest)
    }

    /// All that is left, two at a time, or `None` for an odd number.
    pub fn pairs(&mut self) -> Option<&'a [[&'a [u8]; 2]]> {
        let (pairs, odd) = self.rest().as_chunks();
        odd.is_empty().then_some(pairs)
    }

    /// Consumes the next argument only if it is this keyword.
    pub fn keyword(&mut self, keyword: &str) -> bool {
        let found = self.rest.first().is_some_and(|word| is_keyword(word, keyword));
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[(&str, T)]) -> Result<T> {
        let chosen = choices.iter().find(|(keyword, _)| self.keyword(keyword));
        chosen.map(|&(_, choice)| choice).ok_or_else(Error::syntax)
    }

    pub fn end(&mut self) -> Result<End> {
        self.one_of(&[("LEFT", End::Head), ("RIGHT", End::Tail)])
    }

    pub fn integer(&mut self) -> Result<i64> {
        parse_integer(self.bytes()?).ok_or_else(Error::not_an_integer)
    }

    /// A count whose sign names an end of the list.
    pub fn directed_count(&mut self) -> Result<(End, usize)> {
        match self.integer()? {
            i64::MIN => Err(Error::bad_argument(
                "value is out of range, value must between -9223372036854775807 and 9223372036854775807",
            )),
            count => Ok((if count < 0 { End::Tail } else { End::Head }, saturated(count.abs()))),
        }
    }

    /// A count of at least `least`. Redis gives the same complaint for a word that is no number.
    pub fn count(&mut self, least: i64, complaint: &str) -> Result<usize> {
        let count = parse_integer(self.bytes()?).filter(|&count| count >= least);
        count.map(saturated).ok_or_else(|| Error::bad_argument(complaint))
    }

    /// Reads a timeout in seconds, and gives its deadline. Zero is `None`: wait for ever.
    pub fn deadline(&mut self, now: Millis) -> Result<Option<Millis>> {
        let refuse = |problem| Error::new(ErrorKind::BadTimeout, &format!("timeout is {problem}"));
        let seconds = parse_float(self.bytes()?).ok_or_else(|| refuse("not a float or out of range"))?;
        let millis = (seconds * LongDouble::from_i128(1000).value).value;
        match millis.to_i128_r(128, Round::TowardPositive, &mut true).value {
            ..0 => Err(refuse("negative")),
            0 => Ok(None),
            millis => {
                let deadline = i64::try_from(millis).ok().and_then(|millis| now.checked_add(millis));
                deadline.map(Some).ok_or_else(|| refuse("out of range"))
            }
        }
    }

    /// Nothing may be left over.
    pub fn finish(&self) -> Result<()> {
        if self.rest.is_empty() { Ok(()) } else { Err(Error::syntax()) }
    }
}

/// Redis compares keywords as C strings, so whatever follows a NUL is ignored.
fn is_keyword(word: &[u8], keyword: &str) -> bool {
    word.split(|&byte| byte == 0).next().is_some_and(|word| word.eq_ignore_ascii_case(keyword.as_bytes()))
}

/// No list is as long as `usize::MAX`, so a larger count means the same, in wasm too.
fn saturated(count: i64) -> usize {
    usize::try_from(count).unwrap_or(usize::MAX)
}
