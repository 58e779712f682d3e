//! What the page keeps in the browser. Storage may be blocked or full, and the page works without it.

use playground::{Preferences, Storage};

use crate::dom::window;

pub enum StorageArea {
    Tab,
    Browser,
    /// It takes everything and keeps nothing, but it knows the visitor's preferences.
    Nowhere,
}

impl StorageArea {
    fn storage(&self) -> Option<web_sys::Storage> {
        match self {
            Self::Tab => window().session_storage().ok()?,
            Self::Browser => window().local_storage().ok()?,
            Self::Nowhere => None,
        }
    }
}

impl Storage for StorageArea {
    fn get(&self, name: &str) -> Option<String> {
        let area = if matches!(self, Self::Nowhere) && Preferences::NAMES.contains(&name) {
            &Self::Browser
        } else {
            self
        };
        area.storage()?.get_item(name).ok()?
    }

    fn set(&self, name: &str, text: &str) -> bool {
        matches!(self, Self::Nowhere)
            || self.storage().is_some_and(|storage| storage.set_item(name, text).is_ok())
    }

    fn remove(&self, name: &str) {
        self.storage().inspect(|storage| _ = storage.remove_item(name));
    }

    fn names(&self) -> Vec<String> {
        let storage = self.storage();
        (0..).map_while(|index| storage.as_ref()?.key(index).ok()?).collect()
    }
}
