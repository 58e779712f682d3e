//! What a transcript's `# @do` asks for.

use engine::{Millis, Words};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operation {
    Skip(Millis),
    Crash,
    Repeat(Millis, Words),
    EndRepeat,
    Fill { key: Vec<u8>, count: u32, bytes: usize },
}

/// Of a `@do`'s seconds, values and bytes.
pub const LARGEST_NUMBER: u32 = 100_000;
/// Of a repeated command. A replay does every turn again, so one that is forgotten must end.
pub const TURN_LIMIT: u32 = 10_000;

impl Operation {
    /// Words after `do` may be quoted, as at the prompt.
    pub fn of_directive(words: &[&str]) -> Option<Self> {
        Self::read(&crate::split(words.strip_prefix(&["do"])?.join(" "))?)
    }

    pub fn read(words: &[impl AsRef<[u8]>]) -> Option<Self> {
        let words: Vec<&[u8]> = words.iter().map(AsRef::as_ref).collect();
        let number = |word| {
            u32::try_from(engine::parse_integer(word)?)
                .ok()
                .filter(|number| (1..=LARGEST_NUMBER).contains(number))
        };
        let millis = |word: &[u8], least: Millis| {
            let (whole, fraction) =
                word.split_at(word.iter().position(|&byte| byte == b'.').unwrap_or(word.len()));
            let seconds = engine::parse_integer(whole)
                .filter(|seconds| (0..=LARGEST_NUMBER.into()).contains(seconds))?;
            let digits = fraction.get(1..).unwrap_or_default();
            let thousandths: i64 =
                digits.iter().zip([100, 10, 1]).map(|(digit, worth)| i64::from(digit & 15) * worth).sum();
            (digits.len() <= 3 && digits.iter().all(u8::is_ascii_digit))
                .then_some(seconds * 1000 + thousandths)
                .filter(|&millis| millis >= least)
        };
        Some(match words[..] {
            [b"skip", seconds] => Self::Skip(millis(seconds, 1)?),
            [b"crash"] => Self::Crash,
            [b"repeat", seconds, _, ..] => {
                Self::Repeat(millis(seconds, 500)?, words[2..].iter().map(|word| word.to_vec()).collect())
            }
            [b"end-repeat"] => Self::EndRepeat,
            [b"fill", key, count, bytes] => {
                Self::Fill { key: key.into(), count: number(count)?, bytes: number(bytes)? as usize }
            }
            _ => return None,
        })
    }
}

/// As a `@do` has them: `2`, or `1.25`.
pub fn seconds(millis: Millis) -> String {
    format!("{}.{:03}", millis / 1000, millis % 1000).trim_end_matches('0').trim_end_matches('.').into()
}

/// The first command of a fill. Each later one differs only in its value's number.
pub fn first_of_fill(key: &[u8], bytes: usize) -> Words {
    vec![b"RPUSH".into(), key.into(), numbered_value(1, bytes)]
}

/// `12:xxxxx`. The number comes first, so that it shows in a shortened cell.
pub fn numbered_value(number: u32, bytes: usize) -> Vec<u8> {
    let mut value = format!("{number}:").into_bytes();
    value.resize(bytes.max(value.len()), b'x');
    value
}
