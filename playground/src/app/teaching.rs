//! A teacher's actions, and the editor of their draft.

use engine::{Millis, Reply};
use repl::Answer;
use simulator::transcript::{compare, play};
use tutorials::{Flaw, Text, own};

use super::App;
use crate::classroom::draft::{self, Draft};
use crate::classroom::gradebook::Gradebook;
use crate::classroom::library::Library;
use crate::{SANDBOX, Teaching};

/// What the editor shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Editing<'a> {
    pub text: &'a str,
    /// What has been done in the sandbox since the last take. `None` in a lesson.
    pub recorded: Option<usize>,
    /// Why the last button did nothing, or why the draft is not stored.
    pub trouble: Option<Text>,
}

/// A draft that is a lesson.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    pub steps: usize,
    pub exercises: usize,
    /// The first wrong reply, or error that is not printed: its line, what to say, and the true reply.
    pub warning: Option<(usize, Text, String)>,
}

impl App {
    pub(super) fn teach(&mut self, teaching: Teaching, now: Millis) {
        match teaching {
            Teaching::RemoveLesson => {
                let id = self.session.lesson.clone();
                self.open(SANDBOX, None, now);
                self.remove_lesson(&id);
            }
            Teaching::ClearGradebook => self.gradebook = Gradebook::default(),
            Teaching::Mark(files) => self.mark_files(files),
            Teaching::NewStudent => self.forget_everything(now),
            _ => self.refusal = self.edit(teaching, now).err(),
        }
    }

    fn edit(&mut self, teaching: Teaching, now: Millis) -> Result<(), Text> {
        // Every change is stored at once, so a stored text that differs is another tab's, and newer.
        let is_newer = |stored: &Draft| {
            self.draft.as_ref().is_none_or(|own| !own.is_unstored && own.text != stored.text)
        };
        let newer = Draft::load(&*self.storages.browser).filter(is_newer);
        let is_stale = newer.is_some();
        let mut draft = newer.or(self.draft.take()).unwrap_or_default();
        let recording = Some(&self.session.timeline.workspace.observers.recording)
            .filter(|_| self.session.player.is_none());
        let count = recording.map_or(0, |recording| recording.count);
        if recording.is_some() {
            draft.follow(self.session.started_at(), count);
        }
        let all = || self.session.timeline.workspace.observers.recording.since(0);
        let mut outcome = Ok(());
        match teaching {
            Teaching::Edit(text) if !is_stale => draft.text = text,
            Teaching::CopyLesson => {
                draft = Draft { text: self.source_of_lesson().unwrap_or(draft.text), ..Draft::default() }
            }
            Teaching::TakeSteps | Teaching::TakeGoal | Teaching::TakeStart if count == 0 => {}
            Teaching::TakeSteps => outcome = draft.take_steps(&all(), &self.pack, now),
            Teaching::TakeGoal => outcome = draft.take_goal(&all(), &self.pack, now),
            Teaching::TakeStart => draft.taken = count,
            Teaching::SaveDraft { replaces } => {
                let namesakes = self.namesakes(&draft.text);
                if self.open_lesson(&draft.text, now).is_ok() && replaces {
                    namesakes.iter().for_each(|id| self.remove_lesson(id));
                }
            }
            _ => {}
        }
        draft.store(&*self.storages.browser);
        self.draft = Some(draft);
        outcome
    }

    /// Homework keeps its solutions to itself.
    fn source_of_lesson(&self) -> Option<String> {
        let lesson = self.lesson().filter(|lesson| !lesson.body.is_homework)?;
        let written = || simulator::transcript::with_replies(&own::write(lesson), self.session.started_at());
        Some(self.library.find(&lesson.id).map_or_else(written, |stored_lesson| stored_lesson.source()))
    }

    /// Says whether copying the present lesson would replace a draft that is kept nowhere else.
    pub fn has_unsaved_draft(&self) -> bool {
        let is_copy = |draft: &Draft| self.source_of_lesson().is_some_and(|source| source == draft.text);
        self.draft.as_ref().is_some_and(|draft| {
            !draft.text.trim().is_empty() && !self.library.has(&draft.text) && !is_copy(draft)
        })
    }

    /// The ids of the other lessons that have this one's title.
    pub fn namesakes(&self, source: &str) -> Vec<String> {
        let (id, title) = (Library::id_of(source), own::read(source, &self.pack).map(|lesson| lesson.title));
        self.library
            .0
            .iter()
            .filter(|it| it.id != id && title.as_ref() == Ok(&it.title))
            .map(|it| it.id.clone())
            .collect()
    }

    fn remove_lesson(&mut self, id: &str) {
        self.others.retain(|session| session.lesson != id || session.player.is_none());
        self.library.remove(id, &*self.storages.browser);
        self.library.list_in(&mut self.pack, &self.session.lesson);
    }

    pub fn editing(&self) -> Option<Editing<'_>> {
        let draft = self.draft.as_ref()?;
        let recorded = self
            .session
            .timeline
            .workspace
            .observers
            .recording
            .since(draft.taken)
            .iter()
            .filter(|recorded| draft::is_own_doing(recorded))
            .count();
        Some(Editing {
            text: &draft.text,
            recorded: self.session.player.is_none().then_some(recorded),
            trouble: draft.is_unstored.then_some(Text::DraftNotSaved).or(self.refusal),
        })
    }

    pub fn review(&self, source: &str) -> Result<Review, Flaw> {
        let lesson = own::read(source, &self.pack)?;
        let named = lesson.body.steps.iter().filter(|step| !step.name.is_empty()).count();
        let answers = play(source, self.session.started_at(), &mut |_| {});
        let first_error = answers.iter().find_map(|(exchange, answer)| {
            let Some(Answer::Replies(replies)) = answer.as_ref().filter(|_| exchange.printed.is_empty())
            else {
                return None;
            };
            let error = replies.iter().find(|reply| matches!(reply, Reply::Error(_)))?;
            Some((exchange.line, Text::GivesError, repl::print(error, repl::Style::Readable)))
        });
        let (_, wrong) = compare(&answers);
        let warning =
            wrong.into_iter().next().map(|wrong| (wrong.line, Text::TrueReply, wrong.actual)).or(first_error);
        Ok(Review { steps: named - lesson.exercises.len(), exercises: lesson.exercises.len(), warning })
    }
}
