//! What each word of a command is, by the command's own syntax, and what may come next.

use engine::{Argument, Command, Form, parse_integer};

use crate::spelling::fold;

const KEYS: &str = "key key1 key2 source destination newkey src dst";
const INTEGERS: &str = "count start stop end index index1 index2 offset numkeys numfields rank num-matches len cursor \
    increment decrement integer seconds milliseconds unix-time-seconds unix-time-milliseconds ttl frequency db \
    destination-db min-match-len protover client-id size \
    limit numids ms min-idle-time entries-read entries-added idmp-duration idmp-maxsize";
const DECIMALS: &str = "timeout float lowerbound upperbound";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Keyword,
    /// A keyword belongs here, and the word is none of them.
    WrongKeyword,
    Key,
    Field,
    Integer,
    Decimal,
    Data,
    /// The syntax has no place for it.
    Extra,
}

#[derive(Clone, Debug)]
pub struct Role {
    pub kind: Kind,
    /// Its part of the syntax line, or nothing.
    pub name: &'static str,
    /// The keywords that could have stood here.
    pub keywords: Vec<&'static str>,
}

#[derive(Clone, Copy)]
struct Slot {
    form: &'static Form,
    is_optional: bool,
    /// How often it comes. `None` is any number of times.
    times: Option<usize>,
}

/// Takes a command's arguments in order. Neighbouring options may come in any order, as in Redis.
#[derive(Clone)]
pub struct Walker {
    command: &'static Command,
    /// The next is last.
    slots: Vec<Slot>,
    /// What `numkeys` or `numfields` said of the next thing that repeats.
    count: Option<usize>,
}

impl Kind {
    pub fn is_data(self) -> bool {
        matches!(self, Self::Key | Self::Field | Self::Data)
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Integer | Self::Decimal)
    }
}

impl Walker {
    pub fn new(command: &'static Command) -> Self {
        let mut walker = Self { command, slots: Vec::new(), count: None };
        walker.push_all(command.arguments());
        walker
    }

    /// `left` is the number of words after this one. While a line is being typed, that is unknown.
    pub fn take(&mut self, word: &[u8], left: Option<usize>) -> Role {
        let (keywords, folded) =
            (self.keywords(), fold(&String::from_utf8_lossy(&word[..word.len().min(64)])));
        let is_word = |keyword: &&str| keyword.eq_ignore_ascii_case(&folded);
        loop {
            let options = self.options();
            let by_keyword = self.reachable().rposition(|slot| first_keywords(slot.form).iter().any(is_word));
            let by_keyword = by_keyword.map(|place| place + options.saturating_sub(1));
            let needed = self.slots[..options].iter().filter(|slot| !slot.is_optional).count();
            let can_spare = left
                .map_or(needed == 0 || !folded.starts_with(|first: char| first.is_ascii_digit()), |left| {
                    left >= needed
                });
            let by_value = (options..self.slots.len())
                .rfind(|&place| first_keywords(self.slots[place].form).is_empty() && can_spare);
            let Some(place) = by_keyword.or(by_value).or(options.checked_sub(1)) else {
                return Role {
                    kind: if keywords.is_empty() { Kind::Extra } else { Kind::WrongKeyword },
                    name: "",
                    keywords,
                };
            };
            let slot = self.slots.remove(place);
            if !slot.is_optional {
                self.slots.truncate(place);
            }
            match slot.times.or(self.count.take_if(|_| slot.times.is_none())) {
                Some(..=1) => {}
                Some(times) => self.slots.push(Slot { is_optional: false, times: Some(times - 1), ..slot }),
                None => self.slots.push(Slot { is_optional: true, ..slot }),
            }
            let (kind, name) = match slot.form {
                Form::Keyword(keyword) => {
                    (if is_word(keyword) { Kind::Keyword } else { Kind::WrongKeyword }, *keyword)
                }
                Form::Value(name) => (self.kind_of(name), *name),
                Form::Sequence(parts) => {
                    self.push_all(parts);
                    continue;
                }
                Form::OneOf(choices) => {
                    let choice =
                        choices.iter().position(|choice| first_keywords(&choice.form).iter().any(is_word));
                    self.push_all(&choices[choice.unwrap_or(0)..][..1]);
                    continue;
                }
            };
            // Half of what follows are keys, and half their IDs.
            if name == "STREAMS" {
                self.count = Some(left.map_or(1, |left| left.div_ceil(2)));
            }
            if matches!(name, "numkeys" | "numfields" | "numids") {
                self.count = parse_integer(folded.as_bytes()).and_then(|count| count.try_into().ok());
            }
            return Role { kind, name, keywords };
        }
    }

