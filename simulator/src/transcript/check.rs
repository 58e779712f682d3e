//! Compares a transcript's printed replies with the true ones.

use engine::Millis;
use repl::{Output, Style};

use super::{Exchange, play};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    pub line: usize,
    pub command: String,
    pub printed: String,
    pub actual: String,
}

/// Gives the number of replies compared, and the wrong ones.
pub fn check(transcript: &str, now: Millis) -> (usize, Vec<Mismatch>) {
    compare(&play(transcript, now, &mut |_| {}))
}

/// [`check`], for a transcript that has been played.
pub fn compare(outputs: &[(Exchange, Option<Output>)]) -> (usize, Vec<Mismatch>) {
    let checked = outputs.iter().filter(|(exchange, _)| exchange.varies || !exchange.printed.is_empty());
    (
        checked.clone().count(),
        checked.filter_map(|(exchange, output)| mismatch(exchange, output.as_ref())).collect(),
    )
}

fn mismatch(exchange: &Exchange, output: Option<&Output>) -> Option<Mismatch> {
    let silence = || "(no reply: it waits for ever, or replies are off)".into();
    let print = |style| {
        output.map(|output| output.print(style)).filter(|text| !text.is_empty()).unwrap_or_else(silence)
    };
    let (printed, actual) = (exchange.printed.iter().copied(), print(Style::Readable));
    let agrees = |text: &str| text.lines().map(str::trim).eq(printed.clone());
    let is_true = match exchange.varies {
        true if exchange.printed.is_empty() => output.is_some() && !actual.starts_with("(error)"),
        true => actual.lines().map(shape).eq(printed.clone().map(shape)),
        false => agrees(&actual) || agrees(&print(Style::Bytes)),
    };
    (!is_true).then(|| Mismatch {
        line: exchange.line,
        command: exchange.command.into(),
        printed: exchange.printed.join("\n"),
        actual,
    })
}

/// A printed line up to its string, and without its numbers.
fn shape(line: &str) -> String {
    line.trim()
        .split_inclusive('"')
        .next()
        .unwrap_or_default()
        .replace(|part: char| part.is_ascii_digit() || part == '-', "")
}
