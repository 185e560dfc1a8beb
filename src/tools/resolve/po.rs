//! Merges the sides of a PO file.

use foldhash::HashSet;

use super::Resolver;
use super::choice::{Candidate, Candidates, changed_of, merged_comments};
use super::group::{Group, Item, Versions};
use super::sides::{Sides, marked};
use crate::locale::po::syntax::{Message, Messages};
use crate::locale::{LanguageId, LineKey, Wording};
use crate::tools::edit::po::entry::{Parts, written};
use crate::tools::edit::po::unit::Unit;

struct Entry<'a> {
    message: Message<'a>,
    key: LineKey,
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
    fn wording(&self) -> Wording<'_> {
        Wording {
            base: self.message.base(),
            context: self.message.context_and_only().0,
            genders: self.message.speaker_gender,
        }
    }

    fn candidate(&self) -> Candidate<'_> {
        Candidate::new(self.message.translation(), self.wording())
    }

    /// Whether its translation starts on the line after `msgstr ""`.
    fn is_wrapped(&self) -> bool {
        let first = self.file[self.message.text_at..]
            .lines()
            .next()
            .unwrap_or_default();
        self.message.is_line()
            && !self.message.text.is_empty()
            && first.trim_end().ends_with("msgstr \"\"")
    }

    /// Its line, by id if it has one, and its translation.
    fn translated_line(&self) -> (&str, &str) {
        let Message {
            line_id, id, text, ..
        } = &self.message;
        (if line_id.is_empty() { id } else { line_id }, text)
    }

    fn parts(&self) -> Parts {
        Parts::of(&self.message, self.file)
    }
}

fn entries(file: &str) -> Option<Vec<Entry<'_>>> {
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

/// Whether a merge has put a translation under another line than the one that it was made for. Git does
/// that cleanly with a text that is wrapped, since its lines follow a `msgstr ""` that any entry may have.
pub(super) fn has_misplaced(merged: &str, parents: [&str; 2]) -> bool {
    let merged = entries(merged).unwrap_or_default();
    let wrapped: Vec<&Entry<'_>> = merged.iter().filter(|entry| entry.is_wrapped()).collect();
    let parents = parents
        .iter()
        .filter(|_| !wrapped.is_empty())
        .filter_map(|file| entries(file));
    let parents: Vec<Entry<'_>> = parents.flatten().collect();
    let (texts, known) = (
        texts_of(&parents),
        parents
            .iter()
            .map(Entry::translated_line)
            .collect::<HashSet<_>>(),
    );
    let is_misplaced = |entry: &&Entry<'_>| {
        texts.contains(&*entry.message.text) && !known.contains(&entry.translated_line())
    };
    wrapped.iter().any(is_misplaced)
}

fn texts_of<'a>(entries: impl IntoIterator<Item = &'a Entry<'a>>) -> HashSet<&'a str> {
    entries
        .into_iter()
        .map(|entry| &*entry.message.text)
        .collect()
}

pub(super) fn resolve(
    resolver: &mut Resolver<'_>,
    sides: &Sides,
    language: &LanguageId,
) -> Option<String> {
    let versions = sides.versions(entries)?;
    let committed = texts_of(versions.committed.iter().flatten().flatten());
    let merged = versions
        .groups()
        .into_iter()
        .map(|group| match group.is_settled() {
            true => group.working[0].written().to_owned(),
            false => merge(resolver, &group, (&committed, sides), language),
        });
    let mut entries: Vec<String> = merged.collect();
    entries.extend(displaced(&versions).map(|entry| entry.written().to_owned()));
    let ends = sides
        .working
        .iter()
        .zip(&versions.working)
        .map(|(file, entries)| {
            let end = entries.last().map_or(0, |last| last.message.span.end);
            file[end..].lines().collect()
        });
    let last_comments = merged_comments(&ends.collect::<Vec<_>>(), &[]);
    Some(
        entries.join("\n")
            + &last_comments
                .iter()
                .flat_map(|line| [line, "\n"])
                .collect::<String>(),
    )
}

