//! Copies the app's state into the page. Each part remembers what it drew, and redraws what changed.

mod card;
mod frame;
mod panel;
mod picture;
mod stage;
mod terminal;

use playground::{Activity, App, Panel};
pub use terminal::prompt;
use tutorials::{Pack, Text};

use crate::dom::{self, Tag, html};

#[derive(Default)]
pub struct View {
    epoch: Option<u32>,
    panel: Option<Panel>,
    stage: stage::StageView,
    terminal: terminal::TerminalView,
}

impl View {
    pub fn draw(&mut self, app: &mut App) {
        let is_new_page = self.epoch != Some(app.epoch());
        if is_new_page {
            *self = Self { epoch: Some(app.epoch()), ..Self::default() };
            frame::draw(app);
        }
        let panel = app.panel();
        if is_new_page || panel != self.panel {
            panel::draw(panel.as_ref(), app.pack());
            self.panel = panel;
        }
        // With a phone's keyboard open the lesson is folded, and this is where its command can be read.
        let command = self
            .panel
            .as_ref()
            .filter(|_| app.look().viewport.is_compact)
            .and_then(|panel| panel.command.as_deref());
        prompt().attr("placeholder", command.unwrap_or(app.pack().text(Text::PromptHint)));
        let stage_changed = self.stage.draw(app);
        let log_changed = self.terminal.draw(app);

        // Measuring comes after all the writing, so that the browser lays the page out once.
        if stage_changed {
            self.stage.reveal_change(app);
        }
        if log_changed {
            terminal::reveal_last_reply();
        }
        if !matches!(app.activity(), Activity::Restoring { .. }) && (is_new_page || log_changed) {
            dom::root().flag("data-ready", true);
        }
    }
}

/// A command with its name picked out.
fn command_line(tag: Tag, line: &str) -> Tag {
    let (name, rest) = line.split_at(line.find(' ').unwrap_or(line.len()));
    tag.attr("translate", "no").child(html("b", "").text(name)).then_text(rest)
}

/// A command that goes to the prompt when tapped.
fn suggestion(line: &str, pack: &Pack) -> Tag {
    let button = html("button", "suggestion").attr("type", "button").attr("data-action", "suggest");
    command_line(button.attr("title", pack.text(Text::PutInPrompt)), line)
}

/// To three decimals, through integers: Rust's float printer would add 10 kB to the page.
#[expect(clippy::cast_possible_truncation, reason = "a length on a screen")]
pub fn number(value: impl Into<f64>) -> String {
    let thousandths = (value.into() * 1000.0).round() as i32;
    let (sign, whole, fraction) =
        (if thousandths < 0 { "-" } else { "" }, thousandths.abs() / 1000, thousandths.abs() % 1000);
    if fraction == 0 { format!("{sign}{whole}") } else { format!("{sign}{whole}.{fraction:03}") }
}
