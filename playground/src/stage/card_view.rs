//! A card in one language, at one size.

use std::rc::Rc;

use engine::Millis;
use engine::inspect::{ListFrame, start_of};
use engine::trace::{Cost, Event};
use tutorials::Text;

use super::caption::caption;
use super::{Card, Frame, Shape};
use crate::picture::{self, Look, Mark, Picture, Scene, Start, Style, Zoom, shortened};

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
    /// Each says whether it has just changed.
    pub badges: Vec<(String, bool)>,
    pub lives_until: Option<Millis>,
    /// "6 elements · 3 nodes".
    pub summary: String,
    /// The command returned the length.
    pub is_summary_read: bool,
    pub is_list: bool,
    /// Some of its elements are not drawn.
    pub is_folded: bool,
    /// Two such cards share a row.
    pub is_half_width: bool,
    pub picture: Picture,
    /// The picture moves on from the same data in another style.
    pub is_morphing: bool,
    pub is_changed: bool,
    pub caption: Option<(String, Mark)>,
    /// The last command's big-O, and the work that it did here if the engine works as Redis does.
    pub cost: Option<(String, Option<Cost>)>,
    /// The last command can be shown in so many steps, and this many are done.
    pub steps: usize,
    pub step: Option<usize>,
    /// Why the nodes are the size that they are.
    pub footnote: Option<String>,
    /// Its nodes are of another size than a new list's would be.
    pub can_be_rebuilt: bool,
    /// Client numbers in the order that they will be served, each with the end of its wait.
    pub waiters: Vec<(u32, Option<Millis>)>,
}

impl CardView {
    /// In words alone, and empty if the last command did not touch the key.
    pub fn describe_change(&self) -> String {
        let caption = self.caption.as_ref().map(|(text, _)| text.as_str());
        let parts = [&self.name, ": ", caption.unwrap_or_default(), " ", &self.summary, "\n"];
        if caption.is_some() || self.is_changed { parts.concat() } else { String::new() }
    }
}

impl Card {
    pub fn shows_same_change(&self, other: &Self) -> bool {
        self.moment == other.moment && self.has_same_change(other)
    }

    fn has_same_change(&self, other: &Self) -> bool {
        self.change.as_ref().map(Rc::as_ptr) == other.change.as_ref().map(Rc::as_ptr)
    }

    /// With `drawn`, which is what the page shows of this key, the picture moves on from that.
    pub fn view(&self, key: &[u8], look: &Look, drawn: Option<(&Self, Style)>) -> CardView {
        let (pack, scene) = (look.pack, self.scene());
        let (before, now, events) = (scene.0.as_deref(), scene.1.as_deref(), scene.2);
        let list = now.and_then(Frame::list);
        let nodes = list.filter(|_| look.style.zoom != Zoom::Values);

        let old_frame = drawn.and_then(|(old, _)| old.scene().1);
        let start = drawn.and_then(|(old, style)| {
            let plays = if self.has_same_change(old) {
                old.moment.is_some() && self.moment > old.moment
            } else {
                self.moves
            };
            match old_frame.as_deref() {
                _ if plays && !events.is_empty() => Some(Start { frame: before, style, events }),
                frame
                    if self.has_same_change(old)
                        && old.moment == self.moment
                        && style.viewport == look.style.viewport =>
                {
                    Some(Start { frame: Some(frame?), style, events: &[] })
                }
                _ => None,
            }
        });
        let whole_change = self.change.as_ref().filter(|_| self.moment.is_none());

        CardView {
            name: shortened(start_of(key), usize::MAX),
            presence: match self.now {
                Some(_) => Presence::Exists,
                None if self.waiters.is_empty() => Presence::Missing,
                None => Presence::Awaited,
            },
            badges: now.map(|now| badges(before, now, look)).unwrap_or_default(),
            lives_until: self.now.as_ref().and_then(|frame| frame.lives_until),
            summary: now.map(|frame| summary(&frame.shape, look)).unwrap_or_default(),
            is_summary_read: events.last() == Some(&Event::LengthRead),
            is_list: self.now.as_ref().or(self.before.as_ref()).is_some_and(|frame| frame.list().is_some()),
            is_folded: list.zip(now).is_some_and(|(list, frame)| frame.cells() < list.element_count),
            is_half_width: now.or(before).is_some_and(|frame| picture::is_half_width(frame, look)),
            is_morphing: start.as_ref().is_some_and(|start| start.events.is_empty()),
            picture: picture::draw(
                &Scene { before, now, events, pointed: self.pointed.as_ref() },
                look,
                start,
            ),
            is_changed: self.change.as_ref().is_some_and(|change| !change.story.events.is_empty()),
            caption: match self.moment {
                Some(0) => Some((pack.text(Text::BeforeCommand).into(), Mark::None)),
                _ => self
                    .change
                    .as_ref()
                    .and_then(|_| caption(events, whole_change.map(|it| &**it), now, look)),
            },
            cost: self.change.as_ref().filter(|_| now.or(before).is_some()).and_then(|change| {
                Some((
                    tutor::big_o(change.growth?, pack).into(),
                    now.or(before)?.contents().is_none().then_some(change.story.cost),
                ))
            }),
            steps: self.moments().len().saturating_sub(1),
            step: self.moment,
            footnote: nodes.map(|nodes| footnote(nodes, look)).or_else(|| {
                now?.contents().filter(|_| look.has_details()).map(|_| pack.text(Text::OnlyContents).into())
            }),
            can_be_rebuilt: nodes.and_then(|nodes| nodes.fill).is_some_and(|fill| fill != look.style.fill),
            waiters: self.waiters.clone(),
        }
    }

