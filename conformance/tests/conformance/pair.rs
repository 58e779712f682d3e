//! The engine and real Redis, side by side.

use engine::{ClientId, Engine};
use quicklist_conformance::{Redis, Wire};
use repl::visible;

pub struct Pair {
    pub engine: Engine,
    pub redis: Redis,
    /// Named in a failure.
    seed: u64,
}

impl Pair {
    pub fn start() -> Self {
        let mut engine = Engine::default();
        // Absolute expiry times in the tests lie decades either side of this.
        engine.handle_time(1_800_000_000_000);
        Self { engine, redis: Redis::start(), seed: 0 }
    }

    pub fn reset(&mut self, seed: u64) {
        self.seed = seed;
        self.agree(&["FLUSHALL"]);
    }

    pub fn agree(&mut self, words: &[impl AsRef<[u8]>]) -> Wire {
        self.agree_after(words, |reply| reply)
    }

    pub fn agree_after(&mut self, words: &[impl AsRef<[u8]>], normalise: impl Fn(Wire) -> Wire) -> Wire {
        let ours = self.engine.run_to_reply(ClientId(0), words).expect("a wait with an end");
        let (ours, real) = (normalise(ours.into()), normalise(self.redis.client.call(words)));
        let shown = || words.iter().map(|word| format!("{:.40}", visible(word.as_ref()))).collect::<Vec<_>>();
        assert_eq!(ours, real, "seed {}, {:?}: the engine is left, Redis right", self.seed, shown());
        real
    }

    /// The same bytes in the same nodes, under the same encoding.
    pub fn agree_on_value(&mut self, key: &str) {
        if self.agree(&["OBJECT", "ENCODING", key]) == Wire::Bulk(b"hashtable".into()) {
            self.agree_after(&["HGETALL", key], |reply| reply.sorted(2));
        } else {
            self.agree(&["DUMP", key]);
        }
    }
}
