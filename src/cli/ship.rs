//! `pack` and `bundle`.

use std::path::Path;

use super::output::{self, count, with_progress};
use crate::assets::pack::{EXTENSION, Pack};
use crate::assets::{Assets, has_extension, write_atomically};
use crate::diagnostic::{Diagnostic, Place, Problems, Result};
use crate::tools::bundle::{self, Target};
use crate::tools::pack;

/// Letters that no font has are shown in full: a player could not read those lines.
fn mention(Problems(mut warnings): Problems) {
    let total = warnings.len();
    warnings.retain(|warning| warning.code == "missing-glyph");
    output::problems(&Problems(warnings));
    if total > 0 {
        output::message(format!("`dragoman check` has {}.", count(total, "warning")));
    }
}

pub(super) fn pack(assets: Assets, file: &Path, options: &pack::Options) -> Result<()> {
    let refusal = |message: &str, hint: String| {
        Err(Diagnostic::error("already-there", message)
            .at(Place::file(file.display()))
            .hint(hint)
            .into())
    };
    let is_other = |old: &Pack| old.about.language.is_none() && options.language.is_some();
    match Pack::open(file) {
        _ if !file.exists() => {}
        Ok(old) if is_other(&old) => {
            return refusal(
                "this is a whole game, which a language pack would replace",
                "choose another name".to_owned(),
            );
        }
        Err(problems) if problems.0.iter().any(|problem| problem.code == "no-game") => {
            return refusal(
                "this file is already there, and is not a pack",
                format!("choose another name, ending in .{EXTENSION}"),
            );
        }
        _ => {}
    }
    let pack::Packed {
        bytes,
        project,
        warnings,
    } = with_progress("checking", |stage| pack::run(&assets, options, stage))?;
    let (id, languages) = (project.game.id.clone(), project.languages().indices().len());
    // The file that is replaced may be one of the packs that were read, and Windows refuses that while
    // it is open.
    drop((project, assets));
    write_atomically(file, &bytes)?;
    mention(warnings);
    let what = options
        .language
        .clone()
        .unwrap_or_else(|| count(languages, "language"));
    output::result(format!(
        "Packed {id} in {what} to {}: {} kB.\n",
        file.display(),
        bytes.len().div_ceil(1000)
    ));
    if options.language.is_some() && !has_extension(&file.to_string_lossy(), &[EXTENSION]) {
        output::message(format!(
            "A game finds a language pack only if its name ends in .{EXTENSION}."
        ));
    }
    Ok(())
}

pub(super) fn bundle(assets: &Assets, folder: &Path, options: &bundle::Options) -> Result<()> {
    if options.target == Target::Android && options.player.is_some() {
        let problem = Diagnostic::error("no-player", "the Android project builds its own player");
        return Err(problem.hint("leave --player out").into());
    }
    // Building the player takes minutes, so where no spinner can be shown each step gets a line.
    let report = if indicatif::ProgressDrawTarget::stderr().is_hidden() {
        bundle::run(assets, folder, options, &|stage| output::message(stage))
    } else {
        with_progress("checking", |stage| {
            bundle::run(assets, folder, options, stage)
        })
    }?;
    mention(report.warnings);
    report
        .made
        .iter()
        .for_each(|path| output::result(format!("Wrote {}\n", path.display())));
    if !report.other_files.is_empty() {
        output::result(format!(
            "Kept {} in the folder, which the archive does not have:\n",
            count(report.other_files.len(), "other file")
        ));
        let paths = report
            .other_files
            .iter()
            .map(|path| path.display().to_string());
        output::list(paths, output::MOST_LISTED);
    }
    if options.target == Target::Android {
        output::result(
            "Run ./build apk or ./build aab in it. That needs the Android SDK and NDK, and names whatever is missing.\n",
        );
    }
    Ok(())
}
