//! What happened to keys, as messages on the channels that `notify-keyspace-events` asks for.

use super::{Message, SubscriptionKind};
use crate::ClientId;
use crate::context::Context;
use crate::error::Result;
use crate::glob::Matcher;
use crate::keyspace::KeyEvent;

/// The classes that `A` stands for.
const USUAL_CLASSES: &[u8] = b"g$lshzxetda";

impl Context {
    /// Ends a command, or a move of the clock.
    pub fn announce_changes(&mut self, writer: Option<ClientId>) {
        self.invalidate_changed(writer);
        self.publish_key_events();
    }

    pub fn publish_key_events(&mut self) {
        if self.keyspace.key_events.is_some() {
            self.drain_key_events();
        }
    }

    /// Takes `notify-keyspace-events` as it was typed. CONFIG GET hides `n`, `o` and `c` beside `A`, yet they act.
    pub fn choose_notifications(&mut self, typed: &[u8]) {
        let has_all = typed.contains(&b'A');
        let is_chosen = |letter: &u8| typed.contains(letter) || (has_all && USUAL_CLASSES.contains(letter));
        self.subscribers.letters = (b'$'..=b'z').filter(is_chosen).collect();
        self.keyspace.key_events = (!typed.is_empty()).then(Default::default);
    }

    fn drain_key_events(&mut self) {
        let (events, letters) = (self.keyspace.take_key_events(), self.subscribers.letters.clone());
        let is_wanted = |event: &&KeyEvent| letters.contains(&event.class);
        let mut matcher = Matcher::default();
        // The keys have changed already, so past a limit the remaining messages can only be lost.
        _ = events
            .iter()
            .filter(is_wanted)
            .try_for_each(|event| self.publish_event(event, &letters, &mut matcher));
    }

    fn publish_event(&mut self, event: &KeyEvent, letters: &[u8], matcher: &mut Matcher) -> Result<()> {
        let (name, key, database) = (event.name.as_bytes(), &*event.key, event.database.to_string());
        let mut send = |letter: u8, family: &str, subject: &[&[u8]], body: &[&[u8]]| {
            if !letters.contains(&letter) {
                return Ok(());
            }
            let channel =
                [b"__", family.as_bytes(), b"@", database.as_bytes(), b"__:", &subject.concat()].concat();
            matcher.spend(channel.len())?;
            let message = Message {
                publisher: None,
                kind: SubscriptionKind::Channel,
                channel: &channel,
                body: &body.concat(),
            };
            self.publish(&message, matcher).map(drop)
        };
        send(b'K', "keyspace", &[key], &[name])?;
        send(b'E', "keyevent", &[name], &[key])?;
        if event.fields.is_empty() {
            return Ok(());
        }
        let fields = event.fields.iter().map(|field| with_length(field)).collect::<Vec<_>>().join(&b',');
        send(b'S', "subkeyspace", &[key], &[name, b"|", &fields])?;
        send(b'T', "subkeyevent", &[name], &[&with_length(key), b"|", &fields])?;
        // A line end parts the key from the field, so a key that has one cannot be told.
        if !key.contains(&b'\n') {
            event
                .fields
                .iter()
                .try_for_each(|field| send(b'I', "subkeyspaceitem", &[key, b"\n", field], &[name]))?;
        }
        send(b'V', "subkeyspaceevent", &[name, b"|", key], &[&fields])
    }
}

/// `5:hello`
fn with_length(text: &[u8]) -> Vec<u8> {
    [text.len().to_string().as_bytes(), b":", text].concat()
}
