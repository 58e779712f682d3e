//! The sheet for sharing and teaching. It shows one view at a time, and all of it is in the second wasm file.

mod address;
mod computer;
mod editor;
mod export;
mod gradebook;
mod guide;
mod homework;
mod parcel;
mod parts;

use playground::{Action, App, Controls, SANDBOX, Teaching};
use tutorials::{Flaw, Pack, Text};
use wasm_bindgen::UnwrapThrowExt;

use crate::dispatcher::{self, dispatch};
use crate::dom::{self, Tag, find};
use crate::{files, overlay};

const LISTED_REFUSALS: usize = 5;

/// `name` is a view's.
pub fn open(name: &str) {
    // It takes the place of the panel's text, and leaves its buttons in reach.
    let controls = find(".panel:not([hidden]) > .controls");
    controls.0.before_with_node_1(&find("#classroom").attr("data-stamp", "").0).unwrap_throw();
    dom::root().attr("data-sheet", name);
    overlay::open("classroom");
    match name {
        "editor" => dispatch(Action::Teach(Teaching::OpenDraft)),
        "homework" => dom::ask_loader("course"),
        "guide" => dom::ask_loader("reference"),
        _ => {}
    }
    dispatch(Action::Wake);
    find("#classroom h2").focus();
}

/// A view is drawn again only when its stamp changes, so that its fields keep what is typed.
pub fn draw(app: &App, controls: &Controls) {
    let (name, sheet, book) = (dom::root().get("data-sheet"), find("#classroom"), app.gradebook());
    let loaded = app.pack().lessons.iter().filter(|lesson| !lesson.body.steps.is_empty()).count();
    let rows: usize = book.tables.iter().map(|table| table.rows.len()).sum();
    let steps = controls.steps_done;
    let (title, stamp, view): (_, _, fn(Tag, &App) -> Tag) = match name.as_str() {
        "share" => (Text::Share, [steps, controls.steps], parcel::draw_share),
        "editor" => (Text::WriteLesson, [0; 2], editor::draw),
        "export" => (Text::Export, [steps, 0], export::draw),
        "homework" => (Text::Homework, [loaded, 0], homework::draw),
        "hand-in" => (Text::HandIn, [steps, 0], homework::draw_hand_in),
        "gradebook" => (Text::HandIns, [rows + book.refused.len(), book.left()], gradebook::draw),
        "guide" => (Text::Guide, [app.pack().guide.len(), 0], guide::draw),
        _ => (Text::SharedComputer, [0; 2], computer::draw),
    };
    let had_focus = sheet.holds_focus();
    let stamp = format!("{} {}", stamp[0], stamp[1]);
    if sheet.get("data-stamp") != stamp {
        homework::remember(&sheet);
        let sheet = sheet.clone().attr("data-stamp", &stamp);
        sheet.part("h2").text(app.pack().text(title));
        view(sheet.part(".tool-list").emptied(), app);
    }
    if name == "editor" {
        editor::follow(app);
    }
    // What had it may have gone, or have been disabled.
    if had_focus && sheet.find(":focus:not(:disabled)").is_none() && dom::document().has_focus() == Ok(true) {
        sheet.part("h2").focus();
    }
}

pub fn list_refusals(holder: Tag, files: &[(String, Flaw)], pack: &Pack) {
    let line = |(name, flaw): &(String, Flaw)| {
        dom::html("span", "refusal").text(&format!("{name}: {}", flaw.sentence(pack)))
    };
    holder.emptied().children(files.iter().take(LISTED_REFUSALS).map(line));
}

pub fn press(name: &str, button: &Tag) {
    let teach = |teaching| dispatch(Action::Teach(teaching));
    match name {
        "copy" => parts::copy(button),
        "enlarge" => _ = button.clone().state("aria-pressed", button.get("aria-pressed") != "true"),
        "save-parcel" => parcel::save(),
        "print" => _ = dom::window().print(),
        "record" => {
            if let Some(route) = dispatcher::read(|app| app.route_to(SANDBOX)) {
                dispatch(Action::Open { pack: None, route, body: None });
                open("editor");
            }
        }
        "copy-lesson"
            if dispatcher::read(App::has_unsaved_draft) == Some(false)
                || dom::confirm(Text::ReplaceDraft) =>
        {
            teach(Teaching::CopyLesson)
        }
        "take-steps" => teach(Teaching::TakeSteps),
        "take-goal" => teach(Teaching::TakeGoal),
        "take-start" => teach(Teaching::TakeStart),
        "try-draft" => {
            let has_namesake = dispatcher::read(|app| !app.namesakes(&find("#draft").value()).is_empty());
            teach(Teaching::SaveDraft {
                replaces: has_namesake == Some(true) && dom::confirm(Text::ReplaceLesson),
            })
        }
        "save-draft" => files::save_text(&find("#draft").value(), "quicklist-lesson.redis"),
        "remove-lesson" if dom::confirm(Text::ConfirmRemove) => teach(Teaching::RemoveLesson),
        "save-transcript" | "save-plain" => export::save(name == "save-plain"),
        "save-csv" => gradebook::save_csv(button),
        "clear-gradebook" => teach(Teaching::ClearGradebook),
        "save-backup" => computer::save_backup(),
        "new-student" if dom::confirm(Text::ConfirmClear) => teach(Teaching::NewStudent),
        _ => {}
    }
}

pub fn submit(form: &Tag) {
    match form.get("data-form").as_str() {
        "links" => {
            let name = dispatcher::read(|app| app.pack().text(Text::Link).to_string()).unwrap_or_default();
            let text = form.part("textarea").value();
            files::hand_over(vec![(name, if text.contains("#l") { Ok(text) } else { Err(Text::BadLink) })])
        }
        "address" => _ = dispatcher::read(|app| address::choose(form, app)),
        "homework" => _ = dispatcher::read(|app| homework::make(form, app)),
        _ => _ = dispatcher::read(|app| homework::hand_in(form, app)),
    }
}
