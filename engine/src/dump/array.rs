//! An array's payload: its count, its cursor, and each index with its value's form and the value.

use super::read::bad_format;
use super::{Reader, Writer};
use crate::error::Result;
use crate::memory::WORD_OVERHEAD;
use crate::trace::Trace;
use crate::value::array::{Array, LAST_INDEX, SHORT_BYTES, Stored};
use crate::value::{Collection, Value};

const ARRAY: u8 = 28;

const LONG: u64 = 0;
const INTEGER: u64 = 1;
const FLOAT: u64 = 2;
const SHORT: u64 = 3;

pub(super) fn write(array: &Array, writer: &mut Writer) -> Result<()> {
    writer.bytes(&[ARRAY])?;
    writer.length(array.len() as u64);
    writer.length((array.cursor > 0).into());
    array.cursor.checked_sub(1).into_iter().for_each(|newest| writer.length(newest));
    array.between(0, LAST_INDEX).try_for_each(|(index, value)| {
        let (form, number) = match Stored::of(value) {
            Stored::Integer(integer) => (INTEGER, Some(integer.to_le_bytes())),
            Stored::Float(float) => (FLOAT, Some(float.to_le_bytes())),
            Stored::Short(_) => (SHORT, None),
            Stored::Long(_) => (LONG, None),
        };
        writer.length(index);
        writer.length(form);
        match number {
            Some(bytes) => writer.bytes(&bytes),
            None => writer.string(value),
        }
    })
}

pub(super) fn read(_kind: u8, reader: &mut Reader) -> Result<Value> {
    let (mut array, count) = (Array::default(), reader.length()?);
    array.cursor = match reader.length()? {
        0 => 0,
        1 => reader.length()?.checked_add(1).ok_or_else(bad_format)?,
        _ => return Err(bad_format()),
    };
    for _ in 0..count {
        let index = Some(reader.length()?).filter(|&index| index <= LAST_INDEX).ok_or_else(bad_format)?;
        let value = match reader.length()? {
            INTEGER => Stored::Integer(i64::from_le_bytes(number(reader)?)).text(),
            FLOAT => Stored::of_float_bits(u64::from_le_bytes(number(reader)?)).text(),
            SHORT => Some(reader.text()?.into_owned())
                .filter(|text| text.len() <= SHORT_BYTES)
                .ok_or_else(bad_format)?,
            LONG => reader.text()?.into_owned(),
            _ => return Err(bad_format()),
        };
        array.set(index, value.into(), reader.context.config.array, &mut Trace::default());
    }
    Ok(array.into())
}

fn number(reader: &mut Reader) -> Result<[u8; 8]> {
    reader.reserve(WORD_OVERHEAD)?;
    reader.array()
}
