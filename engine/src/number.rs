//! Numbers as Redis reads them.

use rustc_apfloat::{Float, Round, Status};

/// C's `long double` on x86-64.
pub(crate) type LongDouble = rustc_apfloat::ieee::X87DoubleExtended;

/// Redis copies a float into a buffer of this size, and refuses a longer one.
const FLOAT_BUFFER_BYTES: usize = 5120;

/// Reads an integer in its one canonical spelling: `+1`, `01` and `-0` are not integers.
pub(crate) fn parse_integer(text: &[u8]) -> Option<i64> {
    match text {
        b"0" => Some(0),
        [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..] if text.len() <= 20 => {
            str::from_utf8(text).ok()?.parse().ok()
        }
        _ => None,
    }
}

pub(crate) fn integer_text(integer: i64) -> Vec<u8> {
    itoa::Buffer::new().format(integer).as_bytes().to_vec()
}

/// Reads what `strtold` reads, except NaN and values too large or too small to hold.
pub(crate) fn parse_float(text: &[u8]) -> Option<LongDouble> {
    if text.len() >= FLOAT_BUFFER_BYTES {
        return None;
    }
    let text = str::from_utf8(text).ok()?.to_ascii_lowercase();
    let magnitude = match without_sign(&text) {
        "inf" | "infinity" => LongDouble::INFINITY,
        digits => parse_finite(digits)?,
    };
    Some(if text.starts_with('-') { -magnitude } else { magnitude })
}

/// Checks C's grammar first, because the float library's own is both wider and narrower.
fn parse_finite(text: &str) -> Option<LongDouble> {
    let (prefix, radix, marker) = if text.starts_with("0x") { ("0x", 16, 'p') } else { ("", 10, 'e') };
    let text = &text[prefix.len()..];
    let (significand, exponent) = text.split_once(marker).unwrap_or((text, "0"));
    let are_digits = |text: &str, radix| !text.is_empty() && text.chars().all(|c| c.is_digit(radix));
    if !are_digits(&significand.replacen('.', "", 1), radix) || !are_digits(without_sign(exponent), 10) {
        return None;
    }
    let spelled_out = format!("{prefix}{significand}{marker}{exponent}");
    let parsed = LongDouble::from_str_r(&spelled_out, Round::NearestTiesToEven).ok()?;
    let vanished = parsed.value.is_zero() && parsed.status != Status::OK;
    (parsed.value.is_finite() && !vanished).then_some(parsed.value)
}

fn without_sign(text: &str) -> &str {
    text.strip_prefix(['+', '-']).unwrap_or(text)
}
