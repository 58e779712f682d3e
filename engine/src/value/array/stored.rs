//! The form in which Redis keeps a slot's value. It shows in DUMP, MEMORY USAGE and AROP's precision.

use crate::memory::allocated;
use crate::number::{integer_text, parse_double, parse_integer};
use crate::score::score_text;

/// A slot has 64 bits, and two of them tell the form.
const FORM_BITS: u64 = 0b11;
const INTEGER_BOUND: i64 = 1 << 61;
pub(crate) const SHORT_BYTES: usize = 7;
/// No double prints longer.
const FLOAT_BYTES: usize = 32;

#[derive(Clone, Copy)]
pub(crate) enum Stored<'a> {
    Integer(i64),
    Float(f64),
    Short(&'a [u8]),
    /// The only form that is outside the slot.
    Long(&'a [u8]),
}

impl<'a> Stored<'a> {
    /// A number counts only if it prints as the same text again.
    pub fn of(text: &'a [u8]) -> Self {
        if let Some(integer) = parse_integer(text).filter(|it| (-INTEGER_BOUND..INTEGER_BOUND).contains(it)) {
            return Self::Integer(integer);
        }
        if text.len() <= FLOAT_BYTES
            && text.contains(&b'.')
            && text.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-'))
            && let Some(float) = parse_double(text).filter(|float| float.to_bits() & FORM_BITS == 0)
            && Self::Float(float).text() == text
        {
            return Self::Float(float);
        }
        if text.len() <= SHORT_BYTES { Self::Short(text) } else { Self::Long(text) }
    }

    pub fn of_float_bits(bits: u64) -> Self {
        Self::Float(f64::from_bits(bits & !FORM_BITS))
    }

    pub fn text(self) -> Vec<u8> {
        match self {
            Self::Integer(integer) => integer_text(integer),
            Self::Float(float) if float.is_nan() => b"nan".into(),
            Self::Float(float) => {
                let text = score_text(float);
                let looks_whole = float.is_finite() && !text.contains(&b'.') && !text.contains(&b'e');
                if looks_whole { [&text, &b".0"[..]].concat() } else { text }
            }
            Self::Short(text) | Self::Long(text) => text.into(),
        }
    }

    pub(super) fn redis_bytes(self) -> usize {
        let Self::Long(text) = self else { return 0 };
        allocated(text.len() + if text.len() < 1 << 15 { 2 } else { 8 })
    }
}
