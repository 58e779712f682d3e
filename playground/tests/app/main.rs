//! The app, driven as the page drives it.

mod captions;
mod driver;
mod lessons;
mod pictures;
mod prompt;
mod saving;
