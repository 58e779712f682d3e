//! What a pop or a move took from a list, read from its words and its reply.

use diagram::shortened;
use engine::inspect::{DatabaseView, start_of};
use engine::{Group, Key, KeyFlag, Reply, find_command};
use tutor::Note;
use tutorials::Text;

/// Of the elements' texts, in a travelling label or a note.
const COLUMNS: usize = 24;
/// A longer list is not searched for a job.
const SEARCHED: usize = 10_000;

#[derive(Clone)]
pub(crate) struct Popped {
    pub elements: String,
    /// The start of the first.
    first: Vec<u8>,
    pub from: Key,
    pub into: Option<Key>,
}

impl Popped {
    pub fn of(words: &[Vec<u8>], reply: &Reply) -> Option<Self> {
        let command = find_command(words)
            .filter(|it| it.writes && matches!(it.group, Group::List | Group::SortedSet))?;
        let keys = command.key_uses(words)?;
        let source = keys.first().filter(|key| key.flags.ends_with(&[KeyFlag::Access, KeyFlag::Delete]))?;
        let into = keys.get(1).filter(|key| key.flags.contains(&KeyFlag::Insert));
        // A pop that may name several keys says which one it took from.
        let (from, taken) = match (command.arguments().iter().any(|argument| argument.repeats), reply.items())
        {
            (true, Some([Reply::Bulk(key), taken, ..])) => (&key[..], taken),
            (false, _) if command.group == Group::List => (source.key, reply),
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
            into: into.map(|key| key.key.into()),
        })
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
