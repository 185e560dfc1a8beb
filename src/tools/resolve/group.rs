//! Finds the copies of each entry in all the versions of a file.

use foldhash::{HashMap, HashSet};

use crate::locale::LineKey;

/// An entry of a file, of any format.
pub(super) trait Item {
    /// Empty if it has none.
    fn line_id(&self) -> &str;
    fn key(&self) -> LineKey;
    fn is_obsolete(&self) -> bool;
    /// All that is written of it.
    fn written(&self) -> &str;
}

/// The entries of each version of a file.
pub(super) struct Versions<T> {
    pub working: [Vec<T>; 2],
    pub committed: Option<[Vec<T>; 2]>,
    pub base: Vec<T>,
}

/// One line's entries. Those of `working` all differ, and there is at least one.
pub(super) struct Group<'a, T> {
    pub working: Vec<&'a T>,
    pub committed: Vec<&'a T>,
    pub ancestors: Vec<&'a T>,
    /// Whether each of the committed files lacks it.
    is_missing: [bool; 2],
}

impl<T: Item> Group<'_, T> {
    fn is_as_ancestor(&self, item: &T) -> bool {
        self.ancestors
            .iter()
            .any(|old| old.written() == item.written())
    }

    /// Whether there is just one entry to write, as there is when at most one side has changed it.
    pub fn is_settled(&self) -> bool {
        let [only] = self.working[..] else {
            return false;
        };
        let is_same = |side: &&T| side.written() == only.written();
        self.committed.is_empty()
            || (self.committed.iter().any(is_same)
                && (self.committed.iter()).all(|side| is_same(side) || self.is_as_ancestor(side)))
    }

    /// Whether one side has deleted it, and the other has left it alone.
    fn is_deleted(&self) -> bool {
        self.is_missing.contains(&true) && self.working.iter().all(|item| self.is_as_ancestor(item))
    }
}

/// Finds entries by their id, or else by their text.
struct Index<'a> {
    by_id: HashMap<&'a str, usize>,
    by_key: HashMap<LineKey, usize>,
}

impl<T: Item> Versions<T> {
    /// The entries that were copied by hand and not synced since, which have their original's id and
    /// another text. Where git has put two texts of one line side by side, that is on one side only.
    fn copied_by_hand(&self) -> HashSet<LineKey> {
        let copies = |items: &Vec<T>| -> HashSet<LineKey> {
            let mut first: HashMap<&str, LineKey> = HashMap::default();
            let live = items.iter().filter(|item| !item.is_obsolete());
            let copies = live
                .filter(|item| *first.entry(item.line_id()).or_insert(item.key()) != item.key());
            copies.map(Item::key).collect()
        };
        let [ours, theirs] = self.working.each_ref().map(copies);
        let committed = self.committed.iter().flatten().flat_map(copies);
        ours.intersection(&theirs)
            .copied()
            .chain(committed)
            .collect()
    }

    /// In the order of our side, with what only theirs has after the entry that it follows there.
    pub fn groups(&self) -> Vec<Group<'_, T>> {
        let mut groups: Vec<Group<'_, T>> = Vec::new();
        let mut index = Index {
            by_id: HashMap::default(),
            by_key: HashMap::default(),
        };
        let copied = self.copied_by_hand();
        // For each group, the last group of our side that is before it or is it.
        let mut anchors: Vec<Option<usize>> = Vec::new();
        for (side, items) in self.working.iter().enumerate() {
            let mut anchor = None;
            for item in items {
                let has_own_id = !item.line_id().is_empty() && !copied.contains(&item.key());
                let by_id = index.by_id.get(item.line_id()).filter(|_| has_own_id);
                let by_key = index.by_key.get(&item.key());
                // A file cannot have one text twice, whatever the ids.
                let is_live =
                    |&&at: &&usize| !item.is_obsolete() && !groups[at].working[0].is_obsolete();
                let at = (by_key.filter(is_live).or(by_id).or(by_key))
                    .copied()
                    .unwrap_or(groups.len());
                if at == groups.len() {
                    groups.push(Group {
                        working: Vec::new(),
                        committed: Vec::new(),
                        ancestors: Vec::new(),
                        is_missing: [self.committed.is_some(); 2],
                    });
                    anchors.push(if side == 0 { Some(at) } else { anchor });
                }
                if has_own_id {
                    index.by_id.entry(item.line_id()).or_insert(at);
                }
                index.by_key.entry(item.key()).or_insert(at);
                let group = &mut groups[at];
                if group
                    .working
                    .iter()
                    .all(|known| known.written() != item.written())
                {
                    group.working.push(item);
                }
                anchor = anchors[at];
            }
        }
        let find = |item: &T| {
            let by_key = index.by_key.get(&item.key()).copied();
            let has_id = |&at: &usize| {
                groups[at]
                    .working
                    .iter()
                    .any(|known| known.line_id() == item.line_id())
            };
            by_key
                .filter(has_id)
                .or(index.by_id.get(item.line_id()).copied())
                .or(by_key)
        };
        let placed = |items| -> Vec<(usize, &T)> {
            let items: &Vec<T> = items;
            items
                .iter()
                .filter_map(|item| Some((find(item)?, item)))
                .collect()
        };
        let committed: Vec<_> = self.committed.iter().flatten().map(placed).collect();
        for (at, item) in placed(&self.base) {
            groups[at].ancestors.push(item);
        }
        for (side, items) in committed.into_iter().enumerate() {
            for (at, item) in items {
                groups[at].committed.push(item);
                groups[at].is_missing[side] = false;
            }
        }
        let mut ordered: Vec<_> = anchors
            .into_iter()
            .zip(groups)
            .filter(|(_, group)| !group.is_deleted())
            .collect();
        ordered.sort_by_key(|&(anchor, _)| anchor);
        ordered.into_iter().map(|(_, group)| group).collect()
    }
}

impl super::sides::Sides {
    /// The entries that `read` finds in each version. `None` if it cannot read one.
    pub fn versions<'s, T: Send>(
        &'s self,
        read: impl Fn(&'s str) -> Option<Vec<T>> + Sync,
    ) -> Option<Versions<T>> {
        let both = |[ours, theirs]: &'s [String; 2]| {
            let (ours, theirs) = rayon::join(|| read(ours), || read(theirs));
            Some([ours?, theirs?])
        };
        // A side may itself have been committed with markers. The working file still has all of it.
        let base = self.base.as_deref().and_then(&read);
        Some(Versions {
            working: both(&self.working)?,
            committed: self.committed.as_ref().and_then(both),
            base: base.unwrap_or_default(),
        })
    }
}
