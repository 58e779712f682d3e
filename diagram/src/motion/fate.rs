//! Follows one element through the events. Comparing pictures could not tell which of two equal
//! values `LREM` took.

use engine::End;
use engine::trace::Event;

use crate::Mark;

/// Where an element of the new picture came from.
pub(super) struct Origin {
    /// Its index in the old picture, unless it is new or replaced.
    pub index: Option<usize>,
    pub mark: Mark,
    /// Of a new element: its event's place in the story.
    pub inserted_by: Option<usize>,
}

pub(super) fn origin(mut index: usize, events: &[Event]) -> Origin {
    let mut mark = Mark::None;
    for (order, event) in events.iter().enumerate().rev() {
        match event {
            Event::Inserted { index: at, .. } if *at == index => {
                return Origin { index: None, mark: Mark::Added, inserted_by: Some(order) };
            }
            Event::Replaced { index: at } if *at == index => {
                return Origin { index: None, mark: Mark::Changed, inserted_by: None };
            }
            Event::Inserted { index: at, .. } if *at < index => index -= 1,
            Event::Removed { range, .. } if range.start <= index => index += range.len(),
            Event::Read(range) | Event::Kept(range) if range.contains(&index) => mark = Mark::Read,
            Event::Stepped { range, .. } | Event::Compared { range, .. }
                if range.contains(&index) && mark == Mark::None =>
            {
                mark = Mark::Walked
            }
            _ => {}
        }
    }
    Origin { index: Some(index), mark, inserted_by: None }
}

/// The place in the story of the event that took an element of the old picture, if one did.
pub(super) fn taken_by(mut index: usize, events: &[Event]) -> Option<usize> {
    events.iter().position(|event| {
        match event {
            Event::KeyRemoved(_) => return true,
            Event::Replaced { index: at } if *at == index => return true,
            Event::Removed { range, .. } if range.contains(&index) => return true,
            Event::Removed { range, .. } if range.end <= index => index -= range.len(),
            Event::Inserted { index: at, .. } if *at <= index => index += 1,
            _ => {}
        }
        false
    })
}

/// The end at which an event happened, if it was a push or a pop.
pub(super) fn end_of(order: usize, events: &[Event]) -> Option<End> {
    events[..order]
        .iter()
        .rev()
        .find_map(|event| if let Event::AtEnd(end) = event { Some(*end) } else { None })
}

/// The element that this event inserted or removed travels between lists.
pub(super) fn is_carried(order: usize, events: &[Event]) -> bool {
    let is_at_end = |event: &Event| matches!(event, Event::AtEnd(_));
    match events[order] {
        Event::Inserted { .. } => {
            events[..order].iter().rev().skip_while(|event| !is_at_end(event)).nth(1) == Some(&Event::Carried)
        }
        _ => {
            events[order..].iter().take_while(|event| !is_at_end(event)).any(|event| *event == Event::Carried)
        }
    }
}
