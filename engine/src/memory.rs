//! What things take in memory: by the engine's own estimate, and in 64-bit Redis with jemalloc.

/// A slot in a table, a queue or a command, and its allocation's header.
pub(crate) const WORD_OVERHEAD: usize = 48;
/// A watched or tracked key has a slot in two tables.
pub(crate) const WATCH_OVERHEAD: usize = 2 * WORD_OVERHEAD;

/// With Redis's length header, and a closing NUL.
pub(crate) fn string_bytes(len: usize) -> usize {
    let header = match len {
        0..32 => 1,
        32..253 => 3,
        253..65_531 => 5,
        _ => 9,
    };
    header + len + 1
}

/// jemalloc's sizes: steps of 8 up to 64, then four to each doubling.
pub(crate) fn allocated(bytes: usize) -> usize {
    bytes.next_multiple_of((bytes.next_power_of_two() / 8).max(8))
}
