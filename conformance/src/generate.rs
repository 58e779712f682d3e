//! Seeded random commands, built from templates such as `LSET <list> <index> <value>`.

use std::ops::Range;

use fastrand::Rng;
use repl::Words;

/// `0..usual`, times `QUICKLIST_TEST_SCALE` for a long run.
pub fn seeds(usual: u64) -> Range<u64> {
    let scale =
        std::env::var("QUICKLIST_TEST_SCALE").map_or(1, |scale| scale.parse().expect("a whole number"));
    0..usual * scale
}

/// Listed more than once where the command should be commoner.
const LIST_COMMANDS: &[&str] = &[
    "LPUSH <list> <values>",
    "RPUSH <list> <values>",
    "LPUSH <list> <value>",
    "RPUSH <list> <value>",
    "LPUSHX <list> <values>",
    "RPUSHX <list> <values>",
    "LINSERT <list> BEFORE|AFTER <seen> <value>",
    "LINSERT <list> BEFORE|AFTER <seen> <value>",
    "LINSERT <list> BEFORE|AFTER <seen> <value>",
    "LSET <list> <index> <value>",
    "LSET <list> <index> <value>",
    "LPOP|RPOP <list>",
    "LPOP|RPOP <list> 0|1|2|3|7",
    "LMPOP 2 <list> <list> LEFT|RIGHT COUNT 1|2|5",
    "LMOVE <list> <list> LEFT|RIGHT LEFT|RIGHT",
    "RPOPLPUSH <list> <list>",
    "LREM <list> -2|-1|0|1|2 <seen>",
    "LTRIM <list> 0|0|1|2|5|-9 -1|-1|-2|-4|30",
    "LRANGE <list> <index> <index>",
    "LINDEX <list> <index>",
    "LPOS <list> <seen> RANK -2|-1|1|2 COUNT 0|1|2 MAXLEN 0|3|10",
];

/// Each side of every boundary between two integer forms, and texts that only look like integers.
const NUMBERS: &str = "0|7|127|128|-1|4095|4096|-4096|-4097|32767|32768|-32768|-32769|8388607|8388608|-8388608|\
    -8388609|2147483647|2147483648|-2147483648|-2147483649|4294967296|9223372036854775807|9223372036854775808|\
    -9223372036854775808|-9223372036854775809|01|+1|-0|1.0| 1|";

/// Around the boundaries of the text forms, of the backlen and of each node size.
const LONG_LENGTHS: &[usize] = &[62, 125, 700, 1500, 2030, 4075, 4094, 8170, 8190, 16_376, 33_000, 65_535];

pub struct Generator {
    pub rng: Rng,
    /// Out of a hundred values, how many are long.
    long_share: u8,
    recent: Words,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        Self { long_share: [0, 0, 5, 30, 80][rng.usize(..5)], rng, recent: vec![b"a".into()] }
    }

    pub fn list_command(&mut self) -> Words {
        self.command(LIST_COMMANDS)
    }

    /// Fills in one of the templates.
    pub fn command(&mut self, templates: &[&str]) -> Words {
        let template = templates[self.rng.usize(..templates.len())];
        let mut words = Vec::new();
        for slot in template.split(' ') {
            match slot {
                "<values>" => words.extend((0..self.rng.usize(1..7)).map(|_| self.value())),
                "<value>" => words.push(self.value()),
                "<seen>" => words.push(self.recent[self.rng.usize(..self.recent.len())].clone()),
                "<list>" => words.push(self.one_of("a|a|b")),
                "<index>" => words.push(self.rng.i32(-14..14).to_string().into()),
                "<number>" => words.push(self.one_of(NUMBERS)),
                choices => words.push(self.one_of(choices)),
            }
        }
        words
    }

    pub fn one_of(&mut self, choices: &str) -> Vec<u8> {
        self.rng.choice(choices.split('|').collect::<Vec<_>>()).expect("a choice").into()
    }

    /// Up to `most` picks, joined.
    pub fn text_of(&mut self, pieces: &str, most: usize) -> Vec<u8> {
        (0..self.rng.usize(..=most)).flat_map(|_| self.one_of(pieces)).collect()
    }

    fn value(&mut self) -> Vec<u8> {
        let value = if self.rng.u8(..100) < self.long_share {
            let length = LONG_LENGTHS[self.rng.usize(..LONG_LENGTHS.len())] + self.rng.usize(..5);
            vec![self.rng.u8(b'a'..=b'z'); length]
        } else if self.rng.u8(..4) == 0 {
            self.one_of(NUMBERS)
        } else {
            self.text_of("a|b|c|ı|好|\0|\n", 3)
        };
        self.recent.insert(0, value.clone());
        self.recent.truncate(24);
        value
    }
}
