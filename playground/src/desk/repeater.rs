//! A command that a client sends again and again by the page's clock, and what comes of it.

use std::collections::VecDeque;
use std::rc::Rc;

use engine::inspect::DatabaseView;
use engine::trace::{Event, Stories};
use engine::{Key, Millis, Reply, find_command};

use crate::timeline::Record;

/// In a longer list, no element's time of arrival is kept.
const TIMED_ELEMENTS: usize = 10_000;
const KEPT_LENGTHS: usize = 24;

#[derive(Clone)]
pub(super) struct Repeater {
    pub record: Rc<Record>,
    pub next_at: Millis,
    every: Millis,
    turns: usize,
    /// The command's first key, and its database.
    subject: Option<(usize, Key)>,
    /// When each of that list's elements came. `None` is before the repeating began.
    arrivals: VecDeque<Option<Millis>>,
    /// What leaves the list next has gone to this client.
    has_taken: bool,
    runs: usize,
    empty_polls: usize,
    delays: (Millis, Millis),
    length: usize,
    lengths: VecDeque<usize>,
}

/// How a repeated command has fared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub line: String,
    pub every: Millis,
    pub runs: usize,
    pub empty_polls: usize,
    /// The mean time from an element's push until this client took it.
    pub delay: Option<Millis>,
    /// The list's length at each of the last turns, and now.
    pub lengths: Vec<usize>,
}

impl Repeater {
    /// A reload does every turn again, so a forgotten repeater must end.
    pub const TURNS: usize = 10_000;

    pub fn new(record: &Rc<Record>, every: Millis, now: Millis, database: usize) -> Self {
        let words = record.jobs.first().map(|job| &job.words[..]).unwrap_or_default();
        let key = find_command(words)
            .filter(|command| command.group == engine::Group::List && command.takes(words.len()));
        let key = key.and_then(|command| command.keys_of(words).first().map(|&key| Key::from(key)));
        Self {
            record: record.clone(),
            next_at: now,
            every,
            turns: 0,
            subject: key.map(|key| (database, key)),
            arrivals: VecDeque::new(),
            has_taken: false,
            runs: 0,
            empty_polls: 0,
            delays: (0, 0),
            length: 0,
            lengths: VecDeque::new(),
        }
    }

    /// Says whether there was one left.
    pub fn take_turn(&mut self, now: Millis) -> bool {
        (self.turns, self.next_at) = (self.turns + 1, now.saturating_add(self.every));
        if self.lengths.len() == KEPT_LENGTHS {
            self.lengths.pop_front();
        }
        self.lengths.extend((self.turns > 1).then_some(self.length));
        self.turns <= Self::TURNS
    }

    pub fn count(&mut self, reply: Option<&Reply>, has_taken: bool) {
        let is_empty = |reply: &Reply| reply.is_nil() || reply.items().is_some_and(<[_]>::is_empty);
        (self.runs, self.has_taken) = (self.runs + 1, has_taken);
        self.empty_polls += usize::from(reply.is_some_and(is_empty));
    }

    /// Follows the list's elements through what any client has done.
    pub fn follow(&mut self, number: usize, stories: &Stories, database: DatabaseView, now: Millis) {
        let Some((_, key)) = self.subject.as_ref().filter(|(own, _)| *own == number) else { return };
        let has_taken = std::mem::take(&mut self.has_taken);
        let Some(story) = stories.get(key) else { return };
        for event in &story.events {
            match event {
                Event::Inserted { index, .. } if *index <= self.arrivals.len() => {
                    self.arrivals.insert(*index, Some(now))
                }
                Event::Removed { range, .. } if range.end <= self.arrivals.len() => {
                    for arrival in self.arrivals.drain(range.clone()).flatten().filter(|_| has_taken) {
                        self.delays = (self.delays.0.saturating_add(now - arrival), self.delays.1 + 1);
                    }
                }
                Event::KeyRemoved(_) => self.arrivals.clear(),
                _ => {}
            }
        }
        self.length = database.list(key).map_or(0, |list| list.element_count());
        if story.cut_short || self.arrivals.len() != self.length || self.length > TIMED_ELEMENTS {
            self.arrivals = vec![None; if self.length > TIMED_ELEMENTS { 0 } else { self.length }].into();
        }
    }

    pub fn tally(&self) -> Tally {
        let lengths = self.lengths.iter().copied().chain([self.length]).filter(|_| self.subject.is_some());
        Tally {
            line: self
                .record
                .jobs
                .first()
                .map(|job| {
                    crate::picture::shortened(engine::inspect::start_of(job.line.as_bytes()), usize::MAX)
                })
                .unwrap_or_default(),
            every: self.every,
            runs: self.runs,
            empty_polls: self.empty_polls,
            delay: self.delays.0.checked_div(self.delays.1),
            lengths: lengths.collect(),
        }
    }
}
