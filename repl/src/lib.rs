//! Typed text to commands, and replies to text, as redis-cli does it.

mod check;
mod escape;
mod line;
mod print;
mod split;
pub mod transcript;

pub use check::{Mismatch, check};
pub use escape::{Style, quote, visible};
pub use line::{Line, LineError, REPEAT_LIMIT, Words, lines, read_line};
pub use print::{Printed, print, print_at_most, print_wait};
pub use split::split;
