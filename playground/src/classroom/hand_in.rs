//! A student's name, the homework, and all that they did in it.

use tutorials::Text;

use super::link;
use crate::saving::format::{self, Work};

const KIND: &str = "quicklist-hand-in ";
const VERSION: &str = "1";
const NAME_CHARACTERS: usize = 100;

pub(crate) struct HandIn {
    pub name: String,
    /// Its transcript.
    pub homework: String,
    pub work: Work,
}

/// The homework is packed, so that a glance at the file gives no solution away.
pub fn write(name: &str, homework: &str, work: &str) -> String {
    format!(
        "{KIND}{VERSION}\nname {}\nhomework {}\n{work}end\n",
        repl::join(&[name.trim()]),
        link::pack(homework)
    )
}

pub fn is_one(text: &str) -> bool {
    format::version_of(text, KIND).is_some()
}

pub fn read(text: &str) -> Result<HandIn, Text> {
    let lines: Vec<&str> = format::lines(text).collect();
    if format::version_of(text, KIND).ok_or(Text::NotHandIn)? != VERSION {
        return Err(Text::NewerFormat);
    }
    let read = || {
        let [_, name, homework, work @ .., "end"] = &lines[..] else { return None };
        let name = repl::visible(repl::split(name.strip_prefix("name ")?)?.first()?);
        Some(HandIn {
            name: name.chars().take(NAME_CHARACTERS).collect(),
            homework: link::unpack(homework.strip_prefix("homework ")?).ok()?,
            work: format::read(&work.join("\n")).filter(|work| work.is_whole)?,
        })
    };
    let hand_in = read().ok_or(Text::DamagedFile)?;
    if hand_in.work.is_within_limits() { Ok(hand_in) } else { Err(Text::TooMuchWork) }
}
