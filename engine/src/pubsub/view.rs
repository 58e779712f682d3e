//! The bounded part of pub/sub that is drawn.

use super::{Audience, KINDS, Message, Receiver, SubscriptionKind};
use crate::inspect::start_of;
use crate::{ClientId, Engine, Key};

const KEPT_MESSAGES: usize = 8;
const KEPT_RECEIVERS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SubscriptionView<'a> {
    pub kind: SubscriptionKind,
    pub name: &'a Key,
    /// In the order that they get a message.
    pub clients: &'a [ClientId],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MessageView {
    /// `None` for a keyspace notification.
    pub publisher: Option<ClientId>,
    /// Never a pattern.
    pub kind: SubscriptionKind,
    pub channel: Key,
    /// As [`start_of`] cuts it.
    pub start: Vec<u8>,
    /// The first few in order, each with the pattern that matched unless it named the channel itself.
    pub receivers: Vec<(ClientId, Option<Key>)>,
    /// As PUBLISH answers.
    pub receiver_count: usize,
}

impl Engine {
    /// Channels, then patterns, then shard channels. It copies nothing, so take as many as will be shown.
    pub fn subscriptions(&self) -> impl Iterator<Item = SubscriptionView<'_>> {
        KINDS.into_iter().flat_map(|kind| {
            self.0.audience.of(kind).iter().map(move |(name, clients)| SubscriptionView {
                kind,
                name,
                clients,
            })
        })
    }

    /// How many [`subscriptions`](Self::subscriptions) would give.
    pub fn subscription_count(&self) -> usize {
        self.0.audience.tables.iter().map(crate::Map::len).sum()
    }

    /// The last few messages published since the last call while tracing was on, oldest first.
    pub fn poll_messages(&mut self) -> Vec<MessageView> {
        std::mem::take(&mut self.0.audience.recent)
    }
}

impl Audience {
    pub(super) fn remember(&mut self, message: &Message, receivers: &[Receiver]) {
        if self.recent.len() == KEPT_MESSAGES {
            self.recent.remove(0);
        }
        self.recent.push(MessageView {
            publisher: message.publisher,
            kind: message.kind,
            channel: message.channel.into(),
            start: start_of(message.body).into(),
            receivers: receivers[..receivers.len().min(KEPT_RECEIVERS)].into(),
            receiver_count: receivers.len(),
        });
    }
}
