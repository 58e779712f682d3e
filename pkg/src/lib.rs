//! The engine for JavaScript. wasm-bindgen turns these doc comments into the package's types.

mod convert;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use engine::{ClientId, Engine, Millis, Reply};
use repl::{Line, Style};
use wasm_bindgen::prelude::*;

#[expect(clippy::cast_possible_truncation, reason = "Date.now() is a whole number below 2^53")]
fn now() -> Millis {
    js_sys::Date::now() as Millis
}

/// One Redis server's data, with Redis's default settings.
#[wasm_bindgen]
#[derive(Default)]
pub struct Database {
    engine: Rc<RefCell<Engine>>,
    clients: Cell<u32>,
}

#[wasm_bindgen]
impl Database {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        console_error_panic_hook::set_once();
        Self::default()
    }

    pub fn connect(&self) -> Client {
        self.clients.set(self.clients.get().wrapping_add(1));
        Client { engine: self.engine.clone(), id: ClientId(self.clients.get()) }
    }

    /// A list's nodes from head to tail, or null if the key holds no list.
    #[wasm_bindgen(unchecked_return_type = "Layout | null")]
    pub fn layout(&self, key: &str) -> Result<JsValue, JsError> {
        convert::layout(&self.engine.borrow(), key)
    }
}

#[wasm_bindgen]
pub struct Client {
    engine: Rc<RefCell<Engine>>,
    id: ClientId,
}

#[wasm_bindgen]
impl Client {
    /// Runs one command. An error reply throws, and so does a command that would block.
    #[wasm_bindgen(variadic, unchecked_return_type = "Reply")]
    pub fn call(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Argument[]")] words: &JsValue,
    ) -> Result<JsValue, JsError> {
        convert::reply(self.execute(&convert::words(words)?)?)
    }

    /// Runs a typed line, and gives what the prompt prints.
    pub fn run(&self, line: &str) -> Result<String, JsError> {
        match repl::read_line(line) {
            Ok(Line::Command { words, times }) => {
                let print = |_| Ok(repl::print(&self.execute(&words)?, Style::Readable));
                Ok((0..times).map(print).collect::<Result<Vec<_>, JsError>>()?.join("\n"))
            }
            Ok(_) => Ok(String::new()),
            Err(error) => Ok(error.to_string()),
        }
    }

    fn execute(&self, words: &[Vec<u8>]) -> Result<Reply, JsError> {
        let mut engine = self.engine.borrow_mut();
        engine.handle_time(now());
        engine.handle_command(self.id, words).ok_or_else(|| {
            engine.handle_disconnect(self.id);
            JsError::new("this command would block, and a synchronous call cannot wait")
        })
    }
}

/// Runs a `.redis` transcript on a new database, and compares its printed replies with the true ones.
#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn check(transcript: &str) -> Result<JsValue, JsError> {
    let (compared, mismatches) = repl::check(transcript, now());
    convert::report(compared, mismatches)
}
