//! AROP: one answer from the values in a range.

use rustc_apfloat::ieee::Double;
use rustc_apfloat::{Float, FloatConvert};

use super::array::{key_and_range, note_read};
use super::{Args, Context};
use crate::error::Result;
use crate::limits::check;
use crate::number::{LongDouble, parse_float, parse_integer, saturated};
use crate::value::array::{Array, Stored};
use crate::{Error, Reply};

/// What C's `%.17Lg` keeps.
const DIGITS: usize = 17;

/// A number takes as long to read as it would be with its exponent written out.
const MOST_DIGITS_READ: usize = 50_000_000;
/// No `long double` has a larger one.
const LARGEST_EXPONENT: usize = 5000;

#[derive(Clone, Copy)]
enum Reduction {
    Arithmetic(fn(LongDouble, LongDouble) -> LongDouble),
    Bitwise(fn(i64, i64) -> i64),
    Match,
    Used,
}

const OPERATIONS: [(&str, Reduction); 8] = [
    ("SUM", Reduction::Arithmetic(|sum, next| (sum + next).value)),
    ("MIN", Reduction::Arithmetic(|least, next| if next < least { next } else { least })),
    ("MAX", Reduction::Arithmetic(|most, next| if next > most { next } else { most })),
    ("AND", Reduction::Bitwise(|bits, next| bits & next)),
    ("OR", Reduction::Bitwise(|bits, next| bits | next)),
    ("XOR", Reduction::Bitwise(|bits, next| bits ^ next)),
    ("MATCH", Reduction::Match),
    ("USED", Reduction::Used),
];

/// `AROP key start end operation`: a count for MATCH and USED. The others pass over values that are no
/// numbers, and give nil if all are.
pub(super) fn arop(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let (key, first, last) = key_and_range(args)?;
    let operation = args.choice(&OPERATIONS).ok_or_else(|| Error::bad_argument("unknown operation"))?;
    let wanted = match (operation, args.rest()) {
        (Reduction::Match, &[wanted]) => Some(wanted),
        (Reduction::Match, _) => return Err(Error::bad_argument("MATCH requires a value argument")),
        (_, []) => None,
        _ => return Err(args.arity_error()),
    };
    let (mut total, mut bits, mut count, mut digits) = (None, None, 0, 0);
    if let Some((array, trace)) = context.keyspace.read::<Array>(key)? {
        for (index, value) in array.between(first, last) {
            if matches!(operation, Reduction::Arithmetic(_) | Reduction::Bitwise(_)) {
                digits += exponent_size(value);
                check(digits <= MOST_DIGITS_READ, MOST_DIGITS_READ, "digits that exponents stand for")?;
            }
            let counts = match operation {
                Reduction::Arithmetic(combine) => fold(&mut total, number(value), combine),
                Reduction::Bitwise(combine) => fold(&mut bits, whole_part(value), combine),
                Reduction::Match | Reduction::Used => wanted.is_none_or(|wanted| wanted == value),
            };
            trace.spend(0, 1, 0);
            if counts {
                count += 1;
                note_read(index, trace);
            }
        }
    }
    Ok(match operation {
        Reduction::Arithmetic(_) => total.map_or(Reply::Nil, |total| Reply::text(&general_text(total))),
        Reduction::Bitwise(_) => bits.map_or(Reply::Nil, Reply::Integer),
        Reduction::Match | Reduction::Used => Reply::count(count),
    })
}

/// Says whether there was a next value.
fn fold<T: Copy>(result: &mut Option<T>, next: Option<T>, combine: fn(T, T) -> T) -> bool {
    let Some(next) = next else { return false };
    *result = Some(result.map_or(next, |so_far| combine(so_far, next)));
    true
}

