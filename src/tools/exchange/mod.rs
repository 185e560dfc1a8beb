//! Export and import of the files that translators work in: PO, XLIFF, sheets (XLSX, CSV and TSV)
//! and the browser kit, which is one web page to translate in.
//!
//! Every format is read into and written from one `Document`, so [`export`] and [`import`] work
//! the same for all of them. This file chooses the format by a file's extension.

mod delimited;
mod document;
pub mod export;
pub(super) mod grid;
pub mod import;
mod kit;
mod language;
mod new_languages;
mod other_copy;
mod po;
mod sheet;
mod stamp;
mod xliff;
pub(super) mod xlsx;

use std::path::Path;

use self::document::Document;
use self::language::LanguageResolver;
use crate::assets::{decode, read_file};
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::locale::Catalog;
use crate::locale::message::check_length;

pub(super) use new_languages::language_menu_name;

/// A kind of file that can be exported or imported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    Po,
    /// A gettext template: a PO file with no translations.
    Pot,
    Xliff,
    Xlsx,
    /// The `locale.yaml` of another copy of the game, or one that overrides the text of a released
    /// game.
    Yaml,
    /// The browser kit's page. It is only exported.
    KitPage,
    /// The JSON file that the kit's Download button saves. It is only imported.
    KitDownload,
    /// CSV or TSV, with the separator that the extension suggests.
    Delimited(u8),
}

impl Format {
    /// Returns the format that the extension of `path` stands for.
    fn from_path(path: &Path) -> Result<Self> {
        Ok(
            match path
                .extension()
                .unwrap_or_default()
                .to_string_lossy()
                .to_lowercase()
                .as_str()
            {
                "po" => Self::Po,
                "pot" => Self::Pot,
                "xlf" | "xliff" | "sdlxliff" => Self::Xliff,
                "yaml" | "yml" => Self::Yaml,
                "xlsx" => Self::Xlsx,
                "html" | "htm" => Self::KitPage,
                "json" => Self::KitDownload,
                "csv" => Self::Delimited(b','),
                "tsv" | "txt" => Self::Delimited(b'\t'),
                _ => {
                    let problem =
                        Diagnostic::error("unknown-format", "this kind of file is not known")
                            .at(Place::file(path.display()));
                    return Err(problem
                        .hint("name it, or save it, as .po, .pot, .xlsx, .csv, .tsv, .xlf or .yaml; a browser kit is .html, and gives back .json")
                        .into());
                }
            },
        )
    }
}

/// Reads the file at `path`, in any format that can be imported. `catalog` is the game's text.
/// `requested` is the language that the user named with `--lang`, if any.
fn read(path: &Path, catalog: &Catalog, requested: Option<&str>) -> Result<Document> {
    let (format, name, bytes) = (
        Format::from_path(path)?,
        path.display().to_string(),
        read_file(path)?,
    );
    let resolver = LanguageResolver::new(catalog, requested, path)?;
    let document = match format {
        Format::Po | Format::Pot => po::read(&name, &bytes, &resolver),
        Format::Xliff => xliff::read(&decode(&name, &bytes)?, &resolver),
        Format::Yaml => other_copy::read(&decode(&name, &bytes)?, &resolver),
        Format::KitDownload => kit::download::read(&decode(&name, &bytes)?, &resolver),
        Format::KitPage => {
            let problem = Diagnostic::error(
                "bad-kit",
                "the kit's page does not hold what was typed in it",
            );
            Err(problem
                .at(Place::file(&name))
                .hint("press Download in the page, and import the .json file that it saves")
                .into())
        }
        Format::Xlsx => {
            sheet::read(&name, xlsx::read(&name, &bytes)?, &resolver).map(|mut document| {
                for (row, comment) in xlsx::comments(&bytes) {
                    document.warn_ignored_comment(Place::line(&name, row), &comment);
                }
                document
            })
        }
        Format::Delimited(separator) => {
            let table = delimited::read(&decode(&name, &bytes)?, separator, |cells| {
                sheet::is_header(cells, &resolver)
            })?;
            sheet::read(&name, vec![table], &resolver)
        }
    }?;
    for row in &document.rows {
        let mut texts = row.cells.iter().map(|cell| &cell.text).chain([&row.base]);
        texts
            .try_for_each(|text| check_length(text))
            .map_err(|problem| problem.at(row.place(&name)))?;
    }
    Ok(document)
}

/// Returns the first 70 characters of `text`, on one line and in quotes, for use in a message.
pub fn excerpt(text: &str) -> String {
    let start: String = text
        .chars()
        .take(70)
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect();
    format!(
        "“{start}{}”",
        if text.chars().nth(70).is_some() {
            "…"
        } else {
            ""
        }
    )
}
