//! What the columns of a sheet mean, whether this tool or another made it.

use crate::diagnostic::{Diagnostic, Place, Result};
use crate::locale::LanguageId;
use crate::tools::exchange::document::Document;
use crate::tools::exchange::excerpt;
use crate::tools::exchange::grid::Table;
use crate::tools::exchange::language::Naming;
use crate::tools::exchange::stamp::Stamp;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Role {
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
        naming
            .identify(heading)
            .or_else(|| naming.in_heading(heading))
            .map(|id| {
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
        "speaker" | "where" => Role::Reference,
        _ if heading.is_empty() || heading.len() > 60 => Role::Unknown,
        _ => language().unwrap_or(Role::Unknown),
    }
}

/// Whether a row has a column of translations and something to match them by.
pub(in crate::tools::exchange) fn is_header(cells: &[String], naming: &Naming<'_>) -> bool {
    let roles: Vec<Role> = cells.iter().map(|cell| role(cell, naming)).collect();
    let has_key = roles.contains(&Role::Id) || roles.contains(&Role::Base);
    let has_text = roles
        .iter()
        .any(|role| matches!(role, Role::Target(_) | Role::Unnamed));
    (has_key && has_text) || (roles.contains(&Role::Id) && roles.contains(&Role::Base))
}

/// The roles of the columns, given what is in them.
pub(super) fn roles_of(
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
    let width = body
        .iter()
        .map(|(_, cells)| cells.len())
        .fold(headings.len(), usize::max);
    let heading_of = |column: usize| headings.get(column).map_or("", |heading| heading.trim());
    let by_heading: Vec<Role> = (0..width)
        .map(|column| role(heading_of(column), naming))
        .collect();
    let mut roles: Vec<Role> = Vec::new();
    for column in 0..width {
        let heading = heading_of(column);
        let cells = body
            .iter()
            .filter_map(|(_, cells)| cells.get(column))
            .map(|cell| cell.trim())
            .filter(|cell| !cell.is_empty() && *cell != heading);
        let has_words = cells.clone().any(|cell| cell.parse::<f64>().is_err());
        // The stamps of an export say which of the headings are languages, however rare or empty.
        let exported = naming.declared(heading).filter(|id| {
            stamp
                .as_ref()
                .is_some_and(|stamp| stamp.exported(id).is_some())
        });
        let is_repeated = |role: &Role| {
            roles.contains(role) && !matches!(role, Role::Base | Role::Target(_) | Role::Reference)
        };
        let unread = "if it holds translations, head it with the language's id, such as `fr_FR`";
        let role = match exported
            .clone()
            .map_or_else(|| by_heading[column].clone(), Role::Target)
        {
            Role::Unnamed => Ok(Role::Target(naming.target(
                "",
                stamp.as_ref(),
                place(),
                document,
            )?)),
            // A column `No` of row numbers is not Norwegian.
            Role::Target(id) if exported.is_none() && !has_words => naming
                .languages
                .exact(&id)
                .map(|_| Role::Target(id))
                .ok_or(unread),
            Role::Target(id) => {
                let general = Role::Target(naming.without_region(id.clone(), stamp.as_ref()));
                Ok(if by_heading.contains(&general) {
                    Role::Target(id)
                } else {
                    general
                })
            }
            Role::Unknown => Err(unread),
            // The tool's own `line_id` wins over another engine's key.
            Role::Id if heading.eq_ignore_ascii_case("line_id") => Ok(Role::Id),
            role if is_repeated(&role) => Err("an earlier column has the same meaning"),
            role => Ok(role),
        };
        let role = role.and_then(|role| match role {
            Role::Target(id) if naming.wanted.as_ref().is_some_and(|wanted| *wanted != id) => {
                Err("leave --lang out to take every language")
            }
            role => Ok(role),
        });
        let role = role.unwrap_or_else(|hint| {
            if let Some(first) = cells.clone().next() {
                let column = match heading {
                    "" => format!("column {}, which has no heading,", column + 1),
                    heading => format!("the column `{heading}`"),
                };
                document.pass_over(
                    place(),
                    format!("{column} is not read; it starts with {}", excerpt(first)),
                    hint,
                );
            }
            Role::Reference
        });
        if let Some(first) = roles
            .iter()
            .position(|known| *known == role)
            .filter(|_| matches!(role, Role::Base | Role::Target(_)))
        {
            let message = format!(
                "the columns `{}` and `{heading}` are for the same language",
                heading_of(first)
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
