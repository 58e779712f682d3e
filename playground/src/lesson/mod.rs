//! Steps through a lesson on the learner's desk.

mod attempt;
mod drift;
mod goal;

use std::cell::OnceCell;
use std::rc::Rc;

pub(crate) use attempt::{Attempt, Standing};
pub(crate) use drift::Drift;
use drift::Outcome;
use engine::{ClientId, Millis, Words};
pub use goal::{Goal, Holding, Item};
use repl::script::Deed;
use tutorials::{Lesson, Pack, Step, Text};

use crate::Content;
use crate::desk::{Desk, Note};
use crate::timeline::{CLIENT_LIMIT, Input, Job, Kind, Record};

/// While playing, each step stays this long for its motion, and longer for its text.
const MOTION_MILLIS: Millis = 1200;
const MILLIS_PER_COLUMN: Millis = 20;
/// The deed that starts an exercise.
const RESET: &[u8] = b"reset";

/// Where each client's log ended at some moment.
type LogEnds = Vec<(ClientId, u64)>;

/// A step that has run.
pub(crate) struct Taken {
    before: Desk,
    starts: LogEnds,
    ends: LogEnds,
    ended_at: Millis,
    /// It went otherwise than its text says.
    pub differed: bool,
}

pub(crate) struct Player {
    id: String,
    /// It shuffles the replies to pick from.
    seed: usize,
    pub is_homework: bool,
    /// For their commands, which are the same in every language.
    steps: Vec<Step>,
    /// From a run that nobody interrupts. A learner who only follows the steps never needs it.
    own_outcomes: OnceCell<Vec<Outcome>>,
    /// The first later step that the learner's commands have changed.
    pub drift: Option<(usize, Drift)>,
    pub attempt: Attempt,
    /// The desk's effort when those two were worked out.
    looked_ahead_at: Option<usize>,
    /// Set while playing, by the host's clock.
    pub next_step_at: Option<Millis>,
}

impl Player {
    pub fn new(lesson: &Lesson, seed: usize) -> Self {
        Self {
            id: lesson.id.clone(),
            seed,
            is_homework: lesson.body.is_homework,
            steps: lesson.body.steps.clone(),
            own_outcomes: OnceCell::new(),
            drift: None,
            attempt: Attempt::default(),
            looked_ahead_at: None,
            next_step_at: None,
        }
    }

