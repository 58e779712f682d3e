//! A session's work as text for another browser.

use engine::Millis;

use super::Session;
use crate::SANDBOX;
use crate::saving::format::{self, Head};
use crate::saving::{Storages, copies};

impl Session {
    pub fn started_at(&self) -> Millis {
        self.timeline.records()[0].at
    }

    pub fn download_work(&self) -> String {
        self.saver.text(&self.portable_head())
    }

    /// What was undone may be what its author did not want seen.
    pub fn as_shared(&self) -> String {
        let (head, records) = (self.portable_head(), self.timeline.records());
        let clock = records.get(head.done).map_or(head.clock, |undone| undone.at);
        let mut text =
            format::write_head(&Head { steps: self.timeline.position().0, saved_at: clock, clock, ..head });
        records[..self.timeline.target()].iter().for_each(|record| format::write_record(record, &mut text));
        text
    }

    /// Shared work opens elsewhere as a sandbox.
    fn portable_head(&self) -> Head {
        Head { lesson: if self.player.is_some() { &self.lesson } else { SANDBOX }.into(), ..self.head() }
    }

    /// A name and a text, if there is work that the browser's storage has no copy of.
    pub fn unstored_copy(&self, storages: &Storages) -> Option<(String, String)> {
        let lacks_one = self.has_failed_to_save || !self.saver.copy.is_own(&*storages.browser);
        let name = || copies::new_name(&self.lesson, self.host_time, &*storages.browser);
        (lacks_one && self.timeline.position().1 > 0).then(|| (name(), self.saver.text(&self.head())))
    }
}
