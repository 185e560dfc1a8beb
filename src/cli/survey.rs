//! The commands in which the game plays by itself: `solve` and `shots`.

use std::process::ExitCode;

use super::output;
use crate::assets::Assets;
use crate::diagnostic::{Problems, Result};
use crate::locale::Catalog;
use crate::script;
use crate::solve::{USUAL_BUDGET, Verdict};
use crate::tools::solve;

pub(super) fn solve(assets: &Assets, times: f64) -> Result<ExitCode> {
    // The proof needs no text, but a game in the middle of a merge is not the one to prove.
    let read_text = || {
        assets
            .pack()
            .is_none()
            .then(|| Catalog::read(assets).err())?
    };
    let (game, text_problems) = rayon::join(|| script::compile_leniently(assets), read_text);
    let Problems(mut unmerged) = text_problems.unwrap_or_default();
    unmerged.retain(|problem| problem.code == "merge-conflict");
    let (game, budget) = (
        Problems(unmerged).or(game?.0)?,
        (times * USUAL_BUDGET as f64) as u64,
    );
    let report = output::with_progress("looking for a way to win", |stage| {
        solve::run(&game, budget, stage)
    });
    output::result(report.text);
    Ok(ExitCode::from(match report.verdict {
        Verdict::Sound if !report.has_runaway => 0,
        Verdict::Undecided => 3,
        _ => 1,
    }))
}

#[cfg(feature = "sdl")]
pub(super) fn shots(
    project: &crate::project::Project,
    folder: &std::path::Path,
    named: &[String],
) -> Result<()> {
    use crate::tools::shots;

    let all = project.languages();
    let mut languages: Vec<_> = named
        .iter()
        .map(|id| all.require(id))
        .collect::<Result<_>>()?;
    languages.extend(all.indices().filter(|_| named.is_empty()));
    languages.sort();
    languages.dedup();
    let report = output::with_progress("finding the lines", |progress| {
        shots::run(project, &languages, folder, progress)
    })?;
    let row = |&language: &crate::locale::LanguageIndex| {
        let pictures = report
            .pictures
            .iter()
            .filter(|picture| picture.language == language)
            .map(|picture| &picture.shown);
        let overflowing = pictures.clone().filter(|shown| shown.overflows).count();
        let lacking = pictures
            .clone()
            .filter(|shown| !shown.missing.is_empty())
            .count();
        [
            all[language].id.to_string(),
            pictures.count().to_string(),
            overflowing.to_string(),
            lacking.to_string(),
            String::new(),
        ]
    };
    let header = ["language", "pictures", "overflow", "missing glyphs", ""].map(str::to_owned);
    output::result(output::table(
        &[header]
            .into_iter()
            .chain(languages.iter().map(row))
            .collect::<Vec<_>>(),
    ));
    if !report.unshown.is_empty() {
        output::result(format!(
            "\nNo way was found to {}; the page lists which.",
            output::count(report.unshown.len(), "line")
        ));
    }
    output::result(format!(
        "\nOpen {} in a browser.\n",
        folder.join(shots::GALLERY).display()
    ));
    Ok(())
}
