//! An engine with its clients, and the logs and stage that show what they do. The same records at the
//! same times give the same desk, however the work is sliced, and a clone is a whole snapshot.

mod log;
mod minutes;
mod repeater;
mod run;
mod seat;
mod taking;

use std::rc::Rc;

use engine::trace::Tracing;
use engine::{ClientId, Engine, Limits, Millis};
pub use log::{Content, Entry, Log};
pub(crate) use minutes::{Minute, Minutes};
use repeater::Repeater;
pub use repeater::Tally;
use seat::Errand;
pub(crate) use seat::Seat;
use tutor::Adviser;
pub(crate) use tutor::Note;
use tutorials::Text;

use crate::lesson::Taken;
use crate::stage::{Cause, Stage};
use crate::timeline::{Input, Record};

/// What a cheap phone can spare.
const DATA_BYTES: usize = 64 << 20;
/// One command cannot be run in slices, so its size bounds how long the page can stand still.
const COMMAND_WORDS: usize = 100_000;
/// Nor can EXEC.
const QUEUED_COMMANDS: usize = 20_000;

pub(crate) const FIRST_CLIENT: ClientId = ClientId(1);

#[derive(Clone)]
pub(crate) struct Desk {
    pub engine: Engine,
    pub stage: Stage,
    /// In order of number, and never empty.
    pub seats: Vec<Seat>,
    /// The stage shows this client's database.
    pub active: ClientId,
    /// A lesson's steps that have run.
    pub taken: Vec<Rc<Taken>>,
    /// Since the lesson's start, or its exercise's, the learner or the running clock has done something.
    pub has_strayed: bool,
    pub adviser: Adviser,
    pub minutes: Minutes,
    pub commands_run: i64,
    /// Roughly how long all the work so far took, in small commands.
    pub effort: usize,
    /// Someone will see what happens now, so it is worth preparing its motion.
    pub is_watched: bool,
    /// `clear` leaves the logs alone.
    pub keeps_logs: bool,
}

impl Desk {
    pub fn new(now: Millis) -> Self {
        let mut engine = Engine::with_limits(Limits {
            data_bytes: DATA_BYTES,
            command_words: COMMAND_WORDS,
            queued_commands: QUEUED_COMMANDS,
            ..Limits::default()
        });
        engine.handle_time(now);
        engine.set_tracing(Tracing::Events);
        Self {
            engine,
            stage: Stage::default(),
            seats: vec![Seat::new(FIRST_CLIENT)],
            active: FIRST_CLIENT,
            taken: Vec::new(),
            has_strayed: false,
            adviser: Adviser::default(),
            minutes: Minutes::default(),
            commands_run: 0,
            effort: 0,
            is_watched: true,
            keeps_logs: false,
        }
    }

    pub fn now(&self) -> Millis {
        self.engine.now()
    }

