//! The whole playground without a DOM. [`App`] takes [`Action`]s and answers with what to show,
//! and with [`Effect`]s.

mod action;
mod app;
mod classroom;
mod effect;
mod file;
mod history;
mod lesson;
mod overlay;
mod panel;
pub mod plot;
mod popped;
mod preferences;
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

pub use action::{Action, Download};
pub use app::{App, ClassroomSheet, DraftCheck, Editor, ReferenceSearch, ShareBox, Shareable};
pub use classroom::gradebook::{GradeRow, GradeTable, Gradebook};
pub use classroom::grading::Grade;
pub use classroom::plain::PlainExport;
pub use effect::{CopyField, Effect, FocusTarget, ImageFormat};
pub use file::{FILE_BYTES, FILE_LIMIT, File};
pub use history::contains_text;
pub use lesson::{Goal, KeyItem, KeyState};
pub use overlay::{Overlay, Section};
pub use panel::{Panel, SANDBOX_EXAMPLES, Task, Verdict};
pub use preferences::{Preferences, Theme};
pub use progress::Progress;
pub use route::{Route, SANDBOX};
pub use saving::copies::SavedWork;
pub use saving::{Storage, Storages, fault};
pub use session::{Activity, ClientStatus, Controls, Notice};
pub use switches::Switch;
pub use terminal::{Log, LogContent, LogEntry, RepeatStats};
