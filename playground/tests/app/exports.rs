//! Any work as a transcript, and as commands for a shared server.

use quicklist_playground::{Action, PlainExport};

use crate::driver::{Driver, START, pack};

/// A line that starts with a digit and a colon is that client's.
fn work(lines: &str) -> Driver {
    let mut driver = Driver::open("sandbox");
    for line in lines.split("; ") {
        let (client, line) =
            line.split_once(": ").map_or((1, line), |(client, line)| (client.parse().unwrap(), line));
        match line {
            "cancel" => driver.client(client).act(Action::Cancel),
            "sleep" => driver.sleep(2000),
            _ => driver.client(client).run(line),
        };
    }
    driver
}

#[test]
fn several_clients_become_one_connection() {
    let cases = [
        ("rpush q a \"b c\" ''; 2 LPOP q", "rpush q a \"b c\" \"\"; LPOP q; LPOP q"),
        ("BLPOP q 0; 2: RPUSH q a", "RPUSH q a; BLPOP q 5"),
        (
            "XADD s 1 f 0; XREAD BLOCK 0 STREAMS s 0; HELLO 3 AUTH a b",
            "XADD s 1 f 0; XREAD BLOCK 5000 STREAMS s 0",
        ),
        ("BLPOP q 0; cancel; BLPOP q 1; sleep; RPUSH q a; BLPOP r 0", "RPUSH q a"),
        ("SELECT 1; SET a 1; 2: SET b 1; GET a", "SELECT 1; SET a 1; SELECT 0; SET b 1; SELECT 1; GET a"),
        ("MULTI; INCR a; 2: GET a; EXEC", "GET a; MULTI; INCR a; EXEC"),
        ("MULTI; DEL a; nope; EXEC; MULTI; DEL b", "MULTI; DEL a; DISCARD"),
        ("WATCH a; 2: SET a 1; MULTI; DEL a; EXEC", "SET a 1; MULTI; DEL a; DISCARD"),
        ("MULTI; flushall; config set save ''; EXEC; 1 5 DEL a", "MULTI; EXEC"),
    ];
    for (lines, commands) in cases {
        assert_eq!(
            work(lines).app.plain_export().unwrap().text,
            commands.replace("; ", "\n") + "\n",
            "{lines}"
        );
    }
}

#[test]
fn what_would_harm_a_shared_server_is_left_out_and_the_rest_is_listed() {
    let driver = work(
        "FLUSHDB; SWAPDB 0 1; SHUTDOWN; CLIENT PAUSE 0; SCRIPT FLUSH; AUTH x; RPUSH a 1; GET r; LMOVEM a b LEFT LEFT; SELECT 2; DEL 'c d'",
    );
    let strings = |items: &[&str]| items.iter().map(|item| item.to_string()).collect();
    let export = PlainExport {
        text: "RPUSH a 1\nGET r\nLMOVEM a b LEFT LEFT\nSELECT 2\nDEL \"c d\"\n".into(),
        overwritten: strings(&["a", "b", "[2] \"c d\""]),
        newer_lines: vec![3],
        left_out: strings(&[
            "CONFIG SET",
            "FLUSHDB",
            "SWAPDB",
            "SHUTDOWN",
            "CLIENT PAUSE",
            "SCRIPT FLUSH",
            "AUTH",
        ]),
    };
    assert_eq!(driver.app.plain_export(), Some(export));
    assert_eq!(
        work("COPY a b DB 3; MOVE m 2").app.plain_export().unwrap().overwritten,
        ["[3] b", "m", "[2] m"]
    );
    assert_eq!(work("200001 PING").app.plain_export(), None);
}

#[test]
fn a_transcript_has_what_the_learner_saw_and_passes_the_check() {
    let mut driver =
        work("SET t v EX 3; sleep; TTL t; sleep; GET t; 2: BLPOP q 0; RPUSH q 你好; INFO server");
    driver
        .act(Action::Repeat { line: "RPUSH r \"a  b\"".into(), every: 1000 })
        .sleep(2000)
        .act(Action::EndRepeat)
        .run("LRANGE r 0 -1");
    let transcript = driver.app.transcript();
    assert_eq!(transcript, include_str!("../samples/exported.redis"));
    assert_eq!(simulator::transcript::check(&transcript, START + 1_000_000).1, []);
}

#[test]
fn every_lesson_exports_what_it_ran() {
    for lesson in pack("en").lessons {
        let mut driver = Driver::open(&lesson.id);
        let steps = lesson.body.steps.iter().take_while(|step| step.start.is_none());
        driver.next(2).act(Action::Back).next(steps.clone().count() - 1);
        let (transcript, mut copy) = (driver.app.transcript(), Driver::open("sandbox"));
        assert_eq!(simulator::transcript::check(&transcript, START).1, [], "{}", lesson.id);
        let words = |steps: &mut dyn Iterator<Item = &tutorials::Step>| {
            steps.flat_map(|step| step.words.clone()).collect::<Vec<_>>()
        };
        let reopened = copy.open_file(&transcript).app.lesson().unwrap_or_else(|| panic!("{transcript}"));
        assert_eq!(words(&mut reopened.body.steps.iter()), words(&mut steps.clone()), "{}", lesson.id);
    }
}

#[test]
fn turns_that_are_still_to_come_are_not_exported() {
    let mut driver = work("2: BLPOP q 5");
    driver.client(1).act(Action::Repeat { line: "INCR n".into(), every: 1500 }).sleep(2000);
    assert_eq!(driver.app.plain_export().unwrap().text, "INCR n\nINCR n\n");
}
