//! Takes translations back into `locale.yaml`, all of them or none.

mod finder;
mod ledger;
mod rows;

use std::path::Path;
use std::sync::Arc;

use self::ledger::Ledger;
use super::{Document, language, read};
use crate::app::Storage;
use crate::assets::Assets;
use crate::diagnostic::{Problems, Result, Source};
use crate::game::Game;
use crate::locale::file::Input;
use crate::locale::{self, Catalog, LanguageId};
use crate::project::{Project, read_cached};
use crate::script;
use crate::tools::edit::Stored;
use crate::tools::pack::unpack;
use crate::tools::voice;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The language of a file that does not say, or the one column to take from a sheet.
    pub language: Option<String>,
    pub is_dry_run: bool,
    /// Keeps the rows that match no line, as new entries.
    pub adds: bool,
    /// In a conflict, takes the file's text.
    pub overwrites: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeKind {
    New,
    Changed,
    /// Its text is the same, and is no longer under review.
    Accepted,
    /// Its text is the same, and is now under review.
    Flagged,
}

#[derive(Debug)]
pub struct Change {
    /// Which of [`Report::languages`] it is in.
    pub language: usize,
    pub kind: ChangeKind,
    pub is_under_review: bool,
    pub is_obsolete: bool,
    pub base: String,
    pub before: String,
    pub after: String,
}

#[derive(Debug, Default)]
pub struct Report {
    pub languages: Vec<LanguageId>,
    /// Those of them that the game did not have.
    pub new_languages: Vec<LanguageId>,
    pub changes: Vec<Change>,
    /// Translations that the game already has.
    pub unchanged: usize,
    /// Translations that the game already has, and that stay under review.
    pub waiting: usize,
    /// Translations that the file left alone and that the game has changed since.
    pub stale: usize,
    /// Entries made for rows that matched no line.
    pub added: usize,
    pub unmatched: usize,
    /// Translations that the translator made in rows that matched no line.
    pub stranded: usize,
    /// Conflicts, which are errors, and warnings.
    pub problems: Problems,
}

impl Report {
    pub fn conflicts(&self) -> usize {
        self.problems
            .0
            .iter()
            .filter(|problem| problem.is_error())
            .count()
    }
}

/// Imports `path` into the `locale.yaml` in `folder`. For a packed game, that is a loose one, which
/// is made if need be. `storage` remembers what each file brought last time.
pub fn run(
    assets: &Assets,
    folder: &Path,
    path: &Path,
    options: &Options,
    storage: &mut dyn Storage,
) -> Result<Report> {
    let compile = || script::compile_leniently(assets).ok().map(|(game, _)| game);
    let (game, stored) = rayon::join(compile, || match assets.pack() {
        Some(_) if assets.path(locale::FILE_NAME).is_none() => {
            let packed = Project::open(assets.clone())?;
            let wanted = read(path, packed.languages(), options.language.as_deref())?.targets;
            Stored::unwritten(folder, unpack::text(assets, Some(&wanted))?)
        }
        _ => Stored::open(assets, folder),
    });
    let stored = stored?;
    let document = read(
        path,
        stored.catalog.languages(),
        options.language.as_deref(),
    )?;
    let mut ledger = Ledger::load(storage, folder, path);
    let (mut report, merged) = apply(
        &stored.source,
        &stored.catalog,
        game.as_ref(),
        (document, path),
        options,
        &mut ledger,
    )?;
    // A language with nothing in it would only be a dead entry in the menu.
    let has_news = !report.changes.is_empty() || report.added > 0;
    report.new_languages.retain(|_| has_news);
    if let Some(merged) = merged.filter(|_| has_news && !options.is_dry_run) {
        if assets.pack().is_none() {
            voice::stamp_recordings(
                folder,
                &Project::new(
                    assets.clone(),
                    Arc::new(game.unwrap_or_default()),
                    Arc::clone(&stored.catalog),
                ),
            )?;
        }
        stored.replace(&merged.text)?;
        ledger.store(storage);
    }
    Ok(report)
}

/// `locale.yaml` with the translations of `path` laid over it, and the languages of those.
pub fn overlay(assets: &Assets, source: Source, path: &Path) -> Result<(Source, Vec<LanguageId>)> {
    let catalog = read_cached(assets, Input::Text(&source))?;
    let document = read(path, catalog.languages(), None)?;
    let options = Options {
        adds: true,
        overwrites: true,
        ..Options::default()
    };
    let (report, merged) = apply(
        &source,
        &catalog,
        None,
        (document, path),
        &options,
        &mut Ledger::default(),
    )?;
    Ok((merged.unwrap_or(source), report.languages))
}

/// What importing does, and the new `locale.yaml` if it changes.
fn apply(
    source: &Source,
    catalog: &Catalog,
    game: Option<&Game>,
    (mut document, path): (Document, &Path),
    options: &Options,
    ledger: &mut Ledger,
) -> Result<(Report, Option<Source>)> {
    let mut report = Report {
        languages: document.targets.clone(),
        problems: std::mem::take(&mut document.warnings),
        ..Report::default()
    };
    let is_new = |id: &&LanguageId| catalog.languages().exact(id).is_none();
    report.new_languages = document.targets.iter().filter(is_new).cloned().collect();
    let widened = language::added(source, catalog, &report.new_languages)?;
    let (source, catalog) = widened
        .as_ref()
        .map_or((source, catalog), |(source, catalog)| (source, catalog));
    let editor = rows::merge_all(
        source,
        catalog,
        game,
        (&document, path),
        options,
        ledger,
        &mut report,
    );
    if editor.is_empty() {
        return Ok((report, widened.map(|(source, _)| source)));
    }
    Ok((report, Some(editor.finish()?.0)))
}
