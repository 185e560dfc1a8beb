//! Converts a [`Document`] to and from the rows and columns of a sheet. XLSX, CSV and TSV all go
//! through here. A sheet that is read may have been rearranged, or made by another tool.
//!
//! A `Document` is a translator's file in a form that all formats share: a row for each line, with
//! a cell for each *target*, or language to translate into.

mod roles;
mod status;

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::HashMap;

use self::roles::{Role, roles_of};
use self::status::{format_status, parse_status};
use super::document::{Document, DocumentRow, FileStatus, TranslationCell};
use super::excerpt;
use super::grid::{Column, InputSheet, OutputSheet, unescape_formula};
use super::language::LanguageResolver;
use super::stamp::ExportStamp;
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::locale::LanguageId;

pub(super) use roles::is_header;

/// How many rows from the top are searched for the header, which may be under titles.
pub(super) const HEADER_SEARCH_ROWS: usize = 50;

/// A column of translations in a sheet that is being read.
struct TargetColumn<'a> {
    /// Its position in the sheet.
    column: usize,
    /// The position of its language in [`Document::targets`].
    target: usize,
    /// Its language.
    id: &'a LanguageId,
}

/// Lays `document` out as a sheet, without the rows of lines that have left the game. `base` is the
/// language that the game is written in.
pub(super) fn write<'a>(document: &'a Document, base: &LanguageId) -> OutputSheet<'a> {
    let mut columns = vec![
        Column::reference("line_id", 12),
        Column::text(base.as_str(), base),
    ];
    columns.extend(
        document
            .targets
            .iter()
            .map(|id| Column::text(id.as_str(), id)),
    );
    let rest = [
        ("context", 12),
        ("only", 10),
        ("status", 24),
        ("speaker", 12),
        ("where", 28),
        ("note", 40),
        ("stamp", 10),
    ];
    columns.extend(rest.map(|(heading, width)| Column::reference(heading, width)));
    let cells = |row: &'a DocumentRow| {
        let texts = [&row.id, &row.base]
            .into_iter()
            .chain(row.cells.iter().map(|cell| &cell.text))
            .chain([&row.context, &row.only]);
        let rest = [&*row.speaker, &row.places, &row.note, row.stamp_text()];
        texts
            .map(Cow::from)
            .chain([format_status(row, &document.targets).into()])
            .chain(rest.map(Cow::from))
            .collect()
    };
    OutputSheet {
        columns,
        rows: document
            .rows
            .iter()
            .filter(|row| !row.is_obsolete)
            .map(cells)
            .collect(),
    }
}

/// Reads `tables`, the tabs of the file called `name`, into one document. `resolver` tells which
/// language a heading names. It fails if no tab has a header row, or if translations were expected
/// and no column holds any.
pub(super) fn read(
    name: &str,
    tables: Vec<InputSheet>,
    resolver: &LanguageResolver<'_>,
) -> Result<Document> {
    let mut document = Document::default();
    let mut has_header = false;
    for table in &tables {
        let name = table
            .tab
            .as_ref()
            .map_or_else(|| name.to_owned(), |tab| format!("{name} [{tab}]"));
        match table
            .rows
            .iter()
            .take(HEADER_SEARCH_ROWS)
            .position(|(_, cells)| is_header(cells, resolver))
        {
            Some(header) => {
                has_header = true;
                read_tab(&name, table, header, resolver, &mut document)?;
            }
            None if table.rows.is_empty() => {}
            None => document.warn_ignored(
                Place::file(name),
                "this tab has no header row, and is not read",
                "if it holds translations, give it the headings of an exported sheet",
            ),
        }
    }
    if !has_header {
        let hint = format!(
            "it needs a column headed `{}` or `line_id`, and one headed with the language, such as `fr_FR`",
            resolver.base()
        );
        return Err(
            Diagnostic::error("bad-sheet", "this sheet has no header row")
                .at(Place::line(name, 1))
                .hint(hint)
                .into(),
        );
    }
    if document.targets.is_empty()
        && (resolver.requested.is_some() || !document.warnings.0.is_empty())
    {
        let language = resolver
            .requested
            .as_ref()
            .map_or_else(|| "any language".to_owned(), ToString::to_string);
        let problem = Diagnostic::error(
            "unknown-language",
            format!("no column of this sheet is headed with {language}"),
        );
        document.warnings.push(
            problem
                .at(Place::file(name))
                .hint("head the translations with their language's id, such as `fr_FR`"),
        );
        return Err(document.warnings);
    }
    Ok(document)
}

