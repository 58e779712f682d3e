//! A stream: a log of entries under their IDs, how far each group has read, and what each consumer has pending.

use engine::inspect::{GroupView, start_of};
use engine::trace::Event;
use strings::{Strings, Text};

use super::row::{Column, LABEL_HEIGHT, Row};
use super::{TypeDrawing, say};
use crate::frame::Contents;
use crate::layout::flow::{extent, flow, shifted};
use crate::sprite::Id;
use crate::text::label_width;
use crate::{Anchor, Group, Look, Mark, Meaning, Picture, Rect, Sprite, shortened};

pub(super) const DRAWING: TypeDrawing = TypeDrawing {
    type_name: "stream",
    counts: [Text::OneEntry, Text::Entries],
    is_named_by_member: false,
    lay_out,
    caption,
};

const LINE: f32 = 22.0;
const CHIP_HEIGHT: f32 = 18.0;
const PADDING: f32 = 8.0;
const NAME_COLUMNS: usize = 12;

/// An ID's time and sequence number.
fn parts_of(id: &[u8]) -> (u64, u64) {
    let mut numbers = id.split(|&byte| byte == b'-').map(|part| str::from_utf8(part).ok()?.parse().ok());
    (numbers.next().flatten().unwrap_or(0), numbers.next().flatten().unwrap_or(0))
}

fn lay_out(contents: &Contents, look: &Look, width: f32) -> Picture {
    let mut columns = Vec::new();
    for (place, shown) in contents.shown.iter().enumerate() {
        columns.extend(shown.follows_fold.then(|| Column::Fold(String::new(), "…".into())));
        let (above, text) =
            (shortened(&shown.item.name, usize::MAX), start_of(&shown.item.words.join(&b' ')).into());
        columns.push(Column::Item { place, shown, above, text, below: None });
    }
    columns.extend(
        columns.is_empty().then(|| Column::Fold(String::new(), look.strings.text(Text::NoEntries).into())),
    );
    // So many entries must be passed to reach each group's place.
    let passed: Vec<usize> = contents
        .groups
        .iter()
        .map(|group| {
            contents.shown.partition_point(|it| parts_of(&it.item.name) <= parts_of(&group.position))
        })
        .collect();
    // Neighbours stand under each other.
    let mut lanes: Vec<usize> = Vec::new();
    for own in &passed {
        let is_free = |lane: &usize| {
            lanes.iter().zip(&passed).all(|(taken, other)| taken != lane || other.abs_diff(*own) > 2)
        };
        lanes.push((0..).find(is_free).unwrap_or(0));
    }
    let room_below = lanes.iter().max().map_or(0.0, |lane| (lane + 1) as f32 * (LABEL_HEIGHT - 2.0));
    let (mut picture, cells) =
        Row { legends: [None; 2], room_above: LABEL_HEIGHT, room_below }.lay_out(&columns, look, width);
    let markers = contents.groups.iter().zip(passed).zip(lanes).filter_map(|((group, passed), lane)| {
        let (cell, name) =
            (cells.get(passed.saturating_sub(1))?, shortened(start_of(&group.name), NAME_COLUMNS));
        // Within a fold, it has no entry to stand by.
        let is_folded = contents.shown.get(passed).is_some_and(|next| next.follows_fold)
            && contents.shown[passed - 1].item.name != group.position;
        let (text, x, anchor) = match passed {
            0 => (format!("▲ {name}"), cell.x - 7.0, Anchor::Start),
            _ => (format!("{name} ▲"), cell.right() + if is_folded { 25.0 } else { 7.0 }, Anchor::End),
        };
        let at = (x, cell.bottom() + 9.0 + lane as f32 * (LABEL_HEIGHT - 2.0));
        Some(Sprite::label(id_of("at", &group.name, b""), "small marker", &text, at, anchor))
    });
    picture.groups.push(Group { meaning: Meaning::None, sprites: markers.collect() });

    let boxes: Vec<(Vec<Sprite>, Rect)> =
        contents.groups.iter().map(|group| draw_group(group, look, width - 2.0)).collect();
    let places =
        flow(boxes.iter().map(|(_, frame)| (frame.width, frame.height)), width - 2.0, (PADDING, PADDING));
    let (left, top) = ((width - extent(&places).0) / 2.0, picture.height + 6.0);
    for ((sprites, _), place) in boxes.into_iter().zip(&places) {
        let sprites = crate::layout::node::moved(sprites, (left + place.x, top + place.y));
        picture.groups.push(Group { meaning: Meaning::None, sprites });
        picture.height = top + extent(&places).1 + 2.0;
    }
    picture
}

