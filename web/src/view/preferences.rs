//! The theme and the speed of motion.

use playground::Preferences;

use crate::{animation, dom};

#[derive(Default)]
pub struct PreferencesView {
    /// Whether it is dark, and the speed.
    drawn: Option<(bool, u8)>,
}

impl PreferencesView {
    pub fn draw(&mut self, preferences: Preferences) {
        let (is_dark, speed) = (dom::is_dark(preferences), preferences.speed);
        if self.drawn.replace((is_dark, speed)) != self.drawn {
            dom::root().flag("data-dark", is_dark);
            dom::find("#speed").set_value(&speed.to_string());
            animation::set_speed(speed);
        }
    }
}
