//! The searchable reference, and help on one command.

use engine::commands;
use playground::{App, Route, holds};
use tutorials::{Pack, Text};

use super::suggestion;
use crate::dom::{self, Tag, button, find, html};

const EARLIER_LINES: usize = 5;

/// The summaries are a file of their own.
fn ask_for_summaries(pack: &Pack) {
    if pack.reference.is_empty() {
        dom::ask_loader("reference");
    }
}

/// Once the summaries have come.
pub fn refill(app: &App) {
    find("#clients").find_all("[data-topic]").for_each(|topic| _ = fill_topic(topic, app.pack()));
    draw(app);
}

pub fn fill_topic(holder: Tag, pack: &Pack) -> Tag {
    ask_for_summaries(pack);
    let name = holder.get("data-topic");
    let row = |(label, text): (Text, String)| match label {
        Text::HelpDoes => html("p", "").text(&text),
        _ => html("p", "").child(html("b", "").text(pack.text(label))).then_text(" ").then_text(&text),
    };
    let example = pack.summary(&name).map(|summary| {
        let run = button("fix", pack.text(Text::RunExample)).attr("data-item", &summary.example);
        html("div", "example")
            .child(html("code", "").attr("translate", "no").text(&summary.example))
            .child(run)
    });
    let uses = pack.summary(&name).map_or(&[][..], |summary| &summary.lessons);
    let links = pack.lessons.iter().filter(|lesson| uses.contains(&lesson.id)).map(|lesson| {
        html("a", "").attr("href", &Route::to(&pack.code, &lesson.id).to_string()).text(&lesson.title)
    });
    let lessons = (!uses.is_empty())
        .then(|| html("p", "uses").child(html("b", "").text(pack.text(Text::HelpLessons))).children(links));
    holder
        .emptied()
        .children(tutor::help_rows(&name, pack).into_iter().map(row))
        .children(example)
        .children(lessons)
}

/// Names that hold the search come before summaries that do.
pub fn draw(app: &App) {
    if crate::overlay::present() != "reference" {
        return;
    }
    let (pack, search) = (app.pack(), find("#search").value());
    ask_for_summaries(pack);
    let (search, name) = (search.trim(), tutor::fold(search.trim()));
    // Turkish has four letters i, and people search with any of them.
    let plain = |text: &str| {
        String::from(js_sys::JsString::from(text).to_lower_case()).replace('ı', "i").replace('\u{307}', "")
    };
    let does = |name| pack.summary(name).map_or("", |summary| &summary.does);
    let (named, others): (Vec<_>, Vec<_>) =
        commands().iter().partition(|command| holds(command.title(), &name));
    let described = others
        .into_iter()
        .filter(|command| plain(does(command.name)).contains(&plain(search)) || command.group.name() == name);
    let rows = named.into_iter().chain(described).map(|command| {
        let title = html("summary", "")
            .child(html("b", "").attr("translate", "no").text(&command.title()))
            .then_text(" ");
        let row = html("details", "").child(title.child(html("span", "").text(does(command.name))));
        row.child(html("code", "").attr("translate", "no").text(&command.usage()))
            .child(html("div", "topic").attr("data-topic", command.name))
    });
    let list = find("#commands").emptied().children(rows);
    let lines = app
        .earlier_lines(search)
        .take(EARLIER_LINES)
        .map(|line| suggestion(&repl::visible(line.as_bytes()), pack).attr("data-item", line));
    let lines = find("#earlier div").emptied().children(lines);
    find("#earlier").show(!search.is_empty() && lines.0.has_child_nodes());
    find("#nothing-found").show(!list.0.has_child_nodes());
}
