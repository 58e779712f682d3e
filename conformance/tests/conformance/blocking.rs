//! Several waiting clients are served in Redis's order.

use engine::ClientId;
use quicklist_conformance::{Generator, Wire, seeds};

use crate::pair::Pair;

const CLIENTS: u32 = 4;

#[test]
fn waiters_get_the_same_elements() {
    let mut pair = Pair::start();
    let mut served = 0;
    for seed in seeds(10) {
        let mut generator = Generator::new(seed);
        let mut clients: Vec<_> = (0..CLIENTS).map(|_| pair.redis.connect()).collect();
        pair.reset(seed);
        for _ in 0..200 {
            let client = ClientId(generator.rng.u32(1..=CLIENTS));
            let is_waiting = pair.engine.waiters().iter().any(|waiter| waiter.client == client);
            if is_waiting || generator.rng.u8(..4) == 0 {
                let templates =
                    ["LPUSH|RPUSH a|b|c <value>", "LPUSH a|b x y", "RPOPLPUSH c a|b", "SET b x NX", "DEL b"];
                pair.agree(&generator.command(&templates));
            } else {
                let words = generator.command(&["BLPOP|BRPOP a|b 0", "BLPOP|BRPOP a|b a|b 1000"]);
                let connection = &mut clients[client.0 as usize - 1];
                connection.send(&words);
                if let Some(reply) = pair.engine.handle_command(client, &words) {
                    assert_eq!(Wire::from(reply), connection.receive(), "seed {seed}");
                }
            }
            while let Some((client, reply)) = pair.engine.poll_unblocked() {
                assert_eq!(Wire::from(reply), clients[client.0 as usize - 1].receive(), "seed {seed}");
                served += 1;
            }
            await_the_same_waiters(&mut pair);
        }
        drop(clients);
        (1..=CLIENTS).for_each(|client| pair.engine.handle_disconnect(ClientId(client)));
        await_the_same_waiters(&mut pair);
    }
    assert!(served > 100, "only {served} waiters were served");
}

/// Redis reads its sockets in no fixed order, so each command must land before the next is sent.
fn await_the_same_waiters(pair: &mut Pair) {
    let wanted = format!("\nblocked_clients:{}\r", pair.engine.waiters().len());
    let agrees = |_| matches!(pair.redis.client.call(&["INFO", "clients"]), Wire::Bulk(info) if String::from_utf8_lossy(&info).contains(&wanted));
    assert!((0..100_000).any(agrees), "Redis never had {wanted:?}");
}
