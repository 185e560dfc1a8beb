//! Merges the two sides of a PO file after a git merge, entry by entry.
//!
//! A *side* is our version of the file or theirs. The *working* sides are the file on disk with
//! either half of each conflict, and the *committed* ones are as the branches had it. A *group*
//! holds the entries that these and their common ancestor have for one line of the game.

mod entry;
pub(super) mod faults;

use foldhash::HashSet;

use self::entry::{PoEntry, parse_entries, texts_of};
use super::Resolver;
use super::choice::{Candidates, MergedLine, WorkingCandidate};
use super::group::{Group, MergeEntry, ParsedSides};
use super::sides::{Sides, between_markers};
use super::three_way::{merge_comments, merge_value};
use crate::locale::{LanguageId, LineKey};
use crate::tools::edit::po::entry::write_to_string;
use crate::tools::edit::po::unit::LineInfo;

/// Returns the merged text of the PO file of `language`. It has conflict markers where a person
/// must choose. Returns `None` if a side cannot be parsed, or if git has spliced two entries into
/// one.
pub(super) fn resolve(
    resolver: &mut Resolver<'_>,
    sides: &Sides,
    language: &LanguageId,
) -> Option<String> {
    let versions = sides
        .parse(parse_entries)
        .filter(|all| !faults::has_spliced(all))?;
    let committed = texts_of(versions.committed.iter().flatten().flatten());
    let merged = versions
        .groups()
        .into_iter()
        .map(|group| match group.is_settled() {
            true => group.working[0].written().to_owned(),
            false => merge_group(resolver, &group, &committed, language),
        });
    let mut entries: Vec<String> = merged.collect();
    entries.extend(displaced_entries(&versions).map(|entry| entry.written().to_owned()));
    // The comments after the last entry belong to no entry, so they are merged separately.
    let ends = sides
        .working
        .iter()
        .zip(&versions.working)
        .map(|(file, entries)| {
            let end = entries.last().map_or(0, |last| last.message.span.end);
            file[end..].lines().collect()
        });
    let last_comments = merge_comments(&ends.collect::<Vec<_>>(), &[]);
    Some(
        entries.join("\n")
            + &last_comments
                .iter()
                .flat_map(|line| [line, "\n"])
                .collect::<String>(),
    )
}

/// Returns the committed entries that git has dropped while moving their translations under other
/// lines. Writing them again gives each of those translations back to its own line.
fn displaced_entries<'a>(
    versions: &'a ParsedSides<PoEntry<'a>>,
) -> impl Iterator<Item = &'a PoEntry<'a>> {
    let working = versions.working.iter().flatten();
    let wrapped = texts_of(working.clone().filter(|entry| entry.is_wrapped()));
    let mut keys: HashSet<LineKey> = working.clone().map(|entry| entry.key).collect();
    let ids: HashSet<&str> = working.map(|entry| entry.line_and_text().0).collect();
    let committed = versions.committed.iter().flatten().flatten();
    committed.filter(move |entry| {
        let (id, text) = entry.line_and_text();
        wrapped.contains(text) && !ids.contains(id) && keys.insert(entry.key)
    })
}

/// Returns the text of the one entry that replaces those of `group`. `committed` holds every
/// translation in the committed files, whichever line it is for.
fn merge_group(
    resolver: &mut Resolver<'_>,
    group: &Group<'_, PoEntry<'_>>,
    committed: &HashSet<&str>,
    language: &LanguageId,
) -> String {
    let [wordings, old_wordings] = [&group.working, &group.ancestors].map(|entries| {
        entries
            .iter()
            .map(|entry| entry.wording())
            .collect::<Vec<_>>()
    });
    // The working entry that supplies all but the translators' comments and the translation.
    let mut primary = group.working[resolver.choose_wording(&wordings, &old_wordings)];
    // The header and entries with plural forms have no status to compare, so the side that has
    // changed the text wins.
    if !primary.message.is_line() {
        let [texts, old_texts] = [&group.working, &group.ancestors].map(|entries| {
            entries
                .iter()
                .map(|entry| &entry.message.text)
                .collect::<Vec<_>>()
        });
        let text = merge_value(&texts, &old_texts);
        primary = group
            .working
            .iter()
            .find(|entry| Some(&entry.message.text) == text)
            .unwrap_or(&primary);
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
    let mut parts = primary.parts();
    parts.comments = merge_comments(&comments, &old_comments)
        .iter()
        .flat_map(|line| [line, "\n"])
        .collect();
    if !primary.message.is_line() {
        return parts.to_text();
    }

    // Whether git may have brought the entry's translation here from another entry.
    let may_be_misplaced = |entry: &PoEntry<'_>| {
        (group.working.len() > 1 || entry.is_wrapped()) && committed.contains(&*entry.message.text)
    };
    let candidates = Candidates {
        working: group
            .working
            .iter()
            .map(|entry| WorkingCandidate {
                candidate: entry.candidate(),
                may_be_misplaced: may_be_misplaced(entry),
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
    let line = MergedLine {
        line_id: primary.line_id(),
        key: primary.key,
        wording: primary.wording(),
    };
    let choice = resolver.choose_translation(candidates, language, &line);
    let unit = LineInfo::of_message(&primary.message);
    parts.translate(&unit, &primary.message, choice.translation);
    if let Some(rival) = choice.rival {
        parts.text = between_markers(
            &parts.text,
            &write_to_string(|out| unit.write_text(out, rival)),
        );
    }
    parts.to_text()
}
