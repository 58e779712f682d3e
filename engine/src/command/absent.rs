//! What Redis has and the engine lacks. Calling those "unknown" would teach something false.

use super::commands;
use crate::Error;

/// A name, `command|subcommand`, or a module's prefix that ends in a dot.
const COMMANDS: &str = include_str!("absent-commands.txt");
const SETTINGS: &str = include_str!("absent-settings.txt");

pub(super) fn settings() -> impl Iterator<Item = &'static str> {
    SETTINGS.lines()
}

/// The error for words that name no command in the table.
pub(super) fn refusal(words: &[&[u8]]) -> Error {
    let [name, args @ ..] = words else { return Error::unknown_command(b"", &[]) };
    let is = |word: &[u8], known: &str| word.eq_ignore_ascii_case(known.as_bytes());

    let mut parents = commands().iter().filter_map(|command| Some(command.name.split_once('|')?.0));
    if let Some(parent) = parents.find(|parent| is(name, parent)) {
        let Some(subcommand) = args.first() else { return Error::arity(parent) };
        let mut known = COMMANDS.lines().filter_map(|line| line.split_once('|'));
        return if known.any(|known| known.0 == parent && is(subcommand, known.1)) {
            Error::unsupported(&words[..2].join(&b' ').to_ascii_uppercase())
        } else {
            Error::unknown_subcommand(parent, subcommand)
        };
    }

    let stem = name.split_inclusive(|&byte| byte == b'.').next().unwrap_or_default();
    if COMMANDS.lines().any(|known| !known.contains('|') && is(stem, known)) {
        Error::unsupported(&name.to_ascii_uppercase())
    } else {
        Error::unknown_command(name, args)
    }
}
