//! The whole playground without a DOM. [`App`] takes [`Action`]s and answers with what to show.

mod action;
mod app;
mod classroom;
mod history;
mod lesson;
mod panel;
pub mod plot;
mod popped;
mod presenter;
mod progress;
mod record;
mod recording;
mod responses;
mod route;
mod saving;
mod session;
pub mod stage;
mod switches;
mod terminal;
mod timeline;
mod workspace;

pub use action::{Action, Teaching};
pub use app::{App, Editing, File, Parcel, Review};
pub use classroom::gradebook::{Gradebook, Row, Table};
pub use classroom::marking::Mark;
pub use classroom::plain::PlainExport;
pub use history::holds;
pub use lesson::{Goal, Holding, Item};
pub use panel::{Asking, Panel, SANDBOX_EXAMPLES, Verdict};
pub use progress::Progress;
pub use route::{Route, SANDBOX};
pub use saving::copies::Saved;
pub use saving::{Storage, Storages, fault};
pub use session::{Activity, ClientStatus, Controls, Notice};
pub use switches::Switch;
pub use terminal::{Content, Entry, Log, Tally};
