//! The table and the settings state Redis's facts, and nothing that Redis has is ever called unknown.

use engine::{ClientId, ErrorKind, Reply, SettingEffect, commands, settings};
use quicklist_conformance::{Generator, Wire, run_to_reply};

use crate::pair::Pair;

#[test]
fn each_real_command_is_here_or_is_said_to_be_missing() {
    let mut pair = Pair::start();
    let names = pair.redis.client.call(&["COMMAND", "LIST"]);
    assert!(names.items().len() > 295);
    for name in names.items().iter().map(Wire::text) {
        let is_here = commands().iter().any(|ours| ours.name == name);
        let reply = run_to_reply(&mut pair.engine.clone(), ClientId(0), &name.split('|').collect::<Vec<_>>());
        let is_missing = matches!(reply, Some(Reply::Error(error)) if error.kind == ErrorKind::Unsupported);
        assert_eq!(is_missing, !is_here, "{name}");
    }
}

#[test]
fn whole_groups_are_here() {
    let mut pair = Pair::start();
    let docs = pair.redis.client.call(&["COMMAND", "DOCS"]);
    let mut missing = Vec::new();
    for [name, facts] in docs.items().as_chunks().0 {
        let group = fact(facts, "group").text();
        if ["list", "hash", "string", "set", "sorted-set", "connection", "transactions", "generic"]
            .contains(&&*group)
        {
            missing.extend(
                pair.ask_engine(&["COMMAND", "DOCS", &name.text()]).items().is_empty().then(|| name.text()),
            );
        }
    }
    missing.sort();
    assert_eq!(missing, ["migrate", "wait", "waitaof"]);
}

pub fn fact<'a>(facts: &'a Wire, name: &str) -> &'a Wire {
    &facts.items().chunks(2).find(|pair| pair[0].text() == name).unwrap()[1]
}

#[test]
fn command_info_is_the_same() {
    // Redis's notes on key specs are prose, and it has more subcommands, which are compared one by one.
    let comparable = |reply: Wire| {
        let mut facts = reply.items()[0].items().to_vec();
        let without_notes = |spec: Wire| spec.map_items(|items| items[items.len() - 6..].to_vec());
        facts[8] = facts[8].clone().map_items(|specs| specs.into_iter().map(without_notes).collect());
        facts[9] = facts[9].clone().map_items(|_| Vec::new());
        facts
    };
    let mut pair = Pair::start();
    for protocol in ["2", "3"] {
        pair.agree(&["HELLO", protocol]);
        for command in commands().iter().filter(|command| !command.needs_newer_redis()) {
            let words = ["COMMAND", "INFO", command.name];
            assert_eq!(comparable(pair.ask_engine(&words)), comparable(pair.redis.client.call(&words)));
            let words = ["COMMAND", "DOCS", command.name];
            let [ours, real] = pair.ask_both(&words);
            for name in ["since", "group"] {
                assert_eq!(fact(&ours.items()[1], name), fact(&real.items()[1], name), "{}", command.name);
            }
        }
    }
    let count = pair.ask_engine(&["COMMAND"]).items().len();
    assert_eq!(pair.ask_engine(&["COMMAND", "COUNT"]).text(), count.to_string());
}

/// The test's own Redis is started with these, or they name its machine.
const SET_AT_START: [&str; 6] = ["port", "bind", "dir", "dbfilename", "save", "enable-debug-command"];

#[test]
fn every_setting_has_the_same_default() {
    let mut pair = Pair::start();
    let all = pair.redis.client.call(&["CONFIG", "GET", "*"]);
    let names: Vec<String> = all.items().iter().step_by(2).map(Wire::text).collect();
    for name in names.iter().filter(|name| !SET_AT_START.contains(&name.as_str())) {
        pair.agree(&["CONFIG", "GET", name]);
    }
    let ours = settings().iter().flat_map(|setting| setting.names());
    let newer: Vec<_> = ours.filter(|name| !names.iter().any(|known| known == name)).collect();
    assert!(newer.len() == 5 && newer.iter().all(|name| name.contains("template")), "{newer:?}");
}

#[test]
fn settings_take_and_refuse_the_same_values() {
    let (mut pair, mut generator) = (Pair::start(), Generator::new(0));
    // Others would make the real server do things, such as open ports and write files.
    let is_harmless = |name: &&str| {
        let stems = [
            "list-",
            "hash-max-l",
            "hash-max-z",
            "set-max",
            "zset-",
            "stream-",
            "lazyfree",
            "lfu-",
            "rdbc",
            "notify",
        ];
        stems.iter().any(|stem| name.starts_with(stem))
            || [
                "maxmemory-policy",
                "sanitize-dump-payload",
                "proto-max-bulk-len",
                "client-query-buffer-limit",
            ]
            .contains(name)
    };
    for setting in settings() {
        for name in setting.names().filter(|name| is_harmless(name) || setting.effect == SettingEffect::Fixed)
        {
            for _ in 0..40 {
                let value = "<number>,2mb,5K,1gb,kb,99999999999999999999,yes,NO,clients,allkeys-LFU,KEA,g$lshzxetd,Elh,Q";
                let value = value.split(',').nth(generator.rng.usize(..20)).unwrap_or("<number>");
                let verdict = pair.agree(&generator.command(&[format!("CONFIG SET {name} {value}")]));
                if !verdict.is_error() {
                    pair.agree(&["CONFIG", "GET", name]);
                }
            }
        }
    }
    for points in ["9000 1", "9000 1 8000 20", "9000", "0 1", "9000 -1", "x y", ""] {
        pair.agree(&["CONFIG", "SET", "save", points]);
        pair.agree(&["CONFIG", "GET", "save"]);
    }
}
