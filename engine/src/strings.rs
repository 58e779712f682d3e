//! An array reply of strings in one buffer, which costs no allocation for each.

/// Enough that a screenful of short strings never grows the buffer.
const FIRST_ROOM: usize = 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strings {
    /// Each one's length, and then its bytes.
    buffer: Vec<u8>,
    count: usize,
}

impl Default for Strings {
    fn default() -> Self {
        Self { buffer: Vec::with_capacity(FIRST_ROOM), count: 0 }
    }
}

impl Strings {
    pub(crate) fn push(&mut self, text: &[u8]) {
        self.buffer.extend(text.len().to_ne_bytes());
        self.buffer.extend_from_slice(text);
        self.count += 1;
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        let mut rest = &self.buffer[..];
        (0..self.count).map(move |_| {
            let (len, after) = rest.split_first_chunk().expect("a length for each string");
            let text;
            (text, rest) = after.split_at(usize::from_ne_bytes(*len));
            text
        })
    }
}
