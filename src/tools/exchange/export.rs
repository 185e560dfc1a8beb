//! Writes a game's lines for a translator's own tools.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::stamp::Stamp;
use super::{
    Cell, Document, Format, Row, Standing, delimited, import, kit, language, po, sheet, xliff, xlsx,
};
use crate::app::Storage;
use crate::assets::{Assets, has_extension, read_source, write_atomically};
use crate::diagnostic::{Diagnostic, Place, Problems, Result};
use crate::locale::file::{Entry, Field, LocaleFile, Section, Status};
use crate::locale::{Catalog, EngineText, LanguageId, LineKey};
use crate::project::inventory::status;
use crate::project::{Project, read_written};
use crate::script;
use crate::tools::pack::unpack;
use crate::tools::sync::{self, describe};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Every language but the base, if empty. One that the game lacks gets an empty column.
    pub languages: Vec<String>,
    /// Leaves out the lines that need no work.
    pub is_todo_only: bool,
    /// Replaces the file even if it holds work that has not been imported.
    pub is_forced: bool,
}

#[derive(Debug)]
pub struct Report {
    pub lines: usize,
    pub languages: Vec<LanguageId>,
    pub warnings: Problems,
}

/// `folder` is where `import` would write.
pub fn run(
    installed: &Assets,
    folder: &Path,
    path: &Path,
    options: &Options,
    storage: &mut dyn Storage,
) -> Result<Report> {
    if installed.pack().is_some() && has_extension(&path.to_string_lossy(), &["yaml"]) {
        return loose(installed, path, options);
    }
    let (format, assets) = (Format::of(path)?, unpack::with_text(installed.clone())?);
    let compile = || script::is_there(&assets).then(|| script::compile_leniently(&assets));
    let (game, stored) = rayon::join(compile, || read_written(&assets));
    let ((source, stored), mut warnings) = (stored?, Problems::default());
    // Translators get the text as the scripts have it now, whether or not `sync` has been run.
    let synced = match &game {
        Some(Ok(_)) if assets.pack().is_some() => None,
        Some(Ok((game, _))) => sync::plan(game, &source, &stored, sync::Options::default())
            .ok()
            .and_then(|(_, synced)| synced),
        Some(Err(_)) => {
            let problem = Diagnostic::warning(
                "unsynced",
                "the scripts have errors, so locale.yaml is exported as it stands",
            );
            warnings.push(problem.hint("`dragoman check` lists them"));
            None
        }
        None => None,
    };
    let catalog = Arc::new(synced.map_or(stored, |(_, catalog)| catalog));
    let file = catalog.file();
    let document = document(file, targets(file, format, options)?, options.is_todo_only);
    // What is typed in a kit is kept by the browser, and not in the page.
    let is_a_kit = || {
        format == Format::Kit
            && read_source(path).is_ok_and(|page| page.text.contains("dragoman_kit"))
    };
    if path.exists() && !options.is_forced && !is_a_kit() {
        refuse_to_lose_work(installed, folder, path, storage)?;
    }

    let base = &file.languages.base().id;
    let game = game
        .and_then(Result::ok)
        .map(|(game, missing)| (Arc::new(game), missing));
    let title = game
        .as_ref()
        .map(|(game, _)| game.lines[game.title].text.as_str());
    let bytes = match format {
        Format::Kit | Format::KitWork => {
            let whole = game.as_ref().filter(|(_, missing)| missing.0.is_empty());
            if whole.is_none() {
                warnings.push(
                    Diagnostic::warning(
                        "unsynced",
                        "the game cannot be played, so the kit has no screenshots",
                    )
                    .hint("`dragoman check` says why"),
                );
            }
            let project = whole.map(|(game, _)| {
                Project::new(assets.clone(), Arc::clone(game), Arc::clone(&catalog))
            });
            kit::write(
                &document,
                &file.languages,
                game.as_ref().map(|(game, _)| &**game),
                project.as_ref(),
            )?
            .into_bytes()
        }
        Format::Po | Format::Pot => {
            po::write(&document, title.unwrap_or("Game"), base).into_bytes()
        }
        Format::Xliff => xliff::write(&document, base).into_bytes(),
        Format::Xlsx => xlsx::write(&sheet::write(&document, base))?,
        Format::Delimited(separator) => {
            delimited::write(&sheet::write(&document, base), separator)?
        }
    };
    write_atomically(path, &bytes)?;
    Ok(Report {
        lines: document.rows.iter().filter(|row| !row.is_obsolete).count(),
        languages: document.targets,
        warnings,
    })
}

