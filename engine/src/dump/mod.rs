//! DUMP's payload: `type | body | version (u16) | CRC-64 of all before it`.

mod array;
mod read;
mod set;
mod sorted_set;
mod stream;
mod write;

use crc::{CRC_64_REDIS, Crc};
use read::Reader;
pub(crate) use read::read;
use write::Writer;
pub(crate) use write::write;

const RDB_VERSION: u16 = 14;
/// The type, the version and the checksum.
pub(crate) const FRAME_BYTES: usize = 11;

const STRING: u8 = 0;
const HASH_TABLE: u8 = 4;
const HASH_LISTPACK: u8 = 16;
/// Both list encodings.
const LIST: u8 = 18;
const TIMED_HASH_TABLE: u8 = 24;
const TIMED_HASH_LISTPACK: u8 = 25;

const PLAIN_NODE: u64 = 1;
const PACKED_NODE: u64 = 2;

/// In place of a string's length: an integer of one, two or four bytes follows, or LZF data.
const INTEGER_MARKS: [u8; 3] = [0xc0, 0xc1, 0xc2];
const LZF_MARK: u8 = 0xc3;
/// A length in the next four or eight bytes.
const WIDE_LENGTH_MARKS: [u8; 2] = [0x80, 0x81];

fn checksum(bytes: &[u8]) -> [u8; 8] {
    static CRC: Crc<u64> = Crc::<u64>::new(&CRC_64_REDIS);
    CRC.checksum(bytes).to_le_bytes()
}