    /// Those that may come next.
    pub fn keywords(&self) -> Vec<&'static str> {
        self.reachable().rev().flat_map(|slot| first_keywords(slot.form)).collect()
    }

    /// The syntax that is left, a part for each argument.
    pub fn rest(&self) -> Vec<String> {
        self.slots
            .iter()
            .rev()
            .map(|slot| written(slot.form, slot.is_optional, slot.times.is_none()))
            .collect()
    }

    /// The first argument that must still come.
    pub fn missing(&self) -> Option<String> {
        self.slots.iter().rfind(|slot| !slot.is_optional).map(|slot| written(slot.form, false, false))
    }

    /// Where the optional slots at the front begin.
    fn options(&self) -> usize {
        self.slots.iter().rposition(|slot| !slot.is_optional).map_or(0, |place| place + 1)
    }

    /// Those, and the first that must come.
    fn reachable(&self) -> std::slice::Iter<'_, Slot> {
        self.slots[self.options().saturating_sub(1)..].iter()
    }

    fn push_all(&mut self, arguments: &'static [Argument]) {
        let slot = |argument: &'static Argument| Slot {
            form: &argument.form,
            is_optional: argument.is_optional,
            times: (!argument.repeats).then_some(1),
        };
        self.slots.extend(arguments.iter().rev().map(slot));
    }

    fn kind_of(&self, name: &str) -> Kind {
        let is_among = |names: &str| names.split(' ').any(|known| known == name);
        match name {
            "field" => Kind::Field,
            "increment" if self.command.name.ends_with("float") || self.command.name == "zincrby" => {
                Kind::Decimal
            }
            // An ID or a bound, such as `1-0`, `(5` or `[a`.
            "start" | "stop" | "end"
                if self.command.name.starts_with('x') || self.command.name.starts_with("zrange") =>
            {
                Kind::Data
            }
            "score" | "weight" => Kind::Decimal,
            _ if is_among(KEYS) => Kind::Key,
            _ if is_among(INTEGERS) => Kind::Integer,
            _ if is_among(DECIMALS) => Kind::Decimal,
            _ => Kind::Data,
        }
    }
}

fn first_keywords(form: &'static Form) -> Vec<&'static str> {
    match form {
        Form::Keyword(keyword) => vec![keyword],
        Form::Value(_) => Vec::new(),
        Form::Sequence(parts) => first_keywords(&parts[0].form),
        Form::OneOf(choices) => choices.iter().flat_map(|choice| first_keywords(&choice.form)).collect(),
    }
}

fn written(form: &Form, is_optional: bool, repeats: bool) -> String {
    let all = |parts: &[Argument], joint| {
        parts
            .iter()
            .map(|part| written(&part.form, part.is_optional, part.repeats))
            .collect::<Vec<_>>()
            .join(joint)
    };
    let text = match form {
        Form::Keyword(name) | Form::Value(name) => (*name).into(),
        Form::Sequence(parts) => all(parts, " "),
        Form::OneOf(choices) => all(choices, "|"),
    };
    match (is_optional, repeats) {
        (false, false) => text,
        (false, true) => format!("{text} [{text} ...]"),
        (true, false) => format!("[{text}]"),
        (true, true) => format!("[{text} ...]"),
    }
}
