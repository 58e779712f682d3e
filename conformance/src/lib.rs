//! Real Redis as an oracle, and seeded commands to ask it. The comparisons are in `tests/`.

mod generate;
pub mod hostile;
mod lone_client;
mod redis;
mod wire;

pub use generate::{Generator, seeds, templates};
pub use lone_client::run_to_reply;
pub use redis::{Connection, Redis};
pub use wire::{Wire, request};
