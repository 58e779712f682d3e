//! What a pop or a move took from a list, read from its words and its reply.

use engine::inspect::{DatabaseView, start_of};
use engine::{ClientId, Key, Reply, find_command};
use tutorials::Text;

use super::Note;
use crate::picture::shortened;
use crate::stage::{Flight, Stop};

/// Of the elements' texts, in a travelling label or a note.
const COLUMNS: usize = 24;
/// A longer list is not searched for a job.
const SEARCHED: usize = 10_000;

#[derive(Clone)]
pub(super) struct Taking {
    elements: String,
    /// The start of the first.
    first: Vec<u8>,
    from: Key,
    into: Option<Key>,
}

impl Taking {
    pub fn of(words: &[Vec<u8>], reply: &Reply) -> Option<Self> {
        let (from, into, taken) = match (find_command(words)?.name, reply.items()) {
            ("lpop" | "rpop", _) => (&words.get(1)?[..], None, reply),
            ("blpop" | "brpop" | "lmpop" | "blmpop", Some([Reply::Bulk(key), taken])) => {
                (&key[..], None, taken)
            }
            ("bzpopmin" | "bzpopmax", Some([Reply::Bulk(key), taken, _])) => (&key[..], None, taken),
            ("lmove" | "blmove" | "rpoplpush" | "brpoplpush" | "lmovem" | "blmovem", _) => {
                (&words.get(1)?[..], words.get(2), reply)
            }
            _ => return None,
        };
        let texts = taken.items().unwrap_or(std::slice::from_ref(taken)).iter().take(COLUMNS);
        let texts: Vec<&[u8]> = texts
            .filter_map(|text| if let Reply::Bulk(text) = text { Some(start_of(text)) } else { None })
            .collect();
        (!texts.is_empty()).then(|| Self {
            elements: shortened(&texts.join(b", ".as_slice()), COLUMNS),
            first: texts[0].into(),
            from: from.into(),
            into: into.map(|key| key.as_slice().into()),
        })
    }

    /// `pusher` ended the taker's wait. A pop that did not wait slides out of its list, and needs no flight.
    pub fn flight(&self, taker: ClientId, pusher: Option<ClientId>) -> Option<Flight> {
        let end = self.into.clone().map(Stop::Card).or(pusher.map(|_| Stop::Client(taker)))?;
        let stops =
            pusher.map(Stop::Client).into_iter().chain([Stop::Card(self.from.clone()), end]).collect();
        Some(Flight { text: self.elements.clone(), stops, waiter: pusher.map(|_| taker) })
    }

    /// `None` if the element has left the list that it was moved to.
    pub fn note_after_crash(&self, database: DatabaseView) -> Option<Note> {
        let Some(key) = &self.into else {
            return Some(Note::with_code(Text::CrashLost, Some(self.elements.clone())));
        };
        let nodes = database.list(key).filter(|list| list.element_count() <= SEARCHED)?.nodes();
        let is_there =
            nodes.iter().flat_map(|node| &node.elements).any(|element| start_of(&element.text) == self.first);
        is_there.then(|| Note::with_code(Text::CrashKept, Some(shortened(start_of(key), usize::MAX))))
    }
}
