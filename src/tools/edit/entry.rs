//! Writes one entry, or changes the keys of one.

use super::layout::{column, line_end, line_start};
use super::{Changes, Splice};
use crate::diagnostic::Span;
use crate::locale::file::{Entry, Field};
use crate::locale::{LanguageIndex, Languages};

/// The order of an entry's keys: the base text, what is known about it, then its translations.
fn rank(field: Field, is_engine: bool) -> (u8, Field) {
    match field {
        Field::Engine => (0, field),
        Field::Text(LanguageIndex::BASE) if !is_engine => (0, field),
        Field::Text(_) => (2, field),
        Field::Review => (3, field),
        Field::Unknown => (4, field),
        _ => (1, field),
    }
}

/// The keys that `changes` gives a value, as `key: value`, in their order.
fn pairs(changes: &Changes, languages: &Languages, is_engine: bool) -> Vec<(Field, String)> {
    let pair = |(&field, value): (&Field, &Option<super::Value>)| {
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
pub(super) fn fresh(fields: &Changes, languages: &Languages, indent: usize) -> String {
    let pairs: Vec<String> = pairs(fields, languages, fields.contains_key(&Field::Engine))
        .into_iter()
        .map(|(_, pair)| pair)
        .collect();
    format!(
        "{:indent$}- {}",
        "",
        pairs.join(&format!("\n{:indent$}  ", ""))
    )
}

pub(super) fn splices(
    text: &str,
    entry: &Entry<'_>,
    changes: &Changes,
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
    let mut splices: Vec<Splice> = written
        .iter()
        .filter(|(field, _)| is_removed(field))
        .map(|(_, span)| (removal(text, span.clone()), String::new()))
        .collect();

    for (field, pair) in pairs(changes, languages, entry.is_engine()) {
        if let Some((_, span)) = written.iter().find(|(known, _)| *known == field) {
            // The key keeps its spelling.
            let key = text[span.clone()].split(':').next().unwrap_or_default();
            splices.push((
                span.clone(),
                format!("{key}{}", &pair[field.name(languages).len()..]),
            ));
            continue;
        }
        let staying = written.iter().filter(|(known, _)| !is_removed(known));
        let before = staying
            .clone()
            .filter(|&&(known, _)| rank(known, entry.is_engine()) < rank(field, entry.is_engine()));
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
                    "{line_break}{:1$}{pair}",
                    "",
                    column(text, entry.span().start)
                ),
            ),
        });
    }
    splices
}

/// What goes with a key that is removed: its whole line if it is alone there, else its comma.
fn removal(text: &str, span: Span) -> Span {
    let (start, end) = (line_start(text, span.start), line_end(text, span.end));
    if text[start..span.start].trim().is_empty() && text[span.end..end].trim().is_empty() {
        return text[..start]
            .strip_suffix('\n')
            .map_or(start, |rest| rest.strip_suffix('\r').unwrap_or(rest).len())
            ..end;
    }
    let rest = text[span.end..end].trim_start();
    span.start..end - rest.strip_prefix(',').unwrap_or(rest).trim_start().len()
}
