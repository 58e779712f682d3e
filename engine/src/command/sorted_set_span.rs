//! The two ends of a range of a sorted set, read from their words and turned into ranks.

use std::ops::Range;

use super::args::integer;
use crate::error::{Result, until_nul};
use crate::number::parse_bound;
use crate::value::{Collection, Member, SortedSet, resolve_range};
use crate::{End, Error, ErrorKind, Key};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum By {
    Rank,
    Score,
    Name,
}

/// A span of scores or names runs from its first cut up to its second, which it leaves out. A cut that
/// is `None` lies above everything.
pub(super) enum Span {
    Ranks(i64, i64),
    Scores([Option<f64>; 2]),
    Names([Option<Key>; 2]),
}

impl Span {
    pub fn read(by: By, min: &[u8], max: &[u8]) -> Result<Self> {
        Ok(match by {
            By::Rank => Self::Ranks(integer(min)?, integer(max)?),
            By::Score => Self::Scores([score_cut(min, false)?, score_cut(max, true)?]),
            By::Name => Self::Names([name_cut(min, false)?, name_cut(max, true)?]),
        })
    }

    /// The ranks inside it, without the first `skipped` from one end.
    pub fn ranks(&self, set: &SortedSet, from: End, skipped: usize) -> Range<usize> {
        let rank_of = |score: Option<f64>, name: Option<Key>| {
            score.zip(name).map_or(set.len(), |(score, name)| set.rank(&Member { score, name }))
        };
        let [start, end] = match self {
            &Self::Ranks(start, stop) => return from_end(resolve_range(start, stop, set.len()), set, from),
            Self::Scores(cuts) => cuts.map(|cut| rank_of(cut, Some(Key::default()))),
            Self::Names(cuts) if set.is_packed() => return walk_names(set, cuts, from, skipped),
            Self::Names(cuts) => cuts.clone().map(|cut| rank_of(Some(set.at(0).score), cut)),
        };
        first_of(start..end, end.saturating_sub(start).saturating_sub(skipped), opposite(from))
    }
}

/// At most `count` of the ranks, from one end.
pub(super) fn first_of(ranks: Range<usize>, count: usize, from: End) -> Range<usize> {
    let count = count.min(ranks.len());
    if from == End::Head { ranks.start..ranks.start + count } else { ranks.end - count..ranks.end }
}

fn opposite(end: End) -> End {
    if end == End::Head { End::Tail } else { End::Head }
}

/// The ranks of the members so many steps from one end.
fn from_end(steps: Range<usize>, set: &SortedSet, from: End) -> Range<usize> {
    if from == End::Head { steps } else { set.len() - steps.end..set.len() - steps.start }
}

/// Names are in order only where all scores are equal. Elsewhere a listpack still gives one fixed answer:
/// the run from the first name that is inside the near end, up to the first that is past the far end.
fn walk_names(set: &SortedSet, [min, max]: &[Option<Key>; 2], from: End, skipped: usize) -> Range<usize> {
    let reaches = |member: &Member, cut: &Option<Key>| cut.as_ref().is_some_and(|cut| member.name >= *cut);
    let is_inside =
        |member: &Member, end| if end == End::Head { reaches(member, min) } else { !reaches(member, max) };
    let (members, far) = (|| set.range(0..set.len(), from), opposite(from));
    let overlaps = is_inside(set.at(set.len() - 1), End::Head) && is_inside(set.at(0), End::Tail);
    let first = members().enumerate().find(|(_, member)| is_inside(member, from));
    let Some((first, _)) = first.filter(|(_, member)| overlaps && is_inside(member, far)) else {
        return 0..0;
    };
    let start = first.saturating_add(skipped).min(set.len());
    let len = members().skip(start).take_while(|member| is_inside(member, far)).count();
    from_end(start..start + len, set, from)
}

/// `5` takes the score in, and `(5` leaves it out.
fn score_cut(word: &[u8], is_max: bool) -> Result<Option<f64>> {
    let number = word.strip_prefix(b"(");
    let score = parse_bound(until_nul(number.unwrap_or(word), usize::MAX))
        .ok_or_else(|| Error::new(ErrorKind::NotAFloat, "min or max is not a float"))?;
    let lies_above = number.is_some() != is_max;
    Ok(if lies_above { (score < f64::INFINITY).then(|| score.next_up()) } else { Some(score) })
}

/// `[a` takes the name in, and `(a` leaves it out. `-` and `+` are below and above all names.
fn name_cut(word: &[u8], is_max: bool) -> Result<Option<Key>> {
    match word {
        [b'-'] | [b'-', 0, ..] => Ok(Some(Key::default())),
        [b'+'] | [b'+', 0, ..] => Ok(None),
        [bracket @ (b'(' | b'['), name @ ..] => {
            // No name lies between one and the same with a NUL after it.
            let lies_above = (*bracket == b'(') != is_max;
            Ok(Some([name, if lies_above { b"\0" } else { b"" }].concat().into()))
        }
        _ => Err(Error::bad_argument("min or max not valid string range item")),
    }
}
