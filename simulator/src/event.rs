//! All that can happen in a simulation.

use std::rc::Rc;

use engine::inspect::MessageView;
use engine::trace::Stories;
use engine::{ClientId, Millis, Propagated, Reply};

use crate::client::ServerId;
use crate::job::Request;

#[derive(Clone)]
pub enum Event<B> {
    /// The server has yet to run it, so an observer sees the data as it was before.
    Sent {
        client: ClientId,
        request: Request<B>,
    },
    Blocked {
        client: ClientId,
        request: Request<B>,
    },
    Replied {
        client: ClientId,
        request: Request<B>,
        /// `None` if the client has turned replies off.
        reply: Option<Rc<Reply>>,
        wait: Option<Waited>,
        /// As [`Request::is_shown`], but also for the error that ends a fill.
        is_shown: bool,
    },
    /// A message from a channel, or from CLIENT TRACKING.
    Pushed {
        client: ClientId,
        message: Rc<Reply>,
        is_shown: bool,
    },
    /// A write as the server would send it to its replicas and its append-only file. It comes only while
    /// the observer wants it.
    Propagated {
        server: ServerId,
        write: Propagated,
    },
    /// It comes only while the observer asks for tracing, after the replies that it explains.
    Traced(TraceReport<B>),

    /// The client has given up a blocked command, and gets no reply to it.
    WaitCancelled {
        client: ClientId,
        request: Request<B>,
    },
    /// This request and the rest of its batch will not be sent.
    Dropped {
        client: ClientId,
        request: Request<B>,
    },
    /// The client has crashed or left.
    Disconnected {
        client: ClientId,
    },
    /// The server has closed the connection. The client's next command opens a new one.
    Closed {
        client: ClientId,
    },

    RepeatStarted {
        client: ClientId,
        batch: Rc<B>,
        every: Millis,
    },
    /// A client that is still busy misses this turn.
    RepeatDue {
        client: ClientId,
    },
    RepeatEnded {
        client: ClientId,
        is_out_of_turns: bool,
    },
    /// The clock will now move on by so much, though nobody waits for that.
    Skipped {
        millis: Millis,
    },
    /// `is_awaited` if something was to happen by itself: an expiry, a timeout or a turn.
    ClockMoved {
        millis: Millis,
        is_awaited: bool,
    },
}

/// How a command's wait went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Waited {
    pub millis: Millis,
    /// The client whose command ended it, if the clock did not.
    pub ended_by: Option<ClientId>,
}

/// What one server's data structures have done since its last trace.
#[derive(Clone)]
pub struct TraceReport<B> {
    pub server: ServerId,
    /// `None` if only time has passed.
    pub cause: Option<(ClientId, Request<B>)>,
    /// The cause's, if it came at once.
    pub reply: Option<Rc<Reply>>,
    /// By the number of each database in which something happened.
    pub stories: Vec<(usize, Stories)>,
    /// The last one published.
    pub message: Option<MessageView>,
}
