//! What two commands cost on ever longer lists, measured on an engine of their own.

use engine::trace::Tracing;
use engine::{ClientId, Engine};

const NODE_SIZE: &str = "3";
const STEP: usize = 60;
const POINTS: usize = 8;

/// Each cost is the nodes visited and the entries walked, added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measurement {
    pub length: usize,
    pub push: usize,
    pub middle_index: usize,
}

pub fn measure() -> Vec<Measurement> {
    let mut engine = Engine::default();
    engine.set_tracing(Tracing::Events);
    let mut cost_of = |words: &[&[u8]]| {
        engine.handle_command(ClientId(1), words);
        engine.poll_trace(0).values().map(|story| story.cost.nodes + story.cost.entries).sum()
    };
    cost_of(&[b"CONFIG", b"SET", b"list-max-listpack-size", NODE_SIZE.as_bytes()]);
    let measurement = |length: usize| {
        let push = (0..STEP).fold(0, |_, _| cost_of(&[b"LPUSH", b"list", b"x"]));
        let middle_index = cost_of(&[b"LINDEX", b"list", (length / 2).to_string().as_bytes()]);
        Measurement { length, push, middle_index }
    };
    (1..=POINTS).map(|point| point * STEP).map(measurement).collect()
}
