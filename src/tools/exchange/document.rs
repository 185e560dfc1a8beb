//! The form that every exchanged file has in memory, whatever its format.
//!
//! A [`Document`] has a row for each line of the game, and a row has a cell for each of its
//! translations. A *target* is a language that is translated into.
//!
//! A row's *stamp* is the hashes of its texts, which an export writes into it.

use super::stamp::{ExportStamp, ExportedCell};
use crate::diagnostic::{Diagnostic, Place, Problems};
use crate::locale::{EngineText, LanguageId, LineKey, Status, Translation};
use crate::tools::edit::LanguageDeclaration;

/// The contents of a file that is being exported or imported.
#[derive(Debug, Default)]
pub(super) struct Document {
    /// The languages that it has translations for.
    pub targets: Vec<LanguageId>,
    pub rows: Vec<DocumentRow>,
    /// The languages as another copy's `locale.yaml` declares them. `None` for any other format.
    pub declared: Option<Vec<LanguageDeclaration>>,
    /// Warnings about the parts of the file that were not read.
    pub warnings: Problems,
}

impl Document {
    /// Returns the position of `language` among the targets, and adds it first if it is not there.
    pub fn add_target(&mut self, language: &LanguageId) -> usize {
        self.targets
            .iter()
            .position(|known| known == language)
            .unwrap_or_else(|| {
                self.targets.push(language.clone());
                self.targets.len() - 1
            })
    }

    /// Warns that something in the file is not imported.
    pub fn warn_ignored(&mut self, place: Place, what: impl Into<String>, hint: &str) {
        self.warnings
            .push(Diagnostic::warning("ignored", what).at(place).hint(hint));
    }

    /// Warns that a comment in the file is not imported, and quotes it so that the author sees it.
    pub fn warn_ignored_comment(&mut self, place: Place, comment: &str) {
        let problem =
            Diagnostic::warning("comment", format!("this comment is not taken: “{comment}”"));
        self.warnings.push(problem.at(place));
    }
}

/// One line of the game with its translations. A field that the file does not give is empty.
#[derive(Debug, Default)]
pub(super) struct DocumentRow {
    /// The name of the row's tab, in a workbook that has several.
    pub tab: Option<std::sync::Arc<str>>,
    /// The line of the file or the row of the sheet, counted from 1.
    pub line: usize,
    /// The line's `line_id`, or `engine.NAME` for one of the engine's own texts.
    pub id: String,
    /// The text in the game's base language, which is what gets translated.
    pub base: String,
    /// The line's `@context`, which tells apart two meanings of the same words.
    pub context: String,
    /// Whether the format would give a context if the line had one. If so, an empty `context` means
    /// that the line had none.
    pub is_context_known: bool,
    /// The line's `speaker_gender`. `None` if the format would not give it.
    pub genders: Option<String>,
    /// The speaker or place that this entry is restricted to, if any.
    pub only: String,
    /// Who says the line. It is written for the translator, and never read back.
    pub speaker: String,
    /// Where the line is used. It is written for the translator, and never read back.
    pub places: String,
    /// The author's note for translators.
    pub note: String,
    /// Hashes of the row's texts as they were exported, if the file has kept them.
    pub stamp: Option<ExportStamp>,
    /// A random token for the browser that the row was typed in. Only a kit's download has one.
    pub browser_token: String,
    /// Whether the line has left the game.
    pub is_obsolete: bool,
    pub cells: Vec<TranslationCell>,
}

impl DocumentRow {
    /// Returns an otherwise empty row with `stamp`. A stamp means that the row was exported by this
    /// tool, so its context and `speaker_gender` are known.
    pub fn with_stamp(stamp: Option<ExportStamp>) -> Self {
        Self {
            is_context_known: stamp.is_some(),
            genders: stamp.as_ref().map(ExportStamp::genders),
            stamp,
            ..Self::default()
        }
    }

    /// Returns the key that the row's entry has in the catalog.
    pub fn key(&self) -> LineKey {
        self.key_for(&self.only)
    }

    /// Returns the key that the row's entry would have if it were `only` for this speaker or place.
    /// With `""`, that is the key of the line's shared entry.
    pub fn key_for(&self, only: &str) -> LineKey {
        let engine = EngineText::with_id(&self.id).map_or("", EngineText::name);
        LineKey::of_entry(engine, &self.base, &self.context, only)
    }

    /// Returns the stamp as a file holds it, or an empty text if there is none.
    pub fn stamp_text(&self) -> &str {
        self.stamp.as_ref().map_or("", ExportStamp::as_str)
    }

    /// Returns what the row was exported with in `language`, if its stamp tells.
    pub fn exported(&self, language: &LanguageId) -> Option<ExportedCell<'_>> {
        self.stamp.as_ref()?.exported(language)
    }

    /// Returns where the row is in the file called `name`, for a message.
    pub fn place(&self, name: &str) -> Place {
        match &self.tab {
            Some(tab) => Place::line(format!("{name} [{tab}]"), self.line),
            None => Place::line(name, self.line),
        }
    }
}

/// One translation of a row.
#[derive(Debug, Default)]
pub(super) struct TranslationCell {
    /// Its language, as a position in [`Document::targets`].
    pub target: usize,
    pub text: String,
    pub file_status: FileStatus,
    /// Whether it is from a loose `locale.yaml`, and still has the text that was exported into that
    /// from a pack.
    pub is_unedited_export: bool,
}

impl TranslationCell {
    /// Returns the cell for `translation`, with a status that is trusted to be up to date.
    pub fn from_translation(target: usize, translation: Translation<'_>) -> Self {
        let file_status = match translation.status() {
            Status::Untranslated => FileStatus::Unstated,
            Status::Review => FileStatus::Review {
                was: translation.review.unwrap_or_default().to_owned(),
                may_be_left_over: false,
            },
            Status::Draft => FileStatus::Draft {
                may_be_left_over: false,
            },
            Status::Done => FileStatus::Unflagged,
        };
        Self {
            target,
            text: translation.text.to_owned(),
            file_status,
            is_unedited_export: false,
        }
    }

    /// Whether the cell has nothing but white space.
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// Returns the cell's text with the status that the file gives it.
    pub fn translation(&self) -> Translation<'_> {
        let own = Translation::done(&self.text);
        match &self.file_status {
            FileStatus::Review { was, .. } => own.under_review(was),
            FileStatus::Unknown => own.under_review(""),
            FileStatus::Draft { .. } => Translation {
                is_draft: true,
                ..own
            },
            FileStatus::Unstated | FileStatus::Unflagged | FileStatus::Confirmed => own,
        }
    }
}

/// The status that a file gives a translation.
///
/// `may_be_left_over` is set for a mark that is exactly as an export writes it, in a format where
/// editing the text does not remove the mark. Import ignores such a mark on an edited text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum FileStatus {
    /// The file says nothing, as with an empty `status` cell.
    #[default]
    Unstated,
    /// The translation has no flag, in a format that has flags, such as PO without `fuzzy`.
    Unflagged,
    /// Somebody has written that the translation is right, as with the status `ok`.
    Confirmed,
    /// Players see the translation, but nobody has confirmed it.
    Draft { may_be_left_over: bool },
    /// The translation is under review, and so hidden from players.
    Review {
        /// The base text that it was made for. Empty if that is not known.
        was: String,
        may_be_left_over: bool,
    },
    /// A status that is not understood.
    Unknown,
}