/// A `locale.yaml` to lay over a packed game.
fn loose(assets: &Assets, path: &Path, options: &Options) -> Result<Report> {
    if path.exists() && !options.is_forced {
        let problem = Diagnostic::error("already-there", "this file is already there")
            .at(Place::file(path.display()));
        return Err(problem.hint("add --force to replace it").into());
    }
    let languages = targets(
        Project::open(assets.clone())?.catalog.file(),
        Format::Xlsx,
        options,
    )?;
    let source = unpack::text(assets, Some(&languages))?;
    let catalog = Catalog::parse(&source)?;
    let (source, catalog) =
        language::added(&source, &catalog, &languages)?.unwrap_or((source, catalog));
    let (_, filled) = sync::plan(
        &script::compile(assets)?,
        &source,
        &catalog,
        sync::Options::default(),
    )?;
    write_atomically(
        path,
        filled.map_or(source, |(filled, _)| filled).text.as_bytes(),
    )?;
    Ok(Report {
        lines: catalog.file().entries(Section::Lines).count(),
        languages,
        warnings: Problems::default(),
    })
}

fn refuse_to_lose_work(
    assets: &Assets,
    folder: &Path,
    path: &Path,
    storage: &mut dyn Storage,
) -> Result<()> {
    let cause = match import::run(
        assets,
        folder,
        path,
        &import::Options {
            is_dry_run: true,
            ..Default::default()
        },
        storage,
    ) {
        Ok(report)
            if report.changes.is_empty()
                && report.stranded == 0
                && report
                    .problems
                    .0
                    .iter()
                    .all(|problem| problem.code == "unmatched") =>
        {
            return Ok(());
        }
        Ok(_) => {
            "this file has translations that are not in the game, or text that `import` does not read"
        }
        Err(_) if path.metadata().is_ok_and(|file| file.len() == 0) => {
            return Ok(());
        }
        Err(_) => "this file is already there, and is not one that `import` can read",
    };
    let hint = "`dragoman import` it first, or choose another name, or add --force to replace it";
    Err(Diagnostic::error("already-there", cause)
        .at(Place::file(path.display()))
        .hint(hint)
        .into())
}

fn targets(file: &LocaleFile, format: Format, options: &Options) -> Result<Vec<LanguageId>> {
    let languages = &file.languages;
    let mut named = Document::default();
    for name in &options.languages {
        named.target(&language::require(languages, name)?);
    }
    named.targets.retain(|id| *id != languages.base().id);
    let all = || {
        languages
            .targets()
            .map(|index| languages[index].id.clone())
            .collect()
    };
    let targets = if options.languages.is_empty() {
        all()
    } else {
        named.targets
    };
    match (format, targets.len()) {
        (Format::Pot, _) => Ok(Vec::new()),
        (Format::KitWork, _) => Err(Diagnostic::error(
            "unknown-format",
            "a .json file is what the browser kit gives back",
        )
        .hint("export the kit as .html")
        .into()),
        (Format::Kit, 2..) => Err(Diagnostic::error(
            "unknown-language",
            "a kit is for one language",
        )
        .hint(format!("name one, like --lang {}", targets[0]))
        .into()),
        (_, 0) => Err(Diagnostic::error(
            "unknown-language",
            "there is no language to translate into",
        )
        .hint("name one other than the base, like --lang fr_FR")
        .into()),
        (Format::Po, 2..) => {
            let hint = format!(
                "name one, like --lang {}; a .pot file is a template for any language",
                targets[0]
            );
            Err(
                Diagnostic::error("unknown-language", "a PO file holds one language")
                    .hint(hint)
                    .into(),
            )
        }
        _ => Ok(targets),
    }
}

fn document(file: &LocaleFile, targets: Vec<LanguageId>, is_todo_only: bool) -> Document {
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
