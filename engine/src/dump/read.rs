//! A payload to its value. It comes from outside, so nothing in it is believed until it is checked.

use std::borrow::Cow;

use super::*;
use crate::context::Context;
use crate::encoding::{Body, Listpack};
use crate::error::Result;
use crate::memory::WORD_OVERHEAD;
use crate::number::{integer_text, saturated};
use crate::trace::Trace;
use crate::value::{Field, Hash, List, Packed, Text, Value};
use crate::{Error, LAST_FIELD_EXPIRY, Map, Millis};

/// Three bytes of LZF repeat at most 264.
const MOST_LZF_GAIN: usize = 88;

pub(crate) fn read(payload: &[u8], context: &Context) -> Result<Value> {
    let wrong_frame = || Error::bad_argument("DUMP payload version or checksum are wrong");
    let (framed, sum) = payload.split_last_chunk().ok_or_else(wrong_frame)?;
    let (body, &version) = framed.split_last_chunk().ok_or_else(wrong_frame)?;
    // A Redis with checksums off writes zeros.
    if u16::from_le_bytes(version) > RDB_VERSION || (*sum != [0; 8] && *sum != checksum(framed)) {
        return Err(wrong_frame());
    }
    let mut reader = Reader { rest: body, context, memory: 0 };
    let value = match reader.array()? {
        [STRING] => Text::new(reader.text()?.into()).into(),
        [LIST] => reader.list()?.into(),
        [kind @ (HASH_LISTPACK | TIMED_HASH_LISTPACK)] => {
            reader.packed_hash(kind == TIMED_HASH_LISTPACK)?.into()
        }
        [kind @ (HASH_TABLE | TIMED_HASH_TABLE)] => reader.table_hash(kind == TIMED_HASH_TABLE)?.into(),
        [kind @ (2 | 11 | 20)] => set::read(kind, &mut reader)?,
        [kind @ (5 | 17)] => sorted_set::read(kind, &mut reader)?,
        [kind @ (15 | 19 | 21 | 26 | 27)] => stream::read(kind, &mut reader)?,
        [kind @ 28] => array::read(kind, &mut reader)?,
        // Modules' types; then encodings that Redis 7 stopped writing.
        [7] => {
            return Err(Error::unsupported(b"RESTORE of this type"));
        }
        [1 | 3 | 9 | 10 | 12 | 13 | 14 | 22 | 23] => {
            return Err(Error::unsupported(b"RESTORE of an older Redis's encoding"));
        }
        _ => return Err(bad_format()),
    };
    Some(value).filter(|value: &Value| !value.is_empty_collection()).ok_or_else(bad_format)
}

pub(super) fn bad_format() -> Error {
    Error::bad_argument("Bad data format")
}

pub(super) struct Reader<'a> {
    rest: &'a [u8],
    pub context: &'a Context,
    /// What the value needs so far.
    memory: usize,
}

impl<'a> Reader<'a> {
    fn list(&mut self) -> Result<List> {
        let mut bodies = Vec::new();
        for _ in 0..self.length()? {
            match self.length()? {
                PACKED_NODE => {
                    bodies.extend(Some(self.listpack()?).filter(|it| it.len() > 0).map(Body::Packed))
                }
                PLAIN_NODE => {
                    let text = Some(self.text()?).filter(|text| !text.is_empty()).ok_or_else(bad_format)?;
                    bodies.push(Body::Plain(text.into()));
                }
                _ => return Err(bad_format()),
            }
        }
        Ok(List::of_nodes(bodies, self.context.config.list))
    }

    /// Unlike a table's, its texts may be longer than the present limit.
    fn packed_hash(&mut self, is_timed: bool) -> Result<Hash> {
        self.first_expiry(is_timed)?;
        let mut hash = Hash::Packed(Packed::parse(self.listpack()?, is_timed).ok_or_else(bad_format)?);
        self.reserve(hash.len() * WORD_OVERHEAD)?;
        check_distinct(hash.fields())?;
        hash.stay_within(self.context.config.hash, &mut Trace::default());
        Ok(hash)
    }

