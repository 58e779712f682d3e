//! The whole playground without a DOM. [`App`] takes [`Action`]s and answers with what to show,
//! and with [`Effect`]s.

mod action;
mod app;
mod classroom;
mod desk;
mod effect;
mod file;
mod history;
mod lesson;
mod overlay;
mod panel;
pub mod picture;
pub mod plot;
mod preferences;
mod presenter;
mod progress;
mod route;
mod saving;
mod session;
pub mod stage;
mod switches;
mod timeline;

pub use action::{Action, Download};
pub use app::{App, ClassroomSheet, DraftCheck, Editor, ReferenceSearch, ShareBox, Shareable};
pub use classroom::gradebook::{Gradebook, Row, Table};
pub use classroom::marking::Mark;
pub use classroom::plain::PlainExport;
pub use desk::{Content, Entry, Log, Tally};
pub use effect::{CopyField, Effect, FocusTarget, ImageFormat};
pub use file::{FILE_BYTES, FILE_LIMIT, File};
pub use history::holds;
pub use lesson::{Goal, Holding, Item};
pub use overlay::{Overlay, Section};
pub use panel::{Asking, Panel, SANDBOX_EXAMPLES, Verdict};
pub use preferences::{Preferences, Theme};
pub use progress::Progress;
pub use route::{Route, SANDBOX};
pub use saving::copies::Saved;
pub use saving::{Storage, Storages, fault};
pub use session::{Activity, ClientStatus, Controls, Notice};
pub use switches::Switch;
