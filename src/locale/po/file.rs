//! The PO file that holds one language's translations. It is read when it is first needed.
//!
//! A `Record` is a line's entry in `locale.yaml`. Its translation is *under review*, and hidden
//! from players, if it is not known to fit the line as it is now.

use std::sync::{Arc, OnceLock};

use super::syntax::decode;
use super::table::{PoTable, TableEntry};
use crate::assets::{Assets, Fingerprint};
use crate::diagnostic::{Place, Problems, Result, Source};
use crate::locale::file::{EntryField, Record, Section};
use crate::locale::{LineKey, Translation, covers_genders};

/// A language's PO file, on disk or edited in memory. A file that does not exist counts as empty.
#[derive(Debug)]
pub struct PoFile {
    /// Its path from the game's folder.
    pub name: String,
    assets: Assets,
    /// Its size and modification time when it was opened. `None` if it was not on disk.
    stamp: Option<(u64, u128)>,
    /// Its translations and its problems, once it has been read. If it has problems, the table is
    /// the last good one, or empty.
    table: OnceLock<(Arc<PoTable>, Problems)>,
    /// Its text, once that is needed. One that was edited in memory has it from the start.
    source: OnceLock<Arc<Source>>,
    /// Whether `source` was made in memory, and so replaces what is on disk.
    is_edited: bool,
}

impl PoFile {
    /// Notes the size and time of the file `name`, and does not read it yet.
    pub fn open(assets: &Assets, name: &str) -> Self {
        Self {
            name: name.to_owned(),
            assets: assets.clone(),
            stamp: assets.size_and_mtime(name),
            table: OnceLock::new(),
            source: OnceLock::new(),
            is_edited: false,
        }
    }

    /// Returns the same file with another text, which is not on disk.
    #[cfg(feature = "tools")]
    pub(in crate::locale) fn with_text(&self, source: Arc<Source>) -> Self {
        Self {
            source: source.into(),
            is_edited: true,
            ..Self::open(&self.assets, &self.name)
        }
    }

    /// Returns the file as it is now on disk. If `self` has been read, the new one is read at once,
    /// so that it can reuse the parsed blocks of entries that have not changed.
    pub(in crate::locale) fn reopened(&self) -> Self {
        let file = Self::open(&self.assets, &self.name);
        if let Some((earlier, _)) = self.table.get() {
            file.table.get_or_init(|| file.read(Some(earlier)));
        }
        file
    }

    /// Returns its size in bytes when it was opened.
    pub(in crate::locale) fn size(&self) -> u64 {
        self.stamp.map_or(0, |(size, _)| size)
    }

    /// Whether it is not edited in memory, and its size and time on disk are as they were.
    pub(in crate::locale) fn seems_unchanged(&self) -> bool {
        !self.is_edited && self.assets.size_and_mtime(&self.name) == self.stamp
    }

    /// Parses the file. `earlier` is its last good table, which lends its unchanged blocks and is
    /// returned if the file is now broken.
    fn read(&self, earlier: Option<&Arc<PoTable>>) -> (Arc<PoTable>, Problems) {
        let read = || -> Result<PoTable> {
            if let Some(source) = self.source.get().filter(|_| self.is_edited) {
                return PoTable::parse(source);
            }
            if !self.assets.has(&self.name) {
                return Ok(PoTable::default());
            }
            let stream = self.assets.stream(&self.name)?;
            if let Some(table) = PoTable::stream(stream, earlier.map(|table| &**table)) {
                return Ok(table);
            }
            let bytes = self.assets.read(&self.name)?;
            let mut table = PoTable::parse(&decode(&self.name, &bytes)?)?;
            table.fingerprint = Some(Fingerprint::of(&bytes));
            Ok(table)
        };
        match read() {
            Ok(table) => (Arc::new(table), Problems::default()),
            Err(problems) => (earlier.cloned().unwrap_or_default(), problems),
        }
    }

    /// Returns its table and problems, reading it first if need be.
    fn loaded(&self) -> &(Arc<PoTable>, Problems) {
        self.table.get_or_init(|| self.read(None))
    }

