//! What the data structures did, and why. It drives the animation and its captions.

pub(crate) mod frame;

use std::ops::Range;

use frame::ListFrame;

pub use crate::fill::Bound;
use crate::{End, Key, Map, Millis};

/// Names a node for as long as its list lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId(pub(crate) u32);

/// Element indexes count from the head of the list, as it was when the event happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    KeyCreated,
    KeyRemoved(Removal),
    /// The key's lifetime was set, or taken away.
    KeyLifetime(Option<Millis>),
    /// A string was changed, and kept its key and lifetime.
    ValueWritten,
    /// The whole value was returned.
    ValueRead,
    LengthRead,

    /// The elements that come or go next do so at this end.
    AtEnd(End),
    /// The elements that have just left, or come next, travel between two lists.
    Carried,
    /// Redis passed over the nodes at these positions by their counts alone.
    Hopped {
        from: End,
        nodes: Range<usize>,
    },
    /// Inside one node, it went from entry to entry to reach an index.
    Stepped {
        from: End,
        range: Range<usize>,
    },
    /// It compared each of these elements with a value.
    Compared {
        from: End,
        range: Range<usize>,
    },
    /// A trim keeps these, and removes the rest next.
    Kept(Range<usize>),
    Read(Range<usize>),
    Inserted {
        node: NodeId,
        index: usize,
    },
    Removed {
        node: NodeId,
        range: Range<usize>,
    },
    Replaced {
        index: usize,
    },

    /// An empty node now stands at `position` in the chain.
    NodeCreated {
        node: NodeId,
        position: usize,
        reason: NewNode,
    },
    /// `node` keeps its first `kept` elements, and the rest went to `right`, a new node after it.
    NodeSplit {
        node: NodeId,
        kept: usize,
        right: NodeId,
    },
    /// `node` took all the elements of `right`, which is gone.
    NodesMerged {
        node: NodeId,
        right: NodeId,
    },
    /// The node had no elements left.
    NodeRemoved {
        node: NodeId,
    },
    BecameQuicklist(Bound),
    BecameListpack,

    /// These four name a hash's field, or an item of a set, a sorted set, a stream or an array.
    FieldRead(Key),
    /// The next write adds this, as it was typed.
    Incremented(Vec<u8>),
    FieldWritten {
        field: Key,
        previous: Option<Vec<u8>>,
    },
    FieldRemoved {
        field: Key,
        reason: Removal,
    },
    FieldLifetime {
        field: Key,
        lives_until: Option<Millis>,
    },
    BecameHashtable,
    /// The hash took an encoding that has room for lifetimes.
    BecameTimed,
    BecameCompact,

    /// The value was a source of a union, an intersection or a difference.
    Combined,
    /// A stream's group or consumer came, went or was moved.
    GroupChanged,
    /// Each of these names a stream's entry.
    Delivered(Key),
    Acknowledged(Key),
    Claimed(Key),
}

impl Event {
    /// The name of the field, the member, the entry or the slot that it is about.
    pub fn item(&self) -> Option<&[u8]> {
        match self {
            Self::FieldRead(name)
            | Self::FieldWritten { field: name, .. }
            | Self::FieldLifetime { field: name, .. }
            | Self::Delivered(name)
            | Self::Claimed(name) => Some(name),
            _ => None,
        }
    }

    /// It changes nothing.
    pub fn is_read(&self) -> bool {
        use Event::{Compared, FieldRead, Hopped, LengthRead, Read, Stepped, ValueRead};
        matches!(
            self,
            ValueRead
                | LengthRead
                | Hopped { .. }
                | Stepped { .. }
                | Compared { .. }
                | Read(_)
                | FieldRead(_)
                | Event::Combined
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Removal {
    /// Its last element went.
    Emptied,
    Deleted,
    Expired,
    /// A new value took the name.
    Overwritten,
    /// The value went on under another name, or in another database.
    Moved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewNode {
    FirstElement,
    NeighbourFull(Bound),
    /// The element is too large for any listpack, so it gets a plain node.
    LargeElement,
}

/// Past this many events nobody could follow an animation, so a viewer jumps to the final picture.
const EVENTS_PER_KEY: usize = 512;

/// Nobody steps through more pictures than this.
const FRAMES_PER_KEY: usize = 40;

/// What happened to one key. A key that was only looked up has no events.
#[derive(Clone, Debug, Default)]
pub struct Story {
    pub events: Vec<Event>,
    /// Later events were dropped.
    pub cut_short: bool,
    pub cost: Cost,
    /// While filming: how a list stood after so many of the events.
    pub frames: Vec<(usize, ListFrame)>,
}

/// The work that Redis does for the same commands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub nodes: usize,
    /// A list's elements, or a hash's fields, that were walked over or read.
    pub entries: usize,
    /// Of entries that were already there, and had to shift or be copied.
    pub bytes_moved: usize,
}

/// Stories by key, in the order that the keys were first touched.
pub type Stories = Map<Key, Story>;

/// How much the engine records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tracing {
    #[default]
    Off,
    Events,
    /// Frames too.
    Film,
}

/// The sink that the data structures write to.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trace {
    pub level: Tracing,
    stories: Stories,
    subject: usize,
}

impl Trace {
    pub fn is_on(&self) -> bool {
        self.level != Tracing::Off
    }

    pub fn take(&mut self) -> Stories {
        if self.stories.is_empty() { Stories::default() } else { std::mem::take(&mut self.stories) }
    }

    /// Names the key that the following events are about.
    #[inline]
    pub fn about(&mut self, key: &[u8]) -> &mut Self {
        if self.is_on() {
            self.choose_subject(key);
        }
        self
    }

    /// Takes a closure, so that a trace that is off allocates nothing.
    #[inline]
    pub fn emit(&mut self, event: impl FnOnce() -> Event) {
        if self.is_on() && self.has_room() {
            self.record(event());
        }
    }

    #[inline]
    pub fn spend(&mut self, nodes: usize, entries: usize, bytes_moved: usize) {
        if self.is_on() {
            self.add_cost(nodes, entries, bytes_moved);
        }
    }

    #[inline]
    pub fn film(&mut self, frame: &dyn Fn() -> ListFrame) {
        if self.level == Tracing::Film {
            self.add_frame(frame);
        }
    }

    // The rest stays out of line, so that a trace that is off costs each caller one test.

    #[cold]
    fn choose_subject(&mut self, key: &[u8]) {
        if self.stories.get_index(self.subject).is_none_or(|(subject, _)| **subject != *key) {
            let known = self.stories.get_index_of(key);
            self.subject = known.unwrap_or_else(|| self.stories.insert_full(key.into(), Story::default()).0);
        }
    }

    #[cold]
    fn has_room(&mut self) -> bool {
        let story = self.story();
        story.cut_short = story.events.len() >= EVENTS_PER_KEY;
        !story.cut_short
    }

    #[cold]
    fn record(&mut self, event: Event) {
        self.story().events.push(event);
    }

    #[cold]
    fn add_cost(&mut self, nodes: usize, entries: usize, bytes_moved: usize) {
        let cost = &mut self.story().cost;
        cost.nodes = cost.nodes.saturating_add(nodes);
        cost.entries = cost.entries.saturating_add(entries);
        cost.bytes_moved = cost.bytes_moved.saturating_add(bytes_moved);
    }

    #[cold]
    fn add_frame(&mut self, frame: &dyn Fn() -> ListFrame) {
        let story = self.story();
        if story.frames.len() < FRAMES_PER_KEY {
            story.frames.push((story.events.len(), frame()));
        }
    }

    fn story(&mut self) -> &mut Story {
        &mut self.stories[self.subject]
    }
}
