//! Rewrites one entry of a PO file. Each part of it that says the same as before keeps its bytes,
//! however a translator's tool has wrapped it.
//!
//! It also writes two things that make git report a conflict where it would merge wrongly. One is
//! the *revision*: a reference such as `#: rev/3fa2c1`, which is a hash of the line's wording. The
//! other is a space after the `msgstr`. See `docs/git.md`.
//!
//! A *line* of the game is one text to translate, and `unit` is what an entry should say about its
//! line. A line's *base text* is its text in the language that the scripts are written in. A
//! translation is flagged `fuzzy` if it is a *draft* (shown, but not confirmed) or *under review*
//! (hidden, since it may no longer fit its line). An *obsolete* entry, written after `#~`, is for a
//! line that has left the game.

use super::unit::{LineInfo, REVISION, is_fuzzy};
use crate::locale::po::is_draft_mark;
use crate::locale::po::syntax::{PoLine, PoMessage};
use crate::locale::{LineKey, Translation};
use crate::tools::edit::{REVISION_DIGITS, revision_hash};

/// The lines of a PO entry as they are written, sorted by kind. Each line ends in `\n`.
#[derive(Clone, Default, PartialEq)]
pub struct EntryParts {
    /// The translators' own comments, after `#`.
    pub comments: String,
    /// The `# draft: HASH` comment, which tells a draft from a translation under review.
    pub draft: String,
    /// The `#.` comments: the line's id, note and speakers.
    extracted: String,
    /// The `#:` comments: where the game uses the line, and any revision.
    references: String,
    /// The `#,` comments, such as `fuzzy`.
    flags: String,
    /// The `#|` comments: the base text that a translation under review was made for.
    previous: String,
    /// The `msgctxt` and `msgid`.
    identity: String,
    /// The `msgstr`.
    pub text: String,
}

impl EntryParts {
    /// Takes `message` apart. `file` is the text that it was parsed from.
    pub fn of(message: &PoMessage<'_>, file: &str) -> Self {
        let (mut parts, mut at) = (Self::default(), message.span.start);
        for written in file[message.span.clone()].split_inclusive(['\n', '\r']) {
            let part = match PoLine::of(written).0 {
                PoLine::Blank => None,
                PoLine::TranslatorComment(comment) if is_draft_mark(comment) => {
                    Some(&mut parts.draft)
                }
                PoLine::TranslatorComment(_) => Some(&mut parts.comments),
                PoLine::Extracted(_) => Some(&mut parts.extracted),
                PoLine::References(_) => Some(&mut parts.references),
                PoLine::Flags(_) => Some(&mut parts.flags),
                PoLine::Previous(_) => Some(&mut parts.previous),
                PoLine::Code(_) if at < message.text_at => Some(&mut parts.identity),
                PoLine::Code(_) => Some(&mut parts.text),
            };
            if let Some(part) = part {
                part.extend([written.trim_end_matches(['\n', '\r']), "\n"]);
            }
            at += written.len();
        }
        parts
    }

    /// Returns the whole entry, with its parts in gettext's order.
    pub fn to_text(&self) -> String {
        let Self {
            comments,
            draft,
            extracted,
            references,
            flags,
            previous,
            identity,
            text,
        } = self;
        [
            comments, draft, extracted, references, flags, previous, identity, text,
        ]
        .map(String::as_str)
        .concat()
    }

    /// Returns the whole reference that holds the revision, with any hash that [`Self::guard_flag`]
    /// has appended.
    fn revision_reference(&self) -> Option<&str> {
        self.references.split_whitespace().rfind(|word| {
            let mut hashes = word.strip_prefix(REVISION).unwrap_or_default().split('-');
            hashes.all(|hash| {
                hash.len() == REVISION_DIGITS && hash.bytes().all(|byte| byte.is_ascii_hexdigit())
            })
        })
    }

    /// Returns the entry's revision, such as `rev/3fa2c1`, if it has one.
    pub fn revision(&self) -> Option<&str> {
        self.revision_reference()?.split('-').next()
    }

    /// Appends a hash of `text` to the revision, for when `text` replaces another fuzzy
    /// translation. The revision is right above the flag, so git then does not merge in another
    /// branch's confirmation of the replaced text.
    fn guard_flag(&mut self, unit: &LineInfo<'_>, text: &str) {
        let hash = revision_hash(LineKey::new(text, ""), "");
        let reference = format!("{}-{hash}", unit.revision());
        self.references = match self.revision_reference() {
            Some(old) => self.references.replace(old, &reference),
            None => format!("{}#: {reference}\n", self.references),
        };
    }

