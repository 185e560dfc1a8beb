//! Checks that an export does not replace a file which holds somebody's work.

use std::path::Path;

use crate::assets::Assets;
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::locale::Catalog;
use crate::tools::exchange::import;

/// Fails if `path` is the PO file that one of the game's languages is stored in. An export over it
/// would lose its comments, and with `--todo` its finished lines. `folder` is the game's.
pub(super) fn refuse_own_files(catalog: &Catalog, folder: &Path, path: &Path) -> Result<()> {
    let (languages, real) = (catalog.languages(), path.canonicalize().ok());
    let is_stored_there = |&index: &_| {
        real.is_some() && folder.join(catalog.file_name(index)).canonicalize().ok() == real
    };
    let Some(index) = languages.targets().find(is_stored_there) else {
        return Ok(());
    };
    let problem = Diagnostic::error(
        "already-there",
        format!("{} lives in this file", languages[index].id),
    );
    Err(problem
        .at(Place::file(path.display()))
        .hint("`dragoman sync` keeps it up to date; for a copy, choose another name")
        .into())
}

/// Fails unless the existing file at `path` is safe to replace: it is empty, or a dry run of
/// `import` finds nothing in it that the game in `folder` lacks.
pub(super) fn refuse_to_lose_work(assets: &Assets, folder: &Path, path: &Path) -> Result<()> {
    let dry_run = import::Options {
        is_dry_run: true,
        ..Default::default()
    };
    // These warnings mean no lost work: a note differs whenever the author has changed it, a
    // language may be taken from the file's name, and work in an unmatched row is counted apart.
    let is_harmless =
        |problem: &Diagnostic| matches!(problem.code, "unmatched" | "note" | "unknown-language");
    let cause = match import::run(assets, folder, path, &dry_run) {
        Ok(report)
            if !report.has_changes()
                && report.unmatched_translations + report.newly_aside == 0
                && report.problems.0.iter().all(is_harmless) =>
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
