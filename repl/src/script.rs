//! A transcript as things to do in order. Repeating is spelled out, and each answer to an exercise gets
//! the exercise's start before it.

use engine::{ClientId, Millis, Words};

use crate::transcript::{Content, parse};

#[derive(Clone, Debug)]
pub enum Act<'a> {
    Exchange(Exchange<'a>),
    /// A command with no printed reply, which a blocked client leaves out.
    Send(ClientId, Words),
    Skip(Millis),
    Crash(ClientId),
    /// Every connection closes, and every key goes.
    Reset,
}

#[derive(Clone, Debug)]
pub struct Exchange<'a> {
    pub line: usize,
    pub client: ClientId,
    pub command: &'a str,
    pub printed: Vec<&'a str>,
    /// Only its shape can be compared.
    pub varies: bool,
    /// Real Redis would say something else.
    pub is_only_here: bool,
}

/// What `# @do` asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Deed {
    Skip(Millis),
    Crash,
    Repeat(Millis, Words),
    EndRepeat,
    Fill { key: Vec<u8>, count: u32, bytes: usize },
}

/// Of a `@do`'s seconds, values and bytes.
pub const LARGEST_NUMBER: u32 = 100_000;

impl Deed {
    /// Words after `do` may be quoted, as at the prompt.
    pub fn of_directive(words: &[&str]) -> Option<Self> {
        Self::read(&crate::split(words.strip_prefix(&["do"])?.join(" "))?)
    }

    pub fn read(words: &[impl AsRef<[u8]>]) -> Option<Self> {
        let words: Vec<&[u8]> = words.iter().map(AsRef::as_ref).collect();
        let number = |word| {
            u32::try_from(engine::parse_integer(word)?)
                .ok()
                .filter(|number| (1..=LARGEST_NUMBER).contains(number))
        };
        let millis = |word: &[u8], least: Millis| {
            let (whole, fraction) =
                word.split_at(word.iter().position(|&byte| byte == b'.').unwrap_or(word.len()));
            let seconds = engine::parse_integer(whole)
                .filter(|seconds| (0..=LARGEST_NUMBER.into()).contains(seconds))?;
            let digits = fraction.get(1..).unwrap_or_default();
            let thousandths: i64 =
                digits.iter().zip([100, 10, 1]).map(|(digit, worth)| i64::from(digit & 15) * worth).sum();
            (digits.len() <= 3 && digits.iter().all(u8::is_ascii_digit))
                .then_some(seconds * 1000 + thousandths)
                .filter(|&millis| millis >= least)
        };
        Some(match words[..] {
            [b"skip", seconds] => Self::Skip(millis(seconds, 1)?),
            [b"crash"] => Self::Crash,
            [b"repeat", seconds, _, ..] => {
                Self::Repeat(millis(seconds, 500)?, words[2..].iter().map(|word| word.to_vec()).collect())
            }
            [b"end-repeat"] => Self::EndRepeat,
            [b"fill", key, count, bytes] => {
                Self::Fill { key: key.into(), count: number(count)?, bytes: number(bytes)? as usize }
            }
            _ => return None,
        })
    }
}

/// As a `@do` has them: `2`, or `1.25`.
pub fn seconds(millis: Millis) -> String {
    format!("{}.{:03}", millis / 1000, millis % 1000).trim_end_matches('0').trim_end_matches('.').into()
}

/// `12:xxxxx`. The number comes first, so that it shows in a shortened cell.
pub fn numbered_value(number: u32, bytes: usize) -> Vec<u8> {
    let mut value = format!("{number}:").into_bytes();
    value.resize(bytes.max(value.len()), b'x');
    value
}

#[derive(Default)]
struct Script<'a> {
    acts: Vec<Act<'a>>,
    /// Each client's interval, the time until its next turn, and its command.
    repeats: Vec<(ClientId, Millis, Millis, Words)>,
}

/// A directive that it does not know is passed over.
pub fn script(text: &str) -> Vec<Act<'_>> {
    let (mut script, mut marks) = (Script::default(), Vec::<&str>::new());
    let (mut start, mut start_len) = (0, None);
    for item in parse(text) {
        match item.content {
            Content::Exchange { command, reply } => {
                let (varies, is_only_here) = (marks.contains(&"varies"), marks.contains(&"only-here"));
                script.acts.push(Act::Exchange(Exchange {
                    line: item.line,
                    client: ClientId(item.client),
                    command,
                    printed: reply,
                    varies,
                    is_only_here,
                }));
                marks.clear();
            }
            Content::Directive(words) => match words[..] {
                ["do", ..] => {
                    _ = Deed::of_directive(&words).map(|deed| script.add(ClientId(item.client), deed))
                }
                ["exercise" | "quiz", ..] => {
                    (start, start_len) = (script.acts.len(), None);
                    script.acts.push(Act::Reset);
                    script.repeats.clear();
                }
                ["solution" | "wrong", ..] => match start_len {
                    Some(len) => script.acts.extend_from_within(start..start + len),
                    None => start_len = Some(script.acts.len() - start),
                },
                _ => marks.extend(words.first()),
            },
            Content::Caption(_) => {}
        }
    }
    script.acts
}

impl Script<'_> {
    fn add(&mut self, client: ClientId, deed: Deed) {
        if !matches!(deed, Deed::Skip(_) | Deed::Fill { .. }) {
            self.repeats.retain(|(other, ..)| *other != client);
        }
        match deed {
            Deed::Skip(millis) => self.skip(millis),
            Deed::Crash => self.acts.push(Act::Crash(client)),
            Deed::Repeat(every, words) => {
                self.acts.push(Act::Send(client, words.clone()));
                self.repeats.insert(
                    self.repeats.partition_point(|(other, ..)| *other < client),
                    (client, every, every, words),
                );
            }
            Deed::EndRepeat => {}
            Deed::Fill { key, count, bytes } => {
                let values = (1..=count)
                    .map(|number| numbered_value(number, bytes))
                    .take(engine::Limits::default().data_bytes / bytes);
                self.acts
                    .extend(values.map(|value| Act::Send(client, vec![b"RPUSH".into(), key.clone(), value])));
            }
        }
    }

    fn skip(&mut self, mut left: Millis) {
        while left > 0 {
            let span = self.repeats.iter().map(|&(_, _, due_in, _)| due_in).fold(left, Millis::min);
            self.acts.push(Act::Skip(span));
            left -= span;
            for (client, every, due_in, words) in &mut self.repeats {
                *due_in -= span;
                if *due_in == 0 {
                    *due_in = *every;
                    self.acts.push(Act::Send(*client, words.clone()));
                }
            }
        }
    }
}
