//! The note that goes beside a reply, if any does.

mod errors;
mod numbers;
mod quotes;
mod strays;
mod surprises;

use engine::inspect::DatabaseView;
use engine::{Reply, SettingEffect, find_setting};
use repl::LineError;
use tutorials::Text;

use crate::Note;
use crate::typed::Typed;

/// Nobody typed a longer command, so its words get no advice.
const WORDS: usize = 200;
/// So many things that have been said are remembered.
const REMEMBERED: usize = 100;

/// One command, and what came of it.
pub struct Exchange<'a> {
    pub line: &'a str,
    pub words: &'a [Vec<u8>],
    pub reply: &'a Reply,
    /// As the command left it.
    pub database: DatabaseView<'a>,
    /// From [`Adviser::has_first_key`], before the command ran.
    pub had_key: bool,
}

/// Explains every error, and each surprise once.
#[derive(Clone, Default)]
pub struct Adviser {
    said: Vec<(Text, String)>,
    /// A slip that stores the wrong data is pointed out each time that it is typed, but once in a paste.
    said_of_input: Vec<Text>,
}

impl Adviser {
    /// Call it for each typed line or paste.
    pub fn start_input(&mut self) {
        self.said_of_input.clear();
    }

    /// Whether the command's first argument is a key that exists.
    pub fn has_first_key(words: &[Vec<u8>], database: DatabaseView) -> bool {
        words.get(1).is_some_and(|key| database.inspect(key).is_some())
    }

    pub fn explain(&mut self, exchange: &Exchange) -> Option<Note> {
        let typed = (exchange.words.len() <= WORDS).then(|| Typed::read(exchange.line, true)).flatten();
        // A button may show another line than it runs.
        let typed = typed.filter(|typed| typed.words == exchange.words);
        if let Reply::Error(error) = exchange.reply {
            return Some(errors::explain(error, typed.as_ref(), exchange.database));
        }
        let typed = typed?;
        if let Some(stray) =
            strays::find(&typed, false, exchange.database).or_else(|| numbers::thousands(&typed))
        {
            let is_new = !self.said_of_input.contains(&stray.text);
            self.said_of_input.extend(is_new.then_some(stray.text));
            return is_new.then_some(stray);
        }
        if self.said.len() < REMEMBERED {
            for (note, subject) in surprises::find(&typed, exchange) {
                if !self.said.iter().any(|(text, about)| *text == note.text && *about == subject) {
                    self.said.push((note.text, subject));
                    return Some(note);
                }
            }
        }
        stored_settings(&typed)
    }
}

impl Note {
    /// For a line that redis-cli refuses itself.
    pub fn of_line_error(error: LineError, line: &str) -> Self {
        match error {
            LineError::Quotes => quotes::explain(line),
            LineError::RepeatCount | LineError::RepeatLimit => {
                Self::with_value(Text::BadRepeat, &repl::REPEAT_LIMIT)
            }
        }
    }
}

/// For a CONFIG GET or CONFIG SET that names settings which change nothing here.
fn stored_settings(typed: &Typed) -> Option<Note> {
    let named = typed.arguments().filter(|argument| argument.role.name == "parameter");
    let is_idle =
        |name: &&Vec<u8>| find_setting(name).is_some_and(|setting| setting.effect != SettingEffect::Acts);
    let idle = named.map(|argument| &typed.words[argument.position]).filter(is_idle);
    let names: Vec<String> = idle.take(20).map(|name| repl::visible(name)).collect();
    (!names.is_empty()).then(|| Note::with_code(Text::StoredOnly, Some(names.join(", "))))
}

/// A note on these words of the line, which offers this text in their place.
fn about(note: Note, typed: &Typed, positions: std::ops::Range<usize>, better: Option<&str>) -> Note {
    note.at(typed.line, typed.span(positions.clone()))
        .offering(better.map(|better| typed.with(positions, better)))
}
