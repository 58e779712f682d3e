//! A value to its payload, as Redis 8.8 writes it.

use super::*;
use crate::error::Result;
use crate::limits::Room;
use crate::number::parse_integer;
use crate::value::collection::Concrete;
use crate::value::{Hash, List, Value};

/// Redis compresses only a longer string, and only if that saves so many bytes.
const UNCOMPRESSED_BYTES: usize = 20;
const LEAST_SAVING: usize = 4;
/// Each compression clears a large table first, which costs more than compressing a string shorter than
/// this. So one payload compresses only so many short strings. Redis reads either form.
const SHORT_BYTES: usize = 4096;
const SHORT_STRINGS_COMPRESSED: usize = 4096;

pub(crate) fn write(value: &Value, compresses: bool, room: &mut Room) -> Result<Vec<u8>> {
    let mut writer = Writer { out: Vec::new(), compresses, short_strings: 0, room };
    match value {
        Value::String(text) => {
            writer.out.push(STRING);
            writer.string(text.bytes())?;
        }
        Value::List(list) => writer.list(list)?,
        Value::Hash(hash) => writer.hash(hash)?,
        Value::Collection(collection) => match collection.concrete() {
            Concrete::Set(members) => set::write(members, &mut writer)?,
            Concrete::SortedSet(members) => sorted_set::write(members, &mut writer)?,
            Concrete::Stream(entries) => stream::write(entries, &mut writer)?,
            Concrete::Array(slots) => array::write(slots, &mut writer)?,
        },
    }
    let mut out = writer.out;
    out.extend(RDB_VERSION.to_le_bytes());
    out.extend(checksum(&out));
    Ok(out)
}

pub(super) struct Writer<'a> {
    out: Vec<u8>,
    compresses: bool,
    short_strings: usize,
    room: &'a mut Room,
}

impl Writer<'_> {
    fn list(&mut self, list: &List) -> Result<()> {
        self.out.push(LIST);
        self.length(list.chain().nodes().len() as u64);
        list.chain().nodes().iter().try_for_each(|node| {
            self.length(if node.is_plain() { PLAIN_NODE } else { PACKED_NODE });
            match node.compressed_bytes() {
                Some(lzf) => self.lzf(lzf, node.raw_bytes()),
                None => self.string(node.body().bytes()),
            }
        })
    }

    /// A compact hash is written as a table, which Redis 8.8 can read too.
    fn hash(&mut self, hash: &Hash) -> Result<()> {
        let first_expiry = hash.first_to_expire().map(|(time, _)| time);
        if let Hash::Packed(packed) = hash {
            self.out.push(if packed.is_timed() { TIMED_HASH_LISTPACK } else { HASH_LISTPACK });
            self.out
                .extend(packed.is_timed().then(|| first_expiry.unwrap_or(0).to_le_bytes()).iter().flatten());
            return self.string(packed.listpack().bytes());
        }
        self.out.push(if first_expiry.is_some() { TIMED_HASH_TABLE } else { HASH_TABLE });
        self.out.extend(first_expiry.map(i64::to_le_bytes).iter().flatten());
        self.length(hash.len() as u64);
        hash.fields().try_for_each(|field| {
            if let Some(first) = first_expiry {
                self.length(field.lives_until.map_or(0, |time| time.abs_diff(first) + 1));
            }
            self.string(&field.name)?;
            self.string(&field.value)
        })
    }

    pub fn length(&mut self, length: u64) {
        let bytes = length.to_be_bytes();
        match length {
            0..64 => self.out.push(bytes[7]),
            64..16_384 => self.out.extend([0x40 | bytes[6], bytes[7]]),
            16_384..=0xffff_ffff => self.out.extend([WIDE_LENGTH_MARKS[0]].iter().chain(&bytes[4..])),
            _ => self.out.extend([WIDE_LENGTH_MARKS[1]].iter().chain(&bytes)),
        }
    }

    pub fn string(&mut self, text: &[u8]) -> Result<()> {
        if let Some(integer) = parse_integer(text).and_then(|integer| i32::try_from(integer).ok()) {
            let size =
                usize::from(i8::try_from(integer).is_err()) + usize::from(i16::try_from(integer).is_err());
            self.out.push(INTEGER_MARKS[size]);
            return self.bytes(&integer.to_le_bytes()[..1 << size]);
        }
        if self.compresses && text.len() > UNCOMPRESSED_BYTES {
            self.short_strings += usize::from(text.len() < SHORT_BYTES);
            if (text.len() >= SHORT_BYTES || self.short_strings <= SHORT_STRINGS_COMPRESSED)
                && let Ok(lzf) = lzf::compress(text)
                && lzf.len() + LEAST_SAVING < text.len()
            {
                return self.lzf(&lzf, text.len());
            }
        }
        self.length(text.len() as u64);
        self.bytes(text)
    }

    fn lzf(&mut self, lzf: &[u8], raw_bytes: usize) -> Result<()> {
        self.out.push(LZF_MARK);
        self.length(lzf.len() as u64);
        self.length(raw_bytes as u64);
        self.bytes(lzf)
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> Result<()> {
        // One more for the length or mark before them.
        self.room.take_bytes(bytes.len() + 1)?;
        self.out.extend_from_slice(bytes);
        Ok(())
    }
}
