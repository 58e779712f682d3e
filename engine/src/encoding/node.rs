//! One link of a quicklist: a listpack, or a single large element as it is.

use std::ops::Range;
use std::rc::Rc;

use super::{Element, Listpack};
use crate::trace::NodeId;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub id: NodeId,
    pub(super) body: Body,
}

#[derive(Clone, Debug)]
pub(super) enum Body {
    Packed(Listpack),
    Plain(Rc<[u8]>),
}

impl Node {
    pub fn len(&self) -> usize {
        self.listpack().map_or(1, Listpack::len)
    }

    pub fn bytes(&self) -> &[u8] {
        match &self.body {
            Body::Packed(listpack) => listpack.bytes(),
            Body::Plain(text) => text,
        }
    }

    pub fn is_plain(&self) -> bool {
        self.listpack().is_none()
    }

    pub fn range(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = Element<'_>> {
        let plain = (self.is_plain() && !range.is_empty()).then(|| Element::Text(self.bytes()));
        self.listpack().map(|listpack| listpack.range(range)).unwrap_or_default().chain(plain)
    }

    pub(super) fn listpack(&self) -> Option<&Listpack> {
        match &self.body {
            Body::Packed(listpack) => Some(listpack),
            Body::Plain(_) => None,
        }
    }
}
