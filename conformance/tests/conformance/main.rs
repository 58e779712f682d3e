//! One test program, so that it is linked once.

mod blocking;
mod commands;
mod layout;
mod names;
mod pair;
mod prompt;
mod trace;
mod transcripts;
