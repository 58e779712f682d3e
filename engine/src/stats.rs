//! The counters that INFO reports and CONFIG RESETSTAT clears.

use crate::{Command, Error, Map};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct KeyStats {
    pub changes: u64,
    pub hits: u64,
    pub misses: u64,
    pub expired_keys: u64,
    pub expired_keys_active: u64,
    pub expired_fields: u64,
    pub expired_fields_active: u64,
}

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
    pub fn of(&mut self, command: &Command) -> &mut CommandStats {
        if self.by_command.len() <= command.position {
            self.make_room_for(command);
        }
        &mut self.by_command[command.position]
    }

    #[cold]
    fn make_room_for(&mut self, command: &Command) {
        self.by_command.resize(command.position + 1, CommandStats::default());
    }

    #[cold]
    pub fn count_error(&mut self, error: &Error) {
        *self.errors.entry(error.code().into()).or_default() += 1;
    }
}
