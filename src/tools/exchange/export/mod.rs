//! The `export` command, which writes a game's lines to a file for a translator's own tools, or to
//! a *kit*: a web page in which they can be translated.

mod overwrite;
mod rows;

use std::path::Path;
use std::sync::Arc;

use foldhash::HashSet;

use super::document::Document;
use super::{Format, delimited, kit, language, new_languages, po, sheet, xliff, xlsx};
use crate::assets::{Assets, read_source, write_atomically};
use crate::diagnostic::{Diagnostic, Place, Problems, Result, Severity};
use crate::locale::{Catalog, Entry, FILE_NAME, LanguageId, Languages};
use crate::project::Project;
use crate::script;
use crate::tools::edit::{PoScope, WriteLock, relocate};
use crate::tools::history::{Detail, History};
use crate::tools::{loose, sync};

/// The flags of `export`.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The languages to export, or all but the base if this is empty. One that the game lacks gets
    /// empty translations.
    pub languages: Vec<String>,
    /// Leaves out the lines that need no work.
    pub is_todo_only: bool,
    /// Replaces the file even if it holds work that has not been imported.
    pub is_forced: bool,
}

/// What an export wrote.
#[derive(Debug)]
pub struct Report {
    /// How many lines the file has, not counting obsolete ones.
    pub lines: usize,
    pub languages: Vec<LanguageId>,
    pub warnings: Problems,
}

/// Exports the game `assets` to `path`, in the format of its extension. It also records the
/// exported texts in the history in `folder`, which is where `import` would write.
pub fn run(assets: &Assets, folder: &Path, path: &Path, options: &Options) -> Result<Report> {
    let format = Format::from_path(path)?;
    if format == Format::Yaml {
        return write_loose(assets, path, options);
    }
    // An old kit can always be replaced: what is typed in it is kept by the browser, not the page.
    let is_a_kit = || {
        format == Format::KitPage
            && read_source(path).is_ok_and(|page| page.text.contains("dragoman_kit"))
    };
    let compile = || script::is_there(assets).then(|| script::compile_leniently(assets));
    let (game, stored) = rayon::join(compile, || match assets.pack() {
        Some(_) => Catalog::read(assets),
        None => Catalog::of_source(assets, assets.source(FILE_NAME)?)?.loaded(),
    });
    let (stored, mut warnings) = (stored?, Problems::default());
    let targets = target_languages(stored.languages(), format, options)?;
    overwrite::refuse_own_files(&stored, folder, path)?;
    if path.exists() && !options.is_forced && !is_a_kit() {
        overwrite::refuse_to_lose_work(assets, folder, path)?;
    }
    let lock = WriteLock::take(folder)?;
    let mut history = History::read(folder, &targets)?;
    // A line that has one text in its PO file and another in `locale.yaml` stays out of the
    // history. An export does not write the move that settles it, and the command that does
    // prefers the text that the history does not know yet.
    let unsettled = relocate(&stored, &mut history).map_or_default(|moved| moved.aside);
    let unsettled: HashSet<&str> = (unsettled.iter())
        .map(|aside| aside.line_id.as_str())
        .collect();
    // Translators get the text as the scripts have it now, whether or not `sync` has been run.
    let synced = match &game {
        Some(Ok(_)) if assets.pack().is_some() => None,
        Some(Ok((game, _))) => {
            let planned = sync::plan(
                game,
                &stored,
                &mut history,
                &sync::Options::default(),
                PoScope::Changes,
            );
            planned.ok().and_then(|(_, synced)| synced)
        }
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
    let catalog = Arc::new(synced.map_or(Ok(stored), |synced| synced.catalog.loaded())?);
    // The history lets `import` recognise these texts when they come back unedited.
    let is_settled = |entry: &Entry<'_>| !unsettled.contains(entry.line_id());
    history.observe(&catalog, catalog.entries().filter(is_settled), Detail::All);
    if assets.has(FILE_NAME)
        && let Err(Problems(unwritten)) = lock.write_versions(&history)
    {
        let hint = "the export is whole, but a line that changes before it comes back will be reported as a conflict";
        warnings
            .0
            .extend(unwritten.into_iter().map(|problem| Diagnostic {
                severity: Severity::Warning,
                ..problem.hint(hint)
            }));
    }
    drop(lock);
    let document = rows::document(&catalog, &history, targets, options);

    let base = &catalog.languages().base().id;
    let game = game
        .and_then(Result::ok)
        .map(|(game, missing)| (Arc::new(game), missing));
    let title = game
        .as_ref()
        .map(|(game, _)| game.lines[game.title].text.as_str());
    let bytes = match format {
        Format::KitPage | Format::KitDownload => {
            let playable = game.as_ref().filter(|(_, missing)| missing.0.is_empty());
            if playable.is_none() {
                warnings.push(
                    Diagnostic::warning(
                        "unsynced",
                        "the game cannot be played, so the kit has no screenshots",
                    )
                    .hint("`dragoman check` says why"),
                );
            }
            let project = playable.map(|(game, _)| {
                Project::new(assets.clone(), Arc::clone(game), Arc::clone(&catalog))
            });
            kit::write(
                &document,
                catalog.languages(),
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
        Format::Yaml => return write_loose(assets, path, options),
    };
    write_atomically(path, &bytes)?;
    Ok(Report {
        lines: document.rows.iter().filter(|row| !row.is_obsolete).count(),
        languages: document.targets,
        warnings,
    })
}

/// Writes a loose `locale.yaml`: one that lies beside a packed game and overrides its text.
fn write_loose(assets: &Assets, path: &Path, options: &Options) -> Result<Report> {
    let refusal = |code, message: &str, hint: &str| {
        Err(Diagnostic::error(code, message)
            .at(Place::file(path.display()))
            .hint(hint)
            .into())
    };
    if assets.pack().is_none() {
        let hint = "send a copy of the game's own locale.yaml, which `import` takes back";
        return refusal(
            "unknown-format",
            "only a packed game is exported as YAML",
            hint,
        );
    }
    if path.exists() && !options.is_forced {
        return refusal(
            "already-there",
            "this file is already there",
            "add --force to replace it",
        );
    }
    let unpacked = Catalog::read(assets)?;
    let languages = target_languages(unpacked.languages(), Format::Yaml, options)?;
    let catalog = loose::file_for_pack(assets, &unpacked, &languages)?;
    let catalog = new_languages::add_to(
        &catalog,
        &new_languages::declare_missing(&catalog, &languages, None),
    )?
    .unwrap_or(catalog);
    let (game, options) = (script::compile(assets)?, sync::Options::default());
    let (_, filled) = sync::plan(
        &game,
        &catalog,
        &mut History::default(),
        &options,
        PoScope::Changes,
    )?;
    let catalog = filled.map_or(catalog, |filled| filled.catalog);
    write_atomically(path, catalog.source().text.as_bytes())?;
    Ok(Report {
        lines: catalog.lines().count(),
        languages,
        warnings: Problems::default(),
    })
}

/// Returns the languages to export. It fails if `format` cannot hold that many.
fn target_languages(
    languages: &Languages,
    format: Format,
    options: &Options,
) -> Result<Vec<LanguageId>> {
    let mut named = Document::default();
    for name in &options.languages {
        named.add_target(&language::parse_argument(languages, name)?);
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
        (Format::KitDownload, _) => Err(Diagnostic::error(
            "unknown-format",
            "a .json file is what the browser kit gives back",
        )
        .hint("export the kit as .html")
        .into()),
        (Format::KitPage, 2..) => Err(Diagnostic::error(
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
