//! Typed text to commands, and replies to text, as redis-cli does it.

mod check;
mod complete;
mod escape;
mod line;
mod print;
mod run;
pub mod script;
pub mod transcript;

pub use check::{Happening, Mismatch, check, play};
pub use complete::with_replies;
pub use engine::Words;
pub use engine::resp::split;
pub use escape::{Style, can_be_seen, join, quote, visible, with_escapes};
pub use line::{Line, LineError, REPEAT_LIMIT, command_of, lines, read_line};
pub use print::{Printed, SUBSCRIBED_MODE, print, print_at_most, print_wait, prompt};
pub use run::{Answer, run_line};
