//! An error's cause, its place in the line, and a better line where there is one.

use engine::inspect::DatabaseView;
use engine::{Error, ErrorKind, Trait, find_command};
use tutorials::Text;

use super::{about, numbers, strays};
use crate::help::{syntax_of, top_names};
use crate::roles::Kind;
use crate::spelling::nearest;
use crate::typed::Typed;
use crate::{Note, framing, repair};

pub fn explain(error: &Error, typed: Option<&Typed>, database: DatabaseView) -> Note {
    typed.and_then(|typed| find_cause(error.kind, typed, database)).unwrap_or_else(|| {
        let command = typed.and_then(|typed| typed.command.or_else(|| find_command(typed.words.get(..1)?)));
        let syntax =
            command.filter(|_| matches!(error.kind, ErrorKind::Arity | ErrorKind::Syntax)).map(syntax_of);
        Note::with_code(general_text(error.kind), syntax)
    })
}

fn find_cause(kind: ErrorKind, typed: &Typed, database: DatabaseView) -> Option<Note> {
    use ErrorKind::{Arity, BadArgument, BadTimeout, NotAFloat, NotAnInteger, Syntax, UnknownCommand};
    let is_about_words =
        matches!(kind, UnknownCommand | Arity | Syntax | BadArgument | NotAnInteger | NotAFloat | BadTimeout);
    if is_about_words && let Some(note) = repairable(typed).or_else(|| strays::find(typed, true, database)) {
        return Some(note);
    }
    let on_first = |wanted, text| {
        let argument = typed.arguments().find(|argument| argument.role.kind == wanted)?;
        Some(about(Note::plain(text), typed, argument.positions(), None))
    };
    match kind {
        UnknownCommand => unknown_command(typed),
        Arity => numbers::spacing(typed).or_else(|| word_count(typed)),
        Syntax if typed.command.is_none() => unknown_subcommand(typed),
        Syntax => keyword(typed).or_else(|| word_count(typed)),
        NotAnInteger | NotAFloat => numbers::explain(typed).or_else(|| stored_value(typed)),
        BadTimeout | BadArgument => numbers::explain(typed),
        ErrorKind::FieldNotAnInteger => on_first(Kind::Field, Text::FieldNotAnInteger),
        ErrorKind::WrongType => wrong_type(typed, database),
        ErrorKind::NoSuchKey => {
            super::surprises::near_miss(typed, database).or_else(|| on_first(Kind::Key, Text::NoSuchKey))
        }
        ErrorKind::IndexOutOfRange => on_first(Kind::Integer, Text::IndexOutOfRange),
        _ => None,
    }
}

/// Only the strict prompt lets such a line through.
fn repairable(typed: &Typed) -> Option<Note> {
    let bare =
        framing::after_prompt(typed.line).or_else(|| framing::after_client(typed.line)).map(String::from);
    Some(Note::plain(Text::StrictlyRead).offering(Some(bare.or_else(|| repair::repair(typed.line))?)))
}

fn unknown_command(typed: &Typed) -> Option<Note> {
    let (name, whole) = (typed.text(0), typed.line.trim_ascii());
    let left_twin = name
        .strip_prefix(['r', 'R'])
        .map(|rest| format!("L{rest}"))
        .filter(|twin| find_command(&[twin]).is_some());
    let (text, meant) = match left_twin.as_deref() {
        _ if framing::is_output(whole) || framing::is_label(whole) => {
            return Some(Note::plain(Text::LooksLikeOutput));
        }
        Some(twin) => (Text::LIsForList, twin),
        None => match nearest(name, top_names()) {
            Some(meant) => (Text::DidYouMean, meant),
            // A command's name has only letters.
            None => {
                return (whole == name && name.contains(|part: char| part.is_ascii_digit()))
                    .then(|| Note::plain(Text::LooksLikeOutput));
            }
        },
    };
    let meant = meant.to_ascii_uppercase();
    Some(about(Note::with_value(text, &meant), typed, 0..1, Some(&meant)))
}

fn unknown_subcommand(typed: &Typed) -> Option<Note> {
    let parent = find_command(typed.words.get(..1)?)?;
    let meant =
        nearest(typed.text(1), parent.subcommands().iter().map(|sub| &sub.name[parent.name.len() + 1..]))?
            .to_ascii_uppercase();
    Some(about(Note::with_value(Text::DidYouMean, &meant), typed, 1..2, Some(&meant)))
}

fn keyword(typed: &Typed) -> Option<Note> {
    let wrong = typed.arguments().find(|argument| argument.role.kind == Kind::WrongKeyword)?;
    let meant = nearest(wrong.text, wrong.role.keywords.iter().copied());
    // After a value, stray words are more likely the rest of that value.
    if meant.is_none()
        && wrong.role.name.is_empty()
        && let Some(note) = unquoted_value(typed, wrong.position)
    {
        return Some(note);
    }
    Some(about(
        Note::with_value(Text::WrongKeyword, &wrong.role.keywords.join(", ")),
        typed,
        wrong.positions(),
        meant,
    ))
}

