//! Builds a [`LocaleFile`] in memory from the entries of a pack and of any loose `locale.yaml`
//! beside it, so that the tools can treat a packed game like any other.
//!
//! A *pack* is the single file that a released game is shipped in. A *loose* file is an ordinary
//! one beside it, whose translations override the pack's.

use std::sync::Arc;

use super::block::{BlockBuilder, FieldCell};
use super::record::ANY_HASH;
use super::{EntryField, LocaleFile, PlacedBlock, Record, Section};
use crate::locale::{LanguageIndex, LineKey, Translation};

/// Collects entries, one value at a time, into a single block: flat arrays with a *row* for each
/// entry and a *cell* for each value.
#[derive(Default)]
pub(in crate::locale) struct UnpackedBuilder {
    block: BlockBuilder,
    /// The first cell of the entry that is being built.
    row_start: usize,
}

impl UnpackedBuilder {
    /// Adds a value to the current entry. `written` is the entry of the loose file that gives the
    /// value, if one does, and is where a problem with it is reported.
    pub fn push_value(&mut self, field: EntryField, text: &str, written: Option<Record<'_>>) {
        let at = written.and_then(|record| record.offset_of(field));
        let from = self.block.values.text.len() as u32;
        self.block.values.text.push_str(text);
        self.block.values.cells.push(FieldCell {
            field,
            span: at.map_or(0..0, |at| at as u32..at as u32 + 1),
            text: from..self.block.values.text.len() as u32,
        });
    }

    /// Adds a translation to the current entry, with the marks that say whether it is a draft or
    /// under review. `written` is as for [`Self::push_value`].
    pub fn push_translation(
        &mut self,
        language: LanguageIndex,
        translation: Translation<'_>,
        written: Option<Record<'_>>,
    ) {
        self.push_value(EntryField::Text(language), translation.text, written);
        if let Some(was) = translation.review {
            self.push_value(EntryField::Mark(language), ANY_HASH, None);
            self.push_value(EntryField::MarkWas(language), was, None);
        }
        if translation.is_draft {
            self.push_value(EntryField::DraftMark(language), ANY_HASH, None);
        }
        for field in [
            EntryField::Slip(language),
            EntryField::ExportedHash(language),
        ] {
            if let Some(record) = written.filter(|record| record.has(field)) {
                self.push_value(field, record.get(field), None);
            }
        }
    }

    /// Ends the entry whose values have been given. `written` is the loose file's entry for it.
    pub fn end_entry(&mut self, key: LineKey, written: Option<Record<'_>>) {
        let span = written.map_or(0..0, |record| record.span());
        self.block
            .push_row(key, span.start as u32..span.end as u32, self.row_start);
        self.row_start = self.block.values.cells.len();
    }

    /// Returns the file. It has the languages of `loose`, and its offsets are in the text of that.
    pub fn finish(self, loose: &LocaleFile) -> LocaleFile {
        let file = LocaleFile {
            keys: loose.keys.clone(),
            blocks: vec![PlacedBlock {
                section: Section::Lines,
                start: 0,
                hash: None,
                block: Arc::new(self.block.finish()),
            }],
            ..LocaleFile::empty(loose.languages.clone())
        };
        file.indexed().0
    }
}
