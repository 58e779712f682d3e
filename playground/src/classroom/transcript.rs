//! A recording as a `.redis` transcript, with no replies yet.

use engine::{Command, Millis, Words, find_command};
use repl::Line;
use repl::operation::{LARGEST_NUMBER, seconds};
use simulator::Event;
use tutor::Remark;
use tutorials::own::Writer;

use crate::record::{Job, JobKind};
use crate::recording::Recorded;

/// The longest `@do skip`: over a day.
const LONGEST_SKIP: Millis = LARGEST_NUMBER as Millis * 1000;

/// With `invites_captions`, an empty caption stands before each step that has none.
pub fn write(recording: &[Recorded], writer: &mut Writer, invites_captions: bool) {
    let (mut is_in_setup, mut has_caption) = (false, false);
    for &Recorded { ref event, times } in recording {
        let job = if let Event::Sent { request, .. } = event { Some(Job::of(request)) } else { None };
        let (client, operation): (_, Words) = match (event, job) {
            (_, Some(Job { kind: JobKind::Remark(Remark::Comment), line, .. })) => {
                writer.caption(line.trim_start_matches(['#', '/', ' ']));
                (is_in_setup, has_caption) = (false, true);
                continue;
            }
            (Event::Sent { client, .. }, Some(Job { kind: JobKind::Fill, words, .. }))
                if words.len() == 3 =>
            {
                let [count, bytes] = [times as usize, words[2].len()].map(|number| number.to_string().into());
                (Some(client), vec!["fill".into(), words[1].clone(), count, bytes])
            }
            (Event::Sent { client, .. }, Some(job)) if is_command(job) => (Some(client), Vec::new()),
            (Event::RepeatStarted { client, batch, every }, _) => {
                let Some(job) = batch.jobs.first().filter(|job| !job.words.is_empty()) else { continue };
                (Some(client), [vec!["repeat".into(), seconds(*every).into()], job.words.clone()].concat())
            }
            (Event::RepeatEnded { client, .. }, _) => (Some(client), vec!["end-repeat".into()]),
            (Event::Disconnected { client } | Event::WaitCancelled { client, .. }, _) => {
                (Some(client), vec!["crash".into()])
            }
            (Event::ClockMoved { millis, .. }, _) => {
                (None, vec!["skip".into(), seconds(LONGEST_SKIP.min(*millis)).into()])
            }
            _ => continue,
        };
        let is_setup = job.is_some_and(|job| job.kind == JobKind::Setup);
        if is_setup && !is_in_setup {
            writer.line("# @setup");
        } else if !is_setup && !has_caption && (invites_captions || is_in_setup) {
            writer.line("\n# ");
        }
        (is_in_setup, has_caption) = (is_setup, false);
        client.into_iter().for_each(|client| writer.turn_to(client.0));
        match job {
            Some(job) if operation.is_empty() => writer.line(format_args!(
                "{}> {}",
                if find_command(&job.words).is_some_and(Command::reply_varies) { "# @varies\n" } else { "" },
                line_of(&job.words, times)
            )),
            _ => write_operation(operation, writer),
        }
    }
}

/// A fill may be longer than one `@do` allows, and its numbers then start again.
fn write_operation(mut operation: Words, writer: &mut Writer) {
    const MOST: i64 = LARGEST_NUMBER as i64;
    while operation[0] == b"fill"
        && let Some(count) = engine::parse_integer(&operation[2]).filter(|&count| count > MOST)
    {
        operation[2] = MOST.to_string().into();
        writer.operation(&operation);
        operation[2] = (count - MOST).to_string().into();
    }
    writer.operation(&operation);
}

pub fn is_command(job: &Job) -> bool {
    matches!(job.kind, JobKind::Command | JobKind::Quiet | JobKind::Setup) && !job.words.is_empty()
}

/// From the words, which are what ran. A first word that is a number needs a count before it.
pub fn line_of(words: &Words, times: u32) -> String {
    let line = repl::join(words);
    let reads_back = repl::read_line(&line) == Ok(Line::Command { words: words.clone(), times });
    if reads_back { line } else { format!("{times} {line}") }
}
