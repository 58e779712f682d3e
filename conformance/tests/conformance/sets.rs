//! Sets get Redis's replies, encodings and payloads, and its order wherever it has a fixed one.

use std::collections::BTreeSet;

use engine::Group;
use quicklist_conformance::{Generator, Wire, seeds, templates};
use repl::Words;

use crate::commands::{assert_all_succeeded, uses};
use crate::pair::{Pair, words};
use crate::unordered::{shape, sorted_page};

const KEYS: [&str; 4] = ["p", "q", "r", "s"];

fn encoding(pair: &mut Pair, key: impl AsRef<[u8]>) -> String {
    pair.ask_engine(&[b"OBJECT", b"ENCODING".as_slice(), key.as_ref()]).text()
}

fn bulks(reply: &Wire) -> Words {
    match reply {
        Wire::Bulk(bytes) => vec![bytes.clone()],
        _ => reply.items().iter().flat_map(bulks).collect(),
    }
}

fn members(pair: &mut Pair, key: &[u8]) -> Words {
    bulks(&pair.ask_engine(&[b"SMEMBERS", key]))
}

fn agree_on_set(pair: &mut Pair, key: &str) {
    if encoding(pair, key) == "hashtable" {
        pair.agree(&["OBJECT", "ENCODING", key]);
        pair.agree_after(&words(&["SMEMBERS", key]), &|reply| reply.sorted(1));
    } else {
        pair.agree_on_values(&[key]);
    }
}

/// Gives Redis the engine's set, after chance or a table's order has told the two apart.
fn align(pair: &mut Pair, key: &[u8]) {
    let members = members(pair, key);
    pair.agree(&[b"DEL", key]);
    pair.agree(&[words(&[b"SADD", key]), members].concat());
}

fn run(pair: &mut Pair, command: &Words) -> Wire {
    let encodings: Vec<String> = command[1..].iter().map(|word| encoding(pair, word)).collect();

    let (has_table, key) =
        (encodings.contains(&"hashtable".into()), command.get(1).map_or(&[][..], Vec::as_slice));
    let in_any_order = |reply: Wire| reply.sorted(1);
    let [_, real] = match str::from_utf8(&command[0]).unwrap() {
        name @ ("SPOP" | "SRANDMEMBER") => {
            let before = members(pair, key);
            let replies = pair.agree_after(command, &shape);
            let drawn = bulks(&replies[0]);
            assert!(drawn.iter().all(|member| before.contains(member)));
            let may_repeat = command.get(2).is_some_and(|count| count.starts_with(b"-"));
            assert!(may_repeat || BTreeSet::from_iter(&drawn).len() == drawn.len());
            if name == "SPOP" && !drawn.is_empty() {
                let kept: BTreeSet<_> = before.into_iter().filter(|member| !drawn.contains(member)).collect();
                assert_eq!(BTreeSet::from_iter(members(pair, key)), kept);
                align(pair, key);
            }
            replies
        }
        "SUNIONSTORE" | "SINTERSTORE" | "SDIFFSTORE" if has_table => {
            let replies = pair.agree_after(command, &|reply| reply);
            if !replies[1].is_error() {
                pair.agree_after(&words(&[b"SMEMBERS", key]), &in_any_order);
                if command[0] == b"SINTERSTORE" {
                    pair.agree(&[b"OBJECT", b"ENCODING".as_slice(), key]);
                }
                align(pair, key);
            }
            replies
        }
        // Redis gathers these in a table, unless all are integers and few.
        "SUNION" | "SDIFF" => pair.agree_after(command, &in_any_order),
        "SMEMBERS" | "SINTER" if has_table => pair.agree_after(command, &in_any_order),
        "SORT" | "SORT_RO" if has_table => pair.agree_after(command, &shape),
        "SSCAN" if has_table => pair.agree_after(command, &|reply| sorted_page(reply, 1)),
        _ => pair.agree_after(command, &|reply| reply),
    };
    real
}

