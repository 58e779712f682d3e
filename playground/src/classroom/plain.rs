//! Work as commands for one connection of real redis-cli, to a server that other people use too.

use engine::{Command, Map, Millis, Words, find_command};

use super::merging::on_one_connection;

/// Other data on the real server must not make a wait last for ever.
const LONGEST_WAIT: Millis = 5000;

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

pub fn export(transcript: &str, now: Millis) -> PlainExport {
    let (mut export, mut overwritten, mut left_out) =
        (PlainExport::default(), Map::default(), Map::default());
    let mut line = 0;
    for (mut words, database) in on_one_connection(transcript, now) {
        let known = find_command(&words);
        // What the playground lacks did nothing here, and might do anything there.
        let Some(command) = known.filter(|command| {
            command.is_safe_on_a_shared_server() && (command.name != "hello" || words.len() <= 2)
        }) else {
            left_out.insert(known.map_or_else(|| repl::visible(&words[0]), Command::title), ());
            continue;
        };
        line += 1;
        bound_wait(command, &mut words);
        export.text += &(repl::join(&words) + "\n");
        export.newer_lines.extend(command.needs_newer_redis().then_some(line));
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
    let is_zero = |word: &[u8]| word.contains(&b'0') && word.iter().all(|byte| b"0.".contains(byte));
    if let Some((place, unit)) = command.timeout_in(words).filter(|&(place, _)| is_zero(&words[place])) {
        words[place] = (LONGEST_WAIT / unit).to_string().into();
    }
}
