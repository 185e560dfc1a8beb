//! A [`Document`] to the rows and columns of a sheet, and back.

mod roles;
mod status;

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::HashMap;

use self::roles::{Role, roles_of};
use self::status::{claim, status};
use super::document::{Cell, Claim, Document, Row};
use super::excerpt;
use super::grid::{Column, Grid, Table, unguarded};
use super::language::Naming;
use super::stamp::Stamp;
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::locale::LanguageId;

pub(super) use roles::is_header;

/// The header is among this many rows from the top, under any titles.
pub(super) const HEADER_WITHIN: usize = 50;

pub(super) fn write<'a>(document: &'a Document, base: &LanguageId) -> Grid<'a> {
    let mut columns = vec![
        Column::narrow("line_id", 12),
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
    columns.extend(rest.map(|(heading, width)| Column::narrow(heading, width)));
    let cells = |row: &'a Row| {
        let texts = [&row.id, &row.base]
            .into_iter()
            .chain(row.cells.iter().map(|cell| &cell.text))
            .chain([&row.context, &row.only]);
        let rest = [&*row.speaker, &row.places, &row.note, row.written_stamp()];
        texts
            .map(Cow::from)
            .chain([status(row, &document.targets).into()])
            .chain(rest.map(Cow::from))
            .collect()
    };
    Grid {
        columns,
        rows: document
            .rows
            .iter()
            .filter(|row| !row.is_obsolete)
            .map(cells)
            .collect(),
    }
}

pub(super) fn read(name: &str, tables: Vec<Table>, naming: &Naming<'_>) -> Result<Document> {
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
            .take(HEADER_WITHIN)
            .position(|(_, cells)| is_header(cells, naming))
        {
            Some(header) => {
                has_header = true;
                read_table(&name, table, header, naming, &mut document)?;
            }
            None if table.rows.is_empty() => {}
            None => document.pass_over(
                Place::file(name),
                "this tab has no header row, and is not read",
                "if it holds translations, give it the headings of an exported sheet",
            ),
        }
    }
    if !has_header {
        let hint = format!(
            "it needs a column headed `{}` or `line_id`, and one headed with the language, such as `fr_FR`",
            naming.base()
        );
        return Err(
            Diagnostic::error("bad-sheet", "this sheet has no header row")
                .at(Place::line(name, 1))
                .hint(hint)
                .into(),
        );
    }
    if document.targets.is_empty() && (naming.wanted.is_some() || !document.warnings.0.is_empty()) {
        let language = naming
            .wanted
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

fn read_table(
    name: &str,
    table: &Table,
    header: usize,
    naming: &Naming<'_>,
    document: &mut Document,
) -> Result<()> {
    let (roles, headings) = (
        roles_of(name, table, header, naming, document)?,
        &table.rows[header].1,
    );
    let mut targets = Vec::new();
    for (column, role) in roles.iter().enumerate() {
        if let Role::Target(id) = role {
            targets.push((column, document.target(id), id));
        }
    }
    for &(line, _) in table
        .mangled
        .iter()
        .filter(|(_, column)| targets.iter().any(|(known, ..)| known == column))
    {
        document.pass_over(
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
            document.pass_over(
                Place::line(name, *line),
                what,
                "if it holds a translation, move it under the header",
            );
        }
    }
    let tab: Option<Arc<str>> = table.tab.as_deref().map(Arc::from);
    let mut named: HashMap<String, Option<LanguageId>> = HashMap::default();
    let own_id = headings
        .iter()
        .position(|heading| heading.trim().eq_ignore_ascii_case("line_id"));
    for (line, cells) in table.rows[header + 1..]
        .iter()
        .filter(|(_, cells)| cells != headings)
    {
        if table.can_shift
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
        let at = |column: Option<usize>| {
            let text = unguarded(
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
        let of = |role: Role| at(roles.iter().position(|known| *known == role));
        let status = of(Role::Status);
        let mut identify = |name: &str| {
            let known = named.entry(name.to_owned());
            known
                .or_insert_with(|| {
                    naming
                        .identify(name)
                        .or_else(|| column_named(name, &targets))
                })
                .clone()
        };
        let cell = |&(column, target, id): &(usize, usize, &LanguageId)| Cell {
            target,
            text: at(Some(column)),
            claim: claim(&status, id, &mut identify),
        };
        let stamped = Row::stamped(Stamp::parse(&of(Role::Stamp)));
        let row = Row {
            tab: tab.clone(),
            tells_context: stamped.tells_context && roles.contains(&Role::Context),
            line: *line,
            id: own_id
                .map_or_else(|| of(Role::Id), |column| at(Some(column)))
                .trim()
                .to_owned(),
            base: of(Role::Base),
            context: of(Role::Context).trim().to_owned(),
            only: of(Role::Only).trim().to_owned(),
            note: of(Role::Note),
            cells: targets.iter().map(cell).collect(),
            ..stamped
        };
        if row
            .cells
            .iter()
            .any(|cell| cell.claim == Claim::Unknown && !cell.is_blank())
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
        if !row.base.trim().is_empty() || !row.cells.iter().all(Cell::is_blank) {
            document.rows.push(row);
        } else if !row.note.trim().is_empty() {
            document.pass_over_comment(Place::line(name, *line), &row.note);
        }
    }
    Ok(())
}

/// The language of the column among `targets` that has the id `name`.
fn column_named(name: &str, targets: &[(usize, usize, &LanguageId)]) -> Option<LanguageId> {
    let id: LanguageId = name.parse().ok()?;
    targets
        .iter()
        .any(|(.., known)| **known == id)
        .then_some(id)
}