    /// The value before and after the events that are shown, which may be one step of the change.
    fn scene(&self) -> (Option<Rc<Frame>>, Option<Rc<Frame>>, &[Event]) {
        let moments = if self.moment.is_some() { self.moments() } else { Vec::new() };
        let Some(place) = self.moment.filter(|&place| place < moments.len()) else {
            return (self.before.clone(), self.now.clone(), self.events());
        };
        let ((start, before), (end, now)) = (&moments[place.saturating_sub(1)], &moments[place]);
        (before.clone(), now.clone(), &self.events()[*start..*end])
    }
}

/// A list's drawing shows its encoding, so its badges wait under Details.
fn badges(before: Option<&Frame>, now: &Frame, look: &Look) -> Vec<(String, bool)> {
    let old = before.filter(|before| before.type_name == now.type_name && before.encoding != now.encoding);
    let encoding =
        old.map_or_else(|| now.encoding.into(), |old| format!("{} → {}", old.encoding, now.encoding));
    let badges = [(now.type_name.into(), false), (encoding, old.is_some())].into_iter();
    let shown = match now.shape {
        _ if now.encoding == now.type_name => 1,
        _ if look.has_details() => 2,
        Shape::Hash(_) => 2,
        Shape::String { .. } | Shape::Collection(_) => 1,
        Shape::List(_) => 0,
    };
    badges.take(shown).collect()
}

fn summary(shape: &Shape, look: &Look) -> String {
    let pack = look.pack;
    match shape {
        Shape::List(list) => {
            let elements = pack.count(Text::OneElement, Text::Elements, list.element_count);
            let nodes = pack.count(Text::OneNode, Text::Nodes, list.node_count);
            if look.style.zoom == Zoom::Values { elements } else { format!("{elements} · {nodes}") }
        }
        Shape::Hash(fields) => pack.count(Text::OneField, Text::Fields, fields.count),
        Shape::Collection(contents) => picture::collection::summary(contents, pack),
        Shape::String { len, .. } => pack.count(Text::OneByte, Text::Bytes, *len),
    }
}

fn footnote(list: &ListFrame, look: &Look) -> String {
    let (pack, fill) = (look.pack, list.fill.unwrap_or(look.style.fill));
    let size = match fill.max_count() {
        Some(count) => pack.fill(Text::TeachingSize, &count),
        None => pack.fill(Text::ByteSize, &(fill.max_bytes() / 1024)),
    };
    let remarks = [
        (fill != look.style.fill, Text::KeptSize),
        (list.nodes.iter().any(|node| node.compressed_bytes.is_some()), Text::CompressedNodes),
    ];
    remarks.iter().filter(|(holds, _)| *holds).fold(size, |text, (_, remark)| text + " " + pack.text(*remark))
}
