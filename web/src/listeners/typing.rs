//! Words and signs that go into the prompt without being typed.

use playground::Action;
use wasm_bindgen::UnwrapThrowExt;
use web_sys::HtmlInputElement;

use crate::dispatcher::{self, dispatch};
use crate::dom::Tag;

/// The first word that continues the last one. Without any, Tab leaves the prompt, as it does when that is
/// empty or ends in a space.
pub fn completion(prompt: &Tag) -> Option<Action> {
    let line = prompt.value();
    let hint = dispatcher::read(|app| app.hint(&line))?;
    let caret = prompt.clone().cast::<HtmlInputElement>().selection_start();
    let is_at_end = caret == Ok(Some(js_sys::JsString::from(&*line).length()));
    hint.completions.into_iter().next().filter(|_| hint.start < line.len() && is_at_end).map(Action::Complete)
}

/// At the caret. A number is a word of its own.
pub fn insert(sign: &str) {
    let Some(prompt) = dispatcher::prompt() else { return };
    let field: HtmlInputElement = prompt.clone().cast();
    let [start, end] =
        [field.selection_start(), field.selection_end()].map(|edge| edge.ok().flatten().unwrap_or(0));
    let needs_space =
        sign.len() > 1 && !String::from(js_sys::JsString::from(field.value()).slice(0, start)).ends_with(' ');
    let text = [if needs_space { " " } else { "" }, sign].concat();
    let caret = start + js_sys::JsString::from(&*text).length();
    field
        .set_range_text_with_start_and_end(&text, start, end)
        .and_then(|()| field.set_selection_range(caret, caret))
        .unwrap_throw();
    prompt.focus_end();
    dispatch(Action::Edit(field.value()));
}
