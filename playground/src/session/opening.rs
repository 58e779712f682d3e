//! Where a session comes from (this tab, an earlier visit, a file, or nothing), and storing it.

use diagram::Zoom;
use engine::Millis;
use tutorials::{Flaw, Pack, Text};

use super::{Replay, Session};
use crate::lesson::Player;
use crate::record::{Input, Job, Record};
use crate::saving::copies::{self, StoredCopy};
use crate::saving::fault::CrashNote;
use crate::saving::format::{self, Head, Work};
use crate::saving::{Saver, Storages};
use crate::timeline::Timeline;
use crate::workspace::FIRST_CLIENT;

/// Redis's default of 8 KB would hide the quicklist until about the thousandth element.
const SANDBOX_SETUP: &str = "CONFIG SET list-max-listpack-size 3";

/// What the page says above the stage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// An earlier visit left work of so many steps.
    Offer(usize),
    StartedAfresh,
    /// Other work has been opened in place of the learner's.
    Replaced,
    /// No storage took the work that was replaced.
    EarlierNotSaved,
    /// A lesson's replay was stopped.
    Unfinished,
    NotSaved,
    Unreadable,
    /// A file or a link changed nothing.
    Refused(Flaw),
    /// Of several that were opened at once, each with its name.
    RefusedFiles(Vec<(String, Flaw)>),
    Says(Text),
    /// This is someone else's work, from a link.
    Shared,
    /// The page crashed, perhaps on this line, and has started again.
    Recovered(Option<String>),
    ClockPaused,
    Rewound,
}

impl Session {
    /// This tab's work if it has any, or else a new start, or the shared work, that offers the last visit's.
    pub fn visit(
        lesson: &str,
        shared: Option<(Work, &str)>,
        pack: &Pack,
        storages: &Storages,
        faults: &[CrashNote],
        now: Millis,
    ) -> Self {
        let (saver, text) = Saver::find(lesson, storages).unwrap_or_default();
        let mut work = format::read(&text).filter(|work| work.head.lesson == lesson);
        let is_spoilt = !text.is_empty() && work.as_ref().is_none_or(|work| !work.is_whole);
        let has_own_work = work.as_ref().is_some_and(|work| work.records.iter().any(|record| !record.joins));
        let (shared_work, shared) = shared.unzip();
        work = work.or(shared_work);
        if let Some(work) = &mut work {
            faults.iter().for_each(|fault| fault.leave_out(&mut work.records));
        }
        let mut session = Self::new(lesson, work, pack, now);
        (session.shared, session.notice) = (shared.map(String::from), shared.map(|_| Notice::Shared));
        if is_spoilt {
            copies::set_aside(lesson, &text, now, &*storages.browser);
            session.report_unreadable(&text);
        } else if has_own_work {
            session.saver = saver;
        } else if storages.tab.get(&saver.earlier).is_some() {
            (session.saver, session.notice) = (saver, Some(Notice::StartedAfresh));
        } else if let Some(newest) = copies::list(lesson, &*storages.browser).into_iter().next() {
            match newest.about {
                Some((_, steps)) => session.notice = Some(Notice::Offer(steps)),
                None => session.report_unreadable(&storages.browser.get(&newest.name).unwrap_or_default()),
            }
            session.saver.earlier = newest.name;
        }
        if let Some(fault) = faults.last() {
            session.notice = Some(Notice::Recovered(fault.line.clone()));
        }
        session
    }

    /// It goes on writing to that copy, unless a part would be lost so.
    pub fn of_copy(work: Work, text: &str, name: String, pack: &Pack, now: Millis) -> Self {
        let (head, is_whole) = (work.head.clone(), work.is_whole);
        let mut session = Self::new(&head.lesson, Some(work), pack, now);
        if is_whole {
            session.saver.copy = StoredCopy { name, head: format::write_head(&head) };
        } else {
            session.report_unreadable(text);
        }
        session
    }

    pub fn at_step(lesson: &str, position: usize, pack: &Pack, now: Millis) -> Self {
        let mut session = Self::new(lesson, None, pack, now);
        (0..position).for_each(|_| session.next_step());
        session.timeline.workspace.observers.stage.hold_still();
        session
    }

