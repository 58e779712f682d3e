//! A sorted set's payload.

use super::read::bad_format;
use super::{Reader, Writer};
use crate::End;
use crate::error::Result;
use crate::number::parse_double;
use crate::value::{Collection, Member, SortedSet, Value};

const SKIPLIST: u8 = 5;
const LISTPACK: u8 = 17;

pub(super) fn write(set: &SortedSet, writer: &mut Writer) -> Result<()> {
    if set.is_packed() {
        writer.bytes(&[LISTPACK])?;
        return writer.string(set.listpack().bytes());
    }
    writer.bytes(&[SKIPLIST])?;
    writer.length(set.len() as u64);
    set.range(0..set.len(), End::Tail).try_for_each(|member| {
        writer.string(&member.name)?;
        writer.bytes(&member.score.to_le_bytes())
    })
}

pub(super) fn read(kind: u8, reader: &mut Reader) -> Result<Value> {
    let (mut rules, mut members) = (reader.context.config.sorted_set, Vec::new());
    if kind == LISTPACK {
        // Unlike a skiplist's, its members may be longer than the present limit.
        rules.packed_member_bytes = usize::MAX;
        let listpack = reader.listpack()?;
        reader.reserve((listpack.len() / 2).saturating_mul(SortedSet::MEMBER_OVERHEAD))?;
        let mut elements = listpack.iter();
        while let Some(name) = elements.next() {
            let score =
                elements.next().and_then(|score| parse_double(&score.text())).ok_or_else(bad_format)?;
            members.push(Member { score, name: name.text().into() });
        }
    } else {
        for _ in 0..reader.length()? {
            let name = reader.text()?.into();
            let score = Some(f64::from_le_bytes(reader.array()?)).filter(|score| !score.is_nan());
            members.push(Member { score: score.ok_or_else(bad_format)?, name });
        }
    }
    SortedSet::of_members(&members, rules).map(Value::from).ok_or_else(bad_format)
}
