//! Keeps a loose `locale.yaml` from hiding a packed game's later corrections.
//!
//! A pack is a released game, or a language for it, in one file. A *loose* file is an ordinary one
//! that lies beside the packs and wins over them. `export` fills one with the game's own
//! translations, for a fan to edit, and writes the hash of each under the entry's key `exported`. A
//! translation that still has that hash is a *copy*. It is the game's text and not the fan's, so
//! once the game's packs have something else for the line, that is used in its place.

use foldhash::HashMap;

use super::file::{EntryField, LocaleFile, Record, Section};
use super::packed::PackedText;
use super::{Digest, LanguageIndex, LineKey, Translation};
use crate::assets::Assets;

/// What the packs now have for a line, where that is not what was exported.
#[derive(Clone, Debug, Default)]
struct Update {
    /// The new translation. Empty if the game has withdrawn it.
    text: String,
    /// Whether the new translation is one that nobody has confirmed yet.
    is_draft: bool,
}

/// The lines whose translation into one language has changed in the packs since the export.
#[derive(Clone, Debug, Default)]
pub(super) struct Updates(HashMap<LineKey, Update>);

impl Updates {
    /// Compares the `exported` hashes that `file` has for `language` with the packs of `assets`.
    ///
    /// Returns `None` if it has none. It also does if no pack has the language, as when the copies
    /// came from a language pack that is gone, or if the packed text cannot be read: the copies are
    /// then the only text that there is.
    pub fn find(assets: &Assets, file: &LocaleFile, language: LanguageIndex) -> Option<Self> {
        assets.pack()?;
        let mark = EntryField::ExportedHash(language);
        let records = file.entries(Section::Lines);
        let mut records = records.filter(|record| record.has(mark)).peekable();
        records.peek()?;
        // These tables are apart from those that play keeps, so they are freed on return.
        let packed = PackedText::open(assets.packs()).ok()?;
        let tables = packed.of(packed.languages.exact(&file.languages[language].id)?);
        for translations in tables {
            translations.table.load().ok()?;
        }
        let is_in_game = |record: &Record<'_>| {
            let line_ids = packed.line_ids.as_ref();
            record.has(EntryField::Engine)
                || line_ids.is_some_and(|ids| ids.get(record.wording().key()).is_some())
        };
        let update = |record: Record<'_>| {
            let key = record.key();
            let now = tables
                .iter()
                .find_map(|table| Some((table.get(key)?, table)));
            let update = match now {
                Some((text, _)) if Digest::of(&text).matches(record.get(mark)) => return None,
                Some((text, table)) => Update {
                    text,
                    is_draft: table.is_draft(key),
                },
                None if is_in_game(&record) => Update::default(),
                // The line was reworded or removed, which `sync` deals with.
                None => return None,
            };
            Some((key, update))
        };
        Some(Self(records.filter_map(update).collect()))
    }

    /// Returns what replaces `written`, the loose translation of the entry `record` into
    /// `language`, if that is a copy and is out of date. One that is under review stays: players
    /// are not shown it, so it hides nothing.
    pub fn replacement(
        &self,
        record: Record<'_>,
        language: LanguageIndex,
        written: Translation<'_>,
    ) -> Option<Translation<'_>> {
        let update = self.0.get(&record.key())?;
        let is_copy =
            Digest::of(written.text).matches(record.get(EntryField::ExportedHash(language)));
        (is_copy && written.status().is_shown()).then(|| Translation {
            is_draft: update.is_draft,
            ..Translation::done(&update.text)
        })
    }
}
