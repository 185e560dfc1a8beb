//! Works out the role of each column of a sheet, which is what the column holds. The sheet may come
//! from this tool or from another, so many headings are recognised.
//!
//! A row's *stamp* is the hashes of its texts, which an export writes into it.

use crate::diagnostic::{Diagnostic, Place, Result};
use crate::locale::LanguageId;
use crate::tools::exchange::document::Document;
use crate::tools::exchange::excerpt;
use crate::tools::exchange::grid::InputSheet;
use crate::tools::exchange::language::LanguageResolver;
use crate::tools::exchange::stamp::ExportStamp;

/// What a column holds.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Role {
    /// The line's id, or another engine's key for it.
    Id,
    /// The text in the game's base language.
    Base,
    /// Translations into this language.
    Target(LanguageId),
    /// Translations under a heading that does not say in which language.
    Unnamed,
    /// The line's `@context`.
    Context,
    /// The speaker or place that the entry is restricted to.
    Only,
    /// Whether the translations are done, drafts or under review.
    Status,
    /// The author's note for translators.
    Note,
    /// Hashes of the row's texts as they were exported.
    Stamp,
    /// Anything that is not read, such as the `speaker` and `where` columns of an export.
    Reference,
    /// The heading is not recognised.
    Unknown,
}

/// Whether a column is imported.
enum ColumnUse {
    Read(Role),
    /// It is left out, with this hint for the warning.
    Skipped(&'static str),
}

/// Returns the role that `heading` suggests, without looking at the cells under it.
fn role_of_heading(heading: &str, resolver: &LanguageResolver<'_>) -> Role {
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
        resolver
            .identify(heading)
            .or_else(|| resolver.identify_in_heading(heading))
            .map(|id| {
                if id == *resolver.base() {
                    Role::Base
                } else {
                    Role::Target(id)
                }
            })
    };
    let is_indonesian = || {
        "id".parse()
            .is_ok_and(|id| resolver.languages.exact(&id).is_some())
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

/// Whether `cells` are a header row: they head translations and something to match those by, or
/// both an id and a base text.
pub(in crate::tools::exchange) fn is_header(
    cells: &[String],
    resolver: &LanguageResolver<'_>,
) -> bool {
    let roles: Vec<Role> = cells
        .iter()
        .map(|cell| role_of_heading(cell, resolver))
        .collect();
    let has_key = roles.contains(&Role::Id) || roles.contains(&Role::Base);
    let has_text = roles
        .iter()
        .any(|role| matches!(role, Role::Target(_) | Role::Unnamed));
    (has_key && has_text) || (roles.contains(&Role::Id) && roles.contains(&Role::Base))
}

/// Returns the role of each column, from its heading and its cells. `header` is the index of the
/// header row.
///
/// A column that has text and is not read gets a warning in `document`. Two columns for the same
/// language are an error.
pub(super) fn roles_of(
    name: &str,
    table: &InputSheet,
    header: usize,
    resolver: &LanguageResolver<'_>,
    document: &mut Document,
) -> Result<Vec<Role>> {
    let ((line, headings), body) = (&table.rows[header], &table.rows[header + 1..]);
    let place = || Place::line(name, *line);
    let stamps = headings
        .iter()
        .position(|heading| role_of_heading(heading, resolver) == Role::Stamp);
    let stamp = stamps.and_then(|column| {
        body.iter()
            .find_map(|(_, cells)| ExportStamp::parse(cells.get(column)?))
    });
    let width = body
        .iter()
        .map(|(_, cells)| cells.len())
        .fold(headings.len(), usize::max);
    let heading_of = |column: usize| headings.get(column).map_or("", |heading| heading.trim());
    let by_heading: Vec<Role> = (0..width)
        .map(|column| role_of_heading(heading_of(column), resolver))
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
        // An export's stamps confirm a heading as a language, even a rare one with an empty column.
        let exported = resolver.identify_declared(heading).filter(|id| {
            stamp
                .as_ref()
                .is_some_and(|stamp| stamp.exported(id).is_some())
        });
        let is_repeated = |role: &Role| {
            roles.contains(role) && !matches!(role, Role::Base | Role::Target(_) | Role::Reference)
        };
        let unread_hint =
            "if it holds translations, head it with the language's id, such as `fr_FR`";
        let suggested = (exported.clone()).map_or_else(|| by_heading[column].clone(), Role::Target);
        let mut usage = match suggested {
            Role::Unnamed => {
                let id = resolver.file_language("", stamp.as_ref(), place(), document)?;
                ColumnUse::Read(Role::Target(id))
            }
            // A column `No` of row numbers is not Norwegian, unless the game has that language.
            Role::Target(id) if exported.is_none() && !has_words => {
                match resolver.languages.exact(&id) {
                    Some(_) => ColumnUse::Read(Role::Target(id)),
                    None => ColumnUse::Skipped(unread_hint),
                }
            }
            // `ar_SA` stands for the game's `ar`, unless another column is headed `ar`.
            Role::Target(id) => {
                let general = Role::Target(resolver.strip_added_region(id.clone(), stamp.as_ref()));
                ColumnUse::Read(if by_heading.contains(&general) {
                    Role::Target(id)
                } else {
                    general
                })
            }
            Role::Unknown => ColumnUse::Skipped(unread_hint),
            // This tool's own `line_id` is read even after a column of another engine's keys.
            Role::Id if heading.eq_ignore_ascii_case("line_id") => ColumnUse::Read(Role::Id),
            role if is_repeated(&role) => {
                ColumnUse::Skipped("an earlier column has the same meaning")
            }
            role => ColumnUse::Read(role),
        };
        if let ColumnUse::Read(Role::Target(id)) = &usage
            && resolver
                .requested
                .as_ref()
                .is_some_and(|requested| requested != id)
        {
            usage = ColumnUse::Skipped("leave --lang out to take every language");
        }
        let role = match usage {
            ColumnUse::Read(role) => role,
            ColumnUse::Skipped(hint) => {
                if let Some(first) = cells.clone().next() {
                    let column = match heading {
                        "" => format!("column {}, which has no heading,", column + 1),
                        heading => format!("the column `{heading}`"),
                    };
                    let what = format!("{column} is not read; it starts with {}", excerpt(first));
                    document.warn_ignored(place(), what, hint);
                }
                Role::Reference
            }
        };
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
