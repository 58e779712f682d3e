//! From a command's words to its handler.

mod absent;
mod args;
mod config;
mod connection;
mod hash;
mod keys;
mod list;
mod list_pop;
mod string;
mod table;

use args::Args;
pub use table::{Command, commands, find_command};

use crate::blocking::Wait;
use crate::config::Config;
use crate::error::Result;
use crate::keyspace::Keyspace;
use crate::{Error, Limits, Millis, Reply};

/// What a handler may use.
pub(crate) struct Context<'a> {
    pub keyspace: &'a mut Keyspace,
    pub config: &'a mut Config,
    pub limits: &'a Limits,
    pub now: Millis,
    /// A handler that sets this blocks its client, and its reply is kept for the timeout.
    pub wait: Option<Wait>,
}

pub(crate) fn dispatch(context: &mut Context, words: &[&[u8]]) -> Result<Reply> {
    let command = find_command(words).ok_or_else(|| absent::refusal(words))?;
    if !command.takes(words.len()) {
        return Err(Error::arity(command.name));
    }
    context.limits.check_command_words(words.len())?;
    let args = &words[command.name_words()..];
    if command.adds_data {
        let added: usize = args.iter().map(|arg| arg.len()).sum();
        context.limits.check_data(context.keyspace.memory() + added)?;
    }
    (command.handler)(context, &mut Args::new(command.name, args))
}
