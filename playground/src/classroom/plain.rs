//! Work as commands for one connection of real redis-cli, to a server that other people use too.

use engine::{ClientId, Command, Group, Map, Millis, Reply, Words, find_command};
use repl::Happening;

/// Of the commands that are about a connection or a server, these touch nobody else.
const HARMLESS: [&str; 9] =
    ["ping", "echo", "select", "hello", "dbsize", "time", "info", "config|get", "memory|usage"];

/// If this client subscribes to expiries, each becomes a DEL. The page has only four.
pub const EXPIRY_LISTENER: ClientId = ClientId(5);
/// In seconds. Other data on the real server must not make a wait last for ever.
const LONGEST_WAIT: u32 = 5;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PlainExport {
    pub text: String,
    /// The keys that its writes name, each after its database unless that is 0.
    pub overwritten: Vec<String>,
    /// The numbers of the lines that need Redis 8.10.
    pub newer_lines: Vec<usize>,
    /// The names of the commands that were left out.
    pub left_out: Vec<String>,
}

#[derive(Default)]
struct Connection {
    database: i64,
    /// From MULTI on.
    held: Vec<Words>,
    waiting: Option<Words>,
}

/// What several clients did, as one connection would do it.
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
    repl::play(transcript, now, &mut |happening| merger.hear(happening));
    // Every write would now spoil the watches of all.
    if merger.clients.len() > 1 {
        merger.commands.retain(|(words, _)| name_of(words) != "watch");
    }
    merger.commands
}

pub fn export(transcript: &str, now: Millis) -> PlainExport {
    let (mut export, mut overwritten, mut left_out) =
        (PlainExport::default(), Map::default(), Map::default());
    let mut line = 0;
    for (mut words, database) in on_one_connection(transcript, now) {
        let known = find_command(&words);
        // What the playground lacks did nothing here, and might do anything there.
        let Some(command) =
            known.filter(|command| is_safe(command) && (command.name != "hello" || words.len() <= 2))
        else {
            left_out.insert(known.map_or_else(|| repl::visible(&words[0]), Command::title), ());
            continue;
        };
        line += 1;
        bound_wait(command, &mut words);
        export.text += &(repl::join(&words) + "\n");
        export.newer_lines.extend((command.since == "8.10.0").then_some(line));
        for (key, database) in written_keys(command, &words, database) {
            let key = repl::join(&[key]);
            overwritten.insert(if database == 0 { key } else { format!("[{database}] {key}") }, ());
        }
    }
    PlainExport {
        overwritten: overwritten.into_keys().collect(),
        left_out: left_out.into_keys().collect(),
        ..export
    }
}

/// Each with its database.
fn written_keys<'a>(command: &Command, words: &'a Words, own: i64) -> Vec<(&'a [u8], i64)> {
    let number = |word: &Vec<u8>| engine::parse_integer(word).unwrap_or(own);
    match (command.name, &words[..]) {
        ("move", [_, key, other]) => vec![(key, own), (key, number(other))],
        ("copy", [_, _, key, options @ ..]) => {
            let option = options.windows(2).rfind(|pair| pair[0].eq_ignore_ascii_case(b"DB"));
            vec![(key, option.map_or(own, |pair| number(&pair[1])))]
        }
        _ => command.keys_of(words).into_iter().filter(|_| command.writes).map(|key| (key, own)).collect(),
    }
}

fn bound_wait(command: &Command, words: &mut Words) {
    let (place, per_second) = match command.syntax.split(' ').position(|part| part == "timeout") {
        Some(_) if command.syntax.ends_with("timeout") => (Some(words.len() - 1), 1),
        Some(place) => (Some(place + 1), 1),
        None => {
            (words.iter().position(|word| word.eq_ignore_ascii_case(b"BLOCK")).map(|place| place + 1), 1000)
        }
    };
    let is_zero = |word: &&mut Vec<u8>| word.contains(&b'0') && word.iter().all(|byte| b"0.".contains(byte));
    if let Some(timeout) =
        place.and_then(|place| words.get_mut(place)).filter(|it| command.has_flag("blocking") && is_zero(it))
    {
        *timeout = (LONGEST_WAIT * per_second).to_string().into();
    }
}

fn is_safe(command: &Command) -> bool {
    let is_about_server =
        matches!(command.group, Group::Connection | Group::Server | Group::Cluster | Group::Scripting);
    // A subscription would make the one connection refuse all that follows.
    (!is_about_server || HARMLESS.contains(&command.name)) && !command.name.ends_with("subscribe")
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
    fn hear(&mut self, happening: Happening) {
        match happening {
            // It was refused for coming from a subscriber, which the one connection never is.
            Happening::Sent(.., Some(Reply::Error(error)))
                if error.message.starts_with(b"ERR Can't execute") => {}
            Happening::Sent(id, words, _, reply) => self.hear_command(id, words.clone(), reply),
            Happening::Unblocked(id, reply) => {
                let served = self.clients.entry(id).or_default().waiting.take();
                let has_got =
                    !matches!(reply, Reply::Error(_)) && repl::print(reply, repl::Style::Bytes) != "(nil)";
                self.send(id, Vec::from_iter(served.filter(|_| has_got)));
            }
            Happening::Left(id) => _ = self.clients.insert(id, Connection::default()),
            Happening::Pushed(id @ EXPIRY_LISTENER, message) => {
                if let Some([_, _, Reply::Bulk(channel), Reply::Bulk(key)]) = message.items() {
                    let digits: Vec<u8> = channel.iter().copied().filter(u8::is_ascii_digit).collect();
                    self.clients.entry(id).or_default().database =
                        engine::parse_integer(&digits).unwrap_or(0);
                    self.send(id, vec![vec!["DEL".into(), key.to_vec()]]);
                }
            }
            Happening::Skipped(_) | Happening::Pushed(..) => {}
        }
    }

    fn hear_command(&mut self, id: ClientId, words: Words, reply: Option<&Reply>) {
        let (client, has_failed) =
            (self.clients.entry(id).or_default(), matches!(reply, Some(Reply::Error(_))));
        let can_wait = find_command(&words).is_some_and(|command| command.has_flag("blocking"));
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