    /// The active client's.
    pub fn database(&self) -> engine::inspect::DatabaseView<'_> {
        self.engine.database(self.engine.client(self.active).database)
    }

    pub fn bytes(&self) -> usize {
        self.engine.memory() + self.seats.iter().map(|seat| seat.log.bytes()).sum::<usize>()
    }

    pub fn find_seat(&self, id: ClientId) -> Option<&Seat> {
        self.seats.iter().find(|seat| seat.id == id)
    }

    /// A client that is not there yet joins.
    pub fn seat(&mut self, id: ClientId) -> &mut Seat {
        let place = self.seats.partition_point(|seat| seat.id < id);
        if self.find_seat(id).is_none() {
            self.seats.insert(place, Seat::new(id));
            self.engine.handle_connect(id, String::new(), String::new());
            self.share_out_logs();
        }
        &mut self.seats[place]
    }

    fn share_out_logs(&mut self) {
        let sharers = self.seats.len();
        self.seats.iter_mut().for_each(|seat| seat.log.share_among(sharers));
    }

    /// Only lines up the jobs. [`Self::work_once`] runs them.
    pub fn apply(&mut self, record: &Rc<Record>) {
        let (id, now) = (record.client, self.now());
        (self.active, self.effort) = (id, self.effort + 1);
        let database = self.engine.client(id).database;
        self.adviser.start_input();
        self.has_strayed |= record.number > 0;
        let seat = self.seat(id);
        match record.input {
            Input::Lines | Input::Step => seat.errand = Errand::of(record),
            Input::Repeat(every) => {
                seat.repeater = Some(Repeater::new(record, every, now, database));
                self.minutes.add(Minute::Repeat(record.clone()));
                self.fire_repeaters();
            }
            Input::EndRepeat => {
                seat.repeater = None;
                self.minutes.add(Minute::EndRepeat(id));
            }
            Input::Cancel => self.cancel(id),
            Input::Stop(_) => {
                self.seats.iter_mut().filter(|seat| seat.can_run()).for_each(Seat::drop_errand);
                self.tell_stage(Some(Cause::default()));
            }
            Input::Crash => self.crash(id),
            // The first client has no way to leave.
            Input::Leave if id == FIRST_CLIENT => self.crash(id),
            Input::Leave => {
                self.reconnect(id);
                self.seats.retain(|seat| seat.id != id);
                self.active = FIRST_CLIENT;
                self.share_out_logs();
            }
            Input::Skip(millis) => {
                seat.log.note(Note::with_value(Text::ClockSkipped, &(millis / 1000)));
                // The last command's marks would read as the work of the time that has passed.
                self.tell_stage(Some(Cause::default()));
            }
            Input::Join | Input::Back(_) | Input::Restore | Input::Hint | Input::Pick(_) => {}
        }
    }

    /// Gives the client's wait up, and whatever it had lined up.
    pub fn cancel(&mut self, id: ClientId) {
        if self.engine.waiter(id).is_some() {
            self.minutes.add(Minute::Disconnect(id));
        }
        self.engine.cancel_wait(id);
        let seat = self.seat(id);
        if seat.wait.take().is_some() {
            seat.log.note(Note::plain(Text::WaitCancelled));
        }
        seat.drop_errand();
    }

    fn crash(&mut self, id: ClientId) {
        let fate = self.seat(id).holding.take().and_then(|taking| taking.note_after_crash(self.database()));
        let log = &mut self.reconnect(id).log;
        [Note::plain(Text::ClientCrashed)].into_iter().chain(fate).for_each(|note| log.note(note));
    }

    /// The client keeps only its log.
    pub fn reconnect(&mut self, id: ClientId) -> &mut Seat {
        self.engine.handle_disconnect(id);
        self.minutes.add(Minute::Disconnect(id));
        let seat = self.seat(id);
        *seat = Seat { log: std::mem::take(&mut seat.log), ..Seat::new(id) };
        seat
    }

    pub fn has_work(&self, goal: Millis) -> bool {
        self.seats.iter().any(Seat::can_run) || self.next_event().is_some_and(|time| time <= goal)
    }

    /// Runs one command, or else moves the clock to the next event before `goal`. Says whether there
    /// was anything to do. So the clock stands still while commands run.
    pub fn work_once(&mut self, goal: Millis) -> bool {
        if let Some(id) = self.seats.iter().find(|seat| seat.can_run()).map(|seat| seat.id) {
            self.run_next(id);
        } else if self.now() < goal {
            let due = self.next_event().map(|time| time.min(goal));
            due.inspect(|time| self.minutes.add(Minute::Pass(time - self.engine.now())));
            self.has_strayed |= due.is_some();
            self.engine.handle_time(due.unwrap_or(goal));
            self.deliver_notices(None);
            self.tell_stage(None);
            self.fire_repeaters();
        } else {
            return false;
        }
        true
    }

    /// When something next happens by itself.
    pub fn next_event(&self) -> Option<Millis> {
        let repeats = self.seats.iter().filter_map(|seat| seat.repeater.as_ref()).map(|it| it.next_at);
        repeats.chain(self.engine.poll_deadline()).min().map(|time| time.max(self.now().saturating_add(1)))
    }

    fn fire_repeaters(&mut self) {
        let now = self.now();
        self.seats.iter_mut().for_each(|seat| seat.repeat_if_due(now));
    }

    /// Brings the drawings up to date.
    pub fn look(&mut self) {
        self.stage.look(&self.engine, self.engine.client(self.active).database);
    }

    /// Takes another desk's data and waits, and keeps its own logs and counts.
    pub fn revert_to(&mut self, other: &Self) {
        let own_seats = std::mem::replace(&mut self.seats, other.seats.clone());
        (self.engine, self.stage, self.active) = (other.engine.clone(), other.stage.clone(), other.active);
        (self.has_strayed, self.minutes) = (other.has_strayed, other.minutes.clone());
        self.stage.hold_still();
        for own in own_seats {
            if !own.log.entries().is_empty() || other.find_seat(own.id).is_some() {
                self.seat(own.id).log = own.log;
            }
        }
    }
}
