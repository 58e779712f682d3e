//! The one thing that is open over the page: the menu, the tools or a value. It has an entry in the
//! browser's history, so that Back closes it and stays on the page.

use wasm_bindgen::prelude::*;
use web_sys::{Event, History};

use crate::dom::{self, window};

pub fn start() {
    dom::listen(&window(), "popstate", |_: Event| forget());
}

/// Empty if nothing is open.
pub fn present() -> String {
    dom::root().get("data-open")
}

/// `name` is the id of what opens, and the action of its button.
pub fn open(name: &str) {
    if present().is_empty() {
        history().push_state(&JsValue::TRUE, "").unwrap_throw();
    }
    // The sheets share one close button.
    dom::find(&format!("#{name}")).find("header").map(|header| header.child(dom::find("#close")));
    show(name);
}

pub fn toggle(name: &str) {
    if present() == name { close() } else { open(name) }
}

pub fn close() {
    if present().is_empty() {
        return;
    }
    if history().state().is_ok_and(|state| state.is_truthy()) {
        history().back().unwrap_throw();
    }
    forget();
}

/// Closes it, and leaves the history alone.
pub fn forget() {
    let name = present();
    let had_focus = !name.is_empty() && dom::find(&format!("#{name}")).holds_focus();
    show("");
    if had_focus {
        dom::root()
            .find(&format!("[aria-controls={name}]:not([hidden] *)"))
            .unwrap_or_else(|| dom::find("#stage"))
            .focus();
    }
}

fn show(name: &str) {
    for button in dom::root().attr("data-open", name).find_all(".bar [aria-controls]") {
        let is_its_own = button.get("aria-controls") == name;
        button.state("aria-expanded", is_its_own);
    }
}

fn history() -> History {
    window().history().unwrap_throw()
}
