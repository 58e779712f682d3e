//! The teacher's guide.

use playground::App;
use tutorials::{Passage, Text};

use super::parts::{buttons, paragraph};
use crate::bindings::Button;
use crate::dom::{Tag, html};
use crate::view::prose::paragraphs;

pub fn draw(holder: Tag, app: &App) -> Tag {
    let pack = app.pack();
    let section = |passage: &Passage| {
        html("section", "").child(html("h3", "").text(&passage.title)).children(paragraphs(&passage.prose))
    };
    match pack.guide.is_empty() {
        true => holder.child(paragraph(Text::StillLoading, pack)),
        false => holder
            .child(html("article", "guide").children(pack.guide.iter().map(section)))
            .child(buttons(&[(Button::Print, Text::Print)], pack)),
    }
}
