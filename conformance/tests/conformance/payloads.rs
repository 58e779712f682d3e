//! DUMP and RESTORE with compression, in both directions.

use engine::inspect::ValueView;
use quicklist_conformance::{Generator, Wire, seeds, templates};

use crate::pair::Pair;

fn bytes(reply: Wire) -> Option<Vec<u8>> {
    if let Wire::Bulk(bytes) = reply { Some(bytes) } else { None }
}

/// With compression off again, the copies must be equal. Says whether Redis compressed its payload.
fn exchange(pair: &mut Pair, key: &str, compression: &str) -> bool {
    pair.agree(&["CONFIG", "SET", "rdbcompression", compression, "list-compress-depth", "0"]);
    let payloads = pair.ask_both(&["DUMP", key]).map(bytes);
    pair.agree(&["CONFIG", "SET", "rdbcompression", "no"]);
    let [Some(ours), Some(real)] = payloads.clone() else {
        assert_eq!(payloads, [None, None]);
        return false;
    };
    // A table that has become small comes back as a listpack, in whatever order its writer had.
    if matches!(real[0], 4 | 24) {
        pair.agree(&["CONFIG", "SET", "hash-max-listpack-entries", "0"]);
    }
    pair.restore_crosswise(ours, real.clone());
    pair.agree(&["CONFIG", "SET", "hash-max-listpack-entries", "512"]);
    pair.agree_on_values(&["copy"]);
    bytes(pair.ask_engine(&["DUMP", "copy"])).unwrap().len() > real.len()
}

#[test]
fn each_reads_what_the_other_compresses() {
    let mut pair = Pair::start();
    let mut writes = templates("lists");
    writes.extend(
        [
            "SET s <value>",
            "HSET h <field> <value> <value> 7",
            "HPEXPIREAT h 4102444800000|4102444900000 <fields>",
            "DEL h",
        ]
        .map(String::from),
    );
    let mut compressed = 0;
    for seed in seeds(40) {
        let mut generator = Generator::new(seed);
        pair.reset(seed);
        for _ in 0..10 {
            pair.agree(&generator.command(&["CONFIG SET list-max-listpack-size 2|5|-1|-2"]));
            (0..12).for_each(|_| drop(pair.agree(&generator.command(&writes))));
            compressed += ["a", "h", "s"].iter().filter(|key| exchange(&mut pair, key, "yes")).count();
        }
    }
    assert!(compressed > 200, "only {compressed} payloads were compressed");
}

#[test]
fn compressed_lists_keep_the_same_nodes() {
    let (mut pair, lists) = (Pair::start(), templates("lists"));
    let mut compressed = 0;
    for seed in seeds(40) {
        let (mut generator, depth) = (Generator::new(seed), usize::try_from(1 + seed % 3).unwrap());
        pair.reset(seed);
        pair.agree(&generator.command(&["CONFIG SET list-max-listpack-size 1|2|4|-1"]));
        for _ in 0..100 {
            pair.agree(&["CONFIG", "SET", "list-compress-depth", &depth.to_string()]);
            pair.agree(&generator.command(&lists));
            pair.agree(&["OBJECT", "ENCODING", "a"]);
            exchange(&mut pair, "a", "no");
            let Some(ValueView::List(list)) = pair.engine.database(0).inspect(b"a").map(|key| key.value)
            else {
                continue;
            };
            for node in list.nodes() {
                let is_inner = node.position.min(list.node_count() - 1 - node.position) >= depth;
                // Every long value is one letter repeated.
                let has_long_value = node.elements.iter().any(|element| element.len > 100);
                assert!(
                    if node.compressed_bytes.is_some() { is_inner } else { !(is_inner && has_long_value) },
                    "seed {seed}"
                );
                compressed += usize::from(node.compressed_bytes.is_some());
            }
        }
    }
    assert!(compressed > 1000, "only {compressed} nodes were compressed");
}
