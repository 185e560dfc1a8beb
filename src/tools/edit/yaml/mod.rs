//! Carries out an edit in `locale.yaml`.

pub(in crate::tools) mod entry;
mod header;
mod layout;
pub(in crate::tools) mod revision;
pub(in crate::tools) mod value;

use std::collections::BTreeMap;

use foldhash::HashSet;

use self::entry::Tagging;
use self::layout::Layout;
use self::value::Value;
use super::{Arrival, Editor, Position, Values};
use crate::diagnostic::{Diagnostic, Place, Result, Source, Span};
use crate::locale::file::{Field, LocaleFile, Section};
use crate::locale::{Catalog, Entry, EntryId, Languages};

pub use header::{Declaration, whole_file, with_items, with_languages};
pub use layout::{line_break, line_end, reindent};
pub use value::quoted;

/// Replaces a span of the file, which may be empty.
type Splice = (Span, String);

/// New values, and `None` for keys to remove.
type Changes = BTreeMap<Field, Option<Value>>;

/// The keys to write and to remove so that `entry`, or a new entry, has `values`.
fn changes(values: &Values<'_>, entry: Option<&Entry<'_>>, languages: &Languages) -> Changes {
    let described = values.described.iter();
    let mut changes: Changes = described
        .map(|(key, text)| (key.field(), Value::text(text)))
        .collect();
    let record = entry.map(Entry::record);
    for (&language, translation) in &values.translations {
        let field = Field::Text(language);
        let old = record
            .filter(|record| record.has(field))
            .map(|record| record.get(field));
        let has_slip = record.is_some_and(|record| record.has(Field::Slip(language)));
        match (&languages[language].file, old) {
            (Some(_), None) => {}
            (Some(_), Some(_)) => _ = changes.insert(field, None),
            (None, old) if old == Some(translation.text) && !has_slip => {}
            (None, _) => _ = changes.insert(field, Some(Value::translation(translation.text))),
        }
    }
    let old = |language| {
        record
            .map(|record| record.translation(language))
            .unwrap_or_default()
    };
    let new = |language| match values.translations.get(&language) {
        Some(_) if languages[language].file.is_some() => Default::default(),
        given => given.copied().unwrap_or_else(|| old(language)),
    };
    if values.translations.is_empty() && !is_reworded(values, entry) {
        return changes;
    }
    let old_base = record.map_or("", |record| record.base());
    let before = value::marks(
        old_base,
        languages.indices().map(|index| (index, old(index))),
    );
    let after = value::marks(
        values.wording(entry).base,
        languages.indices().map(|index| (index, new(index))),
    );
    for ((field, before), (_, after)) in before.into_iter().zip(after) {
        // A mark that has ended is cleared away too, or it would hold again if the old text came back.
        if before != after || record.is_some_and(|record| record.has(field)) {
            changes.insert(field, after);
        }
    }
    changes
}

fn is_reworded(values: &Values<'_>, entry: Option<&Entry<'_>>) -> bool {
    entry.is_some_and(|entry| !entry.is_engine() && values.wording(Some(entry)) != entry.wording())
}

fn revision_of(values: &Values<'_>, entry: Option<&Entry<'_>>) -> String {
    revision::comment(values.key(entry), values.wording(entry).genders)
}

/// What is to be done to each entry that is in the file already.
fn entry_changes(editor: &Editor<'_>) -> BTreeMap<EntryId, (Changes, Tagging)> {
    let languages = editor.catalog.languages();
    let of_entry = |(entry, values): &(Entry<'_>, Values<'_>)| {
        let tagging = match is_reworded(values, Some(entry)) {
            true => Tagging::Reworded(revision_of(values, Some(entry))),
            false => Tagging::Nothing,
        };
        (
            entry.id(),
            (changes(values, Some(entry), languages), tagging),
        )
    };
    let mut all: BTreeMap<_, _> = editor.changes.values().map(of_entry).collect();
    let moved = editor
        .arrivals
        .iter()
        .filter_map(|(_, arrival)| match arrival {
            Arrival::Moved(entry) => Some(entry.id()),
            Arrival::New(_) => None,
        });
    let moved: HashSet<EntryId> = moved.collect();
    if moved.is_empty() {
        return all;
    }
    // Git could take the `TODO` of an entry that leaves for that of the entry above it.
    let entries = editor.catalog.entries();
    for (entry, next) in entries.clone().zip(entries.skip(1).map(Some).chain([None])) {
        if moved.contains(&entry.id()) || next.is_some_and(|next| moved.contains(&next.id())) {
            let (_, tagging) = all
                .entry(entry.id())
                .or_insert((Changes::new(), Tagging::Nothing));
            if matches!(tagging, Tagging::Nothing) {
                *tagging = Tagging::Untranslated(revision_of(&Values::default(), Some(&entry)));
            }
        }
    }
    all
}

