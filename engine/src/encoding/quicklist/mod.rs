//! A chain of nodes. This file reads it; `insert` and `remove` hold Redis's rules for changing it.

mod insert;
mod remove;

use std::collections::VecDeque;
use std::ops::Range;

pub(crate) use insert::Side;

use super::node::{Body, Node};
use super::{Element, End, Fill, Listpack};
use crate::trace::NodeId;

#[derive(Clone, Debug, Default)]
pub(crate) struct Quicklist {
    nodes: VecDeque<Node>,
    len: usize,
    /// The sum of the nodes' bytes.
    bytes: usize,
    /// With no fill everything fits the first node, which is Redis's bare `listpack` encoding.
    pub fill: Option<Fill>,
    nodes_made: u32,
}

/// Where an element is.
#[derive(Clone, Copy, Debug)]
struct Place {
    /// The node's position in the chain.
    node: usize,
    /// Counted from the node's first element.
    offset: usize,
    /// Counted from the list's first element.
    index: usize,
}

/// A node, and the part of a range of elements that lies in it.
pub(crate) struct Slice<'a> {
    pub node: &'a Node,
    pub position: usize,
    /// The list index of the node's first element.
    pub first_index: usize,
    pub offsets: Range<usize>,
}

impl Quicklist {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn nodes(&self) -> &VecDeque<Node> {
        &self.nodes
    }

    /// An estimate of the memory held.
    pub fn memory(&self) -> usize {
        /// A node's slot in the chain, its reference counts and its allocations' headers.
        const NODE_OVERHEAD: usize = 64;
        self.bytes + self.nodes.len() * NODE_OVERHEAD
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Element<'_>> {
        self.nodes.iter().flat_map(|node| node.range(0..node.len()))
    }

    pub fn range(&self, range: Range<usize>) -> impl Iterator<Item = Element<'_>> {
        self.slices(range).flat_map(|slice| slice.node.range(slice.offsets))
    }

    /// The nodes that `range` touches, from the head.
    pub fn slices(&self, range: Range<usize>) -> impl Iterator<Item = Slice<'_>> {
        let mut next = (!range.is_empty()).then(|| self.locate(range.start));
        std::iter::from_fn(move || {
            let place = next.filter(|place| place.index < range.end)?;
            let node = &self.nodes[place.node];
            let first_index = place.index - place.offset;
            next = Some(Place { node: place.node + 1, offset: 0, index: first_index + node.len() });
            let offsets = place.offset..node.len().min(range.end - first_index);
            Some(Slice { node, position: place.node, first_index, offsets })
        })
    }

    /// Hops over whole nodes from the nearer end, as Redis does.
    fn locate(&self, index: usize) -> Place {
        let (mut node, mut first_index) = (0, 0);
        if index < self.len / 2 {
            while first_index + self.nodes[node].len() <= index {
                first_index += self.nodes[node].len();
                node += 1;
            }
        } else {
            (node, first_index) = (self.nodes.len(), self.len);
            while first_index > index {
                node -= 1;
                first_index -= self.nodes[node].len();
            }
        }
        Place { node, offset: index - first_index, index }
    }

    /// The index of the element at one end of a list that is not empty.
    pub fn index_at(&self, end: End) -> usize {
        match end {
            End::Head => 0,
            End::Tail => self.len - 1,
        }
    }

    // Every change goes through the next three functions, which keep the totals true.

    fn link(&mut self, position: usize, body: Body) -> NodeId {
        self.nodes_made = self.nodes_made.wrapping_add(1);
        let node = Node { id: NodeId(self.nodes_made), body };
        self.len += node.len();
        self.bytes += node.bytes().len();
        self.nodes.insert(position, node);
        NodeId(self.nodes_made)
    }

    fn unlink(&mut self, position: usize) -> Node {
        let node = self.nodes.remove(position).expect("a position in the chain");
        self.len -= node.len();
        self.bytes -= node.bytes().len();
        node
    }

    fn edit<T>(&mut self, position: usize, change: impl FnOnce(&mut Body) -> T) -> T {
        let node = &mut self.nodes[position];
        let (len, bytes) = (node.len(), node.bytes().len());
        let result = change(&mut node.body);
        self.len = self.len - len + node.len();
        self.bytes = self.bytes - bytes + node.bytes().len();
        result
    }

    fn edit_listpack<T>(&mut self, position: usize, change: impl FnOnce(&mut Listpack) -> T) -> T {
        self.edit(position, |body| match body {
            Body::Packed(listpack) => change(listpack),
            Body::Plain(_) => unreachable!("a plain node is only added, replaced or removed whole"),
        })
    }
}
