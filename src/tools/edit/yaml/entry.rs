//! Writes a new entry of `locale.yaml`, or changes the keys of one that is there.
//!
//! This decides the order of an entry's keys, and which of its lines are *tagged*: which end in a
//! [revision comment](revision).

use super::value::TODO;
use super::{Changes, FieldValue, revision};
use crate::assets::yaml::edit::{Pair, Patch, column, leading_comments};
use crate::locale::file::{EntryField, Record};
use crate::locale::{LanguageIndex, Languages};

/// All that is to be done to one entry that is in the file.
#[derive(Default)]
pub(super) struct EntryEdit {
    pub changes: Changes,
    pub tagging: Tagging,
}

/// Which lines of an entry get a [revision comment](revision), and that comment.
#[derive(Clone, Debug, Default)]
pub(super) enum Tagging {
    /// No line gets one. A line keeps the one that it has until it is given a translation.
    #[default]
    Nothing,
    /// The lines that [await a translation](awaits_translation) get one.
    Untranslated(String),
    /// The base text has changed, so [certain lines](has_revision_comment) and the last get one.
    /// Any line that another branch adds or changes is then beside one of them.
    Reworded(String),
}

/// Whether the line of `field` has a revision comment in an entry that was reworded. The entry's
/// last line has one too, whatever its key.
pub fn has_revision_comment(field: EntryField) -> bool {
    matches!(
        field,
        EntryField::Context
            | EntryField::LineId
            | EntryField::Note
            | EntryField::Review
            | EntryField::Draft
    ) || is_translation(field)
}

/// Whether `field` is the text in a language other than the base one.
fn is_translation(field: EntryField) -> bool {
    matches!(field, EntryField::Text(language) if language != LanguageIndex::BASE)
}

/// Whether another branch would put a translation on the line of `field`, or right below it. That
/// is so of a `TODO`, and of the last line of an entry that has no key yet for its `partial`
/// languages.
fn awaits_translation(
    field: EntryField,
    is_to_do: bool,
    is_last: bool,
    languages: &Languages,
) -> bool {
    let is_added_later = |index| languages[index].partial && languages[index].file.is_none();
    is_to_do || (is_last && !is_translation(field) && languages.targets().any(is_added_later))
}

impl Tagging {
    /// Returns the revision comment for the line of `field`, if it gets one. `is_to_do` says
    /// whether its value is `TODO`, and `is_last` whether it is the entry's last line.
    fn comment(
        &self,
        field: EntryField,
        is_to_do: bool,
        is_last: bool,
        languages: &Languages,
    ) -> Option<&str> {
        match self {
            Self::Untranslated(comment)
                if awaits_translation(field, is_to_do, is_last, languages) =>
            {
                Some(comment)
            }
            Self::Reworded(comment) if has_revision_comment(field) || is_last => Some(comment),
            Self::Nothing | Self::Untranslated(_) | Self::Reworded(_) => None,
        }
    }

    /// Returns the line for a new key, with its revision comment if it gets one. `value` is YAML.
    fn new_line(
        &self,
        field: EntryField,
        value: &str,
        is_last: bool,
        languages: &Languages,
    ) -> String {
        let comment = self.comment(field, value == TODO, is_last, languages);
        let tail = revision::replace("", comment);
        [field.name(languages), ": ", value, &tail].concat()
    }
}

/// Returns what an entry's keys are sorted by: the base text, what is known about it, its
/// translations, and then their marks. In one of the engine's own texts, the base language counts
/// as a translation.
pub fn key_order(field: EntryField, is_engine: bool) -> (u8, EntryField) {
    match field {
        EntryField::Engine => (0, field),
        EntryField::Text(LanguageIndex::BASE) if !is_engine => (0, field),
        EntryField::Text(_) => (2, field),
        EntryField::Review | EntryField::Draft => (3, field),
        EntryField::Unknown => (4, field),
        _ => (1, field),
    }
}

/// Returns the keys that `changes` gives a value, each with that value as YAML, in their order.
fn values_to_write(
    changes: &Changes,
    languages: &Languages,
    is_engine: bool,
) -> Vec<(EntryField, String)> {
    let mut values: Vec<_> = changes
        .iter()
        .filter_map(|(&field, value)| Some((field, value.as_ref()?.to_yaml(languages))))
        .collect();
    values.sort_by_key(|&(field, _)| key_order(field, is_engine));
    values
}