    /// With its texts in the pack's language.
    pub fn lesson<'a>(&self, pack: &'a Pack) -> &'a Lesson {
        pack.lessons.iter().find(|lesson| lesson.id == self.id).expect("an open lesson is listed")
    }

    /// How many steps have run. Saved work may come from a lesson that had more.
    pub fn position(&self, desk: &Desk) -> usize {
        desk.taken.len().min(self.steps.len())
    }

    pub fn step(&self, index: usize) -> Option<&Step> {
        self.steps.get(index)
    }

    pub fn present_step(&self, desk: &Desk) -> Option<&Step> {
        self.step(desk.taken.len())
    }

    /// The panel shows the last step's outcome beside the present step, so either may ask.
    pub fn needs(&self, desk: &Desk, asks: fn(&Step) -> bool) -> bool {
        let position = self.position(desk);
        self.steps.iter().take(position + 1).skip(position.saturating_sub(1)).any(asks)
    }

    /// It runs when the lesson opens.
    pub fn first_setup(&self) -> Vec<Job> {
        self.steps[0]
            .setup
            .iter()
            .filter(|_| self.steps[0].start.is_none())
            .map(|line| Job::setup(line))
            .collect()
    }

    /// A later setup runs with its step, or it would wipe out the last step's picture before anyone saw it.
    pub fn setup_of(&self, index: usize) -> &[String] {
        self.steps.get(index).filter(|step| index > 0 || step.start.is_some()).map_or(&[], |step| &step.setup)
    }

    /// `typed` is the step's command as the learner spelled it.
    pub fn jobs_of(&self, index: usize, typed: Option<Job>) -> Vec<Job> {
        let step = &self.steps[index];
        let mut jobs = Vec::from_iter(
            step.start.as_ref().map(|start| Job::deed(vec![RESET.into(), start.clients.to_string().into()])),
        );
        jobs.extend(self.setup_of(index).iter().map(|line| Job::setup(line)));
        jobs.extend(step.start.iter().flat_map(|start| &start.given).map(|line| Job::of_line(line)));
        jobs.extend(match Deed::read(&step.deed) {
            Some(Deed::Fill { key, count, bytes }) => Some(Job::fill(&key, count, bytes)),
            Some(_) => Some(Job::deed(step.deed.clone())),
            None => (!step.line.is_empty()).then(|| typed.unwrap_or_else(|| Job::of_line(&step.line))),
        });
        jobs
    }

    pub fn is_present_step(&self, job: &Job, desk: &Desk) -> bool {
        let is_its_own = |step: &Step| {
            step.client == desk.active.0 && !step.words.is_empty() && is_same_command(&job.words, &step.words)
        };
        job.times == 1 && self.present_step(desk).is_some_and(is_its_own)
    }

    pub fn apply(&self, record: &Rc<Record>, desk: &mut Desk) {
        match record.input {
            Input::Back(steps) => back(usize::try_from(steps).unwrap_or(0), desk),
            Input::Restore => self.restore(desk),
            _ => self.take_step(record, desk),
        }
        desk.effort += 1;
    }

    fn take_step(&self, record: &Rc<Record>, desk: &mut Desk) {
        let (id, index) = (record.client, desk.taken.len());
        make_way(record, desk);
        desk.look();
        let (before, starts) = (Desk { taken: Vec::new(), ..desk.clone() }, log_ends(desk));
        self.perform(index, record, desk);
        // Saved work may come from a lesson that had other steps.
        let own_jobs = self.step(index).map(|_| self.jobs_of(index, None));
        let is_same = |(job, own): (&Job, &Job)| is_same_command(&job.words, &own.words);
        let is_own = own_jobs
            .is_some_and(|own| own.len() == record.jobs.len() && record.jobs.iter().zip(&own).all(is_same));
        let differed = !is_own || (desk.has_strayed && self.report_difference(index, &starts, id, desk));

        // A phone shows one client, and the step is about the one that it woke.
        let woken = before
            .seats
            .iter()
            .find(|old| old.is_waiting() && desk.find_seat(old.id).is_some_and(|seat| !seat.is_waiting()));
        let is_command = self.step(index).is_some_and(|step| !step.line.is_empty());
        desk.active = match woken.filter(|_| is_command) {
            Some(seat) => seat.id,
            None if record.jobs.is_empty() => before.active,
            None => id,
        };
        let taken = Taken { before, starts, ends: log_ends(desk), ended_at: desk.now(), differed };
        desk.taken.push(Rc::new(taken));
        if let Some(next) = self.step(index + 1).filter(|next| !next.line.is_empty()) {
            desk.seat(ClientId(next.client));
        }
    }

    /// Does what the record holds, to its end.
    fn perform(&self, index: usize, record: &Rc<Record>, desk: &mut Desk) {
        let (id, mut has_strayed) = (record.client, desk.has_strayed);
        if let Some(clients) = record.jobs.first().and_then(clients_after_reset) {
            let known: Vec<ClientId> = desk.seats.iter().map(|seat| seat.id).collect();
            known.into_iter().chain((1..=clients).map(ClientId)).for_each(|id| _ = desk.reconnect(id));
            has_strayed = false;
        }
        if record.jobs.iter().any(|job| job.kind != Kind::Deed) {
            desk.apply(record);
        }
        let mut goal = desk.now();
        if let Some(deed) = deed_of(record) {
            let (input, jobs) = match deed {
                Deed::Skip(millis) => (Input::Skip(millis), Vec::new()),
                Deed::Crash => (Input::Crash, Vec::new()),
                Deed::Repeat(every, words) => (Input::Repeat(every), vec![Job::of_words(words)]),
                Deed::EndRepeat | Deed::Fill { .. } => (Input::EndRepeat, Vec::new()),
            };
            run_seat(id, desk);
            desk.apply(&unrecorded(id, input, jobs));
            goal = goal.saturating_add(if let Input::Skip(millis) = input { millis } else { 0 });
        }
        run_seat(id, desk);
        while desk.now() < goal && desk.work_once(goal) {}
        // Turns that fall on the skip's last moment belong to it.
        (1..=CLIENT_LIMIT)
            .map(ClientId)
            .filter(|_| deed_of(record).is_some())
            .for_each(|id| run_seat(id, desk));
        if self.step(index).is_some_and(|step| step.passes_wait && !step.line.is_empty()) {
            pass_wait(id, desk);
        }
        // What a setup clears away is no part of what comes next.
        if record.jobs.last().is_some_and(|job| job.kind == Kind::Setup) {
            desk.stage.drop_missing_keys();
        }
        desk.has_strayed = has_strayed;
    }

    /// Does the lesson's own step, with no snapshot.
    fn rehearse(&self, index: usize, desk: &mut Desk) -> Outcome {
        let record = self.own_record(index);
        make_way(&record, desk);
        let starts = log_ends(desk);
        self.perform(index, &record, desk);
        Outcome::of(&self.steps[index], &starts, desk)
    }

    fn own_record(&self, index: usize) -> Rc<Record> {
        unrecorded(ClientId(self.steps[index].client), Input::Step, self.jobs_of(index, None))
    }

    /// Plays the lesson to the same step on a new desk, out of sight.
    fn restore(&self, desk: &mut Desk) {
        let mut own = self.own_desk(desk.now());
        for (index, old) in desk.taken.iter().enumerate().take(self.steps.len()) {
            self.take_step(&self.own_record(index), &mut own);
            if let Some(taken) = own.taken.last_mut().and_then(Rc::get_mut) {
                (taken.starts, taken.ends) = (old.starts.clone(), log_ends(desk));
            }
        }
        desk.revert_to(&own);
        desk.taken = own.taken;
        desk.seat(desk.active).log.note(Note::plain(Text::Restored));
    }

    fn own_desk(&self, now: Millis) -> Desk {
        let mut desk = Desk::new(now);
        desk.apply(&unrecorded(desk.active, Input::Lines, self.first_setup()));
        run_seat(desk.active, &mut desk);
        Desk { has_strayed: false, ..desk }
    }

    /// Call it when the desk's work is done.
    pub fn look_ahead(&mut self, desk: &Desk) {
        if self.looked_ahead_at.replace(desk.effort) != Some(desk.effort) {
            self.drift = desk.has_strayed.then(|| self.find_drift(desk)).flatten();
            self.follow_attempt(desk);
        }
    }

    /// How long Play rests before this step. `None` where it stops: at the end, and at the exercises.
    pub fn reading_time(&self, position: usize, pack: &Pack) -> Option<Millis> {
        let steps = &self.lesson(pack).body.steps;
        let prose = &steps
            .get(position)
            .filter(|step| step.start.is_none() && step.ask.name().is_none())?
            .passage
            .prose;
        let Some(last) = position.checked_sub(1).map(|index| &steps[index]) else {
            return Some(MOTION_MILLIS);
        };
        let columns: usize =
            last.outcome.iter().chain(prose).flatten().map(|span| crate::picture::columns(span.text())).sum();
        Some(MOTION_MILLIS + MILLIS_PER_COLUMN * Millis::try_from(columns).unwrap_or(0))
    }
}