    /// Reads it if that has not been done, and returns its problems.
    pub fn load(&self) -> &Problems {
        &self.loaded().1
    }

    /// Returns its problems, or `None` if it has not been read.
    pub(in crate::locale) fn problems(&self) -> Option<&Problems> {
        self.table.get().map(|(_, problems)| problems)
    }

    /// Returns the keys whose translations may differ from those of `earlier`. There are none
    /// unless both have been read.
    pub(in crate::locale) fn changed_since(&self, earlier: &Self) -> Vec<LineKey> {
        let tables = self.table.get().zip(earlier.table.get());
        tables.map_or(Vec::new(), |((new, _), (old, _))| new.changed_since(old))
    }

    /// Returns the fingerprint of the bytes on disk that it was read from. `None` if there is no
    /// such file.
    pub fn fingerprint(&self) -> Option<Fingerprint> {
        self.loaded().0.fingerprint
    }

    /// Returns its text, if it was edited in memory.
    pub fn edited(&self) -> Option<&Arc<Source>> {
        self.source.get().filter(|_| self.is_edited)
    }

    /// Returns its text, which is empty if there is no such file.
    pub fn read_source(&self) -> Result<Arc<Source>> {
        match self.edited() {
            Some(source) => Ok(Arc::clone(source)),
            None if !self.assets.has(&self.name) => Ok(Source::new(&self.name, "").into()),
            None => Ok(decode(&self.name, &self.assets.read(&self.name)?)?.into()),
        }
    }

    /// Returns where the byte `offset` is, for an error. An offset of 0 stands for the whole file.
    pub(in crate::locale) fn place(&self, offset: usize) -> Place {
        if offset == 0 {
            return Place::file(&self.name);
        }
        let unreadable = |_| Source::new(&self.name, "").into();
        let source = self
            .source
            .get_or_init(|| self.read_source().unwrap_or_else(unreadable));
        source.place(offset..usize::MAX)
    }

    /// Returns the PO entry for `record`: the one with its key, or else the one with its `line_id`.
    fn find(&self, record: Record<'_>) -> Option<TableEntry<'_>> {
        let table = &self.loaded().0;
        // An entry copied and given an `only`, to suit one speaker or place, has the original's id
        // until `dragoman sync` runs, and must not get the original's translation by that id.
        let is_its_own = |found: &TableEntry<'_>| found.key != record.wording().key();
        let by_id = || {
            table
                .find_by_line_id(record.get(EntryField::LineId))
                .filter(is_its_own)
        };
        table.find(record.key()).or_else(by_id)
    }

    /// Returns the translation of `record` in this file, and the byte at which it is written. It is
    /// under review if the PO entry is for another text or gender, or is obsolete while the line is
    /// not.
    pub fn of_entry(&self, record: Record<'_>) -> Option<(Translation<'_>, usize)> {
        let found = self.find(record)?;
        let fits = found.key == record.key()
            && covers_genders(found.genders, record.get(EntryField::SpeakerGender))
            && (!found.is_obsolete || record.section == Section::Obsolete);
        let translation = match found.translation {
            own if fits || own.text.is_empty() => own,
            own => own.under_review(""),
        };
        Some((translation, found.offset))
    }

    /// Returns the translation of a line that `locale.yaml` has no entry for.
    pub(in crate::locale) fn translation_of_key(&self, key: LineKey) -> Option<Translation<'_>> {
        let found = self.loaded().0.find(key)?;
        (!found.is_obsolete).then_some(found.translation)
    }

    /// Returns the `Language` of its header.
    pub fn declared_language(&self) -> Option<&str> {
        self.loaded().0.language()
    }

    /// Returns the places of its entries with gettext's plural forms, which are not read.
    pub fn plural_entries(&self) -> impl Iterator<Item = Place> {
        self.loaded().0.plurals().map(|at| self.place(at))
    }

    /// Returns the key of each entry that has a text and is not obsolete.
    pub fn translated(&self) -> impl Iterator<Item = LineKey> {
        let all = self.loaded().0.all();
        all.filter(|found| !found.is_obsolete && !found.translation.text.is_empty())
            .map(|found| found.key)
    }
}
