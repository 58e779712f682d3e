//! The counters that INFO reports and CONFIG RESETSTAT clears.

use crate::{Error, Map};

#[derive(Clone, Debug, Default)]
pub(crate) struct Stats {
    pub connections: u64,
    /// In the table's order. Empty until the first command.
    pub by_command: Vec<CommandStats>,
    /// By the error's first word.
    pub errors: Map<Vec<u8>, u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CommandStats {
    pub calls: u64,
    /// Refused before they ran.
    pub rejected: u64,
    pub failed: u64,
}

impl Stats {
    /// Of the command at this position in the table.
    pub fn of(&mut self, position: usize) -> &mut CommandStats {
        if self.by_command.len() <= position {
            self.make_room_for(position);
        }
        &mut self.by_command[position]
    }

    #[cold]
    fn make_room_for(&mut self, position: usize) {
        self.by_command.resize(position + 1, CommandStats::default());
    }

    #[cold]
    pub fn count_error(&mut self, error: &Error) {
        *self.errors.entry(error.code().into()).or_default() += 1;
    }
}