/// No entry's ID starts with a letter.
fn id_of(part: &str, group: &[u8], consumer: &[u8]) -> Id {
    Id::Field([part.as_bytes(), group, b"\0", consumer].concat())
}

/// From the origin, with its frame.
fn draw_group(group: &GroupView, look: &Look, width: f32) -> (Vec<Sprite>, Rect) {
    let name_of = |name: &[u8]| shortened(start_of(name), NAME_COLUMNS);
    let title =
        format!("{} · {}", name_of(&group.name), look.strings.fill(Text::PendingCount, &group.pending));
    let line = |id, class, text: &str, top: f32| {
        Sprite::label(id, class, text, (PADDING, top + CHIP_HEIGHT / 2.0), Anchor::Start)
    };
    let mut sprites = vec![line(id_of("title", &group.name, b""), "small marker", &title, 4.0)];
    let indent =
        group.consumers.iter().map(|it| label_width(&name_of(&it.name))).fold(0.0, f32::max) + 2.0 * PADDING;
    let (mut top, mut right) = (4.0 + LINE, PADDING + label_width(&title));
    for consumer in &group.consumers {
        sprites.push(line(
            id_of("consumer", &group.name, &consumer.name),
            "small",
            &name_of(&consumer.name),
            top,
        ));
        let hidden = consumer.pending - consumer.first_pending.len();
        let ids = consumer.first_pending.iter().map(|id| shortened(id, usize::MAX));
        let texts: Vec<String> = ids.chain((hidden > 0).then(|| format!("+{hidden}"))).collect();
        let chips = flow(
            texts.iter().map(|text| (label_width(text) + 12.0, CHIP_HEIGHT)),
            width - indent - PADDING,
            (4.0, 4.0),
        );
        for (text, chip) in texts.iter().zip(&chips) {
            // It is the same chip under any consumer, so a claimed one glides across.
            let id = Id::Value { field: Some(text.clone().into()), value: group.name.to_vec() };
            sprites.push(Sprite::boxed(id, "chip", shifted(*chip, (indent, top)), text));
        }
        (top, right) = (top + extent(&chips).1.max(CHIP_HEIGHT) + 4.0, right.max(indent + extent(&chips).0));
    }
    let frame = Rect { x: 0.0, y: 0.0, width: right + PADDING, height: top + 2.0 };
    sprites.insert(0, Sprite::boxed(id_of("frame", &group.name, b""), "node", frame, ""));
    (sprites, frame)
}

fn caption(event: &Event, contents: &Contents, strings: &Strings) -> Option<(String, Mark)> {
    match event {
        Event::FieldWritten { .. } => say(Text::EntryAppended, Mark::Added, strings),
        Event::FieldRemoved { .. } if contents.count == 0 => say(Text::StreamStays, Mark::Removed, strings),
        Event::FieldRemoved { .. } => say(Text::EntriesRemoved, Mark::Removed, strings),
        Event::FieldRead(_) => say(Text::EntriesStay, Mark::Read, strings),
        Event::Delivered(_) => say(Text::EntryDelivered, Mark::Read, strings),
        Event::Acknowledged(_) => say(Text::EntryAcknowledged, Mark::Added, strings),
        Event::Claimed(_) => say(Text::EntryClaimed, Mark::Changed, strings),
        Event::GroupChanged => say(Text::GroupChanged, Mark::Changed, strings),
        _ => None,
    }
}
