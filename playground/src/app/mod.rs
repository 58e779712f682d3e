//! The page's whole state: a session for the sandbox and for each lesson that has been opened.

mod computer;
mod opening;
mod sharing;
mod showing;
mod teaching;

use engine::{ClientId, MEGABYTE, Millis};
pub use opening::File;
pub use sharing::Parcel;
pub use teaching::{Editing, Review};
use tutorials::{Pack, Text};

use crate::classroom::draft::Draft;
use crate::classroom::gradebook::Gradebook;
use crate::classroom::library::Library;
use crate::history::History;
use crate::presenter::Presenter;
use crate::record::Input;
use crate::saving::Storages;
use crate::saving::fault::{self, Fault};
use crate::session::Session;
use crate::switches::{Switch, Switches};
use crate::workspace::Workspace;
use crate::{Action, Progress, Route, SANDBOX};
use diagram::Detail;
use diagram::Viewport;

pub struct App {
    pack: Pack,
    viewport: Viewport,
    storages: Storages,
    session: Session,
    /// Their clocks stand still.
    others: Vec<Session>,
    history: History,
    switches: Switches,
    progress: Progress,
    presenter: Presenter,
    library: Library,
    /// Loaded when the editor first opens.
    draft: Option<Draft>,
    /// Why the editor's last button did nothing.
    refusal: Option<Text>,
    gradebook: Gradebook,
    shows_gradebook: bool,
    is_embedded: bool,
    /// For the first address that is opened.
    faults: Vec<Fault>,
    /// A file for a lesson that has yet to be fetched, and the address that will fetch it.
    awaited_work: Option<String>,
    next_route: Option<Route>,
    /// What is in the active prompt.
    typed: String,
    next_draft: Option<String>,
    /// The prompt holds a tapped command, unchanged.
    holds_suggestion: bool,
    /// Rises whenever all that is shown may have changed.
    epoch: u32,
}

impl App {
    /// No saved work that a browser could hold is longer.
    pub const FILE_BYTES: usize = 32 * MEGABYTE;
    /// So many files, or links in one, open at once.
    pub const FILE_LIMIT: usize = crate::classroom::link::FILE_LIMIT;

    /// Nothing runs until the first action.
    pub fn new(pack: Pack, lesson: &str, viewport: Viewport, storages: Storages, now: Millis) -> Self {
        let faults = fault::read_notes(&*storages.tab);
        let session = Session::visit(known_or_first(lesson, &pack), None, &pack, &storages, &faults, now);
        Self {
            history: History::load(&*storages.browser),
            switches: Switches::load(&*storages.browser),
            progress: Progress::load(&*storages.browser),
            presenter: Presenter::default(),
            library: Library::load(&*storages.browser),
            draft: None,
            refusal: None,
            gradebook: Gradebook::default(),
            shows_gradebook: false,
            is_embedded: false,
            faults,
            awaited_work: None,
            next_route: None,
            typed: String::new(),
            pack,
            viewport,
            storages,
            session,
            others: Vec::new(),
            next_draft: None,
            holds_suggestion: false,
            epoch: 0,
        }
    }

    /// Long work stops when `has_time` says no, and goes on at the next action.
    pub fn handle(&mut self, action: Action, now: Millis, has_time: &mut dyn FnMut() -> bool) {
        self.follow_prompt(&action);
        let is_leaving = matches!(action, Action::Leave);
        self.session.read_clock(now, has_time);
        self.perform(action, now);
        self.session.play_if_due(&self.pack);
        // Stored before it runs, so that a crash loses no more than the command at fault.
        self.session.store(is_leaving, &self.storages);
        self.session.work(has_time);
        if self.gradebook.left() > 0 {
            self.gradebook.work(&self.pack, has_time);
        }
        if let Some(draft) =
            self.draft.as_mut().filter(|_| self.session.player.is_none() && !self.session.timeline.is_busy())
        {
            draft
                .follow(self.session.started_at(), self.session.timeline.workspace.observers.recording.count);
        }
        if let Some(draft) = &self.next_draft {
            self.typed.clone_from(draft);
        }
        self.session.preview(&self.typed);
        if let Some(achievement) = self
            .session
            .player
            .as_ref()
            .and_then(|player| player.achievement(&self.session.timeline.workspace))
        {
            self.progress.add(&self.session.lesson, achievement, &*self.storages.browser);
        }
    }

