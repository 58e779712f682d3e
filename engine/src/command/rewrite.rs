//! What Redis propagates in place of a write that depends on the clock, on chance, on floats or on a wait.

use std::ops::Range;

use super::args::is_keyword;
use super::string_set::is_comparison;
use crate::keyspace::{Database, Entry};
use crate::number::{parse_integer, saturated};
use crate::value::stream::{Id, Stream};
use crate::value::{Hash, Text, Type};
use crate::{Bytes, Map, Millis, Reply, Words};

/// A command that has succeeded and changed something, so its words are well formed.
pub(super) struct Write<'a> {
    pub words: &'a [&'a [u8]],
    pub reply: &'a Reply,
    /// As the command left it.
    pub database: &'a Database,
    /// How many it made, as INFO counts them. A new value is one, and a new lifetime another.
    pub changes: u64,
    /// What was propagated of the keys and fields that expired while it ran.
    pub expiries: Vec<&'a Words>,
    /// An idempotent producer had sent this entry before.
    pub is_duplicate: bool,
}

const OTHER_THAN_PXAT: &[&str] = &["EX", "PX", "EXAT"];
const MEMBERS_PER_SREM: usize = 1024;

/// BLPOP and its kin, whose reply starts with the key.
pub(super) fn pop(write: &Write, name: &str) -> Vec<Words> {
    vec![command(name, &[text(&write.items()[0])])]
}

/// LMPOP and its kin.
pub(super) fn pop_many(write: &Write) -> Vec<Words> {
    let pops = [("LEFT", "LPOP"), ("RIGHT", "RPOP"), ("MIN", "ZPOPMIN"), ("MAX", "ZPOPMAX")];
    let pop = write.words.iter().rev().find_map(|word| pops.iter().find(|(end, _)| is_keyword(word, end)));
    let count = write.items()[1].items().unwrap_or_default().len().to_string();
    vec![command(pop.expect("an end").1, &[text(&write.items()[0]), count.as_bytes()])]
}

/// A move that can block, without its B and its timeout.
pub(super) fn without_waiting(write: &Write) -> Vec<Words> {
    let mut words = write.sent();
    words.remove(5.min(words.len() - 1));
    words[0] = words[0][1..].to_ascii_uppercase();
    vec![words]
}

pub(super) fn delete(write: &Write) -> Vec<Words> {
    vec![command("DEL", &[write.words[1]])]
}

pub(super) fn delex(write: &Write) -> Vec<Words> {
    if write.words.len() == 2 { vec![write.sent()] } else { delete(write) }
}

pub(super) fn set(write: &Write) -> Vec<Words> {
    if write.entry().is_none() || write.find(3, OTHER_THAN_PXAT).is_some() {
        return setex(write);
    }
    let mut words = write.sent();
    if write.find(3, &["PXAT"]).is_none() {
        let gets: Vec<usize> = write.options(3).filter(|&at| is_keyword(&words[at], "GET")).collect();
        gets.iter().rev().for_each(|&at| drop(words.remove(at)));
    }
    vec![words]
}

pub(super) fn setex(write: &Write) -> Vec<Words> {
    write.stored_string(&[b"PXAT", &digits(write.lives_until())])
}

pub(super) fn getset(write: &Write) -> Vec<Words> {
    write.stored_string(&[])
}

/// INCRBYFLOAT and INCREX.
pub(super) fn increment(write: &Write) -> Vec<Words> {
    let has = |keywords| write.find(2, keywords).is_some();
    if has(&["PERSIST"]) {
        getset(write)
    } else if (has(OTHER_THAN_PXAT) || has(&["PXAT"])) && !(has(&["ENX"]) && write.changes == 1) {
        setex(write)
    } else {
        write.stored_string(&[b"KEEPTTL"])
    }
}

/// Keys whose time is over are set, and then expire.
pub(super) fn msetex(write: &Write) -> Vec<Words> {
    let options = 2 + 2 * count(write.words[1]);
    let lives_until = write.database.entries.get(write.words[2]).and_then(|entry| entry.lives_until);
    let mut words = write.sent();
    if let Some(at) = write.find(options, &["EX", "PX"]) {
        words.splice(at..at + 2, ["PXAT".into(), digits(lives_until).to_vec()]);
    }
    let (mut commands, mut gone) = (Vec::new(), Map::default());
    for &key in write.words[2..options].iter().step_by(2) {
        // A key that is named again expires on the way.
        if !write.database.entries.contains_key(key) && gone.insert(key, ()).is_some() {
            commands.push(command("DEL", &[key]));
        }
    }
    commands.push(words);
    commands.extend(gone.keys().map(|key| command("DEL", &[key])));
    commands
}

