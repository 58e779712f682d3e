//! Copies the app's state into the page. Each part remembers what it drew, and redraws what changed.

mod asking;
mod assist;
mod card;
mod channels;
mod clients;
mod controls;
mod course;
mod flight;
mod frame;
mod goal;
mod log;
pub mod menu;
mod note;
mod panel;
mod picture;
mod plot;
pub mod prose;
pub mod reference;
mod sketch;
mod stage;
mod terminal;
pub mod tools;

use diagram::Look;
use engine::Key;
use playground::{App, Controls, Panel};
use tutorials::{Pack, Text};
use wasm_bindgen::UnwrapThrowExt;

use crate::dom::{self, Tag, button, find, html};
use crate::{classroom, overlay};

#[derive(Default)]
pub struct View {
    epoch: Option<u32>,
    panel: Option<Panel>,
    controls: Option<Controls>,
    stage: stage::StageView,
    clients: clients::ClientsView,
    assist: assist::AssistView,
    course: course::CourseView,
}

impl View {
    /// Says whether all is drawn. If not, call it again soon.
    pub fn draw(&mut self, app: &mut App) -> bool {
        let is_new_page = self.epoch != Some(app.epoch());
        if is_new_page {
            *self = Self { epoch: Some(app.epoch()), ..Self::default() };
            frame::draw(app);
        }
        let panel = app.panel();
        if is_new_page || (panel != self.panel && !app.is_busy()) {
            panel::draw(panel.as_ref(), self.panel.as_ref(), app.pack());
            self.panel = panel;
        }
        if is_new_page || !app.is_busy() {
            self.course.draw(app);
        }
        if let Some(route) = app.poll_route() {
            dom::window().location().set_hash(&route.to_string()).unwrap_throw();
        }
        let controls = app.controls();
        if self.controls.as_ref() != Some(&controls) {
            controls::draw(&controls, self.controls.as_ref(), app.pack());
        }
        if overlay::present() == "tools" {
            tools::draw(app, &controls);
        }
        self.clients.draw(app);
        if let Some(draft) = app.poll_draft() {
            prompt().set_value(&draft);
        }
        self.assist.draw(app);
        // A frame must not take the focus from the page around it, which would scroll that page too.
        if is_new_page && !find("#language").holds_focus() && !dom::is_idle_frame() {
            focus_prompt_unless_touch();
        }
        // Between the slices of long work, drawing would take more time than the work.
        let is_drawn = !app.is_busy() && self.stage.draw(app);
        count_down(&app.look());
        if overlay::present() == "tools" {
            crate::export::offer_drawings();
        }

        if app.poll_gradebook() {
            classroom::open("gradebook");
        } else if overlay::present() == "classroom" && !app.is_busy() {
            classroom::draw(app, &controls);
        }
        self.controls = Some(controls);

        // Measuring comes after all the writing, so that the browser lays the page out once.
        self.stage.reveal_change(app);
        self.clients.reveal_replies();
        if is_drawn {
            self.stage.launch_flights(app);
            self.stage.settle_cards();
            dom::root().flag("data-ready", true);
        }
        is_drawn
    }

    pub fn anchor(&mut self, key: &Key) {
        self.stage.anchor(key);
    }

    pub fn scroll_logs_again(&mut self) {
        self.clients.scroll_again();
    }

    pub fn key_around(&self, inner: &Tag) -> Option<Key> {
        self.stage.key_around(inner)
    }
}

/// The active client's.
pub fn prompt() -> Tag {
    find("#clients").part("[data-active] [data-prompt]")
}

/// On a phone, focus would open the keyboard over the page.
pub fn focus_prompt_unless_touch() {
    if dom::media_matches("(pointer: fine)") {
        prompt().focus();
    }
}

/// Its text follows the page's clock.
fn countdown(until: engine::Millis) -> Tag {
    html("span", "").attr("data-until", &until.to_string())
}

fn count_down(look: &Look) {
    for tag in find("#regions").find_all("[data-until]") {
        tag.whole_number("data-until").map(|until| tag.retext(&look.time_left(until)));
    }
}

/// A command that goes to the prompt when tapped.
fn suggestion(line: &str, pack: &Pack) -> Tag {
    let button = button("suggest", "").attr("class", "suggestion");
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
