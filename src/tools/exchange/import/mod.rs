//! Takes the translations of a file into the game.

mod decide;
mod matching;
mod merge;
mod order;
mod report;

use std::path::Path;
use std::sync::Arc;

use self::merge::{Changes, State, merge};
use super::document::Document;
use super::{language, read};
use crate::assets::Assets;
use crate::diagnostic::Result;
use crate::game::Game;
use crate::locale::{Catalog, FILE_NAME, LanguageId};
use crate::project::Project;
use crate::script;
use crate::tools::edit::{Edited, Scope, Stored, WriteLock, relocate};
use crate::tools::history::{Detail, History};
use crate::tools::{loose, sync, voice};

pub use report::{Difference, Outcome, Report};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The language of a file that does not say, or the one column to take from a sheet.
    pub language: Option<String>,
    pub is_dry_run: bool,
    /// Keeps the rows that match no line, as new entries.
    pub adds: bool,
    /// In a conflict, takes the file's text.
    pub overwrites: bool,
    /// What is taken is a draft.
    pub is_draft: bool,
}

/// Imports `path` into the game whose `locale.yaml` is in `folder`. For a packed game, that is a loose
/// one, which is made if need be.
pub fn run(assets: &Assets, folder: &Path, path: &Path, options: &Options) -> Result<Report> {
    let (lock, wanted) = (WriteLock::take(folder)?, options.language.as_deref());
    let compile = || script::compile_leniently(assets).ok().map(|(game, _)| game);
    let (game, stored) = rayon::join(compile, || match is_bare_pack(assets, folder) {
        true => Ok(Stored::unwritten(&lock, new_loose(assets, path, wanted)?)),
        false => Stored::open(&lock, assets),
    });
    let stored = stored?;
    let document = read(path, &stored.catalog, wanted)?;
    let mut history = History::read(folder, &document.targets)?;
    let (report, edited) = apply(
        &stored.catalog,
        game.as_ref(),
        &mut history,
        (&document, path),
        options,
    )?;
    if options.is_dry_run || (!report.has_changes() && report.newly_aside == 0) {
        return Ok(report);
    }
    if assets.pack().is_none() {
        let (game, catalog) = (
            Arc::new(game.unwrap_or_default()),
            Arc::clone(&stored.catalog),
        );
        voice::stamp_recordings(folder, &Project::new(assets.clone(), game, catalog))?;
    }
    stored.write(edited.as_ref(), &history)?;
    Ok(report)
}

/// Whether the game is packed, and has no loose `locale.yaml` in `folder` yet.
fn is_bare_pack(assets: &Assets, folder: &Path) -> bool {
    assets.pack().is_some() && !Assets::folder(folder).has(FILE_NAME)
}

/// A loose file for a packed game, in the languages of the file `path`.
fn new_loose(assets: &Assets, path: &Path, wanted: Option<&str>) -> Result<Catalog> {
    let unpacked = Catalog::unpacked(assets)?;
    loose::of_pack(assets, &unpacked, &read(path, &unpacked, wanted)?.targets)
}

/// The game's text with the translations of `path` laid over it, and the languages of those.
pub fn overlay(assets: &Assets, path: &Path) -> Result<(Catalog, Vec<LanguageId>)> {
    let catalog = match assets.pack() {
        Some(_) if !assets.has(FILE_NAME) => new_loose(assets, path, None)?,
        _ => Catalog::of_source(assets, assets.source(FILE_NAME)?)?.loaded()?,
    };
    let document = read(path, &catalog, None)?;
    let mut history = match assets.roots().next() {
        Some(folder) => History::read(folder, &document.targets)?,
        None => History::default(),
    };
    let options = Options {
        adds: true,
        overwrites: true,
        ..Options::default()
    };
    let game = assets.pack().map(|_| script::compile(assets)).transpose()?;
    let (_, edited) = apply(
        &catalog,
        game.as_ref(),
        &mut history,
        (&document, path),
        &options,
    )?;
    let catalog = edited.map_or(catalog, |edited| edited.catalog);
    let catalog = match assets.pack() {
        Some(_) => Catalog::packed(assets)?.with_source(Arc::clone(catalog.source()))?,
        None => catalog,
    };
    Ok((catalog, document.targets))
}

/// What importing does, and the game's text afterwards if that changes. It adds to `history`, and
/// writes nothing.
fn apply(
    catalog: &Catalog,
    game: Option<&Game>,
    history: &mut History,
    (document, path): (&Document, &Path),
    options: &Options,
) -> Result<(Report, Option<Edited>)> {
    let name = path.display().to_string();
    if !options.overwrites {
        order::refuse_shifted(document, &name)?;
    }
    let prepared = match game.filter(|_| catalog.assets().pack().is_some()) {
        // A loose file follows the pack, whose lines may have been reworded since it was made.
        Some(game) => {
            sync::plan(
                game,
                catalog,
                history,
                &sync::Options::default(),
                Scope::Everything,
            )?
            .1
        }
        None => relocate(catalog, history)?.edited,
    };
    // The game's present translations join the history, even those that no sync has seen. This
    // must follow the move to PO files, which prefers the text that the history does not know yet.
    history.observe(catalog, catalog.entries(), Detail::Shown);
    let catalog = prepared.as_ref().map_or(catalog, |edited| &edited.catalog);
    let new = language::lacking(catalog, &document.targets, document.declared.as_deref());
    let widened = language::added(catalog, &new)?;
    let state = State {
        catalog: widened.as_ref().unwrap_or(catalog),
        history,
        game,
    };
    let (changes, mut report) = merge(state, document, &name, options);
    let Changes {
        editor,
        aside,
        versions,
    } = changes;
    let versions: Vec<_> = (versions.into_iter())
        .map(|(language, line_id, key, version)| {
            (language.clone(), line_id.to_owned(), key, version)
        })
        .collect();
    // A language with nothing in it would only be a dead entry in the menu, so this drops `widened` too.
    let edited = editor.finish(Scope::Changes)?;
    report.new_languages = new
        .into_iter()
        .map(|new| new.id)
        .filter(|_| edited.is_some())
        .collect();
    report.newly_aside = aside
        .iter()
        .filter(|aside| history.keep_aside(aside))
        .count();
    for (language, line_id, key, version) in versions {
        if let Some(known) = history.of_mut(&language) {
            known.record(&line_id, key, version);
        }
    }
    // The move to PO files is kept even if the file changes no translation. The history that may be
    // written with it knows both texts of a line, so a later move could not tell which is newer.
    let edited = match edited {
        Some(edited) => Some(edited.after(prepared)),
        None => prepared,
    };
    Ok((report, edited))
}
