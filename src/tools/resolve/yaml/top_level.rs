//! Merges everything in `locale.yaml` but its entries (the game's lines and their translations),
//! after a git merge: the list of languages, any other top-level keys, and the comments around
//! them.

use super::outline::{TopLevelKey, comments_in, is_content, top_level_keys};
use crate::assets::yaml::{self, Node};
use crate::diagnostic::Source;
use crate::locale::LanguageId;
use crate::locale::file::Section;
use crate::tools::edit::yaml::with_items;
use crate::tools::resolve::sides::Sides;

/// The top-level key that lists the game's languages.
pub(super) const LOCALES: &str = "locales";

/// Returns the name and the merged text of each top-level key, without the entries of `lines` and
/// `obsolete`. Returns `None` if the lists of languages differ and cannot be parsed.
pub(super) fn merge_top_level(sides: &Sides) -> Option<Vec<(String, String)>> {
    let [ours, theirs] = sides.working.each_ref().map(|text| top_level_keys(text));
    let ancestor = top_level_keys(sides.ancestor.as_deref().unwrap_or_default());
    let mut merged: Vec<(String, String)> = Vec::new();
    for TopLevelKey { name, .. } in ours.iter().chain(&theirs) {
        if merged.iter().any(|(known, _)| known == name) {
            continue;
        }
        let texts = |keys: &'_ [TopLevelKey<'_>]| -> Vec<String> {
            let named = keys.iter().filter(|top| top.name == *name);
            named.map(|top| top.text.to_owned()).collect()
        };
        let old = texts(&ancestor).pop();
        let mut all = [texts(&ours), texts(&theirs)].concat().into_iter();
        let first = all.next()?;
        let text = all.try_fold(first, |ours, theirs| {
            merge_key(name, ours, &theirs, old.as_deref())
        })?;
        merged.push((name.clone(), text));
    }
    // The comments at the end of the file stay there.
    merged.sort_by_key(|(name, _)| name.is_empty());
    Some(merged)
}

/// Merges two texts of the top-level key `name`. `old` is the ancestor's. If both sides have
/// changed it, ours is kept, and what only theirs has is written above it as comments. Lists of
/// languages are combined.
fn merge_key(name: &str, ours: String, theirs: &str, old: Option<&str>) -> Option<String> {
    if ours == theirs || old == Some(theirs) {
        return Some(ours);
    }
    if old == Some(&ours) {
        return Some(theirs.to_owned());
    }
    let (merged, their_lines) = match name {
        LOCALES => merge_locales(&ours, theirs, old)?,
        // The other side may bring entries for a list that is empty on ours.
        _ if Section::ALL.iter().any(|section| section.name() == name) => {
            (ours.replace(": []", ":"), Vec::new())
        }
        _ => (
            ours.clone(),
            theirs
                .lines()
                .filter(|line| is_content(line))
                .map(str::to_owned)
                .collect(),
        ),
    };
    let their_comments = comments_in(theirs).filter(|comment| {
        !merged.contains(comment) && !old.is_some_and(|old| old.contains(comment))
    });
    let their_lines = their_lines.iter().filter(|line| !ours.contains(*line));
    let notes: String = (their_comments.map(|comment| format!("{comment}\n")))
        .chain(
            their_lines.map(|line| format!("# On the other branch: {}\n", line.replace('\n', " "))),
        )
        .collect();
    let gap = merged.len() - merged.trim_start_matches('\n').len();
    Some([&merged[..gap], &notes, &merged[gap..]].concat())
}

/// Merges two texts of `locales`. `old` is the ancestor's. Returns our list with their new and
/// changed languages, and separately their version of each language that could not be merged into
/// ours.
fn merge_locales(ours: &str, theirs: &str, old: Option<&str>) -> Option<(String, Vec<String>)> {
    let items = |text: &str| -> Option<Vec<(LanguageId, String)>> {
        let source = Source::new("", text);
        let tree = yaml::parse_tree(&source, 0..text.len()).ok()?;
        let item = |item: &Node<'_>| {
            let id = item.get("id").unwrap_or(item).text()?.parse().ok()?;
            Some((id, text[item.span.clone()].to_owned()))
        };
        tree.pairs().first()?.1.items().iter().map(item).collect()
    };
    let (known, old) = (items(ours)?, old.and_then(items).unwrap_or_default());
    let (mut merged, mut new, mut clashes) = (ours.to_owned(), Vec::new(), Vec::new());
    for (id, text) in items(theirs)?
        .into_iter()
        .filter(|item| !old.contains(item))
    {
        match known.iter().find(|(known, _)| *known == id) {
            None => new.push(text),
            Some((_, own)) if *own == text => {}
            // Only they have changed this language. Ours is replaced only if its text occurs once,
            // since a bare id such as `de` can also be a part of other words.
            Some(own) if old.contains(own) && merged.matches(&own.1).count() == 1 => {
                merged = merged.replace(&own.1, &text)
            }
            Some(_) => clashes.push(text),
        }
    }
    let source = Source::new("", merged);
    Some((
        with_items(&source, 0..source.text.len(), &new).ok()?,
        clashes,
    ))
}
