//! A cursor over a command's arguments. Each read fails with the error that Redis gives there.

use std::ops::RangeInclusive;

use rustc_apfloat::{Float, Round};

use crate::error::{Result, until_nul};
use crate::number::{LongDouble, parse_float, parse_integer, saturated};
use crate::{DATABASES, End, Error, ErrorKind, Millis};

pub(super) type WordSlice<'a> = &'a [&'a [u8]];

#[derive(Clone)]
pub(super) struct Args<'a> {
    pub command: &'static str,
    /// The name or the subcommand as it was typed, which some errors quote.
    pub last_name_word: &'a [u8],
    rest: WordSlice<'a>,
}

impl<'a> Args<'a> {
    pub fn new(command: &'static str, rest: WordSlice<'a>) -> Self {
        Self { command, last_name_word: b"", rest }
    }

    pub fn left(&self) -> usize {
        self.rest.len()
    }

    pub fn arity_error(&self) -> Error {
        Error::arity(self.command)
    }

    pub fn take(&mut self, count: usize) -> Result<WordSlice<'a>> {
        self.rest.split_off(..count).ok_or_else(Error::syntax)
    }

    pub fn bytes(&mut self) -> Result<&'a [u8]> {
        Ok(self.take(1)?[0])
    }

    pub fn rest(&mut self) -> WordSlice<'a> {
        std::mem::take(&mut self.rest)
    }

    /// All that is left, two at a time, or `None` for an odd number.
    pub fn pairs(&mut self) -> Option<&'a [[&'a [u8]; 2]]> {
        let (pairs, odd) = self.rest().as_chunks();
        odd.is_empty().then_some(pairs)
    }

    /// Consumes the next argument only if it is this keyword.
    pub fn keyword(&mut self, keyword: &str) -> bool {
        self.option(keyword, 0)
    }

    /// Consumes the next argument only if it is this keyword, and so many values follow it.
    pub fn option(&mut self, keyword: &str, values: usize) -> bool {
        let found = self.left() > values && is_keyword(self.rest[0], keyword);
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    /// Consumes the next argument only if it is one of these.
    pub fn choice<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        choices.iter().find(|(keyword, _)| self.keyword(keyword)).map(|&(_, choice)| choice)
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[(&str, T)]) -> Result<T> {
        self.choice(choices).ok_or_else(Error::syntax)
    }

    pub fn end(&mut self) -> Result<End> {
        self.one_of(&[("LEFT", End::Head), ("RIGHT", End::Tail)])
    }

    pub fn on_or_off(&mut self) -> Result<bool> {
        self.one_of(&[("ON", true), ("OFF", false)])
    }

    pub fn integer(&mut self) -> Result<i64> {
        integer(self.bytes()?)
    }

    pub fn float(&mut self) -> Result<LongDouble> {
        parse_float(self.bytes()?).ok_or_else(Error::not_a_float)
    }

    /// Redis gives the same complaint for a word that is no number.
    pub fn integer_in(&mut self, range: RangeInclusive<i64>, complaint: &str) -> Result<i64> {
        let integer = parse_integer(self.bytes()?).filter(|integer| range.contains(integer));
        integer.ok_or_else(|| Error::bad_argument(complaint))
    }

    pub fn any_integer(&mut self, complaint: &str) -> Result<i64> {
        self.integer_in(i64::MIN..=i64::MAX, complaint)
    }

    pub fn count(&mut self, least: i64, complaint: &str) -> Result<usize> {
        self.integer_in(least..=i64::MAX, complaint).map(saturated)
    }

    /// An integer whose sign means something apart from its size.
    pub fn signed_count(&mut self) -> Result<i64> {
        self.bounded(-i64::MAX..=i64::MAX)
    }

    /// A count whose sign names an end of the list.
    pub fn directed_count(&mut self) -> Result<(End, usize)> {
        let count = self.signed_count()?;
        Ok((if count < 0 { End::Tail } else { End::Head }, saturated(count.abs())))
    }

    pub fn database(&mut self) -> Result<usize> {
        database(self.bounded(C_INT)?)
    }

    /// Reads a timeout in seconds, and gives its deadline. Zero is `None`: wait for ever.
    pub fn deadline(&mut self, now: Millis) -> Result<Option<Millis>> {
        let word = self.bytes()?;
        // Whole seconds are exact, and need no slow 80-bit floats.
        if let Some(millis) = parse_integer(word).and_then(|seconds| seconds.checked_mul(1000)) {
            return deadline(millis.into(), now);
        }
        deadline(float_to_millis(word)?, now)
    }

    pub fn deadline_in_millis(&mut self, now: Millis) -> Result<Option<Millis>> {
        let millis =
            parse_integer(self.bytes()?).ok_or_else(|| bad_timeout("not an integer or out of range"))?;
        deadline(millis.into(), now)
    }

    /// Nothing may be left over.
    pub fn finish(&self) -> Result<()> {
        if self.rest.is_empty() { Ok(()) } else { Err(Error::syntax()) }
    }

    fn bounded(&mut self, range: RangeInclusive<i64>) -> Result<i64> {
        Some(self.integer()?).filter(|integer| range.contains(integer)).ok_or_else(|| {
            let (least, most) = range.into_inner();
            Error::bad_argument(&format!("value is out of range, value must between {least} and {most}"))
        })
    }
}

pub(super) const C_INT: RangeInclusive<i64> = i32::MIN as i64..=i32::MAX as i64;

pub(super) fn integer(word: &[u8]) -> Result<i64> {
    parse_integer(word).ok_or_else(Error::not_an_integer)
}

pub(super) fn database(number: i64) -> Result<usize> {
    Some(saturated(number))
        .filter(|&number| number < DATABASES)
        .ok_or_else(|| Error::bad_argument("DB index is out of range"))
}

/// Redis compares keywords as C strings, so whatever follows a NUL is ignored.
pub(super) fn is_keyword(word: &[u8], keyword: &str) -> bool {
    until_nul(word, keyword.len() + 1).eq_ignore_ascii_case(keyword.as_bytes())
}

fn float_to_millis(word: &[u8]) -> Result<i128> {
    let seconds = parse_float(word).ok_or_else(|| bad_timeout("not a float or out of range"))?;
    let millis = (seconds * LongDouble::from_i128(1000).value).value;
    Ok(millis.to_i128_r(128, Round::TowardPositive, &mut true).value)
}

fn deadline(millis: i128, now: Millis) -> Result<Option<Millis>> {
    match millis {
        ..0 => Err(bad_timeout("negative")),
        0 => Ok(None),
        _ => {
            let deadline = i64::try_from(millis).ok().and_then(|millis| now.checked_add(millis));
            deadline.map(Some).ok_or_else(|| bad_timeout("out of range"))
        }
    }
}

fn bad_timeout(problem: &str) -> Error {
    Error::new(ErrorKind::BadTimeout, &format!("timeout is {problem}"))
}
