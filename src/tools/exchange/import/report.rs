//! The report of `import`, which reads a translator's file into the game: what it did with each
//! translation of the file, and the totals.

use crate::diagnostic::Problems;
use crate::locale::{LanguageId, Status};

/// What became of a translation that differs from the game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImportOutcome {
    /// Taken for a line that had no translation.
    New,
    /// Taken in place of another text.
    Changed,
    /// Its text is the same, and it is now done.
    Accepted,
    /// Its text is the same, and it is now a draft or under review.
    Flagged,
    /// Not taken: the game once had this text, and has another now.
    Superseded,
    /// Not taken, since the game has a better one. It is saved in `locale.history/aside.yaml`.
    KeptAside,
}

/// One translation of the file that differs from the game's.
#[derive(Debug)]
pub struct Difference {
    /// Its language, as a position in [`Report::languages`].
    pub language: usize,
    /// The line or row of the file that it is on.
    pub line: usize,
    pub outcome: ImportOutcome,
    /// The status of the game's translation after the import.
    pub status: Status,
    /// Whether its line has left the game.
    pub is_obsolete: bool,
    /// The line's base text.
    pub base: String,
    /// The game's text before the import.
    pub ours: String,
    /// The file's text.
    pub theirs: String,
}

impl Difference {
    /// Whether the game got the file's translation.
    pub fn is_taken(&self) -> bool {
        !matches!(
            self.outcome,
            ImportOutcome::Superseded | ImportOutcome::KeptAside
        )
    }
}

/// What an import did, or would do in a dry run.
#[derive(Debug, Default)]
pub struct Report {
    /// The languages that the file has translations for.
    pub languages: Vec<LanguageId>,
    /// Those of `languages` that the import adds to the game.
    pub new_languages: Vec<LanguageId>,
    pub differences: Vec<Difference>,
    /// How many rows were read.
    pub rows: usize,
    /// How many rows have no translation.
    pub blank: usize,
    /// How many translations the game already has.
    pub unchanged: usize,
    /// How many translations the game already has under review, where they stay.
    pub still_under_review: usize,
    /// How many texts, of the file or of the game, this import adds to those that are kept aside.
    pub newly_aside: usize,
    /// How many entries were added to `locale.yaml`, for rows that had none.
    pub added: usize,
    /// How many rows match no line, and were left out.
    pub unmatched: usize,
    /// How many new or edited translations are in the unmatched rows.
    pub unmatched_translations: usize,
    /// The warnings, and an error for each *conflict*: a translation with new work both in the game
    /// and in the file, where the game's stays.
    pub problems: Problems,
}

impl Report {
    /// Returns how many translations are in conflict.
    pub fn conflicts(&self) -> usize {
        self.problems
            .0
            .iter()
            .filter(|problem| problem.is_error())
            .count()
    }

    /// Whether the game's text changes.
    pub fn has_changes(&self) -> bool {
        self.added > 0 || self.differences.iter().any(Difference::is_taken)
    }
}
