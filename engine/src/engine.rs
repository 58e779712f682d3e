//! The whole server as one value.

use std::collections::VecDeque;

use crate::blocking::Wait;
use crate::command::{self, Context};
use crate::config::Config;
use crate::keyspace::Keyspace;
use crate::trace::Stories;
use crate::value::Value;
use crate::{Limits, Millis, Reply, Waiter};

/// Chosen by the host: one number for each connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClientId(pub u32);

/// A Redis server with no sockets and no clock. The same inputs give the same outputs, and a clone
/// is a whole snapshot.
///
/// Call [`handle_time`](Self::handle_time), then [`handle_command`](Self::handle_command). After
/// either, drain [`poll_unblocked`](Self::poll_unblocked), and call `handle_time` again no later
/// than [`poll_deadline`](Self::poll_deadline). A blocked client sends nothing until it is answered.
#[derive(Clone, Debug, Default)]
pub struct Engine {
    pub(crate) keyspace: Keyspace,
    pub(crate) config: Config,
    limits: Limits,
    now: Millis,
    /// Longest wait first, which is the order of service.
    waiters: Vec<Waiter>,
    unblocked: VecDeque<(ClientId, Reply)>,
}

impl Engine {
    pub fn with_limits(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }

    pub fn now(&self) -> Millis {
        self.now
    }

    pub fn waiters(&self) -> &[Waiter] {
        &self.waiters
    }

    /// Runs a command. `None` means that the client is now blocked.
    pub fn handle_command(&mut self, client: ClientId, command: &[impl AsRef<[u8]>]) -> Option<Reply> {
        let command: Vec<&[u8]> = command.iter().map(AsRef::as_ref).collect();
        let (reply, wait) = self.execute(&command);
        if let Some(wait) = wait {
            let command = command.iter().map(|word| word.to_vec()).collect();
            self.waiters.push(Waiter { client, wait, command, reply_on_timeout: reply });
            return None;
        }
        self.serve_waiters();
        Some(reply)
    }

    /// Runs a command for a lone client, and passes its wait at once by moving the clock. A wait
    /// with no deadline is given up, and gives `None`.
    pub fn run_to_reply(&mut self, client: ClientId, command: &[impl AsRef<[u8]>]) -> Option<Reply> {
        self.handle_command(client, command).or_else(|| {
            let waiter = self.waiters.pop()?;
            self.handle_time(waiter.deadline()?);
            Some(waiter.reply_on_timeout)
        })
    }

    /// Moves the clock forward, never back. Keys expire and waits time out.
    pub fn handle_time(&mut self, now: Millis) {
        self.now = self.now.max(now);
        self.keyspace.expire(self.now);
        let is_due = |waiter: &mut Waiter| waiter.deadline().is_some_and(|deadline| deadline <= self.now);
        let mut due: Vec<Waiter> = self.waiters.extract_if(.., is_due).collect();
        due.sort_by_key(Waiter::deadline);
        self.unblocked.extend(due.into_iter().map(|waiter| (waiter.client, waiter.reply_on_timeout)));
    }

    /// The client has left. If it was blocked, it gets no reply and takes no element.
    pub fn handle_disconnect(&mut self, client: ClientId) {
        self.waiters.retain(|waiter| waiter.client != client);
    }

    /// The next reply for a client that was blocked.
    pub fn poll_unblocked(&mut self) -> Option<(ClientId, Reply)> {
        self.unblocked.pop_front()
    }

    /// The next time at which something happens by itself.
    pub fn poll_deadline(&self) -> Option<Millis> {
        self.waiters.iter().filter_map(Waiter::deadline).chain(self.keyspace.next_expiry()).min()
    }

    /// From now on, records what happens for [`poll_trace`](Self::poll_trace).
    pub fn start_tracing(&mut self) {
        self.keyspace.trace.start();
    }

    /// What has happened since the last call.
    pub fn poll_trace(&mut self) -> Stories {
        self.keyspace.trace.take()
    }

    fn execute(&mut self, command: &[&[u8]]) -> (Reply, Option<Wait>) {
        let Self { keyspace, config, limits, now, .. } = self;
        let mut context = Context { keyspace, config, limits, now: *now, wait: None };
        let reply = command::dispatch(&mut context, command).unwrap_or_else(Reply::Error);
        (reply, context.wait)
    }

    /// Runs after a whole command, so a waiter for `LPUSH k a b c` gets `c`.
    fn serve_waiters(&mut self) {
        while !self.keyspace.created.is_empty() {
            for key in std::mem::take(&mut self.keyspace.created) {
                while let Some(first) = self.waiters.iter().position(|waiter| waiter.keys().contains(&key))
                    && self.keyspace.peek(&key).is_some_and(|entry| matches!(entry.value, Value::List(_)))
                {
                    let waiter = self.waiters.remove(first);
                    let command: Vec<&[u8]> = waiter.command.iter().map(Vec::as_slice).collect();
                    let (reply, _) = self.execute(&command);
                    self.unblocked.push_back((waiter.client, reply));
                }
            }
        }
    }
}
