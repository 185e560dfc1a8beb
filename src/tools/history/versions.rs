//! The file in `locale.history` for one language, such as `fr-FR.txt`. It has hashes of every
//! *version* of each translation: a text, with its status and the wording of its line at the time.
//!
//! With these, `import` can tell whether a text in a translator's file is new work, or one that the
//! game once had and has since replaced.
//!
//! A *line* is one text of the game. Its *key* is a hash of its original text and context, so it
//! changes when the line is reworded. Its `line_id` does not.

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::Range;

use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::{Detail, data_lines, has_markers};
use crate::locale::{Digest, Entry, LanguageIndex, LineKey, Status, Translation};
use crate::tools::ids;

/// The comment that the file starts with.
const HEADING: &str = "# Written by dragoman: hashes of the versions that each translation has had. Commit it with the game.\n";
/// The word for each status in the file. Untranslated lines are not recorded.
const STATUSES: [(Status, &str); 3] = [
    (Status::Done, "done"),
    (Status::Draft, "draft"),
    (Status::Review, "review"),
];

/// Returns `text` in the form in which it is compared with a translator's file: trimmed, in NFC,
/// and with `\n` line breaks. Spreadsheets and editors change those things unasked.
pub fn canonical(text: &str) -> Cow<'_, str> {
    let text = crate::locale::normalized(text.trim());
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text
    }
}

/// Returns the hash of the [`canonical`] form of `text`, as the history and exported files store
/// it.
pub fn digest(text: &str) -> Digest {
    Digest::of_bytes(canonical(text).as_bytes())
}

/// The name under which a line's versions are filed. It is the line's id, or the id that `sync`
/// would give it if it has no usable one.
#[derive(Clone)]
pub(super) struct LineName<'a> {
    text: Cow<'a, str>,
    /// The hash of `text`, which is computed once and used for every language.
    hash: u64,
}

impl<'a> LineName<'a> {
    /// Returns the name of the line that `entry` is for.
    pub fn of(entry: &Entry<'a>) -> Self {
        Self::of_line(entry.line_id(), entry.key())
    }

    fn of_line(line_id: &'a str, key: LineKey) -> Self {
        Self::new(match !line_id.is_empty() && ids::is_usable(line_id) {
            true => line_id.into(),
            false => ids::default_id(key).into(),
        })
    }

    fn new(text: Cow<'a, str>) -> Self {
        let hash = xxh3_64(text.as_bytes());
        Self { text, hash }
    }
}

/// One state that a translation has been in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version {
    /// The top bits of the line's key at the time, which tell its wordings apart.
    key_prefix: u16,
    /// The [`digest`] of the translation.
    pub text: Digest,
    pub status: Status,
    /// For an imported version, a hash that identifies the exported cell that it was typed over.
    pub origin: Option<Digest>,
}

impl Version {
    /// Makes the version that `translation` is, for the line with `key`.
    pub fn new(key: LineKey, translation: Translation<'_>, origin: Option<Digest>) -> Self {
        Self {
            key_prefix: key_prefix(key),
            text: digest(translation.text),
            status: translation.status(),
            origin,
        }
    }

    /// Returns whether the line had the key `key` when this version was recorded.
    pub fn is_for(&self, key: LineKey) -> bool {
        self.key_prefix == key_prefix(key)
    }

    /// Parses what follows the line's name in a row of the file, such as `3fa2 0badcafe done`.
    fn parse(written: &str) -> Option<Self> {
        let (line, rest) = written.split_at_checked("0000 ".len())?;
        let (text, rest) = rest.split_at_checked("00000000 ".len())?;
        let (status, origin) = STATUSES
            .iter()
            .find_map(|&(status, word)| Some((status, rest.strip_prefix(word)?)))?;
        Some(Self {
            key_prefix: u16::from_str_radix(line.strip_suffix(' ')?, 16).ok()?,
            text: Digest::parse(text.strip_suffix(' ')?)?,
            status,
            origin: origin.strip_prefix(' ').and_then(Digest::parse),
        })
    }
}

/// Returns the part of `key` that a version stores.
fn key_prefix(key: LineKey) -> u16 {
    (key.bits() >> 48) as u16
}

/// One row of the file: a version, and the line that it is for.
#[derive(Debug)]
struct VersionRow {
    /// Where the name of its line is in [`Versions::text`].
    name: Range<u32>,
    version: Version,
    /// The index of the row before this one that is for the same line.
    previous: Option<u32>,
}

/// All the recorded versions of one language's translations.
///
/// The file has a row for each: the line's id, a part of its key, a hash of the translation, its
/// status, and any origin.
#[derive(Debug, Default)]
pub struct Versions {
    /// The file as it was read, followed by the names of the rows that were added since. Rows point
    /// into it, so that they need no strings of their own.
    text: String,
    rows: Vec<VersionRow>,
    /// The index of each line's last row, by the hash of the line's name.
    latest: HashMap<u64, u32>,
    /// Whether the file has new rows, or has conflict markers to remove.
    pub(super) needs_writing: bool,
}

