//! The settings of streams.

use crate::number::saturated;

/// Redis keeps a node below this size, whatever the setting.
const MOST_NODE_BYTES: usize = 1 << 30;

#[derive(Clone, Copy, Debug)]
pub(crate) struct StreamRules {
    pub node_bytes: usize,
    /// `usize::MAX` for no bound.
    pub node_entries: usize,
    /// What a new stream starts with.
    pub retention: Retention,
}

/// How long a stream remembers a producer's messages, and how many of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Retention {
    pub seconds: i64,
    pub messages: i64,
}

impl Retention {
    pub const MOST: Self = Self { seconds: 86_400, messages: 10_000 };
}

impl StreamRules {
    pub fn read(integer: &dyn Fn(&'static str) -> i64) -> Self {
        // Zero is no bound.
        let bound = |name| saturated(integer(name) - 1).saturating_add(1);
        Self {
            node_bytes: bound("stream-node-max-bytes").min(MOST_NODE_BYTES),
            node_entries: bound("stream-node-max-entries"),
            retention: Retention {
                seconds: integer("stream-idmp-duration"),
                messages: integer("stream-idmp-maxsize"),
            },
        }
    }
}
