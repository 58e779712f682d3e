//! The lessons that the learner has finished and the exercises that they have solved. All tabs add to it.

use tutorials::Lesson;

use crate::Storage;

pub(crate) const NAME: &str = "quicklist.progress";
const HEADER: &str = "quicklist-progress 1\n";

pub(crate) enum Achievement<'a> {
    Finished,
    /// By the exercise's name.
    Solved(&'a str),
}

/// A line for each achievement: a lesson's id, alone or with an exercise's name.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Progress(Vec<String>);

impl Progress {
    pub(crate) fn load(storage: &dyn Storage) -> Self {
        let mut progress = Self::default();
        progress.merge(&storage.get(NAME).unwrap_or_default());
        progress
    }

    pub(crate) fn merge(&mut self, stored: &str) {
        for line in stored.strip_prefix(HEADER).unwrap_or_default().lines().map(String::from) {
            if !self.0.contains(&line) {
                self.0.push(line);
            }
        }
    }

    pub(crate) fn as_stored(&self) -> String {
        HEADER.to_string() + &self.0.join("\n")
    }

    pub(crate) fn add(&mut self, lesson: &str, achievement: Achievement, storage: &dyn Storage) {
        let line = match achievement {
            Achievement::Finished => lesson.into(),
            Achievement::Solved(name) => format!("{lesson} {name}"),
        };
        if !self.0.contains(&line) {
            self.0.push(line);
            self.store(storage);
        }
    }

    /// With what other tabs have added. A later release's progress is left as it is.
    pub(crate) fn store(&mut self, storage: &dyn Storage) {
        let stored = storage.get(NAME).unwrap_or_else(|| HEADER.into());
        self.merge(&stored);
        if stored.starts_with(HEADER) {
            storage.set(NAME, &self.as_stored());
        }
    }

    pub fn is_finished(&self, lesson: &Lesson) -> bool {
        self.0.contains(&lesson.id)
    }

    pub fn solved(&self, lesson: &Lesson) -> usize {
        lesson.exercises.iter().filter(|name| self.0.contains(&format!("{} {name}", lesson.id))).count()
    }
}
