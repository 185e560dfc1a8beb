//! Writes a game's lines for a translator's own tools.

mod rows;

use std::path::Path;
use std::sync::Arc;

use super::{Document, Format, delimited, import, kit, language, po, sheet, xliff, xlsx};
use crate::app::Storage;
use crate::assets::{Assets, has_extension, read_source, write_atomically};
use crate::diagnostic::{Diagnostic, Place, Problems, Result};
use crate::locale::file::{LocaleFile, Section};
use crate::locale::{Catalog, LanguageId};
use crate::project::{Project, read_written};
use crate::script;
use crate::tools::pack::unpack;
use crate::tools::sync;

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
    let document = rows::document(file, targets(file, format, options)?, options.is_todo_only);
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
                &mut warnings,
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
