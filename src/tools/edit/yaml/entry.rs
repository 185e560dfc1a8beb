//! Writes one entry, or changes the keys of one.

use super::layout::{column, line_end, line_start};
use super::{Changes, Splice, Value, revision};
use crate::diagnostic::Span;
use crate::locale::file::{Field, Record};
use crate::locale::{LanguageIndex, Languages};

/// Which lines of an entry get a [revision comment](revision), and that comment.
#[derive(Clone, Debug)]
pub(super) enum Tagging {
    /// None does, and a line keeps the one that it has until it is given a translation.
    Nothing,
    /// Those that [await a translation](awaits_translation).
    Untranslated(String),
    /// So many that any line which another branch adds or changes is beside one.
    Reworded(String),
}

/// Whether the line of `field` has a revision comment in an entry that was reworded. The last has one too.
pub fn is_tagged(field: Field) -> bool {
    matches!(
        field,
        Field::Context | Field::LineId | Field::Note | Field::Review | Field::Draft
    ) || is_translation(field)
}

fn is_translation(field: Field) -> bool {
    matches!(field, Field::Text(language) if language != LanguageIndex::BASE)
}

/// Whether another branch would put a translation on the line of `field`, or right below it. That is so
/// of a `TODO`, and of the last line of an entry that has no key yet for its `partial` languages.
fn awaits_translation(field: Field, is_to_do: bool, is_last: bool, languages: &Languages) -> bool {
    let is_added_later = |index| languages[index].partial && languages[index].file.is_none();
    is_to_do || (is_last && !is_translation(field) && languages.targets().any(is_added_later))
}

impl Tagging {
    fn comment(
        &self,
        field: Field,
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
            Self::Reworded(comment) if is_tagged(field) || is_last => Some(comment),
            _ => None,
        }
    }

    /// `pair` as a line that is new.
    fn line(&self, field: Field, pair: &str, is_last: bool, languages: &Languages) -> String {
        let comment = self.comment(field, pair.ends_with(" TODO"), is_last, languages);
        pair.to_owned() + &revision::replace("", comment)
    }
}

/// The order of an entry's keys: the base text, what is known about it, then its translations.
pub fn rank(field: Field, is_engine: bool) -> (u8, Field) {
    match field {
        Field::Engine => (0, field),
        Field::Text(LanguageIndex::BASE) if !is_engine => (0, field),
        Field::Text(_) => (2, field),
        Field::Review | Field::Draft => (3, field),
        Field::Unknown => (4, field),
        _ => (1, field),
    }
}

/// The keys that `changes` gives a value, as `key: value`, in their order.
fn pairs(changes: &Changes, languages: &Languages, is_engine: bool) -> Vec<(Field, String)> {
    let pair = |(&field, value): (&Field, &Option<Value>)| {
        Some((
            field,
            format!(
                "{}: {}",
                field.name(languages),
                value.as_ref()?.to_yaml(languages)
            ),
        ))
    };
    let mut pairs: Vec<_> = changes.iter().filter_map(pair).collect();
    pairs.sort_by_key(|&(field, _)| rank(field, is_engine));
    pairs
}

/// A new entry with its dash at `indent`, with `\n` between its lines.
pub(super) fn fresh(
    fields: &Changes,
    tagging: &Tagging,
    languages: &Languages,
    indent: usize,
) -> String {
    let pairs = pairs(fields, languages, fields.contains_key(&Field::Engine));
    let pairs: Vec<String> = (1..)
        .zip(&pairs)
        .map(|(number, (field, pair))| tagging.line(*field, pair, number == pairs.len(), languages))
        .collect();
    format!(
        "{:indent$}- {}",
        "",
        pairs.join(&format!("\n{:indent$}  ", ""))
    )
}

