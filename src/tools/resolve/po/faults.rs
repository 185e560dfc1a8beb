//! Finds what git has merged wrongly in a PO file without putting markers around it.

use foldhash::{HashMap, HashSet};

use super::entry::{Entry, entries, texts_of};
use crate::locale::{LineKey, Status};
use crate::tools::resolve::group::{Item, Versions};

/// Whether `merged` has a translation where neither of its `parents` had it.
pub fn is_wrong(merged: &str, ancestor: &str, parents: [&str; 2]) -> bool {
    let read = |file| entries(file).unwrap_or_default();
    let (merged, parents) = (read(merged), parents.map(read));
    has_misplaced(&merged, &parents) || has_borrowed_status(&merged, &read(ancestor), &parents)
}

/// Whether a translation is under another line than the one that it was made for. Git does that to a
/// text that is wrapped, since its lines follow a `msgstr ""` that any entry may have.
fn has_misplaced(merged: &[Entry<'_>], parents: &[Vec<Entry<'_>>; 2]) -> bool {
    let parents = parents.iter().flatten();
    let texts = texts_of(parents.clone());
    let known: HashSet<_> = parents.map(Entry::translated_line).collect();
    merged.iter().any(|entry| {
        entry.is_wrapped()
            && texts.contains(&*entry.message.text)
            && !known.contains(&entry.translated_line())
    })
}

/// Whether a text from one branch counts as done because the other branch has confirmed the text that it
/// replaced. The flag and the text are too far apart for git to see a conflict.
fn has_borrowed_status(
    merged: &[Entry<'_>],
    ancestor: &[Entry<'_>],
    [ours, theirs]: &[Vec<Entry<'_>>; 2],
) -> bool {
    let [ancestor, ours, theirs] = [ancestor, ours, theirs].map(by_id);
    let is_borrowed = |entry: &Entry<'_>| {
        let (id, now) = (entry.line_id(), entry.wording());
        let is_done = |version: &Entry<'_>| version.candidate().on(&now).status() == Status::Done;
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

fn by_id<'a>(entries: &'a [Entry<'a>]) -> HashMap<&'a str, &'a Entry<'a>> {
    let known = entries.iter().filter(|entry| !entry.line_id().is_empty());
    known.map(|entry| (entry.line_id(), entry)).collect()
}

/// Whether a side has an entry that git has made of one line's comments and another's text.
pub(super) fn has_spliced(versions: &Versions<Entry<'_>>) -> bool {
    let committed = versions.committed.iter().flatten().flatten();
    let keys: HashSet<LineKey> = committed.clone().map(Item::key).collect();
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
