//! Files for translators' own tools: PO, XLIFF and sheets, all read into and written from one
//! [`Document`].

mod copy;
mod delimited;
mod document;
pub mod export;
pub(super) mod grid;
pub mod import;
mod kit;
mod language;
mod po;
mod sheet;
mod stamp;
mod xliff;
pub(super) mod xlsx;

use std::path::Path;

use self::document::Document;
use self::language::Naming;
use crate::assets::{decode, read_file};
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::locale::Catalog;
use crate::locale::message::within_limit;

pub(super) use language::description;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    Po,
    /// A PO file with no translations.
    Pot,
    Xliff,
    Xlsx,
    /// A `locale.yaml`.
    Yaml,
    /// The page of the browser kit, and the file that it saves.
    Kit,
    KitWork,
    /// With the byte between its cells.
    Delimited(u8),
}

impl Format {
    fn of(path: &Path) -> Result<Self> {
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
                "html" | "htm" => Self::Kit,
                "json" => Self::KitWork,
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

/// `wanted` is the language that the user named, if any.
fn read(path: &Path, catalog: &Catalog, wanted: Option<&str>) -> Result<Document> {
    let (format, name, bytes) = (
        Format::of(path)?,
        path.display().to_string(),
        read_file(path)?,
    );
    let naming = Naming::new(catalog, wanted, path)?;
    let document = match format {
        Format::Po | Format::Pot => po::read(&name, &bytes, &naming),
        Format::Xliff => xliff::read(&decode(&name, &bytes)?, &naming),
        Format::Yaml => copy::read(&decode(&name, &bytes)?, &naming),
        Format::KitWork => kit::read(&decode(&name, &bytes)?, &naming),
        Format::Kit => {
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
            sheet::read(&name, xlsx::read(&name, &bytes)?, &naming).map(|mut document| {
                for (row, comment) in xlsx::comments(&bytes) {
                    document.pass_over_comment(Place::line(&name, row), &comment);
                }
                document
            })
        }
        Format::Delimited(usual) => {
            let table = delimited::read(&decode(&name, &bytes)?, usual, |cells| {
                sheet::is_header(cells, &naming)
            })?;
            sheet::read(&name, vec![table], &naming)
        }
    }?;
    for row in &document.rows {
        let mut texts = row.cells.iter().map(|cell| &cell.text).chain([&row.base]);
        texts
            .try_for_each(|text| within_limit(text))
            .map_err(|problem| problem.at(row.place(&name)))?;
    }
    Ok(document)
}

/// The start of `text` on one line, in quotes, for a message.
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
