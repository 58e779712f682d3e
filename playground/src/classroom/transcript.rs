//! A desk's minutes as a `.redis` transcript, with no replies yet.

use engine::{ClientId, Millis, Words};
use repl::Line;
use repl::script::{LARGEST_NUMBER, seconds};
use tutor::Remark;
use tutorials::own::Writer;

use crate::desk::Minute;
use crate::timeline::{Input, Job, Kind};

/// The longest `@do skip`: over a day.
const LONGEST_SKIP: Millis = LARGEST_NUMBER as Millis * 1000;
/// Their replies differ from run to run, though Redis does not flag them so.
const CLOCK_READERS: [&str; 5] = ["expiretime", "pexpiretime", "hexpiretime", "hpexpiretime", "client|id"];

/// With `invites_captions`, an empty caption stands before each step that has none.
pub fn write(minutes: &[Minute], writer: &mut Writer, invites_captions: bool) {
    let (mut is_in_setup, mut has_caption) = (false, false);
    for minute in minutes {
        let job = if let Minute::Job(record, place, _) = minute { Some(&record.jobs[*place]) } else { None };
        let deed: Vec<Vec<u8>> = match (minute, job) {
            (_, Some(Job { kind: Kind::Remark(Remark::Comment), line, .. })) => {
                writer.caption(line.trim_start_matches(['#', '/', ' ']));
                (is_in_setup, has_caption) = (false, true);
                continue;
            }
            (Minute::Job(.., times), Some(Job { kind: Kind::Fill, words, .. })) if words.len() == 3 => {
                vec![
                    "fill".into(),
                    words[1].clone(),
                    times.to_string().into(),
                    words[2].len().to_string().into(),
                ]
            }
            (_, Some(job)) if is_command(job) => Vec::new(),
            (Minute::Job(..), _) => continue,
            (Minute::Repeat(record), _) => match (record.input, record.jobs.first()) {
                (Input::Repeat(every), Some(job)) if !job.words.is_empty() => {
                    [vec!["repeat".into(), seconds(every).into()], job.words.clone()].concat()
                }
                _ => continue,
            },
            (Minute::EndRepeat(_), _) => vec!["end-repeat".into()],
            (Minute::Disconnect(_), _) => vec!["crash".into()],
            (Minute::Pass(millis), _) => vec!["skip".into(), seconds(LONGEST_SKIP.min(*millis)).into()],
        };
        let is_setup = job.is_some_and(|job| job.kind == Kind::Setup);
        if is_setup && !is_in_setup {
            writer.line("# @setup");
        } else if !is_setup && !has_caption && (invites_captions || is_in_setup) {
            writer.line("\n# ");
        }
        (is_in_setup, has_caption) = (is_setup, false);
        client_of(minute).into_iter().for_each(|client| writer.turn_to(client.0));
        match (minute, job) {
            (Minute::Job(.., times), Some(job)) if deed.is_empty() => writer.line(format_args!(
                "{}> {}",
                if varies(&job.words) { "# @varies\n" } else { "" },
                line_of(&job.words, *times)
            )),
            _ => write_deed(deed, writer),
        }
    }
}

/// A fill may be longer than one `@do` allows, and its numbers then start again.
fn write_deed(mut deed: Words, writer: &mut Writer) {
    const MOST: i64 = LARGEST_NUMBER as i64;
    while deed[0] == b"fill"
        && let Some(count) = engine::parse_integer(&deed[2]).filter(|&count| count > MOST)
    {
        deed[2] = MOST.to_string().into();
        writer.deed(&deed);
        deed[2] = (count - MOST).to_string().into();
    }
    writer.deed(&deed);
}

pub fn is_command(job: &Job) -> bool {
    matches!(job.kind, Kind::Command | Kind::Quiet | Kind::Setup) && !job.words.is_empty()
}

fn client_of(minute: &Minute) -> Option<ClientId> {
    match minute {
        Minute::Job(record, ..) | Minute::Repeat(record) => Some(record.client),
        Minute::EndRepeat(client) | Minute::Disconnect(client) => Some(*client),
        Minute::Pass(_) => None,
    }
}

/// From the words, which are what ran. A first word that is a number needs a count before it.
pub fn line_of(words: &Words, times: u32) -> String {
    let line = repl::join(words);
    let reads_back = repl::read_line(&line) == Ok(Line::Command { words: words.clone(), times });
    if reads_back { line } else { format!("{times} {line}") }
}

fn varies(words: &Words) -> bool {
    engine::find_command(words).is_some_and(|command| {
        (command.has_flag(engine::Flag::Nondeterministic) && command.name != "object|encoding")
            || CLOCK_READERS.contains(&command.name)
    })
}