    fn perform(&mut self, action: Action, now: Millis) {
        let is_half_step = match action {
            Action::Next => self.projected_panel().is_some_and(|panel| !self.presenter.next(&panel)),
            Action::Back => self.projected_panel().is_some_and(|panel| !self.presenter.back(&panel)),
            _ => false,
        };
        let session = &mut self.session;
        match action {
            _ if is_half_step => {}
            Action::Submit(text) if is_link(&text) => {
                self.next_draft = Some(String::new());
                self.open_files(vec![(self.pack.text(Text::Link).into(), Ok(text))], now);
            }
            Action::Submit(text) => {
                if let Some(lines) = session.submit(&text, self.switches.is_on(Switch::Strict)) {
                    self.history.add(&lines, &*self.storages.browser);
                    self.next_draft = Some(String::new());
                }
            }
            Action::Fix(line) => {
                self.history.add(&session.fix(&line).unwrap_or_default(), &*self.storages.browser)
            }
            Action::Cancel => session.cancel(),
            // Play would otherwise run the step that the learner is about to run.
            Action::Edit(line) => {
                self.typed = line;
                session.pause();
            }
            Action::Older(_) | Action::Newer | Action::SearchHistory(_) => session.pause(),
            Action::Suggest(_) => session.turn_to_step(),

            Action::Next => session.next_step(),
            Action::Back => session.go_back(1),
            Action::TogglePlay => session.toggle_play(&self.pack),
            Action::Choose(place) => session.choose(place),
            Action::AskForHint => session.ask_for_hint(),
            Action::Retry => session.retry(),
            Action::RestoreLesson => session.steer(Input::Restore),

            Action::Undo if session.timeline.position().0 > 0 => {
                session.seek(session.timeline.position().0 - 1)
            }
            Action::Undo | Action::Continue => self.open_work_from_before(now),
            Action::Redo => session.seek(session.timeline.position().0 + 1),
            Action::Seek(steps) => session.seek(steps),
            Action::ToggleClock => session.is_paused = !session.is_paused,
            Action::SkipTime(millis) => session.skip_time(millis),

            Action::Activate(client) => {
                self.typed.clear();
                session.activate(ClientId(client));
            }
            Action::AddClient => session.add_client(),
            Action::CloseClient => session.act(Input::Leave),
            Action::CrashClient => session.act(Input::Crash),
            Action::PushFromAnother => session.push_from_another(),
            Action::Repeat { line, every } => session.repeat(&line, every),
            Action::EndRepeat => session.act(Input::EndRepeat),

            Action::SetNodeSize(size) => session.set_node_size(size),
            Action::Rebuild(key) => session.rebuild(&key),
            Action::Fill { key, count, bytes } => session.fill(&key, count, bytes),

            Action::ToggleDetails => {
                session.details = Some(session.detail(self.viewport) != Detail::Everything)
            }
            Action::Toggle(switch) => self.switches.toggle(switch, &*self.storages.browser),
            Action::Focus(key) => session.timeline.workspace.observers.stage.set_focus(key),
            Action::SetZoom(zoom) => session.zoom = Some(zoom),
            Action::Filter(text) => session.filter = text,
            Action::GoTo(key, index) => {
                let Workspace { simulator, observers, .. } = &mut session.timeline.workspace;
                if !observers.stage.go_to(&key, index, simulator.database_of(observers.active)) {
                    session.note(Text::IndexOutOfRange);
                }
            }
            Action::PointAt(line) => session.timeline.workspace.observers.stage.point_at(line),
            Action::ShowMoment(key, moment) => {
                session.timeline.workspace.observers.stage.show_step(&key, moment)
            }

            Action::StartAfresh => {
                self.epoch += 1;
                session.start_afresh(&self.pack, &self.storages, now);
            }
            Action::OpenSaved(name) => {
                self.open_work(&self.storages.browser.get(&name).unwrap_or_default(), name, now)
            }
            Action::DeleteSaved(name) => self.storages.browser.remove(&name),
            Action::OpenFiles(files) => self.open_files(files, now),
            Action::Teach(teaching) => self.teach(teaching, now),
            Action::DismissNotice => session.notice = None,

            Action::Open { pack, route, body } => {
                if let Some(pack) = pack {
                    self.pack = pack;
                }
                body.map(|bytes| self.pack.add_lesson(&route.lesson, &bytes));
                self.go_to(&route, now);
            }
            Action::AddLesson(language, id, bytes) if language == self.pack.code => {
                _ = self.pack.add_lesson(&id, &bytes)
            }
            Action::AddReference(language, bytes) if language == self.pack.code => {
                self.pack.add_reference(&bytes)
            }
            Action::Resize(viewport) => self.viewport = viewport,
            Action::Report(text) => session.note(text),
            Action::AddReference(..) | Action::AddLesson(..) | Action::Leave | Action::Wake => {}
        }
    }

    fn follow_prompt(&mut self, action: &Action) {
        self.next_draft = match action {
            Action::Suggest(line) => Some(line.clone()),
            Action::Older(in_prompt) => self.history.older(in_prompt, false),
            Action::SearchHistory(in_prompt) => self.history.older(in_prompt, true),
            Action::Newer => self.history.newer(),
            Action::Edit(_) | Action::Submit(_) => None,
            // Left in the prompt, a step's command would run a second time.
            Action::Next | Action::Back | Action::TogglePlay | Action::Open { .. } => {
                self.holds_suggestion.then(String::new)
            }
            _ => return,
        };
        self.holds_suggestion = matches!(action, Action::Suggest(_));
    }

    /// Milliseconds until [`Action::Wake`] is due.
    pub fn poll_wake(&self) -> Option<Millis> {
        if self.gradebook.left() > 0 { Some(0) } else { self.session.time_to_wake() }
    }

    /// Text that should replace what is in the active client's prompt.
    pub fn poll_draft(&mut self) -> Option<String> {
        self.next_draft.take()
    }

    /// An address that the page should go to.
    pub fn poll_route(&mut self) -> Option<Route> {
        self.next_route.take()
    }

    /// Says whether hand-ins have just come.
    pub fn poll_gradebook(&mut self) -> bool {
        std::mem::take(&mut self.shows_gradebook)
    }
}

/// No command starts so.
fn is_link(text: &str) -> bool {
    let first = text.split_ascii_whitespace().next().unwrap_or_default();
    first.contains("#lang=") || first.contains("#lesson=")
}

fn known_or_first<'a>(wanted: &str, pack: &'a Pack) -> &'a str {
    let mut ids = pack
        .lessons
        .iter()
        .filter(|lesson| !lesson.body.steps.is_empty())
        .map(|lesson| lesson.id.as_str())
        .chain([SANDBOX]);
    ids.find(|&id| id == wanted).unwrap_or(&pack.lessons[0].id)
}
