//! Buttons, links, and taps on the rest of the page.

use playground::{Action, Overlay, Route};
use web_sys::Event;

use crate::bindings::Button;
use crate::dispatcher::{self, dispatch};
use crate::dom::{self, Tag};

pub fn on_click(event: &Event, target: &Tag) {
    super::activate_client_of(target);
    let is_open = |test: &dyn Fn(&Overlay) -> bool| {
        dispatcher::read(|app| app.overlay().is_some_and(|overlay| test(overlay))) == Some(true)
    };
    if let Some(link) = target.closest("a[href^='#']").filter(|_| is_open(&|_| true)) {
        event.prevent_default();
        return dispatch(Action::FollowLink(Route::read(&link.get("href"))));
    }
    if let Some(button) = target.closest("[data-action]") {
        return press(&button);
    }
    if target.closest("#value").is_none() && is_open(&|it| matches!(it, Overlay::Menu | Overlay::Value(_))) {
        dispatch(Action::CloseOverlay);
    }
    // A tap is a phone's only way to point.
    let is_pointing = target.closest("[data-line], [data-byte]").is_some();
    if is_pointing {
        super::point_at(target);
    }
    let terminal = target.closest(".terminal").filter(|_| target.closest("summary").is_none());
    let keeps_focus = || dom::has_selection() || (is_pointing && dom::is_touch());
    if let Some(terminal) = terminal.filter(|_| !keeps_focus()) {
        terminal.part("[data-prompt]").focus();
    }
}

pub fn press(tag: &Tag) {
    let Some(button) = Button::of(tag) else { return };
    tag.whole_number("data-by").into_iter().for_each(|client| dispatch(Action::Activate(client)));
    match button {
        Button::Zoom | Button::Details => {
            dispatcher::key_around(tag).into_iter().for_each(|key| dispatch(Action::Focus(key)))
        }
        Button::Insert => super::typing::insert(&tag.0.text_content().unwrap_or_default()),
        Button::More => {
            tag.0.next_element_sibling().map(|rest| Tag(rest).show(true));
            tag.0.remove();
        }
        _ => {}
    }
    super::dispatch_from(tag, |source| button.action(source));
    if dispatcher::read(|app| button.hands_focus_to_prompt(app)) == Some(true) && !dom::is_touch() {
        dispatcher::prompt().into_iter().for_each(Tag::focus);
    }
}
