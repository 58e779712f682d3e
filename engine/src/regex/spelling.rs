//! Redis's syntax to the library's, with Redis's errors.

use super::check_parts;
use crate::Error;
use crate::error::Result;

const MOST_REPEATS: usize = 255;
const CASE_BIT: u8 = b'a' ^ b'A';
const CLASSES: &str = "alnum alpha blank cntrl digit graph lower print punct space upper xdigit";

/// Gives the number of parts too.
pub(super) fn respell(pattern: &[u8], ignores_case: bool) -> Result<(String, usize)> {
    Speller { rest: pattern, ignores_case, ..Speller::default() }.run()
}

fn invalid(reason: &str) -> Error {
    Error::about("invalid regular expression: ", reason.as_bytes(), "")
}

/// A place in the respelling.
#[derive(Clone, Copy, Default)]
struct Mark {
    len: usize,
    parts: usize,
}

struct Subexpression {
    start: Mark,
    /// As it was outside.
    ignored_case: bool,
    /// `(?i)` makes a group of all that follows it.
    is_implied: bool,
}

#[derive(Default)]
struct Speller<'a> {
    rest: &'a [u8],
    out: String,
    parts: usize,
    /// Where the piece starts that a repeat would apply to.
    piece: Mark,
    ignores_case: bool,
    open_groups: Vec<Subexpression>,
    captures: u8,
    last_reference: Option<u8>,
}

