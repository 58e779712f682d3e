//! The card of the channels, above the keys.

use playground::picture::{Look, draw_channels};
use playground::stage::Channels;
use tutorials::Text;

use super::picture::{self, PictureView};
use crate::dom::{Tag, find, html};

/// Gives its title and its card.
pub fn draw(holder: Tag, channels: &Channels, look: &Look) -> (String, Tag) {
    let caption = channels.caption(look.pack).map(|(text, mark)| {
        find("#spoken").text(&text);
        html("p", &format!("caption {}", picture::class_of(mark))).text(&text)
    });
    let title = look.pack.text(Text::Channels);
    let card = holder
        .child(html("header", "").child(html("h2", "").text(title)))
        .child(html("div", "drawing").child(PictureView::default().draw(&draw_channels(channels, look), "")))
        .child(html("footer", "").children(caption));
    (title.into(), card)
}
