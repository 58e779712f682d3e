//! Texts that follow the page's clock.

use diagram::Look;
use engine::Millis;

use crate::dom::{Tag, html};

/// Each element, with the time that it counts down to.
#[derive(Default)]
pub struct Countdowns(pub Vec<(Tag, Millis)>);

impl Countdowns {
    pub fn add(&mut self, until: Millis) -> Tag {
        let tag = html("span", "").attr("data-until", &until.to_string());
        self.0.push((tag.clone(), until));
        tag
    }

    pub fn draw(&self, look: &Look) {
        for (tag, until) in &self.0 {
            tag.clone().retext(&look.time_left(*until));
        }
    }
}
