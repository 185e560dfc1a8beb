//! Matches up the entries of a file across its versions in a git merge, whatever the file's format.
//!
//! The result is a [`Group`] for each line of the game. It holds that line's entries from the two
//! *working* sides (the file on disk, with our or their half of each conflict), from the two
//! *committed* sides, and from their common *ancestor*.

use foldhash::{HashMap, HashSet};

use crate::locale::LineKey;

/// What grouping needs to know about an entry of `locale.yaml` or of a PO file.
pub(super) trait MergeEntry {
    /// Returns the entry's `line_id`, which is empty if it has none.
    fn line_id(&self) -> &str;
    /// Returns the hash that its line is looked up by, which changes when the line is reworded.
    fn key(&self) -> LineKey;
    /// Whether its line has left the game.
    fn is_obsolete(&self) -> bool;
    /// Returns the entry's whole text in the file, with its comments.
    fn written(&self) -> &str;
}

/// The entries of each version of a file. Each pair is ours, then theirs.
pub(super) struct ParsedSides<T> {
    pub working: [Vec<T>; 2],
    /// `None` if the committed files are unknown or cannot be parsed.
    pub committed: Option<[Vec<T>; 2]>,
    /// Empty if the ancestor is unknown or cannot be parsed.
    pub ancestor: Vec<T>,
}

/// The entries that the versions of a file have for one line.
pub(super) struct Group<'a, T> {
    /// The distinct entries of the working sides, ours first. There is at least one.
    pub working: Vec<&'a T>,
    /// The entries of the committed sides, ours first.
    pub committed: Vec<&'a T>,
    /// The entries of the common ancestor.
    pub ancestors: Vec<&'a T>,
    /// Whether our committed file lacks the line, and whether theirs does. Both are `false` if the
    /// committed files are unknown.
    is_missing: [bool; 2],
}

impl<T: MergeEntry> Group<'_, T> {
    /// Returns whether `item` is written exactly as in the ancestor.
    fn is_unchanged(&self, item: &T) -> bool {
        self.ancestors
            .iter()
            .any(|old| old.written() == item.written())
    }

    /// Returns whether the group needs no merging, so that its one working entry can be written as
    /// it is. That is so when the working sides agree, and the committed files do not show that git
    /// has combined changes from both branches.
    pub fn is_settled(&self) -> bool {
        let [only] = self.working[..] else {
            return false;
        };
        let is_same = |side: &&T| side.written() == only.written();
        self.committed.is_empty()
            || (self.committed.iter().any(is_same)
                && (self.committed.iter()).all(|side| is_same(side) || self.is_unchanged(side)))
    }

    /// Returns whether one side has deleted the entry, and the other has left it unchanged.
    fn is_deleted(&self) -> bool {
        self.is_missing.contains(&true) && self.working.iter().all(|item| self.is_unchanged(item))
    }
}

/// The position of each group, by the `line_id` and by the key of its working entries.
struct GroupIndex<'a> {
    by_id: HashMap<&'a str, usize>,
    by_key: HashMap<LineKey, usize>,
}

impl<T: MergeEntry> ParsedSides<T> {
    /// Returns the keys of the entries that somebody made by copying another, and has not synced
    /// since. Such an entry has its original's id with another text, so it must not be grouped by
    /// id.
    ///
    /// Git can produce the same pattern by putting two wordings of one line next to each other, but
    /// only on one working side. So a copy counts if both working sides have it, or a committed
    /// one.
    fn copied_by_hand(&self) -> HashSet<LineKey> {
        let copies = |items: &Vec<T>| -> HashSet<LineKey> {
            let mut first: HashMap<&str, LineKey> = HashMap::default();
            let live = items.iter().filter(|item| !item.is_obsolete());
            let copies = live
                .filter(|item| *first.entry(item.line_id()).or_insert(item.key()) != item.key());
            copies.map(MergeEntry::key).collect()
        };
        let [ours, theirs] = self.working.each_ref().map(copies);
        let committed = self.committed.iter().flatten().flat_map(copies);
        ours.intersection(&theirs)
            .copied()
            .chain(committed)
            .collect()
    }

    /// Groups the entries by line, and drops the lines that a side has deleted. The groups are in
    /// the order of our side. One that only their side has comes after the entry that it follows
    /// there.
    pub fn groups(&self) -> Vec<Group<'_, T>> {
        let mut groups: Vec<Group<'_, T>> = Vec::new();
        let mut index = GroupIndex {
            by_id: HashMap::default(),
            by_key: HashMap::default(),
        };
        let copied = self.copied_by_hand();
        // The sort key of each group: its own position if our side has it, or else that of the
        // nearest group before it on their side that ours has too.
        let mut anchors: Vec<Option<usize>> = Vec::new();
        for (side, items) in self.working.iter().enumerate() {
            let mut anchor = None;
            for item in items {
                let has_own_id = !item.line_id().is_empty() && !copied.contains(&item.key());
                let by_id = index.by_id.get(item.line_id()).filter(|_| has_own_id);
                let by_key = index.by_key.get(&item.key());
                // Live entries with the same key go in one group whatever their ids, since a file
                // cannot have a key twice. Otherwise the id decides, and then the key.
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
        // A committed or ancestral entry joins the group that has both its key and its id, or else
        // its id, or else its key.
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
        let locate = |items| -> Vec<(usize, &T)> {
            let items: &Vec<T> = items;
            items
                .iter()
                .filter_map(|item| Some((find(item)?, item)))
                .collect()
        };
        let committed: Vec<_> = self.committed.iter().flatten().map(locate).collect();
        for (at, item) in locate(&self.ancestor) {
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
    /// Parses each version into entries with `read`. Returns `None` if it fails on a working side.
    pub fn parse<'s, T: Send>(
        &'s self,
        read: impl Fn(&'s str) -> Option<Vec<T>> + Sync,
    ) -> Option<ParsedSides<T>> {
        let both = |[ours, theirs]: &'s [String; 2]| {
            let (ours, theirs) = rayon::join(|| read(ours), || read(theirs));
            Some([ours?, theirs?])
        };
        // Failing to parse the other versions is no error. They may have been committed with
        // conflict markers in them, and the working file still has all their content.
        let ancestor = self.ancestor.as_deref().and_then(&read);
        Some(ParsedSides {
            working: both(&self.working)?,
            committed: self.committed.as_ref().and_then(both),
            ancestor: ancestor.unwrap_or_default(),
        })
    }
}
