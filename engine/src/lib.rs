//! Redis's behaviour, with no I/O, clock or prose. Start at [`Engine`].

mod blocking;
mod command;
mod config;
mod dump;
mod encoding;
mod engine;
mod error;
mod glob;
pub mod inspect;
mod keyspace;
mod number;
mod reply;
pub mod trace;
mod value;

pub use blocking::Waiter;
pub use command::{Command, commands, find_command};
pub use config::Limits;
pub use encoding::{End, Fill};
pub use engine::{ClientId, Engine};
pub use error::{Error, ErrorKind};
pub use reply::Reply;

/// A key or field name: any bytes, cheap to clone.
pub type Key = std::rc::Rc<[u8]>;

/// Milliseconds since the Unix epoch.
pub type Millis = i64;
