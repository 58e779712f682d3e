//! The whole playground without a DOM. [`App`] takes [`Action`]s and answers with what to show.

mod app;
mod history;
mod panel;
pub mod picture;
mod route;
mod session;
pub mod stage;

pub use app::{Action, App};
pub use panel::{Panel, SANDBOX_EXAMPLES};
pub use route::{Route, SANDBOX};
pub use session::{Activity, Content, Entry, Log, Note};