/// Returns the lines of a new entry that has `fields`, with its dash at the column `indent`.
pub(super) fn new_entry(
    fields: &Changes,
    tagging: &Tagging,
    languages: &Languages,
    indent: usize,
) -> String {
    let values = values_to_write(fields, languages, fields.contains_key(&EntryField::Engine));
    let lines: Vec<String> = (1..)
        .zip(&values)
        .map(|(number, (field, value))| {
            tagging.new_line(*field, value, number == values.len(), languages)
        })
        .collect();
    let between = format!("\n{:indent$}  ", "");
    format!("{:indent$}- {}", "", lines.join(&between))
}

/// Changes the keys of an `entry` that is in the file, and their revision comments.
pub(super) fn change(
    patch: &mut Patch<'_>,
    entry: &Record<'_>,
    EntryEdit { changes, tagging }: &EntryEdit,
    languages: &Languages,
) {
    let text = patch.text();
    let written: Vec<(EntryField, Pair)> = entry
        .key_spans()
        .map(|(field, span)| (field, Pair::at(text, span)))
        .collect();
    let is_removed = |field: &EntryField| changes.get(field) == Some(&None);
    let is_engine = !entry.get(EntryField::Engine).is_empty();
    let mut new_values = values_to_write(changes, languages, is_engine);
    let has_revision = |pair: &Pair| revision::find(patch.tail(pair.span.end)).is_some();
    let is_reworded = matches!(tagging, Tagging::Reworded(_))
        || (written.iter()).any(|(field, pair)| *field == EntryField::LineId && has_revision(pair));
    for (at, &(field, ref pair)) in written.iter().enumerate() {
        if is_removed(&field) {
            remove_key(patch, pair);
            continue;
        }
        let changed = new_values.iter().position(|(known, _)| *known == field);
        let mut value = changed.map(|at| new_values.remove(at).1);
        let is_to_do = is_translation(field)
            && (value.as_ref()).map_or(entry.get(field).is_empty(), |value| value == TODO);
        let comment = tagging.comment(field, is_to_do, at + 1 == written.len(), languages);
        let is_multiline = text[pair.span.clone()].contains('\n');
        // A comment would guard only one line of the translation, so that is put on one line.
        if is_multiline && comment.is_some() && is_translation(field) && value.is_none() {
            value = Some(FieldValue::translation(entry.get(field)).to_yaml(languages));
        }
        let mut tail = match &value {
            Some(value) => patch.replace_value(pair.value.clone(), value),
            None => patch.tail(pair.span.end).to_owned(),
        };
        // A `TODO` that gets its translation no longer needs its comment.
        let is_filled = value.is_some() && is_translation(field) && !is_to_do && !is_reworded;
        let ends_line = matches!(
            tail.trim_start_matches([' ', '\t', ',']).as_bytes(),
            [] | [b'#', ..]
        );
        if (comment.is_some() || is_filled) && ends_line && (!is_multiline || value.is_some()) {
            tail = revision::replace(&tail, comment);
        }
        patch.set_tail(pair.span.end, tail);
    }

    // The rest are new keys. Each goes after those that rank before it, or else last.
    for (field, value) in new_values {
        let staying = written.iter().filter(|(known, _)| !is_removed(known));
        let before = staying
            .clone()
            .filter(|&&(known, _)| key_order(known, is_engine) < key_order(field, is_engine));
        let end = before
            .map(|(_, pair)| pair.span.end)
            .max()
            .or(staying.map(|(_, pair)| pair.span.end).max())
            .unwrap_or(entry.span().end);
        if text[entry.span().start..].starts_with('{') {
            patch.add_in_brackets(end, &format!("{}: {value}", field.name(languages)));
        } else {
            let indent = column(text, entry.span().start);
            let line = tagging.new_line(field, &value, false, languages);
            patch.add_lines_below(end, &format!("{:indent$}{line}", ""));
        }
    }
}

/// Removes a key with its value and its revision comment. A person's own comments stay.
fn remove_key(patch: &mut Patch<'_>, pair: &Pair) {
    let own = revision::replace(patch.tail(pair.span.end), None)
        + &leading_comments(patch.text(), pair.value.clone());
    // In braces, what follows on the line may be other keys.
    let comment = Some(own.trim_start()).filter(|own| own.starts_with('#'));
    patch.remove_pair(pair, comment.unwrap_or_default());
}
