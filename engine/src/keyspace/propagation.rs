//! What Redis would send to its replicas, kept until the host takes it.

use super::Keyspace;
use crate::Words;

/// One command of the replication stream. An append-only file has the same, without PUBLISH and SPUBLISH.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Propagated {
    /// Redis sends SELECT whenever this changes.
    pub database: usize,
    pub words: Words,
}

impl Keyspace {
    pub fn propagate(&mut self, words: &[impl AsRef<[u8]>]) {
        if let Some(propagated) = &mut self.propagated {
            let words = words.iter().map(|word| word.as_ref().to_vec()).collect();
            propagated.push_back(Propagated { database: self.selected, words });
        }
    }

    /// Puts MULTI and EXEC around those from this position on, if there are several.
    pub fn wrap_propagated(&mut self, first: usize) {
        let Some(propagated) = self.propagated.as_mut().filter(|all| all.len() > first + 1) else { return };
        let beside = |other: &Propagated, name: &str| Propagated {
            database: other.database,
            words: vec![name.into()],
        };
        propagated.push_back(beside(&propagated[propagated.len() - 1], "EXEC"));
        propagated.insert(first, beside(&propagated[first], "MULTI"));
    }
}
