//! The allocator: talc, which is faster than the standard library's, on large blocks from that one.

use std::alloc::System;

use talc::cell::TalcSyncCell;
use talc::source::GlobalAllocSource;
use talc::wasm::WasmBinning;

/// Node may collect its whole program's garbage each time that a large memory grows, so it grows seldom.
const BLOCK_BYTES: usize = 4 << 20;

#[global_allocator]
static HEAP: TalcSyncCell<GlobalAllocSource<System>, WasmBinning> =
    TalcSyncCell::new_wasm(GlobalAllocSource::with_block_size(System, BLOCK_BYTES));
