//! Hashes of a row's texts as they were exported. With them, import tells a translator's
//! correction from a cell that has merely been away while the game moved on.

use std::fmt::Write;

use crate::locale::{Digest, LanguageId, Status, Translation, Wording};
use crate::tools::history::digest;

/// How many earlier texts of a translation a stamp names.
const MOST_EARLIER: usize = 8;

/// Written like `9f2c11aa @male fr_FR:04be77d1/77aa01c2 de:5a01c3e9? it:1b3d0e44~`: the base text, any
/// `speaker_gender`, and each translation. `?` means under review and `~` a draft. After each `/` is a
/// text that the translation had before.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Stamp(String);

/// One translation as it was exported.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exported<'a> {
    pub hash: &'a str,
    /// [`Status::Done`] for an empty cell too.
    pub status: Status,
    earlier: &'a str,
}

impl Exported<'_> {
    pub fn is(&self, text: &str) -> bool {
        digest(text).matches(self.hash)
    }

    /// Whether the copy of the game that it came from had left `text` behind.
    pub fn came_after(&self, text: &str) -> bool {
        !self.earlier.is_empty()
            && self
                .earlier
                .split('/')
                .any(|hash| digest(text).matches(hash))
    }
}

impl Stamp {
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

    /// `past` are the texts that the translation has had, the latest first.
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
            if seen.len() <= MOST_EARLIER && !seen.contains(&hash) {
                _ = write!(self.0, "/{hash}");
                seen.push(hash);
            }
        }
    }

    /// `None` for anything else that stands where a stamp should.
    pub fn parse(text: &str) -> Option<Self> {
        Digest::parse(text.split_whitespace().next()?).map(|_| Self(text.trim().to_owned()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn has_base(&self, text: &str) -> bool {
        digest(text).matches(self.0.split_whitespace().next().unwrap_or_default())
    }

    /// The line's `speaker_gender`.
    pub fn genders(&self) -> String {
        let word = self
            .0
            .split_whitespace()
            .find_map(|word| word.strip_prefix('@'));
        word.unwrap_or_default().replace('+', " ")
    }

    fn translations(&self) -> impl Iterator<Item = (&str, &str)> + Clone {
        self.0
            .split_whitespace()
            .filter_map(|part| part.split_once(':'))
    }

    /// The language that it was exported in, if that was just one.
    pub fn sole_language(&self) -> Option<&str> {
        let mut ids = self.translations().map(|(id, _)| id);
        ids.next().filter(|_| ids.next().is_none())
    }

    pub fn exported(&self, language: &LanguageId) -> Option<Exported<'_>> {
        let as_written = self.translations().find(|&(id, _)| id == language.as_str());
        let respelled = || {
            self.translations()
                .find(|(id, _)| id.parse().as_ref() == Ok(language))
        };
        let (_, hashes) = as_written.or_else(respelled)?;
        let (hash, earlier) = hashes.split_once('/').unwrap_or((hashes, ""));
        Some(Exported {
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
