//! The entries of `locale.yaml` as the rows that a translator gets.

use rayon::prelude::*;

use crate::diagnostic::Problems;
use crate::locale::file::{Entry, Field, LocaleFile, Section, Status};
use crate::locale::{EngineText, LanguageId, LineKey};
use crate::project::inventory::status;
use crate::tools::exchange::stamp::Stamp;
use crate::tools::exchange::{Cell, Document, Row, Standing};
use crate::tools::sync::describe;

pub(super) fn document(
    file: &LocaleFile,
    targets: Vec<LanguageId>,
    is_todo_only: bool,
) -> Document {
    let indices: Vec<_> = targets.iter().map(|id| file.languages.exact(id)).collect();
    let row = |entry: Option<Entry<'_>>, engine: Option<EngineText>| {
        let get = |field: Field| entry.map_or("", |entry| entry.get(field)).to_owned();
        let cell = |(target, id): (usize, &LanguageId)| {
            let known = entry.zip(indices[target]);
            let is_needed = match known {
                Some((entry, index)) => status(file, Some(entry), index)
                    .is_some_and(|status| status != Status::Translated),
                None => {
                    engine.is_none_or(|text| text.shipped(id).is_none())
                        && get(Field::Only).is_empty()
                }
            };
            let standing = match known.and_then(|(entry, index)| entry.review(index)) {
                Some(review) => Standing::Review {
                    was: review.was.to_owned(),
                    is_kept_up: false,
                },
                None if is_needed => Standing::Unstated,
                None => Standing::Accepted,
            };
            Cell {
                target,
                text: known
                    .map_or("", |(entry, index)| entry.text(index))
                    .to_owned(),
                standing,
            }
        };
        let cells: Vec<Cell> = targets.iter().enumerate().map(cell).collect();
        let base = engine
            .map(EngineText::english)
            .or(entry.map(|entry| entry.base()))
            .unwrap_or_default();
        let exported = targets.iter().zip(&cells).map(|(id, cell)| {
            (
                id,
                cell.text.as_str(),
                matches!(cell.standing, Standing::Review { .. }),
            )
        });
        Row {
            line: 0,
            id: engine.map_or_else(|| get(Field::LineId), EngineText::id),
            base: base.to_owned(),
            context: get(Field::Context),
            only: get(Field::Only),
            speaker: describe::speakers(&get(Field::Where)),
            places: get(Field::Where),
            note: engine.map_or_else(|| get(Field::Note), |text| text.note().to_owned()),
            stamp: Some(Stamp::of(base, exported)),
            is_obsolete: entry.is_some_and(|entry| entry.section == Section::Obsolete),
            cells,
        }
    };
    let needs_work = |row: &Row| {
        row.cells.is_empty()
            || row
                .cells
                .iter()
                .any(|cell| cell.standing != Standing::Accepted)
    };
    let has_text = |row: &Row| row.cells.iter().any(|cell| !cell.text.is_empty());

    let lines: Vec<Entry<'_>> = file
        .entries(Section::Lines)
        .filter(|entry| !entry.is_engine())
        .collect();
    let mut rows: Vec<Row> = lines
        .into_par_iter()
        .map(|entry| row(Some(entry), None))
        .collect();
    let engine = EngineText::ALL
        .iter()
        .map(|&text| row(file.find(LineKey::engine(text.name())), Some(text)));
    rows.extend(engine.filter(|row| has_text(row) || (needs_work(row) && !targets.is_empty())));
    rows.retain(|row| !is_todo_only || needs_work(row));
    // gettext refuses a text that is there twice, even if one is obsolete.
    let mut seen = foldhash::HashSet::default();
    let obsolete = file
        .entries(Section::Obsolete)
        .filter(|entry| !is_todo_only && !entry.is_engine() && file.find(entry.key()).is_none());
    rows.extend(
        obsolete
            .filter(|entry| seen.insert(entry.key()))
            .map(|entry| row(Some(entry), None))
            .filter(has_text),
    );
    Document {
        targets,
        rows,
        warnings: Problems::default(),
    }
}
