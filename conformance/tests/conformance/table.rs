//! Each command's growth and argument types are those of real Redis's COMMAND DOCS, and other facts follow from
//! its row. `names.rs` compares the flags, the keys and the categories.

use std::collections::BTreeMap;

use engine::{Argument, Command, Form, Growth, KeyFlag, ValueType, commands, find_command};
use quicklist_conformance::{Redis, Wire};

use crate::names::fact;

/// Each command that real Redis has, with its entry there.
fn real_docs() -> Vec<(&'static Command, Wire)> {
    let mut redis = Redis::start();
    let known = commands().iter().filter(|command| !command.needs_newer_redis());
    known
        .map(|command| (command, redis.client.call(&["COMMAND", "DOCS", command.name]).items()[1].clone()))
        .collect()
}

fn optional_fact<'a>(facts: &'a Wire, name: &str) -> Option<&'a Wire> {
    facts.items().chunks(2).find(|pair| pair[0].text() == name).map(|pair| &pair[1])
}

/// Where Redis gives no formula.
const UNSTATED_GROWTH: [(&str, Growth); 2] = [
    // It reads as XREADGROUP does.
    ("xread", Growth::PerItem),
    // It visits the elements in its ranges.
    ("ardelrange", Growth::Linear),
];

/// The class of the first formula in Redis's text, by its shape and by what its N counts.
fn growth_in(text: &str) -> Option<Growth> {
    let (text, has) =
        (text.to_lowercase(), |text: &str, words: &str| words.split('|').any(|word| text.contains(word)));
    let sentence = text[text.find("o(")?..].split(". ").next()?;
    let formula = [" where", " with", " when", " for", ","]
        .iter()
        .fold(sentence, |it, end| it.split(end).next().unwrap());
    let size_of_data = "length of|size of|cardinality|total number of elements|traverse|in the list|database|nested|\
        pending|samples|slices|range length|evicted|removed by";
    Some(match formula.trim_end_matches('.') {
        "o(log(n)+m)" => Growth::LogRange,
        "o(s+n)" => Growth::Range,
        _ if has(formula, "additional o(") => Growth::Linear,
        _ if has(formula, "o(n*") && sentence.contains("smallest") => Growth::SmallestSet,
        _ if has(formula, "o(n*|o(p *") => Growth::Product,
        _ if formula.contains("log") && has(formula, "o(n|o(l +") => Growth::Sorting,
        _ if formula.contains("log") => Growth::Logarithmic,
        _ if formula.starts_with("o(1)") && !has(&text, "(1) for e|count argument|count is") => {
            Growth::Constant
        }
        _ if formula.starts_with("o(1)") => Growth::PerItem,
        _ if has(sentence, "client|active|redis commands|queued|passwords|scripts|functions") => {
            Growth::Bookkeeping
        }
        _ if has(&text, size_of_data) => Growth::Linear,
        _ => Growth::PerItem,
    })
}

#[test]
fn growth_is_what_redis_documents() {
    let mut wrong = Vec::new();
    for (command, docs) in real_docs() {
        let stated = optional_fact(&docs, "complexity").and_then(|text| growth_in(&text.text()));
        let unstated =
            UNSTATED_GROWTH.iter().find(|(name, _)| *name == command.name).map(|(_, growth)| *growth);
        let real = stated.or(unstated);
        wrong.extend((command.growth() != real).then_some((command.name, command.growth(), real)));
    }
    assert_eq!(wrong, [], "the engine's, then Redis's");
}

/// Commands with a value whose type in Redis's docs is not what Redis reads there.
const LOOSELY_TYPED: [(&str, &str, &str); 6] = [
    // A bound may be `(5`.
    ("zrangebyscore zrevrangebyscore zcount zremrangebyscore", "min max", "string"),
    // These may have a fraction.
    ("zincrby zunion zinter zunionstore zinterstore", "increment weight", "double"),
    ("increx", "lowerbound upperbound", "double"),
    ("xclaim xautoclaim", "min-idle-time", "integer"),
    // A digest is hexadecimal.
    ("set delex", "ifdeq-digest ifdne-digest", "string"),
    // One value stands here for Redis's two, of which GLOB's is a pattern.
    ("argrep", "pattern", "pattern"),
];

