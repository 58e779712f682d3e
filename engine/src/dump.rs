//! DUMP's payload, as Redis 8.8 writes it under `rdbcompression no`.

use crc::{CRC_64_REDIS, Crc};

use crate::number::parse_integer;
use crate::value::{Hash, Value};

const RDB_VERSION: u16 = 14;

const STRING: u8 = 0;
const HASH_TABLE: u8 = 4;
const HASH_LISTPACK: u8 = 16;
/// Both list encodings.
const LIST: u8 = 18;

const PLAIN_NODE: usize = 1;
const PACKED_NODE: usize = 2;

pub(crate) fn dump(value: &Value) -> Vec<u8> {
    let mut out = Vec::new();
    match value {
        Value::String(text) => {
            out.push(STRING);
            write_string(&text.0, &mut out);
        }
        Value::List(list) => {
            out.push(LIST);
            write_length(list.chain().nodes().len(), &mut out);
            for node in list.chain().nodes() {
                write_length(if node.is_plain() { PLAIN_NODE } else { PACKED_NODE }, &mut out);
                write_string(node.bytes(), &mut out);
            }
        }
        Value::Hash(Hash::Packed(listpack)) => {
            out.push(HASH_LISTPACK);
            write_string(listpack.bytes(), &mut out);
        }
        Value::Hash(table) => {
            out.push(HASH_TABLE);
            write_length(table.len(), &mut out);
            for (field, value) in table.iter() {
                write_string(&field, &mut out);
                write_string(&value, &mut out);
            }
        }
    }
    out.extend(RDB_VERSION.to_le_bytes());
    let checksum = Crc::<u64>::new(&CRC_64_REDIS).checksum(&out);
    out.extend(checksum.to_le_bytes());
    out
}

fn write_length(length: usize, out: &mut Vec<u8>) {
    let [lowest, low, high, highest, ..] = (length as u64).to_le_bytes();
    match length {
        0..64 => out.push(lowest),
        64..16_384 => out.extend([0x40 | low, lowest]),
        _ => out.extend([0x80, highest, high, low, lowest]),
    }
}

fn write_string(text: &[u8], out: &mut Vec<u8>) {
    let Some(integer) = parse_integer(text).and_then(|integer| i32::try_from(integer).ok()) else {
        write_length(text.len(), out);
        return out.extend_from_slice(text);
    };
    let (first, width) = match integer {
        -0x80..0x80 => (0xc0, 1),
        -0x8000..0x8000 => (0xc1, 2),
        _ => (0xc2, 4),
    };
    out.push(first);
    out.extend_from_slice(&integer.to_le_bytes()[..width]);
}
