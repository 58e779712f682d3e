//! Good and bad arguments, on keys of every type, get Redis's reply.

use engine::{ErrorKind, Reply};
use quicklist_conformance::{Generator, seeds};

use crate::pair::Pair;

const COMMANDS: &[&str] = &[
    "HSET a|h|h f|g|7 <value> f|g|x <number>",
    "HSET h <value> <value>",
    "HGET a|h|s f|g|7|x",
    "HMGET a|h|s f g <seen>",
    "HGETALL a|h|s",
    "HINCRBY a|h|h|s f|g|7|x <number>",
    "SET b|s|s <value>",
    "SET a|s <value> NX|XX|GET|KEEPTTL NX|xx|GET|KEEPTTL",
    "SET s|h <value> NX|XX|GET EX|PX 100000|0|-1|x|9223372036854775807 GET|KEEPTTL|EX",
    "SET s <number> EXAT|PXAT 1|4102444800000|0 GET|XX|NX",
    "SET s <value> EX 100000 EX|PX 200000",
    "GET a|h|s",
    "DEL a|b|h|s a|b|h|s",
    "EXISTS a|b|h|s a|b|h|s",
    "TYPE a|b|h|s",
    "PING <value>",
    "LPOP|RPOP a|h <number>",
    "LRANGE|LTRIM a|h <number> <number>",
    "LINDEX a|b|h <number>",
    "LSET|LREM a|b|h <number> <seen>",
    "LPOS a|h <seen> RANK|COUNT|MAXLEN <number>",
    "LLEN a|b|h",
    "LMPOP <number> a h left|RIGHT",
    "LMPOP 2 a|h b|s LEFT COUNT <number>",
    "LMOVE a|b|h a|b|s LEFT|right|up LEFT|right",
    "OBJECT ENCODING|encoding|nope a|h|s",
    "CONFIG SET list-max-listpack-size|LIST-MAX-ZIPLIST-SIZE|nope <number>",
    "CONFIG SET list-max-listpack-size 3 list-max-ziplist-size|list-max-listpack-size 2|x",
    "CONFIG GET|get|nope list-max-listpack-size|List-Max-Ziplist-Size|list-max-l*|nope",
    "nope|LİNDEX|lındex <values>",
];

#[test]
fn every_command_agrees_on_good_and_bad_arguments() {
    let mut pair = Pair::start();
    for seed in seeds(100) {
        let mut generator = Generator::new(seed);
        pair.reset(seed);
        for _ in 0..200 {
            let mut words = if generator.rng.u8(..3) == 0 {
                generator.list_command()
            } else {
                generator.command(COMMANDS)
            };
            let place = generator.rng.usize(1..words.len());
            match generator.rng.u8(..12) {
                0 => words.truncate(place),
                1 => drop(words.remove(place)),
                2 => words.insert(place, generator.one_of("x|0|-1|LEFT|COUNT|")),
                _ => {}
            }
            let group = if words[0] == b"HGETALL" { 2 } else { usize::MAX };
            pair.agree_after(&words, |reply| reply.sorted(group));
            ["a", "b", "h", "s"].into_iter().for_each(|key| pair.agree_on_value(key));
        }
    }
}

#[test]
fn a_hash_becomes_a_table_at_the_same_field() {
    let mut pair = Pair::start();
    for field in 0..520 {
        pair.agree(&["HINCRBY", "h", &format!("f{field}"), "1"]);
        pair.agree_on_value("h");
    }
    for (key, pairs) in [("same-field", 512), ("too-many", 513)] {
        pair.agree(&[vec!["HSET", key], vec!["f"; 2 * pairs]].concat());
        pair.agree_on_value(key);
        pair.agree(&["DUMP", key]);
    }
}

#[test]
fn a_string_is_embedded_up_to_the_same_length() {
    let mut pair = Pair::start();
    for (key, value) in (0..48).flat_map(|key| (0..48).map(move |value| (key, value))) {
        let key = "k".repeat(key);
        pair.agree(&["SET", &key, &"v".repeat(value)]);
        pair.agree_on_value(&key);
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
            let pattern = generator.text_of("a|b|c|*|*|?|[|[|]|]|^|-|\\|ı", 6);
            pair.agree_after(&[b"KEYS".into(), pattern], |reply| reply.sorted(1));
        }
    }
}

#[test]
fn timeouts_are_read_alike() {
    let mut pair = Pair::start();
    let mut generator = Generator::new(0);
    let mut accepted = 0;
    for _ in seeds(5000) {
        let timeout = generator.text_of("0|0|1|9|5|.|.|e|E|-|+|0x|p|f|inf|nan|inity| |,|4950", 5);
        // With an element at hand, an accepted timeout does not block.
        pair.agree(&["RPUSH", "a", "x"]);
        let words = [b"BLPOP".into(), b"a".into(), timeout];
        let reply = pair.engine.clone().run_to_reply(engine::ClientId(0), &words);
        accepted +=
            usize::from(!matches!(reply, Some(Reply::Error(error)) if error.kind == ErrorKind::BadTimeout));
        pair.agree(&words);
    }
    assert!(accepted > 500, "only {accepted} timeouts were valid");
}
