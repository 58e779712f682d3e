//! `.redis` transcripts, run on a simulator of their own.

mod answers;
mod check;
mod command;
mod complete;
mod play;

pub use check::{Mismatch, check, compare};
pub use command::{Command, Exchange};
pub use complete::with_replies;
pub use play::play;
