//! CONFIG's subcommands.

use super::args::is_keyword;
use super::{Args, Context};
use crate::context::stats::Stats;
use crate::error::Result;
use crate::glob::Matcher;
use crate::keyspace::KeyStats;
use crate::{Error, ErrorKind, Map, Reply, Setting, find_setting, settings};

/// No setting needs more, and each is kept for good.
const VALUE_BYTES: usize = 1 << 16;

/// `CONFIG GET pattern...`: each matching name with its value.
pub(super) fn get(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let mut found: Map<&str, [Reply; 2]> = Map::default();
    let mut matcher = Matcher::default();
    for &typed in args.rest() {
        let pattern = typed.to_ascii_lowercase();
        for (setting, name) in
            settings().iter().flat_map(|setting| setting.names().map(move |name| (setting, name)))
        {
            if matcher.matches(&pattern, name.as_bytes())? {
                // Redis echoes an exact name in the case that it was typed.
                let shown = if pattern == name.as_bytes() { typed } else { name.as_bytes() };
                found.entry(name).or_insert_with(|| [shown, context.config.get(setting)].map(Reply::bulk));
            }
        }
    }
    Ok(Reply::Map(found.into_values().flatten().collect()))
}

/// `CONFIG SET name value...`: all or nothing. Every name is checked before any value.
pub(super) fn set(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let mut changes: Vec<(&Setting, &[u8], &[u8])> = Vec::new();
    for &[name, value] in args.pairs().ok_or_else(Error::syntax)? {
        let unknown = || Error::about("Unknown option or number of arguments for CONFIG SET - '", name, "'");
        let setting = find_setting(name).ok_or_else(unknown)?;
        setting.refusal().map_or(Ok(()), |reason| Err(failure(name, &reason)))?;
        // A setting and its alias may both be named.
        if changes.iter().any(|(_, earlier, _)| earlier.eq_ignore_ascii_case(name)) {
            return Err(failure(name, "duplicate parameter"));
        }
        crate::limits::check(value.len() <= VALUE_BYTES, VALUE_BYTES, "bytes in a setting")?;
        changes.push((setting, name, value));
    }
    let mut array_rules = context.config.array;
    let values = changes.iter().map(|&(setting, name, value)| {
        let name = name.to_ascii_lowercase();
        let value = setting.normalise(value).map_err(|reason| failure(&name, &reason))?;
        array_rules.admit(&name, &value).map_err(|reason| failure(&name, reason))?;
        Ok((setting, value))
    });
    context.config.set(values.collect::<Result<_>>()?);
    if let Some((.., letters)) =
        changes.iter().find(|(_, name, _)| is_keyword(name, "notify-keyspace-events"))
    {
        context.choose_notifications(letters);
    }
    Ok(Reply::OK)
}

/// `CONFIG RESETSTAT`: OK. INFO's counters start again.
pub(super) fn resetstat(context: &mut Context, _: &mut Args) -> Result<Reply> {
    context.stats = Stats::default();
    context.keyspace.stats = KeyStats { changes: context.keyspace.stats.changes, ..KeyStats::default() };
    Ok(Reply::OK)
}

/// `CONFIG REWRITE`: the error of a Redis that was started with no file.
pub(super) fn rewrite(_: &mut Context, _: &mut Args) -> Result<Reply> {
    Err(Error::refused("ERR", "The server is running without a config file"))
}

fn failure(name: &[u8], reason: &str) -> Error {
    let opening = b"CONFIG SET failed (possibly related to argument '";
    Error::quoting(ErrorKind::BadArgument, &[opening, name, b"') - ", reason.as_bytes()])
}
