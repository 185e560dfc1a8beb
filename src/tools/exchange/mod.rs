//! Files for translators' own tools: PO, XLIFF and sheets, all read into and written from one
//! [`Document`].

mod delimited;
pub mod export;
pub(super) mod grid;
pub mod import;
mod kit;
mod language;
mod merge;
mod po;
mod sheet;
mod stamp;
mod xliff;
pub(super) mod xlsx;

use std::path::Path;

use self::language::Naming;
use self::stamp::Stamp;
use crate::assets::{decode, read_file};
use crate::diagnostic::{Diagnostic, Place, Problems, Result};
use crate::locale::message::within_limit;
use crate::locale::{EngineText, LanguageId, Languages, LineKey};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    Po,
    /// A PO file with no translations.
    Pot,
    Xliff,
    Xlsx,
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
                "xlf" | "xliff" => Self::Xliff,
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
                        .hint("name it, or save it, as .po, .pot, .xlsx, .csv, .tsv or .xlf; a browser kit is .html, and gives back .json")
                        .into());
                }
            },
        )
    }
}

/// Lines and their translations, outside the game.
#[derive(Debug, Default)]
struct Document {
    /// The languages that it has translations for.
    targets: Vec<LanguageId>,
    rows: Vec<Row>,
    /// What was passed over in reading it.
    warnings: Problems,
}

impl Document {
    /// The position of `language` among the targets, to which it is added if it is not there.
    fn target(&mut self, language: &LanguageId) -> usize {
        self.targets
            .iter()
            .position(|known| known == language)
            .unwrap_or_else(|| {
                self.targets.push(language.clone());
                self.targets.len() - 1
            })
    }
}

/// An empty text is one that the file does not give.
#[derive(Debug, Default)]
struct Row {
    /// The line of the file, or the row of the sheet, from 1.
    line: usize,
    id: String,
    base: String,
    context: String,
    only: String,
    speaker: String,
    places: String,
    note: String,
    stamp: Option<Stamp>,
    is_obsolete: bool,
    cells: Vec<Cell>,
}

impl Row {
    fn key(&self) -> LineKey {
        self.key_for(&self.only)
    }

    /// The key of its entry, if that were `only` for this speaker or place.
    fn key_for(&self, only: &str) -> LineKey {
        let engine = EngineText::with_id(&self.id).map_or("", EngineText::name);
        LineKey::of_entry(engine, &self.base, &self.context, only)
    }

    fn written_stamp(&self) -> &str {
        self.stamp.as_ref().map_or("", Stamp::as_str)
    }
}

#[derive(Debug, Default)]
struct Cell {
    /// Which of the document's targets it is in.
    target: usize,
    text: String,
    standing: Standing,
}

/// What a file says of a translation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Standing {
    #[default]
    Unstated,
    Accepted,
    /// With the base text that it was made for, if that is known. `is_kept_up` is for the formats
    /// whose editors take the flag off an edited text.
    Review {
        was: String,
        is_kept_up: bool,
    },
}

/// `wanted` is the language that the user named, if any.
fn read(path: &Path, languages: &Languages, wanted: Option<&str>) -> Result<Document> {
    let (format, name, bytes) = (
        Format::of(path)?,
        path.display().to_string(),
        read_file(path)?,
    );
    let naming = Naming::new(languages, wanted, path)?;
    let document = match format {
        Format::Po | Format::Pot => po::read(&name, &bytes, &naming),
        Format::Xliff => xliff::read(&decode(&name, &bytes)?, &naming),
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
        Format::Xlsx => sheet::read(&name, xlsx::read(&name, &bytes)?, &naming),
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
            .map_err(|problem| problem.at(Place::line(&name, row.line)))?;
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
