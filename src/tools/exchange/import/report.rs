//! What an import did with each translation of a file.

use crate::diagnostic::Problems;
use crate::locale::{LanguageId, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    New,
    Changed,
    /// Its text is the same, and it is now done.
    Accepted,
    /// Its text is the same, and it is now a draft or under review.
    Flagged,
    /// Not taken: the game once had this text, and has another now.
    LeftBehind,
    /// Not taken, since the game has a better one, but kept in the history.
    KeptAside,
}

/// One translation of the file that differs from the game's.
#[derive(Debug)]
pub struct Difference {
    /// Which of [`Report::languages`] it is in.
    pub language: usize,
    /// Of the file.
    pub line: usize,
    pub outcome: Outcome,
    /// Of the game's translation afterwards.
    pub status: Status,
    pub is_obsolete: bool,
    pub base: String,
    /// The game's text before, and the file's.
    pub ours: String,
    pub theirs: String,
}

impl Difference {
    pub fn is_taken(&self) -> bool {
        !matches!(self.outcome, Outcome::LeftBehind | Outcome::KeptAside)
    }
}

#[derive(Debug, Default)]
pub struct Report {
    pub languages: Vec<LanguageId>,
    /// Those of them that the game did not have.
    pub new_languages: Vec<LanguageId>,
    pub differences: Vec<Difference>,
    pub rows: usize,
    /// Rows that have no translation.
    pub blank: usize,
    /// Translations that the game already has.
    pub unchanged: usize,
    /// Translations that the game already has, and that stay under review.
    pub waiting: usize,
    /// Texts of the file or the game that the history does not have aside yet.
    pub newly_aside: usize,
    /// Entries made for rows that matched no line.
    pub added: usize,
    pub unmatched: usize,
    /// Translations that the translator made in rows that matched no line.
    pub stranded: usize,
    /// Conflicts, which are errors, and warnings.
    pub problems: Problems,
}

impl Report {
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
