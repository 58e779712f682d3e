//! A reply as redis-cli prints it in a terminal.

use engine::{Millis, Reply};

use crate::{Style, quote, visible};

/// redis-cli reports the time of a command that took at least this long.
const SLOW_MILLIS: Millis = 500;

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
            Reply::Nil | Reply::NilArray => "(nil)".into(),
            Reply::Array(items) if items.is_empty() => "(empty array)".into(),
            Reply::Array(items) => return self.write_items(items, indent),
            Reply::Bulk(bytes) if bytes.len() > self.bytes => {
                self.printed.is_cut = true;
                let mut start = quote(&bytes[..self.bytes], self.style);
                start.pop();
                start
            }
            Reply::Bulk(bytes) => {
                self.bytes -= bytes.len();
                quote(bytes, self.style)
            }
        };
        self.printed.text += &line;
        self.lines = self.lines.saturating_sub(1);
    }

    fn write_items(&mut self, items: &[Reply], indent: usize) {
        let width = items.len().ilog10() as usize + 1;
        for (number, item) in (1..).zip(items) {
            self.printed.is_cut |= self.lines == 0;
            if self.printed.is_cut {
                return;
            }
            // The first item shares its parent's line.
            let (line_end, padding) = if number == 1 { ("", width) } else { ("\n", indent + width) };
            self.printed.text += &format!("{line_end}{number:>padding$}) ");
            self.write(item, indent + width + 2);
        }
    }
}