/// Values that Redis's docs name otherwise, spell out as keywords, or leave out.
const UNMATCHED: [(&str, &str); 8] = [
    ("client|setinfo", "value"),
    ("client|list", "type"),
    ("client|kill", "seconds"),
    ("client|kill", "type"),
    ("client|kill", "yes-or-no"),
    ("debug", "key"),
    ("arscan", "count"),
    ("argrep", "count"),
];

fn our_types(arguments: &[Argument]) -> BTreeMap<&'static str, &'static str> {
    let types = |argument: &Argument| match &argument.form {
        Form::Keyword(_) => BTreeMap::new(),
        Form::Sequence(parts) | Form::OneOf(parts) => our_types(parts),
        Form::Value(name, value_type) => {
            let in_redis = match value_type {
                ValueType::Key => "key",
                ValueType::Pattern => "pattern",
                ValueType::Field | ValueType::String => "string",
                ValueType::Integer | ValueType::Number | ValueType::WaitMillis => "integer",
                ValueType::Float | ValueType::Wait => "double",
            };
            [(*name, in_redis)].into()
        }
    };
    arguments.iter().flat_map(types).collect()
}

fn real_types(docs: &Wire) -> BTreeMap<String, String> {
    let types = |argument: &Wire| match optional_fact(argument, "display_text") {
        Some(name) => [(name.text(), fact(argument, "type").text().replace("unix-time", "integer"))].into(),
        None => real_types(argument),
    };
    let arguments = optional_fact(docs, "arguments").map_or(&[][..], Wire::items);
    arguments.iter().flat_map(types).filter(|(_, type_name)| type_name != "pure-token").collect()
}

#[test]
fn argument_types_are_those_that_redis_documents() {
    let (mut unmatched, is_among) = (Vec::new(), |name, names: &str| names.split(' ').any(|it| it == name));
    for (command, docs) in real_docs() {
        let real = real_types(&docs);
        for (name, ours) in our_types(command.arguments()) {
            let loose = LOOSELY_TYPED.iter().find(|it| is_among(command.name, it.0) && is_among(name, it.1));
            match real.get(name) {
                Some(real) => {
                    assert_eq!(ours, loose.map_or(&**real, |it| it.2), "{name} of {}", command.name)
                }
                None => unmatched.push((command.name, name)),
            }
        }
    }
    assert_eq!(unmatched, UNMATCHED);
}

fn read(line: &str) -> (&'static Command, repl::Words) {
    let words = repl::split(line).unwrap();
    (find_command(&words).unwrap(), words)
}

#[test]
fn a_line_s_timeout_is_found() {
    for (line, timeout) in [
        ("BLPOP a b 0", Some((3, 1000))),
        ("BLMPOP 0 1 a LEFT", Some((1, 1000))),
        ("BLMOVEM a b LEFT LEFT 0 COUNT 2 BULK", Some((5, 1000))),
        ("XREADGROUP GROUP block c block 0 STREAMS s >", Some((5, 1))),
        ("XREAD STREAMS s 0", None),
        ("BLMPOP", None),
        ("CLIENT PAUSE 0", None),
    ] {
        let (command, words) = read(line);
        assert_eq!(command.timeout_in(&words), timeout, "{line}");
    }
}

#[test]
fn facts_follow_from_a_row() {
    let of = |fact: fn(&Command) -> bool, lines: [&str; 4]| lines.map(|line| fact(read(line).0));
    let first_two = [true, true, false, false];
    assert_eq!(of(Command::needs_newer_redis, ["LMOVEM", "HIMPORT", "ARSET", "ZLEXCOUNT"]), first_two);
    assert_eq!(of(Command::reply_varies, ["SPOP", "EXPIRETIME", "OBJECT ENCODING", "GET"]), first_two);
    assert_eq!(
        of(Command::is_safe_on_a_shared_server, ["PING", "PUBLISH", "FLUSHDB", "SUBSCRIBE"]),
        first_two
    );
    assert_eq!(of(|it| it.has_keyword(b"COUNT"), ["LPOS", "ZUNION", "LPOP", "GET"]), first_two);
    let (command, words) = read("LMOVE a b LEFT LEFT");
    let uses = command.key_uses(&words).unwrap();
    assert!(uses[0].flags.contains(&KeyFlag::Delete) && uses[1].flags.contains(&KeyFlag::Insert));
}
