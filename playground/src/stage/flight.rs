//! Elements and messages that travel across the stage.

use diagram::shortened;
use engine::inspect::MessageView;
use engine::{ClientId, Key};

use crate::popped::Popped;

const MESSAGE_COLUMNS: usize = 24;

/// Elements on their way between lists and clients.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flight {
    pub text: String,
    pub stops: Vec<Stop>,
    /// The blocked client that takes them.
    pub(crate) waiter: Option<ClientId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    Client(ClientId),
    Card(Key),
    /// The one that the last message went through.
    Channel,
}

impl Flight {
    /// `pusher` ended the client's wait. A pop that did not wait slides out of its list, and needs no flight.
    pub(super) fn of_pop(popped: Popped, client: ClientId, pusher: Option<ClientId>) -> Option<Self> {
        let end = popped.into.map(Stop::Card).or(pusher.map(|_| Stop::Client(client)))?;
        let stops = pusher.map(Stop::Client).into_iter().chain([Stop::Card(popped.from), end]).collect();
        Some(Self { text: popped.elements, stops, waiter: pusher.map(|_| client) })
    }

    /// One for each subscriber that gets it, or one that ends at the channel.
    pub(super) fn of_message(message: &MessageView) -> Vec<Self> {
        let flight = |receiver: Option<ClientId>| {
            let stops =
                [message.publisher.map(Stop::Client), Some(Stop::Channel), receiver.map(Stop::Client)];
            Flight {
                text: shortened(&message.start, MESSAGE_COLUMNS),
                stops: stops.into_iter().flatten().collect(),
                waiter: None,
            }
        };
        let receivers = message.receivers.iter().map(|(client, _)| Some(*client));
        receivers.chain((message.receiver_count == 0).then_some(None)).map(flight).collect()
    }
}
