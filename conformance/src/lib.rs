//! Real Redis as an oracle, and seeded commands to ask it. The comparisons are in `tests/`.

mod generate;
mod redis;
mod wire;

pub use generate::{Generator, seeds};
pub use redis::Redis;
pub use wire::Wire;
