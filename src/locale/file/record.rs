//! One entry as it is written in `locale.yaml`.
//!
//! Entries are stored in *blocks*, with a *row* for each entry and a *cell* for each value. A
//! *mark* says that a translation is a draft or under review, and holds that translation's hash.
//! The *base text* is the line in the language that the game is written in.

use super::block::{EntryBlock, EntryRow, FieldCell};
use super::{EntryField, EntryId, PlacedBlock, Section};
use crate::diagnostic::Span;
use crate::locale::{
    Digest, EngineText, LanguageIndex, LineKey, Translation, Wording, is_same_text,
};

/// The hash of a mark that applies to any text, so that editing the translation does not end it.
/// Writing `draft: [fr]` by hand makes such a mark.
pub(super) const ANY_HASH: &str = "any";

/// A view of one parsed entry. Unlike an [`Entry`](crate::locale::Entry), it knows nothing of PO
/// files or packs.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    /// Its position in the file.
    pub id: EntryId,
    /// The list that it is in: `lines` or `obsolete`.
    pub section: Section,
    /// The byte of the file that the block's offsets count from.
    start: usize,
    block: &'a EntryBlock,
    row: &'a EntryRow,
}

impl<'a> Record<'a> {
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

    /// Returns the hash that its line is looked up by.
    pub fn key(&self) -> LineKey {
        self.row.key
    }

    /// Returns the bytes of the file from its first key to its last value.
    pub fn span(&self) -> Span {
        self.start + self.row.span.start as usize..self.start + self.row.span.end as usize
    }

    fn cells(&self) -> &'a [FieldCell] {
        let range = self.row.cells.start as usize..self.row.cells.end as usize;
        self.block.values().cells.get(range).unwrap_or_default()
    }

    /// Returns all its cells, or none if the row alone shows that `field` is not among them. That
    /// spares a search, and perhaps reading the block's values from the cache file.
    fn cells_to_search(&self, field: EntryField) -> &'a [FieldCell] {
        if self.row.kinds & field.bit() == 0 {
            &[]
        } else {
            self.cells()
        }
    }

    fn cell(&self, field: EntryField) -> Option<&'a FieldCell> {
        self.cells_to_search(field)
            .iter()
            .find(|cell| cell.field == field)
    }

    /// Returns the field of each of its values.
    pub(super) fn fields(&self) -> impl Iterator<Item = EntryField> + use<'a> {
        self.cells().iter().map(|cell| cell.field)
    }

    /// Whether `field` is written, even if its value is only `TODO`.
    pub fn has(&self, field: EntryField) -> bool {
        self.cell(field).is_some()
    }

    /// Returns the value of `field`, which is empty if it is absent or untranslated.
    pub fn get(&self, field: EntryField) -> &'a str {
        self.cell(field)
            .map_or("", |cell| self.block.values().text_of(cell))
    }

    /// Returns the byte at which `field` is written, or else the one at which the entry starts.
    /// `None` for a value that came from a pack.
    pub fn offset_of(&self, field: EntryField) -> Option<usize> {
        let span = self.cell(field).map_or(&self.row.span, |cell| &cell.span);
        (!span.is_empty()).then_some(self.start + span.start as usize)
    }

    /// Returns each of the entry's own keys, with the bytes from the key to the end of its value.
    pub fn key_spans(&self) -> impl Iterator<Item = (EntryField, Span)> + use<'a> {
        let start = self.start;
        let keys = self.cells().iter().filter(|cell| cell.field.is_key());
        keys.map(move |cell| {
            (
                cell.field,
                start + cell.span.start as usize..start + cell.span.end as usize,
            )
        })
    }

    /// Returns the keys that the engine does not know, each with the byte at which it is written.
    pub fn unknown_keys(&self) -> impl Iterator<Item = (&'a str, usize)> + use<'a> {
        let (block, start) = (self.block, self.start);
        let cells = self.cells_to_search(EntryField::Unknown).iter();
        cells
            .filter(|cell| cell.field == EntryField::Unknown)
            .map(move |cell| {
                (
                    block.values().text_of(cell),
                    start + cell.span.start as usize,
                )
            })
    }

    /// Returns the base text, or the English of one of the engine's texts.
    pub fn base(&self) -> &'a str {
        match self.get(EntryField::Engine) {
            "" => self.get(EntryField::Text(LanguageIndex::BASE)),
            name => EngineText::named(name).map_or(name, |text| text.english()),
        }
    }

    /// Returns what its translations depend on: its base text, context and speakers' genders.
    pub fn wording(&self) -> Wording<'a> {
        Wording {
            base: self.base(),
            context: self.get(EntryField::Context),
            genders: self.get(EntryField::SpeakerGender),
        }
    }

    /// Returns what this file has for `language`. A draft or review mark counts only while its hash
    /// matches the translation, and a review also ends when the base text goes back to what it was.
    pub fn translation(&self, language: LanguageIndex) -> Translation<'a> {
        let text = self.get(EntryField::Text(language));
        let holds = |mark: EntryField| match self.get(mark) {
            "" => false,
            hash => !text.is_empty() && (hash == ANY_HASH || Digest::of(text).matches(hash)),
        };
        let was = || {
            let own = EntryField::MarkWas(language);
            self.get(if self.has(own) { own } else { EntryField::Was })
        };
        Translation {
            text,
            is_draft: holds(EntryField::DraftMark(language)),
            review: holds(EntryField::Mark(language))
                .then(was)
                .filter(|was| !is_same_text(was, self.base())),
        }
    }
}
