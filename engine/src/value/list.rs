//! The list type: a bare listpack while small, a quicklist after that.
//!
//! The two conversions use the present setting, passed in as `fill`. A quicklist keeps the fill
//! that it was made with.

use std::ops::Range;

use crate::encoding::{Element, End, Fill, Listpack, Quicklist, Side};
use crate::trace::{Event, Trace};

#[derive(Clone, Debug, Default)]
pub(crate) struct List {
    chain: Quicklist,
}

/// An element on its way from one list to another.
pub(crate) struct Carried {
    pub text: Vec<u8>,
    /// An integer out of a quicklist travels as a number, which the growth test counts as no bytes.
    counted_bytes: usize,
}

impl List {
    pub fn len(&self) -> usize {
        self.chain.len()
    }

    pub fn chain(&self) -> &Quicklist {
        &self.chain
    }

    pub fn encoding(&self) -> &'static str {
        if self.chain.fill.is_some() { "quicklist" } else { "listpack" }
    }

    pub fn read(&self, range: Range<usize>, trace: &mut Trace) -> impl Iterator<Item = Vec<u8>> {
        if !range.is_empty() {
            trace.emit(|| Event::Read(range.clone()));
        }
        self.chain.range(range).map(Element::to_vec)
    }

    /// The indexes of the elements equal to `text`, among the `scanned` nearest to `from`.
    pub fn find<'a>(&'a self, text: &'a [u8], from: End, scanned: usize) -> impl Iterator<Item = usize> {
        let wanted = Element::of(text);
        let mut elements = self.chain.iter();
        (0..self.len().min(scanned)).filter_map(move |distance| match from {
            End::Head => (elements.next() == Some(wanted)).then_some(distance),
            End::Tail => (elements.next_back() == Some(wanted)).then_some(self.len() - 1 - distance),
        })
    }

    pub fn push(&mut self, end: End, texts: &[&[u8]], fill: Fill, trace: &mut Trace) {
        self.grow_for(texts.len(), texts.iter().map(|text| text.len()).sum(), fill, trace);
        trace.emit(|| Event::AtEnd(end));
        for text in texts {
            self.chain.push(end, text, trace);
        }
    }

    /// Inserts beside the first element equal to `pivot`, and says whether there was one.
    pub fn insert(&mut self, pivot: &[u8], side: Side, text: &[u8], fill: Fill, trace: &mut Trace) -> bool {
        self.grow_for(1, text.len(), fill, trace);
        let found = self.find(pivot, End::Head, usize::MAX).next();
        found.inspect(|&index| self.chain.insert(index, side, text, trace)).is_some()
    }

    /// Replaces an element, and says whether there was one. Redis tests for growth even if not.
    pub fn replace(&mut self, index: Option<usize>, text: &[u8], fill: Fill, trace: &mut Trace) -> bool {
        self.grow_for(1, text.len(), fill, trace);
        let Some(index) = index else { return false };
        self.chain.replace(index, text, trace);
        self.shrink(fill, trace);
        true
    }

    /// Gives the elements in the order that they left.
    pub fn pop(&mut self, end: End, most: usize, fill: Fill, trace: &mut Trace) -> Vec<Vec<u8>> {
        let count = most.min(self.len());
        let range = if end == End::Head { 0..count } else { self.len() - count..self.len() };
        let mut texts: Vec<_> = self.chain.range(range.clone()).map(Element::to_vec).collect();
        if end == End::Tail {
            texts.reverse();
        }
        self.remove_at(end, range, trace);
        self.shrink(fill, trace);
        texts
    }

    pub fn remove_equal(
        &mut self,
        text: &[u8],
        from: End,
        most: usize,
        fill: Fill,
        trace: &mut Trace,
    ) -> usize {
        let removed = self.chain.remove_equal(text, from, most, trace);
        if removed > 0 {
            self.shrink(fill, trace);
        }
        removed
    }

    pub fn keep(&mut self, range: Range<usize>, fill: Fill, trace: &mut Trace) {
        self.remove_at(End::Head, 0..range.start, trace);
        self.remove_at(End::Tail, range.len()..self.len(), trace);
        self.shrink(fill, trace);
    }

    /// The first part of a move. The caller runs [`List::shrink`] once the element has landed.
    pub fn lift(&mut self, end: End, trace: &mut Trace) -> Carried {
        let index = self.chain.index_at(end);
        let element = self.chain.range(index..index + 1).next().expect("no stored list is empty");
        let is_number = self.chain.fill.is_some() && matches!(element, Element::Integer(_));
        let text = element.to_vec();
        self.remove_at(end, index..index + 1, trace);
        Carried { counted_bytes: if is_number { 0 } else { text.len() }, text }
    }

    pub fn land(&mut self, end: End, carried: &Carried, fill: Fill, trace: &mut Trace) {
        self.grow_for(1, carried.counted_bytes, fill, trace);
        trace.emit(|| Event::AtEnd(end));
        self.chain.push(end, &carried.text, trace);
    }

    pub fn shrink(&mut self, fill: Fill, trace: &mut Trace) {
        let nodes = self.chain.nodes();
        let is_one_listpack = nodes.len() == 1 && !nodes[0].is_plain();
        if self.chain.fill.is_some()
            && is_one_listpack
            && fill.is_at_most_half_used(self.len(), self.chain.bytes())
        {
            self.chain.fill = None;
            trace.emit(|| Event::BecameListpack);
        }
    }

    fn remove_at(&mut self, end: End, range: Range<usize>, trace: &mut Trace) {
        if !range.is_empty() {
            trace.emit(|| Event::AtEnd(end));
            self.chain.remove(range, trace);
        }
    }

    /// Tested once for a whole command, with the texts' bare lengths.
    fn grow_for(&mut self, count: usize, text_bytes: usize, fill: Fill, trace: &mut Trace) {
        let bytes = self.chain.bytes().max(Listpack::EMPTY_BYTES) + text_bytes;
        if self.chain.fill.is_none()
            && let Some(bound) = fill.broken_by(self.len() + count, bytes)
        {
            self.chain.fill = Some(fill);
            trace.emit(|| Event::BecameQuicklist(bound));
        }
    }
}