fn word_count(typed: &Typed) -> Option<Note> {
    let command = typed.command.filter(|command| command.subcommands().is_empty())?;
    if let Some(extra) = typed.arguments().find(|argument| argument.role.kind == Kind::Extra) {
        let too_many = || {
            about(
                Note::with_value(Text::TooManyArguments, &command.usage()),
                typed,
                extra.position..typed.words.len(),
                Some(""),
            )
        };
        return Some(unquoted_value(typed, extra.position).unwrap_or_else(too_many));
    }
    let (missing, usage) = (typed.walker.as_ref()?.missing()?, command.usage());
    // In `field value [field value ...]`, a later pair is the one in brackets.
    let is_repeat = typed.arguments().any(|argument| argument.role.name == missing) && !missing.contains('|');
    let places = usage
        .match_indices(&missing)
        .map(|(start, _)| start)
        .filter(|&start| usage[..start].ends_with([' ', '[']));
    let start = places.take(1 + usize::from(is_repeat)).last().unwrap_or(usage.len());
    let text = if is_repeat && missing == "value" { Text::OddPair } else { Text::MissingArgument };
    Some(Note::with_value(text, &missing).at(&usage, start..usage.len().min(start + missing.len())))
}

fn unquoted_value(typed: &Typed, first_extra: usize) -> Option<Note> {
    let value = typed
        .arguments()
        .find(|argument| argument.position + 1 == first_extra)
        .filter(|value| value.role.kind == Kind::Data && value.is_bare())?;
    let quoted = repl::quote(&typed.words[value.position..].join(&b' '), repl::Style::Readable);
    Some(about(Note::plain(Text::NeedsQuotes), typed, value.position..typed.words.len(), Some(&quoted)))
}

fn stored_value(typed: &Typed) -> Option<Note> {
    let holder = typed.arguments().rfind(|argument| matches!(argument.role.kind, Kind::Key | Kind::Field))?;
    typed.command.filter(|command| command.has_trait(Trait::ParsesStored))?;
    Some(about(Note::plain(Text::StoredNotANumber), typed, holder.positions(), None))
}

/// It offers the command that shows what the key holds.
fn wrong_type(typed: &Typed, database: DatabaseView) -> Option<Note> {
    let wanted = typed.command?.group.type_name().unwrap_or_default();
    let mut held =
        typed.keys().filter_map(|key| Some((database.inspect(&typed.words[key.position])?.type_name, key)));
    let (type_name, key) = held.find(|(type_name, _)| *type_name != wanted)?;
    let (text, look) = match type_name {
        "list" => (Text::HoldsList, format!("LRANGE {} 0 -1", key.text)),
        "hash" => (Text::HoldsHash, format!("HGETALL {}", key.text)),
        "set" => (Text::HoldsSet, format!("SMEMBERS {}", key.text)),
        "zset" => (Text::HoldsSortedSet, format!("ZRANGE {} 0 -1 WITHSCORES", key.text)),
        "stream" => (Text::HoldsStream, format!("XRANGE {} - +", key.text)),
        "array" => (Text::HoldsArray, format!("ARSCAN {} 0 1000000", key.text)),
        _ => (Text::HoldsString, format!("GET {}", key.text)),
    };
    Some(about(Note::plain(text), typed, key.positions(), None).offering(Some(look)))
}

fn general_text(kind: ErrorKind) -> Text {
    match kind {
        ErrorKind::Arity => Text::WrongArity,
        ErrorKind::Syntax | ErrorKind::BadArgument | ErrorKind::Protocol => Text::BadArgument,
        ErrorKind::UnknownCommand => Text::UnknownCommand,
        ErrorKind::WrongType => Text::WrongType,
        ErrorKind::NotAnInteger => Text::NotAnInteger,
        ErrorKind::FieldNotAnInteger => Text::FieldNotAnInteger,
        ErrorKind::NotAFloat => Text::NotAFloat,
        ErrorKind::OutOfTurn => Text::OutOfTurn,
        ErrorKind::Aborted => Text::Aborted,
        ErrorKind::Refused => Text::Refused,
        ErrorKind::Overflow => Text::Overflow,
        ErrorKind::NoSuchKey => Text::NoSuchKey,
        ErrorKind::IndexOutOfRange => Text::IndexOutOfRange,
        ErrorKind::BadTimeout => Text::BadTimeout,
        ErrorKind::Unsupported => Text::Unsupported,
        ErrorKind::Limit => Text::OverLimit,
    }
}