    /// Brings the generated comments, the `msgctxt` and the `msgid` up to date with `unit`.
    /// `message` is the entry as it was parsed. If the line has changed, the entry gets a revision.
    pub fn describe(&mut self, unit: &LineInfo<'_>, message: &PoMessage<'_>) {
        let is_same_line = message.base() == unit.base
            && message.context_and_only() == (unit.context, unit.only)
            && message.speaker_gender == unit.genders;
        let mut references = write_to_string(|out| unit.write_references(out));
        let revision = unit.revision();
        match self.revision_reference() {
            None if is_same_line => {}
            Some(old) if old.starts_with(&revision) => references.extend(["#: ", old, "\n"]),
            _ => references.extend(["#: ", &revision, "\n"]),
        }
        let extracted = write_to_string(|out| unit.write_extracted(out));
        for (old, new) in [
            (&mut self.extracted, extracted),
            (&mut self.references, references),
        ] {
            if !words(old).eq(words(&new)) {
                *old = new;
            }
        }
        if !is_same_line || message.is_obsolete != unit.is_obsolete {
            self.rewrite(unit, message);
        }
        // Flag an untranslated entry too. If another branch has translated the line as it was, git
        // then merges that text in as fuzzy.
        if !is_same_line && message.text.is_empty() {
            self.set_fuzzy(true);
        }
    }

    /// Writes every keyword again, as is needed when the line changes, becomes obsolete or comes
    /// back. Any spaces after the `msgstr` are kept.
    pub fn rewrite(&mut self, unit: &LineInfo<'_>, message: &PoMessage<'_>) {
        let spaces = self.trailing_spaces();
        self.identity = write_to_string(|out| unit.write_identity(out));
        self.previous = write_to_string(|out| unit.write_previous(out, message.translation()));
        self.text = write_to_string(|out| unit.write_text(out, message.translation().text));
        self.text
            .insert_str(self.text.len() - 1, &" ".repeat(spaces));
    }

    /// Returns the number of spaces after the `msgstr`.
    fn trailing_spaces(&self) -> usize {
        let line = self.text.trim_end_matches('\n');
        line.len() - line.trim_end().len()
    }

    /// Puts one more space after the `msgstr`, so that git does not merge in another branch's edit
    /// of that line.
    pub fn guard_text(&mut self) {
        self.text.insert(self.text.len() - 1, ' ');
    }

    /// Gives the entry the translation `new`, with its flag, draft comment and previous text.
    /// `message` is the entry as it was parsed.
    pub fn translate(
        &mut self,
        unit: &LineInfo<'_>,
        message: &PoMessage<'_>,
        new: Translation<'_>,
    ) {
        let old = message.translation();
        if new.text != old.text {
            self.text = write_to_string(|out| unit.write_text(out, new.text));
            if is_fuzzy(old) && is_fuzzy(new) && !unit.is_obsolete {
                self.guard_flag(unit, new.text);
            }
        }
        if new.review != old.review || (old.text.is_empty() && !new.text.is_empty()) {
            self.previous = write_to_string(|out| unit.write_previous(out, new));
        }
        self.draft = write_to_string(|out| unit.write_draft(out, new));
        if !(new.text.is_empty() && old.text.is_empty()) {
            self.set_fuzzy(is_fuzzy(new));
        }
    }

    /// Adds or removes the flag `fuzzy`, and keeps any others.
    fn set_fuzzy(&mut self, is_fuzzy: bool) {
        let flags = self
            .flags
            .lines()
            .flat_map(|line| line.split(',').skip(1))
            .map(str::trim);
        let (fuzzy, others): (Vec<&str>, Vec<&str>) = flags
            .filter(|flag| !flag.is_empty())
            .partition(|&flag| flag == "fuzzy");
        if fuzzy.is_empty() == is_fuzzy {
            let all: Vec<&str> = is_fuzzy
                .then_some("fuzzy")
                .into_iter()
                .chain(others)
                .collect();
            self.flags = match all[..] {
                [] => String::new(),
                _ => format!("#, {}\n", all.join(", ")),
            };
        }
    }
}

/// Returns the words of `comments` without their markers, so that two can be compared however a
/// tool has wrapped them.
fn words(comments: &str) -> impl Iterator<Item = &str> {
    let all = comments.split_whitespace();
    all.filter(|word| !matches!(*word, "#~" | "#." | "#:"))
}

/// Returns what `write` puts in an empty string.
pub fn write_to_string(write: impl FnOnce(&mut String)) -> String {
    let mut out = String::new();
    write(&mut out);
    out
}
