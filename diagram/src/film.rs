//! One change of a value, step by step.

use engine::trace::Event;

use crate::{Frame, Scene};

#[derive(Clone, Copy)]
pub struct Film<'a> {
    pub whole: Scene<'a>,
    /// How the value stood after so many of the events, in order. Without any, there are no steps.
    pub between: &'a [(usize, Frame)],
}

impl<'a> Film<'a> {
    pub fn steps(&self) -> usize {
        self.frames().len().saturating_sub(1)
    }

    /// What happens in one step. Step 0 is the value before the change, and past the last comes all of it.
    pub fn scene(&self, step: Option<usize>) -> Scene<'a> {
        let of_step = |step: usize| {
            let frames = self.frames();
            let (&(start, before), &(end, now)) = frames.get(step.saturating_sub(1)).zip(frames.get(step))?;
            Some(Scene { before, now, events: &self.whole.events[start..end] })
        };
        step.and_then(of_step).unwrap_or(self.whole)
    }

    /// From before the change to after it, each with the number of events before it.
    fn frames(&self) -> Vec<(usize, Option<&'a Frame>)> {
        let Scene { before, now, events } = self.whole;
        let has_start = events.first().is_some_and(|first| before.is_some() || *first == Event::KeyCreated);
        if self.between.is_empty() || !has_start {
            return Vec::new();
        }
        // A value that is empty for a moment has no drawing.
        let between = self.between.iter().filter(|(count, frame)| *count < events.len() && frame.cells() > 0);
        let mut frames = vec![(0, before)];
        frames.extend(between.map(|(count, frame)| (*count, Some(frame))));
        frames.dedup_by_key(|(count, _)| *count);
        frames.push((events.len(), now));
        frames
    }
}
