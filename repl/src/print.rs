//! A reply as redis-cli prints it in a terminal.

use std::fmt::Write;

use engine::inspect::ClientView;
use engine::{Millis, Reply};

use crate::{Style, quote, visible};

/// redis-cli reports the time of a command that took at least this long.
const SLOW_MILLIS: Millis = 500;

pub const SUBSCRIBED_MODE: &str = "(subscribed mode)";

pub struct Printed {
    pub text: String,
    /// The reply goes on past the text.
    pub is_cut: bool,
}

pub fn print(reply: &Reply, style: Style) -> String {
    print_at_most(reply, style, usize::MAX, usize::MAX).text
}

/// Stops after so many lines, or so many bytes of values, in time that follows those and not the reply.
pub fn print_at_most(reply: &Reply, style: Style, lines: usize, bytes: usize) -> Printed {
    let mut printer =
        Printer { style, lines, bytes, printed: Printed { text: String::new(), is_cut: false } };
    printer.write(reply, 0);
    printer.printed
}

/// The `(1.00s)` line after a slow reply.
pub fn print_wait(waited: Millis) -> Option<String> {
    (waited >= SLOW_MILLIS).then(|| format!("({}.{:02}s)", waited / 1000, waited % 1000 / 10))
}

/// What redis-cli shows between the address and the `>`: `[1](TX)`.
pub fn prompt(client: ClientView) -> String {
    let database = if client.database == 0 { String::new() } else { format!("[{}]", client.database) };
    let transaction = if client.queued.is_some() { "(TX)" } else { "" };
    database + transaction + if client.is_in_subscribed_mode { SUBSCRIBED_MODE } else { "" }
}

struct Printer {
    style: Style,
    lines: usize,
    bytes: usize,
    printed: Printed,
}

impl Printer {
    fn write(&mut self, reply: &Reply, indent: usize) {
        let line = match reply {
            Reply::Status(status) => status.to_string(),
            Reply::Error(error) => format!("(error) {}", visible(&error.message)),
            Reply::Integer(integer) => format!("(integer) {integer}"),
            Reply::Double(digits) => format!("(double) {}", visible(digits)),
            Reply::BigNumber(digits) => format!("(big number) {}", visible(digits)),
            Reply::Nil | Reply::NilArray | Reply::Null => "(nil)".into(),
            Reply::Array(items) | Reply::Push(items) => return self.write_items(items, ARRAY, indent),
            Reply::Several(parts) => return self.write_parts(parts),
            Reply::Set(items) => return self.write_items(items, SET, indent),
            Reply::Map(items) => return self.write_items(items, MAP, indent),
            // redis-cli knows a report by its command's name, so inside EXEC's reply it is just a string.
            Reply::Report(text) if indent > 0 => self.quoted(text.as_bytes()),
            Reply::Report(text) | Reply::Verbatim(text) => return self.write_text(text),
            Reply::Bulk(bytes) => self.quoted(bytes),
        };
        self.write_line(&line);
    }

    fn write_line(&mut self, line: &str) {
        self.printed.text += line;
        self.lines = self.lines.saturating_sub(1);
    }

    fn quoted(&mut self, bytes: &[u8]) -> String {
        let shown = bytes.len().min(self.bytes);
        let mut text = quote(&bytes[..shown], self.style);
        self.bytes -= shown;
        if shown < bytes.len() {
            self.printed.is_cut = true;
            text.pop();
        }
        text
    }

    fn write_text(&mut self, text: &str) {
        for (number, line) in text.lines().enumerate() {
            if self.is_full() {
                return;
            }
            self.printed.text += if number == 0 { "" } else { "\n" };
            self.write_line(&visible(line.as_bytes()));
        }
    }

    fn write_parts(&mut self, parts: &[Reply]) {
        for (number, part) in parts.iter().enumerate() {
            if self.is_full() {
                return;
            }
            self.printed.text += if number == 0 { "" } else { "\n" };
            self.write(part, 0);
        }
    }

    fn write_items(&mut self, items: &[Reply], kind: Aggregate, indent: usize) {
        let Some(digits) = (items.len() / kind.width).checked_ilog10() else {
            return self.write_line(&format!("(empty {})", kind.name));
        };
        let (width, inner) = (digits as usize + 1, indent + digits as usize + 3);
        for (number, group) in (1..).zip(items.chunks(kind.width)) {
            if self.is_full() {
                return;
            }
            // The first item shares its parent's line.
            let (line_end, padding) = if number == 1 { ("", width) } else { ("\n", indent + width) };
            _ = write!(self.printed.text, "{line_end}{number:>padding$}{} ", kind.mark);
            self.write(&group[0], inner);
            if let Some(value) = group.get(1).filter(|_| !self.printed.is_cut) {
                self.lines = self.lines.saturating_add(1);
                self.printed.text += " => ";
                if takes_many_lines(value) {
                    self.printed.text += &format!("\n{:inner$}", "");
                }
                self.write(value, inner);
            }
        }
    }

    fn is_full(&mut self) -> bool {
        self.printed.is_cut |= self.lines == 0;
        self.printed.is_cut
    }
}

#[derive(Clone, Copy)]
struct Aggregate {
    name: &'static str,
    mark: char,
    /// So many items share one number.
    width: usize,
}

const ARRAY: Aggregate = Aggregate { name: "array", mark: ')', width: 1 };
const SET: Aggregate = Aggregate { name: "set", mark: '~', width: 1 };
const MAP: Aggregate = Aggregate { name: "hash", mark: '#', width: 2 };

fn takes_many_lines(reply: &Reply) -> bool {
    match (reply, reply.items()) {
        (_, None | Some([])) => false,
        (Reply::Map(_), Some([_, only])) | (_, Some([only])) => takes_many_lines(only),
        _ => true,
    }
}
