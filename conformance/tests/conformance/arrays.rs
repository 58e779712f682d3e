//! Arrays: replies, layouts, payloads, numbers and regular expressions against Redis, then limits and events.

use std::collections::BTreeSet;

use engine::Group;
use engine::trace::{Event, Removal, Tracing};
use quicklist_conformance::{Generator, Wire, seeds, templates};
use repl::Words;

use crate::alone::Alone;
use crate::commands::{assert_all_succeeded, uses};
use crate::pair::{Pair, words};

const TOP: &str = "18446744073709551614";
const USUAL_SETTINGS: [&str; 2] = [
    "CONFIG SET array-slice-size 4096 array-sparse-kmax 0",
    "CONFIG SET array-sparse-kmin 5 array-sparse-kmax 10",
];
/// The edges of slices, of the directory's blocks and of the indexes, and spellings that only C takes.
const ODD_SLOTS: &str = "255|256|4095|4096|8388607|8388608|4294967296|9223372036854775807|9223372036854775808|\
    18446744073709551610|18446744073709551614|18446744073709551615|18446744073709551616|-1|+3|03|-0|-02|\
    -18446744073709551615|-+1|\t2|2\0x|1.0|x|";

/// Fills in the slots that only arrays have. Most indexes are below `spread`.
pub fn command(generator: &mut Generator, templates: &[impl AsRef<str>], spread: u64) -> Words {
    let mut filled = Vec::new();
    for word in generator.command(templates) {
        match word.as_slice() {
            b"<array>" => filled.push(generator.one_of("a|a|a|a|a|b|b|s")),
            b"<run>" => filled.extend((0..generator.rng.u8(1..40)).map(|number| number.to_string().into())),
            b"<slot>" => filled.push(match generator.rng.u8(..12) {
                0 => generator.one_of(ODD_SLOTS),
                1 => (generator.rng.u64(..12) << 23).to_string().into(),
                _ => generator.rng.u64(..spread).to_string().into(),
            }),
            _ => filled.push(word),
        }
    }
    filled
}

fn agree_on_layout(pair: &mut Pair, key: &str) {
    if !pair.agree(&["ARINFO", key, "FULL"]).is_error() {
        // Redis keeps the room for a lifetime that a key once had.
        let [ours, real] =
            pair.ask_both(&["MEMORY", "USAGE", key]).map(|bytes| bytes.text().parse::<u64>().unwrap());
        let had_lifetime = pair.history.iter().any(|line| line.contains("PEXPIREAT"));
        assert!(ours == real || (had_lifetime && ours + 8 == real), "{ours} bytes, and Redis has {real}");
    }
}

#[test]
fn every_command_agrees_on_good_and_bad_arguments() {
    let (mut pair, templates, mut accepted) = (Pair::start(), templates("arrays"), BTreeSet::new());
    for seed in seeds(40) {
        let mut generator = Generator::new(seed);
        pair.reset(seed);
        for line in USUAL_SETTINGS.iter().chain(&["HELLO 2|3"]) {
            pair.agree(&generator.command(&[line]));
        }
        let spread = generator.rng.choice([12, 12, 60, 600, 9000]).unwrap();
        for _ in 0..200 {
            let mut words = command(&mut generator, &templates, spread);
            if words[0] != b"SCAN" {
                generator.spoil(&mut words);
            }
            let reply = pair.agree(&words);
            if let (Wire::Bulk(payload), b"DUMP") = (&reply, words[0].as_slice()) {
                generator.payload.clone_from(payload);
            }
            if !reply.is_error() {
                accepted.extend(uses(&words));
            }
            pair.agree_on_values(&["a", "b"]);
            agree_on_layout(&mut pair, "a");
        }
    }
    assert_all_succeeded(|group| group == Group::Array, &accepted);
}

#[test]
fn slices_turn_dense_and_sparse_at_the_same_writes() {
    let changes = [
        "ARSET a <slot> x",
        "ARSET a <slot> <run>",
        "ARMSET a <slot> x <slot> y <slot> longer-than-a-slot",
        "ARDEL a <slot> <slot> <slot>",
        "ARDELRANGE a <slot> <slot>",
    ];
    let (mut pair, mut shapes) = (Pair::start(), BTreeSet::new());
    for seed in seeds(30) {
        let mut generator = Generator::new(seed);
        pair.reset(seed);
        let rules =
            "CONFIG SET array-slice-size 256|4096 array-sparse-kmin 0|1|2|5 array-sparse-kmax 0|6|10|30";
        for line in [USUAL_SETTINGS[0], rules] {
            pair.agree(&generator.command(&[line]));
        }
        let spread = generator.rng.choice([40, 300, 1000, 5000]).unwrap();
        for _ in 0..200 {
            pair.agree(&command(&mut generator, &changes, spread));
            agree_on_layout(&mut pair, "a");
            shapes.insert(pair.ask_engine(&["ARINFO", "a", "FULL"]).items().get(14..).map(<[_]>::to_vec));
        }
    }
    assert!(shapes.len() > 500, "only {} layouts", shapes.len());
}

