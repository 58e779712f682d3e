//! The part of a list that a drawing shows. Its size is bounded, however long the list.

use std::ops::Range;

use super::NodeId;
use crate::Fill;

pub(crate) const KEPT_BYTES: usize = 200;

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

/// As much of a value as a drawing keeps.
pub fn start_of(bytes: &[u8]) -> &[u8] {
    cut(bytes, KEPT_BYTES)
}

/// Never inside a UTF-8 character.
pub(crate) fn cut(bytes: &[u8], most: usize) -> &[u8] {
    let is_boundary = |end: &usize| bytes.get(*end).is_none_or(|byte| byte & 0xc0 != 0x80);
    let end = (most - 3..=most).rev().find(is_boundary).unwrap_or(most);
    &bytes[..end.min(bytes.len())]
}
