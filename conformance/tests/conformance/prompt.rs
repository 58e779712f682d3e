//! Lines split, and replies print, as in the real redis-cli.

use engine::{ClientId, Engine};
use quicklist_conformance::{Generator, Redis, run_to_reply, seeds};
use repl::{Style, quote, run_line, split};

fn ours(engine: &mut Engine, line: &str) -> String {
    let answer = run_line(line, *engine.limits(), &mut |words| {
        run_to_reply(engine, ClientId(0), words).map(Some).ok_or(())
    });
    let [readable, bytes] =
        [Style::Readable, Style::Bytes].map(|style| answer.as_ref().unwrap().print(style));
    assert_eq!(repl::with_escapes(&readable), bytes);
    bytes + "\n"
}

/// redis-cli adds a time after a reply that a busy machine made slow.
fn without_times(printed: &str) -> Vec<&str> {
    printed
        .lines()
        .filter(|line| !(line.starts_with('(') && line.ends_with("s)") && line.contains('.')))
        .collect()
}

#[test]
fn joined_words_split_back() {
    let mut generator = Generator::new(0);
    for _ in seeds(5000) {
        let words = [(); 3].map(|()| generator.text_of("a| |'|\"|\\|\n|\0|好|\u{a0}|\u{200d}|x", 3));
        assert_eq!(repl::split(repl::join(&words)), Some(words.into()));
    }
}

#[test]
fn every_kind_of_reply_prints_the_same() {
    let lines = "HSET h a 1 b 2 c 3 d 4 e 5 f 6 g 7 h 8 i 9 j 10; HGETALL h; HGETALL none; GET none; INCREX n BYFLOAT 1.5; \
        MSET s ohmytext t mynewtext; LCS s t IDX WITHMATCHLEN; LCS s t IDX MINMATCHLEN 4; LCS s none IDX; CLIENT TRACKINGINFO; \
        HRANDFIELD h 20 WITHVALUES; COMMAND INFO lmove; INFO cluster; \
        MULTI; HGETALL h; INCR s; CONFIG GET save-nothing; EXEC; FLUSHALL";
    assert_printed_alike(lines);
}

#[test]
fn a_subscriber_prints_the_same() {
    assert_printed_alike(
        "SUBSCRIBE a b; PSUBSCRIBE n*; PING; GET k; UNSUBSCRIBE b a; PUNSUBSCRIBE; UNSUBSCRIBE; PING; RESET",
    );
}

/// In both protocols. The lines are joined by `; `.
fn assert_printed_alike(lines: &str) {
    let redis = Redis::start();
    for (protocol, flag) in [("2", "-2"), ("3", "-3")] {
        let mut engine = Engine::default();
        engine.handle_command(ClientId(0), &["HELLO", protocol]);
        let printed: String = lines.split("; ").map(|line| ours(&mut engine, line)).collect();
        let real = redis.cli(&[flag], &lines.replace("; ", "\n"));
        assert_eq!(without_times(&printed), without_times(&real));
    }
}

#[test]
fn random_lines_give_the_same_output() {
    let (redis, mut engine) = (Redis::start(), Engine::default());
    let pieces = "a|b|x|4|f|n|t|0| | | |\t|\x0b|\x0c|\"|\"|'|'|\\|\\|\\x|\\xe4|好|\u{3000}|\u{a0}|“|#|$";
    for seed in seeds(60) {
        let mut generator = Generator::new(seed);
        let mut lines = Vec::new();
        for _ in 0..40 {
            let start =
                generator.one_of("RPUSH k |RPUSH k |rpush k x |2 RPUSH k |+1 RPUSH k |0 PING |-1 PING ");
            lines.push(String::from_utf8([start, generator.text_of(pieces, 9)].concat()).unwrap());
        }
        lines.extend(
            ["LRANGE k 0 2", "LMPOP 1 k LEFT COUNT 10", "LRANGE k 0 -1", "LPOS k x COUNT 0", "DEL k"]
                .map(String::from),
        );
        let printed: String = lines.iter().map(|line| ours(&mut engine, line)).collect();
        let real = redis.cli(&[], &lines.join("\n"));
        assert_eq!(without_times(&printed), without_times(&real), "seed {seed}: {lines:#?}");
    }
}

#[test]
fn a_printed_string_can_be_typed_back() {
    for seed in seeds(2000) {
        let mut generator = Generator::new(seed);
        let mut bytes = generator.text_of("a|\\|\"|'|\0|\n|x4|好|\u{200b}|\u{202e}|\u{3000}|👩|\u{200d}", 8);
        bytes.push(generator.rng.u8(..));
        for style in [Style::Readable, Style::Bytes] {
            assert_eq!(split(quote(&bytes, style)), Some(vec![bytes.clone()]));
        }
    }
}
