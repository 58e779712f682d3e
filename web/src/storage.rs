//! What the page keeps in the browser. Storage may be blocked or full, and the page works without it.

use web_sys::Storage;

use crate::dom::window;

pub struct Slot {
    name: &'static str,
    /// Kept for this tab only, so that two tabs never overwrite each other.
    is_per_tab: bool,
}

pub const SANDBOX: Slot = Slot { name: "quicklist.sandbox", is_per_tab: true };
/// `loader.js` reads this one, to fetch the language before the wasm has arrived.
pub const LANGUAGE: Slot = Slot { name: "quicklist.language", is_per_tab: false };
pub const THEME: Slot = Slot { name: "quicklist.theme", is_per_tab: false };

impl Slot {
    fn storage(&self) -> Option<Storage> {
        if self.is_per_tab { window().session_storage() } else { window().local_storage() }.ok()?
    }

    pub fn read(&self) -> Option<String> {
        self.storage()?.get_item(self.name).ok()?
    }

    /// Says whether it worked.
    pub fn write(&self, text: &str) -> bool {
        self.storage().is_some_and(|storage| storage.set_item(self.name, text).is_ok())
    }
}
