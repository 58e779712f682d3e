//! A card in one language, at one size.

use engine::trace::Event;
use tutorials::{Pack, Text};

use super::caption::caption;
use super::sight::start_of;
use super::{Card, Nodes, Shape, Sight};
use crate::picture::{self, Look, Mark, Picture, shortened};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Exists,
    /// Missing, and a client waits for it.
    Awaited,
    /// The last command deleted the key or did not find it. The card goes with the next one.
    Missing,
}

pub struct CardView {
    /// With invisible characters made visible.
    pub name: String,
    pub presence: Presence,
    pub badges: Vec<String>,
    /// "6 elements · 3 nodes".
    pub summary: String,
    /// The command returned the length.
    pub is_summary_read: bool,
    pub is_list: bool,
    /// Two such cards share a row.
    pub is_half_width: bool,
    pub picture: Picture,
    pub caption: Option<(String, Mark)>,
    /// Why the nodes are the size that they are.
    pub footnote: Option<String>,
    /// Client numbers, in the order that they will be served.
    pub waiters: Vec<u32>,
}

impl Card {
    /// With `old_look`, which is how the card was last drawn, the picture moves on from that one.
    pub fn view(&self, key: &[u8], look: &Look, old_look: Option<&Look>) -> CardView {
        let pack = look.pack;
        let nodes = match &self.now {
            Some(Sight { shape: Shape::List(nodes), .. }) => Some(nodes),
            _ => None,
        };
        let story = self.story.as_ref();
        let mut badges = Vec::new();
        if let Some(sight) = &self.now {
            badges.extend((look.has_details() || nodes.is_none()).then(|| sight.type_name.into()));
            badges.extend(look.has_details().then(|| sight.encoding.into()));
            badges.extend(sight.expires.then(|| pack.text(Text::Expires).into()));
        }
        CardView {
            name: shortened(&start_of(key), usize::MAX),
            presence: match self.now {
                Some(_) => Presence::Exists,
                None if self.waiters.is_empty() => Presence::Missing,
                None => Presence::Awaited,
            },
            badges,
            summary: self.now.as_ref().map(|sight| summary(&sight.shape, pack)).unwrap_or_default(),
            is_summary_read: story.is_some_and(|story| story.events.last() == Some(&Event::LengthRead)),
            is_list: nodes.is_some(),
            is_half_width: self
                .now
                .as_ref()
                .or(self.before.as_ref())
                .is_some_and(|sight| picture::is_half_width(sight, look)),
            picture: picture::draw(
                self.before.as_ref(),
                self.now.as_ref(),
                story,
                look,
                old_look.filter(|_| self.moves),
            ),
            caption: story.and_then(|story| caption(story, self.now.as_ref(), pack)),
            footnote: nodes.map(|nodes| footnote(nodes, pack)),
            waiters: self.waiters.clone(),
        }
    }
}

fn summary(shape: &Shape, pack: &Pack) -> String {
    match shape {
        Shape::List(nodes) => {
            let elements = pack.count(Text::OneElement, Text::Elements, nodes.element_count);
            format!("{elements} · {}", pack.count(Text::OneNode, Text::Nodes, nodes.node_count))
        }
        Shape::Hash(fields) => pack.count(Text::OneField, Text::Fields, fields.count),
        Shape::String { len, .. } => pack.count(Text::OneByte, Text::Bytes, *len),
    }
}

fn footnote(nodes: &Nodes, pack: &Pack) -> String {
    let fill = nodes.fill();
    let size = match fill.max_count() {
        Some(count) => pack.fill(Text::TeachingSize, &count),
        None => pack.fill(Text::ByteSize, &(fill.max_bytes() / 1024)),
    };
    if fill == nodes.configured_fill { size } else { format!("{size} {}", pack.text(Text::KeptSize)) }
}
