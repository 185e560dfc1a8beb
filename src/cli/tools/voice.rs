//! `dragoman voice`: writes a recording script for each actor, and prints which recordings need
//! work.
//!
//! A recording is *outdated* if its line has changed since it was made, and *orphaned* if no line
//! needs it.

use std::path::Path;
use std::sync::Arc;

use super::output::{MAX_LISTED, pluralize, print, print_list, with_progress};
use crate::assets::Assets;
use crate::diagnostic::Result;
use crate::locale::{Catalog, LanguageIndex};
use crate::project::Project;
use crate::script;
use crate::tools::edit::WriteLock;
use crate::tools::exchange::excerpt;
use crate::tools::voice;

/// The flags of `voice`.
pub(super) struct Options {
    /// The id of the language to record. `None` is the language that the game is written in.
    pub language: Option<String>,
    /// Whether to count every recording as right for its line's present text, so that none is
    /// outdated.
    pub accepts_recordings: bool,
}

/// Writes the actors' scripts for the game in `folder` into `scripts_folder`, and prints the
/// report.
pub(super) fn run(
    assets: Assets,
    folder: &Path,
    scripts_folder: &Path,
    options: &Options,
) -> Result<()> {
    let report = with_progress("writing scripts", |_| {
        let _lock = WriteLock::take(folder)?;
        let (game, catalog) = rayon::join(
            || script::compile_leniently(&assets),
            || Catalog::read(&assets),
        );
        let ((game, _), catalog) = (game?, catalog?);
        let language = options
            .language
            .as_deref()
            .map_or(Ok(LanguageIndex::BASE), |id| {
                catalog.languages().require(id)
            })?;
        voice::run(
            folder,
            &Project::new(assets, Arc::new(game), Arc::new(catalog)),
            language,
            scripts_folder,
            options.accepts_recordings,
        )
    })?;
    for (actor, page, lines) in &report.scripts {
        print(format!(
            "{actor}: {} in {} and .xlsx\n",
            pluralize(*lines, "line"),
            page.display()
        ));
    }
    for (label, takes, limit) in [
        ("missing", &report.missing, MAX_LISTED),
        ("outdated", &report.outdated, usize::MAX),
    ] {
        print_list(
            takes
                .iter()
                .map(|(name, text)| format!("{label:<9} {name}  {}", excerpt(text))),
            limit,
        );
    }
    print_list(
        report
            .orphaned
            .iter()
            .map(|file| format!("orphaned  {file}")),
        usize::MAX,
    );
    let (missing, outdated, orphaned) = (
        report.missing.len(),
        report.outdated.len(),
        report.orphaned.len(),
    );
    print(format!(
        "{}: {} recorded, {missing} missing, {outdated} outdated, {orphaned} orphaned.\n",
        report.folder, report.recorded
    ));
    if report.untranslated > 0 {
        print(format!(
            "Left out, as untranslated or under review: {}.\n",
            pluralize(report.untranslated, "line")
        ));
    }
    Ok(())
}
