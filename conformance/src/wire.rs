//! A reply as it travels, so that the engine's and Redis's can be compared exactly.

use std::fmt;
use std::io::BufRead;

use engine::Reply;
use repl::{Style, quote};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wire {
    /// A status, an error, an integer or a nil, with its type byte.
    Line(Vec<u8>),
    Bulk(Vec<u8>),
    Array(Vec<Wire>),
}

impl Wire {
    pub(crate) fn read(stream: &mut impl BufRead) -> Self {
        let mut line = Vec::new();
        stream.read_until(b'\n', &mut line).expect("a reply from Redis");
        line.truncate(line.len() - 2);
        let length = str::from_utf8(&line[1..]).ok().and_then(|length| length.parse::<usize>().ok());
        match (line[0], length) {
            (b'*', Some(length)) => Self::Array((0..length).map(|_| Self::read(stream)).collect()),
            (b'$', Some(length)) => {
                let mut bytes = vec![0; length + 2];
                stream.read_exact(&mut bytes).expect("a whole string");
                bytes.truncate(length);
                Self::Bulk(bytes)
            }
            _ => Self::Line(line),
        }
    }

    /// For replies whose order Redis does not promise, in groups of `size` items.
    pub fn sorted(self, size: usize) -> Self {
        let Self::Array(items) = self else { return self };
        let mut groups: Vec<_> = items.chunks(size).collect();
        groups.sort();
        Self::Array(groups.concat())
    }
}

impl From<Reply> for Wire {
    fn from(reply: Reply) -> Self {
        match reply {
            Reply::Status(status) => Self::Line(format!("+{status}").into()),
            Reply::Error(error) => Self::Line([b"-", error.message.as_slice()].concat()),
            Reply::Integer(integer) => Self::Line(format!(":{integer}").into()),
            Reply::Nil => Self::Line(b"$-1".into()),
            Reply::NilArray => Self::Line(b"*-1".into()),
            Reply::Bulk(bytes) => Self::Bulk(bytes),
            Reply::Array(items) => Self::Array(items.into_iter().map(Self::from).collect()),
        }
    }
}

impl fmt::Debug for Wire {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Line(bytes) | Self::Bulk(bytes) => write!(formatter, "{:.600}", quote(bytes, Style::Bytes)),
            Self::Array(items) => items.fmt(formatter),
        }
    }
}
