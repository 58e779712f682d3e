//! Lines split, and replies print, as in the real redis-cli.

use engine::{ClientId, Engine};
use quicklist_conformance::{Generator, Redis, seeds};
use repl::{Line, Style, print, quote, read_line, split};

fn ours(engine: &mut Engine, line: &str) -> String {
    match read_line(line) {
        Ok(Line::Command { words, times }) => (0..times)
            .map(|_| print(&engine.run_to_reply(ClientId(0), &words).unwrap(), Style::Bytes) + "\n")
            .collect(),
        Ok(line) => panic!("{line:?}"),
        Err(error) => format!("{error}\n"),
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
        // redis-cli adds a time after a reply that a busy machine made slow.
        let real = redis.cli(&lines.join("\n"));
        let real: Vec<_> = real
            .lines()
            .filter(|line| !(line.starts_with('(') && line.ends_with("s)") && line.contains('.')))
            .collect();
        assert_eq!(printed.lines().collect::<Vec<_>>(), real, "seed {seed}: {lines:#?}");
    }
}

#[test]
fn a_printed_string_can_be_typed_back() {
    for seed in seeds(2000) {
        let mut generator = Generator::new(seed);
        let mut bytes = generator.text_of("a|\\|\"|'|\0|\n|x4|好|\u{200b}|\u{202e}|\u{3000}|👩|\u{200d}", 8);
        bytes.push(generator.rng.u8(..));
        for style in [Style::Readable, Style::Bytes] {
            assert_eq!(split(&quote(&bytes, style)), Some(vec![bytes.clone()]));
        }
    }
}
