//! The observer that sorts a transcript's replies by line.

use std::rc::Rc;

use engine::{ClientId, Limits, Map, Reply, Room};
use repl::{LineError, Output};

use super::{Exchange, TranscriptCommand};
use crate::{Event, Observer, Simulator};

pub(super) struct Outputs<'a, 'w> {
    watcher: &'w mut dyn FnMut(&Event<TranscriptCommand<'a>>),
    by_line: Map<usize, Gathered<'a>>,
    /// The line that each client has sent last, if that was the line's first run.
    last_lines: Map<ClientId, usize>,
    /// This client's repeats have passed the limits of one reply.
    pub overflowed: Option<ClientId>,
}

struct Gathered<'a> {
    exchange: Exchange<'a>,
    refusal: Option<LineError>,
    has_run: bool,
    is_waiting: bool,
    replies: Vec<Reply>,
    /// A subscriber's messages follow the reply to its last command.
    messages: Vec<Reply>,
    room: Room,
}

impl<'a> Gathered<'a> {
    fn new(exchange: Exchange<'a>, refusal: Option<LineError>) -> Self {
        let room = Room::new(Limits::default());
        Self {
            exchange,
            refusal,
            has_run: false,
            is_waiting: false,
            replies: Vec::new(),
            messages: Vec::new(),
            room,
        }
    }

    fn finish(mut self) -> (Exchange<'a>, Option<Output>) {
        self.replies.append(&mut self.messages);
        let output = match self.refusal {
            Some(error) => Some(Output::Refused(error)),
            None if self.is_waiting && self.replies.is_empty() => None,
            None => Some(Output::Replies(self.replies)),
        };
        (self.exchange, output)
    }
}

impl<'a, 'w> Outputs<'a, 'w> {
    pub fn new(watcher: &'w mut dyn FnMut(&Event<TranscriptCommand<'a>>)) -> Self {
        Self { watcher, by_line: Map::default(), last_lines: Map::default(), overflowed: None }
    }

    pub fn expect(&mut self, exchange: &Exchange<'a>, refusal: Option<LineError>) {
        self.by_line.entry(exchange.line).or_insert_with(|| Gathered::new(exchange.clone(), refusal));
    }

    pub fn finish(self) -> Vec<(Exchange<'a>, Option<Output>)> {
        self.by_line.into_values().map(Gathered::finish).collect()
    }

    fn of(&mut self, client: ClientId) -> Option<&mut Gathered<'a>> {
        self.by_line.get_mut(self.last_lines.get(&client)?)
    }

    fn gather(&mut self, event: Event<TranscriptCommand<'a>>) -> Option<()> {
        match event {
            Event::Sent { client, request } if request.repeat == 1 => {
                self.last_lines.swap_remove(&client);
                let line = request.batch.exchange.as_ref()?.line;
                // An exercise's start runs once for each answer, and one of those may leave its wait unserved.
                if !std::mem::replace(&mut self.by_line[&line].has_run, true) {
                    self.last_lines.insert(client, line);
                }
            }
            Event::Blocked { client, .. } => self.of(client)?.is_waiting = true,
            Event::Replied { client, request, reply: Some(reply), .. } => {
                let gathered = self.of(client)?;
                let fits = gathered.room.take_all_of(&reply);
                gathered.replies.push(Rc::unwrap_or_clone(reply));
                gathered.replies.push(Reply::Error(fits.err().filter(|_| !request.is_last_repeat())?));
                self.last_lines.swap_remove(&client);
                self.overflowed = Some(client);
            }
            Event::Pushed { client, message, .. } if message.is_message() => {
                self.of(client)?.messages.push(Rc::unwrap_or_clone(message))
            }
            _ => {}
        }
        Some(())
    }
}

impl<'a> Observer<TranscriptCommand<'a>> for Outputs<'a, '_> {
    fn observe(&mut self, event: Event<TranscriptCommand<'a>>, _: &Simulator<TranscriptCommand<'a>>) {
        (self.watcher)(&event);
        self.gather(event);
    }
}
