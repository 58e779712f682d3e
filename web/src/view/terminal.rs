//! The log, the line that shows a wait, and the prompt.

use playground::{Activity, App, Content, Entry};
use tutorials::{Pack, Text};
use web_sys::HtmlInputElement;

use super::command_line;
use crate::dom::{Tag, find, html};

pub fn prompt() -> Tag {
    find("#prompt")
}

fn log() -> Tag {
    find("#log")
}

#[derive(Default)]
pub struct TerminalView {
    log_revision: Option<u32>,
    next_number: u64,
    activity: Option<Activity>,
    /// The log is scrolled again when the keyboard changes its height.
    is_compact: bool,
}

impl TerminalView {
    /// Says whether the log needs scrolling.
    pub fn draw(&mut self, app: &mut App) -> bool {
        if let Some(draft) = app.poll_draft() {
            prompt().cast::<HtmlInputElement>().set_value(&draft);
        }
        let (pack, activity, is_compact) = (app.pack(), app.activity(), app.look().viewport.is_compact);
        let is_activity_new = self.activity.replace(activity) != Some(activity);
        if is_activity_new {
            draw_activity(activity, pack);
        }
        let is_log_new = self.draw_log(app);
        is_log_new | is_activity_new | (std::mem::replace(&mut self.is_compact, is_compact) != is_compact)
    }

    fn draw_log(&mut self, app: &App) -> bool {
        let (entries, shown) = (app.log().entries(), log());
        let is_stale = self.log_revision.replace(app.log().revision()) != Some(app.log().revision());
        let first_new = std::mem::replace(&mut self.next_number, app.log().next_number());
        if is_stale {
            shown.clone().emptied();
        }
        let new = entries.iter().filter(|entry| is_stale || entry.number >= first_new);
        let shown = shown.children(new.map(|new| entry(new, app.pack())));
        for _ in entries.len()..shown.0.child_element_count() as usize {
            shown.0.first_element_child().inspect(|oldest| oldest.remove());
        }
        is_stale || first_new != self.next_number
    }
}

/// Scrolls to the end, unless a note would then push the reply that it explains out of sight.
pub fn reveal_last_reply() {
    let log = log();
    let note = log.0.last_element_child().filter(|last| last.has_attribute("data-note"));
    let reply = note
        .and_then(|note| note.previous_element_sibling())
        .filter(|entry| entry.has_attribute("data-reply"));
    let explained = reply.map(|reply| log.span_of(&Tag(reply)));
    let fitting = explained.filter(|(top, bottom)| bottom - top < log.inner_height());
    log.scroll_to(fitting.map_or(log.0.scroll_height().into(), |(top, _)| top));
}

fn draw_activity(activity: Activity, pack: &Pack) {
    find("#activity").show(activity != Activity::Idle);
    find("#activity-text").text(&match activity {
        Activity::Idle => String::new(),
        Activity::Waiting { seconds_left: None } => pack.text(Text::WaitingForEver).into(),
        Activity::Waiting { seconds_left: Some(seconds) } => pack.fill(Text::WaitingSeconds, &seconds),
        Activity::Running { commands_left } | Activity::Restoring { commands_left } => {
            pack.fill(Text::Running, &commands_left)
        }
    });
}

fn entry(entry: &Entry, pack: &Pack) -> Tag {
    let tag = content(&entry.content, pack);
    if entry.is_undone { tag.attr("data-undone", pack.text(Text::Undone)) } else { tag }
}

fn content(shown: &Content, pack: &Pack) -> Tag {
    match shown {
        Content::Command(line) => command_line(html("div", "").flag("data-command", true), line),
        Content::Reply { text, is_error } => html("div", if *is_error { "error" } else { "" })
            .flag("data-reply", true)
            .attr("translate", "no")
            .text(text),
        Content::WaitTime(text) => html("div", "time").text(text),
        Content::Note(note) => {
            let code = note.code.as_deref().map(|code| html("code", "").attr("translate", "no").text(code));
            html("div", "").flag("data-note", true).text(&note.sentence(pack)).children(code)
        }
        Content::Setup(contents) => {
            let lines = contents.iter().filter_map(|inner| {
                if let Content::Command(line) = inner { Some(line.as_str()) } else { None }
            });
            let folded = html("span", "").text(&lines.collect::<Vec<_>>().join(" · "));
            let summary =
                html("summary", "").child(html("em", "").text(pack.text(Text::Setup))).child(folded);
            html("details", "").child(summary).children(contents.iter().map(|inner| content(inner, pack)))
        }
    }
}
