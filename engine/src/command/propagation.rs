//! The one point at which a write is recorded for replicas.

use std::collections::VecDeque;

use super::rewrite::Write;
use super::row::Mode;
use super::{Args, Command, Context};
use crate::error::Result;
use crate::{Reply, Words};

/// What Redis propagates of a write that has changed something.
#[derive(Clone, Copy, Debug)]
pub(super) enum Propagation {
    AsSent,
    /// As it was sent, even if it changed nothing.
    Always,
    Rewritten(fn(&Write) -> Vec<Words>),
    /// Redis's form cannot be told from the words, the reply and the state after them, so none is given.
    Unknown,
}

impl Command {
    /// Without it, a copy that is fed by [`Engine::poll_propagated`](crate::Engine::poll_propagated) misses
    /// what the command changes.
    pub fn has_known_propagation(&self) -> bool {
        !matches!(self.row.mode, Mode::Writes(Propagation::Unknown))
    }
}

pub(super) fn run_and_record(
    context: &mut Context,
    command: &Command,
    words: &[&[u8]],
    args: &mut Args,
) -> Result<Reply> {
    let (before, earlier) =
        (context.keyspace.stats, context.keyspace.propagated.as_ref().map_or(0, VecDeque::len));
    let reply = (command.row.handler)(context, args)?;
    let keyspace = &mut context.keyspace;
    let changes = keyspace.stats.changes.saturating_sub(before.changes);
    match command.row.mode {
        Mode::Publishes | Mode::Writes(Propagation::Always) => keyspace.propagate(words),
        _ if changes == 0 => {}
        Mode::Writes(Propagation::AsSent) => keyspace.propagate(words),
        Mode::Writes(Propagation::Rewritten(rewrite)) => {
            let is_duplicate = keyspace.stats.duplicates != before.duplicates;
            let expiries =
                keyspace.propagated.iter().flat_map(|all| all.range(earlier..)).map(|it| &it.words).collect();
            let write = Write {
                words,
                reply: &reply,
                database: keyspace.database(),
                changes,
                expiries,
                is_duplicate,
            };
            rewrite(&write).iter().for_each(|words| keyspace.propagate(words));
        }
        Mode::Writes(Propagation::Unknown) | Mode::Reads | Mode::NoData => {}
    }
    Ok(reply)
}
