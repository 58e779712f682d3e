//! A small hash: one listpack of name and value, oldest first.
//!
//! As `listpackex`, each field has its expiry as a third entry, with 0 for none. The fields that
//! expire then come first, soonest first.

use std::ops::Range;

use super::{Field, Lifetimes};
use crate::Millis;
use crate::encoding::{Element, Elements, Listpack};

#[derive(Clone, Debug, Default)]
pub(crate) struct Packed {
    listpack: Listpack,
    is_timed: bool,
}

/// A field as it lies in the listpack.
#[derive(Clone, Copy)]
struct PackedField<'a> {
    name: Element<'a>,
    value: Element<'a>,
    lives_until: Option<Millis>,
}

impl Packed {
    /// The names must differ.
    pub(super) fn of<'a>(fields: impl Iterator<Item = Field<'a>>, is_timed: bool) -> Self {
        let mut packed = Self { listpack: Listpack::default(), is_timed };
        fields.for_each(|field| _ = packed.add(&field.name, &field.value, field.lives_until));
        packed
    }

    /// `None` unless the listpack holds whole rows in the right order. Repeated names are the caller's to find.
    pub fn parse(listpack: Listpack, is_timed: bool) -> Option<Self> {
        let is_time = |element| matches!(element, Element::Integer(0..=crate::LAST_FIELD_EXPIRY));
        let has_times = !is_timed || listpack.iter().skip(2).step_by(3).all(is_time);
        let packed = Self { listpack, is_timed };
        let is_whole = packed.listpack.len().is_multiple_of(packed.width());
        let is_ordered = packed.rows().is_sorted_by_key(|row| row.lives_until.unwrap_or(Millis::MAX));
        (has_times && is_whole && is_ordered).then_some(packed)
    }

    pub fn listpack(&self) -> &Listpack {
        &self.listpack
    }

    pub fn is_timed(&self) -> bool {
        self.is_timed
    }

    pub(super) fn len(&self) -> usize {
        self.listpack.len() / self.width()
    }

    pub(super) fn fields(&self) -> impl Iterator<Item = Field<'_>> {
        self.rows().map(PackedField::field)
    }

    pub(super) fn get(&self, name: &[u8]) -> Option<Field<'_>> {
        self.find(name).map(|(_, row)| row.field())
    }

    pub(super) fn at(&self, position: usize) -> Field<'_> {
        self.rows().nth(position).expect("a position in the hash").field()
    }

    /// Gives the bytes that had to move.
    pub(super) fn write(&mut self, name: &[u8], value: &[u8], lifetimes: Lifetimes) -> usize {
        match self.find(name) {
            None => self.add(name, value, None),
            Some((position, row)) if row.lives_until.is_some() && lifetimes == Lifetimes::Clear => {
                self.listpack.splice(self.entries_of(position), &[]) + self.add(name, value, None)
            }
            Some((position, _)) => {
                let entry = self.entries_of(position).start + 1;
                self.listpack.splice(entry..entry + 1, &[Element::of(value)])
            }
        }
    }

    /// Gives the bytes that had to move, or `None` for a missing field.
    pub(super) fn remove(&mut self, name: &[u8]) -> Option<usize> {
        let (position, _) = self.find(name)?;
        Some(self.listpack.splice(self.entries_of(position), &[]))
    }

    pub(super) fn set_lifetime(&mut self, name: &[u8], lives_until: Option<Millis>) {
        if let Some(value) = self.get(name).map(|field| field.value.into_owned()) {
            self.remove(name);
            self.add(name, &value, lives_until);
        }
    }

    /// A field goes before the others that expire at the same time.
    fn add(&mut self, name: &[u8], value: &[u8], lives_until: Option<Millis>) -> usize {
        let position = lives_until.map_or(self.len(), |time| {
            self.rows().take_while(|row| row.lives_until.is_some_and(|other| other < time)).count()
        });
        let start = self.entries_of(position).start;
        let entries = [Element::of(name), Element::of(value), Element::Integer(lives_until.unwrap_or(0))];
        self.listpack.splice(start..start, &entries[..self.width()])
    }

    fn find(&self, name: &[u8]) -> Option<(usize, PackedField<'_>)> {
        let (position, entries) = self.listpack.find_row(Element::of(name), self.width())?;
        Some((position, self.rows_in(entries).next()?))
    }

    fn rows(&self) -> impl Iterator<Item = PackedField<'_>> {
        self.rows_in(self.listpack.iter())
    }

    fn rows_in<'a>(&self, mut entries: Elements<'a>) -> impl Iterator<Item = PackedField<'a>> {
        std::iter::from_fn(move || {
            let (name, value) = (entries.next()?, entries.next()?);
            let lives_until = match self.is_timed.then(|| entries.next()) {
                Some(Some(Element::Integer(time @ 1..))) => Some(time),
                _ => None,
            };
            Some(PackedField { name, value, lives_until })
        })
    }

    fn entries_of(&self, position: usize) -> Range<usize> {
        position * self.width()..(position + 1) * self.width()
    }

    fn width(&self) -> usize {
        2 + usize::from(self.is_timed)
    }
}

impl<'a> PackedField<'a> {
    fn field(self) -> Field<'a> {
        Field { name: self.name.text(), value: self.value.text(), lives_until: self.lives_until }
    }
}