impl Versions {
    /// Parses the file. A row that cannot be read is dropped: at worst, `import` then reports its
    /// text as a conflict.
    pub fn parse(text: String) -> Self {
        let mut versions = Self {
            needs_writing: has_markers(&text),
            ..Self::default()
        };
        // A typical row takes a little over 28 bytes.
        versions.rows.reserve(text.len() / 28);
        versions.latest.reserve(text.len() / 28);
        for (name, rest) in data_lines(&text).filter_map(|line| line.split_once(' ')) {
            if let Some((version, place)) = Version::parse(rest).zip(text.substr_range(name)) {
                versions.push(&LineName::new(name.into()), place.start as u32, version);
            }
        }
        Self { text, ..versions }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Appends a row, whose `name` is at the byte `start` of `self.text`.
    fn push(&mut self, name: &LineName<'_>, start: u32, version: Version) {
        let previous = self.latest.insert(name.hash, self.rows.len() as u32);
        self.rows.push(VersionRow {
            name: start..start + name.text.len() as u32,
            version,
            previous,
        });
    }

    /// Returns the versions that are filed under `name`, the latest first.
    fn filed_under(&self, name: &LineName<'_>) -> impl Iterator<Item = Version> + Clone + use<'_> {
        let row = |at: u32| &self.rows[at as usize];
        let latest = self.latest.get(&name.hash).copied().map(row);
        std::iter::successors(latest, move |later| later.previous.map(row)).map(|row| row.version)
    }

    /// Returns the versions of the line that has `line_id` and `key`, the latest first. They
    /// include those of its earlier wordings.
    pub fn of_line(
        &self,
        line_id: &str,
        key: LineKey,
    ) -> impl Iterator<Item = Version> + Clone + use<'_> {
        self.filed_under(&LineName::of_line(line_id, key))
    }

    /// Records `version` for the line that has `line_id` and `key`, unless it is untranslated or is
    /// recorded already.
    pub fn record(&mut self, line_id: &str, key: LineKey, version: Version) {
        self.add(&LineName::of_line(line_id, key), version);
    }

    /// Like [`Self::record`], given the line's name. A version with no origin counts as recorded if
    /// the same one is there with any origin.
    pub(super) fn add(&mut self, name: &LineName<'_>, version: Version) {
        let is_known = |known: Version| {
            known == version
                || (version.origin.is_none()
                    && Version {
                        origin: None,
                        ..known
                    } == version)
        };
        if version.status != Status::Untranslated && !self.filed_under(name).any(is_known) {
            self.push(name, self.text.len() as u32, version);
            self.text += &name.text;
            self.needs_writing = true;
        }
    }

    /// Returns whether `version` is recorded, with any origin. With `Detail::Shown`, one that is
    /// under review (hidden from players) counts as recorded if its text is.
    fn is_recorded(&self, name: &LineName<'_>, version: Version, detail: Detail) -> bool {
        let is_text_enough = detail == Detail::Shown && version.status == Status::Review;
        self.filed_under(name).any(|known| {
            known.text == version.text
                && (is_text_enough
                    || (known.key_prefix, known.status) == (version.key_prefix, version.status))
        })
    }

    /// Returns the versions that `entries` have in `language` and that are not recorded yet.
    pub(super) fn unrecorded<'a>(
        &self,
        entries: &[(LineName<'a>, Entry<'_>)],
        language: LanguageIndex,
        detail: Detail,
    ) -> Vec<(LineName<'a>, Version)> {
        // Nearly every text is recorded and is already in canonical form, but checking that form is
        // slow. So each is first looked up as it is written, and only the misses are canonicalised.
        // The lookups have a loop of their own, so that their cache misses overlap.
        let as_written = entries.iter().filter_map(|(name, entry)| {
            let translation = entry.translation(language);
            let version = Version {
                key_prefix: key_prefix(entry.key()),
                text: Digest::of_bytes(translation.text.as_bytes()),
                status: translation.status(),
                origin: None,
            };
            (!translation.text.is_empty()).then_some((name, entry, version))
        });
        let mut unknown: Vec<_> = as_written.collect();
        unknown.retain(|&(name, _, version)| !self.is_recorded(name, version, detail));
        let new = unknown.into_iter().filter_map(|(name, entry, _)| {
            let version = Version::new(entry.key(), entry.translation(language), None);
            (!self.is_recorded(name, version, detail)).then(|| (name.clone(), version))
        });
        new.collect()
    }

    /// Returns the text of the file, with no row twice. It is sorted by line, so that two branches
    /// seldom add rows at the same place.
    pub fn to_text(&self) -> String {
        let name = |row: &VersionRow| &self.text[row.name.start as usize..row.name.end as usize];
        let mut rows: Vec<(&str, Version)> = self
            .rows
            .iter()
            .map(|row| (name(row), row.version))
            .collect();
        rows.sort_by_key(|&(name, _)| name);
        let mut out = String::with_capacity(HEADING.len() + 30 * rows.len()) + HEADING;
        for same_line in rows.chunk_by(|a, b| a.0 == b.0) {
            for (at, row) in same_line.iter().enumerate() {
                let (name, version) = row;
                if same_line[..at].contains(row) {
                    continue;
                }
                let status = STATUSES.iter().find(|&&(known, _)| known == version.status);
                let word = status.map_or("", |(_, word)| word);
                _ = write!(
                    out,
                    "{name} {:04x} {} {word}",
                    version.key_prefix, version.text
                );
                if let Some(origin) = version.origin {
                    _ = write!(out, " {origin}");
                }
                out.push('\n');
            }
        }
        out
    }
}
