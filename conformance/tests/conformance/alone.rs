//! The engine with no Redis beside it, for what Redis cannot be asked or does not promise.

use engine::{ClientId, ClientNotice, Engine, Limits, Reply};
use quicklist_conformance::Wire;
use repl::{Style, print, split};

pub struct Alone(pub Engine);

impl Alone {
    pub fn new() -> Self {
        Self::with(Limits::default())
    }

    pub fn with(limits: Limits) -> Self {
        let mut engine = Engine::with_limits(limits);
        engine.handle_time(1_800_000_000_000);
        Self(engine)
    }

    /// Runs lines that are joined by `; `, and gives the last reply on one line.
    pub fn run(&mut self, lines: &str) -> String {
        self.run_as(1, lines)
    }

    pub fn run_as(&mut self, client: u32, lines: &str) -> String {
        let replies =
            lines.split("; ").map(|line| self.0.handle_command(ClientId(client), &split(line).unwrap()));
        replies.fold(None, |_, last| last).map_or("blocked".into(), |reply| flat(&reply))
    }

    pub fn wire(&mut self, line: &str) -> Wire {
        self.0.handle_command(ClientId(1), &split(line).unwrap()).unwrap().into()
    }

    pub fn sleep(&mut self, millis: i64) -> &mut Self {
        self.0.handle_time(self.0.now() + millis);
        self
    }

    pub fn info(&mut self, field: &str) -> String {
        let info = self.wire("INFO everything").text();
        info.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':')).unwrap().into()
    }

    /// `2: reply` for each client that has been answered or closed since the last call.
    pub fn notices(&mut self) -> Vec<String> {
        let describe = |(ClientId(id), notice)| match notice {
            ClientNotice::Unblocked(Some(reply)) => format!("{id}: {}", flat(&reply)),
            other => format!("{id}: {other:?}"),
        };
        std::iter::from_fn(|| self.0.poll_notice()).map(describe).collect()
    }
}

fn flat(reply: &Reply) -> String {
    match (reply, reply.items()) {
        (_, Some(items)) => format!("[{}]", items.iter().map(flat).collect::<Vec<_>>().join(" ")),
        (Reply::Bulk(bytes), _) => String::from_utf8_lossy(bytes).into(),
        (Reply::Integer(integer), _) => integer.to_string(),
        _ => print(reply, Style::Readable),
    }
}
