//! The text of a game in all its languages: a list of entries, and a map of translations for each
//! language. Nothing outside `locale` and the editor of its files knows where they were read from.

mod cache;
mod format;
mod read;
mod unpack;

use std::sync::{Arc, OnceLock};

use super::file::{LocaleFile, Record, Section};
use super::map::LanguageMap;
use super::packed::PackedText;
use super::po::PoFile;
use super::{Entry, FILE_NAME, LanguageIndex, Languages, LineKey};
use crate::assets::Assets;
use crate::diagnostic::{Place, Source, Span};

pub use format::{Formatted, Line, Rejected};

/// The text of a game in all its languages, from `locale.yaml`, PO files and packs.
///
/// [`Catalog::parse`] and [`Catalog::open`] make one, and [`Catalog::format`] gives what a player
/// reads. It has no current language, so threads can share it.
#[derive(Debug)]
pub struct Catalog {
    /// The parsed `locale.yaml`. A packed game has entries here only from a *loose* file: a
    /// `locale.yaml` that was added beside its pack.
    file: LocaleFile,
    /// Where each language's translations are, by [`LanguageIndex`].
    maps: Vec<LanguageMap>,
    /// The text in the packs of a packed game. The entries of `file` win over it.
    packed: Option<Arc<PackedText>>,
    /// The files that it was read from.
    assets: Assets,
    /// The text of `locale.yaml`. Play reads it only to report a problem.
    source: OnceLock<Arc<Source>>,
}

impl Catalog {
    /// Returns the languages that the game declares.
    pub fn languages(&self) -> &Languages {
        &self.file.languages
    }

    /// Adds the [pseudo-languages](super::Pseudo) after the game's own languages.
    pub fn add_pseudo(&mut self) {
        self.file.languages.add_pseudo();
        let added = self.languages().indices().skip(self.maps.len());
        self.maps.extend(added.map(|language| LanguageMap {
            language,
            po: None,
            packed: Vec::new(),
            updates: None,
        }));
    }

    /// Returns where the translations into `language` are.
    pub(super) fn map(&self, language: LanguageIndex) -> &LanguageMap {
        &self.maps[language.get()]
    }

    /// Wraps a record of `locale.yaml` as an entry, which also knows its translations in other
    /// files.
    fn entry<'a>(&'a self, record: Record<'a>) -> Entry<'a> {
        Entry {
            catalog: self,
            record,
        }
    }

