//! The `import` command, which takes the translations of a file into the game.
//!
//! `matching` finds the entry that each row is for, `decide` chooses between the file's
//! translation and the game's, and `merge` collects the edits and the report. All of that
//! happens in memory, and only [`run`] writes. A text that loses is *kept aside*: it is saved in
//! `locale.history/aside.yaml`.
//!
//! The *history* is that folder, which also records the texts that each translation has had. A
//! *pack* is a game in one file, as players get it. A *loose* `locale.yaml` lies beside a pack and
//! overrides its text. Before it merges, an import does the *move to PO files*: if a language is
//! stored in a PO file, any translations that `locale.yaml` has for it go there.

mod context;
mod decide;
mod matching;
mod merge;
mod report;
mod shifted_column;

use std::path::Path;
use std::sync::Arc;

use self::context::MergeInput;
use self::merge::{MergeChanges, merge};
use super::document::Document;
use super::{excerpt, new_languages, read};
use crate::assets::Assets;
use crate::diagnostic::{Diagnostic, Result};
use crate::game::Game;
use crate::locale::{Catalog, FILE_NAME, LanguageId};
use crate::project::Project;
use crate::script;
use crate::tools::edit::{EditedText, PoScope, StoredText, WriteLock, relocate};
use crate::tools::history::{Aside, Detail, History};
use crate::tools::{loose, sync, voice};

pub use report::{Difference, ImportOutcome, Report};

/// The flags of `import`.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The language of a file that does not say, or the one column to take from a sheet.
    pub language: Option<String>,
    /// Reports what would change, and writes nothing.
    pub is_dry_run: bool,
    /// Keeps the rows that match no line, as new entries.
    pub adds_unmatched: bool,
    /// Takes the file's text where it conflicts with the game's. It also skips the check for a
    /// shifted column.
    pub overwrites: bool,
    /// Takes the translations as drafts, which players see but nobody has confirmed. This suits a
    /// machine's work.
    pub is_draft: bool,
}

/// Imports `path` into the game whose `locale.yaml` is in `folder`. For a packed game that is the
/// loose file, which is created if it is missing.
pub fn run(assets: &Assets, folder: &Path, path: &Path, options: &Options) -> Result<Report> {
    let (lock, requested) = (WriteLock::take(folder)?, options.language.as_deref());
    let compile = || script::compile_leniently(assets).ok().map(|(game, _)| game);
    let (game, stored) = rayon::join(compile, || match is_bare_pack(assets, folder) {
        true => Ok(StoredText::unwritten(
            &lock,
            new_loose(assets, path, requested)?,
        )),
        false => StoredText::open(&lock, assets),
    });
    let stored = stored?;
    let document = read(path, &stored.catalog, requested)?;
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

/// Returns a new loose `locale.yaml` for a packed game, in the languages of the file at `path`.
fn new_loose(assets: &Assets, path: &Path, requested: Option<&str>) -> Result<Catalog> {
    let unpacked = Catalog::unpacked(assets)?;
    loose::file_for_pack(
        assets,
        &unpacked,
        &read(path, &unpacked, requested)?.targets,
    )
}

/// Returns the game's text with the translations of `path` laid over it, and the languages of those
/// translations. It writes nothing. This is for `play --sheet`.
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
        adds_unmatched: true,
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

/// Plans an import. Returns its report, and the game's text afterwards if that changes. It adds to
/// `history` in memory, and writes nothing. `game` is `None` if the scripts are not available.
fn apply(
    catalog: &Catalog,
    game: Option<&Game>,
    history: &mut History,
    (document, path): (&Document, &Path),
    options: &Options,
) -> Result<(Report, Option<EditedText>)> {
    let name = path.display().to_string();
    if !options.overwrites {
        shifted_column::refuse_shifted(document, &name)?;
    }
    // The edit that must come before the merge, and the translations that it has kept aside.
    let (prepared, lost_in_move) = match game.filter(|_| catalog.assets().pack().is_some()) {
        // A loose file is synced with the pack first, whose lines may have been reworded since.
        Some(game) => {
            let options = sync::Options::default();
            let (synced, edited) =
                sync::plan(game, catalog, history, &options, PoScope::Everything)?;
            (edited, synced.aside)
        }
        None => {
            let relocation = relocate(catalog, history)?;
            (relocation.edited, relocation.aside)
        }
    };
    // The game's present translations join the history, even those that no sync has seen. This
    // must follow the move to PO files, which prefers the text that the history does not know yet.
    history.observe(catalog, catalog.entries(), Detail::Shown);
    let catalog = prepared.as_ref().map_or(catalog, |edited| &edited.catalog);
    let new =
        new_languages::declare_missing(catalog, &document.targets, document.declared.as_deref());
    let with_new_languages = new_languages::add_to(catalog, &new)?;
    let input = MergeInput {
        catalog: with_new_languages.as_ref().unwrap_or(catalog),
        history,
        game,
    };
    let (changes, mut report) = merge(input, document, &name, options);
    let MergeChanges {
        editor,
        aside,
        versions,
    } = changes;
    // If no translation is taken, the new languages are dropped too. An empty language would only
    // be a dead entry in the menu.
    let edited = editor.finish(PoScope::Changes)?;
    report.new_languages = new
        .into_iter()
        .map(|new| new.id)
        .filter(|_| edited.is_some())
        .collect();
    report.newly_aside = aside
        .iter()
        .filter(|aside| history.keep_aside(aside))
        .count();
    report.newly_aside += lost_in_move.len();
    let warnings = lost_in_move.iter().map(lost_in_move_warning);
    report.problems.0.extend(warnings);
    for new in versions {
        if let Some(known) = history.versions_mut(&new.language) {
            known.record(&new.line_id, new.key, new.version);
        }
    }
    // The move to PO files is kept even if the file changes no translation. The history that may be
    // written with it knows both texts of a line, so a later move could not tell which is newer.
    let edited = match edited {
        Some(edited) => Some(edited.combined_with(prepared)),
        None => prepared,
    };
    Ok((report, edited))
}

/// Returns the warning about a translation that lost to another when its language was moved from
/// `locale.yaml` to its PO file.
fn lost_in_move_warning(aside: &Aside) -> Diagnostic {
    let message = format!(
        "{FILE_NAME} and the PO file of {} have different translations of {}: “{}” is kept aside",
        aside.language,
        excerpt(&aside.base),
        aside.text
    );
    Diagnostic::warning("unsynced", message)
        .hint("if that is the right one, type it in the PO file")
        .about(&aside.language)
}
