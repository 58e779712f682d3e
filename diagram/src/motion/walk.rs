//! Redis's way to an element, as outlines that light up one after another.

use std::ops::Range;

use engine::End;
use engine::trace::Event;

use super::AT_REST;
use crate::sprite::Id;
use crate::{Motion, Picture, Pose, Rect, Sprite};

// In milliseconds. A long walk takes quicker steps.
const STEP: f32 = 170.0;
const LONGEST_WALK: f32 = 1000.0;
const GLOW: f32 = 420.0;
/// A trim shows all that it keeps at once, before the rest goes.
const KEPT_GLOW: f32 = 1000.0;
const MARGIN: f32 = 2.0;

pub(super) fn only_reads(events: &[Event]) -> bool {
    !events
        .iter()
        .any(|event| matches!(event, Event::Inserted { .. } | Event::Removed { .. } | Event::Replaced { .. }))
}

/// Positions hold only while no node has come or gone.
pub(super) fn was_hopped(sprite: &Sprite, events: &[Event]) -> bool {
    let is_restructured =
        events.iter().any(|event| matches!(event, Event::Inserted { .. } | Event::Removed { .. }));
    !is_restructured
        && events
            .iter()
            .any(|event| matches!(event, Event::Hopped { nodes, .. } if overlap(nodes, &sprite.nodes)))
}

/// For the walks before the first change, with how long the change must wait for them.
pub(super) fn probes(picture: &Picture, events: &[Event], zoom: f32) -> (Vec<Sprite>, f32) {
    let (mut probes, mut time) = (Vec::new(), 0.0);
    for event in events.iter().take_while(|&event| only_reads(std::slice::from_ref(event))) {
        let (from, is_passed): (_, &dyn Fn(&&Sprite) -> bool) = match event {
            Event::Hopped { from, nodes } => (Some(*from), &|sprite| overlap(nodes, &sprite.nodes)),
            Event::Stepped { from, range } | Event::Compared { from, range } => {
                (Some(*from), &|sprite| overlap(range, &sprite.elements))
            }
            Event::Kept(range) => (None, &|sprite| overlap(range, &sprite.elements)),
            _ => continue,
        };
        let mut passed: Vec<Rect> = picture.sprites().filter(is_passed).map(|sprite| sprite.rect).collect();
        if from == Some(End::Tail) {
            passed.reverse();
        }
        let (step, duration) = match from {
            Some(_) => (STEP.min(LONGEST_WALK / passed.len() as f32), GLOW),
            None => (0.0, KEPT_GLOW),
        };
        for rect in passed {
            let pose = Pose { scale: (zoom, zoom), ..AT_REST };
            let rect = Rect {
                x: rect.x - MARGIN,
                y: rect.y - MARGIN,
                width: rect.width + 2.0 * MARGIN,
                height: rect.height + 2.0 * MARGIN,
            };
            let motion = Some(Motion { from: pose, to: pose, delay: time, duration });
            probes.push(Sprite { motion, ..Sprite::boxed(Id::Only("probe"), "probe", rect, "") });
            time += step;
        }
        time += duration / 2.0;
    }
    (probes, time)
}

pub(super) fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start.max(other.start) < one.end.min(other.end)
}
