//! What Redis has and the engine lacks. Calling those "unknown" would teach something false.

use super::facts::find_top_command;
use crate::Error;

/// A name, `command|subcommand`, or a module's prefix that ends in a dot. The table is asked first, so a
/// command that gains a row may stay listed here.
const COMMANDS: &str = include_str!("absent-commands.txt");

/// Whether real Redis knows this name, be it here or not.
pub fn is_redis_command(name: &[u8]) -> bool {
    let stem = name.split_inclusive(|&byte| byte == b'.').next().unwrap_or_default();
    let is_absent = |known: &str| stem.eq_ignore_ascii_case(known.as_bytes()) && !known.contains('|');
    find_top_command(name).is_some() || COMMANDS.lines().any(is_absent)
}

/// The error for words that name no command in the table.
pub(super) fn refusal(words: &[&[u8]]) -> Error {
    let [name, args @ ..] = words else { return Error::unknown_command(b"", &[]) };
    let is = |word: &[u8], known: &str| word.eq_ignore_ascii_case(known.as_bytes());

    if let (Some(parent), [subcommand, ..]) = (find_top_command(name), args) {
        let mut known = COMMANDS.lines().filter_map(|line| line.split_once('|'));
        return if known.any(|known| known.0 == parent.name && is(subcommand, known.1)) {
            Error::unsupported(&words[..2].join(&b' ').to_ascii_uppercase())
        } else {
            Error::unknown_subcommand(parent.name, subcommand)
        };
    }

    if is_redis_command(name) {
        Error::unsupported(&name.to_ascii_uppercase())
    } else {
        Error::unknown_command(name, args)
    }
}
