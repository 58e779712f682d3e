//! A list's nodes and elements. Nodes wrap into rows, and a long node wraps inside itself.

use engine::inspect::NodeView;
use tutorials::Text;

use super::flow::{extent, flow, shifted};
use super::pointers::{Chain, Link, Spacing};
use super::text::{CELL_HEIGHT, cell_width, label_width};
use super::{Anchor, Detail, Group, Id, Look, Meaning, Picture, Point, Rect, Sprite};
use crate::stage::Nodes;

const NODE_PADDING: f32 = 4.0;
const CELL_GAP: f32 = 3.0;
/// A line of small type: an index, or a node's size.
const LABEL_HEIGHT: f32 = 15.0;
const WIDEST_CELL: f32 = 250.0;

/// A node, or a fold that stands for several, laid out from its own corner.
struct Block<'a> {
    node: Option<&'a NodeView>,
    size: Point,
    sprites: Vec<Sprite>,
}

/// An element with its index, or a number of elements that are folded away.
enum Slot<'a> {
    Element(usize, &'a [u8]),
    Folded(String),
}

/// The blocks, and their places measured from the first one's corner.
fn arrange<'a>(nodes: &'a Nodes, look: &Look, spacing: Spacing, width: f32) -> (Vec<Block<'a>>, Vec<Rect>) {
    let room = width - 2.0 * spacing.margin;
    let mut blocks: Vec<Block> = Vec::new();
    let mut next_position = 0;
    for node in &nodes.shown {
        if node.position > next_position {
            blocks.push(fold(node.position - next_position, blocks.len(), look));
        }
        blocks.push(node_block(node, nodes, look, room));
        next_position = node.position + 1;
    }

    let rects = flow(blocks.iter().map(|block| block.size), room, spacing.gap);
    (blocks, rects)
}

pub(super) fn fits_one_row(nodes: &Nodes, look: &Look, width: f32) -> bool {
    let (_, rects) = arrange(nodes, look, Spacing::of(nodes, look, width), width);
    extent(&rects).1 < top_of_cells(look) + 2.0 * CELL_HEIGHT
}

pub(super) fn lay_out(nodes: &Nodes, look: &Look, width: f32) -> Picture {
    let spacing = Spacing::of(nodes, look, width);
    let (blocks, rects) = arrange(nodes, look, spacing, width);
    let origin = ((width - extent(&rects).0) / 2.0, spacing.top());
    let mut chain = Chain { links: Vec::new(), lane: top_of_cells(look) + CELL_HEIGHT / 2.0, width, spacing };
    let mut groups = Vec::new();
    for (mut block, rect) in blocks.into_iter().zip(rects) {
        let rect = shifted(rect, origin);
        block.sprites.iter_mut().for_each(|sprite| sprite.rect = shifted(sprite.rect, (rect.x, rect.y)));
        chain.links.push(Link { node: block.node.map(|node| node.id), rect });
        groups.push(Group {
            meaning: block.node.map_or(Meaning::None, |_| Meaning::Node),
            sprites: block.sprites,
        });
    }
    groups.insert(0, Group { meaning: Meaning::None, sprites: chain.sprites(nodes, look) });
    Picture::new(width, chain.height(), groups)
}

/// From a node's top to its first line of cells.
fn top_of_cells(look: &Look) -> f32 {
    2.0 + LABEL_HEIGHT * if look.has_details() { 2.0 } else { 1.0 }
}

/// Room for negative indexes.
fn below_cells(look: &Look) -> f32 {
    if look.detail >= Detail::NegativeIndexes { LABEL_HEIGHT } else { NODE_PADDING - 1.0 }
}

fn fold(count: usize, order: usize, look: &Look) -> Block<'static> {
    let text = format!("… {}", look.pack.count(Text::OneNode, Text::Nodes, count));
    let size = (label_width(&text) + 16.0, top_of_cells(look) + CELL_HEIGHT + below_cells(look) + 2.0);
    let rect = Rect { width: size.0, height: size.1, ..Rect::default() };
    Block { node: None, size, sprites: vec![Sprite::boxed(Id::Fold(order), "fold", rect, &text)] }
}

