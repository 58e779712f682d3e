//! Where a command's keys are, and what it does with each.

use super::args::is_keyword;
use super::string_set::is_comparison;
use super::{Command, KeyFlag};
use crate::number::{parse_integer, saturated};

type KeyFlags = &'static [KeyFlag];

#[derive(Clone, Copy, Debug)]
pub(super) struct KeySpec {
    pub search: KeySearch,
    pub step: i64,
    pub flags: KeyFlags,
}

/// The command's name is word 0.
#[derive(Clone, Copy, Debug)]
pub(super) enum KeySearch {
    Range { first: i64, last: i64 },
    Counted { at: i64 },
    AfterStreams { from: i64 },
    Unknown,
}

/// A key that a command line names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyUse<'a> {
    pub key: &'a [u8],
    pub flags: KeyFlags,
}

pub(super) const fn at(position: i64, flags: KeyFlags) -> KeySpec {
    between(position, position, flags)
}

/// A negative `last` counts back from the end.
pub(super) const fn between(first: i64, last: i64, flags: KeyFlags) -> KeySpec {
    KeySpec { search: KeySearch::Range { first, last }, step: 1, flags }
}

/// The word at this position says how many keys follow it.
pub(super) const fn counted(at: i64, flags: KeyFlags) -> KeySpec {
    KeySpec { search: KeySearch::Counted { at }, step: 1, flags }
}

/// The first half of what follows STREAMS, which stands at this position or later.
pub(super) const fn after_streams(from: i64, flags: KeyFlags) -> KeySpec {
    KeySpec { search: KeySearch::AfterStreams { from }, step: 1, flags }
}

/// SORT's patterns and its destination.
pub(super) const fn by_options(flags: KeyFlags) -> KeySpec {
    KeySpec { search: KeySearch::Unknown, step: 1, flags }
}

impl KeySpec {
    pub const fn every(self, step: i64) -> Self {
        Self { step, ..self }
    }
}

impl Command {
    /// The keys that a command line names, in order.
    pub fn keys_of<'a>(&self, words: &'a [Vec<u8>]) -> Vec<&'a [u8]> {
        self.key_uses(words).unwrap_or_default().into_iter().map(|used| used.key).collect()
    }

    /// Each key with its flags. `None` if a count of keys is wrong.
    pub fn key_uses<'a>(&self, words: &'a [impl AsRef<[u8]>]) -> Option<Vec<KeyUse<'a>>> {
        let words: Vec<&[u8]> = words.iter().map(AsRef::as_ref).collect();
        let (mut uses, len) = (Vec::new(), i64::try_from(words.len()).ok()?);
        for spec in self.row.keys.iter().filter(|spec| spec.flags != [KeyFlag::NotKey]) {
            let flags = settled(spec.flags, &words);
            let (first, last) = match spec.search {
                KeySearch::Range { first, last } => (first, if last < 0 { len + last } else { last }),
                KeySearch::Counted { at } => {
                    let count =
                        parse_integer(words.get(saturated(at))?).filter(|count| (1..len).contains(count))?;
                    (at + 1, at + 1 + (count - 1) * spec.step)
                }
                KeySearch::AfterStreams { from } => {
                    let at = (from..len).find(|&at| is_keyword(words[saturated(at)], "STREAMS"))?;
                    Some((at + 1, at + (len - at - 1) / 2)).filter(|(first, last)| first <= last)?
                }
                KeySearch::Unknown => {
                    let stored = stored_by_sort(&words).filter(|_| flags.contains(&KeyFlag::OW));
                    uses.extend(stored.map(|key| KeyUse { key, flags }));
                    continue;
                }
            };
            let named = words.get(saturated(first)..=saturated(last))?.iter().step_by(saturated(spec.step));
            uses.extend(named.map(|&key| KeyUse { key, flags }));
        }
        Some(uses)
    }
}

/// A write with variable flags reads the old value only with some options.
fn settled(flags: KeyFlags, words: &[&[u8]]) -> KeyFlags {
    use KeyFlag::{Access, Delete, OW, RM, RW, Update, VariableFlags};
    let gets = || words.iter().skip(3).any(|word| is_keyword(word, "GET"));
    let compares = || words.iter().skip(2).any(|word| is_comparison(word));
    match flags {
        [.., Update, VariableFlags] if gets() => &[RW, Access, Update],
        [.., Update, VariableFlags] => &[OW, Update],
        [.., Delete, VariableFlags] if compares() => &[RW, Delete],
        [.., Delete, VariableFlags] => &[RM, Delete],
        _ => flags,
    }
}

/// The last STORE wins.
fn stored_by_sort<'a>(words: &[&'a [u8]]) -> Option<&'a [u8]> {
    let (mut position, mut stored) = (2, None);
    while let Some(word) = words.get(position) {
        if is_keyword(word, "STORE") {
            stored = words.get(position + 1).copied().or(stored);
        }
        let skips =
            [("LIMIT", 2), ("GET", 1), ("BY", 1)].iter().find(|(keyword, _)| is_keyword(word, keyword));
        position += 1 + skips.map_or(0, |&(_, values)| values);
    }
    stored
}
