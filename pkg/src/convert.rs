//! Values on their way across the JavaScript boundary.

use engine::inspect::{KeyView, ValueView};
use engine::{Engine, Reply};
use js_sys::{Array, Uint8Array};
use repl::{Mismatch, Words};
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export type Argument = string | number | bigint | Uint8Array;
/** Integers past 2^53 are bigints, nil is null, and a string that is not UTF-8 is its bytes. */
export type Reply = string | number | bigint | Uint8Array | null | Reply[];
export interface Layout { encoding: "listpack" | "quicklist"; nodes: { bytes: number; entries: string[] }[] }
export interface Report { compared: number; wrong: { line: number; printed: string; actual: string }[] }
"#;

const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = String)]
    fn to_text(value: &JsValue) -> String;
}

pub fn words(words: &JsValue) -> Result<Words, JsError> {
    let bytes = |word: JsValue| match word.as_string() {
        Some(text) => Ok(text.into_bytes()),
        None if word.as_f64().is_some() || word.is_bigint() => Ok(to_text(&word).into_bytes()),
        None => (word.dyn_ref().map(Uint8Array::to_vec))
            .ok_or_else(|| JsError::new("an argument must be a string, a number, a bigint or a Uint8Array")),
    };
    words.unchecked_ref::<Array>().iter().map(bytes).collect()
}

pub fn reply(value: Reply) -> Result<JsValue, JsError> {
    Ok(match value {
        Reply::Status(status) => status.into(),
        Reply::Error(error) => return Err(JsError::new(&String::from_utf8_lossy(&error.message))),
        Reply::Integer(integer) if integer.unsigned_abs() <= MAX_SAFE_INTEGER => (integer as f64).into(),
        Reply::Integer(integer) => integer.into(),
        Reply::Bulk(bytes) => {
            str::from_utf8(&bytes).map_or_else(|_| Uint8Array::from(&*bytes).into(), Into::into)
        }
        Reply::Nil | Reply::NilArray => JsValue::NULL,
        Reply::Array(items) => items.into_iter().map(reply).collect::<Result<Array, _>>()?.into(),
    })
}

pub fn layout(engine: &Engine, key: &str) -> Result<JsValue, JsError> {
    #[derive(Serialize)]
    struct Layout {
        encoding: &'static str,
        nodes: Vec<Node>,
    }
    #[derive(Serialize)]
    struct Node {
        bytes: usize,
        entries: Vec<String>,
    }

    let Some(KeyView { encoding, value: ValueView::List(list), .. }) = engine.inspect(key.as_bytes()) else {
        return Ok(JsValue::NULL);
    };
    let nodes = list.nodes().into_iter().map(|node| Node {
        bytes: node.bytes,
        entries: node.elements.iter().map(|(_, text)| String::from_utf8_lossy(text).into()).collect(),
    });
    Ok(serde_wasm_bindgen::to_value(&Layout { encoding, nodes: nodes.collect() })?)
}

pub fn report(compared: usize, mismatches: Vec<Mismatch>) -> Result<JsValue, JsError> {
    #[derive(Serialize)]
    struct Report {
        compared: usize,
        wrong: Vec<Wrong>,
    }
    #[derive(Serialize)]
    struct Wrong {
        line: usize,
        printed: String,
        actual: String,
    }

    let wrong =
        mismatches.into_iter().map(|Mismatch { line, printed, actual, .. }| Wrong { line, printed, actual });
    Ok(serde_wasm_bindgen::to_value(&Report { compared, wrong: wrong.collect() })?)
}
