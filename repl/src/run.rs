//! One typed line, from its text to all that it prints.

use engine::{Limits, Reply, Room};

use crate::{Line, LineError, Style, Words, print, read_line};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// One for each repeat that had a reply.
    Replies(Vec<Reply>),
    Refused(LineError),
}

/// `execute` gives `None` for a command with no reply. A line's repeats share one reply's limits:
/// the repeat that passes them is the last to run, and the limit's error follows its reply.
pub fn run_line<E>(
    line: &str,
    limits: Limits,
    execute: &mut dyn FnMut(&Words) -> Result<Option<Reply>, E>,
) -> Result<Output, E> {
    let (words, times) = match read_line(line) {
        Ok(Line::Command { words, times }) => (words, times),
        Ok(_) => return Ok(Output::Replies(Vec::new())),
        Err(error) => return Ok(Output::Refused(error)),
    };
    let (mut replies, mut room) = (Vec::new(), Room::new(limits));
    for repeat in 1..=times {
        let Some(reply) = execute(&words)? else { continue };
        let fits = room.take_all_of(&reply);
        replies.push(reply);
        if let Some(error) = fits.err().filter(|_| repeat < times) {
            replies.push(Reply::Error(error));
            break;
        }
    }
    Ok(Output::Replies(replies))
}

impl Output {
    pub fn print(&self, style: Style) -> String {
        match self {
            Self::Replies(replies) => {
                replies.iter().map(|reply| print(reply, style)).collect::<Vec<_>>().join("\n")
            }
            Self::Refused(error) => error.to_string(),
        }
    }
}
