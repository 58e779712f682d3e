//! Whatever a learner types or pastes.

mod help;
mod hints;
mod pastes;
mod prompt;
mod properties;
mod typing;
