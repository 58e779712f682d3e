//! What the server says of itself: MEMORY USAGE, DEBUG OBJECT, INFO and CLIENT LIST.

use std::collections::BTreeMap;

use quicklist_conformance::{Generator, Wire, seeds, templates};

use crate::pair::Pair;

fn fields(reply: &Wire, separator: char) -> BTreeMap<String, String> {
    let text = reply.text();
    text.split_whitespace()
        .filter_map(|field| field.split_once(separator))
        .map(|(name, value)| (name.into(), value.into()))
        .collect()
}

/// Each of the engine's fields that is not exempt has Redis's value.
fn agree_on_fields(
    pair: &mut Pair,
    words: &[&str],
    separator: char,
    is_exempt: impl Fn(&str) -> bool,
) -> usize {
    let [ours, real] = pair.ask_both(words).map(|reply| fields(&reply, separator));
    let compared = ours.iter().filter(|(name, _)| !is_exempt(name));
    compared.inspect(|(name, value)| assert_eq!(Some(*value), real.get(*name), "{name} in {words:?}")).count()
}

#[test]
fn lists_have_the_same_size_and_shape() {
    let (mut pair, lists) = (Pair::start(), templates("lists"));
    let mut quicklists = 0;
    for seed in seeds(20) {
        let mut generator = Generator::new(seed);
        pair.reset(seed);
        pair.agree(&generator.command(&["CONFIG SET list-max-listpack-size 1|3|8|-1|-9|40000"]));
        for _ in 0..100 {
            pair.agree(&generator.command(&lists));
            pair.agree(&["MEMORY", "USAGE", "a"]);
            let is_exempt = |name: &str| name == "at" || name.starts_with("lru");
            quicklists +=
                usize::from(agree_on_fields(&mut pair, &["DEBUG", "OBJECT", "a"], ':', is_exempt) == 8);
        }
    }
    assert!(quicklists > 500, "only {quicklists} were quicklists");
}

#[test]
fn strings_and_small_hashes_have_the_same_size() {
    let mut pair = Pair::start();
    for key in [0, 1, 7, 20, 31, 32, 127, 128, 300].map(|len| "k".repeat(len)) {
        for value in (0..70)
            .chain([250, 252, 253, 256, 1000, 5000, 20_000])
            .map(|len| "v".repeat(len))
            .chain(["7".into()])
        {
            let hash = (value.len() <= 64).then(|| vec!["HSET", &key, "f", &value]);
            for write in [vec!["SET", &key, &value]].into_iter().chain(hash) {
                pair.agree(&write);
                pair.agree(&["MEMORY", "USAGE", &key]);
                pair.agree(&["EXPIREAT", &key, "4102444800"]);
                pair.agree(&["MEMORY", "USAGE", &key]);
                pair.agree(&["DEL", &key]);
            }
        }
    }
}

#[test]
fn info_counts_the_same() {
    let (mut pair, mut generator) = (Pair::start(), Generator::new(0));
    let commands = [
        "RPUSH a|s x y",
        "LPOP|LLEN|GET|TYPE a|s|b",
        "SET s|b 1 [NX]",
        "MSET s 1 n 2",
        "LMOVE a c LEFT LEFT",
        "LTRIM a 1 -1",
        "HSET h f 1 g 2",
        "HDEL|HGET h|t f",
        "INCR n|a",
        "RENAME n b",
        "DEL a|b s",
        "EXPIREAT s|c 4102444800",
        "MGET s n b",
        "GET",
        "nope",
    ];
    pair.agree(&["CONFIG", "RESETSTAT"]);
    let changes = |info: Wire| fields(&info, ':')["rdb_changes_since_last_save"].parse::<u32>().unwrap();
    for _ in 0..500 {
        pair.agree(&generator.command(&commands));
        assert_eq!(changes(pair.ask_engine(&["INFO"])), changes(pair.redis.client.call(&["INFO"])));
    }
    let is_own = |name: &str| {
        let own = [
            "quicklist",
            "hash_template",
            "used_memory",
            "mem_allocator",
            "tcp_port",
            "server_time",
            "uptime",
            "cmdstat",
            "db",
        ];
        own.iter().any(|stem| name.starts_with(stem))
    };
    assert!(agree_on_fields(&mut pair, &["INFO", "everything"], ':', is_own) > 30);

    let counts = |info: Wire| -> Vec<Vec<String>> {
        let is_count = |part: &&str| {
            !part.starts_with("usec") && !part.starts_with("avg_ttl") && !part.starts_with("slowlog")
        };
        let parts = |(name, value): (String, String)| {
            value.split(',').filter(is_count).map(String::from).chain([name]).collect()
        };
        fields(&info, ':').into_iter().map(parts).collect()
    };
    let words = ["INFO", "commandstats", "KEYSPACE", "nope"];
    assert_eq!(counts(pair.ask_engine(&words)), counts(pair.redis.client.call(&words)));
}

#[test]
fn a_client_is_described_alike() {
    let (mut pair, mut generator) = (Pair::start(), Generator::new(0));
    let commands = [
        "SELECT 0|3",
        "HELLO 2|3",
        "CLIENT SETNAME |me",
        "CLIENT SETINFO LIB-NAME|LIB-VER x|y",
        "CLIENT NO-TOUCH|NO-EVICT ON|OFF",
        "WATCH a|b",
        "UNWATCH|RESET",
        "SET a 1",
        "CLIENT TRACKING ON|OFF [OPTIN,BCAST_PREFIX_z]",
    ];
    for _ in 0..300 {
        pair.agree(&generator.command(&commands));
        let is_exempt = |name: &str| ["addr", "laddr", "age", "idle", "tot-cmds"].contains(&name);
        let words = if generator.rng.bool() { ["CLIENT", "INFO"] } else { ["CLIENT", "LIST"] };
        assert_eq!(agree_on_fields(&mut pair, &words, '=', is_exempt), 15);
    }
}

#[test]
fn a_password_and_maxmemory_refuse_the_same_commands() {
    let (mut pair, mut generator) = (Pair::start(), Generator::new(0));
    let commands = [
        "CONFIG SET requirepass |secret",
        "CONFIG SET maxmemory 0|1",
        "AUTH [default] secret|secret|x",
        "RESET|MULTI|EXEC|EXEC|DISCARD",
        "HELLO 2|2_AUTH_default_secret",
        "SET a 1",
        "GET|DEL a",
    ];
    for _ in seeds(3000) {
        let words = generator.command(&commands);
        // Inside EXEC's reply, Redis names its modules after HELLO, and leaves a failed login's error out.
        if !([b"HELLO".as_slice(), b"AUTH"].contains(&&*words[0])
            && pair.engine.client(pair.id).queued.is_some())
        {
            pair.agree(&words);
        }
    }
}
