//! Hashes of every version that the translations of one language have had. With them, a text in a
//! returned file is known to be either one that the game has left behind, or new work.

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::Range;

use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::{Detail, has_markers, records};
use crate::locale::{Digest, Entry, LanguageIndex, LineKey, Status, Translation};
use crate::tools::ids;

const HEADING: &str = "# Written by dragoman: hashes of the versions that each translation has had. Commit it with the game.\n";
const STATUSES: [(Status, &str); 3] = [
    (Status::Done, "done"),
    (Status::Draft, "draft"),
    (Status::Review, "review"),
];

/// `text` as it is compared with a file's. Spreadsheets and editors change line breaks and the spaces
/// around a text as they please.
pub fn canonical(text: &str) -> Cow<'_, str> {
    let text = crate::locale::normalized(text.trim());
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text
    }
}

/// The hash of a text in the history and in the stamps of exports.
pub fn digest(text: &str) -> Digest {
    Digest::of_bytes(canonical(text).as_bytes())
}

/// What the history calls a line: its id, or else the one that `sync` will give it.
#[derive(Clone)]
pub(super) struct Name<'a> {
    text: Cow<'a, str>,
    hash: u64,
}

impl<'a> Name<'a> {
    pub fn of(entry: &Entry<'a>) -> Self {
        Self::of_line(entry.line_id(), entry.key())
    }

    fn of_line(line_id: &'a str, key: LineKey) -> Self {
        Self::new(match !line_id.is_empty() && ids::is_usable(line_id) {
            true => line_id.into(),
            false => ids::first_choice(key).into(),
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
    /// A part of the line's key at the time.
    line: u16,
    pub text: Digest,
    pub status: Status,
    /// If it was imported: stands for the exported cell that it was typed over.
    pub origin: Option<Digest>,
}

impl Version {
    pub fn new(key: LineKey, translation: Translation<'_>, origin: Option<Digest>) -> Self {
        Self {
            line: short(key),
            text: digest(translation.text),
            status: translation.status(),
            origin,
        }
    }

    /// Whether the line had the key `key` then.
    pub fn is_for(&self, key: LineKey) -> bool {
        self.line == short(key)
    }

    fn parse(written: &str) -> Option<Self> {
        let (line, rest) = written.split_at_checked("0000 ".len())?;
        let (text, rest) = rest.split_at_checked("00000000 ".len())?;
        let (status, origin) = STATUSES
            .iter()
            .find_map(|&(status, word)| Some((status, rest.strip_prefix(word)?)))?;
        Some(Self {
            line: u16::from_str_radix(line.strip_suffix(' ')?, 16).ok()?,
            text: Digest::parse(text.strip_suffix(' ')?)?,
            status,
            origin: origin.strip_prefix(' ').and_then(Digest::parse),
        })
    }
}

fn short(key: LineKey) -> u16 {
    (key.bits() >> 48) as u16
}

#[derive(Debug)]
struct Row {
    /// The part of [`Versions::text`] that names its line.
    name: Range<u32>,
    version: Version,
    /// The row of the same line's version before this one.
    previous: Option<u32>,
}

/// The file has a version on each line: the line's id, a hash of its base text, a hash of the
/// translation, its status, and any origin.
#[derive(Debug, Default)]
pub struct Versions {
    /// The file as it was read, and then the names of the rows that were added.
    text: String,
    rows: Vec<Row>,
    /// The latest row of each line, by the hash of its name.
    latest: HashMap<u64, u32>,
    pub(super) is_changed: bool,
}

impl Versions {
    /// A line that cannot be read is dropped. At worst, its text is then reported as a conflict.
    pub fn parse(text: String) -> Self {
        let mut versions = Self {
            is_changed: has_markers(&text),
            ..Self::default()
        };
        versions.rows.reserve(text.len() / 28);
        versions.latest.reserve(text.len() / 28);
        for (name, rest) in records(&text).filter_map(|line| line.split_once(' ')) {
            if let Some((version, place)) = Version::parse(rest).zip(text.substr_range(name)) {
                versions.push(&Name::new(name.into()), place.start as u32, version);
            }
        }
        Self { text, ..versions }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    fn push(&mut self, name: &Name<'_>, start: u32, version: Version) {
        let previous = self.latest.insert(name.hash, self.rows.len() as u32);
        self.rows.push(Row {
            name: start..start + name.text.len() as u32,
            version,
            previous,
        });
    }

    fn named(&self, name: &Name<'_>) -> impl Iterator<Item = Version> + Clone + use<'_> {
        let row = |at: u32| &self.rows[at as usize];
        let latest = self.latest.get(&name.hash).copied().map(row);
        std::iter::successors(latest, move |later| later.previous.map(row)).map(|row| row.version)
    }

    /// The versions of the line that has `line_id` and `key`, the latest first.
    pub fn of(
        &self,
        line_id: &str,
        key: LineKey,
    ) -> impl Iterator<Item = Version> + Clone + use<'_> {
        self.named(&Name::of_line(line_id, key))
    }

    pub fn record(&mut self, line_id: &str, key: LineKey, version: Version) {
        self.add(&Name::of_line(line_id, key), version);
    }

    pub(super) fn add(&mut self, name: &Name<'_>, version: Version) {
        let is_known = |known: Version| {
            known == version
                || (version.origin.is_none()
                    && Version {
                        origin: None,
                        ..known
                    } == version)
        };
        if version.status != Status::Untranslated && !self.named(name).any(is_known) {
            self.push(name, self.text.len() as u32, version);
            self.text += &name.text;
            self.is_changed = true;
        }
    }

    /// Whether `version` is recorded, as exactly as `detail` asks for.
    fn has(&self, name: &Name<'_>, version: Version, detail: Detail) -> bool {
        let is_text_enough = detail == Detail::Shown && version.status == Status::Review;
        self.named(name).any(|known| {
            known.text == version.text
                && (is_text_enough || (known.line, known.status) == (version.line, version.status))
        })
    }

    /// The versions that `entries` have in `language`, and that are not recorded.
    pub(super) fn unrecorded<'a>(
        &self,
        entries: &[(Name<'a>, Entry<'_>)],
        language: LanguageIndex,
        detail: Detail,
    ) -> Vec<(Name<'a>, Version)> {
        // Nearly every text is known and is in its canonical form, which takes far longer to make sure
        // of. The lookups have a loop of their own, in which their cache misses overlap.
        let as_written = entries.iter().filter_map(|(name, entry)| {
            let translation = entry.translation(language);
            let version = Version {
                line: short(entry.key()),
                text: Digest::of_bytes(translation.text.as_bytes()),
                status: translation.status(),
                origin: None,
            };
            (!translation.text.is_empty()).then_some((name, entry, version))
        });
        let mut unknown: Vec<_> = as_written.collect();
        unknown.retain(|&(name, _, version)| !self.has(name, version, detail));
        let new = unknown.into_iter().filter_map(|(name, entry, _)| {
            let version = Version::new(entry.key(), entry.translation(language), None);
            (!self.has(name, version, detail)).then(|| (name.clone(), version))
        });
        new.collect()
    }

    /// Sorted by line, so that two branches seldom add to the same place.
    pub fn to_text(&self) -> String {
        let name = |row: &Row| &self.text[row.name.start as usize..row.name.end as usize];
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
                _ = write!(out, "{name} {:04x} {} {word}", version.line, version.text);
                if let Some(origin) = version.origin {
                    _ = write!(out, " {origin}");
                }
                out.push('\n');
            }
        }
        out
    }
}
