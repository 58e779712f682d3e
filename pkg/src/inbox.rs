//! One subscriber's messages, between their arrival and JavaScript's taking them.

use std::collections::VecDeque;

use engine::Reply;
use wasm_bindgen::prelude::*;

use crate::convert::{self, Refusal, Settlers};

/// What each part of a message takes beside its bytes.
const PART_OVERHEAD: usize = 32;

/// One of its two queues is always empty.
#[derive(Default)]
pub struct Inbox {
    messages: VecDeque<Vec<Reply>>,
    bytes: usize,
    takers: VecDeque<Settlers>,
}

impl Inbox {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn is_awaited(&self) -> bool {
        !self.takers.is_empty()
    }

    /// Whatever else is pushed, such as CLIENT TRACKING's messages, is dropped.
    pub fn put(&mut self, pushed: Reply) {
        let is_published = pushed.is_message() && matches!(pushed.items(), Some([.., Reply::Bulk(_)]));
        if is_published && let Reply::Array(parts) | Reply::Push(parts) = pushed {
            self.bytes += size_of_message(&parts);
            self.messages.push_back(parts);
            self.serve();
        }
    }

    pub fn take(&mut self) -> Option<JsValue> {
        let parts = self.messages.pop_front()?;
        self.bytes -= size_of_message(&parts);
        Some(convert::message(&parts))
    }

    pub fn await_next(&mut self, settlers: Settlers) {
        self.takers.push_back(settlers);
        self.serve();
    }

    pub fn close(&mut self, refusal: Refusal) {
        for [_, reject] in std::mem::take(self).takers {
            _ = reject.call1(&JsValue::NULL, &JsError::new(refusal).into());
        }
    }

    fn serve(&mut self) {
        if self.is_awaited()
            && let Some(message) = self.take()
            && let Some([resolve, _]) = self.takers.pop_front()
        {
            _ = resolve.call1(&JsValue::NULL, &message);
        }
    }
}

fn size_of_message(parts: &[Reply]) -> usize {
    parts.iter().map(|part| PART_OVERHEAD + if let Reply::Bulk(bytes) = part { bytes.len() } else { 0 }).sum()
}
