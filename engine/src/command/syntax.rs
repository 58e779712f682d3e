//! A command's syntax line as a tree.
//!
//! Square brackets are optional, and `x [x ...]` repeats. A bar divides single words outside brackets,
//! and whole alternatives inside them.
//!
//! A word in lower case is a value, written `name:type` with one of [`TYPES`]. A value that is named
//! after its type, such as `key`, needs no more, and neither does the repeat in `[x ...]`.

use super::Command;
use super::args::is_keyword;
use crate::{Millis, parse_integer};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Argument {
    pub form: Form,
    pub is_optional: bool,
    pub repeats: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    Keyword(&'static str),
    Value(&'static str, ValueType),
    Sequence(Vec<Argument>),
    OneOf(Vec<Argument>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueType {
    Key,
    /// Of a hash.
    Field,
    Pattern,
    String,
    Integer,
    Float,
    /// How many times the next argument that repeats will come.
    Number,
    /// How long a command may block, in seconds with a fraction.
    Wait,
    /// The same, in whole milliseconds.
    WaitMillis,
}

const TYPES: &[(&str, ValueType)] = &[
    ("key", ValueType::Key),
    ("field", ValueType::Field),
    ("pattern", ValueType::Pattern),
    ("str", ValueType::String),
    ("int", ValueType::Integer),
    ("float", ValueType::Float),
    ("number", ValueType::Number),
    ("wait", ValueType::Wait),
    ("wait-ms", ValueType::WaitMillis),
];

impl Command {
    /// Whether its syntax has this keyword, in upper case.
    pub fn has_keyword(&self, word: &[u8]) -> bool {
        let mut keywords =
            self.syntax.split(is_separator).filter(|part| part.starts_with(char::is_uppercase));
        keywords.any(|keyword| keyword.as_bytes() == word)
    }

    /// Which word of a command line says how long it may block, and how many milliseconds its unit has.
    pub fn timeout_in(&self, words: &[Vec<u8>]) -> Option<(usize, Millis)> {
        let arguments = self.arguments();
        let timeout = arguments.iter().enumerate().find_map(|(order, argument)| match &argument.form {
            Form::Value(_, ValueType::Wait) if order + 1 == arguments.len() => {
                Some((words.len().checked_sub(1)?, 1000))
            }
            Form::Value(_, ValueType::Wait) => Some((self.name_words() + order, 1000)),
            Form::Sequence(parts) => match (&parts[0].form, &parts[1].form) {
                (Form::Keyword(keyword), Form::Value(_, ValueType::WaitMillis)) => {
                    let is_option =
                        |pair: &[Vec<u8>]| is_keyword(&pair[0], keyword) && parse_integer(&pair[1]).is_some();
                    Some((words.windows(2).position(is_option)? + 1, 1))
                }
                _ => None,
            },
            _ => None,
        });
        timeout.filter(|_| self.takes(words.len()))
    }
}

/// Whether each value has a type. It runs while the table is compiled.
pub(super) const fn is_typed(syntax: &str) -> bool {
    // It reads from the end, because only its dots tell a repeat.
    let (syntax, mut is_in_repeat) = (syntax.as_bytes(), false);
    let (mut start, mut end) = (syntax.len(), syntax.len());
    while start > 0 {
        start -= 1;
        if is_separator(syntax[start] as char) {
            is_in_repeat &= syntax[start] != b'[';
            end = start;
        } else if start == 0 || is_separator(syntax[start - 1] as char) {
            let word = syntax.split_at(end).0.split_at(start).1;
            is_in_repeat |= matches!(word, b"...");
            if word[0].is_ascii_lowercase() && !is_in_repeat && type_of(word).is_none() {
                return false;
            }
        }
    }
    true
}

/// The type that a value's word ends with.
const fn type_of(word: &[u8]) -> Option<ValueType> {
    let mut types = TYPES;
    while let [(name, value_type), rest @ ..] = types {
        if let Some(([] | [.., b':'], end)) = word.split_at_checked(word.len().saturating_sub(name.len()))
            && is_same(end, name.as_bytes())
        {
            return Some(*value_type);
        }
        types = rest;
    }
    None
}

/// `==` is not `const`.
const fn is_same(left: &[u8], right: &[u8]) -> bool {
    match (left, right) {
        ([first, left @ ..], [other, right @ ..]) => *first == *other && is_same(left, right),
        _ => left.is_empty() && right.is_empty(),
    }
}

const fn is_separator(character: char) -> bool {
    matches!(character, ' ' | '[' | ']' | '|')
}

fn name_of(word: &str) -> &str {
    word.rsplit_once(':').map_or(word, |(name, _)| name)
}

pub(super) fn without_types(syntax: &str) -> String {
    let pieces = syntax
        .split_inclusive(is_separator)
        .map(|piece| piece.split_at(piece.trim_end_matches(is_separator).len()));
    pieces.flat_map(|(word, separator)| [name_of(word), separator]).collect()
}

pub(super) fn parse(syntax: &'static str) -> Vec<Argument> {
    let mut arguments = Vec::new();
    for piece in split_outside_brackets(syntax, ' ') {
        let inside = piece.strip_prefix('[').and_then(|piece| piece.strip_suffix(']'));
        let argument = match inside.map(|inside| (inside, inside.strip_suffix(" ..."))) {
            Some((_, Some(repeated))) => {
                let group =
                    arguments.split_off(arguments.len() - split_outside_brackets(repeated, ' ').count());
                Argument { repeats: true, ..joined(group, Form::Sequence) }
            }
            Some((inside, None)) => Argument { is_optional: true, ..alternatives(inside) },
            None if piece.contains('|') => alternatives(piece),
            None if !piece.starts_with(char::is_lowercase) => required(Form::Keyword(piece)),
            None => required(Form::Value(
                name_of(piece),
                type_of(piece.as_bytes()).expect("a type, checked at compile time"),
            )),
        };
        arguments.push(argument);
    }
    arguments
}

fn alternatives(text: &'static str) -> Argument {
    let choices = split_outside_brackets(text, '|').map(|choice| joined(parse(choice), Form::Sequence));
    joined(choices.collect(), Form::OneOf)
}

/// One part needs no wrapper.
fn joined(mut parts: Vec<Argument>, form: fn(Vec<Argument>) -> Form) -> Argument {
    if parts.len() == 1 { parts.remove(0) } else { required(form(parts)) }
}

fn required(form: Form) -> Argument {
    Argument { form, is_optional: false, repeats: false }
}

fn split_outside_brackets(text: &'static str, separator: char) -> impl Iterator<Item = &'static str> {
    let mut depth = 0;
    text.split_terminator(move |character| {
        depth += i32::from(character == '[') - i32::from(character == ']');
        depth == 0 && character == separator
    })
}

#[test]
fn a_value_without_a_known_type_is_noticed() {
    assert!(is_typed("key [NX|XX] score:float ip:port:str [score ip:port ...] *|id:str"));
    for syntax in
        ["count", "key [COUNT count]", "key count:integer", "monkey", "id [id ...]", "key [key ...] id"]
    {
        assert!(!is_typed(syntax), "{syntax}");
    }
}
