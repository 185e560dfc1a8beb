//! Detects what git has merged wrongly in a PO file without reporting a conflict. Git merges lines
//! of text, so it can combine lines that belong to different entries, or to different versions of
//! one.
//!
//! A *working* entry is from the file on disk, and a *committed* one from either branch. An entry's
//! *key* is a hash of its `msgid` and context, and its `line_id` is in its comments. A translation
//! is *done* if it fits its line and is not flagged `fuzzy`.

use foldhash::{HashMap, HashSet};

use super::entry::{PoEntry, parse_entries, texts_of};
use crate::locale::{LineKey, Status};
use crate::tools::resolve::group::{MergeEntry, ParsedSides};

/// Returns whether the file `merged` has a translation under the wrong line, or one that counts as
/// done though nobody has confirmed it. `parents` are the two files that were merged, and
/// `ancestor` is what both came from.
pub fn is_merged_wrongly(merged: &str, ancestor: &str, parents: [&str; 2]) -> bool {
    let read = |file| parse_entries(file).unwrap_or_default();
    let (merged, parents) = (read(merged), parents.map(read));
    has_misplaced(&merged, &parents) || has_borrowed_status(&merged, &read(ancestor), &parents)
}

/// Returns whether a translation from one of the `parents` is now under a line that neither had it
/// under. Git does that to a wrapped text, whose lines follow a `msgstr ""` that any entry may
/// have.
fn has_misplaced(merged: &[PoEntry<'_>], parents: &[Vec<PoEntry<'_>>; 2]) -> bool {
    let parents = parents.iter().flatten();
    let texts = texts_of(parents.clone());
    let known: HashSet<_> = parents.map(PoEntry::line_and_text).collect();
    merged.iter().any(|entry| {
        entry.is_wrapped()
            && texts.contains(&*entry.message.text)
            && !known.contains(&entry.line_and_text())
    })
}

/// Returns whether an unconfirmed text from one branch counts as done, because the other branch
/// confirmed the text that it replaced. The `fuzzy` flag and the text are too many lines apart for
/// git to see a conflict.
fn has_borrowed_status(
    merged: &[PoEntry<'_>],
    ancestor: &[PoEntry<'_>],
    [ours, theirs]: &[Vec<PoEntry<'_>>; 2],
) -> bool {
    let [ancestor, ours, theirs] = [ancestor, ours, theirs].map(by_id);
    let is_borrowed = |entry: &PoEntry<'_>| {
        let (id, now) = (entry.line_id(), entry.wording());
        let is_done =
            |version: &PoEntry<'_>| version.candidate().carried_to(&now).status() == Status::Done;
        let (old, ours, theirs) = (ancestor.get(id)?, ours.get(id)?, theirs.get(id)?);
        let (confirmed, replaced) = match ours.message.text == old.message.text {
            true => (ours, theirs),
            false => (theirs, ours),
        };
        Some(
            confirmed.message.text == old.message.text
                && replaced.message.text != old.message.text
                && replaced.message.text == entry.message.text
                && [old, replaced, confirmed, entry].map(is_done) == [false, false, true, true],
        )
    };
    merged.iter().any(|entry| is_borrowed(entry) == Some(true))
}

/// Indexes the entries that have a `line_id` by that id.
fn by_id<'a>(entries: &'a [PoEntry<'a>]) -> HashMap<&'a str, &'a PoEntry<'a>> {
    let known = entries.iter().filter(|entry| !entry.line_id().is_empty());
    known.map(|entry| (entry.line_id(), entry)).collect()
}

/// Returns whether git has made a working entry out of one line's comments and another's `msgid`.
/// It shows as a committed key with a `line_id` that no committed file gives it.
pub(super) fn has_spliced(versions: &ParsedSides<PoEntry<'_>>) -> bool {
    let committed = versions.committed.iter().flatten().flatten();
    let keys: HashSet<LineKey> = committed.clone().map(MergeEntry::key).collect();
    let known: HashSet<_> = committed
        .map(|entry| (entry.line_id(), entry.key))
        .collect();
    let mut working = versions.working.iter().flatten();
    working.any(|entry| {
        !entry.line_id().is_empty()
            && keys.contains(&entry.key)
            && !known.contains(&(entry.line_id(), entry.key))
    })
}
