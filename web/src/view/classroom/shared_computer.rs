//! One computer, and learners who take turns at it.

use playground::App;
use tutorials::Text;

use super::parts::{buttons, heading, paragraph};
use crate::bindings::Button;
use crate::dom::{Tag, html};

pub fn draw(holder: Tag, app: &App) -> Tag {
    let pack = app.pack();
    let part = |title, note, all: &[_]| {
        html("div", "").children([heading(title, pack), paragraph(note, pack), buttons(all, pack)])
    };
    holder
        .child(part(
            Text::TakeAlong,
            Text::TakeAlongNote,
            &[(Button::SaveBackup, Text::ExportAll), (Button::ChooseFile, Text::Import)],
        ))
        .child(part(Text::NewStudent, Text::NewStudentNote, &[(Button::NewStudent, Text::ClearAll)]))
}
