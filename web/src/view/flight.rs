//! An element on its way between cards and terminals, drawn over them.

use engine::Key;
use playground::stage::{Flight, Waypoint};

use crate::animation;
use crate::dom::{Tag, find, html};

pub fn launch(flight: &Flight, card_of: &dyn Fn(&Key) -> Option<Tag>) {
    let last = flight.waypoints.len() - 1;
    let place = |(order, stop): (usize, &Waypoint)| match stop {
        Waypoint::Client(client) => {
            let places =
                [format!("[data-client='{}'] form", client.0), format!("#tabs [data-item='{}']", client.0)];
            places.iter().find_map(|selector| centre(&find("#clients").find(selector)?))
        }
        Waypoint::Channel => centre(&find("#channels").find(".cell.read")?).map(onto_stage),
        Waypoint::Card(key) => {
            let (card, cell) =
                (card_of(key)?, if order == last { ".carried.added" } else { ".ghosts .carried" });
            centre(&card.find(cell).unwrap_or_else(|| card.part(".picture"))).map(onto_stage)
        }
    };
    let points: Vec<(f32, f32)> = flight.waypoints.iter().enumerate().filter_map(place).collect();
    if points.len() > 1 {
        let tag = html("div", "").child(html("span", "").text(&flight.text));
        find("#flights").child(tag.clone());
        animation::fly(&tag, &points);
    }
}

/// `None` for something hidden.
fn centre(tag: &Tag) -> Option<(f32, f32)> {
    let [x, y, width, height] = place_of(tag);
    (width > 0.0).then_some((x + width / 2.0, y + height / 2.0))
}

/// A card that is scrolled out of sight is reached at the stage's edge.
fn onto_stage((x, y): (f32, f32)) -> (f32, f32) {
    let [_, top, _, height] = place_of(&find("#stage"));
    (x, y.max(top).min(top + height))
}

#[expect(clippy::cast_possible_truncation, reason = "lengths on a screen")]
fn place_of(tag: &Tag) -> [f32; 4] {
    let rect = tag.0.get_bounding_client_rect();
    [rect.x(), rect.y(), rect.width(), rect.height()].map(|length| length as f32)
}
