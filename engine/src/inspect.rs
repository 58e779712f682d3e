//! Read-only windows for drawing. Looking changes nothing and leaves no trace.

use std::ops::Range;

use crate::encoding::Element;
use crate::trace::NodeId;
use crate::value::{Hash, List, Value};
use crate::{Engine, Fill, Key, Millis};

pub struct KeyView<'a> {
    /// As TYPE answers.
    pub type_name: &'static str,
    /// As OBJECT ENCODING answers.
    pub encoding: &'static str,
    pub lives_until: Option<Millis>,
    pub value: ValueView<'a>,
}

pub enum ValueView<'a> {
    String(&'a [u8]),
    List(ListView<'a>),
    Hash(HashView<'a>),
}

#[derive(Clone, Copy)]
pub struct ListView<'a>(&'a List);

#[derive(Clone, Copy)]
pub struct HashView<'a>(&'a Hash);

/// A node, with those of its elements that were asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NodeView {
    pub id: NodeId,
    /// Counted in nodes from the head.
    pub position: usize,
    /// The list indexes of all its elements.
    pub indexes: Range<usize>,
    pub bytes: usize,
    /// It holds one large element in place of a listpack.
    pub is_plain: bool,
    /// Each with its list index.
    pub elements: Vec<(usize, Vec<u8>)>,
}

impl Engine {
    pub fn keys(&self) -> impl ExactSizeIterator<Item = &Key> {
        self.keyspace.keys()
    }

    pub fn inspect(&self, key: &[u8]) -> Option<KeyView<'_>> {
        let entry = self.keyspace.peek(key)?;
        let value = match &entry.value {
            Value::String(text) => ValueView::String(&text.0),
            Value::List(list) => ValueView::List(ListView(list)),
            Value::Hash(hash) => ValueView::Hash(HashView(hash)),
        };
        let (type_name, encoding) = (entry.value.type_name(), entry.value.encoding(key));
        Some(KeyView { type_name, encoding, lives_until: entry.lives_until, value })
    }

    /// The present `list-max-listpack-size`.
    pub fn fill(&self) -> Fill {
        self.config.fill
    }
}

impl ListView<'_> {
    pub fn element_count(self) -> usize {
        self.0.len()
    }

    pub fn node_count(self) -> usize {
        self.0.chain().nodes().len()
    }

    /// The fill that a quicklist was made with. `None` for a bare listpack.
    pub fn fill(self) -> Option<Fill> {
        self.0.chain().fill
    }

    /// The nodes that hold the elements in `range`, from the head. Cheap near either end.
    pub fn window(self, range: Range<usize>) -> Vec<NodeView> {
        let slices = self.0.chain().slices(range.start..range.end.min(self.0.len()));
        let views = slices.map(|slice| {
            let texts = slice.node.range(slice.offsets.clone()).map(Element::to_vec);
            NodeView {
                id: slice.node.id,
                position: slice.position,
                indexes: slice.first_index..slice.first_index + slice.node.len(),
                bytes: slice.node.bytes().len(),
                is_plain: slice.node.is_plain(),
                elements: (slice.first_index + slice.offsets.start..).zip(texts).collect(),
            }
        });
        views.collect()
    }

    pub fn nodes(self) -> Vec<NodeView> {
        self.window(0..self.0.len())
    }
}

impl<'a> HashView<'a> {
    pub fn field_count(self) -> usize {
        self.0.len()
    }

    pub fn get(self, field: &[u8]) -> Option<Vec<u8>> {
        self.0.get(field)
    }

    /// Fields with their values, in HGETALL's order.
    pub fn fields(self) -> impl Iterator<Item = (Vec<u8>, Vec<u8>)> + 'a {
        self.0.iter()
    }
}
