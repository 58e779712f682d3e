//! What the page keeps in the browser. Storage may be blocked or full, and the page works without it.

use wasm_bindgen::JsValue;
use web_sys::Storage;

use crate::dom::window;

/// `loader.js` reads this one, to fetch the language before the wasm has arrived.
pub const LANGUAGE: &str = "quicklist.language";
pub const THEME: &str = "quicklist.theme";

pub fn read_choice(name: &str) -> Option<String> {
    read(window().local_storage(), name)
}

pub fn write_choice(name: &str, text: &str) {
    write(window().local_storage(), name, text);
}

/// The sandbox is kept for this tab only, so that two tabs never overwrite each other.
pub fn read_sandbox() -> String {
    (0..)
        .map_while(|page| read(window().session_storage(), &page_name(page)).filter(|text| !text.is_empty()))
        .collect()
}

/// Says whether it worked.
pub fn write_sandbox(page: usize, text: &str) -> bool {
    write(window().session_storage(), &page_name(page), text)
}

fn page_name(page: usize) -> String {
    format!("quicklist.sandbox.{page}")
}

fn read(storage: Result<Option<Storage>, JsValue>, name: &str) -> Option<String> {
    storage.ok()??.get_item(name).ok()?
}

fn write(storage: Result<Option<Storage>, JsValue>, name: &str, text: &str) -> bool {
    storage.ok().flatten().is_some_and(|storage| storage.set_item(name, text).is_ok())
}
