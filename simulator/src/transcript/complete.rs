//! Writes the true reply under each command of a transcript that prints none.

use engine::Millis;
use repl::Style;
use repl::transcript::{Content, parse};

use super::play;

/// A longer reply is left out, and its command runs unchecked.
const PRINTED_LINES: usize = 1000;

pub fn with_replies(transcript: &str, now: Millis) -> String {
    let bare =
        play(transcript, now, &mut |_| {}).into_iter().filter(|(exchange, _)| exchange.printed.is_empty());
    let replies: engine::Map<usize, String> =
        bare.filter_map(|(exchange, output)| Some((exchange.line, output?.print(Style::Readable)))).collect();
    let mut text = String::new();
    for (number, line) in (1..).zip(repl::lines(transcript)) {
        let reply = replies.get(&number).map(String::as_str).filter(|reply| reads_back(reply));
        text.extend([line].into_iter().chain(reply).flat_map(|part| [part, "\n"]));
    }
    text
}

/// INFO's lines, for one, would be read as comments.
fn reads_back(reply: &str) -> bool {
    let lines = reply.lines().count();
    (1..=PRINTED_LINES).contains(&lines)
        && matches!(&parse(&format!("> X\n{reply}"))[..], [item]
            if matches!(&item.content, Content::Exchange { reply, .. } if reply.len() == lines))
}
