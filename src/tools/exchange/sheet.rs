//! What the columns of a sheet mean, whether this tool or another made it.

use std::borrow::Cow;

use super::grid::{Column, Grid, Table, unguarded};
use super::language::Naming;
use super::stamp::Stamp;
use super::{Cell, Document, Row, Standing};
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::locale::LanguageId;

/// The header is among this many rows from the top, under any titles.
pub(super) const HEADER_WITHIN: usize = 50;

#[derive(Clone, Debug, PartialEq)]
enum Role {
    Id,
    Base,
    Target(LanguageId),
    /// A column of translations that does not say in which language.
    Unnamed,
    Context,
    Only,
    Status,
    Note,
    Stamp,
    /// Written for the translator, and not read back.
    Reference,
    Unknown,
}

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

/// Such as `todo: de; review: fr_FR`, and under it `was: Helo there.` One language goes unnamed.
fn status(row: &Row, targets: &[LanguageId]) -> String {
    let was = |cell: &Cell| {
        if let Standing::Review { was, .. } = &cell.standing {
            Some(was.clone())
        } else {
            None
        }
    };
    let group = |word: &str, is_in: &dyn Fn(&Cell) -> bool| {
        let ids: Vec<&str> = row
            .cells
            .iter()
            .filter(|cell| is_in(cell))
            .map(|cell| targets[cell.target].as_str())
            .collect();
        (!ids.is_empty()).then(|| {
            if targets.len() > 1 {
                format!("{word}: {}", ids.join(" "))
            } else {
                word.to_owned()
            }
        })
    };
    let is_to_do = |cell: &Cell| cell.text.is_empty() && cell.standing != Standing::Accepted;
    let groups: Vec<String> = [
        group("todo", &is_to_do),
        group("review", &|cell| was(cell).is_some()),
    ]
    .into_iter()
    .flatten()
    .collect();
    let earlier = row.cells.iter().filter_map(was).find(|was| !was.is_empty());
    groups.join("; ")
        + &earlier
            .map(|was| format!("\nwas: {was}"))
            .unwrap_or_default()
}

/// What a `status` cell says of `language`.
fn standing(status: &str, language: &LanguageId) -> Standing {
    let (groups, rest) = status.split_once('\n').unwrap_or((status, ""));
    let of_group = |group: &str| {
        let (word, ids) = group.split_once(':').unwrap_or((group, ""));
        let mut ids = ids
            .split([' ', ',', '\r'])
            .filter(|id| !id.is_empty())
            .peekable();
        let is_meant = |id: &str| {
            id == language.as_str()
                || id
                    .parse::<LanguageId>()
                    .is_ok_and(|id| id == *language || (id.is_general() && id.is_akin(language)))
        };
        if ids.peek().is_some() && !ids.any(is_meant) {
            return None;
        }
        match word
            .trim_matches(|c: char| !c.is_alphabetic())
            .to_lowercase()
            .as_str()
        {
            "ok" | "done" | "accepted" | "approved" | "reviewed" | "translated" | "final" => {
                Some(Standing::Accepted)
            }
            "review" | "fuzzy" | "needs review" | "draft" => Some(Standing::Review {
                was: rest.strip_prefix("was: ").unwrap_or_default().to_owned(),
                is_kept_up: false,
            }),
            _ => None,
        }
    };
    groups.split(';').find_map(of_group).unwrap_or_default()
}

fn role(heading: &str, naming: &Naming<'_>) -> Role {
    let heading = heading
        .trim()
        .trim_end_matches([':', '*'])
        .trim_start_matches('#')
        .trim();
    let word: String = heading
        .chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect();
    let language = || {
        naming.identify(heading).map(|id| {
            if id == *naming.base() {
                Role::Base
            } else {
                Role::Target(id)
            }
        })
    };
    let is_indonesian = || {
        "id".parse()
            .is_ok_and(|id| naming.languages.exact(&id).is_some())
    };
    match word.as_str() {
        "id" if is_indonesian() => language().unwrap_or(Role::Id),
        "lineid" | "id" | "ids" | "key" | "keys" | "stringid" | "identifier" => Role::Id,
        "source" | "sourcetext" | "original" | "base" | "basetext" | "msgid" => Role::Base,
        "translation" | "target" | "targettext" | "translated" | "msgstr" => Role::Unnamed,
        "context" | "msgctxt" => Role::Context,
        "only" => Role::Only,
        "status" | "state" => Role::Status,
        "note" | "notes" | "desc" | "description" | "comment" | "comments" => Role::Note,
        "stamp" => Role::Stamp,
        "" | "speaker" | "where" => Role::Reference,
        _ if heading.len() > 60 => Role::Unknown,
        _ => language().unwrap_or(Role::Unknown),
    }
}

