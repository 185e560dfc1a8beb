//! Carries out a [`CatalogEditor`]'s changes in `locale.yaml`.
//!
//! This module decides which keys an entry gets, in which order and with which comments. The text
//! is changed by a [`Patch`], at the positions that the catalog already knows, so that only the
//! blocks of the file that have changed are parsed again.

mod comments;
pub(in crate::tools) mod entry;
mod header;
mod layout;
pub(in crate::tools) mod revision;
pub(in crate::tools) mod value;

use std::collections::BTreeMap;

use foldhash::HashSet;

use self::entry::{EntryEdit, Tagging};
use self::layout::Layout;
use self::value::FieldValue;
use super::{CatalogEditor, EntryValues, Insertion, Position};
use crate::assets::yaml::edit::{Patch, refusal};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::locale::file::{EntryField, LocaleFile, Section};
use crate::locale::{Catalog, Entry, EntryId, Languages};

pub use comments::comments_in;
pub use header::{LanguageDeclaration, new_locale_file, with_items, with_languages};

pub use crate::assets::yaml::edit::{line_break, line_end, quoted, reindent};

/// The new value of each key of an entry that changes, or `None` to remove the key.
type Changes = BTreeMap<EntryField, Option<FieldValue>>;

/// Returns the keys to write and to remove so that `entry`, or a new entry, has `values`.
fn changes(values: &EntryValues<'_>, entry: Option<&Entry<'_>>, languages: &Languages) -> Changes {
    let described = values.attributes.iter();
    let mut changes: Changes = described
        .map(|(key, text)| (key.field(), FieldValue::text(text)))
        .collect();
    let record = entry.map(Entry::record);
    for (&language, translation) in &values.translations {
        let field = EntryField::Text(language);
        let old = record
            .filter(|record| record.has(field))
            .map(|record| record.get(field));
        let has_slip = record.is_some_and(|record| record.has(EntryField::Slip(language)));
        // A language that lives in a PO file keeps no key here.
        match (&languages[language].file, old) {
            (Some(_), None) => {}
            (Some(_), Some(_)) => _ = changes.insert(field, None),
            (None, old) if old == Some(translation.text) && !has_slip => {}
            (None, _) => _ = changes.insert(field, Some(FieldValue::translation(translation.text))),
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
        // A mark that no longer applies is removed too, or it would apply again if the old text
        // came back.
        if before != after || record.is_some_and(|record| record.has(field)) {
            changes.insert(field, after);
        }
    }
    changes
}

/// Whether `values` changes what the translations of `entry` were made for: its base text, context
/// or speaker's gender.
fn is_reworded(values: &EntryValues<'_>, entry: Option<&Entry<'_>>) -> bool {
    entry.is_some_and(|entry| !entry.is_engine() && values.wording(Some(entry)) != entry.wording())
}

/// Returns the revision comment for `entry`, or for a new entry, once it has `values`.
fn revision_of(values: &EntryValues<'_>, entry: Option<&Entry<'_>>) -> String {
    revision::comment(values.key(entry), values.wording(entry).genders)
}

/// Returns what is to be done to each entry that is in the file already.
fn entry_edits(editor: &CatalogEditor<'_>) -> BTreeMap<EntryId, EntryEdit> {
    let languages = editor.catalog.languages();
    let of_entry = |(entry, values): &(Entry<'_>, EntryValues<'_>)| {
        let tagging = match is_reworded(values, Some(entry)) {
            true => Tagging::Reworded(revision_of(values, Some(entry))),
            false => Tagging::Nothing,
        };
        let changes = changes(values, Some(entry), languages);
        (entry.id(), EntryEdit { changes, tagging })
    };
    let mut all: BTreeMap<_, EntryEdit> = editor.changes.values().map(of_entry).collect();
    let moved = editor
        .insertions
        .iter()
        .filter_map(|(_, insertion)| match insertion {
            Insertion::Moved(entry) => Some(entry.id()),
            Insertion::New(_) => None,
        });
    let moved: HashSet<EntryId> = moved.collect();
    if moved.is_empty() {
        return all;
    }
    // Git could take the `TODO` of an entry that leaves for that of the entry above it.
    let entries = editor.catalog.entries();
    for (entry, next) in entries.clone().zip(entries.skip(1).map(Some).chain([None])) {
        if moved.contains(&entry.id()) || next.is_some_and(|next| moved.contains(&next.id())) {
            let tagging = &mut all.entry(entry.id()).or_default().tagging;
            if matches!(tagging, Tagging::Nothing) {
                *tagging =
                    Tagging::Untranslated(revision_of(&EntryValues::default(), Some(&entry)));
            }
        }
    }
    all
}

/// Returns the catalog with the edited `locale.yaml`, or `None` if that file stays as it is. The
/// new text is read back, so that no edit can leave it broken.
pub(super) fn edit(editor: &CatalogEditor<'_>) -> Result<Option<Catalog>> {
    let (source, file) = (editor.catalog.source(), editor.catalog.file());
    let (text, languages) = (source.text.as_str(), &file.languages);
    let mut by_entry = entry_edits(editor);
    by_entry
        .retain(|_, edit| !edit.changes.is_empty() || !matches!(edit.tagging, Tagging::Nothing));
    if by_entry.is_empty() && editor.insertions.is_empty() {
        return Ok(None);
    }
    let mut layout = Layout::of(source, file)?;
    let (mut patch, mut arriving) = (Patch::new(text), Vec::new());
    let (before, mut added) = (count_entries(file), 0);
    for (position, insertion) in &editor.insertions {
        let section = match *position {
            Position::First | Position::Last => Section::Lines,
            Position::Obsolete => Section::Obsolete,
            Position::After(id) => file.entry(id).section,
        };
        let indent = layout.indent(section);
        let lines = match insertion {
            Insertion::New(values) => {
                added += 1;
                // In a file that had no entries, no other branch has a line to take these for.
                let tagging = match before {
                    0 => Tagging::Nothing,
                    _ => Tagging::Untranslated(revision_of(values, None)),
                };
                let fields = changes(values, None, languages);
                entry::new_entry(&fields, &tagging, languages, indent)
            }
            Insertion::Moved(entry) => {
                let record = entry.record();
                let old_lines = layout.lines_of(&record);
                patch.remove_lines_and_gap(old_lines.clone());
                let mut moved = Patch::new(text);
                if let Some(edit) = by_entry.remove(&entry.id()) {
                    entry::change(&mut moved, &record, &edit, languages);
                }
                reindent(
                    &moved.apply_to(old_lines),
                    layout.indent(record.section),
                    indent,
                )
            }
        };
        arriving.push((*position, section, lines));
    }
    for (id, edit) in by_entry {
        entry::change(&mut patch, &file.entry(id), &edit, languages);
    }
    // What goes at the very end of `lines` must come before a list `obsolete` that is new.
    arriving.sort_by_key(|&(position, section, _)| {
        (
            section == Section::Obsolete,
            matches!(position, Position::Last | Position::Obsolete),
        )
    });
    for (position, section, lines) in arriving {
        layout.insert(&mut patch, position, section, &lines);
    }
    let edited = Source::new(&source.name, patch.apply());
    match editor.catalog.with_source(edited.into()) {
        Ok(catalog) if count_entries(catalog.file()) == before + added => Ok(Some(catalog)),
        outcome => Err(uneditable(source, &outcome.err().unwrap_or_default().to_string()).into()),
    }
}

/// Returns how many entries `file` has, with the obsolete ones.
fn count_entries(file: &LocaleFile) -> usize {
    Section::ALL
        .iter()
        .map(|&section| file.entries(section).count())
        .sum()
}

/// Returns the error for a file that cannot be edited in place. `cause` goes only to the log.
fn uneditable(source: &Source, cause: &str) -> Diagnostic {
    log::debug!("the edited file was not as meant: {cause}");
    refusal(source)
        .hint("start each entry with `- ` on a line of its own, and write out the values that use & and *")
}