fn node_block<'a>(node: &'a NodeView, nodes: &Nodes, look: &Look, room: f32) -> Block<'a> {
    let room = room - 2.0 * NODE_PADDING;
    let from_tail = |index: usize| format!("-{}", nodes.element_count - index);
    let has_negative_indexes = look.detail >= Detail::NegativeIndexes;
    let slots = slots(node, look);
    let slot_width = |slot: &Slot| match slot {
        Slot::Element(index, value) => {
            let labels = label_width(&index.to_string()).max(if has_negative_indexes {
                label_width(&from_tail(*index))
            } else {
                0.0
            });
            cell_width(value, room.min(WIDEST_CELL)).max(labels)
        }
        Slot::Folded(text) => label_width(text) + 12.0,
    };
    let line_gap = LABEL_HEIGHT + below_cells(look);
    let cells = flow(slots.iter().map(|slot| (slot_width(slot), CELL_HEIGHT)), room, (CELL_GAP, line_gap));

    let size_label = look.has_details().then(|| size_label(node, nodes));
    let (cells_width, cells_height) = extent(&cells);
    let inner_width = cells_width.max(size_label.as_deref().map_or(0.0, label_width));
    let size =
        (inner_width + 2.0 * NODE_PADDING, top_of_cells(look) + cells_height + below_cells(look) + 2.0);
    let frame = Rect { width: size.0, height: size.1, ..Rect::default() };

    let mut sprites =
        vec![Sprite::boxed(Id::Node(node.id), if node.is_plain { "node plain" } else { "node" }, frame, "")];
    let size_at = (NODE_PADDING + 1.0, 2.0 + LABEL_HEIGHT / 2.0);
    sprites.extend(
        size_label.map(|text| Sprite::label(Id::Node(node.id), "small size", &text, size_at, Anchor::Start)),
    );
    for (order, (slot, cell)) in slots.iter().zip(cells).enumerate() {
        let cell = shifted(cell, ((size.0 - cells_width) / 2.0, top_of_cells(look)));
        match slot {
            Slot::Folded(text) => sprites.push(Sprite::boxed(Id::Fold(order), "fold inner", cell, text)),
            &Slot::Element(index, value) => {
                let label = |class, text: String, y| {
                    Sprite::label(Id::Element(index), class, &text, (cell.centre().0, y), Anchor::Middle)
                };
                sprites.push(label("small index", index.to_string(), cell.y - LABEL_HEIGHT / 2.0));
                let meaning = Meaning::Entry(String::from_utf8_lossy(value).into());
                sprites.push(Sprite { meaning, ..Sprite::cell(Id::Element(index), cell, value) });
                sprites.extend(has_negative_indexes.then(|| {
                    label("small from-tail", from_tail(index), cell.bottom() + LABEL_HEIGHT / 2.0 + 1.0)
                }));
            }
        }
    }
    Block { node: Some(node), size, sprites }
}

fn slots<'a>(node: &'a NodeView, look: &Look) -> Vec<Slot<'a>> {
    let folded = |count: usize| (count > 0).then(|| Slot::Folded(look.pack.fill(Text::More, &count)));
    let (mut slots, mut next_index) = (Vec::new(), node.indexes.start);
    for (index, value) in &node.elements {
        slots.extend(folded(index - next_index));
        slots.push(Slot::Element(*index, value));
        next_index = index + 1;
    }
    slots.extend(folded(node.indexes.end - next_index));
    slots
}

/// "2/3 · 21 B".
fn size_label(node: &NodeView, nodes: &Nodes) -> String {
    match nodes.fill().max_count() {
        _ if node.is_plain => format!("plain · {} B", node.bytes),
        Some(most) => format!("{}/{most} · {} B", node.indexes.len(), node.bytes),
        None => format!("{} · {} B", node.indexes.len(), node.bytes),
    }
}
