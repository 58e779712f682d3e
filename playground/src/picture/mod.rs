//! A value as shapes with places, and how each one moves there. `web` turns these into SVG.
//!
//! Lengths are in units of the picture, in which a value's type is 14 high. On a large screen a
//! unit is more than a pixel.

mod fate;
mod fields;
mod flow;
mod list;
mod pointers;
mod sprite;
mod storyboard;
mod text;

use engine::trace::Story;
use sprite::Id;
pub use sprite::{Anchor, Figure, Group, Mark, Meaning, Motion, Picture, Point, Pose, Rect, Sprite};
pub(crate) use text::shortened;
use tutorials::{Pack, Text};

use crate::stage::{Shape, Sight, Viewport};

/// A card's padding and border on both sides, and the space between two cards, as in the styles.
const CARD_INSET: f32 = 14.0;
const CARD_GAP: f32 = 12.0;
const EMPTY_HEIGHT: f32 = 48.0;

/// All that a drawing depends on, besides its data.
#[derive(Clone, Copy)]
pub struct Look<'a> {
    pub pack: &'a Pack,
    pub viewport: Viewport,
    pub detail: Detail,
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
        self.detail == Detail::Everything
    }

    /// The usual number of pixels to a unit.
    fn scale(&self) -> f32 {
        match self.viewport.width {
            _ if !self.viewport.is_wide() => 1.0,
            ..1300.0 => 1.25,
            _ => 1.75,
        }
    }

    /// Multiples of the usual scale that a list may take, largest first. None makes a value's type under 14 pixels.
    fn list_zooms(&self) -> &'static [f32] {
        match self.detail {
            _ if !self.viewport.is_wide() => &[1.0],
            Detail::Everything => &[1.0, 0.9, 0.8],
            _ => &[1.3, 1.15, 1.0, 0.9, 0.8],
        }
    }
}

/// `now` as it stands, or the outline that `before` left. With `old_look`, which is how `before`
/// was drawn, the sprites say how to arrive from that picture.
pub(crate) fn draw(
    before: Option<&Sight>,
    now: Option<&Sight>,
    story: Option<&Story>,
    look: &Look,
    old_look: Option<&Look>,
) -> Picture {
    let mut picture = now.map_or_else(|| outline(before, look), |sight| lay_out(sight, look));
    if let Some(story) = story.filter(|story| !story.cut_short && !story.events.is_empty()) {
        storyboard::mark(&mut picture, &story.events);
        if let Some(old_look) = old_look {
            let old = before.map(|sight| lay_out(sight, old_look));
            storyboard::animate(old, &mut picture, &story.events);
        }
    }
    picture
}

/// Hashes and strings are narrow, so on a wide screen two share a row.
pub(crate) fn is_half_width(sight: &Sight, look: &Look) -> bool {
    look.viewport.is_wide() && !matches!(sight.shape, Shape::List(_))
}

/// In pixels.
fn room(is_half_width: bool, look: &Look) -> f32 {
    let card = if is_half_width { (look.viewport.width - CARD_GAP) / 2.0 } else { look.viewport.width };
    (card - CARD_INSET).max(200.0)
}

fn lay_out(sight: &Sight, look: &Look) -> Picture {
    let (room, usual) = (room(is_half_width(sight, look), look), look.scale());
    let (scale, picture) = match &sight.shape {
        Shape::Hash(hash) => (usual, fields::lay_out_hash(hash, look, room / usual)),
        Shape::String { start, .. } => (usual, fields::lay_out_string(start, room / usual)),
        // As large as still fits one row.
        Shape::List(nodes) => {
            let scales = look.list_zooms().iter().map(|zoom| zoom * usual);
            let fitting = scales.clone().find(|&scale| list::fits_one_row(nodes, look, room / scale));
            let scale = fitting.unwrap_or_else(|| scales.fold(usual, f32::min));
            (scale, list::lay_out(nodes, look, room / scale))
        }
    };
    Picture { scale, ..picture }
}

/// A key that has just gone keeps its size, so that its elements can be seen leaving.
fn outline(before: Option<&Sight>, look: &Look) -> Picture {
    let blank = || Picture {
        scale: look.scale(),
        ..Picture::new(room(false, look) / look.scale(), EMPTY_HEIGHT, Vec::new())
    };
    let picture = before.map_or_else(blank, |sight| lay_out(sight, look));
    let centre = (picture.width / 2.0, picture.height / 2.0);
    let label =
        Sprite::label(Id::Only("missing"), "absent", look.pack.text(Text::Missing), centre, Anchor::Middle);
    Picture { groups: vec![Group { meaning: Meaning::None, sprites: vec![label] }], ..picture }
}
