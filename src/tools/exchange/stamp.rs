//! The stamp that each exported row carries: hashes of its texts at the time of the export.
//!
//! When the file comes back, import uses the stamp to tell a cell that the translator edited from
//! one that only differs because the game has changed since. Stamps are in users' files, so their
//! syntax must not change.

use std::fmt::Write;

use crate::locale::{Digest, LanguageId, Status, Translation, Wording};
use crate::tools::history::digest;

/// The most earlier texts of one translation that a stamp lists.
const MAX_EARLIER_TEXTS: usize = 8;

/// The stamp of one row, such as `9f2c11aa @male fr_FR:04be77d1/77aa01c2 de:5a01c3e9?
/// it:1b3d0e44~`.
///
/// It has the hash of the base text (the original), any genders of the line's speakers after `@`,
/// and the hash of each translation. `?` means under review (hidden from players until it is
/// checked), and `~` a draft (shown, but not confirmed). After each `/` is the hash of a text that
/// the translation had before.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ExportStamp(String);

/// What a stamp records of one translation.
#[derive(Clone, Copy, Debug)]
pub(super) struct ExportedCell<'a> {
    /// The hash of the exported text.
    pub hash: &'a str,
    /// The exported status. An empty cell has [`Status::Done`], since it has no `?` or `~` either.
    pub status: Status,
    /// The hashes of the translation's earlier texts, separated by `/`.
    earlier: &'a str,
}

impl ExportedCell<'_> {
    /// Whether `text` is the text that was exported.
    pub fn has_text(&self, text: &str) -> bool {
        digest(text).matches(self.hash)
    }

    /// Whether `text` is one that this translation had already replaced when it was exported.
    pub fn supersedes(&self, text: &str) -> bool {
        !self.earlier.is_empty()
            && self
                .earlier
                .split('/')
                .any(|hash| digest(text).matches(hash))
    }
}

impl ExportStamp {
    /// Starts the stamp of `line`, with no translations yet.
    pub fn new(line: &Wording<'_>) -> Self {
        let mut stamp = digest(line.base).to_string();
        if !line.genders.is_empty() {
            _ = write!(
                stamp,
                " @{}",
                line.genders
                    .split_whitespace()
                    .collect::<Vec<_>>()
                    .join("+")
            );
        }
        Self(stamp)
    }

    /// Appends the translation in the language `id`. `past` gives the hashes of the texts that it
    /// has had, the latest first.
    pub fn add(
        &mut self,
        id: &LanguageId,
        translation: Translation<'_>,
        past: impl Iterator<Item = Digest>,
    ) {
        let mut seen = vec![digest(translation.text)];
        let mark = match translation.status() {
            Status::Review => "?",
            Status::Draft => "~",
            Status::Untranslated | Status::Done => "",
        };
        _ = write!(self.0, " {id}:{}{mark}", seen[0]);
        for hash in past {
            if seen.len() <= MAX_EARLIER_TEXTS && !seen.contains(&hash) {
                _ = write!(self.0, "/{hash}");
                seen.push(hash);
            }
        }
    }

    /// Reads a stamp. Returns `None` if `text` does not start with a hash.
    pub fn parse(text: &str) -> Option<Self> {
        Digest::parse(text.split_whitespace().next()?).map(|_| Self(text.trim().to_owned()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether `text` is the base text that was exported.
    pub fn has_base(&self, text: &str) -> bool {
        digest(text).matches(self.0.split_whitespace().next().unwrap_or_default())
    }

    /// Returns the line's `speaker_gender` at the export, such as `female male`, or an empty text.
    pub fn genders(&self) -> String {
        let word = self
            .0
            .split_whitespace()
            .find_map(|word| word.strip_prefix('@'));
        word.unwrap_or_default().replace('+', " ")
    }

    /// Returns each language's id as it is written, with the hashes after its colon.
    fn translations(&self) -> impl Iterator<Item = (&str, &str)> + Clone {
        self.0
            .split_whitespace()
            .filter_map(|part| part.split_once(':'))
    }

    /// Returns the language that the row was exported in, if there was exactly one.
    pub fn sole_language(&self) -> Option<&str> {
        let mut ids = self.translations().map(|(id, _)| id);
        ids.next().filter(|_| ids.next().is_none())
    }

    /// Returns what was exported in `language`, however the stamp spells that language's id.
    pub fn exported(&self, language: &LanguageId) -> Option<ExportedCell<'_>> {
        let as_written = self.translations().find(|&(id, _)| id == language.as_str());
        let respelled = || {
            self.translations()
                .find(|(id, _)| id.parse().as_ref() == Ok(language))
        };
        let (_, hashes) = as_written.or_else(respelled)?;
        let (hash, earlier) = hashes.split_once('/').unwrap_or((hashes, ""));
        Some(ExportedCell {
            hash: hash.trim_end_matches(['?', '~']),
            status: match hash.chars().next_back() {
                Some('?') => Status::Review,
                Some('~') => Status::Draft,
                _ => Status::Done,
            },
            earlier,
        })
    }
}
