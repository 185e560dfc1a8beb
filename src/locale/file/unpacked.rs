//! A list of entries that is made from a pack and any loose file over it, for the tools.

use std::sync::Arc;

use super::block::{Block, Cell};
use super::record::ANY_TEXT;
use super::{Field, LocaleFile, PlacedBlock, Record, Section};
use crate::locale::{LanguageIndex, LineKey, Translation};

/// Collects the entries of a [`LocaleFile`] that has no text of its own.
#[derive(Default)]
pub(in crate::locale) struct Builder {
    block: Block,
    row_start: usize,
}

impl Builder {
    /// `written` is the entry of the loose file that gives the value, if one does.
    pub fn value(&mut self, field: Field, text: &str, written: Option<Record<'_>>) {
        let at = written.and_then(|record| record.offset_of(field));
        let from = self.block.text.len() as u32;
        self.block.text.push_str(text);
        self.block.cells.push(Cell {
            field,
            span: at.map_or(0..0, |at| at as u32..at as u32 + 1),
            text: from..self.block.text.len() as u32,
        });
    }

    pub fn translation(
        &mut self,
        language: LanguageIndex,
        translation: Translation<'_>,
        written: Option<Record<'_>>,
    ) {
        self.value(Field::Text(language), translation.text, written);
        if let Some(was) = translation.review {
            self.value(Field::Mark(language), ANY_TEXT, None);
            self.value(Field::MarkWas(language), was, None);
        }
        if translation.is_draft {
            self.value(Field::DraftMark(language), ANY_TEXT, None);
        }
        for field in [Field::Slip(language), Field::ExportedHash(language)] {
            if let Some(record) = written.filter(|record| record.has(field)) {
                self.value(field, record.get(field), None);
            }
        }
    }

    /// Ends the entry whose values have been given. `written` is the loose file's entry for it.
    pub fn end_entry(&mut self, key: LineKey, written: Option<Record<'_>>) {
        let span = written.map_or(0..0, |record| record.span());
        self.block
            .push_row(key, span.start as u32..span.end as u32, self.row_start);
        self.row_start = self.block.cells.len();
    }

    /// `loose` gives the languages, and is the file that places are in.
    pub fn finish(self, loose: &LocaleFile) -> LocaleFile {
        let file = LocaleFile {
            keys: loose.keys.clone(),
            blocks: vec![PlacedBlock {
                section: Section::Lines,
                start: 0,
                print: None,
                block: Arc::new(self.block),
            }],
            ..LocaleFile::empty(loose.languages.clone())
        };
        file.indexed().0
    }
}
