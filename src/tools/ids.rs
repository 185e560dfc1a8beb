//! Line ids. They name voice files, so they are short, lower case and safe in any file name.

use foldhash::{HashMap, HashSet};
use xxhash_rust::xxh3::xxh3_64;

use crate::locale::{Catalog, Entry, EntryId, LineKey};

/// No vowels, so that no id spells a word, and nothing that looks like a digit.
const ALPHABET: &[u8; 28] = b"bcdfghjkmnpqrstvwxyz23456789";
/// The first is a letter, so that no spreadsheet takes an id for a number.
const LETTERS: u64 = 20;
const LENGTH: usize = 9;

/// Whether an id that someone else made can be part of a file's name too.
pub(super) fn is_usable(id: &str) -> bool {
    id.chars()
        .all(|c| c.is_alphanumeric() || matches!(c, '.' | '_' | '-'))
}

/// The id that a new line with `key` gets, unless another line has it.
pub(super) fn first_choice(key: LineKey) -> String {
    spelled(key.bits())
}

/// Whether `id` was made for another text than the one with `key`, as it is once a line is reworded.
pub(super) fn is_for_other_text(id: &str, key: LineKey) -> bool {
    id.len() == LENGTH && id.bytes().all(|byte| ALPHABET.contains(&byte)) && id != first_choice(key)
}

fn spelled(hash: u64) -> String {
    let digits =
        std::iter::successors(Some(hash / LETTERS), |rest| Some(rest / 28)).map(|rest| rest % 28);
    let all = [hash % LETTERS].into_iter().chain(digits).take(LENGTH);
    all.map(|digit| char::from(ALPHABET[digit as usize]))
        .collect()
}

pub(super) struct Ids<'a> {
    /// The entry that each id belongs to, where a copied entry has brought one along.
    owners: HashMap<&'a str, EntryId>,
    given: HashSet<String>,
}

impl<'a> Ids<'a> {
    pub fn of(catalog: &'a Catalog) -> Self {
        let mut owners = HashMap::default();
        for is_shared in [true, false] {
            for entry in catalog
                .entries()
                .filter(|entry| entry.only().is_empty() == is_shared)
            {
                owners.entry(entry.line_id()).or_insert(entry.id());
            }
        }
        owners.remove("");
        Self {
            owners,
            given: HashSet::default(),
        }
    }

    /// Whether `entry` has an id that it may keep.
    pub fn is_own(&self, entry: &Entry<'_>) -> bool {
        self.owners.get(entry.line_id()) == Some(&entry.id())
    }

    /// An id that comes from the line's first text, one of seven million million. So two branches
    /// give different lines different ids, and the same line the same one.
    pub fn fresh(&mut self, key: LineKey) -> String {
        let mut hash = key.bits();
        loop {
            let id = spelled(hash);
            if !self.owners.contains_key(id.as_str()) && self.given.insert(id.clone()) {
                return id;
            }
            hash = xxh3_64(&hash.to_le_bytes());
        }
    }
}