/// Names and keywords may be in any case.
fn is_same_command(typed: &Words, own: &Words) -> bool {
    let command = engine::find_command(own);
    let is_syntax = |index, word: &[u8]| {
        index == 0
            || command.is_some_and(|command| {
                index < command.name_words()
                    || command
                        .syntax
                        .split([' ', '|', '[', ']'])
                        .any(|part| part.as_bytes() == word && word.iter().all(u8::is_ascii_uppercase))
            })
    };
    let is_same = |(index, (typed, own)): (usize, (&Vec<u8>, &Vec<u8>))| {
        typed == own || (typed.eq_ignore_ascii_case(own) && is_syntax(index, own))
    };
    typed.len() == own.len() && typed.iter().zip(own).enumerate().all(is_same)
}

fn unrecorded(client: ClientId, input: Input, jobs: Vec<Job>) -> Rc<Record> {
    Rc::new(Record { number: usize::MAX, at: 0, client, joins: false, input, jobs })
}

fn deed_of(record: &Record) -> Option<Deed> {
    Deed::read(&record.jobs.last().filter(|job| job.kind == Kind::Deed)?.words)
}

fn clients_after_reset(job: &Job) -> Option<u32> {
    let [name, clients] = &job.words[..] else { return None };
    u32::try_from(engine::parse_integer(clients)?)
        .ok()
        .filter(|&clients| job.kind == Kind::Deed && name == RESET && clients <= CLIENT_LIMIT)
}

/// The lesson's commands come before whatever their client is waiting for.
fn make_way(record: &Record, desk: &mut Desk) {
    let sends = record.jobs.iter().any(|job| job.kind != Kind::Deed)
        || matches!(deed_of(record), Some(Deed::Repeat(..)));
    if sends && record.jobs.first().and_then(clients_after_reset).is_none() {
        desk.seat(record.client).drop_errand();
        pass_wait(record.client, desk);
        desk.cancel(record.client);
    }
}

fn run_seat(id: ClientId, desk: &mut Desk) {
    while desk.find_seat(id).is_some_and(|seat| seat.can_run()) {
        desk.run_next(id);
    }
}

/// Jumps to the end of the client's wait, if it has one.
fn pass_wait(id: ClientId, desk: &mut Desk) {
    if let Some(end) = desk.engine.end_of_wait(id) {
        while desk.seat(id).is_waiting() && desk.work_once(end) {}
    }
}

fn log_ends(desk: &Desk) -> LogEnds {
    desk.seats.iter().map(|seat| (seat.id, seat.log.next_number())).collect()
}

fn end_of(id: ClientId, ends: &LogEnds) -> u64 {
    ends.iter().find(|(other, _)| *other == id).map_or(0, |&(_, end)| end)
}

/// What each client's log has gained since.
fn logged_since<'a>(
    ends: &'a LogEnds,
    desk: &'a Desk,
) -> impl Iterator<Item = (ClientId, &'a Content)> + Clone {
    desk.seats.iter().flat_map(move |seat| {
        let entries = seat
            .log
            .entries()
            .iter()
            .filter(move |entry| entry.number >= end_of(seat.id, ends) && !entry.is_undone);
        entries.map(|entry| (seat.id, &entry.content))
    })
}

fn replies_since<'a>(
    ends: &'a LogEnds,
    desk: &'a Desk,
) -> impl Iterator<Item = (ClientId, &'a String)> + Clone {
    logged_since(ends, desk).filter_map(|(id, content)| {
        if let Content::Reply { text, .. } = content { Some((id, text)) } else { None }
    })
}

fn back(steps: usize, desk: &mut Desk) {
    let kept = desk.taken.len().saturating_sub(steps);
    let Some(taken) = desk.taken.drain(kept..).next() else { return };
    desk.revert_to(&taken.before);
    desk.seats.iter_mut().for_each(|seat| seat.log.undo_from(end_of(seat.id, &taken.starts)));
}
