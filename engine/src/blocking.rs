//! Clients that wait for a key.

use crate::{ClientId, Key, Millis, Reply};

/// What a blocking command asks for when it finds nothing.
#[derive(Clone, Debug)]
pub(crate) struct Wait {
    pub keys: Vec<Key>,
    /// `None` is for ever.
    pub deadline: Option<Millis>,
}

/// A blocked client.
#[derive(Clone, Debug)]
pub struct Waiter {
    pub client: ClientId,
    pub(crate) wait: Wait,
    /// Run again, whole, when one of the keys appears, so the client's own key order decides.
    pub(crate) command: Vec<Vec<u8>>,
    pub(crate) reply_on_timeout: Reply,
}

impl Waiter {
    pub fn keys(&self) -> &[Key] {
        &self.wait.keys
    }

    /// `None` is for ever.
    pub fn deadline(&self) -> Option<Millis> {
        self.wait.deadline
    }
}
