//! One key's drawing, in no language or size yet.

use std::rc::Rc;

use diagram::{Film, Frame, Scene, Selection};
use engine::inspect::DatabaseView;
use engine::trace::{Event, Story};
use engine::{ClientId, Growth, Millis};

#[derive(Clone, Default)]
pub struct Card {
    pub(super) exists: bool,
    pub(super) now: Option<Rc<Frame>>,
    /// `now` has yet to be read.
    is_stale: bool,
    pub(super) before: Option<Rc<Frame>>,
    /// `None` unless the last command touched the key.
    pub(super) change: Option<Rc<Change>>,
    /// The change is news, and `before` is what it started from.
    pub(super) moves: bool,
    /// Client numbers in the order that they will be served, each with the end of its wait.
    pub(super) waiters: Vec<(u32, Option<Millis>)>,
    /// A step of [`Card::film`], while the learner steps through the change.
    pub(super) step: Option<usize>,
    pub(super) pointed: Option<Selection>,
}

pub(super) struct Change {
    /// Without its frames.
    pub story: Story,
    frames: Vec<(usize, Frame)>,
    pub growth: Option<Growth>,
    /// The waiters that it woke.
    pub served: Vec<ClientId>,
}

impl Change {
    pub fn new(mut story: Story, growth: Option<Growth>, served: Vec<ClientId>) -> Self {
        let frames = story.frames.drain(..).map(|(count, list)| (count, Frame::of_list(list))).collect();
        Self { story, frames, growth, served }
    }
}

impl Card {
    pub(super) fn note(&mut self, change: Change, exists: bool) {
        let (moves, waiters) = (!self.is_stale, std::mem::take(&mut self.waiters));
        let before = self.now.take().filter(|_| moves);
        *self = Self {
            exists,
            is_stale: true,
            before,
            change: Some(Rc::new(change)),
            moves,
            waiters,
            ..Self::default()
        };
    }

    pub(super) fn is_outdated(&self, key: &[u8], database: DatabaseView) -> bool {
        self.is_stale || self.now.as_ref().is_some_and(|frame| frame.has_other_sharers(database.inspect(key)))
    }

    pub(super) fn read(&mut self, key: &[u8], database: DatabaseView) {
        self.now =
            database.inspect(key).map(|view| Rc::new(Frame::of(&view, self.events(), self.pointed.as_ref())));
        (self.exists, self.is_stale) = (self.now.is_some(), false);
    }

    /// Says whether the value must be read again, to unfold the place.
    pub(super) fn point(&mut self, place: Option<Selection>) -> bool {
        self.is_stale |=
            place.as_ref().zip(self.now.as_ref()).is_some_and(|(place, frame)| !frame.shows(place));
        (self.pointed, self.step) = (place, None);
        self.is_stale
    }

    pub(super) fn forget(&mut self) {
        (self.before, self.change, self.step, self.pointed) = (None, None, None, None);
    }

    pub(super) fn hold_still(&mut self) {
        (self.moves, self.step, self.pointed) = (false, None, None);
    }

    pub(super) fn is_marked(&self) -> bool {
        self.change.is_some() || self.pointed.is_some()
    }

    pub(super) fn is_idle(&self) -> bool {
        self.change.is_none() && self.waiters.is_empty()
    }

    pub(super) fn cells(&self) -> usize {
        self.now.as_ref().map_or(0, |frame| frame.cells())
    }

    /// None if there were too many to keep them all.
    pub(super) fn events(&self) -> &[Event] {
        self.change
            .as_ref()
            .filter(|change| !change.story.cut_short)
            .map_or(&[], |change| &change.story.events)
    }

    pub(super) fn film(&self) -> Film<'_> {
        let whole = Scene { before: self.before.as_deref(), now: self.now.as_deref(), events: self.events() };
        Film { whole, between: self.change.as_ref().map_or(&[], |change| &change.frames) }
    }
}
