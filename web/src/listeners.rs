//! Events to actions.

use playground::{Action, Route};
use wasm_bindgen::prelude::*;
use web_sys::{ClipboardEvent, Element, Event, HtmlInputElement, HtmlSelectElement, KeyboardEvent};

use crate::dispatcher::{self, dispatch};
use crate::dom::{self, Tag, listen};
use crate::view::prompt;
use crate::{storage, theme};

/// The key code of any key that an input method has taken.
const INPUT_METHOD_KEY: u32 = 229;

pub fn start() {
    listen(&dom::document(), "click", on_click);
    listen(&dom::document(), "keydown", on_key);
    listen(&prompt().0, "input", |_: Event| dispatch(Action::Edit));
    listen(&prompt().0, "paste", on_paste);
    // On submit and not on Enter, because the Enter that confirms a composition is no submit.
    listen(&dom::find(".terminal form").0, "submit", |event: Event| {
        event.prevent_default();
        dispatch(Action::Submit(field().value()));
        prompt().focus();
    });
    listen(&dom::find("#language").0, "change", |_: Event| {
        let language = dom::find("#language").cast::<HtmlSelectElement>().value();
        storage::write_choice(storage::LANGUAGE, &language);
        if let Some(route) = dispatcher::route() {
            // The loader hears the change, and fetches the language.
            dom::window().location().replace(&Route { language, ..route }.to_string()).unwrap_throw();
        }
    });
}

fn field() -> HtmlInputElement {
    prompt().cast()
}

fn on_click(event: Event) {
    let Some(target) = event.target().and_then(|target| target.dyn_into::<Element>().ok()) else { return };
    let closest = |selector| target.closest(selector).unwrap_throw().map(Tag);
    let button = closest("[data-action]");
    let name = button.as_ref().and_then(|button| button.0.get_attribute("data-action")).unwrap_or_default();
    set_menu(name == "menu" && !is_menu_open());
    match name.as_str() {
        "next" => dispatch(Action::Next),
        "back" => dispatch(Action::Back),
        "play" => dispatch(Action::TogglePlay),
        "restore" => dispatch(Action::RestoreLesson),
        "details" => dispatch(Action::ToggleDetails),
        "theme" => theme::toggle(),
        "cancel" => {
            dispatch(Action::Cancel);
            prompt().focus();
        }
        "suggest" => {
            dispatch(Action::Suggest(button.and_then(|button| button.0.text_content()).unwrap_or_default()));
            prompt().focus();
        }
        _ if closest(".terminal").is_some() && closest("summary").is_none() && !dom::has_selection() => {
            prompt().focus()
        }
        _ => {}
    }
}

fn is_menu_open() -> bool {
    dom::find(".menu-button").0.get_attribute("aria-expanded").as_deref() == Some("true")
}

fn set_menu(is_open: bool) {
    dom::find(".menu-button").attr("aria-expanded", if is_open { "true" } else { "false" });
}

fn on_key(event: KeyboardEvent) {
    if event.is_composing() || event.key_code() == INPUT_METHOD_KEY {
        return;
    }
    let in_prompt = prompt().holds_focus();
    let is_copying = || dom::has_selection() || field().selection_start() != field().selection_end();
    let action = match event.key().as_str() {
        "Escape" if is_menu_open() => return set_menu(false),
        "Escape" => Action::Cancel,
        "c" if event.ctrl_key() && !is_copying() => Action::Cancel,
        "ArrowUp" if in_prompt => Action::Older(field().value()),
        "ArrowDown" if in_prompt => Action::Newer,
        _ => return,
    };
    event.prevent_default();
    dispatch(action);
}

/// A text field would join pasted lines into one wrong command, so several lines run as they are.
fn on_paste(event: ClipboardEvent) {
    let pasted = event.clipboard_data().and_then(|data| data.get_data("text/plain").ok()).unwrap_or_default();
    if !pasted.trim().contains(['\r', '\n']) {
        return;
    }
    event.prevent_default();
    let (field, typed) = (field(), js_sys::JsString::from(field().value()));
    let edge = |position: Result<Option<u32>, JsValue>| position.ok().flatten().unwrap_or(typed.length());
    let before = String::from(typed.slice(0, edge(field.selection_start())));
    let after = String::from(typed.slice(edge(field.selection_end()), typed.length()));
    dispatch(Action::Submit(before + &pasted + &after));
}
