//! Why redis-cli says `Invalid argument(s)`.

use tutorials::Text;

use super::strays::{CURLY_QUOTES, straightened};
use crate::Note;

/// So many bad words of one line are mended for its fix.
const MENDED: usize = 8;

pub fn explain(line: &str) -> Note {
    let Some((text, place, first_fix)) = diagnose(line) else { return Note::plain(Text::BadQuotes) };
    let fix = (0..MENDED).fold(first_fix, |fix, _| diagnose(&fix).map_or(fix, |(.., better)| better));
    Note::plain(text).at(line, place).offering(Some(fix))
}

/// The cause of the first fault, its place, and the line without it.
fn diagnose(line: &str) -> Option<(Text, std::ops::Range<usize>, String)> {
    let (place, _) = engine::resp::tokens(line.as_bytes()).find(|(_, word)| word.is_none())?;
    let (before, rest) = (&line[..place.start], line[place.clone()].trim_ascii_end());
    let (word, after) = rest.split_at(rest.find(' ').unwrap_or(rest.len()));
    let within = |offset: usize, len: usize| place.start + offset..place.start + offset + len;
    let splits = |text: &str| repl::split(text).is_some();

    let bare = rest.trim_end_matches([';', '；']);
    if splits(bare) {
        return Some((Text::Semicolon, within(bare.len(), rest.len() - bare.len()), [before, bare].concat()));
    }
    if let Some((offset, quote)) =
        line.match_indices(CURLY_QUOTES).next().filter(|_| splits(&straightened(line)))
    {
        return Some((Text::MixedQuotes, offset..offset + quote.len(), straightened(line)));
    }
    let offset = word.find(['"', '\''])?;
    let (quote, requoted) = (
        &word[offset..=offset],
        [before, &repl::quote(word.as_bytes(), repl::Style::Readable), after].concat(),
    );
    Some(if offset > 0 && quote == "'" {
        (Text::Apostrophe, within(offset, 1), requoted)
    } else if offset > 0 && !word.contains('\'') {
        (Text::QuoteInWord, within(0, word.len()), [before, "'", word, "'", after].concat())
    } else if splits(&[rest, quote].concat()) {
        (Text::UnclosedQuote, within(offset, 1), [before, rest, quote].concat())
    } else if let Some(inside) = rest.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
        (
            Text::Apostrophe,
            within(1 + inside.find('\'').unwrap_or(0), 1),
            [before, &repl::quote(inside.as_bytes(), repl::Style::Readable)].concat(),
        )
    } else {
        let closing = rest[offset + 1..].find(quote).map_or(rest.len(), |length| offset + length + 2);
        (Text::BadQuotes, within(closing - 1, 1), [before, &rest[..closing], " ", &rest[closing..]].concat())
    })
}