pub(super) fn splices(
    text: &str,
    entry: &Record<'_>,
    (changes, tagging): &(Changes, Tagging),
    languages: &Languages,
    line_break: &str,
) -> Vec<Splice> {
    // A key with nothing after it ends at its colon.
    let whole = |span: Span| match text[span.clone()].contains(':') {
        true => span,
        false => {
            span.start
                ..span.end
                    + text[span.end..]
                        .find([':', '\n', ',', '}'])
                        .filter(|&at| text[span.end + at..].starts_with(':'))
                        .map_or(0, |at| at + 1)
        }
    };
    let written: Vec<(Field, Span)> = entry
        .written()
        .map(|(field, span)| (field, whole(span)))
        .collect();
    let is_removed = |field: &Field| changes.get(field) == Some(&None);
    let in_braces = text[entry.span().start..].starts_with('{');
    let is_engine = !entry.get(Field::Engine).is_empty();
    let mut pairs = pairs(changes, languages, is_engine);
    let is_reworded = matches!(tagging, Tagging::Reworded(_))
        || (written.iter())
            .any(|(field, span)| *field == Field::LineId && has_revision(text, span));
    let mut splices: Vec<Splice> = Vec::new();
    for (at, (field, span)) in written.iter().enumerate() {
        if is_removed(field) {
            splices.push(removal(text, span.clone()));
            continue;
        }
        let changed = pairs.iter().position(|(known, _)| known == field);
        let mut value =
            changed.map(|at| pairs.remove(at).1[field.name(languages).len()..].to_owned());
        let is_to_do = is_translation(*field)
            && value
                .as_ref()
                .map_or(entry.get(*field).is_empty(), |value| value == ": TODO");
        let comment = tagging.comment(*field, is_to_do, at + 1 == written.len(), languages);
        let is_tall = text[span.clone()].contains('\n');
        // A comment could guard only one of its lines.
        if is_tall && comment.is_some() && is_translation(*field) && value.is_none() {
            value = Some(format!(
                ": {}",
                Value::translation(entry.get(*field)).to_yaml(languages)
            ));
        }
        let rest = span.end..line_end(text, span.end);
        let mut trailing = text[rest.clone()].to_owned();
        if let Some(value) = &value {
            // The key keeps its spelling.
            let (key, old) = text[span.clone()].split_once(':').unwrap_or_default();
            splices.push((span.clone(), format!("{key}{value}")));
            trailing += &leading_comments(old);
        }
        let is_filled = value.is_some() && is_translation(*field) && !is_to_do && !is_reworded;
        let ends_line = matches!(
            trailing.trim_start_matches([' ', '\t', ',']).as_bytes(),
            [] | [b'#', ..]
        );
        if (comment.is_some() || is_filled) && ends_line && (!is_tall || value.is_some()) {
            trailing = revision::replace(&trailing, comment);
        }
        if trailing != text[rest.clone()] {
            splices.push((rest, trailing));
        }
    }

    for (field, pair) in pairs {
        let staying = written.iter().filter(|(known, _)| !is_removed(known));
        let before = staying
            .clone()
            .filter(|&&(known, _)| rank(known, is_engine) < rank(field, is_engine));
        let end = before
            .map(|(_, span)| span.end)
            .max()
            .or(staying.map(|(_, span)| span.end).max())
            .unwrap_or(entry.span().end);
        splices.push(match in_braces {
            true => (end..end, format!(", {pair}")),
            false => (
                line_end(text, end)..line_end(text, end),
                format!(
                    "{line_break}{:2$}{}",
                    "",
                    tagging.line(field, &pair, false, languages),
                    column(text, entry.span().start)
                ),
            ),
        });
    }
    splices
}

fn has_revision(text: &str, span: &Span) -> bool {
    revision::find(&text[span.end..line_end(text, span.end)]).is_some()
}

/// The comments between a key's colon and its text, as in `fr: >  # ask Marie`. `value` is all that
/// follows the colon.
fn leading_comments(value: &str) -> String {
    let mut lines = value.lines().map(str::trim);
    let first = lines.next().unwrap_or_default();
    let is_block = first.starts_with(['>', '|']);
    let first = first.trim_start_matches(|c: char| is_block && ">|+- \t0123456789".contains(c));
    let above_text = [first].into_iter().chain(lines.filter(|_| !is_block));
    let comments = above_text.take_while(|line| line.is_empty() || line.starts_with('#'));
    comments
        .filter(|line| !line.is_empty())
        .flat_map(|line| ["  ", line])
        .collect()
}

/// Removes a key: with its whole line if it is alone there, and else with its comma. A comment stays.
fn removal(text: &str, span: Span) -> Splice {
    let (start, end) = (line_start(text, span.start), line_end(text, span.end));
    let old = text[span.clone()]
        .split_once(':')
        .map_or("", |(_, old)| old);
    let rest = revision::replace(&text[span.end..end], None) + &leading_comments(old);
    let rest = rest.trim_start();
    if text[start..span.start].trim().is_empty() && rest.is_empty() {
        let before = text[..start].strip_suffix('\n');
        let start = before.map_or(start, |rest| rest.trim_suffix('\r').len());
        return (start..end, String::new());
    }
    if rest.starts_with('#') {
        return (span.start..end, rest.to_owned());
    }
    let after = text[span.end..end].trim_start();
    let kept = after.trim_prefix(',').trim_start();
    (span.start..end - kept.len(), String::new())
}
