//! Explanations in the log, beside Redis's own words.

use engine::{Command, Error, ErrorKind, commands, find_command};
use tutorials::{Pack, Text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    text: Text,
    /// For the text's placeholder.
    number: usize,
    /// Shown after the text, in the terminal's type.
    pub code: Option<String>,
}

impl Note {
    pub fn sentence(&self, pack: &Pack) -> String {
        pack.fill(self.text, &self.number)
    }

    pub(crate) fn plain(text: Text) -> Self {
        Self::with_number(text, 0)
    }

    pub(super) fn with_number(text: Text, number: usize) -> Self {
        Self { text, number, code: None }
    }

    pub(super) fn with_code(text: Text, code: Option<String>) -> Self {
        Self { text, number: 0, code }
    }

    pub(super) fn explaining(error: &Error, words: &[Vec<u8>]) -> Self {
        let with_syntax = |text| Self::with_code(text, syntax_for(words));
        match error.kind {
            ErrorKind::Arity => with_syntax(Text::WrongArity),
            ErrorKind::Syntax => with_syntax(Text::BadArgument),
            ErrorKind::BadArgument => Self::plain(Text::BadArgument),
            ErrorKind::UnknownCommand => Self::plain(Text::UnknownCommand),
            ErrorKind::WrongType => Self::plain(Text::WrongType),
            ErrorKind::NotAnInteger => with_syntax(Text::NotAnInteger),
            ErrorKind::FieldNotAnInteger => Self::plain(Text::FieldNotAnInteger),
            ErrorKind::Overflow => Self::plain(Text::Overflow),
            ErrorKind::NoSuchKey => Self::plain(Text::NoSuchKey),
            ErrorKind::IndexOutOfRange => Self::plain(Text::IndexOutOfRange),
            ErrorKind::BadTimeout => Self::plain(Text::BadTimeout),
            ErrorKind::Unsupported => Self::plain(Text::Unsupported),
            ErrorKind::Limit => Self::plain(Text::OverLimit),
        }
    }

    /// One command's syntax, or for any other topic the names of all.
    pub(super) fn help(topic: &[Vec<u8>]) -> Self {
        if let Some(syntax) = syntax_for(topic) {
            return Self::with_code(Text::HelpSyntax, Some(syntax));
        }
        let names: Vec<String> = commands().iter().map(Command::title).collect();
        Self::with_code(Text::HelpCommands, Some(names.join(", ")))
    }
}

/// The command's own line, or for `CONFIG` alone one line for each subcommand.
fn syntax_for(words: &[Vec<u8>]) -> Option<String> {
    let syntax = |command: &Command| format!("{} {}", command.title(), command.syntax);
    find_command(words).map(syntax).or_else(|| {
        let parent = String::from_utf8_lossy(words.first()?).to_ascii_lowercase() + "|";
        let lines: Vec<String> =
            commands().iter().filter(|command| command.name.starts_with(&parent)).map(syntax).collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    })
}
