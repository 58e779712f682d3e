//! Keys with their values and lifetimes. Type checks, and keys that come and go, are decided here.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use crate::error::Result;
use crate::trace::{Event, Removal, Trace};
use crate::value::{Type, Value};
use crate::{Error, Key, Millis};

/// A table slot and its allocations' headers.
const KEY_OVERHEAD: usize = 128;

#[derive(Clone, Debug, Default)]
pub(crate) struct Keyspace {
    entries: IndexMap<Key, Entry>,
    expiries: BTreeSet<(Millis, Key)>,
    memory: usize,
    /// Keys made since the engine last looked for clients that wait for them.
    pub created: Vec<Key>,
    pub trace: Trace,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub value: Value,
    /// The key's last living millisecond.
    pub lives_until: Option<Millis>,
}

impl Keyspace {
    /// An estimate of the memory held.
    pub fn memory(&self) -> usize {
        self.memory
    }

    pub fn keys(&self) -> impl ExactSizeIterator<Item = &Key> {
        self.entries.keys()
    }

    /// Looks without leaving a trace.
    pub fn peek(&self, key: &[u8]) -> Option<&Entry> {
        self.entries.get(key)
    }

    /// Looks up a key of any type for a command.
    pub fn touch(&mut self, key: &[u8]) -> Option<&Entry> {
        self.trace.about(key);
        self.peek(key)
    }

    /// `Ok(None)` for a missing key.
    pub fn read<T: Type>(&mut self, key: &[u8]) -> Result<Option<(&T, &mut Trace)>> {
        let trace = self.trace.about(key);
        let Some(entry) = self.entries.get(key) else { return Ok(None) };
        Ok(Some((T::of(&entry.value).ok_or_else(Error::wrong_type)?, trace)))
    }

    /// Changes a value, and drops its key if that empties it. `Ok(None)` for a missing key.
    pub fn edit<T: Type, R>(
        &mut self,
        key: &[u8],
        change: impl FnOnce(&mut T, &mut Trace) -> R,
    ) -> Result<Option<R>> {
        let trace = self.trace.about(key);
        let Some(Entry { value, .. }) = self.entries.get_mut(key) else { return Ok(None) };
        let memory = value.memory();
        let result = change(T::of_mut(value).ok_or_else(Error::wrong_type)?, trace);
        self.memory = self.memory - memory + value.memory();
        if value.is_empty_collection() {
            self.remove(key, Removal::Emptied);
        }
        Ok(Some(result))
    }

    /// Like [`Keyspace::edit`], with an empty value in place of a missing key.
    pub fn edit_or_create<T: Type, R>(
        &mut self,
        key: &[u8],
        change: impl FnOnce(&mut T, &mut Trace) -> R,
    ) -> Result<R> {
        if self.peek(key).is_none() {
            self.insert(key, Entry { value: T::default().into(), lives_until: None });
        }
        Ok(self.edit(key, change)?.expect("the key exists by now"))
    }

    /// Replaces whatever had the name.
    pub fn insert(&mut self, key: &[u8], entry: Entry) {
        self.remove(key, Removal::Overwritten);
        self.trace.emit(|| Event::KeyCreated);
        let key = Key::from(key);
        self.memory += memory_of(&key, &entry);
        self.expiries.extend(entry.lives_until.map(|time| (time, key.clone())));
        self.created.push(key.clone());
        self.entries.insert(key, entry);
    }

    /// Says whether the key existed.
    pub fn remove(&mut self, key: &[u8], reason: Removal) -> bool {
        self.trace.about(key);
        // A swap, because shifting would make every removal O(n).
        let Some((key, entry)) = self.entries.swap_remove_entry(key) else { return false };
        self.trace.emit(|| Event::KeyRemoved(reason));
        self.memory -= memory_of(&key, &entry);
        if let Some(time) = entry.lives_until {
            self.expiries.remove(&(time, key));
        }
        true
    }

    pub fn clear(&mut self) {
        for key in std::mem::take(&mut self.entries).keys() {
            self.trace.about(key).emit(|| Event::KeyRemoved(Removal::Deleted));
        }
        self.expiries.clear();
        self.memory = 0;
    }

    /// The first millisecond in which some key is dead.
    pub fn next_expiry(&self) -> Option<Millis> {
        self.expiries.first().map(|(time, _)| time.saturating_add(1))
    }

    pub fn expire(&mut self, now: Millis) {
        while let Some((_, key)) = self.expiries.first().filter(|(time, _)| *time < now) {
            self.remove(&key.clone(), Removal::Expired);
        }
    }
}

fn memory_of(key: &[u8], entry: &Entry) -> usize {
    KEY_OVERHEAD + key.len() + entry.value.memory()
}
