//! The whole of a value that its cell cuts short.

use engine::inspect::{ValueView, start_of};

use crate::Frame;
use crate::layout::collection::drawing_of;

/// So much of a value is shown when it is opened.
const OPENED_BYTES: usize = 100_000;

pub struct FullValue {
    /// The key, and the index or the field.
    pub title: String,
    pub text: String,
    /// Of the whole value.
    pub bytes: usize,
    pub is_cut: bool,
}

impl FullValue {
    /// `item` is an element's index, or a field's place among the drawn ones.
    pub fn of(key: &[u8], value: ValueView, frame: &Frame, item: usize) -> Option<Self> {
        let (place, value) = match value {
            ValueView::String(bytes) => (String::new(), bytes.into()),
            ValueView::List(list) => (format!(" [{item}]"), list.get(item)?.into()),
            ValueView::Collection(collection) => {
                let contents = frame.contents()?;
                let item = collection.item(&contents.shown.get(item)?.item.name)?;
                match drawing_of(contents).is_named_by_member {
                    true => (String::new(), item.name.into()),
                    false => (format!(" · {}", repl::visible(&item.name)), item.words.join(&b' ').into()),
                }
            }
            ValueView::Hash(hash) => {
                let name = &frame.fields().get(item)?.name;
                (format!(" · {}", repl::visible(start_of(name))), hash.get(name)?.value)
            }
        };
        let text = repl::visible(&value[..value.len().min(OPENED_BYTES)]);
        Some(Self {
            title: repl::visible(start_of(key)) + &place,
            text,
            bytes: value.len(),
            is_cut: value.len() > OPENED_BYTES,
        })
    }
}
