use std::rc::Rc;

use engine::{ClientId, Limits, Words};
use quicklist_simulator::transcript::check;
use quicklist_simulator::{Event, Observer, ServerId, Simulator};

#[derive(Clone)]
struct Run {
    simulator: Simulator<Words>,
    /// `client reply`, and for a wait how long it was and who ended it.
    replies: Vec<String>,
}

impl Run {
    fn new() -> Self {
        Self { simulator: Simulator::new(Limits::default(), 0), replies: Vec::new() }
    }

    fn send(&mut self, client: u32, line: &str) -> &mut Self {
        self.simulator.send(ClientId(client), Rc::new(repl::split(line).unwrap()));
        self.until(0)
    }

    fn until(&mut self, time: i64) -> &mut Self {
        let mut observer = |event: Event<Words>, _: &Simulator<Words>| {
            if let Event::Replied { client, reply: Some(reply), wait, .. } = event {
                let wait =
                    wait.map(|wait| format!(" after {} by {:?}", wait.millis, wait.ended_by.map(|it| it.0)));
                let text = repl::print(&reply, repl::Style::Readable);
                self.replies.push(format!("{} {text}{}", client.0, wait.unwrap_or_default()));
            }
        };
        while self.simulator.step(time, &mut observer) {}
        self
    }
}

#[test]
fn servers_share_the_clock_and_nothing_else() {
    let mut run = Run::new();
    let second = run.simulator.add_server(Limits::default());
    run.simulator.connect(ClientId(2), second);
    run.send(2, "BLMOVE q w LEFT LEFT 2").send(1, "RPUSH q a").send(3, "BLMOVE w q LEFT LEFT 1").until(5000);
    assert_eq!(run.replies, ["1 (integer) 1", "3 (nil) after 1000 by None", "2 (nil) after 2000 by None"]);

    run.simulator.disconnect(ClientId(2), &mut |_, _: &Simulator<Words>| {});
    assert_eq!([1, 2].map(|id| run.simulator.server_id(ClientId(id))), [ServerId(0), second]);
    assert_eq!(run.send(2, "LLEN q").replies[3], "2 (integer) 0");
}

#[test]
fn a_hundred_clients_are_served_in_the_order_that_they_came() {
    let mut run = Run::new();
    (1..=100).rev().for_each(|client| _ = run.send(client, "BLMOVE q done LEFT LEFT 0"));
    let jobs: Vec<String> = (1..=100).rev().map(|number| number.to_string()).collect();
    let snapshot = run.clone();
    run.until(7).send(101, &format!("RPUSH q {}", jobs.join(" ")));
    let served: Vec<_> = jobs.iter().map(|job| format!("{job} \"{job}\" after 7 by Some(101)")).collect();
    assert_eq!(run.replies[1..], served);
    assert!(snapshot.simulator.clients().all(|(_, client)| client.is_blocked()));
}

/// Each is what redis-cli gives, and what the page shows.
#[test]
fn a_transcript_s_waits_and_turns_go_as_in_the_page() {
    for transcript in [
        "> 2 BLMOVE q w LEFT LEFT 0\n\"a\"\n\"b\"\n# @client 2\n> RPUSH q a b\n(integer) 2",
        "> 2 BLPOP q 1\n(nil)\n(nil)",
        "# @do repeat 1 INCR n\n# @client 2\n> BLPOP q 2.5\n> GET n\n\"3\"",
        "# @do repeat 1 INCR n\n# @client 2\n> BLPOP q 1000000000\n> GET n\n\"10000\"",
        "> BLPOP q 1\n# @do fill q 3 5\n> LLEN q\n(integer) 3",
        "> BLPOP q 0\n> PING\nPONG",
        "> SET k v EX 100\n# @do repeat 1 BLPOP q 1\n> GET k\n\"v\"",
    ] {
        assert!(matches!(check(transcript, 0), (1.., wrong) if wrong.is_empty()), "{transcript}");
    }
}

#[test]
fn writes_come_as_redis_would_propagate_them() {
    struct Replica(Vec<String>);
    impl Observer<Words> for Replica {
        fn observe(&mut self, event: Event<Words>, _: &Simulator<Words>) {
            if let Event::Propagated { write, .. } = event {
                self.0.push(repl::join(&write.words));
            }
        }

        fn wants_propagation(&self) -> bool {
            true
        }
    }
    let (mut simulator, mut replica) = (Simulator::new(Limits::default(), 0), Replica(Vec::new()));
    for (client, line) in [(1, "BLPOP q 0"), (2, "RPUSH q a"), (2, "DEL none"), (2, "SET k v EX 1")] {
        simulator.send(ClientId(client), Rc::new(repl::split(line).unwrap()));
        simulator.skip(2000, &mut replica);
    }
    assert_eq!(replica.0, ["RPUSH q a", "LPOP q", "SET k v PXAT 7000", "DEL k"]);
}