/// Whether a row has a column of translations and something to match them by.
pub(super) fn is_header(cells: &[String], naming: &Naming<'_>) -> bool {
    let roles: Vec<Role> = cells.iter().map(|cell| role(cell, naming)).collect();
    let has_key = roles.contains(&Role::Id) || roles.contains(&Role::Base);
    let has_text = roles
        .iter()
        .any(|role| matches!(role, Role::Target(_) | Role::Unnamed));
    (has_key && has_text) || (roles.contains(&Role::Id) && roles.contains(&Role::Base))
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
            None => document.warnings.push(
                Diagnostic::warning("ignored", "this tab has no header row, and is not read")
                    .at(Place::file(name)),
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

/// The roles of the columns, given what is in them.
fn roles_of(
    name: &str,
    table: &Table,
    header: usize,
    naming: &Naming<'_>,
    document: &mut Document,
) -> Result<Vec<Role>> {
    let ((line, headings), body) = (&table.rows[header], &table.rows[header + 1..]);
    let place = || Place::line(name, *line);
    let stamps = headings
        .iter()
        .position(|heading| role(heading, naming) == Role::Stamp);
    let stamp = stamps.and_then(|column| {
        body.iter()
            .find_map(|(_, cells)| Stamp::parse(cells.get(column)?))
    });
    let mut roles: Vec<Role> = Vec::new();
    for (column, heading) in headings.iter().enumerate() {
        let mut cells = body
            .iter()
            .filter_map(|(_, cells)| cells.get(column))
            .map(|cell| cell.trim())
            .filter(|cell| !cell.is_empty());
        let has_words = cells.clone().any(|cell| cell.parse::<f64>().is_err());
        // The stamps of an export say which of the headings are languages, however rare or empty.
        let exported = naming.declared(heading).filter(|id| {
            stamp
                .as_ref()
                .is_some_and(|stamp| stamp.exported(id).is_some())
        });
        let role = match exported
            .clone()
            .map_or_else(|| role(heading, naming), Role::Target)
        {
            Role::Unnamed => Role::Target(naming.target("", place())?),
            // A column `No` of row numbers is not Norwegian.
            Role::Target(id)
                if exported.is_none() && naming.languages.exact(&id).is_none() && !has_words =>
            {
                Role::Reference
            }
            Role::Unknown if cells.next().is_some() => {
                let problem =
                    Diagnostic::warning("ignored", format!("the column `{heading}` is not read"))
                        .at(place());
                document.warnings.push(problem.hint(
                    "if it holds translations, head it with the language's id, such as `fr_FR`",
                ));
                Role::Reference
            }
            role => role,
        };
        let role = match role {
            Role::Target(id) if naming.wanted.as_ref().is_some_and(|wanted| *wanted != id) => {
                Role::Reference
            }
            role => role,
        };
        if let Some(first) = roles
            .iter()
            .position(|known| *known == role)
            .filter(|_| matches!(role, Role::Base | Role::Target(_)))
        {
            let message = format!(
                "the columns `{}` and `{heading}` are for the same language",
                headings[first]
            );
            return Err(Diagnostic::error("bad-sheet", message)
                .at(place())
                .hint("keep one, or head each with its full id")
                .into());
        }
        roles.push(role);
    }
    Ok(roles)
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
        let problem = Diagnostic::warning(
            "ignored",
            "the spreadsheet has turned a translation in this row into a date or an error",
        );
        document.warnings.push(
            problem
                .at(Place::line(name, line))
                .hint("type it again with an apostrophe in front"),
        );
    }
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
        let cell = |&(column, target, id): &(usize, usize, &LanguageId)| Cell {
            target,
            text: at(Some(column)),
            standing: standing(&status, id),
        };
        let row = Row {
            line: *line,
            id: own_id
                .map_or_else(|| of(Role::Id), |column| at(Some(column)))
                .trim()
                .to_owned(),
            base: of(Role::Base),
            context: of(Role::Context).trim().to_owned(),
            only: of(Role::Only).trim().to_owned(),
            note: of(Role::Note),
            stamp: Stamp::parse(&of(Role::Stamp)),
            cells: targets.iter().map(cell).collect(),
            ..Row::default()
        };
        if !row.base.trim().is_empty() || row.cells.iter().any(|cell| !cell.text.trim().is_empty())
        {
            document.rows.push(row);
        }
    }
    Ok(())
}
