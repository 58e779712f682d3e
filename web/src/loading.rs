//! What `web/loader/` calls, as its downloads come or fail.

use playground::{Action, App, Route, fault};
use tutorials::{Pack, Text};
use wasm_bindgen::prelude::*;

use crate::dispatcher::{self, dispatch};
use crate::{dom, start, storage};

/// Shows what an address's fragment names. The first call must bring a language's pack; later ones do if it
/// changes. `body` is the lesson's own file, which a tour does not have.
#[wasm_bindgen]
pub fn open(pack: Option<Box<[u8]>>, fragment: &str, body: Option<Box<[u8]>>) -> Result<(), JsError> {
    let read =
        |bytes: Box<[u8]>| Pack::from_bytes(&bytes).ok_or_else(|| JsError::new("unreadable language file"));
    let (mut pack, route) = (pack.map(read).transpose()?, Route::read(fragment));
    if let Some(mut pack) = pack.take_if(|_| !dispatcher::has_started()) {
        body.as_ref().map(|bytes| pack.add_lesson(&route.lesson, bytes));
        start(pack, &route);
    }
    dispatch(Action::Open { pack, route, body });
    Ok(())
}

/// Runs the lines that were entered before the engine had come. Says whether a prompt was free to take them.
#[wasm_bindgen]
pub fn submit(lines: Vec<String>) -> bool {
    let is_free = dispatcher::read(App::has_free_client) == Some(true);
    if is_free {
        dispatch(Action::SubmitEarly(lines));
    }
    is_free
}

/// Puts a line that is not finished in the prompt.
#[wasm_bindgen]
pub fn continue_typing(typed: String) {
    if let Some(prompt) = dispatcher::prompt() {
        prompt.set_value(&typed);
        prompt.focus();
    }
    dispatch(Action::Edit(typed));
}

/// A lesson's file, for homework to take exercises from.
#[wasm_bindgen]
pub fn add_lesson(language: String, id: String, bytes: Box<[u8]>) {
    dispatch(Action::AddLesson(language, id, bytes));
}

/// A language's summaries of the commands.
#[wasm_bindgen]
pub fn add_reference(language: String, bytes: Box<[u8]>) {
    dispatch(Action::AddReference(language, bytes));
}

/// The page stays where it was, and says why.
#[wasm_bindgen]
pub fn fetch_failed(is_language: bool) {
    dispatch(Action::Open {
        pack: None,
        route: dispatcher::read(App::route).unwrap_or_default(),
        body: None,
    });
    dispatch(Action::Report(if is_language { Text::LanguageFailed } else { Text::LessonFailed }));
}

/// Call it after any uncaught error. If that tore through the app, this says so, and where it can it
/// restarts the page without the command at fault.
#[wasm_bindgen]
pub fn rescue() -> bool {
    let (is_broken, message) = (dispatcher::is_broken(), dom::find("#crashed"));
    if is_broken && message.0.has_attribute("hidden") {
        message.show(true);
        if fault::leave_note(&storage::StorageArea::Tab) {
            dom::window().location().reload().unwrap_throw();
        }
    }
    is_broken
}
