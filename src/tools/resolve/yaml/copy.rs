//! Parses the versions of one entry of `locale.yaml` so that they can be merged after a git merge.
//! An entry holds one line of the game and its translations. Each parsed version is a *copy*, which
//! gives both the entry's text, key by key, and what that text means.

use super::entry::{self, EntryBody, Pair, YamlEntry};
use crate::diagnostic::Source;
use crate::locale::file::{EntryField, Record, Section};
use crate::locale::{Catalog, LanguageIndex, Languages, Translation, Wording};
use crate::tools::resolve::group::Group;

/// One version of an entry, in which each key occurs once.
pub(super) struct EntryCopy {
    /// Its `key: value` pairs and comments, as they are written.
    pub body: EntryBody,
    /// The catalog of a file that has just this entry, so that its values are read by the same
    /// rules as in the game.
    catalog: Catalog,
}

impl EntryCopy {
    /// Parses `entry` under `header`, which is the text of the file's `locales` key and lists
    /// `languages`. An entry that repeats a key gives several copies: the nth has each key's nth
    /// value, or else its last.
    fn read(entry: &YamlEntry<'_>, header: &str, languages: &Languages) -> Option<Vec<Self>> {
        let EntryBody {
            pairs,
            below,
            column,
        } = entry.body(languages)?;
        let with_same_key = |pair: &Pair| {
            pairs
                .iter()
                .filter(|other| other.has_same_key(pair))
                .cloned()
                .collect::<Vec<_>>()
        };
        let count = pairs.iter().map(|pair| with_same_key(pair).len()).max()?;
        let copy = |nth: usize| {
            let firsts = pairs
                .iter()
                .enumerate()
                .filter(|&(at, pair)| !pairs[..at].iter().any(|other| other.has_same_key(pair)));
            let pairs: Vec<Pair> = firsts
                .filter_map(|(_, pair)| with_same_key(pair).into_iter().take(nth + 1).next_back())
                .collect();
            let margins = (entry.indent(), column.unwrap_or(entry.indent() + 2));
            let text = entry::write(&pairs, margins, |pair, start| {
                format!("{start}{}\n", pair.written)
            });
            let catalog =
                Catalog::parse(&Source::new("", format!("{header}lines:\n{text}"))).ok()?;
            let body = EntryBody {
                pairs,
                below: below.clone(),
                column,
            };
            Some(Self { body, catalog })
        };
        (0..count).map(copy).collect()
    }

    /// Returns the entry as the catalog has read it.
    pub fn record(&self) -> Option<Record<'_>> {
        self.catalog.file().entries(Section::Lines).next()
    }

    /// Returns what its translations depend on: the line's original text, its context and its
    /// speakers' genders.
    pub fn wording(&self) -> Wording<'_> {
        self.record()
            .map(|record| record.wording())
            .unwrap_or_default()
    }

    /// Returns its translation into `language`, whose text is empty if there is none.
    pub fn translation(&self, language: LanguageIndex) -> Translation<'_> {
        self.record()
            .map(|record| record.translation(language))
            .unwrap_or_default()
    }

    /// Returns its `key: value` for `field`, if it has one.
    pub fn pair(&self, field: EntryField) -> Option<&Pair> {
        self.body.pairs.iter().find(|pair| pair.field == field)
    }

    /// Returns its pair that has the same key as `other`, which may be a key unknown to the engine.
    pub fn pair_like(&self, other: &Pair) -> Option<&Pair> {
        self.body.pairs.iter().find(|pair| pair.has_same_key(other))
    }
}

/// All the copies of one entry, by the version of the file that they come from.
pub(super) struct Copies {
    /// From the file on disk, with either side of its conflicts. There is at least one.
    pub working: Vec<EntryCopy>,
    /// From the two branches as they were committed. Empty if git has not supplied them.
    pub committed: Vec<EntryCopy>,
    /// From the branches' common ancestor.
    pub ancestors: Vec<EntryCopy>,
}

impl Copies {
    /// Parses the entries of `group`, which are all for one line, under `header`, which is the
    /// file's merged `locales` and lists `languages`. Returns `None` if one cannot be parsed.
    pub fn read(
        group: &Group<'_, YamlEntry<'_>>,
        header: &str,
        languages: &Languages,
    ) -> Option<Self> {
        let read = |entries: &[&YamlEntry<'_>]| {
            let each: Vec<Vec<EntryCopy>> = entries
                .iter()
                .map(|entry| EntryCopy::read(entry, header, languages))
                .collect::<Option<_>>()?;
            Some(each.into_iter().flatten().collect())
        };
        Some(Self {
            working: read(&group.working)?,
            committed: read(&group.committed)?,
            ancestors: read(&group.ancestors)?,
        })
    }
}
