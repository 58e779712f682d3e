//! The part of a set, a sorted set, a stream or an array that a drawing shows.

use engine::End;
use engine::inspect::{CollectionView, GroupView, ItemView, start_of};
use engine::trace::Event;

use super::Selection;

/// So many items are drawn whole.
const UNFOLDED: usize = 30;
/// Of more, so many at each end, and the one that was touched last.
const AT_EACH_END: usize = 6;

pub(crate) struct Contents {
    pub type_name: &'static str,
    /// In the type's order.
    pub shown: Vec<Shown>,
    pub count: usize,
    pub groups: Vec<GroupView>,
}

pub(crate) struct Shown {
    /// Its words are only their starts.
    pub item: ItemView,
    pub is_cut: bool,
    /// Items that are not drawn stand before it.
    pub follows_fold: bool,
}

impl Contents {
    pub fn of(
        type_name: &'static str,
        view: CollectionView,
        events: &[Event],
        pointed: Option<&Selection>,
    ) -> Self {
        let count = view.item_count();
        let at_each_end = if count > UNFOLDED { AT_EACH_END } else { count };
        let mut shown: Vec<Shown> =
            view.items(End::Head).take(at_each_end).map(|item| Shown::of(item, false)).collect();
        if count > UNFOLDED {
            let pointed = pointed.and_then(Selection::field);
            let tail: Vec<ItemView> = view.items(End::Tail).take(at_each_end).collect();
            let is_hidden =
                |name: &&[u8]| shown.iter().map(|it| &it.item).chain(&tail).all(|other| other.name != *name);
            let middle = pointed
                .or_else(|| events.iter().rev().find_map(Event::item))
                .filter(is_hidden)
                .and_then(|name| view.item(name));
            let is_next_to = |end| middle.is_some() && view.items(end).nth(at_each_end) == middle;
            let folds = [End::Head, End::Tail].map(|end| !is_next_to(end));
            shown.extend(middle.map(|item| Shown::of(item, folds[0])));
            shown.extend(
                tail.into_iter()
                    .rev()
                    .enumerate()
                    .map(|(place, item)| Shown::of(item, place == 0 && folds[1])),
            );
        }
        Self { type_name, shown, count, groups: view.groups() }
    }

    pub fn find(&self, name: &[u8]) -> Option<&ItemView> {
        self.shown.iter().map(|shown| &shown.item).find(|item| item.name == name)
    }
}

impl Shown {
    fn of(item: ItemView, follows_fold: bool) -> Self {
        let words: Vec<Vec<u8>> = item.words.iter().map(|word| start_of(word).into()).collect();
        Self { is_cut: words != item.words, item: ItemView { words, ..item }, follows_fold }
    }
}
