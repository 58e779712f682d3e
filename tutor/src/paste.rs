//! From a typed line, a paste or a file to the lines that run, and what to say of the others.

use repl::Line;
use tutorials::Text;

use crate::framing::{
    after_client, after_prompt, after_shell_prompt, is_comment, is_label, is_output, leading_number,
    trim_start,
};
use crate::repair::repair;
use crate::typed::is_command_name;
use crate::{Note, shell};

pub const INPUT_BYTES: usize = 1 << 20;
const INPUT_LINES: usize = 20_000;
/// With every repeat counted.
pub const COMMAND_LIMIT: usize = 2_000_000;
/// So many skipped lines are listed, with so many characters of each.
const LISTED: (usize, usize) = (40, 60);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InputLine {
    /// For [`repl::read_line`]. A dimmed one had its output sent to `/dev/null`.
    Line { text: String, is_dimmed: bool },
    /// With what it quotes.
    Remark(Remark, String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark {
    /// The line before was typed as this.
    Repaired,
    /// Prompts, line numbers or `redis-cli` were taken off.
    Unframed,
    Skipped,
    /// A lone line was skipped.
    Output,
    Comment,
    Flags,
    /// A shell would have done this too.
    NotAShell,
}

enum Framed<'a> {
    Prompted(&'a str),
    Shell(&'a str),
    /// After a shell's prompt, with no `redis-cli`.
    OtherProgram,
    Bare(&'a str),
}

impl Remark {
    pub fn note(self, quoted: &str) -> Note {
        let text = match self {
            Self::Repaired => Text::Repaired,
            Self::Unframed => Text::Unframed,
            Self::Skipped => Text::Skipped,
            Self::Output => Text::OutputSkipped,
            Self::Comment => Text::CommentSkipped,
            Self::Flags => Text::FlagsIgnored,
            Self::NotAShell => Text::ShellLeftOut,
        };
        let lines: Vec<String> = quoted.lines().map(|line| repl::visible(line.as_bytes())).collect();
        Note::with_code(text, (!quoted.is_empty()).then(|| lines.join("\n")))
    }
}

/// Past a limit nothing runs, and the note names it. `is_strict` runs every line as redis-cli would.
pub fn read(text: &str, is_strict: bool) -> Result<Vec<InputLine>, Note> {
    if text.len() > INPUT_BYTES || repl::lines(text).count() > INPUT_LINES {
        return Err(Note::plain(Text::InputTooLarge));
    }
    let lines = (1..).zip(repl::lines(text)).filter(|(_, line)| !line.trim_ascii().is_empty());
    let inputs = match is_strict {
        true => lines.map(|(_, line)| InputLine::Line { text: line.into(), is_dimmed: false }).collect(),
        false => read_as_printed(&lines.filter(|(_, line)| !trim_start(line).is_empty()).collect::<Vec<_>>()),
    };
    if inputs.iter().map(commands_in).fold(0, usize::saturating_add) > COMMAND_LIMIT {
        return Err(Note::plain(Text::TooManyCommands));
    }
    Ok(inputs)
}

fn commands_in(input: &InputLine) -> usize {
    match input {
        // Only a line that starts like a number is worth splitting.
        InputLine::Line { text, .. } if text.trim_ascii_start().starts_with(char::is_alphabetic) => 1,
        InputLine::Line { text, .. } => match repl::read_line(text) {
            Ok(Line::Command { times, .. }) => times as usize,
            _ => 0,
        },
        InputLine::Remark(..) => 0,
    }
}

fn read_as_printed(lines: &[(usize, &str)]) -> Vec<InputLine> {
    let is_numbered = is_numbered(lines);
    let framed: Vec<Framed> = lines.iter().map(|(_, line)| frame(line, is_numbered)).collect();
    let has_prompts = framed.iter().any(|line| matches!(line, Framed::Prompted(_) | Framed::Shell(_)));
    let (mut inputs, mut skipped, mut flags) = (Vec::new(), Vec::new(), Vec::new());
    for (&(number, whole), framed) in lines.iter().zip(framed) {
        let (text, is_dimmed, left_out) = match framed {
            Framed::Shell(arguments) => {
                let line = shell::read(arguments);
                flags.extend(line.flags);
                (line.command, line.is_silenced, line.left_out)
            }
            Framed::Prompted(text) if !is_comment(text) => (text.into(), false, None),
            Framed::Bare(text) if !has_prompts && !is_no_command(text, lines.len() == 1) => {
                (text.into(), false, None)
            }
            _ => (String::new(), false, None),
        };
        if text.is_empty() {
            skipped.push((number, whole));
            continue;
        }
        let mended = repair(&text);
        let remark = mended.as_ref().map(|_| InputLine::Remark(Remark::Repaired, shortened(&text, 200)));
        inputs.push(InputLine::Line { text: mended.unwrap_or(text), is_dimmed });
        inputs.extend(
            remark
                .into_iter()
                .chain(left_out.map(|rest| InputLine::Remark(Remark::NotAShell, shortened(rest, 200)))),
        );
    }

    let has_run = !inputs.is_empty();
    if !flags.is_empty() {
        inputs.push(InputLine::Remark(Remark::Flags, shortened(&flags.join(" "), 200)));
    }
    inputs.extend(match skipped[..] {
        [] => ((has_prompts || is_numbered) && has_run)
            .then(|| InputLine::Remark(Remark::Unframed, String::new())),
        [(_, line)] if lines.len() == 1 && !has_prompts => {
            let text = leading_number(trim_start(line)).map_or(trim_start(line), |(_, rest)| rest);
            Some(InputLine::Remark(
                if is_comment(text) { Remark::Comment } else { Remark::Output },
                shortened(line, 200),
            ))
        }
        _ => Some(InputLine::Remark(Remark::Skipped, listed(&skipped))),
    });
    inputs
}

/// 1, 2, 3… Two lines that count up from elsewhere may be two repeat counts.
fn is_numbered(lines: &[(usize, &str)]) -> bool {
    let unlabelled = lines.iter().map(|(_, line)| trim_start(line)).filter(|line| !is_label(line));
    let numbers: Option<Vec<u32>> = unlabelled.map(|line| Some(leading_number(line)?.0)).collect();
    numbers.is_some_and(|numbers| {
        (numbers.len() > 2 || numbers == [1, 2])
            && numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
    })
}

fn frame(whole: &str, is_numbered: bool) -> Framed<'_> {
    let line = trim_start(whole);
    // Before a prompt, a number can only be a line number.
    let numbered = leading_number(line).map(|(_, rest)| rest);
    let inner = numbered.unwrap_or(line);
    if let Some(rest) = after_prompt(inner) {
        after_client(rest).map_or(Framed::Prompted(rest), Framed::Shell)
    } else if is_comment(inner) {
        Framed::Bare(inner)
    } else if let Some(arguments) = after_client(inner) {
        Framed::Shell(arguments)
    } else if let Some(rest) = after_shell_prompt(inner) {
        if is_command_name(rest.split(' ').next().unwrap_or_default()) {
            Framed::Shell(rest)
        } else {
            Framed::OtherProgram
        }
    } else {
        Framed::Bare(numbered.filter(|_| is_numbered).unwrap_or(whole))
    }
}

/// Typed alone, output runs and gets its true error, unless a number in front would repeat that.
fn is_no_command(line: &str, is_alone: bool) -> bool {
    let line = trim_start(line);
    let is_numbered_output = leading_number(line).is_some_and(|(_, rest)| is_output(rest));
    is_comment(line) || is_numbered_output || (!is_alone && (is_output(line) || is_label(line)))
}

fn listed(skipped: &[(usize, &str)]) -> String {
    let lines = skipped
        .iter()
        .take(LISTED.0)
        .map(|(number, line)| format!("{number}: {}", shortened(line.trim_ascii(), LISTED.1)));
    let rest = skipped.len().checked_sub(LISTED.0 + 1).map(|rest| format!("… +{}", rest + 1));
    lines.chain(rest).collect::<Vec<_>>().join("\n")
}

fn shortened(text: &str, characters: usize) -> String {
    text.char_indices().nth(characters).map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}
