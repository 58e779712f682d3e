//! Shows the one thing that is open over the page: the menu, a sheet or a value.

use std::rc::Rc;

use playground::{App, Controls, Overlay, Section};
use wasm_bindgen::UnwrapThrowExt;

use super::classroom::ClassroomView;
use super::reference::ReferenceView;
use super::{menu, tools};
use crate::bindings::{SECTIONS, name_in};
use crate::dom::{self, find};

#[derive(Default)]
pub struct OverlayView {
    /// The id of what is open. The classroom sheet also has its section, and the panel that it is in.
    shown: Option<(&'static str, Option<(Section, &'static str)>)>,
    filled: Option<Rc<Overlay>>,
    /// The titles that the tools offer to save.
    drawings: Option<Vec<String>>,
    reference: ReferenceView,
    pub classroom: ClassroomView,
}

impl OverlayView {
    /// It changes the room that the other views have, so it comes before them.
    pub fn show(&mut self, app: &App) {
        let panel = if app.lesson().is_some() { "#lesson" } else { "#sandbox" };
        let shown = app.overlay().map(|overlay| (id_of(overlay), app.section().map(|it| (it, panel))));
        let old = std::mem::replace(&mut self.shown, shown);
        if old == shown {
            return;
        }
        let closed = old.filter(|(id, _)| shown.is_none() && find(&format!("#{id}")).holds_focus());
        if let Some((id, section)) = shown {
            let sheet = find(&format!("#{id}"));
            // The sheets share one close button.
            sheet.find("header").map(|header| header.child(find("#close")));
            if let Some((section, panel)) = section {
                // It takes the place of the panel's text, and leaves its buttons in reach.
                find(&format!("{panel} > .controls")).0.before_with_node_1(&sheet.0).unwrap_throw();
                dom::root().attr("data-sheet", name_in(&SECTIONS, section));
            }
        }
        let open = shown.map_or("", |(id, _)| id);
        for id in ["menu", "tools"] {
            find(&format!(".bar [aria-controls={id}]")).state("aria-expanded", id == open);
        }
        let root = dom::root().attr("data-open", open);
        if let Some((id, section)) = closed {
            let opener = match (id, section) {
                ("menu", _) => ".menu-button",
                ("value", _) => "#stage",
                (_, Some((Section::HandIn, _))) => "#hand-in",
                (_, Some((Section::Share, "#sandbox"))) => "#sandbox [aria-controls=classroom]",
                _ => ".tools-button",
            };
            root.part(opener).focus();
        }
    }

    pub fn fill(&mut self, app: &App, controls: &Controls, drawings: impl Iterator<Item = String>) {
        let Some(overlay) = app.overlay() else { return self.filled = None };
        if app.section().is_some() && app.is_busy() {
            return;
        }
        let is_new = self.filled.replace(overlay.clone()).is_none_or(|old| !Rc::ptr_eq(&old, overlay));
        match &**overlay {
            Overlay::Menu if is_new => menu::reveal_present(),
            Overlay::Value(value) if is_new => tools::show_value(value, app.pack()),
            Overlay::Menu | Overlay::Value(_) => {}
            Overlay::Tools(saved) => {
                if is_new {
                    tools::fill(saved, app.pack());
                }
                tools::draw(app, controls);
                self.offer(drawings.collect());
            }
            Overlay::Reference => self.reference.draw(app, is_new),
            Overlay::Classroom(section) => self.classroom.draw(*section, app, is_new),
        }
    }

    fn offer(&mut self, drawings: Vec<String>) {
        if self.drawings.as_ref() != Some(&drawings) {
            tools::offer_drawings(self.drawings.insert(drawings));
        }
    }
}

/// Also its name in `data-open`, which the styles follow.
fn id_of(overlay: &Overlay) -> &'static str {
    match overlay {
        Overlay::Menu => "menu",
        Overlay::Tools(_) => "tools",
        Overlay::Reference => "reference",
        Overlay::Value(_) => "value",
        Overlay::Classroom(_) => "classroom",
    }
}