    fn new(lesson: &str, work: Option<Work>, pack: &Pack, now: Millis) -> Self {
        let place = pack.lessons.iter().position(|known| known.id == lesson);
        let player = place.map(|place| Player::new(&pack.lessons[place], place));
        let starts_paused = pack.lessons.iter().any(|known| known.id == lesson && known.body.is_paused);
        let (head, records) = work.map(|work| (work.head, work.records)).unzip();
        let records = records.unwrap_or_else(|| {
            let jobs = player.as_ref().map_or_else(|| vec![Job::setup(SANDBOX_SETUP)], Player::first_setup);
            vec![Record { number: 0, at: now, client: FIRST_CLIENT, joins: true, input: Input::Lines, jobs }]
        });
        let (done, clock) = head.as_ref().map_or((1, now), |head| (head.done, head.clock));
        let mut timeline = Timeline::new(records, done, clock, player.is_some());
        if head.is_none() {
            timeline.work(None, &mut || true);
        }
        Self {
            lesson: lesson.into(),
            link: None,
            shared: None,
            timeline,
            player,
            is_paused: head.as_ref().map_or(starts_paused, |head| head.is_paused),
            host_time: now,
            replay: head.as_ref().map(|head| Replay { active: Some(head.client), shows_motion: false }),
            details: head.as_ref().and_then(|head| head.details),
            zoom: head.map(|head| head.zoom).filter(|&zoom| zoom != Zoom::Nodes),
            filter: String::new(),
            saver: Saver::default(),
            notice: None,
            earlier_text: None,
            unreadable_text: String::new(),
            has_failed_to_save: false,
        }
    }

    pub fn start_afresh(&mut self, pack: &Pack, storages: &Storages, now: Millis) {
        if self.timeline.position().1 > 0 {
            let shared = self.shared.as_deref().and_then(format::read);
            self.give_way_to(Self::new(&self.lesson, shared, pack, now), Notice::StartedAfresh, storages);
        } else {
            self.notice = self.has_earlier_work().then_some(Notice::StartedAfresh);
        }
    }

    /// The present work, if there is any, becomes the other's earlier work.
    pub fn give_way_to(&mut self, mut other: Self, notice: Notice, storages: &Storages) {
        if self.timeline.position().1 > 0 {
            self.store(true, storages);
            let text = self.saver.text(&self.head());
            let name = self.saver.keep_as_earlier(&self.lesson, &text, storages);
            other.notice =
                other.notice.or(Some(if name.is_some() { notice } else { Notice::EarlierNotSaved }));
            (other.saver.earlier, other.earlier_text) = (name.unwrap_or_default(), Some(text));
        }
        *self = Self { link: self.link.take(), shared: self.shared.take(), ..other };
    }

    pub(super) fn has_earlier_work(&self) -> bool {
        !self.saver.earlier.is_empty() || self.earlier_text.is_some()
    }

    /// Its copy's name, and its text.
    pub fn earlier_work(&self, storages: &Storages) -> Option<(String, String)> {
        let text = self.earlier_text.clone().or_else(|| {
            [&storages.browser, &storages.tab].iter().find_map(|storage| storage.get(&self.saver.earlier))
        })?;
        Some((self.saver.earlier.clone(), text))
    }

    pub fn report_unreadable(&mut self, text: &str) {
        (self.notice, self.unreadable_text) = (Some(Notice::Unreadable), text.into());
    }

    pub fn download(&self) -> String {
        match (&self.notice, &self.earlier_text) {
            (Some(Notice::Unreadable), _) => self.unreadable_text.clone(),
            (Some(Notice::EarlierNotSaved), Some(text)) => text.clone(),
            _ => self.download_work(),
        }
    }

    /// A failure is reported once, until storing has worked again.
    pub fn store(&mut self, is_leaving: bool, storages: &Storages) {
        if let Some(first) = self.timeline.poll_change() {
            self.saver.rewrite(self.timeline.records(), first);
        }
        let head = self.head();
        let has_failed = !self.saver.store(&head, is_leaving, storages) && head.steps > 0;
        if std::mem::replace(&mut self.has_failed_to_save, has_failed) != has_failed {
            self.notice.take_if(|notice| *notice == Notice::NotSaved);
            let graver = self.notice.take_if(|notice| *notice == Notice::EarlierNotSaved);
            self.notice = graver.or(has_failed.then_some(Notice::NotSaved)).or(self.notice.take());
        }
    }

    pub(super) fn head(&self) -> Head {
        Head {
            lesson: self.lesson.clone(),
            saved_at: self.host_time,
            steps: self.timeline.position().1,
            done: self.timeline.target(),
            clock: self.timeline.clock(),
            is_paused: self.is_paused,
            client: self.replay.and_then(|replay| replay.active).unwrap_or(self.timeline.workspace.active()),
            zoom: self.zoom.unwrap_or(Zoom::Nodes),
            details: self.details,
        }
    }
}