/// The committed entries that the merge has dropped, and whose translations it has put under other lines.
fn displaced<'a>(versions: &'a Versions<Entry<'a>>) -> impl Iterator<Item = &'a Entry<'a>> {
    let working = versions.working.iter().flatten();
    let wrapped = texts_of(working.clone().filter(|entry| entry.is_wrapped()));
    let mut keys: HashSet<LineKey> = working.clone().map(|entry| entry.key).collect();
    let ids: HashSet<&str> = working.map(|entry| entry.translated_line().0).collect();
    let committed = versions.committed.iter().flatten().flatten();
    committed.filter(move |entry| {
        let (id, text) = entry.translated_line();
        wrapped.contains(text) && !ids.contains(id) && keys.insert(entry.key)
    })
}

/// `committed` are all the translations of the committed files.
fn merge(
    resolver: &mut Resolver<'_>,
    group: &Group<'_, Entry<'_>>,
    (committed, sides): (&HashSet<&str>, &Sides),
    language: &LanguageId,
) -> String {
    let [wordings, old_wordings] = [&group.working, &group.ancestors].map(|entries| {
        entries
            .iter()
            .map(|entry| entry.wording())
            .collect::<Vec<_>>()
    });
    let mut carrier = group.working[resolver.present(&wordings, &old_wordings)];
    if !carrier.message.is_line() {
        let [texts, old_texts] = [&group.working, &group.ancestors].map(|entries| {
            entries
                .iter()
                .map(|entry| &entry.message.text)
                .collect::<Vec<_>>()
        });
        let text = changed_of(&texts, &old_texts);
        carrier = group
            .working
            .iter()
            .find(|entry| Some(&entry.message.text) == text)
            .unwrap_or(&carrier);
    }
    let [all, old] = [&group.working, &group.ancestors].map(|entries| {
        entries
            .iter()
            .map(|entry| entry.parts())
            .collect::<Vec<_>>()
    });
    let comments: Vec<Vec<&str>> = all
        .iter()
        .map(|parts| parts.comments.lines().collect())
        .collect();
    let old_comments: Vec<&str> = old
        .iter()
        .flat_map(|parts| parts.comments.lines())
        .collect();
    let mut parts = carrier.parts();
    parts.comments = merged_comments(&comments, &old_comments)
        .iter()
        .flat_map(|line| [line, "\n"])
        .collect();
    if !carrier.message.is_line() {
        return parts.to_text();
    }

    let is_misplaced = |entry: &Entry<'_>| {
        (group.working.len() > 1 || entry.is_wrapped()) && committed.contains(&*entry.message.text)
    };
    // Git merges a new speaker or context cleanly into both sides. With only the markers to go by, a side
    // from before that is known by lacking the revision that the other has.
    let has_revision =
        |entry: &Entry<'_>, revision: &str| entry.parts().revision() == Some(revision);
    let is_from_before = |entry: &Entry<'_>| {
        let revision = Unit::of_message(&entry.message).revision();
        sides.is_unaided()
            && !has_revision(entry, &revision)
            && (group.working.iter()).any(|other| has_revision(other, &revision))
    };
    // Where git has merged that too, an empty or guarded text is all that tells of the change.
    let is_unsure = sides.is_unaided()
        && wordings.iter().all(|wording| *wording == wordings[0])
        && (all.iter().zip(&group.working))
            .any(|(parts, entry)| parts.trailing_spaces() > 0 || entry.message.text.is_empty());
    let candidates = Candidates {
        working: group
            .working
            .iter()
            .map(|entry| {
                (
                    entry
                        .candidate()
                        .flagged_if(is_unsure || is_from_before(entry)),
                    is_misplaced(entry),
                )
            })
            .collect(),
        committed: group
            .committed
            .iter()
            .map(|entry| entry.candidate())
            .collect(),
        ancestors: group
            .ancestors
            .iter()
            .map(|entry| entry.candidate())
            .collect(),
    };
    let choice = resolver.choose(
        &candidates,
        &carrier.wording(),
        (language, carrier.line_id()),
    );
    let unit = Unit::of_message(&carrier.message);
    parts.translate(&unit, &carrier.message, choice.translation);
    if let Some(rival) = choice.rival {
        parts.text = marked(&parts.text, &written(|out| unit.write_text(out, rival)));
    }
    parts.to_text()
}
