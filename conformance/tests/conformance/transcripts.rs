//! Every lesson and test transcript prints true replies, for the engine and for real Redis.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use engine::ClientId;
use quicklist_conformance::{Connection, Redis, Wire, run_to_reply};
use repl::transcript::{Content, parse};
use simulator::Event;
use simulator::transcript::{TranscriptCommand, check, play};

use crate::pair::words;

fn read_all(folder: &str, inner: impl Fn(PathBuf) -> PathBuf) -> Vec<(PathBuf, String)> {
    let entries =
        fs::read_dir(Path::new(&std::env::var("CARGO_MANIFEST_DIR").unwrap()).join(folder)).unwrap();
    entries
        .map(|entry| inner(entry.unwrap().path()))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

fn transcripts() -> Vec<(PathBuf, String)> {
    read_all("transcripts", |file| file)
}

fn lessons() -> Vec<(PathBuf, String)> {
    read_all("../tutorials/lessons", |lesson| lesson.join("steps.redis"))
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
        assert_eq!(check(&text, 1_800_000_000_000), (exchanges(&text).len(), vec![]), "{path:?}");
    }
    for (path, text) in lessons() {
        let (compared, wrong) = check(&text, 1_800_000_000_000);
        assert!(compared > 0 && wrong.is_empty(), "{path:?}: {wrong:#?}");
    }
}

#[test]
fn real_redis_gives_the_printed_replies() {
    // No Redis 8.10 can be had to ask.
    for (path, text) in transcripts().into_iter().filter(|(path, _)| !path.ends_with("redis-8.10.redis")) {
        let exchanges = exchanges(&text);
        let commands: Vec<&str> = exchanges.iter().map(|(command, _)| *command).collect();
        // Under a prompt, the printed lines are trimmed and their times dropped, as the transcript's are.
        let real = format!("> all\n{}", Redis::start().cli(&[], &commands.join("\n")));
        let printed: Vec<&str> = exchanges.iter().flat_map(|(_, reply)| reply.clone()).collect();
        assert_eq!(self::exchanges(&real), [("all", printed)], "{path:?}");
    }
}

/// Printing hides the difference between the two nils.
#[test]
fn the_known_faults_agree_on_the_wire_in_both_protocols() {
    let (_, text) = transcripts().into_iter().find(|(path, _)| path.ends_with("known-faults.redis")).unwrap();
    let mut pair = crate::pair::Pair::start();
    for protocol in ["2", "3"] {
        pair.reset(0);
        pair.agree(&["HELLO", protocol]);
        exchanges(&text).iter().for_each(|(command, _)| drop(pair.agree(&repl::split(command).unwrap())));
    }
}

/// An example prints no reply that varies, and a lifetime's depends on how fast this test runs.
#[test]
fn the_reference_s_examples_are_true() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../tutorials/reference")).unwrap();
    for path in folder.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
        let examples = std::fs::read_to_string(&path).unwrap();
        assert_eq!(check(&examples, 1_800_000_000_000).1, [], "{path:?}");
        if !path.ends_with("redis-8.10.redis") {
            real_redis_agrees_on(&examples);
        }
    }
}

fn real_redis_agrees_on(examples: &str) {
    let mut pair = crate::pair::Pair::start();
    pair.engine.handle_time(1_700_000_000_000);
    for (command, printed) in exchanges(examples).into_iter().filter(|(command, _)| *command != "QUIT") {
        let words = repl::split(command).unwrap();
        pair.redis.client.send(&words);
        for ours in Wire::each_of(&run_to_reply(&mut pair.engine, pair.id, &words).unwrap()) {
            let real = pair.redis.client.receive();
            assert!(printed.is_empty() || words[0].ends_with(b"TTL") || real == ours, "{command}: {real:?}");
        }
    }
}

/// Real Redis does what the engine does, a connection for each client, and must say the same.
#[test]
fn real_redis_gives_each_lesson_s_replies() {
    let checkable = lessons()
        .into_iter()
        .filter(|(_, text)| !text.lines().any(|line| line.starts_with("# @lesson") && line.contains("8.10")));
    for (path, text) in checkable {
        real_redis_follows(&text, &path);
    }
}

pub fn real_redis_follows(text: &str, path: &Path) {
    let mut shadow =
        Shadow { redis: Redis::start(), clients: Default::default(), blocked: Vec::new(), skip_left: 0 };
    play(text, 1_800_000_000_000, &mut |event| shadow.follow(event, path));
    std::mem::take(&mut shadow.clients).into_values().for_each(|connection| hang_up(connection, path));
}

/// Once it returns, Redis has seen the client go.
fn hang_up(connection: Connection, path: &Path) {
    assert_eq!(String::from_utf8_lossy(&connection.finish()), "", "{path:?}: only Redis sent this");
}

struct Shadow {
    redis: Redis,
    clients: BTreeMap<ClientId, Connection>,
    blocked: Vec<ClientId>,
    skip_left: i64,
}

