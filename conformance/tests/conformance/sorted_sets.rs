//! Sorted sets get Redis's replies, encodings and payloads, and its digits for every score.

use std::collections::BTreeSet;

use engine::{Group, Limits};
use quicklist_conformance::hostile::check_payload;
use quicklist_conformance::{Generator, Wire, seeds, templates};

use crate::alone::Alone;
use crate::commands::{assert_all_succeeded, uses};
use crate::pair::{Pair, words};
use crate::unordered::{shape, sorted_page};

#[test]
fn sorted_set_commands_agree() {
    let (mut pair, templates, mut accepted) = (Pair::start(), templates("sorted-sets"), BTreeSet::new());
    // With a member at hand, they do not block.
    let waits = [
        "BZPOPMIN|BZPOPMAX [none,y,p] z <timeout>",
        "BZMPOP <timeout> 2 none|y|p z MIN|MAX|x [COUNT_2,COUNT_0]",
    ];
    let settings = "CONFIG SET zset-max-listpack-entries 0|3|8|128|128 zset-max-listpack-value 2|64|64";
    for seed in seeds(60) {
        let mut generator = Generator::new(seed);
        pair.reset(seed);
        pair.agree(&generator.command(&["HELLO 2|3"]));
        for step in 0..300 {
            if step % 100 == 0 {
                pair.agree(&generator.command(&[settings]));
            }
            let mut command = generator.command(&templates);
            if step % 25 == 0 {
                pair.agree(&["ZADD", "z", "1", "x"]);
                command = generator.command(&waits);
            } else if command[0] != b"ZSCAN" && !command.contains(&b"e".into()) {
                // Spoilt, the first may page by Redis's hashing, and the second may unsettle the scores.
                generator.spoil(&mut command);
            }
            let takes_all = command.get(2).is_some_and(|count| count == b"500");
            let [_, real] = pair.agree_after(&command, &|reply| match command[0].as_slice() {
                b"ZRANDMEMBER" if !takes_all => shape(reply),
                b"ZSCAN" => sorted_page(reply, 2),
                _ => reply,
            });
            if !real.is_error() {
                accepted.extend(uses(&command));
            }
            pair.agree_on_values(&["y", "z", "e", "s"]);
        }
        for key in ["y", "z", "e"] {
            pair.exchange(key);
            pair.agree_on_values(&["copy"]);
            if pair.agree(&["OBJECT", "ENCODING", key]).text() == "listpack" {
                pair.agree_on_memory(key);
                pair.agree(&["ZSCAN", key, "0"]);
            }
        }
    }
    assert_all_succeeded(|group| group == Group::SortedSet, &accepted);
}

#[test]
fn scores_are_printed_alike() {
    let mut pair = Pair::start();
    for seed in seeds(30) {
        let (mut rng, mut command) = (Generator::new(seed).rng, words(&["ZADD", "z"]));
        for member in 0..2000 {
            let score = match member % 5 {
                0 => f64::from_bits(rng.u64(..)),
                1 => f64::from_bits(rng.u64(..2047) << 52) + f64::from_bits(rng.u64(..3)),
                2 => format!("{}e{}", rng.i32(-999..999), rng.i32(-30..30)).parse().unwrap(),
                3 => f64::from(rng.i32(..)) / f64::from(1 << rng.u8(..30)),
                _ => rng.f64() * 10_f64.powi(rng.i32(-8..24)),
            };
            let score = if score.is_nan() { 1e23 } else { score };
            let text = if rng.bool() { format!("{score:e}") } else { format!("{score:.*}", rng.usize(..20)) };
            command.extend([text.into(), member.to_string().into()]);
        }
        pair.reset(seed);
        pair.agree(&command);
        for start in (0..2000).step_by(100) {
            pair.agree(&["ZRANGE", "z", &start.to_string(), &(start + 99).to_string(), "WITHSCORES"]);
        }
        pair.agree_after(&words(&["ZSCAN", "z", "0", "COUNT", "9000"]), &|page| sorted_page(page, 2));
    }
}

#[test]
fn scores_and_bounds_are_read_alike() {
    let (mut pair, mut generator, mut accepted) = (Pair::start(), Generator::new(0), 0);
    pair.agree(&["ZADD", "y", "-inf", "a", "-1", "b", "0", "c", "0.5", "d", "1", "e", "9", "f", "inf", "g"]);
    for _ in seeds(4000) {
        let text = generator.text_of("0|0|1|9|5|.|.|e|E|-|+|0x|p|f|inf|nan|inity| |(|\0|310|324", 5);
        accepted += usize::from(!pair.agree(&[b"ZADD", b"z".as_slice(), &text, b"m"]).is_error());
        pair.agree(&["ZSCORE", "z", "m"]);
        pair.agree(&[b"ZCOUNT", b"y".as_slice(), &text, b"inf"]);
        pair.agree(&[b"ZCOUNT", b"y".as_slice(), b"-inf", &text]);
    }
    assert!(accepted > 300, "only {accepted} scores were valid");
    // Just over halfway between two doubles, by less than a `long double` holds.
    pair.agree(&["ZINCRBY", "tie", "9007199254740993.0000000001", "m"]);
}

#[test]
fn a_listpack_with_unequal_scores_gives_the_same_names() {
    let (mut pair, mut generator) = (Pair::start(), Generator::new(0));
    let templates = [
        "ZADD z <index> a|b|c|d <index> e|f|g|7",
        "ZRANGEBYLEX|ZREVRANGEBYLEX z -|+|[b|(b|[e|(f -|+|[b|(c|[e|(f [LIMIT_1_2,LIMIT_2_-1]",
        "ZLEXCOUNT|ZLEXCOUNT|ZREMRANGEBYLEX z -|[b|(b|[e +|[b|(c|[e|(f",
    ];
    for _ in seeds(4000) {
        pair.agree(&generator.command(&templates));
    }
}

