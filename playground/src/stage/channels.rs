//! The channels that have subscribers, and the last message. They are no keys, and belong to no database.

use std::rc::Rc;

use engine::inspect::{MessageView, SubscriptionKind, start_of};
use engine::{ClientId, Engine};
use tutorials::{Pack, Text};

use super::{Flight, Stop};
use crate::picture::{Mark, shortened};

const SHOWN_CHANNELS: usize = 12;
const MESSAGE_COLUMNS: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Channels {
    pub(crate) rows: Vec<Channel>,
    pub(crate) hidden: usize,
    message: Option<MessageView>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Channel {
    pub kind: SubscriptionKind,
    /// Its start.
    pub name: Vec<u8>,
    pub clients: Vec<ClientId>,
    /// The last message went through it.
    pub is_used: bool,
}

impl Channels {
    /// Gives `old` if nothing has changed.
    pub(super) fn read(engine: &Engine, message: Option<&MessageView>, old: Option<&Rc<Self>>) -> Rc<Self> {
        let is_used = |kind, name: &[u8]| {
            message.is_some_and(|message| match kind {
                SubscriptionKind::Pattern => {
                    message.receivers.iter().any(|(_, pattern)| pattern.as_deref() == Some(name))
                }
                _ => kind == message.kind && *message.channel == *name,
            })
        };
        let views = engine.subscriptions().take(SHOWN_CHANNELS);
        let mut rows: Vec<Channel> = views
            .map(|it| Channel {
                kind: it.kind,
                name: start_of(it.name).into(),
                clients: it.clients.into(),
                is_used: is_used(it.kind, it.name),
            })
            .collect();
        let hidden = engine.subscription_count() - rows.len();
        // For a moment, a message that nobody hears has a channel too.
        rows.extend(message.filter(|message| message.receiver_count == 0).map(|message| Channel {
            kind: message.kind,
            name: start_of(&message.channel).into(),
            clients: Vec::new(),
            is_used: true,
        }));
        let new = Self { rows, hidden, message: message.cloned() };
        old.filter(|old| ***old == new).cloned().unwrap_or_else(|| new.into())
    }

    pub fn caption(&self, pack: &Pack) -> Option<(String, Mark)> {
        Some(match self.message.as_ref()?.receiver_count {
            0 => (pack.text(Text::MessageLost).into(), Mark::Removed),
            count => (pack.fill(Text::MessageDelivered, &count), Mark::Read),
        })
    }
}

/// One for each subscriber that gets it, or one that ends at the channel.
pub(crate) fn flights_of(message: &MessageView) -> Vec<Flight> {
    let flight = |receiver: Option<ClientId>| {
        let stops = [message.publisher.map(Stop::Client), Some(Stop::Channel), receiver.map(Stop::Client)];
        Flight {
            text: shortened(&message.start, MESSAGE_COLUMNS),
            stops: stops.into_iter().flatten().collect(),
            waiter: None,
        }
    };
    let receivers = message.receivers.iter().map(|(client, _)| Some(*client));
    receivers.chain((message.receiver_count == 0).then_some(None)).map(flight).collect()
}
