//! Merges the sides of a PO file.

mod entry;
pub(super) mod faults;

use foldhash::HashSet;

use self::entry::{Entry, entries, texts_of};
use super::Resolver;
use super::choice::{Candidates, changed_of, merged_comments};
use super::group::{Group, Item, Versions};
use super::sides::{Sides, marked};
use crate::locale::{LanguageId, LineKey};
use crate::tools::edit::po::entry::written;
use crate::tools::edit::po::unit::Unit;

pub(super) fn resolve(
    resolver: &mut Resolver<'_>,
    sides: &Sides,
    language: &LanguageId,
) -> Option<String> {
    let versions = sides
        .versions(entries)
        .filter(|all| !faults::has_spliced(all))?;
    let committed = texts_of(versions.committed.iter().flatten().flatten());
    let merged = versions
        .groups()
        .into_iter()
        .map(|group| match group.is_settled() {
            true => group.working[0].written().to_owned(),
            false => merge(resolver, &group, &committed, language),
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
    committed: &HashSet<&str>,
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
    let candidates = Candidates {
        working: group
            .working
            .iter()
            .map(|entry| (entry.candidate(), is_misplaced(entry)))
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
        candidates,
        (&carrier.wording(), carrier.key),
        (language, carrier.line_id()),
    );
    let unit = Unit::of_message(&carrier.message);
    parts.translate(&unit, &carrier.message, choice.translation);
    if let Some(rival) = choice.rival {
        parts.text = marked(&parts.text, &written(|out| unit.write_text(out, rival)));
    }
    parts.to_text()
}
