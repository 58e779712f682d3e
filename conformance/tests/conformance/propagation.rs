//! What the engine propagates is what real Redis sends to a replica.

use std::collections::BTreeSet;

use engine::{ClientId, Engine, Reply, commands, find_command};
use quicklist_conformance::{Connection, Generator, Wire, seeds, templates};
use repl::Words;

use crate::pair::{Pair, shown, words};

/// Each command after its database.
type Stream = Vec<(usize, Vec<Wire>)>;

struct Replicated {
    pair: Pair,
    replica: Connection,
    database: usize,
}

impl Replicated {
    fn start() -> Self {
        let mut pair = Pair::start();
        pair.engine.set_propagating(true);
        Self { replica: pair.redis.replica(), pair, database: 0 }
    }

    /// What each has propagated since the last call: the engine, then Redis.
    fn streams(&mut self) -> [Stream; 2] {
        // A name may be in any case, and MULTI belongs to no database.
        let entry = |database, mut words: Vec<Wire>| {
            words[0] = Wire::Bulk(words[0].text().to_uppercase().into());
            (if words[0].text() == "MULTI" { 0 } else { database }, words)
        };
        let ours = std::iter::from_fn(|| self.pair.engine.poll_propagated());
        let ours =
            ours.map(|it| entry(it.database, it.words.into_iter().map(Wire::Bulk).collect())).collect();
        self.pair.redis.client.call(&["PUBLISH", "end", ""]);
        let mut real = Vec::new();
        loop {
            match self.replica.receive().items() {
                [name, number] if name.text() == "SELECT" => self.database = number.text().parse().unwrap(),
                [_, channel, _] if channel.text() == "end" => return [ours, real],
                words => real.push(entry(self.database, words.into())),
            }
        }
    }

    /// Gives how many commands each has propagated.
    fn agree(&mut self) -> usize {
        let [ours, real] = self.streams();
        assert_eq!(ours, real, "the engine is left, Redis right");
        real.len()
    }

    /// In a transaction with TIME, which tells the engine the millisecond that Redis used.
    fn run_now(&mut self, commands: &[Words]) -> Vec<Wire> {
        let all = [&[words(&["MULTI"]), words(&["TIME"])], commands, &[words(&["EXEC"])]].concat();
        self.pair.history.extend(commands.iter().map(shown));
        let real = self.pair.redis.client.pipeline(&all).pop().unwrap();
        if let Some([seconds, micros]) = real.items().first().map(Wire::items) {
            let [seconds, micros] = [seconds, micros].map(|part| part.text().parse::<i64>().unwrap());
            self.pair.engine.handle_time(seconds * 1000 + micros / 1000);
        }
        all.iter().for_each(|command| drop(self.pair.engine.handle_command(self.pair.id, command)));
        real.items().into()
    }

    fn run_line(&mut self, line: &str) {
        self.run_now(&line.split("; ").map(|command| repl::split(command).unwrap()).collect::<Vec<_>>());
    }
}

const FAMILIES: [&[&str]; 11] = [
    &["lists", "list-edges"],
    &["hashes", "field-lifetimes"],
    &["field-lifetimes"],
    &["strings", "counters"],
    &["strings", "lists", "hashes", "keys", "sort"],
    &["sets"],
    &["sorted-sets"],
    &["arrays"],
    &["streams"],
    &["stream-groups"],
    &["stream-producers"],
];

/// The writes that no family has.
const OTHERS: [&str; 5] = [
    "BZPOPMIN|BZPOPMAX none z 0",
    "BZMPOP 0 2 none z MIN|MAX [COUNT_2]",
    "FLUSHDB|FLUSHALL|FUNCTION_FLUSH|SCRIPT_FLUSH|SWAPDB_0_1|SELECT_0|SELECT_1",
    "PUBLISH|SPUBLISH news <value>",
    "PING",
];

