//! `dragoman pack` and `dragoman bundle`: they make the files that a game is shipped in.

use std::path::Path;

use super::output::{self, pluralize, with_progress};
use crate::assets::pack::{EXTENSION, Pack};
use crate::assets::{Assets, has_extension, write_atomically};
use crate::diagnostic::{Diagnostic, Place, Problems, Result};
use crate::tools::bundle::{self, Target};
use crate::tools::pack;

/// Prints how many warnings the game has. Only those about letters that no font has are shown in
/// full, since a player could not read those lines.
fn summarize_warnings(Problems(mut warnings): Problems) {
    let total = warnings.len();
    warnings.retain(|warning| warning.code == "missing-glyph");
    output::print_problems(&Problems(warnings));
    if total > 0 {
        output::print_message(format!(
            "`dragoman check` has {}.",
            pluralize(total, "warning")
        ));
    }
}

/// Fails if `file` exists and is not something that the new pack may replace. A damaged pack may
/// be replaced.
fn check_replaceable(file: &Path, options: &pack::Options) -> Result<()> {
    if !file.exists() {
        return Ok(());
    }
    let (message, hint) = match Pack::open(file) {
        Ok(old) if old.about.language.is_none() && options.language.is_some() => (
            "this is a whole game, which a language pack would replace",
            "choose another name".to_owned(),
        ),
        Err(problems) if problems.0.iter().any(|problem| problem.code == "no-game") => (
            "this file is already there, and is not a pack",
            format!("choose another name, ending in .{EXTENSION}"),
        ),
        Ok(_) | Err(_) => return Ok(()),
    };
    let problem = Diagnostic::error("already-there", message).at(Place::file(file.display()));
    Err(problem.hint(hint).into())
}

/// Packs the game, or one language of it, into `file`, and prints a summary.
pub(super) fn pack(assets: Assets, file: &Path, options: &pack::Options) -> Result<()> {
    check_replaceable(file, options)?;
    let pack::Packed {
        bytes,
        project,
        warnings,
    } = with_progress("checking", |stage| pack::run(&assets, options, stage))?;
    let (id, languages) = (project.game.id.clone(), project.languages().indices().len());
    // The file that is replaced may be one of the packs that were read, and Windows refuses that
    // while it is open.
    drop((project, assets));
    write_atomically(file, &bytes)?;
    summarize_warnings(warnings);
    let contents = options
        .language
        .clone()
        .unwrap_or_else(|| pluralize(languages, "language"));
    output::print(format!(
        "Packed {id} in {contents} to {}: {} kB.\n",
        file.display(),
        bytes.len().div_ceil(1000)
    ));
    if options.language.is_some() && !has_extension(&file.to_string_lossy(), &[EXTENSION]) {
        output::print_message(format!(
            "A game finds a language pack only if its name ends in .{EXTENSION}."
        ));
    }
    Ok(())
}

/// Makes the bundle in `folder`, and prints the paths that it wrote. A bundle is what gets
/// installed: the game's pack, and the *player*, which is the engine's executable.
pub(super) fn bundle(assets: &Assets, folder: &Path, options: &bundle::Options) -> Result<()> {
    if options.target == Target::Android && options.player.is_some() {
        let problem = Diagnostic::error("no-player", "the Android project builds its own player");
        return Err(problem.hint("leave --player out").into());
    }
    // Building the player takes minutes, so where no spinner can be shown each step gets a line.
    let report = if indicatif::ProgressDrawTarget::stderr().is_hidden() {
        bundle::run(assets, folder, options, &|stage| {
            output::print_message(stage)
        })
    } else {
        with_progress("checking", |stage| {
            bundle::run(assets, folder, options, stage)
        })
    }?;
    summarize_warnings(report.warnings);
    for path in &report.made {
        output::print(format!("Wrote {}\n", path.display()));
    }
    if !report.other_files.is_empty() {
        output::print(format!(
            "Kept {} in the folder, which the archive does not have:\n",
            pluralize(report.other_files.len(), "other file")
        ));
        let paths = report
            .other_files
            .iter()
            .map(|path| path.display().to_string());
        output::print_list(paths, output::MAX_LISTED);
    }
    if options.target == Target::Android {
        output::print(
            "Run ./build apk or ./build aab in it. That needs the Android SDK and NDK, and names whatever is missing.\n",
        );
    }
    Ok(())
}
