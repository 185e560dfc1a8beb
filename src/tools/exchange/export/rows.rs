//! Turns the entries of a game's catalog (its text in all languages) into the [`Document`] that an
//! export writes.
//!
//! A `Document` is a translator's file in a form that all formats share: a row for each line, with
//! a cell for each *target*, or language to translate into. A row's *stamp* holds hashes of its
//! texts as they were exported, from which import can tell what was edited.

use rayon::prelude::*;

use super::Options;
use crate::locale::{Catalog, EngineText, Entry, LanguageId, LineKey, Status, Wording};
use crate::project::places;
use crate::project::units::status;
use crate::tools::exchange::document::{Document, DocumentRow, FileStatus, TranslationCell};
use crate::tools::exchange::stamp::ExportStamp;
use crate::tools::history::History;

/// Returns the rows to export in the languages `targets`: the game's lines, then the engine's own
/// texts (such as menu labels) that are translated or need to be, then the obsolete lines (those
/// that have left the game) that have a translation. `history` supplies each translation's earlier
/// texts, for the stamps.
pub(super) fn document(
    catalog: &Catalog,
    history: &History,
    targets: Vec<LanguageId>,
    options: &Options,
) -> Document {
    let is_todo_only = options.is_todo_only;
    let languages = catalog.languages();
    // Each target's index in the game and its history. A new language has no index.
    let known: Vec<_> = targets
        .iter()
        .map(|id| (languages.exact(id), history.versions(id)))
        .collect();
    // Makes one row. `entry` is `None` for an engine text that nobody has translated yet.
    let row = |entry: Option<Entry<'_>>, engine: Option<EngineText>| {
        let get = |value: fn(&Entry<'_>) -> String| entry.as_ref().map(value).unwrap_or_default();
        let english = Wording {
            base: engine.map_or("", EngineText::english),
            ..Wording::default()
        };
        let wording = entry.map_or(english, |entry| entry.wording());
        let (mut stamp, mut cells) = (
            ExportStamp::new(&wording),
            Vec::with_capacity(targets.len()),
        );
        for (target, (id, &(index, versions))) in targets.iter().zip(&known).enumerate() {
            let own = entry.zip(index);
            let translation = own
                .map(|(entry, index)| entry.translation(index))
                .unwrap_or_default();
            let is_needed = match own {
                Some((entry, index)) => status(languages, Some(entry), index).is_some(),
                None => {
                    engine.is_none_or(|text| text.shipped(id).is_none())
                        && entry.is_none_or(|entry| entry.only().is_empty())
                }
            };
            let mut cell = TranslationCell::from_translation(target, translation);
            // A translation that the language does not need is not marked as work to do.
            if translation.status() == Status::Untranslated && !is_needed {
                cell.file_status = FileStatus::Unflagged;
            }
            cells.push(cell);
            let past = entry.zip(versions).into_iter();
            let past =
                past.flat_map(|(entry, versions)| versions.of_line(entry.line_id(), entry.key()));
            stamp.add(id, translation, past.map(|version| version.text));
        }
        let places = get(|entry| entry.places().to_owned());
        DocumentRow {
            id: engine.map_or_else(|| get(|entry| entry.line_id().to_owned()), EngineText::id),
            base: wording.base.to_owned(),
            context: wording.context.to_owned(),
            only: get(|entry| entry.only().to_owned()),
            speaker: places::speakers(&places),
            places,
            note: engine.map_or_else(
                || get(|entry| entry.note().to_owned()),
                |text| text.note().to_owned(),
            ),
            is_obsolete: entry.is_some_and(|entry| entry.is_obsolete()),
            cells,
            ..DocumentRow::with_stamp(Some(stamp))
        }
    };
    let needs_work = |row: &DocumentRow| {
        row.cells.is_empty()
            || row
                .cells
                .iter()
                .any(|cell| cell.file_status != FileStatus::Unflagged)
    };
    let has_text = |row: &DocumentRow| row.cells.iter().any(|cell| !cell.text.is_empty());

    let lines: Vec<Entry<'_>> = catalog.lines().filter(|entry| !entry.is_engine()).collect();
    let mut rows: Vec<DocumentRow> = lines
        .into_par_iter()
        .map(|entry| row(Some(entry), None))
        .collect();
    let engine = EngineText::ALL
        .iter()
        .map(|&text| row(catalog.find(LineKey::engine(text.name())), Some(text)));
    rows.extend(engine.filter(|row| has_text(row) || (needs_work(row) && !targets.is_empty())));
    rows.retain(|row| !is_todo_only || needs_work(row));
    // gettext refuses a file that has a text twice, even if one of the two is obsolete.
    let mut seen = foldhash::HashSet::default();
    let obsolete = (catalog.obsolete())
        .filter(|entry| !is_todo_only && !entry.is_engine() && catalog.find(entry.key()).is_none());
    rows.extend(
        obsolete
            .filter(|entry| seen.insert(entry.key()))
            .map(|entry| row(Some(entry), None))
            .filter(has_text),
    );
    Document {
        targets,
        rows,
        ..Document::default()
    }
}
