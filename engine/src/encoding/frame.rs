//! The part of a list that a drawing shows. Its size is bounded, however long the list.

use std::ops::Range;

use super::{Element, Fill, Quicklist};
use crate::trace::NodeId;

/// A list up to this long is shown whole.
const UNFOLDED: usize = 40;
/// Of a longer one: so many elements at each end, and around the place of interest.
const WINDOW: usize = 6;
const KEPT_BYTES: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListFrame {
    /// Nodes and elements may be missing in the middle, never at the ends.
    pub nodes: Vec<NodeView>,
    pub element_count: usize,
    pub node_count: usize,
    /// The fill that a quicklist was made with. `None` for a bare listpack.
    pub fill: Option<Fill>,
}

/// A node, with those of its elements that are shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NodeView {
    pub id: NodeId,
    /// Counted in nodes from the head.
    pub position: usize,
    /// The list indexes of all its elements.
    pub indexes: Range<usize>,
    /// Before any compression.
    pub bytes: usize,
    pub compressed_bytes: Option<usize>,
    /// A listpack's header. `None` for a plain node, which holds one large element as it is.
    pub header: Option<[u8; 6]>,
    pub elements: Vec<ElementView>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ElementView {
    pub index: usize,
    /// In a [`ListFrame`], only its start.
    pub text: Vec<u8>,
    pub len: usize,
    /// In a listpack: the bytes before the text, or all of an integer's, and then the backlen.
    pub encoding: Vec<u8>,
    pub backlen: Vec<u8>,
    pub is_integer: bool,
}

impl Quicklist {
    pub fn frame(&self, focus: usize) -> ListFrame {
        let last_start = self.len().saturating_sub(WINDOW);
        let middle = focus.saturating_sub(WINDOW / 2).min(last_start);
        let first_end = if self.len() <= UNFOLDED { self.len() } else { WINDOW };
        let (mut nodes, mut covered) = (Vec::<NodeView>::new(), 0);
        for window in [0..first_end, middle..middle + WINDOW, last_start..self.len()] {
            for mut node in self.window(window.start.max(covered)..window.end.min(self.len()), KEPT_BYTES) {
                match nodes.last_mut() {
                    Some(last) if last.id == node.id => last.elements.append(&mut node.elements),
                    _ => nodes.push(node),
                }
            }
            covered = covered.max(window.end);
        }
        let fill = self.rules.map(|rules| rules.fill);
        ListFrame { nodes, element_count: self.len(), node_count: self.nodes().len(), fill }
    }

    /// The nodes that hold the elements in `range`, with at most so many bytes of each text.
    pub fn window(&self, range: Range<usize>, kept_bytes: usize) -> Vec<NodeView> {
        let views = self.slices(range).map(|slice| {
            let (node, body) = (slice.node, slice.node.body());
            let indexes = slice.first_index + slice.offsets.start..;
            let elements = indexes.zip(body.range(slice.offsets)).map(|(index, element)| {
                let (text, (encoding, backlen)) = (element.text(), element.framing());
                let is_integer = matches!(element, Element::Integer(_));
                ElementView {
                    index,
                    text: cut(&text, kept_bytes).into(),
                    len: text.len(),
                    encoding,
                    backlen,
                    is_integer,
                }
            });
            NodeView {
                id: node.id,
                position: slice.position,
                indexes: slice.first_index..slice.first_index + node.len(),
                bytes: node.raw_bytes(),
                compressed_bytes: node.compressed_bytes().map(<[u8]>::len),
                header: body.bytes().first_chunk().copied().filter(|_| !node.is_plain()),
                elements: elements.collect(),
            }
        });
        views.collect()
    }
}

/// As much of a value as a drawing keeps.
pub fn start_of(bytes: &[u8]) -> &[u8] {
    cut(bytes, KEPT_BYTES)
}

/// Never inside a UTF-8 character.
fn cut(bytes: &[u8], most: usize) -> &[u8] {
    let is_boundary = |end: &usize| bytes.get(*end).is_none_or(|byte| byte & 0xc0 != 0x80);
    let end = (most - 3..=most).rev().find(is_boundary).unwrap_or(most);
    &bytes[..end.min(bytes.len())]
}
