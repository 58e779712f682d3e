//! What changes only with the language or the lesson: labels, menus and the address.

use playground::{App, Route, SANDBOX, SANDBOX_EXAMPLES};
use tutorials::Text;
use wasm_bindgen::prelude::*;
use web_sys::HtmlSelectElement;

use super::{prompt, suggestion};
use crate::dom::{self, Tag, find, html};

pub fn draw(app: &App) {
    let (pack, route) = (app.pack(), app.route());
    let root = dom::root().attr("lang", &pack.code).flag("data-sandbox", route.lesson == SANDBOX);
    let text_named_by = |tag: &Tag, attribute| {
        let name = tag.0.get_attribute(attribute).unwrap_or_default();
        pack.text(name.parse().ok().expect_throw("index.html names only strings that exist"))
    };
    for tag in root.find_all("[data-text]") {
        tag.clone().text(text_named_by(&tag, "data-text"));
    }
    for tag in root.find_all("[data-label]") {
        tag.clone().attr("aria-label", text_named_by(&tag, "data-label"));
    }

    prompt().attr("placeholder", pack.text(Text::PromptHint));

    let menu = find("#menu").emptied();
    let lessons = pack.lessons.iter().map(|lesson| (lesson.id.as_str(), lesson.title.as_str()));
    for (id, title) in lessons.chain([(SANDBOX, pack.text(Text::Sandbox))]) {
        let address = Route { lesson: id.into(), ..route.clone() }.to_string();
        let link = html("a", "").attr("href", &address).attr("data-lesson", id).text(title);
        if id == route.lesson {
            link.clone().attr("aria-current", "page");
            find("#lesson-title").text(title);
            dom::document().set_title(&format!("{title} · Quicklist Playground"));
        }
        menu.clone().child(link);
    }

    let option = |(code, name): &(String, String)| {
        html("option", "").attr("value", code).attr("lang", code).text(name)
    };
    let chooser = find("#language").emptied().children(pack.languages.iter().map(option));
    chooser.cast::<HtmlSelectElement>().set_value(&pack.code);

    find("#examples").emptied().children(SANDBOX_EXAMPLES.map(|line| suggestion(line, pack)));
    find("#first-example").emptied().child(suggestion(SANDBOX_EXAMPLES[0], pack));

    let history = dom::window().history().unwrap_throw();
    history.replace_state_with_url(&JsValue::NULL, "", Some(&route.to_string())).unwrap_throw();
    // On a phone, focus would open the keyboard over the lesson.
    if dom::media_matches("(pointer: fine)") && !find("#language").holds_focus() {
        prompt().focus();
    }
}
