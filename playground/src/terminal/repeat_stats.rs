//! What comes of a command that a client sends again and again.

use std::collections::VecDeque;
use std::rc::Rc;

use engine::trace::Event;
use engine::{ClientId, Key, Millis, Reply, find_command};
use simulator::{ServerId, Simulator, TraceReport};

use crate::record::Record;

/// In a longer list, no element's time of arrival is kept.
const TIMED_ELEMENTS: usize = 10_000;
const KEPT_LENGTHS: usize = 24;

#[derive(Clone)]
pub(crate) struct RepeatCounter {
    record: Rc<Record>,
    every: Millis,
    has_begun: bool,
    /// The command's first key, after its server and its database.
    subject: Option<(ServerId, usize, Key)>,
    /// When each of that list's elements came. `None` is before the repeating began.
    arrivals: VecDeque<Option<Millis>>,
    /// What leaves the list next has gone to this client.
    has_popped: bool,
    runs: usize,
    empty_polls: usize,
    delays: (Millis, Millis),
    length: usize,
    lengths: VecDeque<usize>,
}

/// How a repeated command has fared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RepeatStats {
    pub line: String,
    pub every: Millis,
    pub runs: usize,
    pub empty_polls: usize,
    /// The mean time from an element's push until this client took it.
    pub delay: Option<Millis>,
    /// The list's length at each of the last turns, and now.
    pub lengths: Vec<usize>,
}

impl RepeatCounter {
    pub(super) fn new(
        client: ClientId,
        record: &Rc<Record>,
        every: Millis,
        simulator: &Simulator<Record>,
    ) -> Self {
        let database = simulator.server_of(client).client(client).database;
        let words = record.jobs.first().map(|job| &job.words[..]).unwrap_or_default();
        let key = find_command(words)
            .filter(|command| command.group == engine::Group::List && command.takes(words.len()));
        let key = key.and_then(|command| command.keys_of(words).first().map(|&key| Key::from(key)));
        Self {
            record: record.clone(),
            every,
            has_begun: false,
            subject: key.map(|key| (simulator.server_id(client), database, key)),
            arrivals: VecDeque::new(),
            has_popped: false,
            runs: 0,
            empty_polls: 0,
            delays: (0, 0),
            length: 0,
            lengths: VecDeque::new(),
        }
    }

    pub(super) fn count_turn(&mut self) {
        if self.lengths.len() == KEPT_LENGTHS {
            self.lengths.pop_front();
        }
        self.lengths.extend(std::mem::replace(&mut self.has_begun, true).then_some(self.length));
    }

    pub(super) fn count_reply(&mut self, reply: Option<&Reply>, has_popped: bool) {
        let is_empty = |reply: &Reply| reply.is_nil() || reply.items().is_some_and(<[_]>::is_empty);
        (self.runs, self.has_popped) = (self.runs + 1, has_popped);
        self.empty_polls += usize::from(reply.is_some_and(is_empty));
    }

    /// Follows the list's elements through what any client has done.
    pub(super) fn follow(&mut self, trace: &TraceReport<Record>, simulator: &Simulator<Record>) {
        let Some((server, database, key)) = self.subject.as_ref().filter(|it| it.0 == trace.server) else {
            return;
        };
        let (has_popped, now) = (std::mem::take(&mut self.has_popped), simulator.now());
        let stories = trace.stories.iter().find(|(number, _)| number == database);
        let Some(story) = stories.and_then(|(_, stories)| stories.get(key)) else { return };
        for event in &story.events {
            match event {
                Event::Inserted { index, .. } if *index <= self.arrivals.len() => {
                    self.arrivals.insert(*index, Some(now))
                }
                Event::Removed { range, .. } if range.end <= self.arrivals.len() => {
                    for arrival in self.arrivals.drain(range.clone()).flatten().filter(|_| has_popped) {
                        self.delays = (self.delays.0.saturating_add(now - arrival), self.delays.1 + 1);
                    }
                }
                Event::KeyRemoved(_) => self.arrivals.clear(),
                _ => {}
            }
        }
        self.length = simulator.servers()[server.0]
            .database(*database)
            .list(key)
            .map_or(0, |list| list.element_count());
        if story.cut_short || self.arrivals.len() != self.length || self.length > TIMED_ELEMENTS {
            self.arrivals = vec![None; if self.length > TIMED_ELEMENTS { 0 } else { self.length }].into();
        }
    }

    pub fn repeat_stats(&self) -> RepeatStats {
        let lengths = self.lengths.iter().copied().chain([self.length]).filter(|_| self.subject.is_some());
        RepeatStats {
            line: self
                .record
                .jobs
                .first()
                .map(|job| diagram::shortened(engine::inspect::start_of(job.line.as_bytes()), usize::MAX))
                .unwrap_or_default(),
            every: self.every,
            runs: self.runs,
            empty_polls: self.empty_polls,
            delay: self.delays.0.checked_div(self.delays.1),
            lengths: lengths.collect(),
        }
    }
}
