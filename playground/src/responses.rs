//! What the clients have been answered lately. Exercises and a lesson's steps are judged by it.

use std::collections::VecDeque;
use std::rc::Rc;

use engine::{ClientId, MEGABYTE, Reply};
use repl::LineError;
use simulator::Event;

use crate::record::{Job, JobKind, Record};
use crate::terminal::print;

/// Past either bound, the oldest are forgotten.
const KEPT_RESPONSES: usize = 1000;
const KEPT_BYTES: usize = 16 * MEGABYTE;

#[derive(Clone, Debug)]
pub(crate) enum Response {
    Reply(Rc<Reply>),
    /// redis-cli would not send the line.
    Refused(LineError),
}

#[derive(Clone, Default)]
pub(crate) struct Responses {
    /// Each with its size.
    kept: VecDeque<(ClientId, Response, usize)>,
    bytes: usize,
    /// How many lines were sent meanwhile, without setups.
    pub lines: usize,
}

impl Responses {
    pub fn observe(&mut self, event: &Event<Record>) {
        match event {
            Event::Sent { client, request } if request.repeat == 1 => {
                let job = Job::of(request);
                self.lines += usize::from(!matches!(
                    job.kind,
                    JobKind::Setup | JobKind::Operation | JobKind::Remark(_)
                ));
                if job.kind == JobKind::Text
                    && let Err(error) = repl::read_line(&job.line)
                {
                    self.add(*client, Response::Refused(error), 0);
                }
            }
            Event::Replied { request, .. } if Job::of(request).kind == JobKind::Setup => {}
            Event::Replied { client, reply: Some(reply), is_shown: true, .. }
            | Event::Pushed { client, message: reply, is_shown: true } => {
                self.add(*client, Response::Reply(reply.clone()), size(reply))
            }
            _ => {}
        }
    }

    fn add(&mut self, client: ClientId, response: Response, bytes: usize) {
        self.bytes += bytes;
        while (self.kept.len() >= KEPT_RESPONSES || self.bytes > KEPT_BYTES)
            && let Some((.., oldest)) = self.kept.pop_front()
        {
            self.bytes -= oldest;
        }
        self.kept.push_back((client, response, bytes));
    }

    /// By client, and each client's oldest first.
    pub fn list(&self) -> Vec<(ClientId, Response)> {
        let mut all: Vec<_> =
            self.kept.iter().map(|(client, response, _)| (*client, response.clone())).collect();
        all.sort_by_key(|(client, _)| *client);
        all
    }
}

impl Response {
    /// As the log shows it.
    pub fn text(&self) -> String {
        match self {
            Self::Reply(reply) => print(reply).text,
            Self::Refused(error) => error.to_string(),
        }
    }
}

impl PartialEq for Response {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Reply(own), Self::Reply(other)) => says_the_same(own, other),
            (Self::Refused(own), Self::Refused(other)) => own == other,
            _ => false,
        }
    }
}

/// A learner cannot tell the kinds of nil apart, nor an array from a push.
fn says_the_same(own: &Reply, other: &Reply) -> bool {
    match (own, other) {
        (Reply::Array(own) | Reply::Push(own), Reply::Array(other) | Reply::Push(other)) => {
            own.len() == other.len() && own.iter().zip(other).all(|(own, other)| says_the_same(own, other))
        }
        _ => own == other || (own.is_nil() && other.is_nil()),
    }
}

fn size(reply: &Reply) -> usize {
    let inside = match reply {
        Reply::Bulk(bytes) => bytes.len(),
        _ => reply.items().unwrap_or_default().iter().map(size).sum(),
    };
    size_of::<Reply>() + inside
}
