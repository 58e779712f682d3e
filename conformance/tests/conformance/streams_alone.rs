//! What Redis cannot be asked about streams: exact times, limits, traces and damaged payloads.

use engine::trace::{Event, Removal, Tracing};
use engine::{ClientId, Limits, MEGABYTE};
use quicklist_conformance::hostile::check_payload;
use quicklist_conformance::{Generator, Wire, run_to_reply, seeds};

use crate::alone::Alone;

const ONE_PENDING: &str = "XADD s 1 f v; XGROUP CREATE s g 0; XREADGROUP GROUP g c STREAMS s >";

#[test]
fn a_waiting_claim_is_served_when_an_entry_has_idled_long_enough() {
    let mut alone = Alone::new();
    alone.run(ONE_PENDING);
    assert_eq!(alone.run_as(2, "XREADGROUP GROUP g d BLOCK 0 CLAIM 500 STREAMS s >"), "blocked");
    assert_eq!(alone.run_as(3, "XREADGROUP GROUP g e BLOCK 900 CLAIM 500 STREAMS s >"), "blocked");
    assert_eq!(alone.0.poll_deadline(), Some(alone.0.now() + 500));
    assert_eq!(alone.sleep(499).notices(), [""; 0]);
    assert_eq!(alone.sleep(1).notices(), ["2: [[s [[1-0 [f v] 500 1]]]]"]);
    assert_eq!(alone.sleep(399).notices(), [""; 0]);
    assert_eq!(alone.sleep(1).notices(), ["3: (nil)"]);

    alone.run_as(2, "XREADGROUP GROUP g d BLOCK 0 CLAIM 99000 STREAMS s >");
    alone.run("XNACK s g FAIL IDS 1 1");
    assert_eq!(alone.notices().len(), 1);

    alone.run_as(2, "XREADGROUP GROUP g d BLOCK 0 CLAIM 99000 STREAMS s >");
    assert_eq!(alone.info("total_blocking_keys_on_nokey"), "1");
    alone.run("XCLAIM s g c 0 1 IDLE 99000 RETRYCOUNT 7");
    assert_eq!(alone.sleep(1).notices(), ["2: [[s [[1-0 [f v] 99001 7]]]]"]);
}

#[test]
fn a_claim_with_nothing_pending_has_no_end_to_skip_to() {
    let mut alone = Alone::new();
    alone.run("XGROUP CREATE s g 0 MKSTREAM");
    let words: Vec<_> = "XREADGROUP GROUP g c BLOCK 0 CLAIM 0 STREAMS s >".split(' ').collect();
    assert_eq!(run_to_reply(&mut alone.0, ClientId(1), &words), None);
}

#[test]
fn a_key_that_expires_wakes_only_its_groups() {
    let mut alone = Alone::new();
    alone.run(&format!("{ONE_PENDING}; PEXPIRE s 100"));
    alone.run_as(2, "XREAD BLOCK 0 STREAMS s $");
    alone.run_as(3, "XREADGROUP GROUP g c BLOCK 0 STREAMS s >");
    let error = "3: (error) NOGROUP No such key 's' or consumer group 'g' in XREADGROUP with GROUP option";
    assert_eq!(alone.sleep(101).notices(), [error]);
    alone.run("XADD s 1 f v; XADD s 2 f w");
    assert_eq!(alone.notices(), ["2: [[s [[2-0 [f w]]]]]"]);
}

#[test]
fn a_message_is_a_duplicate_until_its_time_is_over() {
    let (mut alone, add) = (Alone::new(), "XADD s IDMP p m * f v");
    let first = alone.run(add);
    assert_eq!(alone.sleep(99_999).run(add), first);
    assert!(alone.sleep(1).run("XINFO STREAM s").contains("pids-tracked 0 iids-tracked 0"));
    assert_eq!(alone.run(add), "1800000100000-0");
}

#[test]
fn a_refused_read_delivers_nothing() {
    let mut alone = Alone::with(Limits::from_megabytes(64, 1, 1, 100));
    let half = "x".repeat(MEGABYTE / 2 + 1);
    alone.run(&format!("XADD a 1 f {half}; XADD a 2 f {half}; XADD b 1 f {half}"));
    alone.run(
        "XGROUP CREATE a g 0; XGROUP CREATE b g 0; XGROUP CREATE a h 0; XCLAIM a h c 0 1 2 FORCE JUSTID",
    );
    let state = |alone: &mut Alone| [alone.wire("DUMP a"), alone.wire("DUMP b")];
    let before = state(&mut alone);
    let lines = "XRANGE a - +; XREAD STREAMS a 0; XINFO STREAM a; XREADGROUP GROUP g c STREAMS a >; \
        XREADGROUP GROUP g c COUNT 1 NOACK STREAMS a b > >; XREADGROUP GROUP h c STREAMS a 0; \
        XCLAIM a h d 0 1 2; XAUTOCLAIM a h d 0 0";
    for line in lines.split("; ") {
        assert!(alone.run(line).ends_with("limit of 1 MB in a reply"), "{line}");
        assert!(!before[0].is_error() && state(&mut alone) == before, "{line}");
    }
}

