//! The PO file that a language lives in. It is read when it is first needed.

use std::sync::{Arc, OnceLock};

use super::syntax::decode;
use super::table::{Found, Table};
use crate::assets::{Assets, Fingerprint};
use crate::diagnostic::{Place, Problems, Result, Source};
use crate::locale::file::{Field, Record, Section};
use crate::locale::{LineKey, Translation, covers};

#[derive(Debug)]
pub struct PoFile {
    pub name: String,
    assets: Assets,
    /// Its size and time when it was opened.
    stamp: Option<(u64, u128)>,
    /// With what is wrong with the file, in which case it is the last good one or empty.
    table: OnceLock<(Arc<Table>, Problems)>,
    /// Its text, once that is needed. One that was edited in memory has it from the start.
    source: OnceLock<Arc<Source>>,
    is_edited: bool,
}

impl PoFile {
    pub fn open(assets: &Assets, name: &str) -> Self {
        Self {
            name: name.to_owned(),
            assets: assets.clone(),
            stamp: assets.stamp(name),
            table: OnceLock::new(),
            source: OnceLock::new(),
            is_edited: false,
        }
    }

    /// The same file with another text, which is not on disk.
    #[cfg(feature = "tools")]
    pub(in crate::locale) fn with_text(&self, source: Arc<Source>) -> Self {
        Self {
            source: source.into(),
            is_edited: true,
            ..Self::open(&self.assets, &self.name)
        }
    }

    /// The file as it is now. It is parsed at once if this one has been, so that what has not changed
    /// can be kept.
    pub(in crate::locale) fn reopened(&self) -> Self {
        let file = Self::open(&self.assets, &self.name);
        if let Some((earlier, _)) = self.table.get() {
            file.table.get_or_init(|| file.read(Some(earlier)));
        }
        file
    }

    pub(in crate::locale) fn size(&self) -> u64 {
        self.stamp.map_or(0, |(size, _)| size)
    }

    /// Whether its size and time are as they were.
    pub(in crate::locale) fn seems_unchanged(&self) -> bool {
        !self.is_edited && self.assets.stamp(&self.name) == self.stamp
    }

    fn read(&self, earlier: Option<&Arc<Table>>) -> (Arc<Table>, Problems) {
        let read = || -> Result<Table> {
            if let Some(source) = self.source.get().filter(|_| self.is_edited) {
                return Table::parse(source);
            }
            if !self.assets.has(&self.name) {
                return Ok(Table::default());
            }
            let stream = self.assets.stream(&self.name)?;
            if let Some(table) = Table::stream(stream, earlier.map(|table| &**table)) {
                return Ok(table);
            }
            let bytes = self.assets.read(&self.name)?;
            let mut table = Table::parse(&decode(&self.name, &bytes)?)?;
            table.fingerprint = Some(Fingerprint::of(&bytes));
            Ok(table)
        };
        match read() {
            Ok(table) => (Arc::new(table), Problems::default()),
            Err(problems) => (earlier.cloned().unwrap_or_default(), problems),
        }
    }

    fn loaded(&self) -> &(Arc<Table>, Problems) {
        self.table.get_or_init(|| self.read(None))
    }

    /// Reads it if that has not been done, and gives what is wrong with it.
    pub fn load(&self) -> &Problems {
        &self.loaded().1
    }

    /// What is wrong with it. `None` until it has been read.
    pub(in crate::locale) fn problems(&self) -> Option<&Problems> {
        self.table.get().map(|(_, problems)| problems)
    }

    /// The keys whose translations may differ from those of `earlier`, if both have been read.
    pub(in crate::locale) fn changed_since(&self, earlier: &Self) -> Vec<LineKey> {
        let tables = self.table.get().zip(earlier.table.get());
        tables.map_or(Vec::new(), |((new, _), (old, _))| new.changed_since(old))
    }

    /// Of the bytes on disk that it was read from. `None` if there is no such file.
    pub fn fingerprint(&self) -> Option<Fingerprint> {
        self.loaded().0.fingerprint
    }

    /// Its text, if it was edited in memory.
    pub fn edited(&self) -> Option<&Arc<Source>> {
        self.source.get().filter(|_| self.is_edited)
    }

    /// Its text, which is empty if there is no such file.
    pub fn read_source(&self) -> Result<Arc<Source>> {
        match self.edited() {
            Some(source) => Ok(Arc::clone(source)),
            None if !self.assets.has(&self.name) => Ok(Source::new(&self.name, "").into()),
            None => Ok(decode(&self.name, &self.assets.read(&self.name)?)?.into()),
        }
    }

    /// The line that holds the byte `offset`. For 0, it is the file as a whole.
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

    /// The entry for `record`: the one with its text, or else the one with its `line_id`.
    fn find(&self, record: Record<'_>) -> Option<Found<'_>> {
        let table = &self.loaded().0;
        // An entry that was copied and given an `only` has the shared line's id until it is synced.
        let is_its_own = |found: &Found<'_>| found.key != record.wording().key();
        let by_id = || {
            table
                .find_by_line_id(record.get(Field::LineId))
                .filter(is_its_own)
        };
        table.find(record.key()).or_else(by_id)
    }

    /// The translation of `record` in this file, and the byte at which it is written.
    pub fn of_entry(&self, record: Record<'_>) -> Option<(Translation<'_>, usize)> {
        let found = self.find(record)?;
        let fits = found.key == record.key()
            && covers(found.genders, record.get(Field::SpeakerGender))
            && (!found.is_obsolete || record.section == Section::Obsolete);
        let translation = match found.translation {
            own if fits || own.text.is_empty() => own,
            own => own.under_review(""),
        };
        Some((translation, found.offset))
    }

    /// The translation of a line that `locale.yaml` has no entry for.
    pub(in crate::locale) fn of_key(&self, key: LineKey) -> Option<Translation<'_>> {
        let found = self.loaded().0.find(key)?;
        (!found.is_obsolete).then_some(found.translation)
    }

    /// What its header gives as its `Language`.
    pub fn declared_language(&self) -> Option<&str> {
        self.loaded().0.language()
    }

    /// Where it has entries with gettext's plural forms, which are not read.
    pub fn plural_entries(&self) -> impl Iterator<Item = Place> {
        self.loaded().0.plurals().map(|at| self.place(at))
    }

    /// The key of each entry that has a text and is not obsolete.
    pub fn translated(&self) -> impl Iterator<Item = LineKey> {
        let all = self.loaded().0.all();
        all.filter(|found| !found.is_obsolete && !found.translation.text.is_empty())
            .map(|found| found.key)
    }
}