#[test]
fn numbers_are_stored_summed_and_printed_alike() {
    let (mut pair, mut generator) = (Pair::start(), Generator::new(0));
    for _ in seeds(1500) {
        let mut set = generator.command(&["ARSET a 0 <float> <number> <float>"]);
        set.push(generator.text_of("0|0|00000|1|5|25|999999|.|.|-", 6));
        set.push(format!("{:?}", generator.rng.f64() * 10_f64.powi(generator.rng.i32(-4..15))).into());
        pair.agree(&set);
        pair.agree_on_values(&["a"]);
        pair.agree(&generator.command(&["AROP a 0|1|2|3|4 0|1|2|3|4 SUM|SUM|MIN|MAX|AND|OR|XOR"]));
    }
    for float in
        ["99999999999999999.5", "0.000099999999999999999999", "10000000000000000.5", "1e17", "1e-4950"]
    {
        pair.agree(&["ARSET", "a", "0", float]);
        pair.agree(&["AROP", "a", "0", "0", "SUM"]);
    }
}

#[test]
fn regular_expressions_find_the_same_values() {
    const PIECES: &str = r"a a b A B 1 . . ^ $ * + ? | | ( ( ) ) (a|b) (?: (?i) (?-i) (?i: (?#c) {2} {1,2} {,1} {2,} {2,1} {256}
        [ab] [^a] [A-a] []a] [a-] [b-a] [\d] [[:alpha:]] [^[:digit:]] [[:upper:]] [[:foo:]] \d \w \W \s \S \b \< \> \. \\ \n \x31 \x{2e}
        \Qa.\E \1 ] } - ı";
    let (mut pair, mut generator) = (Pair::start(), Generator::new(0));
    let pieces: Vec<&str> = PIECES.split_whitespace().collect();
    for _ in 0..60 {
        pair.agree(
            &[words(&["ARINSERT", "a"]), vec![generator.text_of("a|a|b|A|B|1|.| |\n|]|)|\\|ı", 4)]].concat(),
        );
    }
    let mut selective = 0;
    for _ in seeds(4000) {
        let chosen: Vec<&str> =
            (0..generator.rng.u8(1..6)).map(|_| *generator.rng.choice(&pieces).unwrap()).collect();
        // Redis insists on an anchor that a repeat or an empty alternative has made optional.
        let is_anchor = |piece: &&str| ["^", "$", r"\b", r"\<", r"\>"].contains(piece);
        let is_repeated =
            |pair: &[&str]| is_anchor(&pair[0]) && pair[1].starts_with(['*', '+', '?', '{', ')']);
        if chosen.windows(2).any(is_repeated) || (chosen.iter().any(is_anchor) && chosen.contains(&"|")) {
            continue;
        }
        let pattern = chosen.concat();
        let search =
            ["ARGREP", "a", "-", "+", "RE", &pattern, generator.rng.choice(["OR", "OR", "NOCASE"]).unwrap()];
        selective += usize::from((1..60).contains(&pair.agree(&search).items().len()));
    }
    assert!(selective > 800, "only {selective} patterns told values apart");
    for pattern in ["^a|b$", r"(^|\.)a", "a(?i)b|a", "(?i)[A-a]", r"\x{100}", "a{", "(a)\\1", "[[.a.]]", "\\"]
    {
        pair.agree(&["ARGREP", "a", "-", "+", "RE", pattern]);
    }
    for count in [250, 251] {
        pair.agree(&[vec!["ARGREP", "a", "-", "+"], ["EXACT", "a"].repeat(count)].concat());
    }
    for bytes in [2048, 2049] {
        pair.agree(&["ARGREP", "a", "-", "+", "RE", &"a".repeat(bytes)]);
    }
}

#[test]
fn damaged_payloads_are_taken_or_refused_alike() {
    let (mut pair, mut generator) = (Pair::start(), Generator::new(0));
    pair.agree(&["ARMSET", "a", "3", "x", "70", "-5", "20000", "1.5", TOP, "longer-than-a-slot"]);
    pair.agree(&["ARSEEK", "a", "18446744073709551615"]);
    let Wire::Bulk(whole) = pair.agree(&["DUMP", "a"]) else { panic!("no payload") };
    let body = whole.len() - 10;
    let (mut taken, mut refused) = (0, 0);
    for (place, byte) in (1..body).flat_map(|place| [0, 1, 2, 3, 4, 9, 0x3f].map(|byte| (place, byte))) {
        let mut payload = whole.clone();
        payload[place] = byte;
        // No checksum.
        payload[body + 2..].fill(0);
        generator.payload = payload;
        if pair.agree(&generator.command(&["RESTORE b 0 <payload> REPLACE"])).is_error() {
            refused += 1;
        } else {
            taken += 1;
            pair.agree(&["ARSCAN", "b", "0", TOP]);
            pair.agree(&["ARNEXT", "b"]);
        }
    }
    assert!(taken > 100 && refused > 30, "{taken} were taken and {refused} refused");
}

