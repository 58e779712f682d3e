//! A hash as rows of field and value, and a string as one value.

use tutorials::Text;

use super::text::{CELL_HEIGHT, cell_width, fitted};
use super::{Anchor, Group, Id, Look, Meaning, Picture, Rect, Sprite};
use crate::stage::Fields;

const ROW_HEIGHT: f32 = CELL_HEIGHT + 4.0;
/// More fields than this go in several columns, where there is room.
const ROWS_IN_ONE_COLUMN: usize = 6;

pub(super) fn lay_out_hash(fields: &Fields, look: &Look, width: f32) -> Picture {
    let widest = |widths: &mut dyn Iterator<Item = f32>| widths.fold(0.0, f32::max);
    let name_width = widest(&mut fields.shown.iter().map(|(name, _)| cell_width(name, width * 0.45)));
    let value_width =
        widest(&mut fields.shown.iter().map(|(_, value)| roomy_width(value, width - name_width)));
    let column_width = name_width + value_width;
    let wanted_columns = fields.shown.len().div_ceil(ROWS_IN_ONE_COLUMN);
    let columns = (1..=wanted_columns).rfind(|&columns| columns as f32 * column_width <= width).unwrap_or(1);
    let rows = fields.shown.len().div_ceil(columns);
    let left = (width - columns as f32 * column_width) / 2.0;

    let row = |(order, (name, value)): (usize, &(Vec<u8>, Vec<u8>))| {
        let x = left + (order / rows) as f32 * column_width + name_width;
        let cell =
            Rect { x, y: 2.0 + (order % rows) as f32 * ROW_HEIGHT, width: value_width, height: CELL_HEIGHT };
        let sprites = vec![
            Sprite::label(
                Id::Field(name.clone()),
                "field",
                &fitted(name, name_width),
                (x - 8.0, cell.centre().1),
                Anchor::End,
            ),
            Sprite::cell(Id::Value { field: Some(name.clone()), value: value.clone() }, cell, value),
        ];
        let text = |bytes| String::from_utf8_lossy(bytes).into();
        Group { meaning: Meaning::Field { name: text(name), value: text(value) }, sprites }
    };
    let mut groups: Vec<Group> = fields.shown.iter().enumerate().map(row).collect();
    let mut height = rows as f32 * ROW_HEIGHT;
    if fields.count > fields.shown.len() {
        let more = look.pack.fill(Text::More, &(fields.count - fields.shown.len()));
        let label = Sprite::label(Id::Fold(0), "small", &more, (width / 2.0, height + 10.0), Anchor::Middle);
        groups.push(Group { meaning: Meaning::None, sprites: vec![label] });
        height += 20.0;
    }
    Picture::new(width, height, groups)
}

pub(super) fn lay_out_string(value: &[u8], width: f32) -> Picture {
    let cell_width = roomy_width(value, width);
    let rect = Rect { x: (width - cell_width) / 2.0, y: 2.0, width: cell_width, height: CELL_HEIGHT };
    let cell = Sprite::cell(Id::Value { field: None, value: value.into() }, rect, value);
    Picture::new(width, ROW_HEIGHT, vec![Group { meaning: Meaning::None, sprites: vec![cell] }])
}

/// With more padding than a list can spare, and wide enough that a counter gains digits in place.
fn roomy_width(value: &[u8], most: f32) -> f32 {
    (cell_width(value, most) + 12.0).max(64.0).min(most)
}
