//! From a line of a reply, an index or a tapped cell to a place in a value.

use std::ops::Range;
use std::rc::Rc;

use engine::inspect::{CollectionView, ValueView, start_of};
use engine::trace::Event;
use engine::{ClientId, Engine, Group, Key, Reply, find_command};

use super::{Card, Stage};

/// So many lines of a reply can be pointed at.
const LINES: usize = 200;
/// So much of a value is shown when it is opened.
const OPENED_BYTES: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Element(usize),
    /// Those that the line in the prompt would touch.
    Preview(Range<usize>),
    Field(Vec<u8>),
}

impl Place {
    pub fn field(&self) -> Option<&[u8]> {
        if let Self::Field(name) = self { Some(name) } else { None }
    }
}

/// What each line of a client's last reply stands for. It holds until the key changes.
pub struct Pointing {
    pub client: u32,
    /// The last entry in its log when the reply came.
    pub entry: u64,
    pub(super) key: Key,
    places: Vec<Place>,
}

pub struct Opened {
    /// The key, and the index or the field.
    pub title: String,
    pub text: String,
    /// Of the whole value.
    pub bytes: usize,
    pub is_cut: bool,
}

impl Pointing {
    pub fn lines(&self) -> usize {
        self.places.len()
    }

    pub(crate) fn of(
        (client, entry): (ClientId, u64),
        words: &[Vec<u8>],
        reply: &Reply,
        stage: &Stage,
        engine: &Engine,
    ) -> Option<Rc<Self>> {
        let name = find_command(words)?.name;
        let is_move = matches!(name, "lmove" | "blmove" | "rpoplpush" | "brpoplpush");
        let (key, card) = stage.cards.get_key_value(words.get(if is_move { 2 } else { 1 })?.as_slice())?;
        let events = card.events().iter();
        let places: Vec<Place> = match (name, engine.database(stage.database).inspect(key)?.value) {
            _ if matches!(reply, Reply::Error(_) | Reply::Status(_)) => return None,
            ("lrange" | "lindex" | "lpos", _) => {
                let read = events.filter_map(|event| {
                    if let Event::Read(range) = event { Some(range.clone()) } else { None }
                });
                read.flatten().take(LINES).map(Place::Element).collect()
            }
            _ if is_move => match events.last()? {
                Event::Inserted { index, .. } => vec![Place::Element(*index)],
                _ => return None,
            },
            ("hmget", _) => words[2..].iter().take(LINES).cloned().map(Place::Field).collect(),
            ("hget" | "hincrby" | "hincrbyfloat", _) => vec![Place::Field(words.get(2)?.clone())],
            ("hgetall" | "hkeys" | "hvals", ValueView::Hash(hash)) => {
                // RESP3 prints a name and its value on one line.
                let lines = if name == "hgetall" && matches!(reply, Reply::Array(_)) { 2 } else { 1 };
                let places = hash
                    .fields()
                    .flat_map(|field| std::iter::repeat_n(Place::Field(field.name.into()), lines));
                places.take(LINES).collect()
            }
            (_, ValueView::Collection(collection)) => members_in(words, reply, collection)?,
            _ => return None,
        };
        Some(Rc::new(Self { client: client.0, entry, key: key.clone(), places }))
    }
}

/// Of a reply that lists members, each with its score or without.
fn members_in(words: &[Vec<u8>], reply: &Reply, collection: CollectionView) -> Option<Vec<Place>> {
    find_command(words).filter(|command| {
        matches!(command.group, Group::Set | Group::SortedSet) && command.name != "zmscore"
    })?;
    let lines = 1 + usize::from(words.iter().skip(2).any(|word| word.eq_ignore_ascii_case(b"WITHSCORES")));
    let members = reply.items()?.iter().take(LINES).step_by(lines).map(|item| match item {
        Reply::Bulk(member) => collection.item(member).map(|_| vec![Place::Field(member.to_vec()); lines]),
        _ => None,
    });
    Some(members.collect::<Option<Vec<_>>>()?.concat())
}

impl Stage {
    pub(crate) fn point_at(&mut self, line: Option<usize>) {
        if let Some(pointing) = self.pointing.clone() {
            self.point(&pointing.key, line.and_then(|line| pointing.places.get(line)).cloned());
        }
    }

    /// Says whether the list has that index.
    pub(crate) fn go_to(&mut self, key: &[u8], index: i64, engine: &Engine) -> bool {
        let index = engine.database(self.database).list(key).and_then(|list| list.index(index));
        index.inspect(|&index| self.point(key, Some(Place::Element(index)))).is_some()
    }

    pub(crate) fn preview(&mut self, wanted: Option<(Key, Range<usize>)>) {
        let is_stale = |key: &Key, card: &Card| {
            matches!(card.pointed, Some(Place::Preview(_)))
                && wanted.as_ref().is_none_or(|(own, _)| own != key)
        };
        if let Some((key, _)) = self.cards.iter().find(|(key, card)| is_stale(key, card)) {
            self.point(&key.clone(), None);
        }
        if let Some((key, range)) = wanted {
            self.point(&key, Some(Place::Preview(range)));
        }
    }

    fn point(&mut self, key: &[u8], place: Option<Place>) {
        if let Some(card) = self.cards.get_mut(key).filter(|card| card.pointed != place) {
            self.needs_look |= Rc::make_mut(card).point(place);
        }
    }

    /// `item` is an element's index, or a field's place among the drawn ones.
    pub(crate) fn open(&self, key: &[u8], item: usize, engine: &Engine) -> Option<Opened> {
        let (place, value) = match engine.database(self.database).inspect(key)?.value {
            ValueView::String(bytes) => (String::new(), bytes.into()),
            ValueView::List(list) => (format!(" [{item}]"), list.get(item)?.into()),
            ValueView::Collection(collection) => {
                let contents = self.cards.get(key)?.now.as_ref()?.contents()?;
                let item = collection.item(&contents.shown.get(item)?.item.name)?;
                match contents.kind.is_named_by_member {
                    true => (String::new(), item.name.into()),
                    false => (format!(" · {}", repl::visible(&item.name)), item.words.join(&b' ').into()),
                }
            }
            ValueView::Hash(hash) => {
                let name = &self.cards.get(key)?.now.as_ref()?.fields().get(item)?.name;
                (format!(" · {}", repl::visible(start_of(name))), hash.get(name)?.value)
            }
        };
        let text = repl::visible(&value[..value.len().min(OPENED_BYTES)]);
        Some(Opened {
            title: repl::visible(start_of(key)) + &place,
            text,
            bytes: value.len(),
            is_cut: value.len() > OPENED_BYTES,
        })
    }
}
