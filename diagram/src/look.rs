//! What a drawing depends on besides its data: the language, the room, and how closely it looks.

use engine::{Fill, Millis};
use strings::{Strings, Text};

/// All that a drawing depends on, besides its data.
#[derive(Clone, Copy)]
pub struct Look<'a> {
    pub strings: &'a Strings,
    pub style: Style,
    /// By the page's clock.
    pub now: Millis,
}

/// When any of this changes, every card is drawn again.
#[derive(Clone, Copy, PartialEq)]
pub struct Style {
    pub viewport: Viewport,
    pub detail: Detail,
    pub zoom: Zoom,
    /// The node size that a new list would get.
    pub fill: Fill,
}

/// The room for the drawings.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Viewport {
    /// In CSS pixels.
    pub width: f32,
    /// A phone's keyboard is open.
    pub is_compact: bool,
    /// The page is presenting, so drawings grow with the room.
    pub is_projected: bool,
}

impl Viewport {
    pub fn is_wide(self) -> bool {
        self.width >= 680.0 && !self.is_compact
    }
}

/// How closely a list is looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    Values,
    Nodes,
    Bytes,
}

impl Zoom {
    /// As saved work and the page's buttons name them.
    pub const NAMED: [(&str, Self); 3] =
        [("values", Self::Values), ("nodes", Self::Nodes), ("bytes", Self::Bytes)];
}

/// How much of a list's insides is drawn. Each level includes the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    Nodes,
    NegativeIndexes,
    /// Details is open: the header, NULLs, sizes and the encoding.
    Everything,
}

impl Look<'_> {
    pub fn has_details(&self) -> bool {
        self.style.detail == Detail::Everything
    }

    /// A list's header, NULLs and sizes are drawn.
    pub(crate) fn shows_insides(&self) -> bool {
        self.has_details() && self.style.zoom != Zoom::Values
    }

    /// "59 s", in the largest unit that leaves three digits at most.
    pub fn time_left(&self, until: Millis) -> String {
        let units = [
            (1000, Text::Seconds),
            (60_000, Text::Minutes),
            (3_600_000, Text::Hours),
            (86_400_000, Text::Days),
        ];
        let counts = units
            .map(|(unit, text)| (until.saturating_sub(self.now).max(0).cast_unsigned().div_ceil(unit), text));
        let (count, text) = counts.into_iter().find(|&(count, _)| count < 1000).unwrap_or(counts[3]);
        if count < 1000 { self.strings.fill(text, &count) } else { self.strings.fill(text, &"999+") }
    }

    /// The usual number of pixels to a unit.
    pub(crate) fn scale(&self) -> f32 {
        match self.style.viewport.width {
            _ if !self.style.viewport.is_wide() => 1.0,
            width if self.style.viewport.is_projected => width / 600.0,
            ..1300.0 => 1.25,
            _ => 1.75,
        }
    }

    /// Multiples of the usual scale that a list may take, largest first. None makes a value's type under 14 pixels.
    pub(crate) fn list_zooms(&self) -> &'static [f32] {
        match self.style.detail {
            _ if !self.style.viewport.is_wide() => &[1.0],
            _ if self.style.zoom == Zoom::Bytes => &[0.9],
            Detail::Everything => &[1.0, 0.9, 0.8],
            _ => &[1.3, 1.15, 1.0, 0.9, 0.8],
        }
    }
}
