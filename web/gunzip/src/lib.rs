//! Unpacks the one-file playground in a browser that has no `DecompressionStream`.

use std::io::Read;

use flate2::bufread::GzDecoder;
use wasm_bindgen::prelude::*;

/// Nothing, if the file is damaged.
#[wasm_bindgen]
pub fn gunzip(packed: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    GzDecoder::new(packed).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}