    /// Returns the entries under `lines`, in order. A packed game that was opened for play has only
    /// those of its loose file.
    #[doc(hidden)]
    pub fn lines(&self) -> impl Iterator<Item = Entry<'_>> + Clone {
        let records = self.file.entries(Section::Lines);
        records.map(|record| self.entry(record))
    }

    /// Returns the entries of lines that have left the game.
    pub(crate) fn obsolete(&self) -> impl Iterator<Item = Entry<'_>> + Clone {
        let records = self.file.entries(Section::Obsolete);
        records.map(|record| self.entry(record))
    }

    /// Returns [`Self::lines`], and then [`Self::obsolete`].
    #[doc(hidden)]
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> + Clone {
        self.lines().chain(self.obsolete())
    }

    /// Returns the entry among [`Self::lines`] that has `key`.
    #[doc(hidden)]
    pub fn find(&self, key: LineKey) -> Option<Entry<'_>> {
        self.file.find(key).map(|record| self.entry(record))
    }

    /// Returns the `line_id` that a packed game gives the entry with `key`.
    pub(crate) fn packed_id(&self, key: LineKey) -> Option<String> {
        self.packed.as_ref()?.line_ids.as_ref()?.get(key)
    }

    /// Returns the entries that may differ from those of `earlier`, which this was edited from.
    /// Some unchanged neighbours of a changed entry are among them.
    pub(crate) fn entries_since<'a>(
        &'a self,
        earlier: &'a Self,
    ) -> impl Iterator<Item = Entry<'a>> {
        let records = self.file.entries_since(&earlier.file);
        records.map(|record| self.entry(record))
    }

    /// Returns the translations that may differ from those of `earlier`, which this was reread
    /// from, each as its entry and language.
    pub(crate) fn changed_since<'a>(&'a self, earlier: &Self) -> Vec<(Entry<'a>, LanguageIndex)> {
        let targets = self.languages().targets();
        let inline = (self.file.entries_since(&earlier.file))
            .flat_map(|record| targets.clone().map(move |language| (record, language)));
        let in_po_files = self.po_files().flat_map(|(language, po)| {
            let before = earlier.po_files().find(|(_, old)| old.name == po.name);
            let keys = before.map_or(Vec::new(), |(_, old)| po.changed_since(old));
            let records = keys.into_iter().filter_map(|key| self.file.find(key));
            records.map(move |record| (record, language))
        });
        let all = inline.chain(in_po_files);
        all.map(|(record, language)| (self.entry(record), language))
            .collect()
    }

    /// Whether this is `earlier` with the end of `locale.yaml` missing, as happens when the file is
    /// read while a text editor is still writing it.
    pub(crate) fn is_truncation_of(&self, earlier: &Self) -> bool {
        self.file.is_truncation_of(&earlier.file)
    }

    /// Returns the name of the file that holds the translations into `language`.
    #[doc(hidden)]
    pub fn file_name(&self, language: LanguageIndex) -> &str {
        let file = self.languages()[language].file.as_deref();
        file.unwrap_or(FILE_NAME)
    }

    /// Returns the keys that mean something in an entry, besides language ids.
    pub(crate) fn key_names() -> impl Iterator<Item = &'static str> {
        super::file::EntryField::names()
    }

    /// Returns where `text` is written as a whole word in the `locales` list, or else where that
    /// list starts.
    pub(crate) fn place_in_languages(&self, text: &str) -> Place {
        let Some((_, list)) = self.file.top_level("locales") else {
            return self.pack_place();
        };
        let written = self.source().text.get(list.clone()).unwrap_or_default();
        let is_whole = |&at: &usize| {
            !written[..at].ends_with(char::is_alphanumeric)
                && !written[at + text.len()..].starts_with(char::is_alphanumeric)
        };
        let mut found = written.match_indices(text).map(|(at, _)| at);
        let at = list.start + found.find(is_whole).unwrap_or(0);
        self.place(at..at + text.len())
    }

    /// Returns the place of `span` in `locale.yaml`.
    pub(super) fn place(&self, span: Span) -> Place {
        self.source().place(span)
    }

    /// Returns the place to report for text that is in no file but the pack.
    pub(super) fn pack_place(&self) -> Place {
        Place::file(self.assets.pack().map_or(FILE_NAME, |pack| &pack.name))
    }

    /// Returns the text of `locale.yaml`. If the catalog was made from a [`Source`], it is that.
    /// Otherwise the file is read on the first call.
    pub(crate) fn source(&self) -> &Arc<Source> {
        self.source.get_or_init(|| {
            let source = self.assets.source(FILE_NAME);
            Arc::new(source.unwrap_or_else(|_| Source::new(FILE_NAME, "")))
        })
    }

    #[cfg(feature = "tools")]
    pub(crate) fn assets(&self) -> &Assets {
        &self.assets
    }

    /// Returns `locale.yaml` as it is written, for the code that edits it.
    #[cfg(feature = "tools")]
    pub(crate) fn file(&self) -> &LocaleFile {
        &self.file
    }

    /// Returns each language that has a PO file, with that file.
    pub(crate) fn po_files(&self) -> impl Iterator<Item = (LanguageIndex, &Arc<PoFile>)> {
        let maps = self.maps.iter();
        maps.filter_map(|map| Some((map.language, map.po.as_ref()?)))
    }
}
