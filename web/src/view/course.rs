//! What a lesson puts outside its panel: the menu's progress, an exercise's goal and a model.

use diagram::{CARD_INSET, Style, draw_model};
use playground::{App, Goal, Progress};
use tutorials::Text;

use super::picture::PictureView;
use super::{goal, menu};
use crate::animation;
use crate::dom::{Tag, find, html};

#[derive(Default)]
pub struct CourseView {
    progress: Option<Progress>,
    /// `None` before the first drawing.
    goal: Option<Option<Goal>>,
    model: Vec<String>,
    style: Option<Style>,
}

impl CourseView {
    pub fn draw(&mut self, app: &App) {
        if self.progress.as_ref() != Some(app.progress()) {
            self.progress = Some(app.progress().clone());
            menu::draw(app);
        }
        if self.goal.as_ref().is_none_or(|goal| goal.as_ref() != app.goal()) {
            let holder = find("#goal").emptied().show(app.goal().is_some());
            find("#regions").flag("data-goal", app.goal().is_some());
            self.goal = Some(app.goal().inspect(|goal| goal::draw(holder, goal, &app.look())).cloned());
        }
        let style = Some(app.look().style);
        if std::mem::replace(&mut self.style, style) != style || self.model != app.model() {
            let holder = find("#model").emptied().show(!app.model().is_empty());
            find("#regions").flag("data-model", !app.model().is_empty());
            let before = std::mem::replace(&mut self.model, app.model().into());
            if !self.model.is_empty() {
                self.draw_model(holder, &before, app);
            }
        }
    }

    fn draw_model(&self, holder: Tag, before: &[String], app: &App) {
        let before = if animation::is_welcome() && before != self.model { before } else { &[] };
        let drawing = draw_model(&self.model, before, app.look().style.viewport.width - CARD_INSET);
        let label = if matches!(self.model[0].as_str(), "classic" | "ziplist") {
            Text::HistoryLabel
        } else {
            Text::ModelLabel
        };
        holder
            .child(html("figcaption", "").text(app.pack().text(label)))
            .child(PictureView::default().draw(&drawing, ""));
    }
}
