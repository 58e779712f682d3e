//! How much one node may hold, and which nodes are compressed.

/// The two settings that a quicklist keeps from the moment that it is made.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct NodeRules {
    pub fill: Fill,
    /// `list-compress-depth`: so many nodes stay raw at each end. Zero compresses none.
    pub depth: usize,
}

/// `list-max-listpack-size`: a count of elements, or from -1 to -5 a size of 4, 8, 16, 32 or 64 KB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fill(pub i32);

/// Which bound of a node an element would have broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Count,
    Bytes,
}

/// A fill that counts elements still stops a node at this size.
const SAFETY_BYTES: usize = 8192;

impl Default for Fill {
    fn default() -> Self {
        Self(-2)
    }
}

impl Fill {
    /// `None` where only bytes are limited.
    pub fn max_count(self) -> Option<usize> {
        usize::try_from(self.0).ok().map(|count| count.max(1))
    }

    pub fn max_bytes(self) -> usize {
        if self.0 < 0 { 2048 << self.0.unsigned_abs().min(5) } else { SAFETY_BYTES }
    }

    /// The bound that a listpack of this size would break.
    pub(crate) fn broken_by(self, count: usize, bytes: usize) -> Option<Bound> {
        if self.max_count().is_some_and(|most| count > most) {
            Some(Bound::Count)
        } else {
            (bytes > self.max_bytes()).then_some(Bound::Bytes)
        }
    }

    /// The test for going back to a bare listpack. A fill that counts elements ignores bytes here.
    pub(crate) fn is_within_share(self, count: usize, bytes: usize, divisor: usize) -> bool {
        self.max_count().map_or(bytes <= self.max_bytes() / divisor, |most| count <= most / divisor)
    }
}
