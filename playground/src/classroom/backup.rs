//! All that one learner has in this browser, as one file: each stored text on a line, after its name.

use tutorials::Text;

use super::{draft, library};
use crate::Storage;
use crate::saving::{copies, format};

const KIND: &str = "quicklist-backup ";
const VERSION: &str = "1";
/// Choices such as the theme stay with the computer.
const KEPT: [&str; 5] =
    [crate::progress::NAME, crate::history::NAME, draft::NAME, library::PREFIX, copies::PREFIX];

/// `unstored` is what the page holds and storage may have refused.
pub fn write(storage: &dyn Storage, unstored: Vec<(String, String)>) -> String {
    let stored = storage
        .names()
        .into_iter()
        .filter(|name| is_kept(name))
        .filter_map(|name| Some((storage.get(&name)?, name)));
    let entries: engine::Map<String, String> =
        stored.map(|(text, name)| (name, text)).chain(unstored).collect();
    let lines = entries.iter().map(|(name, text)| repl::join(&[name, text]) + "\n");
    format!("{KIND}{VERSION}\n{}end\n", lines.collect::<String>())
}

pub fn is_one(text: &str) -> bool {
    format::version_of(text, KIND).is_some()
}

/// Names and texts.
pub fn read(text: &str) -> Result<Vec<(String, String)>, Text> {
    let lines: Vec<&str> = format::lines(text).collect();
    let entry = |line: &&str| {
        let [name, text] = <[Vec<u8>; 2]>::try_from(repl::split(line)?).ok()?.map(String::from_utf8);
        name.ok().filter(|name| is_kept(name)).zip(text.ok())
    };
    match &lines[..] {
        [head, ..] if head.strip_prefix(KIND) != Some(VERSION) => Err(Text::NewerFormat),
        [_, entries @ .., "end"] => entries.iter().map(entry).collect::<Option<_>>().ok_or(Text::DamagedFile),
        _ => Err(Text::DamagedFile),
    }
}

/// Overwrites nothing. Says whether storage took all that it was given.
pub fn add(name: &str, text: &str, storage: &dyn Storage) -> bool {
    let is_work = name.starts_with(copies::PREFIX);
    let mut names = std::iter::successors(Some(name.to_string()), |name| is_work.then(|| format!("{name}0")));
    names
        .find(|name| storage.get(name).is_none_or(|stored| stored == text))
        .is_none_or(|name| storage.set(&name, text))
}

fn is_kept(name: &str) -> bool {
    KEPT.iter().any(|start| name.starts_with(start))
}
