//! Redis's settings, and the engine's own limits.

use crate::error::Result;
use crate::{Error, ErrorKind, Fill};

/// What CONFIG SET can change. The defaults are Redis's.
#[derive(Clone, Debug, Default)]
pub(crate) struct Config {
    pub fill: Fill,
}

const MEGABYTE: usize = 1 << 20;

/// Bounds that keep a host alive. Past one, a command is refused and nothing changes.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub data_bytes: usize,
    pub command_words: usize,
    pub reply_items: usize,
    pub reply_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            data_bytes: 256 * MEGABYTE,
            command_words: 2_000_000,
            reply_items: 2_000_000,
            reply_bytes: 64 * MEGABYTE,
        }
    }
}

impl Limits {
    pub(crate) fn check_data(&self, bytes: usize) -> Result<()> {
        check(bytes <= self.data_bytes, self.data_bytes / MEGABYTE, "MB of data")
    }

    pub(crate) fn check_command_words(&self, words: usize) -> Result<()> {
        check(words <= self.command_words, self.command_words, "words in a command")
    }

    pub(crate) fn check_reply_items(&self, items: usize) -> Result<()> {
        check(items <= self.reply_items, self.reply_items, "items in a reply")
    }

    pub(crate) fn check_reply_bytes(&self, bytes: usize) -> Result<()> {
        check(bytes <= self.reply_bytes, self.reply_bytes / MEGABYTE, "MB in a reply")
    }
}

pub(crate) fn check(within: bool, amount: usize, unit: &str) -> Result<()> {
    if within {
        return Ok(());
    }
    Err(Error::new(ErrorKind::Limit, &format!("over the playground's limit of {amount} {unit}")))
}
