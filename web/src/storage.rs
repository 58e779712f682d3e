//! What the page keeps in the browser. Storage may be blocked or full, and the page works without it.

use playground::Storage;

use crate::dom::window;

/// `loader.js` reads this one, to fetch the language before the wasm has arrived.
pub const LANGUAGE: &str = "quicklist.language";
pub const THEME: &str = "quicklist.theme";
pub const ADDRESS: &str = "quicklist.address";
pub const SPEED: &str = "quicklist.speed";

pub enum StorageArea {
    Tab,
    Browser,
    /// It takes everything, and keeps nothing.
    Nowhere,
}

pub fn read_choice(name: &str) -> Option<String> {
    StorageArea::Browser.get(name)
}

pub fn write_choice(name: &str, text: &str) {
    StorageArea::Browser.set(name, text);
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
        self.storage()?.get_item(name).ok()?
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
