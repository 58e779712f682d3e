//! The card of the channels, above the keys.

use diagram::{Channels, Look, draw_channels};
use tutorials::Text;

use super::picture::{self, PictureView};
use crate::dom::{Tag, find, html};

/// Gives its title and its card.
pub fn draw(holder: Tag, channels: &Channels, look: &Look) -> (String, Tag) {
    let caption = channels.caption(look.strings).map(|(text, mark)| {
        find("#spoken").text(&text);
        html("p", &format!("caption {}", picture::class_of(mark))).text(&text)
    });
    let title = look.strings.text(Text::Channels);
    let card = holder
        .child(html("header", "").child(html("h2", "").text(title)))
        .child(html("div", "drawing").child(PictureView::default().draw(&draw_channels(channels, look), "")))
        .child(html("footer", "").children(caption));
    (title.into(), card)
}
