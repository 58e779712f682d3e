//! Every lesson and test transcript prints true replies, for the engine and for real Redis.

use std::fs;
use std::path::{Path, PathBuf};

use quicklist_conformance::Redis;
use repl::transcript::{Content, parse};

fn transcripts() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let inside = |folder| fs::read_dir(root.join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let lessons: Vec<_> = inside("../tutorials/lessons").map(|lesson| lesson.join("steps.redis")).collect();
    assert!(lessons.len() >= 3);
    inside("transcripts")
        .chain(lessons)
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

fn exchanges(text: &str) -> Vec<(&str, Vec<&str>)> {
    let exchange = |content| {
        if let Content::Exchange { command, reply } = content { Some((command, reply)) } else { None }
    };
    parse(text).into_iter().filter_map(|item| exchange(item.content)).collect()
}

#[test]
fn the_engine_gives_the_printed_replies() {
    for (path, text) in transcripts() {
        assert_eq!(repl::check(&text, 1_800_000_000_000), (exchanges(&text).len(), vec![]), "{path:?}");
    }
}

#[test]
fn real_redis_gives_the_printed_replies() {
    for (path, text) in transcripts() {
        let redis = Redis::start();
        for (command, printed) in exchanges(&text) {
            let real = format!("> {command}\n{}", redis.cli(command));
            assert_eq!(exchanges(&real), [(command, printed)], "{path:?}");
        }
    }
}
