//! LCS: the longest common subsequence of two strings.

use super::{Args, Context};
use crate::error::Result;
use crate::limits::check;
use crate::number::saturated;
use crate::value::Text;
use crate::{Error, ErrorKind, Reply};

/// The work is the product of the two lengths.
const STEP_LIMIT: usize = 100_000_000;

/// A stretch that both strings share: where it starts in each, and its length.
struct Run {
    starts: [usize; 2],
    len: usize,
}

/// `LCS key1 key2 [LEN] [IDX] [MINMATCHLEN n] [WITHMATCHLEN]`: the subsequence, its length, or its runs.
/// A missing key is an empty string.
pub(super) fn lcs(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let mut read = |key| {
        let found = context.keyspace.read::<Text>(key);
        let wrong_type =
            |_| Error::new(ErrorKind::WrongType, "The specified keys must contain string values");
        Ok(found.map_err(wrong_type)?.map(|(text, _)| text.clone()).unwrap_or_default())
    };
    // Redis looks both keys up before it complains of either.
    let (first, second) = (read(args.bytes()?), read(args.bytes()?));
    let texts: [Text; 2] = [first?, second?];
    let (mut wants_len, mut wants_runs, mut wants_run_lengths, mut shortest) = (false, false, false, 0);
    while args.left() > 0 {
        match args.one_of(&[("LEN", 0), ("IDX", 1), ("WITHMATCHLEN", 2), ("MINMATCHLEN", 3)])? {
            0 => wants_len = true,
            1 => wants_runs = true,
            2 => wants_run_lengths = true,
            _ => shortest = saturated(args.integer()?.max(0)),
        }
    }
    if wants_len && wants_runs {
        return Err(Error::bad_argument("If you want both the length and indexes, please just use IDX."));
    }
    let [first, second] = [texts[0].bytes(), texts[1].bytes()];
    let cells = (first.len() + 1).saturating_mul(second.len() + 1);
    check(
        first.len().saturating_mul(second.len()) <= STEP_LIMIT,
        STEP_LIMIT,
        "steps in comparing two strings",
    )?;
    if cells * size_of::<u32>() > context.config.bulk_bytes {
        return Err(Error::bad_argument(
            "Insufficient memory, transient memory for LCS exceeds proto-max-bulk-len",
        ));
    }

    let runs = common_runs(first, second);
    let len = Reply::count(runs.iter().map(|run| run.len).sum());
    if !wants_runs {
        let text = runs.iter().rev().flat_map(|run| &first[run.starts[0]..][..run.len]);
        return Ok(if wants_len { len } else { Reply::Bulk(Vec::from_iter(text.copied()).into()) });
    }
    let describe = |run: &Run| {
        let ranges =
            run.starts.map(|start| Reply::Array([start, start + run.len - 1].map(Reply::count).into()));
        Reply::Array(ranges.into_iter().chain(wants_run_lengths.then(|| Reply::count(run.len))).collect())
    };
    let matches = runs.iter().filter(|run| run.len >= shortest).map(describe).collect();
    Ok(Reply::record(vec![("matches", Reply::Array(matches)), ("len", len)]))
}

/// Last first. Among equally long subsequences it finds Redis's: on a tie, `second` loses a byte.
fn common_runs(first: &[u8], second: &[u8]) -> Vec<Run> {
    // One row of lengths is enough, with one bit a cell for the way back.
    let mut lengths = vec![0_u32; second.len()];
    let mut shortens_first = vec![0_u8; (first.len() * second.len()).div_ceil(8)];
    for (row, byte) in first.iter().enumerate() {
        let (mut left, mut diagonal) = (0, 0);
        for (cell, (other, above)) in (row * second.len()..).zip(second.iter().zip(&mut lengths)) {
            shortens_first[cell / 8] |= u8::from(*above > left) << (cell % 8);
            left = if byte == other { diagonal + 1 } else { left.max(*above) };
            diagonal = std::mem::replace(above, left);
        }
    }

    let (mut runs, mut ends) = (Vec::<Run>::new(), [first.len(), second.len()]);
    while let [Some(row), Some(column)] = ends.map(|end| end.checked_sub(1)) {
        let cell = row * second.len() + column;
        if first[row] != second[column] {
            ends[usize::from(shortens_first[cell / 8] >> (cell % 8) & 1 == 0)] -= 1;
            continue;
        }
        let len = runs.pop_if(|run| run.starts == ends).map_or(0, |run| run.len) + 1;
        ends = [row, column];
        runs.push(Run { starts: ends, len });
    }
    runs
}
