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
const CARD_INSET: f32 = 22.0;
const CARD_GAP: f32 = 12.0;
const EMPTY_HEIGHT: f32 = 48.0;

/// All that a drawing depends on, besides its data.
#[derive(Clone, Copy)]
pub struct Look<'a> {
    pub pack: &'a Pack,
    pub viewport: Viewport,
    pub details: bool,
}

pub(crate) fn draw(
    before: Option<&Sight>,
    now: Option<&Sight>,
    story: Option<&Story>,
    look: &Look,
    is_half_width: bool,
    animate: bool,
) -> Picture {
    let scale = match look.viewport.width {
        _ if !look.viewport.is_wide() => 1.0,
        ..1300.0 => 1.25,
        _ => 1.75,
    };
    let card_width = if is_half_width { (look.viewport.width - CARD_GAP) / 2.0 } else { look.viewport.width };
    let width = (card_width - CARD_INSET).max(200.0) / scale;
    let lay_out = |sight: &Sight| match &sight.shape {
        Shape::List(nodes) => list::lay_out(nodes, look, width),
        Shape::Hash(hash) => fields::lay_out_hash(hash, look, width),
        Shape::String { start, .. } => fields::lay_out_string(start, width),
    };

    let old = before.filter(|_| animate || now.is_none()).map(lay_out);
    // A key that has just gone keeps its height, so that its elements can be seen leaving.
    let empty = || outline(look, width, old.as_ref().map_or(EMPTY_HEIGHT, |old| old.height));
    let mut picture = Picture { scale, ..now.map_or_else(empty, lay_out) };
    if let Some(story) = story.filter(|story| !story.cut_short) {
        storyboard::mark(&mut picture, &story.events);
        if animate && !story.events.is_empty() {
            storyboard::animate(old.unwrap_or_default(), &mut picture, &story.events);
        }
    }
    picture
}

fn outline(look: &Look, width: f32, height: f32) -> Picture {
    let label = Sprite::label(
        Id::Only("missing"),
        "absent",
        look.pack.text(Text::Missing),
        (width / 2.0, height / 2.0),
        Anchor::Middle,
    );
    Picture::new(width, height, vec![Group { meaning: Meaning::None, sprites: vec![label] }])
}
