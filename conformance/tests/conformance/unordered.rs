//! The parts of replies that differ between two runs of real Redis too, and so are not compared.

use engine::inspect::DatabaseView;
use engine::{ClientId, Engine, find_command};
use quicklist_conformance::Wire;
use repl::Words;

pub fn normalise(command: &Words, reply: Wire, database: DatabaseView) -> Wire {
    let is_table =
        command.get(1).and_then(|key| database.inspect(key)).is_some_and(|key| key.encoding == "hashtable");
    match find_command(command).map_or("", |command| command.name) {
        "command|list" if command.len() == 2 => Wire::Bulk(Vec::new()),
        "keys" | "command|list" => reply.sorted(1),
        "config|get" => reply.sorted(2),
        "scan" => sorted_page(reply, 1),
        "hgetall" if is_table => reply.sorted(2),
        "hkeys" | "hvals" if is_table => reply.sorted(1),
        "hscan" if is_table => sorted_page(reply, if command.contains(&b"NOVALUES".into()) { 1 } else { 2 }),
        "hrandfield" | "randomkey" => shape(reply),
        "dump" => payload(reply),
        "command" | "client|list" if !reply.is_error() => Wire::Bulk(Vec::new()),
        // The last item names Redis's built-in modules.
        "hello" => reply.map_items(|items| items[..items.len() - 1].to_vec()),
        _ => reply,
    }
}

pub fn shape(reply: Wire) -> Wire {
    match reply {
        Wire::Bulk(_) => Wire::Bulk(Vec::new()),
        Wire::Line(line) if line[0] == b',' => Wire::Line(b",".into()),
        _ => reply.map_items(|items| items.into_iter().map(shape).collect()),
    }
}

pub fn sorted_page(reply: Wire, size: usize) -> Wire {
    reply.map_items(|parts| parts.into_iter().map(|part| part.sorted(size)).collect())
}

fn payload(reply: Wire) -> Wire {
    let Wire::Bulk(bytes) = &reply else { return reply };
    match bytes[0] {
        // The earliest expiry in a `listpackex` header may be stale, and the checksum follows from it.
        25 => Wire::Bulk(bytes[9..bytes.len() - 8].into()),
        2 | 4 | 24 => table_contents(bytes),
        _ => reply,
    }
}

/// A table's order changes with each start of Redis, so it is read back: members, or names, values and expiries.
fn table_contents(payload: &[u8]) -> Wire {
    let mut engine = Engine::default();
    let mut call = |words: &[&[u8]]| Wire::from(engine.handle_command(ClientId(1), words).unwrap());
    assert_eq!(call(&[b"RESTORE", b"h", b"0", payload]).text(), "OK");
    if payload[0] == 2 {
        return call(&[b"SMEMBERS", b"h"]).sorted(1);
    }
    let fields = call(&[b"HGETALL", b"h"]).sorted(2);
    let expiries = fields.items().iter().step_by(2).map(|name| {
        let Wire::Bulk(name) = name else { panic!("{name:?}") };
        call(&[b"HPEXPIRETIME", b"h", b"FIELDS", b"1", name])
    });
    Wire::Many(b'*', expiries.chain([fields.clone()]).collect())
}
