//! The events from which exports and recorded lessons are written, in the order that they happened.

use std::rc::Rc;

use simulator::Event;

use crate::record::Record;

#[derive(Clone)]
pub(crate) struct Recorded {
    pub event: Event<Record>,
    /// A job's repeats in a row are one entry.
    pub times: u32,
}

/// Newest first, so that a snapshot shares all of it.
#[derive(Clone, Default)]
pub(crate) struct Recording {
    last: Option<Rc<(Recorded, Recording)>>,
    /// A stored draft says how far it has got by this, so what is counted must not change.
    pub count: usize,
}

impl Recording {
    /// It keeps what the clients did. Replies and turns follow from that.
    pub fn observe(&mut self, event: &Event<Record>) {
        match event {
            Event::Sent { request, .. } if !request.is_automatic => self.add(event),
            Event::RepeatStarted { .. }
            | Event::RepeatEnded { is_out_of_turns: false, .. }
            | Event::WaitCancelled { .. }
            | Event::Disconnected { .. }
            | Event::ClockMoved { is_awaited: true, .. } => self.add(event),
            _ => {}
        }
    }

    fn add(&mut self, event: &Event<Record>) {
        match (self.last.as_mut().map(|last| &mut Rc::make_mut(last).0), event) {
            (
                Some(Recorded { event: Event::ClockMoved { millis: sum, .. }, .. }),
                Event::ClockMoved { millis, .. },
            ) => *sum = sum.saturating_add(*millis),
            (
                Some(Recorded { event: Event::Sent { request: old, .. }, times }),
                Event::Sent { request, .. },
            ) if Rc::ptr_eq(&old.batch, &request.batch) && old.index == request.index => *times += 1,
            _ => {
                let new = Recorded { event: event.clone(), times: 1 };
                *self = Self { count: self.count + 1, last: Some(Rc::new((new, std::mem::take(self)))) }
            }
        }
    }

    /// Those after the first so many, oldest first.
    pub fn since(&self, skipped: usize) -> Vec<Recorded> {
        let chain = std::iter::successors(self.last.as_ref(), |last| last.1.last.as_ref());
        let mut all: Vec<Recorded> =
            chain.take(self.count.saturating_sub(skipped)).map(|last| last.0.clone()).collect();
        all.reverse();
        all
    }
}

/// In a loop, because a long chain would overflow the stack.
impl Drop for Recording {
    fn drop(&mut self) {
        while let Some((_, mut earlier)) = self.last.take().and_then(Rc::into_inner) {
            self.last = earlier.last.take();
        }
    }
}