/// 0 for a value that is no decimal number with an exponent.
fn exponent_size(value: &[u8]) -> usize {
    let is_decimal = |text: &[u8]| text.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'+' | b'-'));
    let mut parts = value.splitn(2, |byte| matches!(byte, b'e' | b'E'));
    let exponent =
        parts.next().filter(|part| is_decimal(part)).and(parts.next()).filter(|part| is_decimal(part));
    let digits = exponent.unwrap_or_default().iter().filter(|byte| byte.is_ascii_digit());
    digits.fold(0, |size, digit| (size * 10 + usize::from(digit - b'0')).min(LARGEST_EXPONENT))
}

/// A float that fits its slot has only a double's precision.
fn number(value: &[u8]) -> Option<LongDouble> {
    match Stored::of(value) {
        Stored::Integer(integer) => Some(LongDouble::from_i128(integer.into()).value),
        Stored::Float(float) => Some(Double::from_bits(float.to_bits().into()).convert(&mut false).value),
        Stored::Short(text) | Stored::Long(text) => parse_float(text),
    }
}

fn whole_part(value: &[u8]) -> Option<i64> {
    let [least, most] = [i64::MIN, i64::MAX].map(|bound| LongDouble::from_i128(bound.into()).value);
    parse_integer(value).or_else(|| {
        let float = number(value).filter(|float| (least..=most).contains(float))?;
        float.to_i128(128).value.try_into().ok()
    })
}

/// As C's `%.17Lg` prints it.
fn general_text(float: LongDouble) -> String {
    if float.is_nan() {
        return "nan".into();
    }
    let sign = if float.is_negative() { "-" } else { "" };
    if float.is_infinite() || float.is_zero() {
        return [sign, if float.is_zero() { "0" } else { "inf" }].concat();
    }
    let (digits, power) = rounded_digits(float);
    let (digits, exponent) = match power {
        -4..0 => ("0".repeat(saturated(-power)) + &digits, String::new()),
        0..17 => (digits, String::new()),
        _ => (digits, format!("e{power:+03}")),
    };
    let (whole, fraction) =
        digits.split_at(1 + if exponent.is_empty() { saturated(power.max(0)) } else { 0 });
    let fraction = fraction.trim_end_matches('0');
    [sign, whole, if fraction.is_empty() { "" } else { "." }, fraction, &exponent].concat()
}

/// The first [`DIGITS`] of a finite float that is not zero, ties to even, and the first one's power of ten.
fn rounded_digits(float: LongDouble) -> (String, i64) {
    const GROUP: u128 = 10_u128.pow(18);
    const BIAS_AND_POINT: i64 = 16383 + 63;
    let significand = float.to_bits() & u128::from(u64::MAX);
    let twos = i64::try_from(float.to_bits() >> 64 & 0x7fff).expect("fifteen bits").max(1) - BIAS_AND_POINT;
    // Halving is multiplying by five and moving the point, so the digits stay those of a whole number.
    let (factor, mut times) = (if twos < 0 { 5_u128 } else { 2 }, twos.unsigned_abs());
    let mut groups = vec![significand % GROUP, significand / GROUP];
    while times > 0 {
        let step = u32::try_from(times.min(25)).expect("a small step");
        let (multiplier, mut carry) = (factor.pow(step), 0);
        for group in &mut groups {
            carry += *group * multiplier;
            (*group, carry) = (carry % GROUP, carry / GROUP);
        }
        groups.push(carry);
        times -= u64::from(step);
    }
    let padded: String = groups.iter().rev().map(|group| format!("{group:018}")).collect();
    // The padding keeps room for a rounding digit after even the shortest number.
    let exact = [padded.trim_start_matches('0'), "00000000000000000"].concat();
    let (kept, dropped) = exact.split_at(DIGITS);
    let kept = parse_integer(kept.as_bytes()).expect("seventeen digits");
    let rounds_up = match dropped.trim_end_matches('0') {
        "5" => kept % 2 == 1,
        dropped => dropped > "5",
    };
    let digits = (kept + i64::from(rounds_up)).to_string();
    let length = i64::try_from(dropped.len() + digits.len() - DIGITS).expect("a few thousand digits");
    (digits, length - 1 + twos.min(0))
}
