//! What a teacher adds to redis-cli. Three rules hold throughout:
//!
//! 1. Only syntax is repaired: what stands before a command, its name, keywords and numbers. It is shown.
//! 2. A key, field or value is never changed. It runs as in real Redis, and a note offers a better line.
//! 3. Redis's reply stays word for word, and the explanation stands beside it.

mod advice;
mod framing;
mod help;
mod hint;
mod note;
mod paste;
mod repair;
mod roles;
mod shell;
mod spelling;
mod typed;

pub use advice::{Adviser, Exchange};
pub use help::{big_o, help_rows};
pub use hint::{Hint, hint, preview};
pub use note::Note;
pub use paste::{COMMAND_LIMIT, INPUT_BYTES, InputLine, Remark, read};
pub use spelling::fold;
