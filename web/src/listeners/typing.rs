//! Words and signs that go into the prompt without being typed.

use playground::Action;
use wasm_bindgen::UnwrapThrowExt;
use web_sys::HtmlInputElement;

use crate::dispatcher::{self, dispatch};
use crate::view::prompt;

/// In the last word's place. With no word, it takes the first that continues the last one, and says
/// whether there was any: so Tab still leaves a prompt that is empty or ends in a space.
pub fn complete(word: Option<String>) -> bool {
    let line = prompt().value();
    let Some(hint) = dispatcher::read(|app| app.hint(&line)) else { return false };
    let at_end = || {
        prompt().cast::<HtmlInputElement>().selection_start()
            == Ok(Some(js_sys::JsString::from(&*line).length()))
    };
    let word =
        word.or_else(|| hint.completions.into_iter().next().filter(|_| hint.start < line.len() && at_end()));
    word.map(|word| {
        prompt().set_value(&[&line[..hint.start], &word, " "].concat());
        edited();
    })
    .is_some()
}

/// At the caret. A number is a word of its own.
pub fn insert(sign: &str) {
    let field: HtmlInputElement = prompt().cast();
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
    edited();
}

fn edited() {
    prompt().focus();
    // The caret is at the end, and a long line must show it.
    prompt().0.scroll_to_with_x_and_y(prompt().0.scroll_width().into(), 0.0);
    dispatch(Action::Edit(prompt().value()));
}