#[test]
fn ranks_hold_while_a_large_set_grows_and_shrinks() {
    let (mut pair, mut rng) = (Pair::start(), Generator::new(0).rng);
    for round in 0..240 {
        let mut number = |most: i32| rng.i32(0..most).to_string();
        let mut add = words(&["ZADD", "z"]);
        add.extend(
            (0..if round < 120 { 100 } else { 1 }).flat_map(|_| [number(500), number(20_000)]).map(Vec::from),
        );
        pair.agree(&add);
        let (score, rank) = (number(500), number(9000));
        pair.agree(&[
            "ZRANGE",
            "z",
            &format!("({score}"),
            "-inf",
            "BYSCORE",
            "REV",
            "LIMIT",
            &number(300),
            "3",
        ]);
        pair.agree(&["ZCOUNT", "z", &score, &number(500)]);
        for member in pair.agree(&["ZRANGE", "z", &rank, &rank]).items() {
            pair.agree(&["ZREVRANK", "z", &member.text(), "WITHSCORE"]);
        }
        if round >= 120 {
            pair.agree(&[
                "ZREMRANGEBYSCORE",
                "z",
                &score,
                &format!("{}", score.parse::<i32>().unwrap() + 20),
            ]);
            pair.agree(&["ZPOPMAX", "z", "9"]);
        }
    }
    pair.agree_on_values(&["z"]);
}

#[test]
fn a_limit_refuses_before_any_member_goes() {
    let mut alone = Alone::with(Limits::from_megabytes(1, 1, 1, 200));
    let mut call = |line: &str| alone.wire(line);
    for member in 0..4500 {
        call(&format!("SADD p m{member}"));
        call(&format!("ZADD z 1 m{member}"));
    }
    let repeated = format!("SUNIONSTORE p{}", " p".repeat(50));
    for line in [
        "SPOP p 201",
        "SMEMBERS p",
        "SRANDMEMBER p -9223372036854775807",
        "ZRANDMEMBER z -4611686018427387903 WITHSCORES",
        "ZPOPMIN z 101",
        "ZMPOP 1 z MAX COUNT 101",
        "ZRANGE z 0 -1",
        "ZUNIONSTORE p 1 z",
        "ZRANGESTORE p z 0 -1",
        &repeated,
    ] {
        assert!(call(line).text().contains("over the playground's limit"), "{line}");
        assert_eq!([call("SCARD p").text(), call("ZCARD z").text()], ["4500", "4500"], "{line}");
    }
}

#[test]
fn a_broken_payload_stores_nothing() {
    let mut pair = Pair::start();
    let nan = [b"\x05\x01\x01a".as_slice(), &f64::NAN.to_le_bytes()].concat();
    let bodies: [&[u8]; 9] = [
        b"\x02\x02\x01a\x01a",
        b"\x02\x81\xff\xff\xff\xff\xff\xff\xff\xff\x01a",
        b"\x0b\x0c\x02\0\0\0\x02\0\0\0\x05\0\x04\0",
        b"\x0b\x0b\x02\0\0\0\x02\0\0\0\x04\0\x05",
        b"\x0b\x08\x02\0\0\0\0\0\0\0",
        b"\x14\x0b\x0b\0\0\0\x02\0\x01\x01\x01\x01\xff",
        b"\x11\x09\x09\0\0\0\x01\0\x01\x01\xff",
        b"\x11\x0f\x0f\0\0\0\x04\0\x01\x01\x01\x01\x01\x01\x02\x01\xff",
        &nan,
    ];
    for body in bodies {
        let payload = [body, b"\x0e\0", &[0; 8]].concat();
        let reply = pair.ask_engine(&[b"RESTORE", b"k".as_slice(), b"0", &payload]);
        assert_eq!(reply.text(), "ERR Bad data format", "{body:?}");
    }
    assert_eq!(pair.ask_engine(&["DBSIZE"]).text(), "0");
}

#[test]
fn a_damaged_payload_is_refused_or_is_one_that_redis_takes_too() {
    let (mut pair, mut generator, mut bodies) = (Pair::start(), Generator::new(0), Vec::new());
    pair.agree(&["CONFIG", "SET", "sanitize-dump-payload", "yes"]);
    for add in ["SADD k 1 -70000 9", "SADD k a 7 bc", "ZADD k 1.5 a -3 7 inf b"] {
        for entries in ["128", "0"] {
            let settings =
                ["set-max-intset-entries", "set-max-listpack-entries", "zset-max-listpack-entries"];
            settings.iter().for_each(|name| drop(pair.ask_engine(&["CONFIG", "SET", name, entries])));
            pair.ask_engine(&["DEL", "k"]);
            pair.ask_engine(&generator.command(&[add]));
            let Wire::Bulk(payload) = pair.ask_engine(&["DUMP", "k"]) else { panic!("{add}") };
            bodies.push(payload[..payload.len() - 10].to_vec());
        }
    }
    let (mut taken, mut refused) = (0, 0);
    for _ in seeds(4000) {
        let mut body = generator.rng.choice(&bodies).unwrap().clone();
        let place = generator.rng.usize(1..body.len());
        body[place] ^= 1 << generator.rng.u8(..8);
        if let Some(payload) = check_payload(&body) {
            taken += 1;
            pair.agree(&[b"RESTORE".as_slice(), b"k", b"0", &payload, b"REPLACE"]);
            pair.agree(&["SORT", "k", "ALPHA"]);
        } else {
            refused += 1;
        }
    }
    assert!(taken > 500 && refused > 500, "{taken} taken, {refused} refused");
}