pub(super) fn getex(write: &Write) -> Vec<Words> {
    match write.entry().map(|entry| entry.lives_until) {
        None => delete(write),
        Some(None) => vec![command("PERSIST", &[write.words[1]])],
        Some(time) => vec![command("PEXPIREAT", &[write.words[1], &digits(time)])],
    }
}

pub(super) fn expire(write: &Write) -> Vec<Words> {
    let mut commands = getex(write);
    if write.entry().is_some() {
        commands[0].extend(write.sent().split_off(3));
    }
    commands
}

pub(super) fn restore(write: &Write) -> Vec<Words> {
    let Some(entry) = write.entry() else { return delete(write) };
    let mut words = write.sent();
    if entry.lives_until.is_some() && write.find(4, &["ABSTTL"]).is_none() {
        words[2] = digits(entry.lives_until).to_vec();
        words.push("ABSTTL".into());
    }
    // The payload's dead fields went at once, and a copy must lose them after it has got them.
    let is_gone =
        |deletion: &&Words| deletion.get(2).is_some_and(|name| write.field_lifetime(name).is_none());
    [words].into_iter().chain(write.expiries.iter().copied().filter(is_gone).cloned()).collect()
}

pub(super) fn spop(write: &Write) -> Vec<Words> {
    if write.entry().is_none() && write.words.len() > 2 {
        return delete(write);
    }
    let members: Vec<&[u8]> = write.items().iter().map(text).collect();
    members
        .chunks(MEMBERS_PER_SREM)
        .map(|some| command("SREM", &[&write.words[1..2], some].concat()))
        .collect()
}

pub(super) fn hincrbyfloat(write: &Write) -> Vec<Words> {
    vec![command("HSETEX", &[write.words[1], b"KEEPTTL", b"FIELDS", b"1", write.words[2], text(write.reply)])]
}

pub(super) fn hgetdel(write: &Write) -> Vec<Words> {
    vec![command("HDEL", &[&write.words[1..2], &write.words[4..]].concat())]
}

/// It names only the fields that have changed.
pub(super) fn hexpire(write: &Write) -> Vec<Words> {
    let fields = write.fields(3, 1);
    let changed = write.answered(fields.clone(), |outcome| matches!(outcome, Reply::Integer(1..)));
    let Some(time) = write.field_lifetime(changed[0]) else { return write.delete_each(&changed) };
    let (time, count) = (digits(time), changed.len().to_string());
    let (before, after) = (&write.words[3..fields.start - 1], &write.words[fields.end..]);
    vec![command(
        "HPEXPIREAT",
        &[&[write.words[1], &time], before, &[count.as_bytes()], &changed, after].concat(),
    )]
}

pub(super) fn hgetex(write: &Write) -> Vec<Words> {
    let (key, fields) = (write.words[1], write.fields(2, 1));
    let (found, counted) =
        (write.answered(fields.clone(), |value| !value.is_nil()), &write.words[fields.start - 1..fields.end]);
    match write.field_lifetime(found[0]) {
        None => write.delete_each(&found),
        Some(None) => vec![command("HPERSIST", &[&[key, b"FIELDS"], counted].concat())],
        Some(time) => vec![command("HPEXPIREAT", &[&[key, &digits(time), b"FIELDS"], counted].concat())],
    }
}

pub(super) fn hsetex(write: &Write) -> Vec<Words> {
    let fields = write.fields(2, 2);
    let names: Vec<&[u8]> = write.words[fields.clone()].iter().step_by(2).copied().collect();
    let Some(time) = write.field_lifetime(names[0]) else { return write.delete_each(&names) };
    let mut words = write.sent();
    let is_time = |&at: &usize| OTHER_THAN_PXAT.iter().any(|keyword| is_keyword(write.words[at], keyword));
    if let Some(at) = (2..fields.start).chain(fields.end..words.len()).find(is_time) {
        words.splice(at..at + 2, ["PXAT".into(), digits(time).to_vec()]);
    }
    vec![words]
}

pub(super) fn xadd(write: &Write) -> Vec<Words> {
    if write.is_duplicate {
        return vec![write.sent()];
    }
    let (mut words, id) = write.trimmed_exactly();
    if words[id].contains(&b'*') {
        words[id] = text(write.reply).into();
    }
    vec![words]
}

