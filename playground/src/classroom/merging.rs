//! What several clients did, as one connection would do it.

use engine::{ClientId, Map, Millis, Reply, Words, find_command};
use simulator::Event;
use simulator::transcript::{TranscriptCommand, play};

use crate::record::CLIENT_LIMIT;

/// If this client subscribes to expiries, each becomes a DEL.
pub const EXPIRY_LISTENER: ClientId = ClientId(u32::MAX);

#[derive(Default)]
struct Connection {
    database: i64,
    /// From MULTI on.
    held: Vec<Words>,
    waiting: Option<Words>,
}

#[derive(Default)]
struct Merger {
    clients: Map<ClientId, Connection>,
    database: i64,
    /// Each with the database that it runs in.
    commands: Vec<(Words, i64)>,
}

/// A wait stands where it was served, and one that got nothing is dropped. A transaction stands at its end.
pub fn on_one_connection(transcript: &str, now: Millis) -> Vec<(Words, i64)> {
    let mut merger = Merger::default();
    // A wait that is still open passes at the end, and the turns in that time have yet to be taken.
    let end: String =
        (1..=CLIENT_LIMIT).map(|client| format!("\n# @client {client}\n# @do end-repeat")).collect();
    play(&format!("{transcript}{end}"), now, &mut |event| merger.observe(event));
    // Every write would now spoil the watches of all.
    if merger.clients.len() > 1 {
        merger.commands.retain(|(words, _)| name_of(words) != "watch");
    }
    merger.commands
}

fn name_of(words: &Words) -> &'static str {
    find_command(words).map_or("", |command| command.name)
}

fn selected(words: &Words) -> Option<i64> {
    let databases = 0..i64::try_from(engine::DATABASES).ok()?;
    engine::parse_integer(words.get(1)?)
        .filter(|it| words.len() == 2 && name_of(words) == "select" && databases.contains(it))
}

impl Merger {
    fn observe(&mut self, event: &Event<TranscriptCommand>) {
        match *event {
            Event::Blocked { client, ref request } => {
                self.merge(client, request.words().unwrap_or_default().into(), None)
            }
            Event::Replied { client, ref request, ref reply, wait: None, .. } => match reply.as_deref() {
                // It was refused for coming from a subscriber, which the one connection never is.
                Some(Reply::Error(error)) if error.message.starts_with(b"ERR Can't execute") => {}
                reply => self.merge(client, request.words().unwrap_or_default().into(), reply),
            },
            Event::Replied { client: id, reply: Some(ref reply), .. } => {
                let served = self.clients.entry(id).or_default().waiting.take();
                let has_got = !matches!(**reply, Reply::Error(_)) && !reply.is_nil();
                self.send(id, Vec::from_iter(served.filter(|_| has_got)));
            }
            Event::Disconnected { client } | Event::WaitCancelled { client, .. } => {
                _ = self.clients.insert(client, Connection::default())
            }
            Event::Pushed { client: id @ EXPIRY_LISTENER, ref message, .. } => {
                if let Some([_, _, Reply::Bulk(channel), Reply::Bulk(key)]) = message.items() {
                    let digits: Vec<u8> = channel.iter().copied().filter(u8::is_ascii_digit).collect();
                    self.clients.entry(id).or_default().database =
                        engine::parse_integer(&digits).unwrap_or(0);
                    self.send(id, vec![vec!["DEL".into(), key.to_vec()]]);
                }
            }
            _ => {}
        }
    }

    fn merge(&mut self, id: ClientId, words: Words, reply: Option<&Reply>) {
        let (client, has_failed) =
            (self.clients.entry(id).or_default(), matches!(reply, Some(Reply::Error(_))));
        let can_wait = find_command(&words).is_some_and(|command| command.has_flag(engine::Flag::Blocking));
        match (name_of(&words), client.held.is_empty()) {
            ("reset", _) if !has_failed => *client = Connection::default(),
            ("multi", true) if !has_failed => client.held.push(words),
            (_, true) if can_wait && reply.is_none() => client.waiting = Some(words),
            (_, true) => self.send(id, vec![words]),
            ("exec", false) if reply.and_then(Reply::items).is_some() => {
                let held = std::mem::take(&mut client.held);
                self.send(id, [held, vec![words]].concat());
            }
            // The command that spoilt it may be left out, and then it would run.
            ("exec" | "discard", false) => {
                let mut held = std::mem::take(&mut client.held);
                held.retain(|words| selected(words).is_none());
                self.send(id, [held, vec![vec!["DISCARD".into()]]].concat());
            }
            (_, false) => client.held.push(words),
        }
    }

    fn send(&mut self, id: ClientId, commands: Vec<Words>) {
        let client = self.clients.entry(id).or_default();
        for words in commands {
            if client.database != self.database && selected(&words).is_none() {
                self.commands
                    .push((vec!["SELECT".into(), client.database.to_string().into()], client.database));
            }
            client.database = selected(&words).unwrap_or(client.database);
            self.database = client.database;
            self.commands.push((words, client.database));
        }
    }
}
