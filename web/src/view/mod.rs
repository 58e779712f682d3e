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
    was_working: bool,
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
        // Between the slices of long work, drawing would take more time than the work.
        let is_working = matches!(app.activity(), Activity::Running { .. } | Activity::Restoring { .. });
        if std::mem::replace(&mut self.was_working, is_working) && is_working {
            self.terminal.draw_activity(app);
            return;
        }
        let panel = app.panel();
        if is_new_page || panel != self.panel {
            panel::draw(panel.as_ref(), app.pack());
            self.panel = panel;
        }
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

/// A command that goes to the prompt when tapped.
fn suggestion(line: &str, pack: &Pack) -> Tag {
    let button = html("button", "suggestion").attr("type", "button").attr("data-action", "suggest");
    let button = button.attr("title", pack.text(Text::PutInPrompt)).attr("translate", "no");
    // Each word in its own box, or a line could break at the hyphen of `A-100`.
    line.split_inclusive(' ').fold(button, |button, word| button.child(html("span", "").text(word)))
}

/// To three decimals, through integers: the page then needs none of Rust's float printer.
#[expect(clippy::cast_possible_truncation, reason = "a length on a screen")]
pub fn number(value: impl Into<f64>) -> String {
    let thousandths = (value.into() * 1000.0).round() as i32;
    let (sign, whole, fraction) =
        (if thousandths < 0 { "-" } else { "" }, thousandths.abs() / 1000, thousandths.abs() % 1000);
    if fraction == 0 { format!("{sign}{whole}") } else { format!("{sign}{whole}.{fraction:03}") }
}