/// The catalog with the edited `locale.yaml`. `None` if that file stays as it is.
pub(super) fn edit(editor: &Editor<'_>) -> Result<Option<Catalog>> {
    let (source, file) = (editor.catalog.source(), editor.catalog.file());
    let (text, languages) = (source.text.as_str(), &file.languages);
    let mut by_entry = entry_changes(editor);
    by_entry.retain(|_, (changes, tagging)| {
        !changes.is_empty() || !matches!(tagging, Tagging::Nothing)
    });
    if by_entry.is_empty() && editor.arrivals.is_empty() {
        return Ok(None);
    }
    let mut layout = Layout::of(source, file)?;
    let line_break = layout.line_break;
    let splices_of = |id: EntryId, changes| {
        entry::splices(text, &file.entry(id), &changes, languages, line_break)
    };
    let (mut splices, mut arriving): (Vec<Splice>, _) = (Vec::new(), Vec::new());
    let (before, mut added) = (count(file), 0);
    for (position, arrival) in &editor.arrivals {
        let section = match *position {
            Position::First | Position::Last => Section::Lines,
            Position::Obsolete => Section::Obsolete,
            Position::After(id) => file.entry(id).section,
        };
        let lines = match arrival {
            Arrival::New(values) => {
                added += 1;
                // In a file that had no entries, no other branch has a line to take these for.
                let tagging = match before {
                    0 => Tagging::Nothing,
                    _ => Tagging::Untranslated(revision_of(values, None)),
                };
                entry::fresh(
                    &changes(values, None, languages),
                    &tagging,
                    languages,
                    layout.indent(section),
                )
            }
            Arrival::Moved(entry) => {
                let (record, changes) = (entry.record(), by_entry.remove(&entry.id()));
                let extent = layout.extent(&record);
                splices.push((layout.with_gap(extent.clone()), String::new()));
                let own = changes.map_or(Vec::new(), |changes| splices_of(record.id, changes));
                let moved = apply(text, extent, own);
                reindent(
                    &moved,
                    layout.indent(record.section),
                    layout.indent(section),
                )
            }
        };
        arriving.push((*position, section, lines));
    }
    splices.extend(
        by_entry
            .into_iter()
            .flat_map(|(id, changes)| splices_of(id, changes)),
    );
    // What goes at the very end of `lines` must come before a list `obsolete` that is new.
    arriving.sort_by_key(|&(position, section, _)| {
        (
            section == Section::Obsolete,
            matches!(position, Position::Last | Position::Obsolete),
        )
    });
    for (position, section, lines) in arriving {
        splices.extend(layout.insert(position, section, &lines));
    }
    let edited = Source::new(&source.name, apply(text, 0..text.len(), splices));
    match editor.catalog.with_source(edited.into()) {
        Ok(catalog) if count(catalog.file()) == before + added => Ok(Some(catalog)),
        outcome => Err(uneditable(source, &outcome.err().unwrap_or_default().to_string()).into()),
    }
}

/// Each comment that a person has written in `locale.yaml`, with the byte at which it starts.
pub fn comments_in(catalog: &Catalog) -> Vec<(usize, String)> {
    let text = catalog.source().text.as_str();
    let values = catalog.entries().flat_map(|entry| entry.record().written());
    let mut values = values.map(|(_, span)| span).collect::<Vec<Span>>();
    values.sort_by_key(|span| span.start);
    let (mut found, mut end) = (Vec::new(), 0);
    for at in memchr::memchr_iter(b'#', text.as_bytes()) {
        let before = values[..values.partition_point(|span| span.start <= at)].last();
        let is_in_value = before.is_some_and(|span| span.contains(&at));
        if at >= end
            && !is_in_value
            && text[..at]
                .chars()
                .next_back()
                .is_none_or(char::is_whitespace)
        {
            end = line_end(text, at);
            let comment = revision::replace(&text[at..end], None);
            let comment = comment.trim_start_matches('#').trim();
            found.extend((!comment.is_empty()).then(|| (at, comment.to_owned())));
        }
    }
    found
}

fn count(file: &LocaleFile) -> usize {
    Section::ALL
        .iter()
        .map(|&section| file.entries(section).count())
        .sum()
}

fn uneditable(source: &Source, cause: &str) -> Diagnostic {
    log::debug!("the edited file was not as meant: {cause}");
    Diagnostic::error("uneditable", "this file cannot be changed in place, and is left as it is")
        .at(Place::file(&source.name))
        .hint("start each entry with `- ` on a line of its own, and write out the values that use & and *")
}

/// `part` of `text` with `splices` made. Those at one point are made in their order.
fn apply(text: &str, part: Span, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|(span, _)| (span.start, span.end));
    let mut out =
        String::with_capacity(part.len() + splices.iter().map(|(_, new)| new.len()).sum::<usize>());
    let mut at = part.start;
    for (span, new) in splices {
        out += text.get(at..span.start).unwrap_or_default();
        out += &new;
        at = at.max(span.end);
    }
    out + text.get(at..part.end).unwrap_or_default()
}
