//! Which command was running when the page crashed. The app is out of reach by then, so it is kept here.

use std::cell::RefCell;
use std::rc::Rc;

use super::Storage;
use crate::record::{JobKind, Record};

const NOTE: &str = "quicklist.fault";
/// A page that crashes this often before it has drawn anything stops restarting.
const RESTARTS: usize = 3;

thread_local! {
    /// A record, and the place of a job in it.
    static SUSPECT: RefCell<Option<(Rc<Record>, usize)>> = const { RefCell::new(None) };
}

/// What [`leave_note`] wrote.
pub(crate) struct CrashNote {
    /// The record's number and the job's place.
    place: Option<(usize, usize)>,
    pub line: Option<String>,
}

pub(crate) fn suspect(record: &Rc<Record>, place: usize) {
    SUSPECT.set(Some((record.clone(), place)));
}

/// Call it once all that has run is drawn.
pub fn acquit(tab: &dyn Storage) {
    if SUSPECT.take().is_some() {
        tab.remove(NOTE);
    }
}

/// Call it after a crash. Says whether a reload will go on without the command at fault.
pub fn leave_note(tab: &dyn Storage) -> bool {
    let earlier = tab.get(NOTE).unwrap_or_default();
    let note = SUSPECT.take().map_or_else(String::new, |(record, place)| {
        format!("{} {place} {}", record.number, shown_line(&record, place))
    });
    earlier.lines().count() < RESTARTS && tab.set(NOTE, &format!("{earlier}{note}\n"))
}

pub(crate) fn read_notes(tab: &dyn Storage) -> Vec<CrashNote> {
    let read = |note: &str| {
        let mut words = note.splitn(3, ' ');
        let mut number = || usize::try_from(words.next()?.parse::<i64>().ok()?).ok();
        CrashNote { place: number().zip(number()), line: words.next().map(String::from) }
    };
    tab.get(NOTE).unwrap_or_default().lines().map(read).collect()
}

impl CrashNote {
    pub fn leave_out(&self, records: &mut [Record]) {
        if let Some((number, place)) = self.place
            && let Some(record) = records.get_mut(number)
            && place < record.jobs.len()
            && self.line == Some(shown_line(record, place))
        {
            (record.jobs[place].kind, record.jobs[place].times) = (JobKind::Faulty, 1);
        }
    }
}

fn shown_line(record: &Record, place: usize) -> String {
    repl::visible(engine::inspect::start_of(record.jobs[place].line.as_bytes()))
}
