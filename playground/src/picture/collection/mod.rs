//! Sets, sorted sets, streams and arrays. Their drawings show contents, and not Redis's layout in memory.

mod array;
mod row;
mod set;
mod sorted_set;
mod stream;

use engine::trace::Event;
use tutorials::{Pack, Text};

use super::{Look, Mark, Picture};
use crate::stage::Contents;

/// All that the page knows of one type.
pub(crate) struct Kind {
    /// As TYPE answers.
    type_name: &'static str,
    /// One item, and several.
    counts: [Text; 2],
    /// A tap opens an item's name, and not its words.
    pub is_named_by_member: bool,
    lay_out: fn(&Contents, &Look, f32) -> Picture,
    /// What a change's last telling event means.
    caption: fn(&Event, &Contents, &Pack) -> Option<(String, Mark)>,
    /// A command that adds an item. `{key}` and `{number}` are filled in.
    pub push: &'static str,
}

const KINDS: [&Kind; 4] = [&set::KIND, &sorted_set::KIND, &stream::KIND, &array::KIND];

pub(crate) fn kind_of(type_name: &str) -> &'static Kind {
    KINDS.into_iter().find(|kind| kind.type_name == type_name).expect("every type has a drawing")
}

pub(super) fn lay_out(contents: &Contents, look: &Look, width: f32) -> Picture {
    (contents.kind.lay_out)(contents, look, width)
}

pub(crate) fn summary(contents: &Contents, pack: &Pack) -> String {
    pack.count(contents.kind.counts[0], contents.kind.counts[1], contents.count)
}

pub(crate) fn caption(events: &[Event], contents: &Contents, pack: &Pack) -> Option<(String, Mark)> {
    let is_source = events.contains(&Event::Combined) && events.iter().all(Event::is_read);
    // A change matters more than the reads around it.
    let (changes, reads) = (events.iter().rev().filter(|it| !it.is_read()), events.iter().rev());
    match is_source {
        true => say(Text::SourceOfResult, Mark::Read, pack),
        false => changes.chain(reads).find_map(|event| (contents.kind.caption)(event, contents, pack)),
    }
}

fn say(text: Text, mark: Mark, pack: &Pack) -> Option<(String, Mark)> {
    Some((pack.text(text).into(), mark))
}