pub(super) fn xtrim(write: &Write) -> Vec<Words> {
    vec![write.trimmed_exactly().0]
}

impl<'a> Write<'a> {
    fn sent(&self) -> Words {
        self.words.iter().map(|word| word.to_vec()).collect()
    }

    /// Those of the reply, or itself.
    fn items(&self) -> &[Reply] {
        self.reply.items().unwrap_or(std::slice::from_ref(self.reply))
    }

    /// Of the key after the command's name.
    fn entry(&self) -> Option<&Entry> {
        self.database.entries.get(self.words[1])
    }

    fn lives_until(&self) -> Option<Millis> {
        self.entry()?.lives_until
    }

    /// `None` for a field that has gone.
    fn field_lifetime(&self, name: &[u8]) -> Option<Option<Millis>> {
        Some(Hash::of(&self.entry()?.value)?.get(name)?.lives_until)
    }

    /// The positions of the words from `start` on, without a comparison's text, which may look like an option.
    fn options(&self, start: usize) -> impl Iterator<Item = usize> {
        let compares = |at: usize| is_comparison(self.words[at]);
        let within = |at| (at < self.words.len()).then_some(at);
        std::iter::successors(within(start), move |&at| within(at + 1 + usize::from(compares(at))))
    }

    fn find(&self, start: usize, keywords: &[&str]) -> Option<usize> {
        self.options(start).filter(|&at| keywords.iter().any(|it| is_keyword(self.words[at], it))).last()
    }

    /// The positions after `FIELDS n`.
    fn fields(&self, start: usize, words_each: usize) -> Range<usize> {
        let first = self.options(start).find(|&at| is_keyword(self.words[at], "FIELDS")).expect("FIELDS") + 2;
        first..first + words_each * count(self.words[first - 1])
    }

    /// The fields whose items of the reply pass a test.
    fn answered(&self, fields: Range<usize>, test: fn(&Reply) -> bool) -> Vec<&'a [u8]> {
        self.words[fields]
            .iter()
            .zip(self.items())
            .filter(|(_, item)| test(item))
            .map(|(name, _)| *name)
            .collect()
    }

    fn delete_each(&self, fields: &[&[u8]]) -> Vec<Words> {
        fields.iter().map(|field| command("HDEL", &[self.words[1], field])).collect()
    }

    /// A SET of what the key now holds.
    fn stored_string(&self, options: &[&[u8]]) -> Vec<Words> {
        let Some(stored) = self.entry().and_then(|entry| Text::of(&entry.value)) else { return delete(self) };
        vec![command("SET", &[&[self.words[1], stored.bytes()], options].concat())]
    }

    /// The words with `~` and its threshold made exact, and the position after the options.
    fn trimmed_exactly(&self) -> (Words, usize) {
        let log = &self.entry().and_then(|entry| Stream::of(&entry.value)).expect("a stream").log;
        let (mut words, mut at) = (self.sent(), 2);
        let is = |at: usize, keywords: &[&str]| {
            self.words.get(at).is_some_and(|word| keywords.iter().any(|it| is_keyword(word, it)))
        };
        loop {
            let trims = is(at, &["MAXLEN", "MINID"]);
            if trims && is(at + 1, &["~"]) {
                // The first entry counts even if it is marked as deleted.
                let lowest = log.nodes().front().map_or(Id::MAX, |node| node.id);
                let exact =
                    if is(at, &["MAXLEN"]) { log.len().to_string().into() } else { lowest.name().to_vec() };
                words.splice(at + 1..at + 3, ["=".into(), exact]);
            }
            at += match () {
                () if is(at, &["IDMP"]) || (trims && is(at + 1, &["~", "="])) => 3,
                () if trims || is(at, &["LIMIT", "IDMPAUTO"]) => 2,
                () if is(at, &["NOMKSTREAM", "KEEPREF", "DELREF", "ACKED"]) => 1,
                () => return (words, at),
            };
        }
    }
}

fn command(name: &str, arguments: &[&[u8]]) -> Words {
    [name.as_bytes()].iter().chain(arguments).map(|word| word.to_vec()).collect()
}

fn text(reply: &Reply) -> &[u8] {
    if let Reply::Bulk(text) = reply { text } else { &[] }
}

fn digits(time: Option<Millis>) -> Bytes {
    time.unwrap_or_default().into()
}

fn count(word: &[u8]) -> usize {
    parse_integer(word).map_or(0, saturated)
}
