//! Several clients at once: blocking, watching, pausing and tracking, in Redis's order.

use engine::{ClientId, ClientNotice};
use quicklist_conformance::{Connection, Generator, Wire, seeds};
use repl::Words;

use crate::pair::{Pair, shown};

const WAITS: &[&str] = &[
    "BLPOP|BRPOP a|b [a,b,c] 0|1000",
    "BLMOVE a|b|c a|b|c|s LEFT|RIGHT LEFT|RIGHT 0",
    "BRPOPLPUSH a|b b|c 999.5",
    "BLMPOP 0 2 a|b|c a|b LEFT|RIGHT COUNT 1|2",
];

const WRITES: &[&str] = &[
    "LPUSH|RPUSH a|b|c x|y|7",
    "LPUSH a|b x y z",
    "RPOPLPUSH c a|b",
    "SET a|s x NX",
    "DEL a|c|s",
    "RENAME|COPY c_a|c_b|s_a",
    // Never over a string: there Redis 8.8 forgets to wake the waiters, and the engine does not.
    "SORT c ALPHA STORE b",
    "MULTI",
    "EXEC",
    "EXEC",
    "WATCH a|b|c",
    "SELECT 0|0|1",
    "MOVE a|c 0|1",
    "CLIENT UNBLOCK <id> [ERROR]",
];

struct Crowd {
    pair: Pair,
    clients: Vec<(ClientId, Connection)>,
    generator: Generator,
    notices: usize,
}

impl Crowd {
    fn start() -> Self {
        Self { pair: Pair::start(), clients: Vec::new(), generator: Generator::new(0), notices: 0 }
    }

    fn reset(&mut self, seed: u64, protocols: &str) {
        while !self.clients.is_empty() {
            self.leave(0);
        }
        self.pair.reset(seed);
        self.generator = Generator::new(seed);
        (0..4).for_each(|_| self.join(protocols));
    }

    fn join(&mut self, protocols: &str) {
        let mut connection = self.pair.redis.connect();
        let id = ClientId(connection.call(&["CLIENT", "ID"]).text().parse().unwrap());
        let hello = [b"HELLO".into(), self.generator.one_of(protocols)];
        connection.call(&hello);
        self.pair.engine.handle_command(id, &hello);
        self.clients.push((id, connection));
    }

    fn leave(&mut self, place: usize) {
        let (id, _) = self.clients.remove(place);
        self.pair.history.push(format!("{id:?} leaves"));
        self.pair.engine.handle_disconnect(id);
        self.await_the_same_clients();
    }

    /// `None` if all are blocked.
    fn free_client(&mut self) -> Option<usize> {
        let free =
            (0..self.clients.len()).filter(|&place| self.pair.engine.waiter(self.clients[place].0).is_none());
        self.generator.rng.choice(free.collect::<Vec<_>>())
    }

    fn run(&mut self, place: usize, templates: &[&str]) {
        let other = self.clients[self.generator.rng.usize(..self.clients.len())].0;
        let fill = |word: Vec<u8>| if word == b"<id>" { other.0.to_string().into() } else { word };
        let words: Words = self.generator.command(templates).into_iter().map(fill).collect();
        let id = self.clients[place].0;
        self.pair.history.push(format!("{id:?} {}", shown(&words)));
        self.clients[place].1.send(&words);
        let reply = self.pair.engine.handle_command(id, &words);
        reply.into_iter().for_each(|reply| self.expect(id, reply.into()));
        self.take_notices();
    }

    fn take_notices(&mut self) {
        while let Some((id, notice)) = self.pair.engine.poll_notice() {
            self.notices += 1;
            match notice {
                ClientNotice::Unblocked(Some(reply)) | ClientNotice::Pushed(reply) => {
                    self.expect(id, reply.into())
                }
                other => panic!("{other:?}"),
            }
        }
        self.await_the_same_clients();
    }

    fn expect(&mut self, id: ClientId, ours: Wire) {
        let real = self.clients.iter_mut().find(|(other, _)| *other == id).unwrap().1.receive();
        assert_eq!(ours, real, "for {id:?}, the engine is left, Redis right");
    }

    /// Redis reads its sockets in no fixed order, so each command must land before the next is sent.
    fn await_the_same_clients(&mut self) {
        let counts = |info: Wire| {
            let is_count =
                |line: &&str| line.starts_with("connected_clients") || line.starts_with("blocked_clients");
            info.text().lines().filter(is_count).collect::<Vec<_>>().join(" ")
        };
        let ours = counts(self.pair.ask_engine(&["INFO", "clients"]));
        let agrees = |_| counts(self.pair.redis.client.call(&["INFO", "clients"])) == ours;
        assert!((0..100_000).any(agrees), "Redis never had {ours}");
    }

    /// Whenever all are blocked, one gives way to a newcomer.
    fn take_turns(&mut self, turns: usize, templates: &[&str]) {
        for _ in 0..turns {
            if let Some(place) = self.free_client() {
                self.run(place, templates);
            } else {
                self.leave(0);
                self.join("2|3");
            }
        }
    }
}

