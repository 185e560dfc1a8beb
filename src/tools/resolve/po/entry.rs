//! An entry of one version of a PO file.

use foldhash::HashSet;

use crate::locale::po::syntax::{Message, Messages};
use crate::locale::{LineKey, Wording};
use crate::tools::edit::po::entry::Parts;
use crate::tools::resolve::choice::Candidate;
use crate::tools::resolve::group::Item;

pub(super) struct Entry<'a> {
    pub message: Message<'a>,
    pub key: LineKey,
    /// The version of the file that it is in.
    file: &'a str,
}

impl Item for Entry<'_> {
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

impl Entry<'_> {
    pub fn wording(&self) -> Wording<'_> {
        Wording {
            base: self.message.base(),
            context: self.message.context_and_only().0,
            genders: self.message.speaker_gender,
        }
    }

    pub fn candidate(&self) -> Candidate<'_> {
        Candidate::new(self.message.translation(), self.wording())
    }

    /// Whether its translation starts on the line after `msgstr ""`.
    pub fn is_wrapped(&self) -> bool {
        let first = self.file[self.message.text_at..]
            .lines()
            .next()
            .unwrap_or_default();
        self.message.is_line()
            && !self.message.text.is_empty()
            && first.trim_end().ends_with("msgstr \"\"")
    }

    /// Its line, by id if it has one, and its translation.
    pub fn translated_line(&self) -> (&str, &str) {
        let Message {
            line_id, id, text, ..
        } = &self.message;
        (if line_id.is_empty() { id } else { line_id }, text)
    }

    pub fn parts(&self) -> Parts {
        Parts::of(&self.message, self.file)
    }
}

pub(super) fn entries(file: &str) -> Option<Vec<Entry<'_>>> {
    let all = Messages::of(file).map(|message| {
        let message = message.ok()?;
        Some(Entry {
            key: message.key(),
            message,
            file,
        })
    });
    all.collect()
}

pub(super) fn texts_of<'a>(entries: impl IntoIterator<Item = &'a Entry<'a>>) -> HashSet<&'a str> {
    entries
        .into_iter()
        .map(|entry| &*entry.message.text)
        .collect()
}
