//! Numbers as Redis reads and prints them.

use rustc_apfloat::ieee::Double;
use rustc_apfloat::{Float, Round, Status};

use crate::error::Result;
use crate::{Error, ErrorKind};

/// C's `long double` on x86-64.
pub(crate) type LongDouble = rustc_apfloat::ieee::X87DoubleExtended;

/// Redis copies a float into a buffer of this size, and refuses a longer one.
const FLOAT_BUFFER_BYTES: usize = 5120;

/// Reads an integer in its one canonical spelling: `+1`, `01` and `-0` are not integers.
pub fn parse_integer(text: &[u8]) -> Option<i64> {
    let digits = match text {
        b"0" => return Some(0),
        [b'1'..=b'9', ..] => text,
        [b'-', b'1'..=b'9', ..] => &text[1..],
        _ => return None,
    };
    // Nineteen digits always fit 64 bits.
    if digits.len() > 19 {
        return None;
    }
    let mut size = 0;
    for digit in digits {
        size = 10 * size + u64::from(Some(digit.wrapping_sub(b'0')).filter(|&digit| digit < 10)?);
    }
    if text[0] == b'-' { 0_i64.checked_sub_unsigned(size) } else { size.try_into().ok() }
}

pub(crate) fn integer_text(integer: i64) -> Vec<u8> {
    itoa::Buffer::new().format(integer).as_bytes().to_vec()
}

/// Reads what `strtold` reads, except NaN and values too large or too small to hold.
pub(crate) fn parse_float(text: &[u8]) -> Option<LongDouble> {
    nearest(text).and_then(|(float, is_held)| is_held.then_some(float))
}

/// The nearest float, and false if that is infinite or zero only for want of range.
fn nearest<F: Float>(text: &[u8]) -> Option<(F, bool)> {
    if text.len() >= FLOAT_BUFFER_BYTES {
        return None;
    }
    let text = str::from_utf8(text).ok()?.to_ascii_lowercase();
    let (magnitude, is_held) = match without_sign(&text) {
        "inf" | "infinity" => (F::INFINITY, true),
        digits => {
            let parsed = F::from_str_r(&spelled_out(digits)?, Round::NearestTiesToEven).ok()?;
            let vanished = parsed.value.is_zero() && parsed.status != Status::OK;
            (parsed.value, parsed.value.is_finite() && !vanished)
        }
    };
    Some((if text.starts_with('-') { -magnitude } else { magnitude }, is_held))
}

/// Checks C's grammar, because the float library's own is both wider and narrower.
fn spelled_out(text: &str) -> Option<String> {
    let (prefix, radix, marker) = if text.starts_with("0x") { ("0x", 16, 'p') } else { ("", 10, 'e') };
    let text = &text[prefix.len()..];
    let (significand, exponent) = text.split_once(marker).unwrap_or((text, "0"));
    let are_digits = |text: &str, radix| !text.is_empty() && text.chars().all(|c| c.is_digit(radix));
    if !are_digits(&significand.replacen('.', "", 1), radix) || !are_digits(without_sign(exponent), 10) {
        return None;
    }
    Some(format!("{prefix}{significand}{marker}{exponent}"))
}

/// Fixed point with 17 decimals, ties to even, and then no trailing zeros. The value is finite.
pub(crate) fn float_text(float: LongDouble) -> Vec<u8> {
    const DECIMALS: u32 = 17;
    const BIAS_AND_POINT: i32 = 16383 + 63;
    let bits = float.to_bits();
    let significand = bits & u128::from(u64::MAX);
    let exponent = i32::try_from(bits >> 64 & 0x7fff).expect("fifteen bits").max(1) - BIAS_AND_POINT;
    let digits = if exponent >= 0 {
        whole_digits(significand, exponent.unsigned_abs())
    } else {
        // The scaled significand has 121 bits at most, so any longer shift rounds to zero too.
        let (unit, shift) = (10_u128.pow(DECIMALS), exponent.unsigned_abs().min(127));
        let (floor, dropped) = ((significand * unit) >> shift, significand * unit % (1 << shift));
        let rounded = floor + u128::from(dropped + floor % 2 > 1 << (shift - 1));
        let padded = format!("{}.{:017}", rounded / unit, rounded % unit);
        padded.trim_end_matches('0').trim_end_matches('.').into()
    };
    let sign = if float.is_negative() && digits != "0" { "-" } else { "" };
    [sign, &digits].concat().into()
}