#[test]
fn the_same_commands_break_a_watch() {
    let (mut pair, mut generator, mut broken) = (Pair::start(), Generator::new(0), 0);
    let templates: Vec<_> = templates("arrays").into_iter().filter(|line| line.starts_with("AR")).collect();
    for _ in seeds(500) {
        pair.agree(&["WATCH", "a"]);
        pair.agree(&command(&mut generator, &templates, 12));
        pair.agree(&["MULTI"]);
        pair.agree(&command(&mut generator, &templates, 12));
        broken += usize::from(pair.agree(&["EXEC"]) == Wire::Line(b"*-1".into()));
    }
    assert!(broken > 50, "only {broken} watches broke");
}

#[test]
fn gaps_cost_neither_memory_nor_time() {
    let mut alone = Alone::new();
    let used = |alone: &mut Alone| alone.info("used_memory").parse::<usize>().unwrap();
    let empty = used(&mut alone);
    alone.run(&format!("ARMSET a 0 1 {TOP} 2"));
    assert!(used(&mut alone) - empty < 1000);
    assert_eq!(alone.run(&format!("AROP a {TOP} 0 SUM")), "3");
    assert_eq!(alone.run("ARLASTITEMS a 9223372036854775807"), "[(nil) 2]");
    assert_eq!(alone.run("COPY a b; ARRING b 9223372036854775807 x; ARGETRANGE b 0 2"), "[2 x (nil)]");
    assert_eq!(alone.run(&format!("ARDELRANGE a 0 {TOP}; ARDEL b 0 1; DBSIZE")), "0");
    assert_eq!(used(&mut alone), empty);
}

#[test]
fn searches_and_ranges_stop_at_the_limits() {
    let mut alone = Alone::new();
    alone.run(&format!("ARSET a 0 {}", "a".repeat(100_000)));
    let nested = ["(".repeat(500), ")".repeat(500)].concat();
    let cases = [
        ("RE ((a{255}){255}){255}".into(), "100000 parts in regular expressions"),
        ("RE (a{200}){200} ".repeat(3), "100000 parts in regular expressions"),
        (format!("RE {nested}"), "100 levels in a regular expression"),
        ("RE (a?){255}{9}b".into(), "200000000 steps in matching a pattern"),
        (format!("MATCH {}b", "a".repeat(50_000)), "200000000 steps in matching a pattern"),
    ];
    for (predicate, limit) in cases {
        let reply = alone.run(&format!("ARGREP a - + {predicate}"));
        assert_eq!(reply, format!("(error) ERR over the playground's limit of {limit}"));
    }
    assert_eq!(alone.run("ARGREP a - + RE (a*)*b"), "[]");
    // Zero is quick to read, whatever its exponent.
    alone.run(&format!("ARSET zeros 0 {}", "0e-4000 ".repeat(12_501)));
    assert_eq!(alone.run("AROP zeros 1 99999 SUM"), "0");
    assert!(alone.run("AROP zeros 0 99999 SUM").ends_with("50000000 digits that exponents stand for"));
    let mut small = Alone::with(engine::Limits::from_megabytes(1, 1, 1, 10));
    small.run("ARSET a 0 a b c d e f; ARSET a 6 g h i j k l");
    for line in ["ARGETRANGE missing 0 10", "ARSCAN a 0 99", "ARGREP a - + GLOB *", "ARLASTITEMS a 11"] {
        assert!(small.run(line).ends_with("10 items in a reply"), "{line}");
    }
}

#[test]
fn a_ring_that_shrinks_tells_of_each_slot_that_changes() {
    let mut alone = Alone::new();
    alone.run("ARRING r 3 a b c");
    alone.0.set_tracing(Tracing::Events);
    alone.run("ARRING r 2 d; ARGETRANGE r 1 2");
    let written =
        |field: &[u8], old: &[u8]| Event::FieldWritten { field: field.into(), previous: Some(old.into()) };
    let expected = [
        written(b"0", b"a"),
        written(b"1", b"b"),
        Event::FieldRemoved { field: b"2"[..].into(), reason: Removal::Deleted },
        written(b"0", b"b"),
        Event::FieldRead(b"1"[..].into()),
    ];
    assert_eq!(alone.0.poll_trace(0)[&b"r"[..]].events, expected);
}
