//! One entry of `locale.yaml`, and how far each of its translations is.

use super::block::{Block, Cell, Field, Row};
use super::{EntryId, PlacedBlock, Section};
use crate::diagnostic::Span;
use crate::locale::{Digest, EngineText, LanguageIndex, LineKey, normalized};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Translated,
    /// Made for another base text. Players do not see it.
    Review,
    Untranslated,
}

/// A translation that waits for someone to look at it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Review<'a> {
    /// The base text that it was made for. Empty if that is not known.
    pub was: &'a str,
}

#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    pub id: EntryId,
    pub section: Section,
    start: usize,
    block: &'a Block,
    row: &'a Row,
}

impl<'a> Entry<'a> {
    pub(super) fn new(id: EntryId, placed: &'a PlacedBlock) -> Self {
        let PlacedBlock {
            section,
            start,
            block,
            ..
        } = placed;
        Self {
            id,
            section: *section,
            start: *start,
            block,
            row: &block.rows[id.row as usize],
        }
    }

    pub fn key(&self) -> LineKey {
        self.row.key
    }

    /// The key that it would have without its `only`.
    pub fn shared_key(&self) -> LineKey {
        match self.get(Field::Only) {
            "" => self.key(),
            _ => LineKey::new(self.base(), self.get(Field::Context)),
        }
    }

    /// From its first key to its last value.
    pub fn span(&self) -> Span {
        self.start + self.row.span.start as usize..self.start + self.row.span.end as usize
    }

    fn cells(&self) -> &'a [Cell] {
        &self.block.cells[self.row.cells.start as usize..self.row.cells.end as usize]
    }

    /// All its cells if any is of the kind of `field`, and else none.
    fn cells_like(&self, field: Field) -> &'a [Cell] {
        if self.row.kinds & field.bit() == 0 {
            &[]
        } else {
            self.cells()
        }
    }

    fn cell(&self, field: Field) -> Option<&'a Cell> {
        self.cells_like(field)
            .iter()
            .find(|cell| cell.field == field)
    }

    pub(super) fn field_count(&self) -> usize {
        self.row.cells.len()
    }

    /// Whether the key is written, if only with `TODO`.
    pub fn has(&self, field: Field) -> bool {
        self.cell(field).is_some()
    }

    /// The value of `field`. Empty if it is absent or untranslated.
    pub fn get(&self, field: Field) -> &'a str {
        self.cell(field).map_or("", |cell| self.block.text_of(cell))
    }

    /// The byte at which `field` is written, or else the entry.
    pub fn offset_of(&self, field: Field) -> usize {
        self.start
            + self
                .cell(field)
                .map_or(self.row.span.start, |cell| cell.span.start) as usize
    }

    /// Each of the entry's own keys, and where it is written with its value.
    pub fn written(&self) -> impl Iterator<Item = (Field, Span)> + use<'a> {
        let (start, is_own) = (self.start, |cell: &&Cell| {
            !matches!(cell.field, Field::Was | Field::Mark(_) | Field::MarkWas(_))
        });
        self.cells().iter().filter(is_own).map(move |cell| {
            (
                cell.field,
                start + cell.span.start as usize..start + cell.span.end as usize,
            )
        })
    }

    /// The keys that the engine does not know, each with the byte at which it is written.
    pub fn unknown_keys(&self) -> impl Iterator<Item = (&'a str, usize)> {
        let unknown = self
            .cells_like(Field::Unknown)
            .iter()
            .filter(|cell| cell.field == Field::Unknown);
        unknown.map(|cell| {
            (
                self.block.text_of(cell),
                self.start + cell.span.start as usize,
            )
        })
    }

    pub fn is_engine(&self) -> bool {
        !self.get(Field::Engine).is_empty()
    }

    /// Which of the engine's texts it is, if it is one that the engine knows.
    pub fn engine(&self) -> Option<EngineText> {
        EngineText::named(self.get(Field::Engine))
    }

    /// What is to be translated: the base text, or the English of one of the engine's texts.
    pub fn base(&self) -> &'a str {
        match self.get(Field::Engine) {
            "" => self.text(LanguageIndex::BASE),
            name => EngineText::named(name).map_or(name, |text| text.english()),
        }
    }

    /// The text in `language` as written, under review or not.
    pub fn text(&self, language: LanguageIndex) -> &'a str {
        self.get(Field::Text(language))
    }

    /// The mark on the translation, unless it was edited or the base text went back since.
    pub fn review(&self, language: LanguageIndex) -> Option<Review<'a>> {
        let hash = self.block.text_of(self.cell(Field::Mark(language))?);
        let own = Field::MarkWas(language);
        let (text, was) = (
            self.text(language),
            self.get(if self.has(own) { own } else { Field::Was }),
        );
        let holds = Digest::of(text).matches(hash) && normalized(was) != normalized(self.base());
        (holds && !text.is_empty()).then_some(Review { was })
    }

    pub fn status(&self, language: LanguageIndex) -> Status {
        let is_empty = self
            .cell(Field::Text(language))
            .is_none_or(|cell| cell.text.is_empty());
        match self.review(language) {
            _ if is_empty => Status::Untranslated,
            Some(_) => Status::Review,
            None => Status::Translated,
        }
    }
}
