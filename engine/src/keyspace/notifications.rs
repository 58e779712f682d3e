//! Keyspace notifications, kept until the command that caused them has ended.

use super::Keyspace;
use crate::Key;

#[derive(Clone, Debug)]
pub(crate) struct KeyEvent {
    /// Its letter in `notify-keyspace-events`.
    pub class: u8,
    pub name: &'static str,
    pub database: usize,
    pub key: Key,
    /// The fields of a hash that it is about.
    pub fields: Vec<Key>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct KeyEvents {
    events: Vec<KeyEvent>,
    /// The place of the `del` of a key that an edit has emptied. It moves behind what the handler then tells.
    emptied: Option<usize>,
}

/// What a stored value took the place of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Replaced {
    Nothing,
    SameType,
    OtherType,
}

impl Keyspace {
    /// The keyspace itself tells of keys that are new, missed, overwritten, expired or emptied, and of
    /// what [`Keyspace::set_lifetime`] does.
    pub fn notify(&mut self, class: u8, name: &'static str, key: &[u8]) {
        if self.key_events.is_some() {
            self.record_event(class, name, key, &mut std::iter::empty());
        }
    }

    /// An event of a hash, unless it is about no field.
    pub fn notify_fields(&mut self, name: &'static str, key: &[u8], fields: &mut dyn Iterator<Item = &[u8]>) {
        if self.key_events.is_some() {
            self.record_event(b'h', name, key, fields);
        }
    }

    pub fn notify_replaced(&mut self, replaced: Replaced, key: &[u8]) {
        if replaced != Replaced::Nothing {
            self.notify(b'o', "overwritten", key);
        }
        if replaced == Replaced::OtherType {
            self.notify(b'c', "type_changed", key);
        }
    }

    pub(super) fn notify_emptied(&mut self, key: &[u8]) {
        self.notify(b'g', "del", key);
        if let Some(log) = &mut self.key_events {
            log.emptied = Some(log.events.len() - 1);
        }
    }

    pub(super) fn notify_missed(&mut self, key: &[u8]) {
        if self.lookup_rules.tells_of_misses {
            self.notify(b'm', "keymiss", key);
        }
    }

    pub fn take_key_events(&mut self) -> Vec<KeyEvent> {
        let mut events = self.key_events.as_mut().map(std::mem::take).unwrap_or_default().events;
        // A key that was made for an edit which then added nothing never existed.
        if let [.., made, gone] = &events[..]
            && (made.name, gone.name) == ("new", "del")
            && made.key == gone.key
        {
            events.truncate(events.len() - 2);
        }
        events
    }

    fn record_event(
        &mut self,
        class: u8,
        name: &'static str,
        key: &[u8],
        fields: &mut dyn Iterator<Item = &[u8]>,
    ) {
        let Some(KeyEvents { events, emptied }) = &mut self.key_events else { return };
        let event = KeyEvent {
            class,
            name,
            database: self.selected,
            key: key.into(),
            fields: fields.map(Key::from).collect(),
        };
        if class == b'h' && event.fields.is_empty() {
            return;
        }
        events.push(event);
        let is_same_key = |at: &mut usize| *events[*at].key == *key && events[*at].database == self.selected;
        // A key that is missed or made anew has gone already.
        if let Some(at) = emptied.take_if(is_same_key).filter(|_| !matches!(class, b'm' | b'n')) {
            let deletion = events.remove(at);
            *emptied = Some(events.len());
            events.push(deletion);
        }
    }
}
