//! The engine and real Redis, side by side.

use engine::{ClientId, Engine};
use quicklist_conformance::{Redis, Wire};
use repl::{Words, visible};

use crate::unordered::normalise;

pub struct Pair {
    pub engine: Engine,
    pub redis: Redis,
    /// The same on both sides.
    pub id: ClientId,
    seed: u64,
    /// What has run since the last reset.
    pub history: Vec<String>,
}

impl Drop for Pair {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let last = &self.history[self.history.len().saturating_sub(20)..];
            eprintln!("seed {}, after:\n{}", self.seed, last.join("\n"));
        }
    }
}

pub fn words(words: &[impl AsRef<[u8]>]) -> Words {
    words.iter().map(|word| word.as_ref().to_vec()).collect()
}

pub fn shown(words: &Words) -> String {
    format!("{:?}", words.iter().map(|word| format!("{:.40}", visible(word))).collect::<Vec<_>>())
}

impl Pair {
    pub fn start() -> Self {
        let mut redis = Redis::start();
        let id = ClientId(redis.client.call(&["CLIENT", "ID"]).text().parse().unwrap());
        let mut pair = Self { engine: Engine::default(), redis, id, seed: 0, history: Vec::new() };
        pair.agree_now(&["CONFIG", "SET", "rdbcompression", "no"]);
        pair
    }

    pub fn reset(&mut self, seed: u64) {
        (self.seed, self.history) = (seed, Vec::new());
        self.agree(&["RESET"]);
        self.agree(&["FLUSHALL"]);
    }

    /// Gives Redis's reply.
    pub fn agree(&mut self, command: &[impl AsRef<[u8]>]) -> Wire {
        self.history.push(shown(&words(command)));
        self.agree_on_all(&[words(command)]).remove(0)
    }

    pub fn agree_now(&mut self, command: &[impl AsRef<[u8]>]) -> Wire {
        let [ours, real] = self.ask_both_now(command);
        self.compare(&words(command), ours, &real);
        real
    }

    /// Runs the command in a transaction with TIME, which tells the engine the millisecond that Redis used.
    pub fn ask_both_now(&mut self, command: &[impl AsRef<[u8]>]) -> [Wire; 2] {
        let commands = [words(&["MULTI"]), words(&["TIME"]), words(command), words(&["EXEC"])];
        self.history.push(shown(&commands[2]));
        let real = self.redis.client.pipeline(&commands);
        if let Some([seconds, micros]) = real[3].items().first().map(Wire::items) {
            let [seconds, micros] = [seconds, micros].map(|part| part.text().parse::<i64>().unwrap());
            self.engine.handle_time(seconds * 1000 + micros / 1000);
        }
        let ours: Vec<Wire> = commands.iter().map(|command| self.ask_engine(command)).collect();
        [ours, real].map(|replies| replies[3].items().get(1).unwrap_or(&replies[2]).clone())
    }

    /// The same bytes in the same nodes, under the same encoding, with the same lifetimes.
    pub fn agree_on_values(&mut self, keys: &[&str]) {
        let mut questions = Vec::new();
        for &key in keys {
            questions.extend([
                words(&["OBJECT", "ENCODING", key]),
                words(&["DUMP", key]),
                words(&["PEXPIRETIME", key]),
            ]);
        }
        self.agree_on_all(&questions);
    }

    /// The engine's reply, then Redis's.
    pub fn ask_both(&mut self, command: &[impl AsRef<[u8]>]) -> [Wire; 2] {
        [self.ask_engine(command), self.redis.client.call(command)]
    }

    /// For a reply that holds chance, or a table's order.
    pub fn agree_after(&mut self, command: &Words, normalise: &dyn Fn(Wire) -> Wire) -> [Wire; 2] {
        self.history.push(shown(command));
        let replies = self.ask_both(command);
        let [ours, real] = replies.clone().map(normalise);
        assert_eq!(ours, real, "{}: the engine is left, Redis right", shown(command));
        replies
    }

    /// [`Self::restore_crosswise`] with the key's payloads, if it exists.
    pub fn exchange(&mut self, key: &str) {
        if let [Wire::Bulk(ours), Wire::Bulk(real)] = self.ask_both(&["DUMP", key]) {
            self.restore_crosswise(ours, real);
        }
    }

    /// Each side restores the other's payload as `copy`.
    pub fn restore_crosswise(&mut self, ours: Vec<u8>, real: Vec<u8>) {
        let restore =
            |payload| [b"RESTORE".to_vec(), b"copy".into(), b"0".into(), payload, b"REPLACE".into()];
        assert_eq!(self.redis.client.call(&restore(ours)).text(), "OK");
        assert_eq!(self.ask_engine(&restore(real)).text(), "OK");
    }

    /// Of a copy, because a key that once had a lifetime keeps the room for it in Redis.
    pub fn agree_on_memory(&mut self, key: &str) {
        self.agree(&["DEL", "copy"]);
        self.agree(&["COPY", key, "copy"]);
        self.agree(&["MEMORY", "USAGE", "copy"]);
    }

    pub fn ask_engine(&mut self, command: &[impl AsRef<[u8]>]) -> Wire {
        self.engine.handle_command(self.id, command).expect("a reply at once").into()
    }

    fn agree_on_all(&mut self, commands: &[Words]) -> Vec<Wire> {
        let replies = self.redis.client.pipeline(commands);
        for (command, real) in commands.iter().zip(&replies) {
            let ours = self.ask_engine(command);
            self.compare(command, ours, real);
        }
        replies
    }

    fn compare(&self, command: &Words, ours: Wire, real: &Wire) {
        // Two long strings pass a limit that Redis does not have.
        if ours != *real && !(ours.is_error() && ours.text().ends_with("steps in comparing two strings")) {
            let database = self.engine.database(self.engine.client(self.id).database);
            let [ours, real] = [ours, real.clone()].map(|reply| normalise(command, reply, database));
            assert_eq!(ours, real, "{}: the engine is left, Redis right", shown(command));
        }
    }
}
