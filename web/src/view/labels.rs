//! What changes only with the language or the lesson: labels, choosers and the address.

use playground::{App, Route, SANDBOX_EXAMPLES};
use tutorials::{Pack, Text};
use wasm_bindgen::prelude::*;

use super::suggestion;
use crate::bindings::Button;
use crate::dom::{self, Tag, find, html};

pub fn draw(app: &App) {
    let (pack, route) = (app.pack(), app.route());
    let root = dom::root().attr("lang", &pack.code).flag("data-sandbox", app.lesson().is_none());
    let root = root.flag("data-embedded", route.is_embedded);
    translate(&root, pack);
    find("#node-size [value='-2']").text(&pack.fill(Text::RedisDefault, &"8 KB"));
    find("#filter").set_value(app.filter());
    find("#hand-in").show(app.lesson().is_some_and(|lesson| lesson.body.is_homework));
    find("#whole-page").attr("href", &Route { is_embedded: false, ..route.clone() }.to_string());

    let option = |(code, name): &(String, String)| {
        html("option", "").attr("value", code).attr("lang", code).text(name)
    };
    let chooser = find("#language").emptied().children(pack.languages.iter().map(option));
    chooser.set_value(&pack.code);

    find("#examples").emptied().children(SANDBOX_EXAMPLES.map(|line| suggestion(line, pack)));
    find("#first-example").emptied().child(suggestion(SANDBOX_EXAMPLES[0], pack));

    let history = dom::window().history().unwrap_throw();
    history.replace_state_with_url(&JsValue::NULL, "", Some(&route.to_string())).unwrap_throw();
}

/// Fills in the strings that `index.html` names, and checks its buttons' names.
pub fn translate(holder: &Tag, pack: &Pack) {
    for button in holder.find_all("[data-action]") {
        Button::of(&button).expect_throw("index.html names only buttons that exist");
    }
    for (naming, target) in
        [("data-text", None), ("data-label", Some("aria-label")), ("data-hint", Some("placeholder"))]
    {
        for tag in holder.find_all(&format!("[{naming}]")) {
            let text =
                pack.text_named(&tag.get(naming)).expect_throw("index.html names only strings that exist");
            match target {
                Some(attribute) => tag.attr(attribute, text),
                None => tag.text(text),
            };
        }
    }
}
