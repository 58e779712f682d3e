//! Nothing that Redis has is ever called unknown.

use engine::{ClientId, ErrorKind, Reply, commands};
use quicklist_conformance::Wire;

use crate::pair::Pair;

fn texts(reply: Wire) -> Vec<String> {
    let Wire::Array(items) = reply else { panic!("{reply:?} is no array") };
    let text = |item| {
        if let Wire::Bulk(bytes) = item { String::from_utf8(bytes).unwrap() } else { panic!("{item:?}") }
    };
    items.into_iter().map(text).collect()
}

fn error_kind(pair: &mut Pair, words: &[&str]) -> Option<ErrorKind> {
    if let Some(Reply::Error(error)) = pair.engine.run_to_reply(ClientId(0), words) {
        Some(error.kind)
    } else {
        None
    }
}

#[test]
fn each_real_command_is_here_or_is_said_to_be_missing() {
    let mut pair = Pair::start();
    let names = texts(pair.redis.client.call(&["COMMAND", "LIST"]));
    assert!(names.len() > 295);
    for name in names {
        let is_here =
            commands().iter().any(|ours| ours.name == name || ours.name.starts_with(&format!("{name}|")));
        let words: Vec<&str> = name.split('|').collect();
        assert_eq!(error_kind(&mut pair, &words) == Some(ErrorKind::Unsupported), !is_here, "{name}");
    }
}

#[test]
fn each_real_setting_is_here_or_is_said_to_be_missing() {
    let mut pair = Pair::start();
    for setting in texts(pair.redis.client.call(&["CONFIG", "GET", "*"])).chunks(2) {
        let words = ["CONFIG", "GET", &setting[0]];
        if error_kind(&mut pair, &words) != Some(ErrorKind::Unsupported) {
            pair.agree(&words);
        }
    }
}

#[test]
fn arities_are_the_same() {
    let mut pair = Pair::start();
    for command in commands() {
        let Wire::Array(found) = pair.redis.client.call(&["COMMAND", "INFO", command.name]) else { panic!() };
        let Wire::Array(facts) = &found[0] else { panic!("Redis has no {}", command.name) };
        assert_eq!(facts[1], Reply::Integer(command.arity.into()).into(), "{}", command.name);
    }
}
