//! A shared computer: each learner takes their things along, brings them back, and leaves nothing behind.

use engine::Millis;
use tutorials::Text;

use super::App;
use crate::classroom::library::{self, StoredLesson};
use crate::classroom::{backup, draft};
use crate::history::History;
use crate::session::{Notice, Session};
use crate::switches::Switches;
use crate::{Progress, history, progress};

impl App {
    /// Progress, saved work and own lessons, as one file. Storage must be up to date for it.
    pub fn backup(&self) -> String {
        let lessons =
            self.library.0.iter().map(|it| (format!("{}{}", library::PREFIX, it.id), it.as_stored()));
        let work = self
            .others
            .iter()
            .chain([&self.session])
            .filter_map(|session| session.unstored_copy(&self.storages));
        let mut progress = Progress::load(&*self.storages.browser);
        progress.merge(&self.progress.as_stored());
        let draft =
            self.draft.iter().filter(|it| it.is_unstored).map(|it| (draft::NAME.into(), it.as_stored()));
        let history = self
            .storages
            .browser
            .get(history::NAME)
            .is_none()
            .then(|| (history::NAME.into(), self.history.as_stored()));
        let unstored = lessons
            .chain(work)
            .chain(draft)
            .chain(history)
            .chain([(progress::NAME.into(), progress.as_stored())]);
        backup::write(&*self.storages.browser, unstored.collect())
    }

    pub(super) fn import(&mut self, entries: Vec<(String, String)>, now: Millis) {
        let (storage, mut is_stored) = (&*self.storages.browser, true);
        for (name, text) in entries {
            if name == progress::NAME {
                self.progress.merge(&text);
                self.progress.store(storage);
            } else {
                StoredLesson::of_stored(&name, &text)
                    .into_iter()
                    .for_each(|stored_lesson| self.library.insert(stored_lesson));
                is_stored &= backup::add(&name, &text, storage);
            }
        }

        self.history = History::load(storage);
        // When these next open, they offer the work that has come.
        self.others.retain(|session| session.timeline.position().1 > 0);
        self.open(&self.session.lesson.clone(), None, now);
        self.session.notice =
            Some(Notice::Says(if is_stored { Text::Imported } else { Text::ImportNotSaved }));
    }

    pub(super) fn forget_everything(&mut self, now: Millis) {
        for storage in [&self.storages.tab, &self.storages.browser] {
            storage
                .names()
                .iter()
                .filter(|name| name.starts_with("quicklist."))
                .for_each(|name| storage.remove(name));
        }
        (self.progress, self.history, self.library, self.gradebook) = Default::default();
        (self.draft, self.others, self.prompts.replacement) = (None, Vec::new(), Some(String::new()));
        self.switches = Switches::load(&*self.storages.browser);
        let first = self.pack.lessons[0].id.clone();
        self.session = Session::visit(&first, None, &self.pack, &self.storages, &[], now);
        self.open(&first, None, now);
        self.session.notice = Some(Notice::Says(Text::Cleared));
    }
}
