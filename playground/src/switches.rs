//! The learner's choices about the prompt, which hold for every lesson and visit.

use crate::Storage;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    /// No repairs, and no reading of prompts or output.
    Strict,
    /// Replies show bytes outside ASCII as redis-cli does.
    Escapes,
}

pub(crate) struct Switches([bool; 2]);

impl Switch {
    fn name(self) -> &'static str {
        match self {
            Self::Strict => "quicklist.strict",
            Self::Escapes => "quicklist.escapes",
        }
    }
}

impl Switches {
    pub fn load(storage: &dyn Storage) -> Self {
        Self(
            [Switch::Strict, Switch::Escapes]
                .map(|switch| storage.get(switch.name()).is_some_and(|state| state == "on")),
        )
    }

    pub fn is_on(&self, switch: Switch) -> bool {
        self.0[switch as usize]
    }

    pub fn toggle(&mut self, switch: Switch, storage: &dyn Storage) {
        self.0[switch as usize] ^= true;
        storage.set(switch.name(), if self.is_on(switch) { "on" } else { "off" });
    }
}
