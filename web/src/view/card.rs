//! One key: its name, its picture, and why the picture changed.

use playground::picture::Look;
use playground::stage::{CardView, Presence};
use tutorials::Text;

use super::picture;
use crate::dom::{Tag, html};

pub fn draw(key: &[u8], card: &CardView, look: &Look) -> Tag {
    let pack = look.pack;
    let details = card.is_list.then(|| {
        let button = html("button", "").attr("type", "button").attr("data-action", "details");
        button
            .attr("aria-expanded", if look.has_details() { "true" } else { "false" })
            .text(pack.text(Text::Details))
    });
    let header = html("header", "")
        .child(html("h2", "").attr("translate", "no").text(&card.name))
        .child(html("span", "badges").children(card.badges.iter().map(|badge| html("span", "").text(badge))))
        .child(
            html("span", if card.is_summary_read { "summary read" } else { "summary" }).text(&card.summary),
        )
        .children(details);

    let waiter = |client: &u32| {
        html("p", "waiter").attr("data-waiter", &client.to_string()).text(pack.text(Text::Waiter))
    };
    let caption = card
        .caption
        .as_ref()
        .map(|(text, mark)| html("p", &format!("caption {}", picture::class_of(*mark))).text(text));
    let footer = html("footer", "")
        .children(card.waiters.iter().map(waiter))
        .children(caption)
        .children(card.footnote.as_deref().map(|footnote| html("p", "footnote").text(footnote)));

    // A key that has gone keeps its card for a moment, but is no longer a key's drawing.
    let naming = if card.presence == Presence::Missing { "data-missing-key" } else { "data-key" };
    html("article", if card.is_half_width { "card half" } else { "card" })
        .attr(naming, &String::from_utf8_lossy(key))
        .flag("data-absent", card.presence != Presence::Exists)
        .flag("data-changed", card.caption.is_some())
        .child(header)
        // As a flex item itself, the picture would lay every card out again on each frame of its motion.
        .child(html("div", "").child(picture::draw(&card.picture)))
        .child(footer)
}
