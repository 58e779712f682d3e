//! How values lie in memory. Nothing here knows of commands or keys.

mod element;
mod fill;
pub mod frame;
mod listpack;
mod node;
mod quicklist;

pub(crate) use element::Element;
pub use fill::Fill;
pub(crate) use fill::NodeRules;
pub(crate) use listpack::{Elements, Listpack};
pub(crate) use node::Body;
pub(crate) use quicklist::{Quicklist, Side};

/// An end of a list: Redis's LEFT and RIGHT.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum End {
    Head,
    Tail,
}
