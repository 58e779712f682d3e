//! A value as shapes with places, and how each one moves there. `web` turns these into SVG.
//!
//! Lengths are in units of the picture, in which a value's type is 14 high. On a large screen a
//! unit is more than a pixel.

mod bytes;
mod channels;
pub(crate) mod collection;
mod fate;
mod fields;
mod flow;
mod list;
mod model;
mod node;
mod pointers;
mod sprite;
mod storyboard;
mod text;
mod walk;

pub use channels::draw_channels;
use engine::trace::Event;
use engine::{Fill, Millis};
pub(crate) use fields::how_written;
pub use model::draw_model;
use sprite::Id;
pub use sprite::{Anchor, Figure, Group, Mark, Meaning, Motion, Picture, Point, Pose, Rect, Sprite, Tap};
pub use storyboard::FLIGHT;
pub(crate) use text::{columns, shortened};
use tutorials::{Pack, Text};

use crate::stage::{Frame, Place, Shape, Viewport};

/// A card's padding and border on both sides, and the space between two cards, as in the styles.
pub const CARD_INSET: f32 = 14.0;
const CARD_GAP: f32 = 12.0;
const EMPTY_HEIGHT: f32 = 48.0;

/// All that a drawing depends on, besides its data.
#[derive(Clone, Copy)]
pub struct Look<'a> {
    pub pack: &'a Pack,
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

/// A value, what has just happened to it, and what it was before.
pub(crate) struct Scene<'a> {
    pub before: Option<&'a Frame>,
    pub now: Option<&'a Frame>,
    pub events: &'a [Event],
    pub pointed: Option<&'a Place>,
}

/// The picture that a motion starts from, and the events since.
pub(crate) struct Start<'a> {
    pub frame: Option<&'a Frame>,
    pub style: Style,
    pub events: &'a [Event],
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
    fn shows_insides(&self) -> bool {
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
        if count < 1000 { self.pack.fill(text, &count) } else { self.pack.fill(text, &"999+") }
    }

    /// The usual number of pixels to a unit.
    fn scale(&self) -> f32 {
        match self.style.viewport.width {
            _ if !self.style.viewport.is_wide() => 1.0,
            width if self.style.viewport.is_projected => width / 600.0,
            ..1300.0 => 1.25,
            _ => 1.75,
        }
    }

    /// Multiples of the usual scale that a list may take, largest first. None makes a value's type under 14 pixels.
    fn list_zooms(&self) -> &'static [f32] {
        match self.style.detail {
            _ if !self.style.viewport.is_wide() => &[1.0],
            _ if self.style.zoom == Zoom::Bytes => &[0.9],
            Detail::Everything => &[1.0, 0.9, 0.8],
            _ => &[1.3, 1.15, 1.0, 0.9, 0.8],
        }
    }
}

/// The value as it stands, or the outline that it left. With a start, the sprites say how to arrive from there.
pub(crate) fn draw(scene: &Scene, look: &Look, start: Option<Start>) -> Picture {
    let mut picture =
        scene.now.map_or_else(|| outline(scene.before, look), |frame| lay_out(frame, scene.events, look));
    storyboard::mark(&mut picture, scene.events, scene.pointed);
    if let Some(Start { frame, style, events }) = start {
        // With no events, only the style or the unfolded part has changed, and a field keeps its remark.
        let old_events = if events.is_empty() { scene.events } else { &[] };
        let keeps_rows =
            style == look.style && !events.is_empty() && scene.now.and_then(Frame::list).is_some();
        storyboard::animate(
            frame.map(|frame| lay_out(frame, old_events, &Look { style, ..*look })),
            &mut picture,
            events,
            keeps_rows,
        );
    }
    picture
}

/// Hashes, strings and sets are narrow, so on a wide screen two share a row.
pub(crate) fn is_half_width(frame: &Frame, look: &Look) -> bool {
    look.style.viewport.is_wide() && matches!(frame.type_name, "hash" | "string" | "set")
}

/// In pixels.
fn room(is_half_width: bool, look: &Look) -> f32 {
    let card =
        if is_half_width { (look.style.viewport.width - CARD_GAP) / 2.0 } else { look.style.viewport.width };
    (card - CARD_INSET).max(200.0)
}

fn lay_out(frame: &Frame, events: &[Event], look: &Look) -> Picture {
    let (room, usual) = (room(is_half_width(frame, look), look), look.scale());
    let (scale, picture) = match &frame.shape {
        Shape::Hash(hash) => (usual, fields::lay_out_hash(hash, events, look, room / usual)),
        Shape::String { start, len } => (usual, fields::lay_out_string(start, *len, room / usual)),
        Shape::Collection(contents) => {
            let is_small = contents.count <= 8 && contents.groups.is_empty() && !is_half_width(frame, look);
            let scale = usual * if is_small && look.style.viewport.is_wide() { 1.2 } else { 1.0 };
            (scale, collection::lay_out(contents, look, room / scale))
        }
        // As large as still fits one row.
        Shape::List(nodes) => {
            let row = (look.style.zoom == Zoom::Values).then(|| list::as_one_row(nodes));
            let nodes = row.as_ref().unwrap_or(nodes);
            let scales = look.list_zooms().iter().map(|zoom| zoom * usual);
            let fitting = scales.clone().find(|&scale| list::fits_one_row(nodes, look, room / scale));
            let scale = fitting.unwrap_or_else(|| scales.fold(usual, f32::min));
            (scale, list::lay_out(nodes, look, room / scale))
        }
    };
    Picture { scale, ..picture }
}

/// A key that has just gone keeps its size, so that its elements can be seen leaving.
fn outline(before: Option<&Frame>, look: &Look) -> Picture {
    let blank = || Picture {
        scale: look.scale(),
        ..Picture::new(room(false, look) / look.scale(), EMPTY_HEIGHT, Vec::new())
    };
    let picture = before.map_or_else(blank, |frame| lay_out(frame, &[], look));
    let centre = (picture.width / 2.0, picture.height / 2.0);
    let label =
        Sprite::label(Id::Only("missing"), "absent", look.pack.text(Text::Missing), centre, Anchor::Middle);
    Picture { groups: vec![Group { meaning: Meaning::None, sprites: vec![label] }], ..picture }
}
