//! Downloads.

use js_sys::Array;
use wasm_bindgen::UnwrapThrowExt;
use web_sys::{Blob, HtmlElement, Url};

use crate::dom::html;

pub fn save_text(text: &str, name: &str) {
    let blob = Blob::new_with_str_sequence(&Array::of1(&text.into())).unwrap_throw();
    let address = Url::create_object_url_with_blob(&blob).unwrap_throw();
    save(&address, name);
    Url::revoke_object_url(&address).unwrap_throw();
}

pub fn save(address: &str, name: &str) {
    html("a", "").attr("href", address).attr("download", name).cast::<HtmlElement>().click();
}
