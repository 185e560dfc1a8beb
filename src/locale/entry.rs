//! One line of a [`Catalog`] with its translations, whichever files they are in.

use super::file::{EntryId, Field, Record, Section};
use super::{Catalog, EngineText, LanguageIndex, LineKey, Status, Translation, Wording};
use crate::diagnostic::Place;

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub(super) catalog: &'a Catalog,
    pub(super) record: Record<'a>,
}

impl<'a> Entry<'a> {
    /// How it is written in `locale.yaml`, for the code that edits that file.
    #[cfg(feature = "tools")]
    pub(crate) fn record(&self) -> Record<'a> {
        self.record
    }

    pub fn id(&self) -> EntryId {
        self.record.id
    }

    pub fn key(&self) -> LineKey {
        self.record.key()
    }

    /// The key that it would have without its `only`.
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

    /// What is to be translated: the base text, or the English of one of the engine's texts.
    pub fn base(&self) -> &'a str {
        self.record.base()
    }

    pub fn context(&self) -> &'a str {
        self.record.get(Field::Context)
    }

    /// The one speaker or place that it is for. Empty for the entry that all uses of a line share.
    pub fn only(&self) -> &'a str {
        self.record.get(Field::Only)
    }

    pub fn line_id(&self) -> &'a str {
        self.record.get(Field::LineId)
    }

    /// Its `where`, such as `kitchen/bowl, Ada; hall/door, name`.
    pub fn places(&self) -> &'a str {
        self.record.get(Field::Where)
    }

    pub fn note(&self) -> &'a str {
        self.record.get(Field::Note)
    }

    pub fn wording(&self) -> Wording<'a> {
        self.record.wording()
    }

    /// The value of its `engine`, which may name no text that the engine has.
    pub fn engine_name(&self) -> &'a str {
        self.record.get(Field::Engine)
    }

    pub fn is_engine(&self) -> bool {
        !self.engine_name().is_empty()
    }

    /// Which of the engine's texts it is, if it is one that the engine knows.
    pub fn engine(&self) -> Option<EngineText> {
        EngineText::named(self.engine_name())
    }

    /// Whether it is the entry of a game's line that all its uses share.
    pub fn is_shared(&self) -> bool {
        !self.is_engine() && self.only().is_empty()
    }

    pub fn translation(&self, language: LanguageIndex) -> Translation<'a> {
        self.catalog.map(language).of_entry(self.record).0
    }

    /// The text in `language`, under review or not.
    pub fn text(&self, language: LanguageIndex) -> &'a str {
        self.translation(language).text
    }

    pub fn status(&self, language: LanguageIndex) -> Status {
        self.translation(language).status()
    }

    /// Whether it has a text in `language`, or a `TODO` that asks for one.
    pub fn has(&self, language: LanguageIndex) -> bool {
        self.record.has(Field::Text(language)) || !self.text(language).is_empty()
    }

    /// What was typed for `language`, if that is read as something else, as `todo` is.
    pub fn slip(&self, language: LanguageIndex) -> Option<&'a str> {
        let field = Field::Slip(language);
        self.record.has(field).then(|| self.record.get(field))
    }

    /// The keys that the engine does not know, each with a way to its place.
    pub fn unknown_keys(
        &self,
    ) -> impl Iterator<Item = (&'a str, impl Fn() -> Place + use<'a>)> + use<'a> {
        let catalog = self.catalog;
        let keys = self.record.unknown_keys();
        keys.map(move |(key, at)| (key, move || catalog.place(at..at + key.len())))
    }

    /// Where its text in `language` is written, or would be.
    pub fn place(&self, language: LanguageIndex) -> Place {
        match self.catalog.map(language).of_entry(self.record).1 {
            Some((file, offset)) => file.place(offset),
            None => self.place_of(Field::Text(language)),
        }
    }

    /// Where its `only` or `engine` is written, or else its base text.
    pub fn place_of_name(&self) -> Place {
        let names = [Field::Engine, Field::Only];
        let name = names.into_iter().find(|&field| self.record.has(field));
        self.place_of(name.unwrap_or(Field::Text(LanguageIndex::BASE)))
    }

    fn place_of(&self, field: Field) -> Place {
        match self.record.offset_of(field) {
            Some(at) => self.catalog.place(at..usize::MAX),
            None => self.catalog.place_of_pack(),
        }
    }
}
