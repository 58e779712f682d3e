//! One link of a quicklist: a listpack, or a single large element as it is. Either may be compressed.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use super::{Element, Listpack};
use crate::trace::NodeId;

/// Redis does not try to compress a smaller node.
const LEAST_COMPRESSED_BYTES: usize = 48;
/// A node stays raw unless LZF saves more than this.
const LEAST_SAVING: usize = 8;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub id: NodeId,
    stored: Storage,
}

#[derive(Clone, Debug)]
enum Storage {
    Raw(Body),
    Compressed(Rc<Compressed>),
}

#[derive(Clone, Debug)]
pub(crate) enum Body {
    Packed(Listpack),
    Plain(Rc<[u8]>),
}

#[derive(Debug)]
struct Compressed {
    lzf: Box<[u8]>,
    raw_bytes: usize,
    /// `None` for a plain node.
    listpack_len: Option<usize>,
}

impl Node {
    pub(super) fn new(id: NodeId, body: Body) -> Self {
        Self { id, stored: Storage::Raw(body) }
    }

    pub fn len(&self) -> usize {
        self.listpack_len().unwrap_or(1)
    }

    pub fn is_plain(&self) -> bool {
        self.listpack_len().is_none()
    }

    /// The size before any compression, which is what the fill bounds.
    pub fn raw_bytes(&self) -> usize {
        match &self.stored {
            Storage::Raw(body) => body.bytes().len(),
            Storage::Compressed(compressed) => compressed.raw_bytes,
        }
    }

    pub fn compressed_bytes(&self) -> Option<&[u8]> {
        match &self.stored {
            Storage::Raw(_) => None,
            Storage::Compressed(compressed) => Some(&compressed.lzf),
        }
    }

    /// For reading. A compressed node stays so, and lends a copy.
    pub fn body(&self) -> Cow<'_, Body> {
        match &self.stored {
            Storage::Raw(body) => Cow::Borrowed(body),
            Storage::Compressed(compressed) => Cow::Owned(compressed.body()),
        }
    }

    /// Leaves the node raw.
    pub(super) fn decompress(&mut self) -> &mut Body {
        if let Storage::Compressed(compressed) = &self.stored {
            self.stored = Storage::Raw(compressed.body());
        }
        match &mut self.stored {
            Storage::Raw(body) => body,
            Storage::Compressed(_) => unreachable!("it was just decompressed"),
        }
    }

    pub(super) fn shrink_to_fit(&mut self) {
        if let Storage::Raw(Body::Packed(listpack)) = &mut self.stored {
            listpack.shrink_to_fit();
        }
    }

    /// Only if that pays.
    pub(super) fn compress(&mut self) {
        let (raw_bytes, listpack_len) = (self.raw_bytes(), self.listpack_len());
        if let Storage::Raw(body) = &self.stored
            && raw_bytes >= LEAST_COMPRESSED_BYTES
            && let Ok(lzf) = lzf::compress(body.bytes())
            && lzf.len() + LEAST_SAVING < raw_bytes
        {
            self.stored =
                Storage::Compressed(Rc::new(Compressed { lzf: lzf.into(), raw_bytes, listpack_len }));
        }
    }

    fn listpack_len(&self) -> Option<usize> {
        match &self.stored {
            Storage::Raw(Body::Packed(listpack)) => Some(listpack.len()),
            Storage::Raw(Body::Plain(_)) => None,
            Storage::Compressed(compressed) => compressed.listpack_len,
        }
    }
}

impl Compressed {
    fn body(&self) -> Body {
        let bytes = lzf::decompress(&self.lzf, self.raw_bytes).expect("our own LZF");
        match self.listpack_len {
            Some(len) => Body::Packed(Listpack::of_trusted_bytes(bytes, len)),
            None => Body::Plain(bytes.into()),
        }
    }
}

impl Body {
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Packed(listpack) => listpack.bytes(),
            Self::Plain(text) => text,
        }
    }

    pub fn range(&self, range: Range<usize>) -> impl Iterator<Item = Element<'_>> {
        let (mut packed, plain) = match self {
            Self::Packed(listpack) => (listpack.range(range.start..listpack.len()), &[][..]),
            Self::Plain(text) => (Default::default(), &**text),
        };
        range.map(move |_| packed.next().unwrap_or_else(|| Element::of(plain)))
    }
}
