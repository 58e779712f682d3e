//! How values lie in memory. Nothing here knows of commands or keys.

mod element;
mod frame;
mod listpack;
mod node;
mod quicklist;

pub(crate) use element::Element;
pub(crate) use listpack::{Elements, Listpack};
pub(crate) use node::Body;
pub(crate) use quicklist::{Quicklist, Side};