#[test]
fn set_commands_agree() {
    let (mut pair, templates, mut accepted) = (Pair::start(), templates("sets"), BTreeSet::new());
    let settings = "CONFIG SET set-max-intset-entries 0|4|9|512|512 set-max-listpack-entries 0|5|12|128|128 \
        set-max-listpack-value 2|64|64";
    // The clock is part of what SPOP draws, and each run must take the same course.
    pair.engine.handle_time(4_000_000_000_000);
    for seed in seeds(40) {
        let mut generator = Generator::new(seed);
        pair.reset(seed);
        pair.agree(&generator.command(&["HELLO 2|3"]));
        for step in 0..200 {
            if step % 70 == 0 {
                pair.agree(&generator.command(&[settings]));
            }
            let mut command = generator.command(&templates);
            // Where a page of ten members ends depends on Redis's random hashing.
            if command[0] != b"SSCAN" {
                generator.spoil(&mut command);
            }
            if !run(&mut pair, &command).is_error() {
                accepted.extend(uses(&command));
            }
            KEYS.iter().for_each(|key| agree_on_set(&mut pair, key));
        }
        for key in KEYS {
            pair.exchange(key);
            pair.agree_after(&words(&["SMEMBERS", "copy"]), &|reply| reply.sorted(1));
            if !["hashtable", "embstr", "int"].contains(&&*encoding(&mut pair, key)) {
                pair.agree_on_memory(key);
            }
        }
    }
    assert_all_succeeded(|group| group == Group::Set, &accepted);
}

#[test]
fn a_set_changes_its_encoding_at_the_same_member() {
    let mut pair = Pair::start();
    for (key, prefix, count) in [("integers", "", 515), ("texts", "m", 130)] {
        for member in (0..count).rev() {
            pair.agree(&["SADD", key, &format!("{prefix}{member}")]);
            agree_on_set(&mut pair, key);
        }
        // With few left, SPOP builds the set afresh.
        for popped in [1, count - 8] {
            pair.agree_after(&words(&["SPOP", key, &popped.to_string()]), &shape);
            pair.agree(&["OBJECT", "ENCODING", key]);
        }
    }
    pair.agree(&["SADD", "small", "9", "-4", "70000", "3"]);
    pair.agree(&["SADD", "other", "5", "3"]);
    pair.agree(&["SUNION", "small", "other"]);
    pair.agree(&["SDIFF", "small", "other"]);
}

#[test]
fn a_table_is_restored_and_stored_in_the_same_encoding() {
    let mut pair = Pair::start();
    for kept in [["1", "2"], ["1", "a"], ["a", &"b".repeat(65)]] {
        let long = "x".repeat(70);
        pair.agree(&["FLUSHALL"]);
        pair.agree(&["SADD", "p", &long, kept[0], kept[1]]);
        pair.agree(&["SREM", "p", &long]);
        pair.exchange("p");
        pair.agree(&["SUNIONSTORE", "q", "p"]);
        pair.agree(&["SDIFFSTORE", "r", "p"]);
        for key in ["p", "copy", "q", "r"] {
            pair.agree(&["OBJECT", "ENCODING", key]);
            pair.agree(&["SORT", key, "ALPHA"]);
        }
    }
}

#[test]
fn a_scan_misses_no_member_that_stays() {
    let mut pair = Pair::start();
    for (add, remove, scan) in [("SADD k", "SREM", "SSCAN"), ("ZADD k 1", "ZREM", "ZSCAN")] {
        pair.ask_engine(&["DEL", "k"]);
        let mut call = |line: String| pair.ask_engine(&line.split(' ').collect::<Vec<_>>());
        (0..600).for_each(|member| drop(call(format!("{add} m{member}"))));
        let (mut cursor, mut seen, mut pages) = ("0".to_string(), BTreeSet::new(), 0);
        while pages == 0 || cursor != "0" {
            let page = call(format!("{scan} k {cursor}"));
            seen.extend(page.items()[1].items().iter().map(Wire::text));
            (cursor, pages) = (page.items()[0].text(), pages + 1);
            call(format!("{remove} k m{}", pages * 14 % 600));
            call(format!("{add} new{pages}"));
        }
        assert!(pages > 30 && (1..600).step_by(2).all(|member| seen.contains(&format!("m{member}"))));
    }
}
