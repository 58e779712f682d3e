//! The engine for JavaScript. `index.js` adds the methods that take words. `index.d.ts` documents the whole,
//! and `tsc` checks that they agree.

mod convert;
#[cfg(target_family = "wasm")]
mod heap;
mod hub;
mod inbox;
mod wire;

use std::cell::RefCell;
use std::rc::Rc;

use engine::{ClientId, Millis, Reply};
use hub::Hub;
use js_sys::Promise;
use repl::Style;
use wasm_bindgen::prelude::*;

#[expect(clippy::cast_possible_truncation, reason = "Date.now() is a whole number below 2^53")]
fn millis(date: f64) -> Millis {
    date as Millis
}

fn now() -> Millis {
    millis(js_sys::Date::now())
}

#[wasm_bindgen]
pub struct Database(Rc<RefCell<Hub>>);

#[wasm_bindgen]
impl Database {
    #[wasm_bindgen(constructor)]
    pub fn new(#[wasm_bindgen(unchecked_param_type = "Limits")] limits: &JsValue) -> Result<Self, JsError> {
        console_error_panic_hook::set_once();
        Ok(Self(Hub::new(convert::limits(limits)?)))
    }

    #[wasm_bindgen(js_name = layoutOfWord, unchecked_return_type = "Layout | null")]
    pub fn layout_of_word(&self, bytes: usize, database: Option<f64>) -> Result<JsValue, JsError> {
        let (database, mut hub) = (convert::database(database)?, self.0.borrow_mut());
        Ok(wire::with_words(bytes, |words| {
            convert::layout(hub.engine_now().database(database).inspect(words[0]))
        }))
    }
}

#[wasm_bindgen]
pub struct Client {
    hub: Rc<RefCell<Hub>>,
    id: ClientId,
}

#[wasm_bindgen]
impl Client {
    #[wasm_bindgen(constructor)]
    pub fn new(database: &Database) -> Self {
        Self { hub: database.0.clone(), id: database.0.borrow_mut().connect() }
    }

    /// Gives the reply's address. A refusal is written as an error reply, because a `Result` would cost
    /// an array for each call.
    #[wasm_bindgen(js_name = callWords)]
    pub fn call_words(&self, bytes: usize, date: f64) -> usize {
        match wire::with_words(bytes, |words| self.hub.borrow_mut().call(self.id, words, millis(date))) {
            Ok(reply) => wire::write(reply.as_ref().unwrap_or(&Reply::Null)),
            Err(refusal) => wire::write_error(refusal),
        }
    }

    pub fn run(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] line: &JsValue,
    ) -> Result<String, JsError> {
        let line = line.as_string().ok_or_else(|| JsError::new("run takes a string"))?;
        let mut hub = self.hub.borrow_mut();
        let limits = *hub.engine_now().limits();
        Ok(repl::run_line(&line, limits, &mut |words| {
            hub.call(self.id, &words.iter().map(Vec::as_slice).collect::<Vec<_>>(), now())
        })
        .map_err(JsError::new)?
        .print(Style::Readable))
    }

    pub fn send(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array")] bytes: &JsValue,
    ) -> Result<Vec<u8>, JsError> {
        let bytes = bytes.dyn_ref().map(js_sys::Uint8Array::to_vec);
        self.hub
            .borrow_mut()
            .send(self.id, &bytes.ok_or_else(|| JsError::new("send takes a Uint8Array"))?)
            .map_err(JsError::new)
    }

    #[wasm_bindgen(js_name = waitWords, unchecked_return_type = "Promise<Reply>")]
    pub fn wait_words(&self, bytes: usize) -> Promise {
        Promise::new(&mut |resolve, reject| {
            let words = wire::with_words(bytes, |words| words.iter().map(|word| word.to_vec()).collect());
            let queued = self.hub.borrow_mut().wait(self.id, words, [resolve, reject.clone()]);
            _ = queued.map_err(|error| reject.call1(&JsValue::NULL, &JsError::new(error).into()));
        })
    }

    #[wasm_bindgen(unchecked_return_type = "Message[]")]
    pub fn messages(&self) -> Result<JsValue, JsError> {
        Ok(self.hub.borrow_mut().messages(self.id).map_err(JsError::new)?.into())
    }

    #[wasm_bindgen(js_name = nextMessage, unchecked_return_type = "Promise<Message>")]
    pub fn next_message(&self) -> Promise {
        Promise::new(&mut |resolve, reject| {
            let queued = self.hub.borrow_mut().next_message(self.id, [resolve, reject.clone()]);
            _ = queued.map_err(|error| reject.call1(&JsValue::NULL, &JsError::new(error).into()));
        })
    }

    pub fn close(&self) {
        self.hub.borrow_mut().close(self.id);
    }
}

/// The garbage collector gets here, perhaps while a promise of this client's is still awaited.
impl Drop for Client {
    fn drop(&mut self) {
        self.hub.borrow_mut().close_when_idle(self.id);
    }
}

#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn check(
    #[wasm_bindgen(unchecked_param_type = "string")] transcript: &JsValue,
) -> Result<JsValue, JsError> {
    let transcript = transcript.as_string().ok_or_else(|| JsError::new("check takes a string"))?;
    let (compared, mismatches) = simulator::transcript::check(&transcript, now());
    Ok(convert::report(compared, mismatches))
}
