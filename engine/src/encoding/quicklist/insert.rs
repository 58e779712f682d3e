//! Where a new element goes, and when nodes split and merge.

use super::{Body, Element, End, Listpack, Location, Node, Quicklist};
use crate::trace::{Bound, Event, NewNode, Trace};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Before,
    After,
}

/// Redis does not encode an element to see whether it fits: it adds this to the text's length.
const ESTIMATED_ENTRY_OVERHEAD: usize = 8;

impl Quicklist {
    pub fn push(&mut self, end: End, text: &[u8], trace: &mut Trace) {
        if self.nodes.is_empty() {
            return self.add_node(0, 0, text, NewNode::FirstElement, trace);
        }
        let side = if end == End::Head { Side::Before } else { Side::After };
        self.insert(self.index_at(end), side, text, trace);
    }

    /// Inserts beside the element at `pivot`.
    pub fn insert(&mut self, pivot: usize, side: Side, text: &[u8], trace: &mut Trace) {
        let Location { node, offset, index } = self.locate(pivot);
        let step = usize::from(side == Side::After);
        let gap = Location { node, offset: offset + step, index: index + step };
        let Some(bound) = self.bound_against(node, text) else {
            return self.put(gap, text, trace);
        };
        let reason = NewNode::NeighbourFull(bound);
        self.nodes[node].shrink_to_fit();

        if gap.offset == 0 || gap.offset == self.nodes[node].len() {
            match self.room_across(gap, text) {
                Some(room) => self.put(room, text, trace),
                None => self.add_node(node + step, gap.index, text, reason, trace),
            }
            return;
        }

        self.split(node, gap.offset, trace);
        self.pose(pivot, trace);
        if self.is_large(text) {
            return self.add_node(node + 1, gap.index, text, reason, trace);
        }
        // The element joins the part without the pivot, with no size check.
        let (joined, pivot_node) = match side {
            Side::Before => (gap, node + 1),
            Side::After => (Location { node: node + 1, offset: 0, ..gap }, node),
        };
        self.put(joined, text, trace);
        self.merge_around(pivot_node, trace);
    }

    pub fn replace(&mut self, index: usize, text: &[u8], trace: &mut Trace) {
        let Location { node, offset, .. } = self.locate(index);
        match (self.nodes[node].is_plain(), self.is_large(text)) {
            // In place with no size check, so a node can outgrow its fill.
            (false, false) => {
                let moved = self.edit_listpack(node, |listpack| {
                    listpack.splice(offset..offset + 1, &[Element::of(text)])
                });
                trace.spend(0, 0, moved);
                trace.emit(|| Event::Replaced { index });
                self.pose(index, trace);
            }
            (true, true) => {
                self.edit(node, |body| *body = Body::Plain(text.into()));
                trace.emit(|| Event::Replaced { index });
                self.pose(index, trace);
            }
            _ => {
                self.insert(index, Side::After, text, trace);
                self.remove(index..index + 1, trace);
                if offset > 0 {
                    self.merge_around(node + 1, trace);
                }
            }
        }
    }

    fn is_large(&self, text: &[u8]) -> bool {
        self.rules.is_some_and(|rules| text.len() > rules.fill.max_bytes())
    }

    /// Why the element does not fit the node, or `None` if it does.
    fn bound_against(&self, position: usize, text: &[u8]) -> Option<Bound> {
        let node = &self.nodes[position];
        // A large element is over the byte bound by itself.
        let bytes = node.raw_bytes() + text.len() + ESTIMATED_ENTRY_OVERHEAD;
        self.rules?.fill.broken_by(node.len() + 1, bytes).or(node.is_plain().then_some(Bound::Bytes))
    }

    /// For a gap at a node's edge: the same gap in the neighbour there, if the element fits it.
    fn room_across(&self, gap: Location, text: &[u8]) -> Option<Location> {
        let (node, offset) = if gap.offset == 0 {
            let node = gap.node.checked_sub(1)?;
            (node, self.nodes[node].len())
        } else {
            (gap.node + 1, 0)
        };
        let fits = node < self.nodes.len() && self.bound_against(node, text).is_none();
        fits.then_some(Location { node, offset, ..gap })
    }

    fn put(&mut self, gap: Location, text: &[u8], trace: &mut Trace) {
        let moved = self.edit_listpack(gap.node, |listpack| {
            listpack.splice(gap.offset..gap.offset, &[Element::of(text)])
        });
        trace.spend(0, 0, moved);
        trace.emit(|| Event::Inserted { node: self.nodes[gap.node].id, index: gap.index });
        self.pose(gap.index, trace);
    }

    fn add_node(&mut self, position: usize, index: usize, text: &[u8], reason: NewNode, trace: &mut Trace) {
        if self.is_large(text) {
            let node = self.link(position, Body::Plain(text.into()));
            trace.emit(|| Event::NodeCreated { node, position, reason: NewNode::LargeElement });
            trace.emit(|| Event::Inserted { node, index });
            self.pose(index, trace);
        } else {
            let node = self.link(position, Body::Packed(Listpack::default()));
            trace.emit(|| Event::NodeCreated { node, position, reason });
            self.put(Location { node: position, offset: 0, index }, text, trace);
        }
    }

    fn split(&mut self, position: usize, kept: usize, trace: &mut Trace) {
        let rest = self.edit_listpack(position, |listpack| listpack.split_off(kept));
        trace.spend(0, 0, rest.bytes().len() - Listpack::EMPTY_BYTES);
        let right = self.link(position + 1, Body::Packed(rest));
        trace.emit(|| Event::NodeSplit { node: self.nodes[position].id, kept, right });
    }

    /// Redis's four tries: the two nodes to the left, the two to the right, then each neighbour.
    fn merge_around(&mut self, mut centre: usize, trace: &mut Trace) {
        if centre >= 2 && self.merge_with_next(centre - 2, trace) {
            centre -= 1;
        }
        self.merge_with_next(centre + 1, trace);
        if centre >= 1 && self.merge_with_next(centre - 1, trace) {
            centre -= 1;
        }
        self.merge_with_next(centre, trace);
    }

    fn merge_with_next(&mut self, position: usize, trace: &mut Trace) -> bool {
        let packed_at = |position| self.nodes.get(position).filter(|node: &&Node| !node.is_plain());
        let (Some(left), Some(right), Some(rules)) =
            (packed_at(position), packed_at(position + 1), self.rules)
        else {
            return false;
        };
        let bytes = left.raw_bytes() + right.raw_bytes() - Listpack::EMPTY_BYTES;
        if rules.fill.broken_by(left.len() + right.len(), bytes).is_some() {
            return false;
        }
        let moved = self.edit_listpack(position + 1, std::mem::take);
        let right = self.unlink(position + 1).id;
        self.edit_listpack(position, |listpack| listpack.append(&moved));
        trace.spend(1, 0, moved.bytes().len() - Listpack::EMPTY_BYTES);
        trace.emit(|| Event::NodesMerged { node: self.nodes[position].id, right });
        trace.film(&|| self.frame(self.nodes.range(..position).map(Node::len).sum()));
        true
    }
}
