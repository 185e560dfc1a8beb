//! Makes the `line_id` of each entry of `locale.yaml`, such as `k3v9qdm2x`. An id stays with its
//! line through every edit. Ids also name voice files, so they are short, lower case and safe in
//! any file name.
//!
//! A line's *key* is a hash of its text and context, so unlike the id it changes when the line is
//! reworded.

use foldhash::{HashMap, HashSet};
use xxhash_rust::xxh3::xxh3_64;

use crate::locale::{Catalog, Entry, EntryId, LineKey};

/// The characters of an id. There are no vowels, so that no id spells a word, and no letter that
/// looks like a digit.
const ALPHABET: &[u8; 28] = b"bcdfghjkmnpqrstvwxyz23456789";
/// How many characters at the start of [`ALPHABET`] are letters. An id starts with one of those, so
/// that no spreadsheet takes it for a number.
const LETTERS: u64 = 20;
/// The number of characters in an id, which allows over seven million million of them.
const LENGTH: usize = 9;

/// Returns whether `id`, which a person or another program may have made, is safe in a file name.
pub(super) fn is_usable(id: &str) -> bool {
    id.chars()
        .all(|c| c.is_alphanumeric() || matches!(c, '.' | '_' | '-'))
}

/// Returns the id that a new line with `key` gets, unless another line has it.
pub(super) fn default_id(key: LineKey) -> String {
    encode(key.bits())
}

/// Returns whether `id` looks generated, but not from `key`. That suggests that the line has been
/// reworded since it got its id.
pub(super) fn is_for_other_text(id: &str, key: LineKey) -> bool {
    id.len() == LENGTH && id.bytes().all(|byte| ALPHABET.contains(&byte)) && id != default_id(key)
}

/// Writes `hash` as an id.
fn encode(hash: u64) -> String {
    let digits =
        std::iter::successors(Some(hash / LETTERS), |rest| Some(rest / 28)).map(|rest| rest % 28);
    let all = [hash % LETTERS].into_iter().chain(digits).take(LENGTH);
    all.map(|digit| char::from(ALPHABET[digit as usize]))
        .collect()
}

/// Hands out ids that no entry of the game's text has, and knows which entries may keep theirs.
pub(super) struct IdAllocator<'a> {
    /// The entry that each id belongs to. Copying an entry by hand repeats its id. The owner is
    /// then the first that is not limited by `only` to one speaker or place, or else the first of
    /// all.
    owners: HashMap<&'a str, EntryId>,
    /// The ids that have been handed out.
    allocated: HashSet<String>,
}

impl<'a> IdAllocator<'a> {
    /// Collects the ids that the entries of `catalog` have.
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
            allocated: HashSet::default(),
        }
    }

    /// Returns whether `entry` has an id, and is the owner of that id.
    pub fn has_own_id(&self, entry: &Entry<'_>) -> bool {
        self.owners.get(entry.line_id()) == Some(&entry.id())
    }

    /// Returns an unused id for a new line with `key`. It is derived from the key, so two branches
    /// give the same line the same id, and different lines different ones.
    pub fn allocate(&mut self, key: LineKey) -> String {
        let mut hash = key.bits();
        loop {
            let id = encode(hash);
            if !self.owners.contains_key(id.as_str()) && self.allocated.insert(id.clone()) {
                return id;
            }
            hash = xxh3_64(&hash.to_le_bytes());
        }
    }
}
