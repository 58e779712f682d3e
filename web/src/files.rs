//! Files, out and in.

use js_sys::{Array, Promise, Uint8Array};
use playground::{Action, App};
use tutorials::Text;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, FileList, HtmlElement, HtmlInputElement, Url};

use crate::dispatcher::{self, dispatch};
use crate::dom::{Tag, html};

pub fn download() {
    if let Some((lesson, text)) = dispatcher::read(|app| (app.route().lesson, app.download())) {
        save_text(&text, &format!("quicklist-{lesson}.txt"));
    }
}

pub fn save_text(text: &str, name: &str) {
    let blob = Blob::new_with_str_sequence(&Array::of1(&text.into())).unwrap_throw();
    let address = Url::create_object_url_with_blob(&blob).unwrap_throw();
    save(&address, name);
    Url::revoke_object_url(&address).unwrap_throw();
}

pub fn save(address: &str, name: &str) {
    html("a", "").attr("href", address).attr("download", name).cast::<HtmlElement>().click();
}

pub fn open_chosen(chooser: &Tag) {
    chooser.clone().cast::<HtmlInputElement>().files().inspect(open);
    // Or choosing the same file again would be no change.
    chooser.set_value("");
}

pub fn open(list: &FileList) {
    let files: Vec<_> = (0..).map_while(|index| list.get(index)).collect();
    if files.len() > App::FILE_LIMIT
        || files.iter().map(|file| file.size()).sum::<f64>() > App::FILE_BYTES as f64
    {
        return hand_over(vec![(String::new(), Err(Text::LargeFile))]);
    }
    let readings: Array = files.iter().map(|file| file.array_buffer()).collect();
    let open = Closure::new(move |results: JsValue| {
        let results = Array::from(&results);
        hand_over(files.iter().zip(results).map(|(file, result)| (file.name(), text_of(&result))).collect())
    });
    _ = Promise::all_settled(&readings).then(&open);
    open.forget();
}

/// A folder, for one, has no bytes.
fn text_of(result: &JsValue) -> Result<String, Text> {
    let bytes = js_sys::Reflect::get(result, &"value".into()).ok().filter(JsValue::is_object);
    String::from_utf8(Uint8Array::new(&bytes.ok_or(Text::DamagedFile)?).to_vec()).map_err(|_| Text::NotUtf8)
}

pub fn hand_over(files: Vec<playground::File>) {
    if crate::overlay::present() == "classroom" && crate::dom::root().get("data-sheet") == "gradebook" {
        return dispatch(Action::Teach(playground::Teaching::Mark(files)));
    }
    // A sheet would hide what opens, or the notice that says why nothing does.
    crate::overlay::forget();
    dispatch(Action::OpenFiles(files));
}