impl Speller<'_> {
    fn run(mut self) -> Result<(String, usize)> {
        while let Some(&byte) = self.rest.split_off_first() {
            if !b"*+?{".contains(&byte) {
                self.piece = self.here();
            }
            match byte {
                b'*' => self.repeat(0, None)?,
                b'+' => self.repeat(1, None)?,
                b'?' => self.repeat(0, Some(1))?,
                b'{' => self.counted_repeat()?,
                b'(' => self.open_group()?,
                b')' if self.open_groups.iter().any(|group| !group.is_implied) => _ = self.close_group(),
                b'|' => self.begin("|"),
                b'[' => self.class()?,
                b'\\' => self.escape()?,
                b'.' => self.add("."),
                b'^' => self.add("^"),
                b'$' => self.add("$"),
                _ => self.literal(byte),
            }
        }
        if self.close_group() {
            return Err(invalid("Missing ')'"));
        }
        match self.last_reference {
            Some(group) if group > self.captures => Err(invalid("Invalid back reference")),
            Some(_) => Err(Error::bad_argument("regular expression backreferences are not supported")),
            None => Ok((self.out, self.parts)),
        }
    }

    fn here(&self) -> Mark {
        Mark { len: self.out.len(), parts: self.parts }
    }

    fn takes(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text.as_bytes()).map(|rest| self.rest = rest).is_some()
    }

    fn add(&mut self, part: &str) {
        self.out.push_str(part);
        self.parts += 1;
    }

    /// A repeat straight after this has nothing to repeat.
    fn begin(&mut self, part: &str) {
        self.add(part);
        self.piece = self.here();
    }

    fn literal(&mut self, byte: u8) {
        self.out.push('[');
        self.range(byte, byte);
        self.out.push(']');
    }

    /// Part of a class. The library cannot fold a range that holds more than letters, so that is done here.
    fn range(&mut self, first: u8, last: u8) {
        self.add(&format!("\\x{first:02x}-\\x{last:02x}"));
        for (a, z) in [(b'a', b'z'), (b'A', b'Z')] {
            let (first, last) = (first.max(a), last.min(z));
            if self.ignores_case && first <= last {
                self.out.extend([first ^ CASE_BIT, b'-', last ^ CASE_BIT].map(char::from));
            }
        }
    }

    /// The value of the digits that come next, if any do.
    fn number(&mut self, radix: u8, most_digits: usize) -> Option<usize> {
        let digit = |byte: &u8| char::from(*byte).to_digit(radix.into());
        let (digits, rest) = self.rest.split_at(self.rest.iter().take(most_digits).map_while(digit).count());
        self.rest = rest;
        let values = digits.iter().filter_map(digit).map(crate::number::saturated);
        values.reduce(|number, digit| number.saturating_mul(radix.into()).saturating_add(digit))
    }

    fn counted_repeat(&mut self) -> Result<()> {
        let least = self.number(10, usize::MAX);
        let has_comma = self.takes(",");
        let most = if has_comma { self.number(10, usize::MAX) } else { least };
        let bad_contents = || invalid("Invalid contents of {}");
        match self.rest.split_off_first() {
            _ if most.is_some() && least > most => Err(bad_contents()),
            _ if least.max(most) > Some(MOST_REPEATS) => {
                Err(invalid("Maximum repetition in {} larger than 255"))
            }
            None => Err(invalid("Missing '}'")),
            Some(b'}') if has_comma || least.is_some() => self.repeat(least.unwrap_or(0), most),
            Some(b'+' | b'-' | b'#' | b'~') => Err(Error::unsupported(b"approximate matching")),
            Some(_) => Err(bad_contents()),
        }
    }

    fn repeat(&mut self, least: usize, most: Option<usize>) -> Result<()> {
        // A lazy repeat matches the same values.
        if !self.takes("?") && matches!(self.rest, [b'*' | b'+', ..]) {
            return Err(invalid("Invalid use of repetition operators"));
        }
        self.out.insert_str(self.piece.len, "(?:");
        self.out.push_str(&format!("){{{least},{}}}", most.map(|most| most.to_string()).unwrap_or_default()));
        self.parts = self.piece.parts + (self.parts - self.piece.parts + 1) * most.unwrap_or(least).max(1);
        check_parts(self.parts)
    }

    fn open_group(&mut self) -> Result<()> {
        let mut group =
            Subexpression { start: self.piece, ignored_case: self.ignores_case, is_implied: false };
        if self.takes("?") {
            group.is_implied = self.flags()?;
        } else {
            self.captures = self.captures.saturating_add(1);
        }
        self.open_groups.push(group);
        self.begin("(?:");
        Ok(())
    }

    /// Reads what follows `(?`, and says whether its bracket closed too.
    fn flags(&mut self) -> Result<bool> {
        let (mut is_on, mut is_comment) = (true, false);
        loop {
            match self.rest.split_off_first() {
                Some(b')') => return Ok(true),
                Some(_) if is_comment => {}
                Some(b':') => return Ok(false),
                Some(b'#') => is_comment = true,
                Some(b'-') => is_on = false,
                Some(b'i') => self.ignores_case = is_on,
                // These two choose between matches, and only whether there is one counts.
                Some(b'r' | b'U') => {}
                Some(b'n') => return Err(Error::unsupported(b"(?n)")),
                _ => return Err(invalid("Invalid regexp")),
            }
        }
    }

    /// Closes the innermost group that was typed, and all that are implied in it. Says whether there was one.
    fn close_group(&mut self) -> bool {
        while let Some(group) = self.open_groups.pop() {
            (self.piece, self.ignores_case) = (group.start, group.ignored_case);
            self.add(")");
            if !group.is_implied {
                return true;
            }
        }
        false
    }

    /// A backslash is an ordinary character here, and so is a `]` that comes first.
    fn class(&mut self) -> Result<()> {
        let opening = if self.takes("^") { "[^" } else { "[" };
        self.out.push_str(opening);
        let start = self.out.len();
        loop {
            let is_first = self.out.len() == start;
            self.rest = match self.rest {
                [] => return Err(invalid("Missing ']'")),
                [b']', rest @ ..] if !is_first => {
                    self.rest = rest;
                    self.out.push(']');
                    return Ok(());
                }
                [first, b'-', last, rest @ ..] if *last != b']' => {
                    if first > last {
                        return Err(invalid("Invalid character range"));
                    }
                    self.range(*first, *last);
                    rest
                }
                [b'[', b'.' | b'=', ..] => return Err(invalid("Unknown collating element")),
                [b'[', b':', rest @ ..] => {
                    let is_next = |name: &&str| rest.starts_with(format!("{name}:").as_bytes());
                    let name = CLASSES.split(' ').find(is_next);
                    let name = name.ok_or_else(|| invalid("Unknown character class name"))?;
                    let is_folded = self.ignores_case && matches!(name, "lower" | "upper");
                    self.add(&format!("[:{}:]", if is_folded { "alpha" } else { name }));
                    rest.get(name.len() + 2..).unwrap_or_default()
                }
                [b'-', next, ..] if !is_first && *next != b']' => {
                    return Err(invalid("Invalid character range"));
                }
                [byte, rest @ ..] => {
                    self.range(*byte, *byte);
                    rest
                }
            };
        }
    }

    fn escape(&mut self) -> Result<()> {
        match *self.rest.split_off_first().ok_or_else(|| invalid("Trailing backslash"))? {
            // In Redis both ends of a value are boundaries, whatever stands there.
            b'b' => self.add(r"(?:^|$|\b)"),
            b'e' => self.literal(0x1b),
            letter if b"dDsSwWB<>afnrt".contains(&letter) => self.add(&format!("\\{}", char::from(letter))),
            digit @ b'0'..=b'9' => self.last_reference = self.last_reference.max(Some(digit - b'0')),
            b'x' => {
                let is_braced = self.takes("{");
                let code = self.number(16, if is_braced { usize::MAX } else { 2 }).unwrap_or(0);
                if is_braced && !self.takes("}") {
                    return Err(invalid("Missing '}'"));
                }
                match u8::try_from(code) {
                    Ok(byte) => self.literal(byte),
                    // It matches no byte.
                    Err(_) => self.add(r"\x{100}"),
                }
            }
            b'Q' => {
                while !self.takes("\\E")
                    && let Some(&byte) = self.rest.split_off_first()
                {
                    self.literal(byte);
                }
                self.piece = self.here();
            }
            byte => self.literal(byte),
        }
        Ok(())
    }
}
