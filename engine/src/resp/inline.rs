//! One line to its words. redis-cli and Redis's inline commands share these quoting rules.

use std::ops::Range;

use crate::Words;

/// Each byte that has a letter of its own after a backslash.
pub const NAMED_ESCAPES: [(u8, u8); 5] =
    [(b'\n', b'n'), (b'\r', b'r'), (b'\t', b't'), (0x07, b'a'), (0x08, b'b')];

/// `None` for a quote that is not closed, or that has text right after it.
pub fn split(line: impl AsRef<[u8]>) -> Option<Words> {
    tokens(line.as_ref()).map(|(_, word)| word).collect()
}

/// Each word, with its place in the line. One whose quotes are wrong is `None`, and takes the rest.
pub fn tokens(line: &[u8]) -> impl Iterator<Item = (Range<usize>, Option<Vec<u8>>)> {
    let (line, mut start) = (crate::error::until_nul(line, usize::MAX), 0);
    std::iter::from_fn(move || {
        start += line[start..].iter().position(|&byte| !is_space(byte))?;
        let mut word = Vec::new();
        let rest = read_word(&line[start..], &mut word);
        let end = line.len() - rest.map_or(0, <[u8]>::len);
        Some((std::mem::replace(&mut start, end)..end, rest.map(|_| word)))
    })
}

/// C's `isspace`. Vertical tab and form feed separate words, but do not end a bare one.
fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == 0x0b
}

fn read_word<'a>(rest: &'a [u8], word: &mut Vec<u8>) -> Option<&'a [u8]> {
    let is_edge = |byte: &u8| matches!(byte, b' ' | b'\t' | b'\r' | b'\n' | b'"' | b'\'');
    let (bare, rest) = rest.split_at(rest.iter().position(is_edge).unwrap_or(rest.len()));
    word.extend_from_slice(bare);
    let [quote @ (b'"' | b'\''), inside @ ..] = rest else { return Some(rest) };
    let after = read_quoted(inside, *quote, word)?;
    after.first().is_none_or(|&next| is_space(next)).then_some(after)
}

/// Gives what follows the closing quote.
fn read_quoted<'a>(mut rest: &'a [u8], quote: u8, word: &mut Vec<u8>) -> Option<&'a [u8]> {
    loop {
        let (byte, after) = match (quote, rest) {
            (_, []) => return None,
            (b'"', [b'\\', b'x', high, low, after @ ..])
                if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() =>
            {
                (u8::from_str_radix(str::from_utf8(&[*high, *low]).ok()?, 16).ok()?, after)
            }
            (b'"', [b'\\', letter, after @ ..]) => (unescape(*letter), after),
            (b'\'', [b'\\', b'\'', after @ ..]) => (b'\'', after),
            (_, [byte, after @ ..]) if *byte == quote => return Some(after),
            (_, [byte, after @ ..]) => (*byte, after),
        };
        word.push(byte);
        rest = after;
    }
}

fn unescape(letter: u8) -> u8 {
    let named = NAMED_ESCAPES.iter().find(|(_, name)| *name == letter);
    named.map_or(letter, |&(byte, _)| byte)
}
