//! `.redis` transcripts, run on a simulator of their own.

mod check;
mod command;
mod complete;
mod outputs;
mod play;

pub use check::{Mismatch, check, compare};
pub use command::{Exchange, TranscriptCommand};
pub use complete::with_replies;
pub use play::play;