#[test]
fn pending_entries_count_as_data_until_they_go() {
    let mut alone = Alone::with(Limits::from_megabytes(1, 1, 64, 100_000));
    alone.run("XGROUP CREATE s g 0 MKSTREAM");
    let empty = alone.info("used_memory");
    (0..6000).for_each(|_| drop(alone.run("XADD s 1-* f v")));
    assert!(alone.run("XREADGROUP GROUP g c STREAMS s >").ends_with("limit of 1 MB of data"));
    alone.run("XREADGROUP GROUP g c COUNT 90 STREAMS s >; XNACK s g FAIL IDS 1 1-1; XCLAIM s g d 0 1-2");
    assert_eq!(alone.run("XACK s g 1-3; XGROUP DELCONSUMER s g d; XTRIM s MAXLEN 0 DELREF"), "6000");
    alone.run("XGROUP DELCONSUMER s g c");
    assert_eq!(alone.info("used_memory"), empty);
}

#[test]
fn entries_stay_in_order_when_the_last_id_goes_below_a_deleted_one() {
    let mut alone = Alone::new();
    alone.run("XADD s 1 f a; XADD s 9 f b; XDEL s 9; XSETID s 9 MAXDELETEDID 1; XSETID s 2; XADD s 3 f c");
    assert_eq!(alone.run("XRANGE s - 5"), "[[1-0 [f a]] [3-0 [f c]]]");
    assert_eq!(alone.run("XDEL s 3; XLEN s"), "1");
}

#[test]
fn the_trace_names_each_entry() {
    let mut alone = Alone::new();
    alone.run(ONE_PENDING);
    alone.0.set_tracing(Tracing::Events);
    let [first, second] = [b"1-0", b"2-0"].map(|id| engine::Key::from(&id[..]));
    let cases = [
        ("XADD s 2 f v", vec![Event::FieldWritten { field: second.clone(), previous: None }]),
        ("XREAD STREAMS s 1", vec![Event::FieldRead(second.clone())]),
        ("XREADGROUP GROUP g d STREAMS s >", vec![Event::GroupChanged, Event::Delivered(second.clone())]),
        ("XCLAIM s g c 0 2", vec![Event::Claimed(second.clone())]),
        ("XACK s g 2 7", vec![Event::Acknowledged(second)]),
        ("XTRIM s MAXLEN 1", vec![Event::FieldRemoved { field: first, reason: Removal::Deleted }]),
    ];
    for (line, events) in cases {
        alone.run(line);
        assert_eq!(alone.0.poll_trace(0)[0].events, events, "{line}");
    }
}

#[test]
fn a_damaged_payload_is_refused_or_gives_a_stream_that_works() {
    let (mut alone, mut generator) = (Alone::new(), Generator::new(0));
    alone.run(&format!(
        "CONFIG SET rdbcompression no stream-node-max-entries 3; {ONE_PENDING}; XADD s 2 f 1; XADD s 3 g 2 h 3; \
        XADD s 4 f 4; XADD s IDMP p m * f 5; XDEL s 2; XNACK s g FAIL IDS 1 3 FORCE"
    ));
    let Wire::Bulk(sound) = alone.wire("DUMP s") else { panic!("no payload") };
    let (mut taken, mut refused) = (0, 0);
    for _ in seeds(4000) {
        let mut body = sound[..sound.len() - 10].to_vec();
        let place = generator.rng.usize(1..body.len());
        body[place] ^= if generator.rng.bool() { 1 << generator.rng.u8(..8) } else { generator.rng.u8(..) };
        let Some(payload) = check_payload(&body) else {
            refused += 1;
            continue;
        };
        taken += 1;
        alone.0.handle_command(ClientId(1), &[b"RESTORE".as_slice(), b"s", b"0", &payload, b"REPLACE"]);
        alone.run(
            "XINFO STREAM s FULL; XINFO CONSUMERS s g; XADD s IDMP p m * f 6; XADD s 5 f 7; XAUTOCLAIM s g d 0 0; \
            XREADGROUP GROUP g c CLAIM 0 STREAMS s >; XGROUP DELCONSUMER s g c; XTRIM s MAXLEN 3 DELREF",
        );
        assert_eq!(alone.wire("XRANGE s - +").items().len().to_string(), alone.run("XLEN s"));
    }
    assert!(taken > 500 && refused > 1000, "{taken} taken, {refused} refused");
}
