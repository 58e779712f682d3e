//! What the sandbox has run, as text that replays to the same state after a reload.
//!
//! Version 1 has one line for each run, quoted as at the prompt: `TIME REPEATS "LINE" "WORD"...`.
//! The words are what runs; the line is only shown. Zero repeats is a cancelled wait, and one
//! repeat of no words is `clear`.

use std::collections::VecDeque;

use engine::Millis;
use repl::{Style, Words, quote};

const HEADER: &str = "quicklist-journal 1\n";
const PAGE_BYTES: usize = 16_000;

/// A command, resolved.
#[derive(Clone, Debug, Default)]
pub(super) struct Run {
    pub at: Millis,
    pub times: u32,
    pub line: String,
    pub words: Words,
}

/// The text is stored in pages, so that a command rewrites only the last one.
pub(super) struct Journal {
    pages: Vec<String>,
    /// The first page that has changed since it was stored.
    unstored: Option<usize>,
}

impl Default for Journal {
    fn default() -> Self {
        Self { pages: vec![HEADER.into()], unstored: None }
    }
}

impl Journal {
    pub fn add(&mut self, run: &Run) {
        if self.pages.last().is_none_or(|page| page.len() > PAGE_BYTES) {
            self.pages.push(String::new());
        }
        let last = self.pages.len() - 1;
        self.unstored.get_or_insert(last);
        let page = &mut self.pages[last];
        *page += &format!("{} {}", run.at, run.times);
        for word in [run.line.as_bytes()].into_iter().chain(run.words.iter().map(Vec::as_slice)) {
            page.extend([" ", &quote(word, Style::Readable)]);
        }
        page.push('\n');
    }

    /// Stops at a page that `write` fails on, so that what is stored is always a whole beginning.
    /// An empty page marks the end.
    pub fn store(&mut self, write: &mut dyn FnMut(usize, &str) -> bool) -> bool {
        if let Some(first) = self.unstored {
            let page = |number: usize| self.pages.get(number).map_or("", String::as_str);
            let failed = (first..=self.pages.len()).find(|&number| !write(number, page(number)));
            self.unstored = failed.map(|number| number.min(self.pages.len() - 1));
        }
        self.unstored.is_none()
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
