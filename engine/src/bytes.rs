//! A string of bytes that needs no allocation while it is short, as most elements and numbers are.

use std::borrow::Cow;

use smallvec::SmallVec;

/// So many fit where a `Vec` has its pointer and length.
const INLINE_BYTES: usize = 16;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Bytes(SmallVec<[u8; INLINE_BYTES]>);

impl std::ops::Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

/// The derived one would copy byte by byte.
impl Clone for Bytes {
    fn clone(&self) -> Self {
        (**self).into()
    }
}

impl From<&[u8]> for Bytes {
    #[inline]
    fn from(bytes: &[u8]) -> Self {
        if bytes.len() > INLINE_BYTES {
            return bytes.to_vec().into();
        }
        let (low, high) = bytes.split_at(bytes.len().min(8));
        let padded = u128::from(padded(low)) | u128::from(padded(high)) << 64;
        Self(SmallVec::from_buf_and_len(padded.to_le_bytes(), bytes.len()))
    }
}

/// Up to eight bytes, by loads that overlap. A copy of unknown length would call out of the wasm.
#[inline]
fn padded(bytes: &[u8]) -> u64 {
    match bytes.first_chunk().zip(bytes.last_chunk()) {
        Some((first, last)) => {
            u64::from(u32::from_le_bytes(*first))
                | u64::from(u32::from_le_bytes(*last)) << (8 * (bytes.len() - 4))
        }
        None => bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self(SmallVec::from_vec(bytes))
    }
}

impl From<Cow<'_, [u8]>> for Bytes {
    fn from(bytes: Cow<[u8]>) -> Self {
        match bytes {
            Cow::Borrowed(bytes) => bytes.into(),
            Cow::Owned(bytes) => bytes.into(),
        }
    }
}

impl From<i64> for Bytes {
    fn from(integer: i64) -> Self {
        itoa::Buffer::new().format(integer).as_bytes().into()
    }
}
