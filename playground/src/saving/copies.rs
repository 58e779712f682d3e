//! The copies in the browser's storage, which all tabs share.

use engine::Millis;

use super::Storage;
use super::format::{self, Head};

pub(crate) const PREFIX: &str = "quicklist.work.";
/// Of each lesson, and of the sandbox. A new one takes the place of the oldest.
const KEPT_COPIES: usize = 10;

/// The copy that a tab writes to.
#[derive(Clone, Default)]
pub(crate) struct StoredCopy {
    pub name: String,
    /// How its text began when this tab last wrote or read it.
    pub head: String,
}

/// A copy, for a list of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedWork {
    pub name: String,
    /// When it was written, and its number of steps. `None` if it cannot be read.
    pub about: Option<(Millis, usize)>,
}

impl StoredCopy {
    pub fn is_own(&self, storage: &dyn Storage) -> bool {
        !self.head.is_empty() && storage.get(&self.name).is_some_and(|stored| stored.starts_with(&self.head))
    }

    /// Says whether it worked. A copy that another tab has written since is left to that tab.
    pub(super) fn write(&mut self, head: &Head, text: &str, storage: &dyn Storage) -> bool {
        let is_own = self.is_own(storage);
        let name = if is_own { self.name.clone() } else { new_name(&head.lesson, head.saved_at, storage) };
        if !storage.set(&name, text) {
            return false;
        }
        *self = Self { name, head: format::write_head(head) };
        if !is_own {
            let readable = list(&head.lesson, storage).into_iter().filter(|saved| saved.about.is_some());
            readable.skip(KEPT_COPIES).for_each(|oldest| storage.remove(&oldest.name));
        }
        true
    }
}

/// Newest first, and then those that cannot be read.
pub(crate) fn list(lesson: &str, storage: &dyn Storage) -> Vec<SavedWork> {
    let mut copies: Vec<SavedWork> = Vec::new();
    for name in storage.names().into_iter().filter(|name| name.starts_with(&prefix(lesson))) {
        let head = storage.get(&name).and_then(|text| format::read_head(&text));
        let about = head.map(|head| (head.saved_at, head.steps));
        copies.insert(copies.partition_point(|other| other.about > about), SavedWork { name, about });
    }
    copies
}

/// Puts a text that cannot be read where nothing will overwrite it.
pub(crate) fn set_aside(lesson: &str, text: &str, now: Millis, storage: &dyn Storage) {
    storage.set(&new_name(lesson, now, storage), text);
}

pub(crate) fn new_name(lesson: &str, now: Millis, storage: &dyn Storage) -> String {
    let mut names = (now..).map(|number| format!("{}{number}", prefix(lesson)));
    names.find(|name| storage.get(name).is_none()).unwrap_or_default()
}

fn prefix(lesson: &str) -> String {
    format!("{PREFIX}{lesson}.")
}
