//! How much room text takes. Pictures use a monospaced font, so nothing needs measuring.

use unicode_width::UnicodeWidthChar;

pub(crate) const CELL_HEIGHT: f32 = 30.0;
/// A column of a value, and of a small label. Common monospaced fonts are 0.6 em wide or less.
const VALUE_COLUMN: f32 = 8.45;
const LABEL_COLUMN: f32 = 6.7;
const CELL_PADDING: f32 = 10.0;

/// A value on one line of at most so many columns, with nothing invisible.
pub fn shortened(value: &[u8], columns: usize) -> String {
    cut(value, |used| used <= columns)
}

/// A value as it fits a cell of this width.
pub(crate) fn fitted(value: &[u8], width: f32) -> String {
    cut(value, |used| width_for(used) <= width + 0.5)
}

fn cut(value: &[u8], fits: impl Fn(usize) -> bool) -> String {
    let text = if value.is_empty() { "\"\"".into() } else { repl::visible(value) };
    if fits(columns(&text)) {
        return text;
    }
    // The ellipsis takes a column.
    let mut used = 1;
    let start = text.chars().take_while(|character| {
        used += character.width().unwrap_or(0);
        fits(used)
    });
    start.chain(['…']).collect()
}

/// By character, as `cut` counts.
pub fn columns(text: &str) -> usize {
    text.chars().filter_map(UnicodeWidthChar::width).sum()
}

fn width_for(columns: usize) -> f32 {
    columns as f32 * VALUE_COLUMN + CELL_PADDING
}

/// The width of a cell that shows the whole value, but no more than `most`.
pub(crate) fn cell_width(value: &[u8], most: f32) -> f32 {
    width_for(columns(&shortened(value, usize::MAX))).max(CELL_HEIGHT).min(most)
}

pub(crate) fn label_width(text: &str) -> f32 {
    columns(text) as f32 * LABEL_COLUMN
}
