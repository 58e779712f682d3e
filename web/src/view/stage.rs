//! Keeps one card in the page for each card of the stage, and the change in sight.

use engine::Key;
use playground::App;
use playground::picture::{Detail, Look};
use playground::stage::Viewport;
use tutorials::Text;
use wasm_bindgen::UnwrapThrowExt;

use super::card;
use crate::animation;
use crate::dom::{Tag, find};

/// Kept free around what is scrolled into sight, in pixels.
const MARGIN: f64 = 8.0;

#[derive(Default)]
pub struct StageView {
    revision: u32,
    /// What the cards were drawn for.
    look: Option<(Viewport, Detail)>,
    cards: Vec<Drawn>,
}

struct Drawn {
    key: Key,
    revision: u32,
    tag: Tag,
}

impl StageView {
    /// Says whether anything changed.
    pub fn draw(&mut self, app: &App) -> bool {
        let (stage, look) = (app.stage(), app.look());
        let old_look = self.look.replace((look.viewport, look.detail));
        let is_restyled = old_look != self.look;
        if std::mem::replace(&mut self.revision, stage.revision()) == stage.revision() && !is_restyled {
            return false;
        }
        let holder = find("#cards");
        if old_look.is_none() {
            holder.clone().emptied();
        }
        let moves_from = old_look.filter(|_| animation::is_welcome()).map(|(viewport, detail)| Look {
            viewport,
            detail,
            ..look
        });

        let mut old_cards = std::mem::take(&mut self.cards);
        let mut had_focus = None;
        for (key, card) in stage.cards() {
            let old =
                old_cards.iter().position(|old| old.key == *key).map(|position| old_cards.remove(position));
            let is_news = old.as_ref().is_none_or(|old| old.revision != card.revision);
            let tag = match old {
                Some(old) if !is_news && !is_restyled => old.tag,
                old => {
                    let tag = card::draw(
                        key,
                        &card.view(key, &look, moves_from.as_ref().filter(|_| is_news)),
                        &look,
                    );
                    if let Some(old) = old {
                        had_focus = old.tag.holds_focus().then(|| tag.clone()).or(had_focus);
                        old.tag.0.remove();
                    }
                    tag
                }
            };
            let tag = tag.flag("data-focus", stage.focus() == Some(key));
            self.cards.push(Drawn { key: key.clone(), revision: card.revision, tag });
        }
        old_cards.iter().for_each(|gone| gone.tag.0.remove());
        self.put_in_order(&holder);
        if let Some(button) = had_focus.and_then(|card| card.find("button")) {
            button.focus();
        }

        find("#no-keys").show(self.cards.is_empty());
        let undrawn = stage.undrawn_keys();
        find("#undrawn").show(undrawn > 0).text(&look.pack.fill(Text::MoreKeys, &undrawn));
        true
    }

    /// Moves only the cards that are out of place.
    fn put_in_order(&self, holder: &Tag) {
        let mut next = holder.0.first_element_child();
        for Drawn { tag, .. } in &self.cards {
            if next.as_ref() == Some(&tag.0) {
                next = tag.0.next_element_sibling();
            } else {
                holder.0.insert_before(&tag.0, next.as_deref()).unwrap_throw();
            }
        }
    }

    /// Shows the whole of the key that was touched or, if that cannot fit, the part that changed.
    pub fn reveal_change(&self, app: &App) {
        let Some(card) = self.cards.iter().find(|card| Some(&card.key) == app.stage().focus()) else {
            return;
        };
        let stage = find("#stage");
        let (room, (top, bottom)) = (stage.inner_height(), stage.span_of(&card.tag));
        let (top, bottom) = (top - MARGIN, bottom + MARGIN);
        let wanted = match card.tag.find(".cell:is(.added, .changed, .read, .removed)") {
            Some(change) if bottom - top > room => {
                let (above, below) = stage.span_of(&change);
                (above + below - room) / 2.0
            }
            _ if bottom - top > room => top,
            _ => stage.scroll_top(),
        };
        stage.scroll_to(wanted.clamp(top.min(bottom - room), top.max(bottom - room)));
    }
}
