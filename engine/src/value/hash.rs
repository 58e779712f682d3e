//! The hash type: a listpack of fields and values while small, a table for ever after.

use std::rc::Rc;

use indexmap::IndexMap;

use crate::Key;
use crate::encoding::{Element, Listpack};
use crate::trace::{Event, Trace};

/// Redis's default `hash-max-listpack-entries`.
const PACKED_FIELDS: usize = 512;
/// Redis's default `hash-max-listpack-value`, which bounds field names too.
const PACKED_TEXT_BYTES: usize = 64;
/// A table slot and two allocations' headers.
const FIELD_OVERHEAD: usize = 64;

#[derive(Clone, Debug)]
pub(crate) enum Hash {
    Packed(Listpack),
    Table { fields: Rc<IndexMap<Key, Vec<u8>>>, text_bytes: usize },
}

impl Default for Hash {
    fn default() -> Self {
        Self::Packed(Listpack::default())
    }
}

impl Hash {
    pub fn len(&self) -> usize {
        match self {
            Self::Packed(listpack) => listpack.len() / 2,
            Self::Table { fields, .. } => fields.len(),
        }
    }

    pub fn encoding(&self) -> &'static str {
        match self {
            Self::Packed(_) => "listpack",
            Self::Table { .. } => "hashtable",
        }
    }

    pub fn memory(&self) -> usize {
        match self {
            Self::Packed(listpack) => listpack.bytes().len(),
            Self::Table { fields, text_bytes } => text_bytes + fields.len() * FIELD_OVERHEAD,
        }
    }

    pub fn get(&self, field: &[u8]) -> Option<Vec<u8>> {
        match self {
            Self::Packed(listpack) => find(listpack, field).map(|(_, value)| value.to_vec()),
            Self::Table { fields, .. } => fields.get(field).cloned(),
        }
    }

    pub fn read(&self, field: &[u8], trace: &mut Trace) -> Option<Vec<u8>> {
        self.get(field).inspect(|_| trace.emit(|| Event::FieldRead(field.into())))
    }

    /// Fields with their values, oldest first.
    pub fn iter(&self) -> Box<dyn Iterator<Item = (Vec<u8>, Vec<u8>)> + '_> {
        match self {
            Self::Packed(listpack) => {
                Box::new(pairs(listpack).map(|(field, value)| (field.to_vec(), value.to_vec())))
            }
            Self::Table { fields, .. } => {
                Box::new(fields.iter().map(|(field, value)| (field.to_vec(), value.clone())))
            }
        }
    }

    /// Writes pairs of field and value, and counts the fields that are new.
    pub fn write(&mut self, pairs: &[[&[u8]; 2]], trace: &mut Trace) -> usize {
        let too_long = pairs.as_flattened().iter().any(|text| text.len() > PACKED_TEXT_BYTES);
        if too_long || pairs.len() > PACKED_FIELDS {
            self.become_table(trace);
        }
        let len = self.len();
        for &[field, value] in pairs {
            let previous = self.put(field, value);
            trace.emit(|| Event::FieldWritten { field: field.into(), previous });
            if self.len() > PACKED_FIELDS {
                self.become_table(trace);
            }
        }
        self.len() - len
    }

    /// Gives the value that was replaced.
    fn put(&mut self, field: &[u8], value: &[u8]) -> Option<Vec<u8>> {
        match self {
            Self::Packed(listpack) => {
                let Some((index, previous)) = find(listpack, field) else {
                    for text in [field, value] {
                        listpack.splice(listpack.len()..listpack.len(), Some(Element::of(text)));
                    }
                    return None;
                };
                let previous = previous.to_vec();
                listpack.splice(index..index + 1, Some(Element::of(value)));
                Some(previous)
            }
            Self::Table { fields, text_bytes } => {
                let previous = Rc::make_mut(fields).insert(field.into(), value.to_vec());
                *text_bytes += field.len() + value.len();
                *text_bytes -= previous.as_ref().map_or(0, |previous| field.len() + previous.len());
                previous
            }
        }
    }

    fn become_table(&mut self, trace: &mut Trace) {
        if let Self::Packed(_) = self {
            let packed = std::mem::replace(self, Self::Table { fields: Rc::default(), text_bytes: 0 });
            for (field, value) in packed.iter() {
                self.put(&field, &value);
            }
            trace.emit(|| Event::BecameHashtable);
        }
    }
}

fn pairs(listpack: &Listpack) -> impl Iterator<Item = (Element<'_>, Element<'_>)> {
    let mut elements = listpack.iter();
    std::iter::from_fn(move || elements.next().zip(elements.next()))
}

/// A field's value, and that value's index in the listpack.
fn find<'a>(listpack: &'a Listpack, field: &[u8]) -> Option<(usize, Element<'a>)> {
    let wanted = Element::of(field);
    pairs(listpack)
        .enumerate()
        .find_map(|(pair, (field, value))| (field == wanted).then_some((2 * pair + 1, value)))
}
