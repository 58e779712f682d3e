//! Good and bad arguments, on keys of every type and in both protocols, get Redis's reply.

use std::collections::BTreeSet;

use engine::{Group, commands, find_command};
use quicklist_conformance::{Generator, Wire, seeds, templates};
use repl::Words;

use crate::pair::Pair;

const KEYS: [&str; 6] = ["a", "b", "h", "t", "s", "n"];
const FAMILIES: [&str; 9] =
    ["lists", "list-edges", "hashes", "field-lifetimes", "strings", "counters", "keys", "sort", "server"];
const USUAL_SETTINGS: &str =
    "CONFIG SET list-max-listpack-size -2 hash-max-listpack-entries 512 hash-max-listpack-value 64";

/// These have tests of their own, because they act on other connections or describe the server itself.
const TESTED_ELSEWHERE: &str = "quit time info debug command command|count command|info command|docs client|id \
    client|info client|tracking client|caching client|reply multi exec discard watch unwatch reset config|rewrite object|freq";

const OWN_TESTS: [Group; 5] = [Group::Set, Group::SortedSet, Group::Stream, Group::Array, Group::PubSub];

#[test]
fn every_command_agrees_on_good_and_bad_arguments() {
    let (mut pair, families) = (Pair::start(), FAMILIES.map(templates));
    let (everything, mut accepted) = (families.concat(), BTreeSet::new());
    for seed in seeds(180) {
        let mut generator = Generator::new(seed);
        pair.reset(seed);
        pair.agree(&generator.command(&[USUAL_SETTINGS]));
        pair.agree(&generator.command(&["HELLO 2|3"]));
        // Each seed dwells on one family, so that its values get a history.
        let family = &families[usize::try_from(seed).unwrap() % families.len()];
        for _ in 0..200 {
            let chosen = if generator.rng.u8(..3) == 0 { &everything } else { family };
            let mut words = generator.command(chosen);
            let needs_clock = words.first().is_some_and(|word| word == b"@");
            words.drain(..usize::from(needs_clock));
            generator.spoil(&mut words);
            // Where a page of ten keys ends depends on Redis's random hashing.
            if words.len() > 1 && words[0] == b"SCAN" && !words.contains(&b"1000".into()) {
                words.splice(2..2, [b"COUNT".into(), b"1000".into()]);
            }
            // Redis counts a key that was born dead until something touches it.
            if words == [b"DBSIZE"] {
                pair.redis.client.call(&["SCAN", "0", "COUNT", "1000"]);
            }
            let reply = if needs_clock { pair.agree_now(&words) } else { pair.agree(&words) };
            if let (Wire::Bulk(payload), b"DUMP") = (&reply, words[0].as_slice()) {
                generator.payload.clone_from(payload);
            }
            // Outside a cluster, its error is all that READONLY has.
            if !reply.is_error() || words == [b"READONLY"] {
                accepted.extend(uses(&words));
            }
            // Redis's clock runs on, so a spoilt lifetime of a few milliseconds would race it.
            if pair.engine.poll_deadline().is_some_and(|time| time < pair.engine.now() + 60_000) {
                pair.agree(&["FLUSHALL"]);
            }
            pair.agree_on_values(&KEYS);
        }
    }
    assert_all_succeeded(|group| !OWN_TESTS.contains(&group), &accepted);
}

