//! Lines and their translations outside the game, in the one form that every file is read into and
//! written from.

use super::stamp::Stamp;
use crate::diagnostic::{Diagnostic, Place, Problems};
use crate::locale::{EngineText, LanguageId, LineKey, Status, Translation};
use crate::tools::edit::Declaration;

#[derive(Debug, Default)]
pub(super) struct Document {
    /// The languages that it has translations for.
    pub targets: Vec<LanguageId>,
    pub rows: Vec<Row>,
    /// `Some` for another copy's `locale.yaml`, with the languages as that declares them.
    pub declared: Option<Vec<Declaration>>,
    /// What was passed over in reading it.
    pub warnings: Problems,
}

impl Document {
    /// The position of `language` among the targets, to which it is added if it is not there.
    pub fn target(&mut self, language: &LanguageId) -> usize {
        self.targets
            .iter()
            .position(|known| known == language)
            .unwrap_or_else(|| {
                self.targets.push(language.clone());
                self.targets.len() - 1
            })
    }

    /// Names something in the file that is not taken.
    pub fn pass_over(&mut self, place: Place, what: impl Into<String>, hint: &str) {
        self.warnings
            .push(Diagnostic::warning("ignored", what).at(place).hint(hint));
    }

    /// Names a remark that somebody has written in the file.
    pub fn pass_over_comment(&mut self, place: Place, comment: &str) {
        let problem =
            Diagnostic::warning("comment", format!("this comment is not taken: “{comment}”"));
        self.warnings.push(problem.at(place));
    }
}

/// An empty text is one that the file does not give.
#[derive(Debug, Default)]
pub(super) struct Row {
    /// The tab of a workbook that has several.
    pub tab: Option<std::sync::Arc<str>>,
    /// The line of the file, or the row of the sheet, from 1.
    pub line: usize,
    pub id: String,
    pub base: String,
    pub context: String,
    /// Whether the file would give a context if the line had one.
    pub tells_context: bool,
    /// The line's `speaker_gender`, if the file would give one.
    pub genders: Option<String>,
    pub only: String,
    pub speaker: String,
    pub places: String,
    pub note: String,
    pub stamp: Option<Stamp>,
    /// Stands for who typed it, in a file that tells.
    pub typist: String,
    pub is_obsolete: bool,
    pub cells: Vec<Cell>,
}

impl Row {
    /// A row with `stamp`, and with what that tells of its line.
    pub fn stamped(stamp: Option<Stamp>) -> Self {
        Self {
            tells_context: stamp.is_some(),
            genders: stamp.as_ref().map(Stamp::genders),
            stamp,
            ..Self::default()
        }
    }

    pub fn key(&self) -> LineKey {
        self.key_for(&self.only)
    }

    /// The key of its entry, if that were `only` for this speaker or place.
    pub fn key_for(&self, only: &str) -> LineKey {
        let engine = EngineText::with_id(&self.id).map_or("", EngineText::name);
        LineKey::of_entry(engine, &self.base, &self.context, only)
    }

    pub fn written_stamp(&self) -> &str {
        self.stamp.as_ref().map_or("", Stamp::as_str)
    }

    /// Where it is in the file `name`.
    pub fn place(&self, name: &str) -> Place {
        match &self.tab {
            Some(tab) => Place::line(format!("{name} [{tab}]"), self.line),
            None => Place::line(name, self.line),
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Cell {
    /// Which of the document's targets it is in.
    pub target: usize,
    pub text: String,
    pub claim: Claim,
}

impl Cell {
    /// `translation` as a file has it that keeps its own marks up to date.
    pub fn of(target: usize, translation: Translation<'_>) -> Self {
        let claim = match translation.status() {
            Status::Untranslated => Claim::Unstated,
            Status::Review => Claim::Review {
                was: translation.review.unwrap_or_default().to_owned(),
                may_be_left_over: false,
            },
            Status::Draft => Claim::Draft {
                may_be_left_over: false,
            },
            Status::Done => Claim::Unflagged,
        };
        Self {
            target,
            text: translation.text.to_owned(),
            claim,
        }
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// What the file says, as a translation.
    pub fn translation(&self) -> Translation<'_> {
        let own = Translation::done(&self.text);
        match &self.claim {
            Claim::Review { was, .. } => own.under_review(was),
            Claim::Unknown => own.under_review(""),
            Claim::Draft { .. } => Translation {
                is_draft: true,
                ..own
            },
            Claim::Unstated | Claim::Unflagged | Claim::Confirmed => own,
        }
    }
}

/// What a file says of a translation. `may_be_left_over` is for a mark that is just as an export
/// writes it, in a format where editing the text does not take it off.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum Claim {
    #[default]
    Unstated,
    /// It has no flag, in a format that has them.
    Unflagged,
    /// Somebody has written that it is right.
    Confirmed,
    Draft {
        may_be_left_over: bool,
    },
    /// With the base text that it was made for, if that is known.
    Review {
        was: String,
        may_be_left_over: bool,
    },
    /// A status that is not understood.
    Unknown,
}
