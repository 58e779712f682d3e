//! A set's payload.

use super::read::bad_format;
use super::{Reader, Writer};
use crate::error::Result;
use crate::memory::WORD_OVERHEAD;
use crate::number::saturated;
use crate::value::{Collection, Set, SetRules, Value};

const TABLE: u8 = 2;
const INTSET: u8 = 11;
const LISTPACK: u8 = 20;

pub(super) fn write(set: &Set, writer: &mut Writer) -> Result<()> {
    if let Some(bytes) = set.packed_bytes() {
        writer.bytes(&[if set.is_intset() { INTSET } else { LISTPACK }])?;
        return writer.string(&bytes);
    }
    writer.bytes(&[TABLE])?;
    writer.length(set.len() as u64);
    set.members().try_for_each(|member| writer.string(&member))
}

pub(super) fn read(kind: u8, reader: &mut Reader) -> Result<Value> {
    let rules = reader.context.config.set;
    let add =
        |set: &mut Set, member: &[u8], rules| set.insert(member, rules).then_some(()).ok_or_else(bad_format);
    let mut set = Set::default();
    match kind {
        INTSET => {
            set = intset(&reader.string()?).ok_or_else(bad_format)?;
            reader.reserve(set.len().saturating_mul(WORD_OVERHEAD))?;
            set.make_room_for(set.len(), rules);
        }
        LISTPACK => {
            let listpack = reader.listpack()?;
            reader.reserve(listpack.len().saturating_mul(WORD_OVERHEAD))?;
            // Unlike a table's, its members may be longer than the present limit.
            let rules = SetRules { packed_member_bytes: usize::MAX, ..rules };
            set = Set::listpack();
            listpack.iter().try_for_each(|member| add(&mut set, &member.text(), rules))?;
        }
        _ => {
            let len = reader.length()?;
            set.make_room_for(saturated(len), rules);
            (0..len).try_for_each(|_| add(&mut set, &reader.text()?, rules))?;
        }
    }
    Ok(set.into())
}

/// `width (u32) | count (u32) | rising integers`.
fn intset(bytes: &[u8]) -> Option<Set> {
    let (&[width @ (2 | 4 | 8), 0, 0, 0], rest) = bytes.split_first_chunk()? else { return None };
    let (&count, integers) = rest.split_first_chunk()?;
    let widen = |narrow: &[u8]| {
        let mut wide = [0; 8];
        wide[8 - narrow.len()..].copy_from_slice(narrow);
        i64::from_le_bytes(wide) >> (64 - 8 * narrow.len())
    };
    let sorted: Vec<i64> = integers.chunks(width.into()).map(widen).collect();
    let is_whole = integers.len() as u64 == u64::from(u32::from_le_bytes(count)) * u64::from(width);
    (is_whole && sorted.is_sorted_by(|left, right| left < right)).then_some(Set::Integers { sorted, width })
}