impl Shadow {
    fn follow(&mut self, event: &Event<TranscriptCommand>, path: &Path) {
        let is_only_here =
            |command: &TranscriptCommand| command.exchange.as_ref().is_some_and(|it| it.is_only_here);
        match *event {
            Event::Sent { ref request, .. } | Event::Replied { ref request, .. }
                if is_only_here(&request.batch) => {}
            Event::Sent { client, ref request } => {
                self.clients
                    .entry(client)
                    .or_insert_with(|| self.redis.connect())
                    .send(&request.words().unwrap());
            }
            Event::Blocked { client, .. } => {
                self.blocked.push(client);
                self.await_blocked();
            }
            Event::Replied { client, ref request, reply: Some(ref reply), wait: None, .. } => {
                let (connection, exchange) =
                    (self.clients.get_mut(&client).unwrap(), request.batch.exchange.as_ref());
                let name = request.words().unwrap()[0].to_ascii_uppercase();
                let place = format!("{path:?}, line {:?}", exchange.map(|exchange| exchange.line));
                for ours in Wire::each_of(reply) {
                    let real = connection.receive();
                    match exchange.filter(|exchange| exchange.varies) {
                        Some(exchange) if exchange.printed.is_empty() => assert!(!real.is_error(), "{place}"),
                        // Redis's clock runs on while this test does.
                        None if !name.ends_with(b"TTL") => assert_eq!(ours, real, "{place}"),
                        _ => assert_eq!(shape(&ours), shape(&real), "{place}"),
                    }
                }
            }
            Event::Pushed { client, ref message, .. } => {
                let real = self.clients.get_mut(&client).unwrap().receive();
                assert_eq!(Wire::from((**message).clone()), real, "{path:?}");
            }
            Event::Replied { client, reply: Some(ref reply), .. } => {
                self.blocked.retain(|&other| other != client);
                assert_eq!(
                    Wire::from((**reply).clone()),
                    self.clients.get_mut(&client).unwrap().receive(),
                    "{path:?}"
                );
            }
            Event::Disconnected { client } | Event::WaitCancelled { client, .. } => {
                self.clients.remove(&client).into_iter().for_each(|connection| hang_up(connection, path));
                self.blocked.retain(|&other| other != client);
                self.await_blocked();
            }
            Event::Skipped { millis } => self.skip_left = millis,
            // A wait takes its real time.
            Event::ClockMoved { millis, .. } if self.skip_left > 0 => {
                self.skip_left -= millis;
                self.shorten_lifetimes(millis);
            }
            _ => {}
        }
    }

    /// A wait of a moment may be over before it is seen.
    fn await_blocked(&mut self) {
        let wanted = format!("blocked_clients:{}\r", self.blocked.len());
        _ = (0..20_000).any(|_| self.redis.client.call(&["INFO", "clients"]).text().contains(&wanted));
    }

    /// Redis's clock cannot be moved, so each lifetime is cut instead.
    fn shorten_lifetimes(&mut self, millis: i64) {
        let redis = &mut self.redis.client;
        let classes = redis.call(&["CONFIG", "GET", "notify-keyspace-events"]).items()[1].text();
        // A lifetime of 0 would be told as a deletion, and not as an expiry.
        let least = i64::from(!classes.is_empty());
        let set_classes = |classes| words(&["CONFIG", "SET", "notify-keyspace-events", classes]);
        let mut cuts = vec![words(&["MULTI"]), set_classes("")];
        let rest = |reply: &Wire| {
            Some(reply.text().parse::<i64>().unwrap())
                .filter(|&left| left > 0)
                .map(|left| (left - millis).max(least).to_string())
        };
        for key in redis.call(&["KEYS", "*"]).items().iter().map(Wire::text) {
            for field in redis.call(&["HKEYS", &key]).items().iter().map(Wire::text) {
                let left = rest(&redis.call(&["HPTTL", &key, "FIELDS", "1", &field]).items()[0]);
                cuts.extend(left.map(|left| words(&["HPEXPIRE", &key, &left, "FIELDS", "1", &field])));
            }
            cuts.extend(rest(&redis.call(&["PTTL", &key])).map(|left| words(&["PEXPIRE", &key, &left])));
        }
        cuts.extend([set_classes(&classes), words(&["EXEC"])]);
        redis.pipeline(&cuts);
        if least > 0 {
            std::thread::sleep(std::time::Duration::from_millis(3));
            redis.call(&["SCAN", "0", "COUNT", "100000"]);
        }
    }
}

/// The kind of each part, and whether a number is negative.
fn shape(reply: &Wire) -> String {
    match reply {
        Wire::Line(line) => format!("{}{}", char::from(line[0]), line.get(1) == Some(&b'-')),
        Wire::Bulk(_) | Wire::Verbatim(_) => "$".into(),
        Wire::Many(_, items) => format!("[{}]", items.iter().map(shape).collect::<String>()),
    }
}