/// The decimal digits of `significand` doubled so many times.
fn whole_digits(significand: u128, mut doublings: u32) -> String {
    const GROUP: u128 = 10_u128.pow(18);
    // Least significant first.
    let mut groups = vec![significand % GROUP, significand / GROUP];
    while doublings > 0 {
        let (step, mut carry) = (doublings.min(59), 0);
        for group in &mut groups {
            carry += *group << step;
            (*group, carry) = (carry % GROUP, carry / GROUP);
        }
        groups.push(carry);
        doublings -= step;
    }
    let padded: String = groups.iter().rev().map(|group| format!("{group:018}")).collect();
    padded.trim_start_matches('0').into()
}

/// What `strtod` reads, except NaN and most values too large or too small to hold.
pub(crate) fn parse_double(text: &[u8]) -> Option<f64> {
    nearest_double(text)
        .and_then(|(double, is_held)| (is_held || escapes_the_range_check(text)).then_some(double))
}

/// Redis reads up to 19 digits with a power of ten from -342 to 308 by a quick method that has no such check.
/// So `2e308` is infinity, while `1e309` is refused.
fn escapes_the_range_check(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text).to_ascii_lowercase();
    let (significand, exponent) = without_sign(&text).split_once('e').unwrap_or((without_sign(&text), "0"));
    let decimals = significand.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let digits = significand.trim_start_matches(['0', '.']).replace('.', "").len();
    let power = exponent.parse::<i64>().ok().and_then(|power| power.checked_sub_unsigned(decimals as u64));
    !significand.starts_with("0x") && digits <= 19 && matches!(power, Some(-342..=308))
}

/// An end of a range of scores. It may be empty, follow spaces, or be too large or too small to hold.
pub(crate) fn parse_bound(text: &[u8]) -> Option<f64> {
    if text.is_empty() {
        return Some(0.0);
    }
    let spaces = text.iter().take_while(|byte| matches!(byte, b' ' | b'\t'..=b'\r')).count();
    nearest_double(&text[spaces..]).map(|(double, _)| double)
}

/// Read straight to 53 bits: by way of a `long double`, some texts would round twice.
fn nearest_double(text: &[u8]) -> Option<(f64, bool)> {
    if let Some(double) = parse_integer(text).map(|integer| integer as f64).or_else(|| short_decimal(text)) {
        return Some((double, true));
    }
    let (double, is_held) = nearest::<Double>(text)?;
    Some((f64::from_bits(double.to_bits().try_into().ok()?), is_held))
}

/// Up to 15 digits and their power of ten are both exact, so their quotient is rounded only once.
fn short_decimal(text: &[u8]) -> Option<f64> {
    let point = text.iter().position(|&byte| byte == b'.').unwrap_or(text.len());
    let (whole, fraction) = (&text[..point], text.get(point + 1..).unwrap_or_default());
    if !(1..=15).contains(&(whole.len() + fraction.len())) {
        return None;
    }
    let append =
        |number: f64, digit: &u8| digit.is_ascii_digit().then(|| number * 10.0 + f64::from(digit - b'0'));
    Some(
        whole.iter().chain(fraction).try_fold(0.0, append)?
            / fraction.iter().fold(1.0, |unit, _| unit * 10.0),
    )
}

/// A quotient to two decimals, ties to even.
pub(crate) fn ratio_text(dividend: usize, divisor: usize) -> String {
    let (scaled, divisor) = (dividend as u64 * 100, divisor as u64);
    let hundredths = scaled / divisor + u64::from(2 * (scaled % divisor) + scaled / divisor % 2 > divisor);
    format!("{}.{:02}", hundredths / 100, hundredths % 100)
}

/// What INCRBY and HINCRBY store.
pub(crate) fn add_integers(stored: i64, increment: i64) -> Result<i64> {
    let sum = stored.checked_add(increment);
    sum.ok_or_else(|| Error::new(ErrorKind::Overflow, "increment or decrement would overflow"))
}

/// What INCRBYFLOAT and HINCRBYFLOAT store.
pub(crate) fn add_floats(stored: LongDouble, increment: LongDouble) -> Result<Vec<u8>> {
    let sum = Some((stored + increment).value).filter(|sum| sum.is_finite());
    sum.map(float_text).ok_or_else(|| Error::bad_argument("increment would produce NaN or Infinity"))
}

/// No collection is as long as `usize::MAX`, so a larger count means the same, in wasm too.
pub(crate) fn saturated(count: impl TryInto<usize>) -> usize {
    count.try_into().unwrap_or(usize::MAX)
}

fn without_sign(text: &str) -> &str {
    text.strip_prefix(['+', '-']).unwrap_or(text)
}