/// `accepted` holds the [`uses`] of every command that gave no error.
pub fn assert_all_succeeded(is_tested: impl Fn(Group) -> bool, accepted: &BTreeSet<(&'static str, String)>) {
    let group_of = |name| commands().iter().find(|command| command.name == name).unwrap().group;
    let untried: Vec<_> =
        every_use().filter(|usage| is_tested(group_of(usage.0)) && !accepted.contains(usage)).collect();
    assert_eq!(untried, [], "no template led to a success with these");
}

/// The command with each of its words, and with none.
pub fn uses(words: &Words) -> Vec<(&'static str, String)> {
    let name = find_command(words).unwrap().name;
    let keywords =
        words.iter().filter(|word| word.len() < 16).map(|word| String::from_utf8_lossy(word).to_uppercase());
    keywords.chain([String::new()]).map(|keyword| (name, keyword)).collect()
}

/// Each command of Redis 8.8 with each keyword of its syntax, and with none.
fn every_use() -> impl Iterator<Item = (&'static str, String)> {
    let is_covered = |command: &&engine::Command| {
        let is_elsewhere = TESTED_ELSEWHERE.split(' ').any(|name| name == command.name);
        command.subcommands().is_empty()
            && !command.needs_newer_redis()
            && !command.name.ends_with("|help")
            && !is_elsewhere
    };
    commands().iter().filter(is_covered).flat_map(|command| {
        let keywords =
            command.syntax.split([' ', '[', ']', '|']).filter(|word| word.starts_with(char::is_uppercase));
        keywords.chain([""]).map(|keyword| (command.name, keyword.into()))
    })
}

#[test]
fn transactions_agree() {
    let (mut pair, templates) = (Pair::start(), templates("transactions"));
    let mut broken_watches = 0;
    for seed in seeds(100) {
        let mut generator = Generator::new(seed);
        pair.reset(seed);
        for _ in 0..300 {
            let words = generator.command(&templates);
            broken_watches +=
                usize::from(pair.agree(&words) == Wire::Line(b"*-1".into()) && words[0] == b"EXEC");
        }
        pair.agree(&["DISCARD"]);
        pair.agree_on_values(&KEYS);
    }
    assert!(broken_watches > 50, "only {broken_watches} watches broke");
}

#[test]
fn a_hash_becomes_a_table_at_the_same_field() {
    let mut pair = Pair::start();
    for field in 0..520 {
        pair.agree(&["HINCRBY", "h", &format!("f{field}"), "1"]);
        pair.agree_on_values(&["h"]);
    }
    for (key, pairs) in [("same-field", 512), ("too-many", 513)] {
        pair.agree(&[vec!["HSET", key], vec!["f"; 2 * pairs]].concat());
        pair.agree_on_values(&[key]);
    }
}

#[test]
fn a_string_is_embedded_up_to_the_same_length() {
    let mut pair = Pair::start();
    for (key, value) in (0..48).flat_map(|key| (0..48).map(move |value| (key, value))) {
        let key = "k".repeat(key);
        pair.agree(&["SET", &key, &"v".repeat(value)]);
        pair.agree_on_values(&[&key]);
    }
}

#[test]
fn patterns_match_the_same_keys() {
    let mut pair = Pair::start();
    for seed in seeds(10) {
        let mut generator = Generator::new(seed);
        pair.reset(seed);
        for _ in 0..60 {
            pair.agree(&[b"SET".into(), generator.text_of("a|b|c|-|]|^|\\|*|ı", 4), vec![]]);
        }
        for _ in 0..1000 {
            pair.agree(&[b"KEYS".into(), generator.text_of("a|b|c|*|*|?|[|[|]|]|^|-|\\|ı", 6)]);
        }
    }
    pair.agree(&["SET", &"a".repeat(2000), ""]);
    for stars in 998..1003 {
        pair.agree(&["KEYS", &"*?".repeat(stars)]);
        pair.agree(&["KEYS", &"?**".repeat(stars)]);
    }
}

#[test]
fn floats_are_read_alike() {
    let (mut pair, mut generator) = (Pair::start(), Generator::new(0));
    let mut accepted = 0;
    for _ in seeds(5000) {
        let float = generator.text_of("0|0|1|9|5|.|.|e|E|-|+|0x|p|f|inf|nan|inity| |,|4950|310", 5);
        // With an element at hand, an accepted timeout does not block.
        pair.agree(&[b"RPUSH".into(), b"a".into(), float.clone()]);
        pair.agree(&["SORT", "a"]);
        accepted += usize::from(!pair.agree(&[b"BLPOP".into(), b"a".into(), float.clone()]).is_error());
        pair.agree(&[b"INCRBYFLOAT".into(), b"n".into(), float]);
        pair.agree(&["DEL", "a", "n"]);
    }
    assert!(accepted > 500, "only {accepted} timeouts were valid");
}

#[test]
fn scores_at_the_edge_of_a_double_are_read_alike() {
    let (mut pair, mut generator) = (Pair::start(), Generator::new(0));
    let significands = "1|2|-2|+10|.1|0.01|1.0|2.|0|1234567890123456789|12345678901234567890|0001234567890123456789|\
        0.0001234567890123456789|1.2345678901234567890|0x1";
    for _ in seeds(1500) {
        let exponent = generator.rng.choice([290..335, -350..-300]).unwrap();
        let score =
            [generator.one_of(significands), format!("e{}", generator.rng.i32(exponent)).into()].concat();
        pair.agree(&["DEL", "z", "a"]);
        for command in [
            "ZADD z # m",
            "ZSCORE z m",
            "ZCOUNT z # +inf",
            "ZUNION 1 z WEIGHTS # WITHSCORES",
            "RPUSH a #",
            "SORT a",
            "ARSET r 0 #",
            "DUMP r",
        ] {
            pair.agree(&Vec::from_iter(
                command.split(' ').map(|word| if word == "#" { &score } else { word.as_bytes() }),
            ));
        }
    }
}
