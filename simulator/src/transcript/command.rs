//! A transcript's commands, as the simulator takes them.

use engine::Words;

use crate::{Batch, JobView};

/// A command after a prompt, and what is printed under it.
#[derive(Clone, Debug)]
pub struct Exchange<'a> {
    pub line: usize,
    pub command: &'a str,
    pub printed: Vec<&'a str>,
    /// Only its shape can be compared.
    pub varies: bool,
    /// Real Redis would say something else.
    pub is_only_here: bool,
}

/// What a transcript's client sends.
#[derive(Clone, Default)]
pub struct TranscriptCommand<'a> {
    /// `None` for the command of a `@do`, and for the flush before an exercise.
    pub exchange: Option<Exchange<'a>>,
    pub(super) words: Words,
    pub(super) times: u32,
    pub(super) is_fill: bool,
}

impl TranscriptCommand<'_> {
    pub(super) fn once(words: Words) -> Self {
        Self { words, times: 1, ..Self::default() }
    }
}

impl Batch for TranscriptCommand<'_> {
    fn job(&self, index: usize) -> Option<JobView<'_>> {
        (index == 0).then_some(JobView { is_fill: self.is_fill, ..JobView::new(&self.words, self.times) })
    }
}
