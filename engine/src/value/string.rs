//! The string type.

use std::rc::Rc;

use crate::number::parse_integer;

#[derive(Clone, Debug, Default)]
pub(crate) struct Text(pub Rc<[u8]>);

/// Redis embeds a value beside its key while both, with their headers, fit a 64-byte cache line.
const EMBEDDED_KEY_AND_VALUE_BYTES: usize = 41;

impl Text {
    pub fn encoding(&self, key: &[u8]) -> &'static str {
        if parse_integer(&self.0).is_some() {
            "int"
        } else if key.len() + self.0.len() <= EMBEDDED_KEY_AND_VALUE_BYTES {
            "embstr"
        } else {
            "raw"
        }
    }
}
