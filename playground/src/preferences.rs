//! Choices that stay with the computer: the language, the theme, the speed of motion and the address for links.

use crate::Storage;

/// The loader reads this one, to fetch the language before the wasm has arrived.
pub(crate) const LANGUAGE: &str = "quicklist.language";
pub(crate) const ADDRESS: &str = "quicklist.address";
const THEME: &str = "quicklist.theme";
const SPEED: &str = "quicklist.speed";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Light,
    Dark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preferences {
    /// `None` follows the device.
    pub theme: Option<Theme>,
    /// Of motion, in percent.
    pub speed: u8,
}

impl Preferences {
    /// What they are stored under.
    pub const NAMES: [&str; 4] = [LANGUAGE, ADDRESS, THEME, SPEED];

    pub(crate) fn load(storage: &dyn Storage) -> Self {
        let speed = storage.get(SPEED).and_then(|percent| percent.parse().ok());
        Self {
            theme: storage.get(THEME).map(|theme| if theme == "dark" { Theme::Dark } else { Theme::Light }),
            speed: speed.filter(|speed| [25, 50, 200].contains(speed)).unwrap_or(100),
        }
    }

    pub(crate) fn set_theme(&mut self, theme: Theme, storage: &dyn Storage) {
        self.theme = Some(theme);
        storage.set(THEME, if theme == Theme::Dark { "dark" } else { "light" });
    }

    pub(crate) fn set_speed(&mut self, percent: u8, storage: &dyn Storage) {
        self.speed = percent;
        storage.set(SPEED, &percent.to_string());
    }
}