/// Adds the rows of one tab to `document`. `header` is the index of its header row.
fn read_tab(
    name: &str,
    table: &InputSheet,
    header: usize,
    resolver: &LanguageResolver<'_>,
    document: &mut Document,
) -> Result<()> {
    // A column's role is what it holds, such as ids, notes or one language's translations.
    let (roles, headings) = (
        roles_of(name, table, header, resolver, document)?,
        &table.rows[header].1,
    );
    let mut targets = Vec::new();
    for (column, role) in roles.iter().enumerate() {
        if let Role::Target(id) = role {
            targets.push(TargetColumn {
                column,
                target: document.add_target(id),
                id,
            });
        }
    }
    for &(line, _) in table
        .converted_cells
        .iter()
        .filter(|(_, column)| targets.iter().any(|known| known.column == *column))
    {
        document.warn_ignored(
            Place::line(name, line),
            "the spreadsheet has turned a translation in this row into a date or an error",
            "type it again with an apostrophe in front",
        );
    }
    for (line, cells) in &table.rows[..header] {
        // A title has one cell. More may be a row that was sorted above the header.
        let mut texts = cells.iter().filter(|cell| !cell.trim().is_empty());
        if let (Some(first), Some(_)) = (texts.next(), texts.next()) {
            let what = format!(
                "this row is above the header, and is not read: {}",
                excerpt(first)
            );
            document.warn_ignored(
                Place::line(name, *line),
                what,
                "if it holds a translation, move it under the header",
            );
        }
    }
    let tab: Option<Arc<str>> = table.tab.as_deref().map(Arc::from);
    // Caches the languages that `status` cells name, since identifying one is slow.
    let mut named: HashMap<String, Option<LanguageId>> = HashMap::default();
    // This tool's `line_id` column wins over another engine's column of keys.
    let own_id = headings
        .iter()
        .position(|heading| heading.trim().eq_ignore_ascii_case("line_id"));
    for (line, cells) in table.rows[header + 1..]
        .iter()
        .filter(|(_, cells)| cells != headings)
    {
        if table.is_delimited
            && cells
                .iter()
                .skip(headings.len())
                .any(|cell| !cell.trim().is_empty())
        {
            let problem = Diagnostic::error("bad-sheet", "this row has more cells than the header")
                .at(Place::line(name, *line));
            return Err(problem
                .hint("put a text that has the separator in it between double quotes")
                .into());
        }
        let text_at = |column: Option<usize>| {
            let text = unescape_formula(
                column
                    .and_then(|column| cells.get(column))
                    .map_or("", String::as_str),
            );
            if text.contains('\r') {
                text.replace("\r\n", "\n")
            } else {
                text.to_owned()
            }
        };
        let text_of = |role: Role| text_at(roles.iter().position(|known| *known == role));
        let status = text_of(Role::Status);
        let mut identify = |name: &str| {
            let known = named.entry(name.to_owned());
            known
                .or_insert_with(|| {
                    resolver
                        .identify(name)
                        .or_else(|| column_named(name, &targets))
                })
                .clone()
        };
        let cell = |&TargetColumn { column, target, id }: &TargetColumn<'_>| TranslationCell {
            target,
            text: text_at(Some(column)),
            file_status: parse_status(&status, id, &mut identify),
            is_unedited_export: false,
        };
        // The stamp holds hashes of the row's texts as exported, which tell what was edited.
        let stamped = DocumentRow::with_stamp(ExportStamp::parse(&text_of(Role::Stamp)));
        let row = DocumentRow {
            tab: tab.clone(),
            is_context_known: stamped.is_context_known && roles.contains(&Role::Context),
            line: *line,
            id: own_id
                .map_or_else(|| text_of(Role::Id), |column| text_at(Some(column)))
                .trim()
                .to_owned(),
            base: text_of(Role::Base),
            context: text_of(Role::Context).trim().to_owned(),
            only: text_of(Role::Only).trim().to_owned(),
            note: text_of(Role::Note),
            cells: targets.iter().map(cell).collect(),
            ..stamped
        };
        if row
            .cells
            .iter()
            .any(|cell| cell.file_status == FileStatus::Unknown && !cell.is_blank())
        {
            let message = format!(
                "the status {} is not understood, so this does not count as done",
                excerpt(&status)
            );
            let problem =
                Diagnostic::warning("unknown-status", message).at(Place::line(name, *line));
            document
                .warnings
                .push(problem.hint("write `ok`, `draft` or `review`, or leave the cell empty"));
        }
        if !row.base.trim().is_empty() || !row.cells.iter().all(TranslationCell::is_blank) {
            document.rows.push(row);
        } else if !row.note.trim().is_empty() {
            document.warn_ignored_comment(Place::line(name, *line), &row.note);
        }
    }
    Ok(())
}

/// Returns the language with the id `name`, if one of the `targets` columns is in it.
fn column_named(name: &str, targets: &[TargetColumn<'_>]) -> Option<LanguageId> {
    let id: LanguageId = name.parse().ok()?;
    targets.iter().any(|known| *known.id == id).then_some(id)
}
