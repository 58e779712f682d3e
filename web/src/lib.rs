//! The only crate that knows the browser. Listeners turn events into actions, the dispatcher hands
//! them to the app, and the views copy the app's state into the page.

mod animation;
mod dispatcher;
mod dom;
mod listeners;
mod storage;
mod theme;
mod view;
mod viewport;

use dispatcher::dispatch;
use playground::Action;
use tutorials::{Pack, Text};
use wasm_bindgen::prelude::*;

/// Shows a lesson. The first call must bring a language's pack; later ones do if it changes.
#[wasm_bindgen]
pub fn open(pack: Option<Box<[u8]>>, lesson: Option<String>) -> Result<(), JsError> {
    let read =
        |bytes: Box<[u8]>| Pack::from_bytes(&bytes).ok_or_else(|| JsError::new("unreadable language file"));
    let mut pack = pack.map(read).transpose()?;
    if let Some(pack) = pack.take_if(|_| !dispatcher::has_started()) {
        start(pack);
    }
    dispatch(Action::Open { pack, lesson });
    Ok(())
}

/// The page stays where it was, and says why.
#[wasm_bindgen]
pub fn language_failed() {
    dispatch(Action::Open { pack: None, lesson: dispatcher::route().map(|route| route.lesson) });
    dispatch(Action::Report(Text::LanguageFailed));
}

fn start(pack: Pack) {
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        dom::find("#crashed").show(true);
    }));
    theme::start();
    dom::root().attr("data-started", "");
    dispatcher::start(pack, viewport::start());
    listeners::start();
}
