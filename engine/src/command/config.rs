//! CONFIG GET and CONFIG SET.

use super::{Args, Context, absent};
use crate::config::Config;
use crate::error::Result;
use crate::glob::Matcher;
use crate::number::parse_integer;
use crate::{Error, ErrorKind, Fill, Reply};

struct Setting {
    name: &'static str,
    get: fn(&Config) -> String,
    set: fn(&mut Config, name: &str, value: &[u8]) -> Result<()>,
}

static SETTINGS: [Setting; 3] = [
    Setting { name: "list-max-listpack-size", get: get_fill, set: set_fill },
    Setting { name: "list-max-ziplist-size", get: get_fill, set: set_fill },
    // DUMP never compresses. This says so, and accepts the setting that makes Redis agree.
    Setting { name: "rdbcompression", get: |_| "no".into(), set: set_compression },
];

/// `CONFIG GET pattern...`: each matching name, then its value.
pub(super) fn get(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let mut found: Vec<(&[u8], &Setting)> = Vec::new();
    let mut matcher = Matcher::default();
    for &typed in args.rest() {
        let pattern = typed.to_ascii_lowercase();
        for name in absent::settings() {
            // Leaving a match out would look like a whole answer.
            if matcher.matches(&pattern, name.as_bytes())? {
                return Err(Error::unsupported(name.as_bytes()));
            }
        }
        for setting in &SETTINGS {
            let is_new = found.iter().all(|(_, earlier)| earlier.name != setting.name);
            if is_new && matcher.matches(&pattern, setting.name.as_bytes())? {
                // Redis echoes an exact name in the case that it was typed.
                let is_exact = pattern == setting.name.as_bytes();
                found.push((if is_exact { typed } else { setting.name.as_bytes() }, setting));
            }
        }
    }
    Ok(Reply::bulks(
        found.iter().flat_map(|(name, setting)| [name.to_vec(), (setting.get)(context.config).into()]),
    ))
}

/// `CONFIG SET name value...`: all or nothing. Every name is checked before any value.
pub(super) fn set(context: &mut Context, args: &mut Args) -> Result<Reply> {
    let mut changes: Vec<(&Setting, &[u8])> = Vec::new();
    for &[name, value] in args.pairs().ok_or_else(Error::syntax)? {
        let setting = find_setting(name)?;
        if changes.iter().any(|(earlier, _)| earlier.name == setting.name) {
            return Err(failure(name, "duplicate parameter"));
        }
        changes.push((setting, value));
    }
    let mut changed = context.config.clone();
    for (setting, value) in changes {
        (setting.set)(&mut changed, setting.name, value)?;
    }
    *context.config = changed;
    Ok(Reply::OK)
}

fn find_setting(typed: &[u8]) -> Result<&'static Setting> {
    let is_typed = |name: &str| typed.eq_ignore_ascii_case(name.as_bytes());
    SETTINGS.iter().find(|setting| is_typed(setting.name)).ok_or_else(|| {
        if absent::settings().any(is_typed) {
            return Error::unsupported(typed);
        }
        let complaint = b"Unknown option or number of arguments for CONFIG SET - '";
        Error::quoting(ErrorKind::BadArgument, &[complaint, typed, b"'"])
    })
}

fn failure(name: &[u8], reason: &str) -> Error {
    let opening = b"CONFIG SET failed (possibly related to argument '";
    Error::quoting(ErrorKind::BadArgument, &[opening, name, b"') - ", reason.as_bytes()])
}

fn get_fill(config: &Config) -> String {
    config.fill.0.to_string()
}

fn set_fill(config: &mut Config, name: &str, value: &[u8]) -> Result<()> {
    let refuse = |reason| failure(name.as_bytes(), reason);
    let integer =
        parse_integer(value).ok_or_else(|| refuse("argument couldn't be parsed into an integer"))?;
    let fill = i32::try_from(integer)
        .map_err(|_| refuse("argument must be between -2147483648 and 2147483647 inclusive"))?;
    config.fill = Fill(fill);
    Ok(())
}

fn set_compression(_: &mut Config, name: &str, value: &[u8]) -> Result<()> {
    match value.to_ascii_lowercase().as_slice() {
        b"no" => Ok(()),
        b"yes" => Err(Error::unsupported(b"rdbcompression yes")),
        _ => Err(failure(name.as_bytes(), "argument must be 'yes' or 'no'")),
    }
}
