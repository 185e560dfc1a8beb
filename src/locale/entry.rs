//! One line of a [`Catalog`] with its translations, whichever files they are in.
//!
//! A line's *base text* is its text in the language that the game is written in. All uses of a line
//! share one entry, unless an extra entry has the key `only`, which names the one speaker or place
//! that it is for. A *pack* is the single file that a released game is shipped in.

use super::file::{EntryField, EntryId, Record, Section};
use super::{Catalog, Digest, EngineText, LanguageIndex, LineKey, Status, Translation, Wording};
use crate::diagnostic::Place;

/// One entry of a [`Catalog`]: a line of the game or one of the engine's texts, with what describes
/// it and its translations. A key that the entry lacks reads as an empty string.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub(super) catalog: &'a Catalog,
    /// The entry as `locale.yaml` has it, without the translations that PO files hold.
    pub(super) record: Record<'a>,
}

impl<'a> Entry<'a> {
    /// Returns the entry as it is written in `locale.yaml`, for the code that edits that file.
    #[cfg(feature = "tools")]
    pub(crate) fn record(&self) -> Record<'a> {
        self.record
    }

    /// Returns its position in its catalog.
    pub fn id(&self) -> EntryId {
        self.record.id
    }

    /// Returns the key by which [`Catalog::find`] finds it.
    pub fn key(&self) -> LineKey {
        self.record.key()
    }

    /// Returns the key of the entry that all uses of its line share: its own, without any `only`.
    pub fn shared_key(&self) -> LineKey {
        match self.only() {
            "" => self.key(),
            _ => self.wording().key(),
        }
    }

    /// Whether its line has left the game.
    pub fn is_obsolete(&self) -> bool {
        self.record.section == Section::Obsolete
    }

    /// Returns what is to be translated: the base text, or the English of one of the engine's
    /// texts.
    pub fn base(&self) -> &'a str {
        self.record.base()
    }

    /// Returns its `context`, which tells apart lines with the same words and different meanings.
    pub fn context(&self) -> &'a str {
        self.record.get(EntryField::Context)
    }

    /// Returns the one speaker or place that it is for. That is empty for the entry that all uses
    /// of a line share.
    pub fn only(&self) -> &'a str {
        self.record.get(EntryField::Only)
    }

    /// Returns its `line_id`, which stays the same when the line is reworded.
    pub fn line_id(&self) -> &'a str {
        self.record.get(EntryField::LineId)
    }

    /// Returns its `where`, which lists the line's uses: `kitchen/bowl, Ada; hall/door, name`.
    pub fn places(&self) -> &'a str {
        self.record.get(EntryField::Where)
    }

    /// Returns its `note` for translators.
    pub fn note(&self) -> &'a str {
        self.record.get(EntryField::Note)
    }

    /// Returns what its translations depend on: its base text, context and speakers' genders.
    pub fn wording(&self) -> Wording<'a> {
        self.record.wording()
    }

    /// Returns the value of its `engine` key, even if the engine has no text of that name.
    pub fn engine_name(&self) -> &'a str {
        self.record.get(EntryField::Engine)
    }

    /// Whether it has an `engine` key, and so is not for a line of the game.
    pub fn is_engine(&self) -> bool {
        !self.engine_name().is_empty()
    }

    /// Returns which of the engine's texts it is for, if it names one that the engine has.
    pub fn engine(&self) -> Option<EngineText> {
        EngineText::named(self.engine_name())
    }

    /// Whether it is the entry that all uses of a game's line share: it has no `only` or `engine`.
    pub fn is_shared(&self) -> bool {
        !self.is_engine() && self.only().is_empty()
    }

    /// Returns its translation into `language` itself, with no fallback.
    pub fn translation(&self, language: LanguageIndex) -> Translation<'a> {
        self.catalog.map(language).of_entry(self.record).0
    }

    /// Returns its text in `language`, even if that is under review: hidden from players, since it
    /// is not known to fit the line as it is now.
    pub fn text(&self, language: LanguageIndex) -> &'a str {
        self.translation(language).text
    }

    /// Returns the status of its translation into `language`.
    pub fn status(&self, language: LanguageIndex) -> Status {
        self.translation(language).status()
    }

    /// Whether it has a text in `language`, or a `TODO` that asks for one.
    pub fn has(&self, language: LanguageIndex) -> bool {
        self.record.has(EntryField::Text(language)) || !self.text(language).is_empty()
    }

    /// Whether its text in `language` was exported from a pack, and has not been edited since.
    pub fn is_unedited_export(&self, language: LanguageIndex) -> bool {
        let hash = self.record.get(EntryField::ExportedHash(language));
        !hash.is_empty() && Digest::of(self.text(language)).matches(hash)
    }

    /// Returns what was typed for `language`, if that looks like a mistake and is read as something
    /// else. For example, `todo` is read as untranslated, and curly quotes are dropped.
    pub fn mistyped_text(&self, language: LanguageIndex) -> Option<&'a str> {
        let field = EntryField::Slip(language);
        self.record.has(field).then(|| self.record.get(field))
    }

    /// Returns the keys that the engine does not know, each with a function that tells where it is
    /// written. That is a function since it may have to read the file.
    pub fn unknown_keys(
        &self,
    ) -> impl Iterator<Item = (&'a str, impl Fn() -> Place + use<'a>)> + use<'a> {
        let catalog = self.catalog;
        let keys = self.record.unknown_keys();
        keys.map(move |(key, at)| (key, move || catalog.place(at..at + key.len())))
    }

    /// Returns where its text in `language` is written, or else where the entry is.
    pub fn place(&self, language: LanguageIndex) -> Place {
        match self.catalog.map(language).of_entry(self.record).1 {
            Some((file, offset)) => file.place(offset),
            None => self.place_of(EntryField::Text(language)),
        }
    }

    /// Returns where its `only` or `engine` is written, or else where its base text is.
    pub fn place_of_name(&self) -> Place {
        let names = [EntryField::Engine, EntryField::Only];
        let name = names.into_iter().find(|&field| self.record.has(field));
        self.place_of(name.unwrap_or(EntryField::Text(LanguageIndex::BASE)))
    }

    /// Returns where `field` is written in `locale.yaml`, or the pack if it came from there.
    fn place_of(&self, field: EntryField) -> Place {
        match self.record.offset_of(field) {
            Some(at) => self.catalog.place(at..usize::MAX),
            None => self.catalog.pack_place(),
        }
    }
}
