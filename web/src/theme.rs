//! Light or dark: the device's, until the learner chooses.

use web_sys::Event;

use crate::{dom, storage};

const PREFERS_DARK: &str = "(prefers-color-scheme: dark)";

pub fn start() {
    apply();
    if let Ok(Some(media)) = dom::window().match_media(PREFERS_DARK) {
        dom::listen(&media, "change", |_: Event| apply());
    }
}

fn apply() {
    let is_dark = storage::read_choice(storage::THEME)
        .map_or_else(|| dom::media_matches(PREFERS_DARK), |theme| theme == "dark");
    dom::root().flag("data-dark", is_dark);
}

pub fn toggle() {
    let is_dark = !dom::root().0.has_attribute("data-dark");
    dom::root().flag("data-dark", is_dark);
    storage::write_choice(storage::THEME, if is_dark { "dark" } else { "light" });
}