#[test]
fn waiters_get_the_same_elements() {
    let mut crowd = Crowd::start();
    for seed in seeds(30) {
        crowd.reset(seed, "2|3");
        for _ in 0..300 {
            match (crowd.free_client(), crowd.generator.rng.u8(..30)) {
                // Redis wakes the keys of a swapped database in no fixed order.
                (Some(place), 1..4)
                    if crowd.pair.engine.database(0).awaited_keys().count() < 2
                        && crowd.pair.engine.client(crowd.clients[place].0).queued.is_none() =>
                {
                    crowd.run(place, &["SWAPDB 0 2"])
                }
                (Some(place), 1..10) => crowd.run(place, WAITS),
                (Some(place), 10..) => crowd.run(place, WRITES),
                _ => {
                    crowd.leave(0);
                    crowd.join("2|3");
                }
            }
        }
        crowd.pair.agree_on_values(&["a", "b", "c"]);
    }
    assert!(crowd.notices > 300, "only {} waiters were answered", crowd.notices);
}

#[test]
fn keys_are_served_in_the_order_that_they_became_ready() {
    let mut crowd = Crowd::start();
    let writes = ["RPUSH a|b|c x|y|7", "SET a|b|c x", "ZADD a|b|c 1 m", "DEL a|b|c", "DEL a|b|c", "FLUSHDB"];
    for seed in seeds(150) {
        crowd.reset(seed, "2");
        crowd.take_turns(3, &["BLMOVE a|b|c a|b|c|d|d LEFT LEFT 0"]);
        if seed % 2 == 1 {
            crowd.join("2");
            crowd.take_turns(1, &["BZPOPMIN elsewhere 0"]);
        }
        let writer = crowd.free_client().unwrap();
        crowd.run(writer, &["MULTI"]);
        (0..8).for_each(|_| crowd.run(writer, &writes));
        crowd.run(writer, &["RPUSH a|b|c first"]);
        crowd.run(writer, &["RPUSH a|b|c second"]);
        crowd.run(writer, &["EXEC"]);
        crowd.pair.agree_on_values(&["a", "b", "c", "d"]);
    }
}

#[test]
fn waiters_get_the_same_members() {
    let templates = [
        "BZPOPMIN|BZPOPMAX a|b [a,b,c] 0",
        "BZMPOP 0 2 a|b|c a|b MIN|MAX COUNT 1|2",
        "BLPOP a|c 0",
        "ZADD a|b|c <index> x|y [<index>_z]",
        "ZADD|ZINCRBY a|b|c 1|2 x|y",
        "RPUSH a|c x",
        "DEL a|b|c",
        "RENAME c a",
        // Never over a list: there Redis 8.8 forgets to wake the waiters.
        "ZUNIONSTORE b 2 a c",
        "ZRANGESTORE b c 0 -1",
        "SADD|SREM p x|y",
        "WATCH a|b|p",
        "MULTI|EXEC|EXEC",
    ];
    let mut crowd = Crowd::start();
    for seed in seeds(15) {
        crowd.reset(seed, "2|3");
        crowd.take_turns(300, &templates);
        crowd.pair.agree_on_values(&["a", "b", "c"]);
    }
    assert!(crowd.notices > 100, "only {} waiters were answered", crowd.notices);
}

#[test]
fn a_pause_holds_the_same_commands() {
    let mut crowd = Crowd::start();
    for seed in seeds(10) {
        crowd.reset(seed, "2");
        for _ in 0..20 {
            crowd.run(0, &["CLIENT PAUSE 100000 WRITE"]);
            for _ in 0..5 {
                let place = crowd.free_client().filter(|&place| place > 0);
                place.into_iter().for_each(|place| {
                    crowd.run(place, &["INCR|GET n", "RPUSH a x", "LPOP a", "MULTI", "EXEC"])
                });
            }
            crowd.run(0, &["CLIENT UNBLOCK <id>"]);
            crowd.run(0, &["CLIENT UNPAUSE"]);
        }
    }
    assert!(crowd.notices > 100, "only {} commands were held", crowd.notices);
}

