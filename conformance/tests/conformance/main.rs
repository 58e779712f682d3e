//! One test program, so that it is linked once.

mod alone;
mod arrays;
mod clock;
mod commands;
mod crowd;
mod hostile;
mod inside;
mod layout;
mod limits;
mod manual;
mod names;
mod newer;
mod notifications;
mod pair;
mod payloads;
mod prompt;
mod pubsub;
mod scan;
mod sets;
mod sorted_sets;
mod streams;
mod streams_alone;
mod table;
mod trace;
mod transcripts;
mod unordered;
