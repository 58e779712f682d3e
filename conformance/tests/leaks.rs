//! Whatever clients do, their leaving and a flush give its memory back. It is a program apart, because it
//! counts the whole heap.

use std::alloc::System;

use cap::Cap;
use engine::{ClientId, Engine};
use quicklist_conformance::{Generator, templates};

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

const COMMANDS_AN_HOUR: usize = 3600;
const GROUPS: &str = "arrays counters field-lifetimes hashes keys list-edges lists pubsub server sets sort \
    sorted-sets stream-groups stream-producers streams strings transactions";
/// Tables keep the room that they once needed.
const KEPT_BYTES: usize = 4096;

#[test]
fn thirty_hours_of_commands_leave_no_more_than_one() {
    let all: Vec<String> =
        GROUPS.split_whitespace().flat_map(templates).map(|line| line.replace("@ ", "")).collect();
    let mut engine = Engine::default();
    let held: Vec<usize> = Vec::from_iter((0..30).map(|hour| {
        work_for_an_hour(&mut engine, hour, &all);
        assert_eq!(engine.memory(), 0, "the data limit's count after hour {hour}");
        HEAP.allocated()
    }));
    assert!(held[29] <= held[0] + KEPT_BYTES, "the heap after each hour: {held:?}");
}

/// Four clients, of whom one now and then leaves in the middle of things.
fn work_for_an_hour(engine: &mut Engine, hour: u32, templates: &[String]) {
    let mut generator = Generator::new(hour.into());
    let clients = [1, 2, 3, 4].map(|number| ClientId(4 * hour + number));
    for _ in 0..COMMANDS_AN_HOUR {
        let (client, mut words) = (clients[generator.rng.usize(..4)], generator.command(templates));
        // New names each hour, or a table that forgot none would stop growing.
        words.iter_mut().skip(1).filter(|word| word.len() == 1 && word[0].is_ascii_lowercase()).for_each(
            |name| {
                name.extend(hour.to_string().bytes());
            },
        );
        engine.handle_time(engine.now() + 1000);
        engine.handle_command(client, &words);
        if generator.rng.usize(..20) == 0 {
            engine.handle_disconnect(client);
        }
        while engine.poll_notice().is_some() {}
    }
    clients.into_iter().for_each(|client| engine.handle_disconnect(client));
    engine.handle_command(ClientId(0), &["FLUSHALL"]);
}
