//! The one thing that is open over the page.

use crate::Saved;
use crate::stage::Opened;

pub enum Overlay {
    Menu,
    /// With the other work on this lesson that the browser keeps.
    Tools(Vec<Saved>),
    Reference,
    Value(Opened),
    /// The sheet for sharing and teaching.
    Classroom(Section),
}

/// The classroom sheet shows one at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Share,
    Editor,
    Export,
    Homework,
    HandIn,
    Gradebook,
    Guide,
    SharedComputer,
}
