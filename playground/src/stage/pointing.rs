//! From a line of a reply, an index or a tapped cell to a place in a value.

use std::ops::Range;
use std::rc::Rc;

use diagram::{FullValue, Selection};
use engine::inspect::{CollectionView, DatabaseView, HashView, ValueView};
use engine::trace::Event;
use engine::{ClientId, Command, Engine, Form, Group, Key, KeyFlag, Reply, Trait, find_command};

use super::{Card, Stage};

/// So many lines of a reply can be pointed at.
const LINES: usize = 200;

/// What each line of a client's last reply stands for. It holds until the key changes.
pub struct Pointing {
    pub client: u32,
    /// The last entry in its log when the reply came.
    pub entry: u64,
    pub(super) key: Key,
    places: Vec<Selection>,
}

impl Pointing {
    pub fn lines(&self) -> usize {
        self.places.len()
    }

    fn of(
        (client, entry): (ClientId, u64),
        words: &[Vec<u8>],
        reply: &Reply,
        stage: &Stage,
        engine: &Engine,
    ) -> Option<Self> {
        let command = find_command(words).filter(|_| !matches!(reply, Reply::Error(_) | Reply::Status(_)))?;
        let destination =
            command.key_uses(words)?.get(1).copied().filter(|key| key.flags.contains(&KeyFlag::Insert));
        let destination = destination.filter(|_| command.group == Group::List).map(|used| used.key);
        let (key, card) = stage.cards.get_key_value(destination.or(words.get(1).map(Vec::as_slice))?)?;
        let places = match (command.group, engine.database(stage.database).inspect(key)?.value) {
            (Group::List, _) if destination.is_some() => match (card.events().last()?, reply) {
                (Event::Inserted { index, .. }, Reply::Bulk(_)) => vec![Selection::Element(*index)],
                _ => return None,
            },
            (Group::List, _) if !command.writes => {
                let read = card.events().iter().filter_map(|event| {
                    if let Event::Read(range) = event { Some(range.clone()) } else { None }
                });
                read.flatten().take(LINES).map(Selection::Element).collect()
            }
            (Group::Hash, ValueView::Hash(hash)) => fields_in(command, words, reply, hash)?,
            // Its scores could be taken for members.
            _ if command.name == "zmscore" => return None,
            (Group::Set | Group::SortedSet, ValueView::Collection(members)) => {
                members_in(words, reply, members)?
            }
            _ => return None,
        };
        (!places.is_empty()).then(|| Self { client: client.0, entry, key: key.clone(), places })
    }
}

/// Of a reply about the fields that the command names, or about all of them.
fn fields_in(command: &Command, words: &[Vec<u8>], reply: &Reply, hash: HashView) -> Option<Vec<Selection>> {
    match command.arguments() {
        [_] => {
            // RESP3 prints a name and its value on one line.
            let lines =
                if matches!(reply, Reply::Map(_)) { 1 } else { reply.items()?.len() / hash.field_count() };
            let places = hash
                .fields()
                .flat_map(|field| std::iter::repeat_n(Selection::Field(field.name.into()), lines));
            Some(places.take(LINES).collect())
        }
        [_, named, ..] if matches!(named.form, Form::Value("field", _)) => {
            let is_value = !command.writes || command.has_trait(Trait::ParsesStored);
            let count = reply.items().map_or(1, <[_]>::len).min(LINES);
            is_value.then(|| words.iter().skip(2).take(count).cloned().map(Selection::Field).collect())
        }
        _ => None,
    }
}

/// Of a reply that lists members, each with its score or without.
fn members_in(words: &[Vec<u8>], reply: &Reply, collection: CollectionView) -> Option<Vec<Selection>> {
    let lines = 1 + usize::from(words.iter().skip(2).any(|word| word.eq_ignore_ascii_case(b"WITHSCORES")));
    let members = reply.items()?.iter().take(LINES).step_by(lines).map(|item| match item {
        Reply::Bulk(member) => {
            collection.item(member).map(|_| vec![Selection::Field(member.to_vec()); lines])
        }
        _ => None,
    });
    Some(members.collect::<Option<Vec<_>>>()?.concat())
}

impl Stage {
    /// Lets the lines of a reply, which is this entry of this client's log, point at the drawing.
    pub(crate) fn link_reply(
        &mut self,
        entry: (ClientId, u64),
        words: &[Vec<u8>],
        reply: &Reply,
        engine: &Engine,
    ) {
        self.pointing = Pointing::of(entry, words, reply, self, engine).map(Rc::new);
    }

    pub(crate) fn point_at(&mut self, line: Option<usize>) {
        if let Some(pointing) = self.pointing.clone() {
            self.point(&pointing.key, line.and_then(|line| pointing.places.get(line)).cloned());
        }
    }

    /// Says whether the list has that index.
    pub(crate) fn go_to(&mut self, key: &[u8], index: i64, database: DatabaseView) -> bool {
        let index = database.list(key).and_then(|list| list.index(index));
        index.inspect(|&index| self.point(key, Some(Selection::Element(index)))).is_some()
    }

    pub(crate) fn preview(&mut self, wanted: Option<(Key, Range<usize>)>) {
        let is_stale = |key: &Key, card: &Card| {
            matches!(card.pointed, Some(Selection::Preview(_)))
                && wanted.as_ref().is_none_or(|(own, _)| own != key)
        };
        if let Some((key, _)) = self.cards.iter().find(|(key, card)| is_stale(key, card)) {
            self.point(&key.clone(), None);
        }
        if let Some((key, range)) = wanted {
            self.point(&key, Some(Selection::Preview(range)));
        }
    }

    fn point(&mut self, key: &[u8], place: Option<Selection>) {
        if let Some(card) = self.cards.get_mut(key).filter(|card| card.pointed != place) {
            self.needs_refresh |= Rc::make_mut(card).point(place);
        }
    }

    pub(crate) fn open(&self, key: &[u8], item: usize, database: DatabaseView) -> Option<FullValue> {
        FullValue::of(key, database.inspect(key)?.value, self.cards.get(key)?.now.as_ref()?, item)
    }
}
