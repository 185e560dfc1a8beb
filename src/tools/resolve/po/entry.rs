//! An entry in one version of a PO file that is being merged.

use foldhash::HashSet;

use crate::locale::po::syntax::{PoMessage, PoMessages};
use crate::locale::{LineKey, Wording};
use crate::tools::edit::po::entry::EntryParts;
use crate::tools::resolve::choice::Candidate;
use crate::tools::resolve::group::MergeEntry;

/// A parsed PO entry, with access to the text that it was parsed from.
pub(super) struct PoEntry<'a> {
    pub message: PoMessage<'a>,
    pub key: LineKey,
    /// The whole text of the version of the file that it is in.
    file: &'a str,
}

impl MergeEntry for PoEntry<'_> {
    fn line_id(&self) -> &str {
        self.message.line_id
    }

    fn key(&self) -> LineKey {
        self.key
    }

    fn is_obsolete(&self) -> bool {
        self.message.is_obsolete
    }

    fn written(&self) -> &str {
        &self.file[self.message.span.clone()]
    }
}

impl PoEntry<'_> {
    /// Returns the base text, context and speakers' genders that the entry gives its line.
    pub fn wording(&self) -> Wording<'_> {
        Wording {
            base: self.message.base(),
            context: self.message.context_and_only().0,
            genders: self.message.speaker_gender,
        }
    }

    /// Returns its translation, with the wording that this was made for.
    pub fn candidate(&self) -> Candidate<'_> {
        Candidate::new(self.message.translation(), self.wording())
    }

    /// Returns whether its translation starts on the line after `msgstr ""`. Git can move such a
    /// text to another entry, since every untranslated entry has that same line.
    pub fn is_wrapped(&self) -> bool {
        let first = self.file[self.message.text_at..]
            .lines()
            .next()
            .unwrap_or_default();
        self.message.is_line()
            && !self.message.text.is_empty()
            && first.trim_end().ends_with("msgstr \"\"")
    }

    /// Returns what identifies its line (the `line_id`, or else the `msgid`), and its translation.
    pub fn line_and_text(&self) -> (&str, &str) {
        let PoMessage {
            line_id, id, text, ..
        } = &self.message;
        (if line_id.is_empty() { id } else { line_id }, text)
    }

    /// Returns its text split into parts, such as comments and keywords, so that some can be
    /// rewritten.
    pub fn parts(&self) -> EntryParts {
        EntryParts::of(&self.message, self.file)
    }
}

/// Parses the text of a PO file. Returns `None` if it has a syntax error.
pub(super) fn parse_entries(file: &str) -> Option<Vec<PoEntry<'_>>> {
    let all = PoMessages::of(file).map(|message| {
        let message = message.ok()?;
        Some(PoEntry {
            key: message.key(),
            message,
            file,
        })
    });
    all.collect()
}

/// Returns the set of the translations that `entries` have.
pub(super) fn texts_of<'a>(entries: impl IntoIterator<Item = &'a PoEntry<'a>>) -> HashSet<&'a str> {
    entries
        .into_iter()
        .map(|entry| &*entry.message.text)
        .collect()
}
