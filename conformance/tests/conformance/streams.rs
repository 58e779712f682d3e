//! Streams get Redis's replies, and lie in the same nodes.

use std::collections::BTreeSet;

use engine::Group;
use quicklist_conformance::{Generator, Wire, seeds, templates};
use repl::Words;

use crate::commands::{assert_all_succeeded, uses};
use crate::pair::Pair;

const ODD_IDS: &str = "0|0-0|0-1|0-*|-|+|$|(|(-|(0-0|1-|-1|1-2-3|1--0|1--1|1--01|+7| 7|07-01|7-x|7\0x||70-*|\
    9223372036854775808-1|18446744073709551615|18446744073709551616|18446744073709551615-*|\
    90-18446744073709551615|18446744073709551615-18446744073709551615|(18446744073709551615-18446744073709551615";

/// Fills the slots that only streams have. IDs keep pace with `time`, so that most name an entry.
pub fn fill(generator: &mut Generator, time: &mut u64, word: Vec<u8>) -> Vec<u8> {
    match &word[..] {
        b"<stream>" => generator.one_of("a|a|a|a|a|a|a|a|b|b|s|missing"),
        b"<group>" => generator.one_of("g|g|g|h"),
        b"<consumer>" => generator.one_of("c|c|d|7|"),
        b"<odd-id>" => generator.one_of(ODD_IDS),
        b"<id>" => {
            let time = time.saturating_sub(generator.rng.u64(..8));
            [time.to_string().into(), generator.one_of("|-0|-0|-1")].concat()
        }
        b"<next>" => {
            *time += u64::from(generator.rng.u8(..4) > 0);
            [time.to_string().into(), generator.one_of("|-*|-*|-1")].concat()
        }
        _ => word,
    }
}

#[test]
fn every_stream_command_agrees_on_good_and_bad_arguments() {
    let [entries, groups, producers] = ["streams", "stream-groups", "stream-producers"].map(templates);
    let families = [[&entries[..], &groups].concat(), groups.clone(), entries, groups, producers];
    let (mut pair, mut accepted) = (Pair::start(), BTreeSet::new());
    for seed in seeds(40) {
        let (mut generator, mut time) = (Generator::new(seed), 0);
        pair.reset(seed);
        for line in ["HELLO 2|3", "SET s x", "CONFIG SET stream-node-max-entries 2|3|5|100"] {
            pair.agree(&generator.command(&[line]));
        }
        pair.agree_now(&["XGROUP", "CREATE", "a", "g", "0", "MKSTREAM"]);
        let family = &families[usize::try_from(seed).unwrap() % families.len()];
        for _ in 0..250 {
            let command = generator.command(family).into_iter();
            let mut command: Words = command.map(|word| fill(&mut generator, &mut time, word)).collect();
            if command[0].starts_with(b"X") {
                generator.spoil(&mut command);
            }
            // Deliveries carry the time, so every command runs on Redis's clock.
            let reply = pair.agree_now(&command);
            if let (Wire::Bulk(payload), b"DUMP") = (&reply, command[0].as_slice()) {
                generator.payload.clone_from(payload);
            }
            if !reply.is_error() {
                accepted.extend(uses(&command));
            }
            pair.agree_on_values(&["a", "b", "p", "copy"]);
        }
    }
    assert_all_succeeded(|group| group == Group::Stream, &accepted);
}

#[test]
fn long_streams_have_the_same_nodes_and_radix_tree() {
    let mut pair = Pair::start();
    for seed in seeds(8) {
        let (mut generator, mut id) = (Generator::new(seed), 0_u128);
        pair.reset(seed);
        let entries = ["1", "3", "100", "0"][usize::try_from(seed % 4).unwrap()];
        pair.agree(&["CONFIG", "SET", "stream-node-max-entries", entries]);
        for _ in 0..600 {
            id += 1 << (generator.rng.u32(..12) * generator.rng.u32(..10));
            let id = format!("{}-{}", id >> 64, id & u128::from(u64::MAX));
            pair.agree(&["XADD", "a", &id, "f", "1"]);
            match generator.rng.u8(..40) {
                0 => drop(pair.agree(&generator.command(&["XTRIM a MAXLEN ~ 20|150|400"]))),
                1 => drop(pair.agree(&["XDEL", "a", &id])),
                2..10 => drop(pair.agree(&["XINFO", "STREAM", "a"])),
                _ => {}
            }
        }
        pair.agree_on_values(&["a"]);
    }
}

#[test]
fn the_same_commands_break_a_watch_and_count_as_changes() {
    let mut pair = Pair::start();
    let lines = "XGROUP CREATE a g 0 MKSTREAM; XADD a 1 f 1; XADD a 2 f 1; XADD a 3 f 1; XADD a 1 f 1; \
        XGROUP CREATE a h 0; XREADGROUP GROUP g c STREAMS a >; XREADGROUP GROUP g c STREAMS a 0; \
        XCLAIM a g d 0 1 2; XAUTOCLAIM a g c 0 0; XNACK a g FAIL IDS 1 1; XACK a g 1; XACKDEL a g ACKED IDS 1 2; \
        XACKDEL a g IDS 1 3; XDEL a 9; XDELEX a IDS 1 2; XTRIM a MAXLEN 5; XTRIM a MAXLEN 0; XSETID a 9; \
        XCFGSET a IDMP-MAXSIZE 5; XGROUP SETID a g 0; XGROUP CREATECONSUMER a g e; XGROUP DELCONSUMER a g e; \
        XGROUP DESTROY a g; XREAD STREAMS a b 0 0; XPENDING a h";
    let figures = |info: Wire| {
        let is_wanted = |line: &&str| line.starts_with("rdb_changes") || line.starts_with("keyspace_");
        info.text().lines().filter(is_wanted).collect::<Vec<_>>().join(" ")
    };
    for line in lines.split("; ") {
        pair.agree(&["WATCH", "a"]);
        pair.agree(&line.split(' ').collect::<Vec<_>>());
        pair.agree(&["MULTI"]);
        pair.agree(&["EXEC"]);
        assert_eq!(figures(pair.ask_engine(&["INFO"])), figures(pair.redis.client.call(&["INFO"])), "{line}");
    }
}