#[test]
fn seeded_commands_propagate_as_in_redis() {
    let (mut both, mut seen) = (Replicated::start(), BTreeSet::new());
    for (seed, family) in seeds(154).zip(FAMILIES.iter().cycle()) {
        let (mut generator, mut time) = (Generator::new(seed), 0);
        let family: Vec<String> =
            family.iter().flat_map(|name| templates(name)).chain(OTHERS.map(String::from)).collect();
        both.pair.reset(seed);
        both.agree();
        for _ in 0..400 {
            let command =
                crate::arrays::command(&mut generator, &family, 12).into_iter().filter(|word| word != b"@");
            let command: Words =
                command.map(|word| crate::streams::fill(&mut generator, &mut time, word)).collect();
            let Some(known) = find_command(&command) else { continue };
            // Redis stores a key whose time is over, and deletes it at the next look.
            let look = (known.name == "msetex")
                .then(|| words(&[&[&b"EXISTS"[..], b"none"], &known.keys_of(&command)[..]].concat()));
            let replies = both.run_now(&[command.clone()].into_iter().chain(look).collect::<Vec<_>>());
            if let (Some(Wire::Bulk(payload)), "dump") = (replies.get(1), known.name) {
                generator.payload.clone_from(payload);
            }
            if !known.has_known_propagation() {
                assert_eq!(both.streams()[0], []);
            } else if known.name == "spop" {
                // Each side takes other members, so only their numbers are compared, and then the set goes.
                let [ours, real] = both
                    .streams()
                    .map(|stream| stream.into_iter().map(|(_, it)| (it[..2].to_vec(), it.len())));
                assert_eq!(ours.collect::<Vec<_>>(), real.collect::<Vec<_>>());
                both.run_now(&[words(&[b"DEL", &command[1][..]])]);
                seen.extend((both.agree() > 0).then_some(known.name));
            } else if both.agree() > 0 {
                seen.insert(known.name);
            }
            // Redis's clock runs on, so a lifetime of a few milliseconds would race it.
            if both.pair.engine.poll_deadline().is_some_and(|time| time < both.pair.engine.now() + 60_000) {
                both.run_line("FLUSHALL");
                both.streams();
            }
        }
    }
    let writes =
        commands().iter().filter(|it| it.writes && it.has_known_propagation() && !it.needs_newer_redis());
    assert_eq!(writes.map(|it| it.name).filter(|name| !seen.contains(name)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn transactions_propagate_as_in_redis() {
    let (mut both, templates, mut wrapped) = (Replicated::start(), templates("transactions"), 0);
    for seed in seeds(20) {
        let mut generator = Generator::new(seed);
        both.pair.reset(seed);
        for _ in 0..300 {
            both.pair.agree(&generator.command(&templates));
            if both.pair.engine.client(both.pair.id).queued.is_none() {
                wrapped += usize::from(both.agree() > 3);
            }
        }
    }
    assert!(wrapped > 10, "{wrapped}");
}

#[test]
fn expiries_and_served_waiters_propagate_as_in_redis() {
    let mut both = Replicated::start();
    for line in ["SET s x PX 50", "HSET h f 1 g 2; HPEXPIRE h 50 FIELDS 1 f", "HPEXPIRE h 50 FIELDS 1 g"] {
        both.run_line(line);
        both.agree();
        let Wire::Many(_, real) = both.replica.receive() else { panic!("no command") };
        both.pair.engine.handle_time(both.pair.engine.poll_deadline().unwrap());
        let ours = both.pair.engine.poll_propagated().unwrap().words;
        assert_eq!(ours.into_iter().map(Wire::Bulk).collect::<Vec<_>>(), real);
    }
    let mut waiter = both.pair.redis.connect();
    for wait in ["BLPOP other q 0", "BLMOVE q done LEFT RIGHT 0", "BLMPOP 0 1 q RIGHT COUNT 5"] {
        let wait = repl::split(wait).unwrap();
        waiter.send(&wait);
        assert_eq!(both.pair.engine.handle_command(ClientId(0), &wait), None);
        while !both.pair.redis.client.call(&["INFO", "clients"]).text().contains("blocked_clients:1") {}
        both.run_line("RPUSH q a; INCR n");
        waiter.receive();
        assert_eq!(both.agree(), 5);
    }
}

#[test]
fn spop_propagates_the_members_that_it_took() {
    let mut engine = Engine::default();
    engine.handle_command(ClientId(0), &["SADD", "s", "a", "b", "c", "d"]);
    assert_eq!(engine.poll_propagated(), None);
    engine.set_propagating(true);
    let Some(Reply::Bulk(member)) = engine.handle_command(ClientId(0), &["SPOP", "s"]) else {
        panic!("no member")
    };
    assert_eq!(engine.poll_propagated().unwrap().words, [b"SREM", &b"s"[..], &member]);
}

/// No Redis that has it could be asked.
#[test]
fn blmovem_propagates_without_its_wait() {
    let mut engine = Engine::default();
    engine.handle_command(ClientId(0), &["RPUSH", "a", "x"]);
    engine.set_propagating(true);
    engine.handle_command(ClientId(0), &repl::split("BLMOVEM a b LEFT RIGHT 0 COUNT 2 BULK").unwrap());
    assert_eq!(repl::join(&engine.poll_propagated().unwrap().words), "LMOVEM a b LEFT RIGHT COUNT 2 BULK");
}

/// Redis keeps such fields until it finds them dead, and the engine drops them at once.
#[test]
fn a_payload_s_dead_fields_are_deleted_after_its_restore() {
    let mut engine = Engine::default();
    for line in ["HSET h f 1 g 2", "HPEXPIRE h 5 FIELDS 1 f"] {
        engine.handle_command(ClientId(0), &repl::split(line).unwrap());
    }
    let Some(Reply::Bulk(payload)) = engine.handle_command(ClientId(0), &["DUMP", "h"]) else {
        panic!("no payload")
    };
    engine.handle_time(10);
    engine.set_propagating(true);
    let restore = words(&[&b"RESTORE"[..], b"copy", b"0", &payload]);
    engine.handle_command(ClientId(0), &restore);
    let propagated: Vec<Words> = std::iter::from_fn(|| Some(engine.poll_propagated()?.words)).collect();
    assert!(propagated.ends_with(&[restore, words(&["HDEL", "copy", "f"]), words(&["EXEC"])]));
}
