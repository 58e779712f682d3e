//! What slips into a line from prose, a shell or another language. Redis takes it all as data.

use engine::inspect::DatabaseView;
use tutorials::Text;

use super::about;
use crate::Note;
use crate::spelling::is_unseen;
use crate::typed::{Typed, TypedWord};

pub const CURLY_QUOTES: [char; 4] = ['“', '”', '‘', '’'];

/// A lone `#` or `|` may be meant, unless the command has failed.
pub fn find(typed: &Typed, has_failed: bool, database: DatabaseView) -> Option<Note> {
    let (bare, end) = (typed.arguments().filter(TypedWord::is_bare), typed.words.len());
    let to_end = |text, is_start: &dyn Fn(&TypedWord) -> bool| {
        bare.clone()
            .find(is_start)
            .map(|start| about(Note::plain(text), typed, start.position..end, Some("")))
    };
    let has_more = |argument: &TypedWord| has_failed || argument.position + 1 < end;
    let is_pattern = |argument: &TypedWord| argument.role.name == "pattern";
    None.or_else(|| {
        to_end(Text::TrailingComment, &|argument| {
            matches!(argument.text, "#" | "//") && has_more(argument) && !is_pattern(argument)
        })
    })
    .or_else(|| {
        to_end(Text::NotAShell, &|argument| {
            is_redirection(argument, typed) || (argument.text == "|" && has_more(argument))
        })
    })
    .or_else(|| template(typed))
    .or_else(|| curly_quotes(typed, database))
    .or_else(|| bare.clone().find_map(|argument| unseen(&argument, typed)))
    .or_else(|| semicolon(typed))
    .or_else(|| commas(typed))
}

fn is_redirection(argument: &TypedWord, typed: &Typed) -> bool {
    argument.text.ends_with(">/dev/null")
        || (argument.text == ">" && typed.text(argument.position + 1) == "/dev/null")
}

fn template(typed: &Typed) -> Option<Note> {
    let last = typed.arguments().find(|argument| argument.text == "...]")?;
    let first = typed
        .arguments()
        .find(|argument| argument.text.starts_with('[') && argument.position < last.position)?;
    Some(about(Note::plain(Text::Template), typed, first.position..last.position + 1, None))
}

/// Only quotes around whole words: inside a word they are ordinary Chinese.
fn curly_quotes(typed: &Typed, database: DatabaseView) -> Option<Note> {
    let first = typed.arguments().find(|argument| argument.text.starts_with(CURLY_QUOTES))?;
    let is_last = |argument: &TypedWord| {
        argument.position >= first.position
            && argument.text.len() > 3
            && argument.text.ends_with(CURLY_QUOTES)
    };
    let last = typed.arguments().find(is_last)?;
    let inside = typed.line[typed.span(first.position..last.position + 1)].trim_matches(CURLY_QUOTES);
    let names_key =
        first.role.kind == crate::roles::Kind::Key && database.inspect(inside.as_bytes()).is_some();
    let note = if names_key {
        Note::with_value(Text::CurlyKey, &repl::visible(inside.as_bytes()))
    } else {
        Note::plain(Text::CurlyQuotes)
    };
    Some(about(note, typed, first.position..last.position + 1, None).offering(Some(straightened(typed.line))))
}

/// Those at a word's edge only.
pub fn straightened(line: &str) -> String {
    let word = |word: &str| {
        let (opens, closes) =
            (word.starts_with(CURLY_QUOTES), word.len() > 3 && word.ends_with(CURLY_QUOTES));
        let quote = |is_there| if is_there { "\"" } else { "" };
        [quote(opens), word.trim_matches(CURLY_QUOTES), quote(closes)].concat()
    };
    line.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

fn unseen(argument: &TypedWord, typed: &Typed) -> Option<Note> {
    // Asked this way, because a joiner inside an emoji can be seen.
    if argument.text.is_ascii() || repl::visible(argument.text.as_bytes()) == argument.text {
        return None;
    }
    let character = argument.text.chars().find(|&character| is_unseen(character))?;
    let text = if character.is_whitespace() { Text::WideSpace } else { Text::Invisible };
    let better = argument.text.replace(char::is_whitespace, " ").replace(is_unseen, "");
    Some(about(
        Note::with_value(text, &format_args!("U+{:04X}", u32::from(character))),
        typed,
        argument.positions(),
        Some(better.trim_ascii()),
    ))
}

fn semicolon(typed: &Typed) -> Option<Note> {
    let last = typed.arguments().next_back()?;
    // In Chinese text it is ordinary punctuation.
    let rest = last
        .text
        .strip_suffix(';')
        .or_else(|| last.text.strip_suffix('；').filter(|rest| rest.is_ascii()))?;
    Some(about(Note::plain(Text::Semicolon), typed, last.positions(), Some(rest)))
}

fn commas(typed: &Typed) -> Option<Note> {
    let end = typed.words.len();
    let first =
        typed.arguments().find(|argument| argument.text.ends_with(',') && argument.position + 1 < end)?;
    let better = typed.line[typed.span(first.position..end)].replace(", ", " ");
    Some(about(Note::plain(Text::Commas), typed, first.position..end, Some(&better)))
}