    fn table_hash(&mut self, is_timed: bool) -> Result<Hash> {
        let first_expiry = self.first_expiry(is_timed)?;
        let mut fields = Vec::new();
        for _ in 0..self.length()? {
            let offset = if is_timed { self.length()?.checked_sub(1) } else { None };
            let lives_until = offset.map(|offset| {
                let time = first_expiry.checked_add_unsigned(offset);
                time.filter(|time| (1..=LAST_FIELD_EXPIRY).contains(time)).ok_or_else(bad_format)
            });
            fields.push(Field {
                lives_until: lives_until.transpose()?,
                name: self.text()?,
                value: self.text()?,
            });
        }
        check_distinct(fields.iter().cloned())?;
        Ok(Hash::of_fields(&fields, is_timed, self.context.config.hash))
    }

    fn first_expiry(&mut self, is_timed: bool) -> Result<Millis> {
        if is_timed { self.array().map(Millis::from_le_bytes) } else { Ok(0) }
    }

    pub fn listpack(&mut self) -> Result<Listpack> {
        let listpack = Listpack::parse(&self.string()?).ok_or_else(bad_format)?;
        if listpack.bytes().len() > self.context.limits.string_bytes {
            listpack.iter().try_for_each(|element| self.context.limits.check_string(element.text().len()))?;
        }
        Ok(listpack)
    }

    /// A string that is a value in itself.
    pub fn text(&mut self) -> Result<Cow<'a, [u8]>> {
        let text = self.string()?;
        self.context.limits.check_string(text.len()).map(|()| text)
    }

    pub fn string(&mut self) -> Result<Cow<'a, [u8]>> {
        self.reserve(WORD_OVERHEAD)?;
        let Some(&mark @ 0xc0..) = self.rest.first() else {
            let bytes = self.length().and_then(|len| self.take(len))?;
            return self.reserve(bytes.len()).map(|()| bytes.into());
        };
        self.take(1)?;
        let integer = match INTEGER_MARKS.iter().position(|&known| known == mark) {
            Some(0) => i8::from_le_bytes(self.array()?).into(),
            Some(1) => i16::from_le_bytes(self.array()?).into(),
            Some(_) => i32::from_le_bytes(self.array()?).into(),
            None if mark == LZF_MARK => return self.lzf().map(Cow::Owned),
            None => return Err(bad_format()),
        };
        Ok(integer_text(integer).into())
    }

    fn lzf(&mut self) -> Result<Vec<u8>> {
        let (len, raw_len) = (self.length()?, saturated(self.length()?));
        let lzf = Some(self.take(len)?)
            .filter(|lzf| raw_len / MOST_LZF_GAIN <= lzf.len())
            .ok_or_else(bad_format)?;
        self.reserve(raw_len)?;
        lzf::decompress(lzf, raw_len).ok().filter(|raw| raw.len() == raw_len).ok_or_else(bad_format)
    }

    pub fn length(&mut self) -> Result<u64> {
        match self.array()? {
            [first @ 0..0x40] => Ok(first.into()),
            [first @ 0x40..0x80] => Ok(u16::from_be_bytes([first & 0x3f, self.array::<1>()?[0]]).into()),
            [mark] if mark == WIDE_LENGTH_MARKS[0] => Ok(u32::from_be_bytes(self.array()?).into()),
            [mark] if mark == WIDE_LENGTH_MARKS[1] => Ok(u64::from_be_bytes(self.array()?)),
            _ => Err(bad_format()),
        }
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N as u64)?.try_into().map_err(|_| bad_format())
    }

    pub fn take(&mut self, len: u64) -> Result<&'a [u8]> {
        self.rest.split_off(..saturated(len)).ok_or_else(bad_format)
    }

    pub fn reserve(&mut self, bytes: usize) -> Result<()> {
        self.memory = self.memory.saturating_add(bytes);
        self.context.check_growth(self.memory)
    }
}

fn check_distinct<'a>(mut fields: impl Iterator<Item = Field<'a>>) -> Result<()> {
    let mut names: Map<Cow<[u8]>, ()> = Map::default();
    fields.all(|field| names.insert(field.name, ()).is_none()).then_some(()).ok_or_else(bad_format)
}