#[test]
fn stream_readers_are_woken_alike() {
    let templates = [
        "XREAD [COUNT_1] BLOCK 0|1000000 STREAMS a|b $|$|+|1-2",
        "XREAD BLOCK 0 STREAMS a b $ $",
        "XREADGROUP GROUP g|g|h c|d [COUNT_1,NOACK] BLOCK 0 STREAMS a|b >",
        "XREADGROUP GROUP g c|d BLOCK 0 STREAMS a b > >",
        "XGROUP CREATE a|b|c g|g|h $ MKSTREAM",
        "XGROUP CREATE a|b g $ MKSTREAM",
        "XADD a|b|c 1-* f 1",
        "XADD a|b [MAXLEN_0] 1-* f 2",
        "XGROUP DESTROY_a_g|DESTROY_b_h|SETID_a_g_0",
        "XDEL a 1-0|1-1",
        "DEL_a|SET_b_x|DEL_b|RENAME_c_a|RENAME_a_b|MOVE_a_1|PEXPIREAT_a_-1",
        "MULTI|EXEC|EXEC|EXEC",
        "CLIENT UNBLOCK <id> [ERROR]",
    ];
    let mut crowd = Crowd::start();
    for seed in seeds(20) {
        crowd.reset(seed, "2|3");
        crowd.take_turns(300, &templates);
        crowd.pair.agree(&["XINFO", "GROUPS", "a"]);
    }
    assert!(crowd.notices > 200, "only {} readers were answered", crowd.notices);

    // Redis wakes the keys of a whole database in no fixed order, so here only one is awaited.
    for ending in ["FLUSHDB", "FLUSHALL", "SWAPDB 0 1"] {
        crowd.reset(0, "2|3");
        crowd.run(0, &["XGROUP CREATE a g $ MKSTREAM"]);
        crowd.run(1, &["XREAD BLOCK 0 STREAMS a $"]);
        crowd.run(2, &["XREADGROUP GROUP g c BLOCK 0 STREAMS a >"]);
        crowd.run(0, &[ending]);
        crowd.run(0, &["XADD a 1 f 1"]);
    }
}

#[test]
fn tracking_sends_the_same_messages() {
    let templates = [
        "CLIENT TRACKING ON|ON|ON|OFF|x [BCAST,OPTIN,OPTOUT,NOLOOP,REDIRECT_0,REDIRECT_<id>]",
        "CLIENT TRACKING ON BCAST PREFIX_a|PREFIX_ab|PREFIX_b [NOLOOP]",
        "CLIENT CACHING YES|NO|x",
        "CLIENT TRACKINGINFO|GETREDIR",
        "GET|STRLEN|EXISTS a|ab|b",
        "MGET a|ab b",
        "INCR|DEL a|ab|b",
        "INCR a|ab|b",
        "MSET ab 1 a 2",
        "nope",
    ];
    let mut crowd = Crowd::start();
    for seed in seeds(40) {
        crowd.reset(seed, "2|3|3|3");
        // One tracker, because Redis does not order the messages that several redirect to one client.
        for _ in 0..100 {
            crowd.run(0, &templates);
            crowd.run(1, &templates[4..]);
            if crowd.generator.rng.u8(..20) == 0 {
                crowd.pair.agree(&["FLUSHALL"]);
                crowd.take_notices();
            }
        }
        (0..4).for_each(|place| crowd.run(place, &["PING"]));
    }
    assert!(crowd.notices > 300, "only {} messages were sent", crowd.notices);
}

#[test]
fn each_command_of_a_chain_is_checked_and_credited_on_its_own() {
    let scripts = [
        "0 CLIENT TRACKING ON NOLOOP; 0 LLEN d; 1 BLMOVE s d LEFT LEFT 0; 0 RPUSH s 1",
        "0 CLIENT TRACKING ON BCAST NOLOOP PREFIX d; 1 BLMOVE s d LEFT LEFT 0; 0 RPUSH s 1",
        "0 CLIENT TRACKING ON NOLOOP; 0 LLEN d; 0 BLMOVE s d LEFT LEFT 0; 1 RPUSH s 1",
        "0 CLIENT TRACKING ON; 0 LLEN d; 0 LLEN s; 0 BLMOVE s d LEFT LEFT 0; 1 RPUSH s 1",
        "0 CLIENT TRACKING ON; 0 MULTI; 0 SET k 1; 0 GET k; 0 EXEC; 0 PING; 1 SET k 2",
        "0 CLIENT TRACKING ON; 0 GET k; 0 CLIENT TRACKING OFF; 0 CLIENT TRACKING ON; 1 SET k 1",
        "1 XREAD BLOCK 0 STREAMS s $; 0 MULTI; 0 CLIENT PAUSE 100000 WRITE; 0 XADD s 1 f 1; 0 EXEC; 0 CLIENT UNPAUSE",
        "1 BLPOP l 0; 0 MULTI; 0 CLIENT PAUSE 100000 WRITE; 0 RPUSH l 1; 0 EXEC; 0 LLEN l; 0 CLIENT UNPAUSE",
        "1 BLMOVE l m LEFT LEFT 0; 0 RPUSH t 1; 0 CONFIG SET maxmemory 1; 0 RENAME t l; 0 CONFIG SET maxmemory 0",
    ];
    let mut crowd = Crowd::start();
    for script in scripts {
        crowd.reset(0, "3");
        for (place, line) in script.split("; ").filter_map(|step| step.split_once(' ')) {
            crowd.run(place.parse().unwrap(), &[line]);
        }
        (0..4).for_each(|place| crowd.run(place, &["PING"]));
    }
}

#[test]
fn replies_are_turned_off_alike() {
    let mut crowd = Crowd::start();
    crowd.reset(0, "2");
    for _ in seeds(1000) {
        crowd.run(0, &["CLIENT REPLY ON|ON|OFF|SKIP|SKIP|x", "INCR n", "INCR n", "nope", "RESET"]);
    }
}
