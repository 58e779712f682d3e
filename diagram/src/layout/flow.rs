//! Puts things in rows, as words go in lines.

use crate::{Point, Rect};

/// Places boxes of these sizes from the origin, in rows no wider than `width`.
pub(super) fn flow(sizes: impl IntoIterator<Item = Point>, width: f32, gap: Point) -> Vec<Rect> {
    let mut rects: Vec<Rect> = Vec::new();
    for size in sizes {
        let (x, y) = match rects.last() {
            None => (0.0, 0.0),
            Some(last) if last.right() + gap.0 + size.0 <= width + 0.5 => (last.right() + gap.0, last.y),
            Some(_) => (0.0, extent(&rects).1 + gap.1),
        };
        rects.push(Rect { x, y, width: size.0, height: size.1 });
    }
    rects
}

/// The far corner of all the boxes.
pub(super) fn extent(rects: &[Rect]) -> Point {
    rects.iter().fold((0.0, 0.0), |(x, y), rect| (rect.right().max(x), rect.bottom().max(y)))
}

pub(super) fn shifted(rect: Rect, (x, y): Point) -> Rect {
    Rect { x: rect.x + x, y: rect.y + y, ..rect }
}
