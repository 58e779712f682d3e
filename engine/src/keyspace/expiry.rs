//! Keys and fields die actively, as the clock moves, and lazily, when a lookup gets there first.

use std::collections::BTreeSet;

use super::{DATABASES, Footprint, Keyspace};
use crate::trace::Removal;
use crate::value::{Hash, Type};
use crate::{Key, Millis};

/// One move of the clock expires so many keys at most, so that a mass expiry stalls no host.
const KEYS_PER_SWEEP: usize = 5000;

impl Keyspace {
    /// The first millisecond in which some key or field is dead.
    pub fn next_expiry(&self) -> Option<Millis> {
        let firsts = self.databases.iter().filter_map(|database| database.expiries.first());
        firsts.map(|(time, _)| time.saturating_add(1)).min()
    }

    pub fn sweep(&mut self) {
        self.sweep_at_most(KEYS_PER_SWEEP);
    }

    /// For a command that looks at a whole database.
    pub fn finish_sweep(&mut self) {
        self.sweep_at_most(usize::MAX);
    }

    fn sweep_at_most(&mut self, mut keys_left: usize) {
        let before = self.stats;
        for database in 0..DATABASES {
            while let Some((_, key)) =
                self.databases[database].expiries.first().filter(|(time, _)| *time < self.now)
                && keys_left > 0
            {
                let key = key.clone();
                self.within(database, |keyspace| keyspace.expire_if_due(&key));
                keys_left -= 1;
            }
        }
        self.stats.expired_keys_active += self.stats.expired_keys - before.expired_keys;
        self.stats.expired_fields_active += self.stats.expired_fields - before.expired_fields;
    }

    #[inline]
    pub fn expire_if_due(&mut self, key: &[u8]) {
        // Nearly always the sweep has left nothing, and the key need not be hashed.
        if self.database().expiries.first().is_some_and(|(time, _)| *time < self.now) {
            self.expire_what_is_dead(key);
        }
    }

    #[cold]
    fn expire_what_is_dead(&mut self, key: &[u8]) {
        let (now, database) = (self.now, &mut self.databases[self.selected]);
        let is_dead = |time: Millis| time < now;
        let Some((position, _, entry)) = database.entries.get_full_mut(key) else { return };
        let before = Footprint::of(entry);
        if entry.lives_until.is_some_and(is_dead) {
            database.trace.about(key);
            self.stats.expired_keys += 1;
            self.take_at(position, Removal::Expired);
            self.notify(b'x', "expired", key);
            self.propagate(&[b"DEL", key]);
        } else if let Some(hash) = Hash::of_mut(&mut entry.value).filter(|_| before.due.is_some_and(is_dead))
        {
            let names = hash.expire(now, database.trace.about(key));
            self.stats.expired_fields += names.len() as u64;
            self.notify_fields("hexpired", key, &mut names.iter().map(Vec::as_slice));
            names.iter().for_each(|name| self.propagate(&[b"HDEL", key, name]));
            self.finish_edit(position, before);
            self.signal(key);
        }
    }
}

pub(super) fn reschedule(
    expiries: &mut BTreeSet<(Millis, Key)>,
    key: &Key,
    old: Option<Millis>,
    new: Option<Millis>,
) {
    old.map(|time| expiries.remove(&(time, key.clone())));
    expiries.extend(new.map(|time| (time, key.clone())));
}
