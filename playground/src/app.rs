//! The page's whole state, and every way to change it.

use engine::Millis;
use tutorials::{Pack, Text};

use crate::history::History;
use crate::picture::{Detail, Look};
use crate::session::{Activity, Log, Note, Session};
use crate::stage::{Stage, Viewport};
use crate::{Panel, Route, SANDBOX};

pub enum Action {
    /// One typed line, or several pasted ones.
    Submit(String),
    /// Ends a wait, and drops whatever has not run yet.
    Cancel,
    /// The arrow keys. `Older` carries what is in the prompt.
    Older(String),
    Newer,
    /// Puts a line in the prompt.
    Suggest(String),

    Next,
    Back,
    TogglePlay,
    RestoreLesson,

    /// The language to speak, if it changes, and the lesson that the address names, if any.
    Open {
        pack: Option<Pack>,
        lesson: Option<String>,
    },
    ToggleDetails,
    Resize(Viewport),
    /// Something failed in the browser, and the learner should know.
    Report(Text),
    /// Only time has passed.
    Wake,
}

pub struct App {
    pack: Pack,
    viewport: Viewport,
    /// It keeps its data while a lesson is open.
    sandbox: Session,
    lesson: Option<Session>,
    history: History,
    next_draft: Option<String>,
    /// Rises whenever all that is shown may have changed.
    epoch: u32,
}

impl App {
    /// Starts in the sandbox, which replays `saved`: what [`App::poll_saved`] last gave.
    pub fn new(pack: Pack, viewport: Viewport, saved: Option<&str>, now: Millis) -> Self {
        let history = History::default();
        Self {
            pack,
            viewport,
            sandbox: Session::sandbox(saved, now),
            lesson: None,
            history,
            next_draft: None,
            epoch: 0,
        }
    }

    /// Long work stops when `has_time` says no, and goes on at the next action.
    pub fn handle(&mut self, action: Action, now: Millis, has_time: &mut dyn FnMut() -> bool) {
        let session = self.lesson.as_mut().unwrap_or(&mut self.sandbox);
        session.read_clock(now);
        match action {
            Action::Submit(text) => {
                if session.submit(&text) {
                    repl::lines(&text).for_each(|line| self.history.add(line));
                    self.next_draft = Some(String::new());
                }
            }
            Action::Cancel => session.cancel(),
            Action::Older(in_prompt) => self.next_draft = self.history.older(in_prompt),
            Action::Newer => self.next_draft = self.history.newer(),
            Action::Suggest(line) => self.next_draft = Some(line),
            Action::Next => session.steer(|player, desk| player.next(desk)),
            Action::Back => session.steer(|player, desk| player.back(desk)),
            Action::TogglePlay => session.toggle_play(),
            Action::RestoreLesson => session.steer(|player, desk| player.restore(desk)),
            Action::Open { pack, lesson } => self.open(pack, lesson.as_deref(), now),
            Action::ToggleDetails => {
                session.desk.details = Some(session.detail(self.viewport) != Detail::Everything)
            }
            Action::Resize(viewport) => self.viewport = viewport,
            Action::Report(text) => session.desk.log.note(Note::plain(text)),
            Action::Wake => {}
        }
        self.lesson.as_mut().unwrap_or(&mut self.sandbox).work(&self.pack, has_time);
    }

    fn open(&mut self, pack: Option<Pack>, wanted: Option<&str>, now: Millis) {
        self.epoch += 1;
        if let Some(pack) = pack {
            self.pack = pack;
        }
        if wanted == Some(SANDBOX) {
            self.lesson = None;
            return self.sandbox.read_clock(now);
        }
        let found = self.pack.lessons.iter().position(|lesson| Some(lesson.id.as_str()) == wanted);
        let index = found.unwrap_or(0);
        // A change of language keeps the step and the data.
        if self.session().player.as_ref().is_none_or(|player| player.lesson_index != index) {
            self.lesson = Some(Session::lesson(&self.pack, index, now));
        }
        if let (Some(session), Some(_), None) = (&mut self.lesson, wanted, found) {
            session.desk.log.note(Note::plain(Text::NoSuchLesson));
        }
    }

    fn session(&self) -> &Session {
        self.lesson.as_ref().unwrap_or(&self.sandbox)
    }

    /// Milliseconds until [`Action::Wake`] is due.
    pub fn poll_wake(&self) -> Option<Millis> {
        self.session().time_to_wake()
    }

    /// Text that should replace what is in the prompt.
    pub fn poll_draft(&mut self) -> Option<String> {
        self.next_draft.take()
    }

    /// The sandbox as text to store, if it has changed.
    pub fn poll_saved(&mut self) -> Option<&str> {
        self.sandbox.poll_journal()
    }

    pub fn epoch(&self) -> u32 {
        self.epoch
    }

    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    pub fn route(&self) -> Route {
        let lesson = self
            .session()
            .player
            .as_ref()
            .map_or(SANDBOX, |player| &self.pack.lessons[player.lesson_index].id);
        Route { language: self.pack.code.clone(), lesson: lesson.into() }
    }

    /// `None` in the sandbox.
    pub fn panel(&self) -> Option<Panel> {
        self.session().player.as_ref().map(|player| Panel::of(player, &self.pack))
    }

    pub fn log(&self) -> &Log {
        &self.session().desk.log
    }

    pub fn activity(&self) -> Activity {
        self.session().activity()
    }

    pub fn stage(&self) -> &Stage {
        &self.session().desk.stage
    }

    pub fn look(&self) -> Look<'_> {
        Look { pack: &self.pack, viewport: self.viewport, detail: self.session().detail(self.viewport) }
    }
}
