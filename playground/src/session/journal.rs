//! What the sandbox has run, as text that replays to the same state after a reload.
//!
//! Version 1 has one line for each run, quoted as at the prompt: `TIME REPEATS "LINE" "WORD"...`.
//! The words are what runs; the line is only shown. Zero repeats is a cancelled wait.

use std::collections::VecDeque;

use engine::Millis;
use repl::{Style, Words, quote};

const HEADER: &str = "quicklist-journal 1\n";

/// A command, resolved.
#[derive(Clone, Debug, Default)]
pub(super) struct Run {
    pub at: Millis,
    pub times: u32,
    pub line: String,
    pub words: Words,
}

pub(super) struct Journal {
    text: String,
    is_stored: bool,
}

impl Default for Journal {
    fn default() -> Self {
        Self { text: HEADER.into(), is_stored: true }
    }
}

impl Journal {
    pub fn add(&mut self, run: &Run) {
        self.text += &format!("{} {}", run.at, run.times);
        for word in [run.line.as_bytes()].into_iter().chain(run.words.iter().map(Vec::as_slice)) {
            self.text.extend([" ", &quote(word, Style::Readable)]);
        }
        self.text.push('\n');
        self.is_stored = false;
    }

    pub fn poll_text(&mut self) -> Option<&str> {
        (!std::mem::replace(&mut self.is_stored, true)).then_some(&self.text)
    }
}

/// Stops at the first line that cannot be read: what follows would replay on the wrong data.
pub(super) fn read(text: &str) -> VecDeque<Run> {
    text.strip_prefix(HEADER).unwrap_or_default().lines().map_while(read_run).collect()
}

fn read_run(line: &str) -> Option<Run> {
    let mut words = repl::split(line)?.into_iter();
    let mut text = || String::from_utf8(words.next()?).ok();
    Some(Run {
        at: text()?.parse().ok()?,
        times: text()?.parse().ok()?,
        line: text()?,
        words: words.collect(),
    })
}
