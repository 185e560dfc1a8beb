//! `dragoman solve`: proves that a game can always be won, or prints the steps into a dead end.
//!
//! A *dead end* is a point of the story from which no ending can be reached.

use std::process::ExitCode;

use super::output;
use crate::assets::Assets;
use crate::diagnostic::{Problems, Result};
use crate::locale::Catalog;
use crate::script;
use crate::solve::{USUAL_BUDGET, Verdict};
use crate::tools::solve;

/// Runs the solver with `budget_factor` times its usual limit on work, and prints the report. The
/// exit status is 0 if the game can always be won and no script runs for ever, 3 if the limit was
/// reached first, and otherwise 1.
pub(super) fn run(assets: &Assets, budget_factor: f64) -> Result<ExitCode> {
    // The proof needs no text. It is read only to refuse a game with unresolved merge conflicts.
    let read_text = || {
        assets
            .pack()
            .is_none()
            .then(|| Catalog::read(assets).err())?
    };
    let (game, text_problems) = rayon::join(|| script::compile_leniently(assets), read_text);
    let Problems(mut unmerged) = text_problems.unwrap_or_default();
    unmerged.retain(|problem| problem.code == "merge-conflict");
    let game = Problems(unmerged).into_result(game?.0)?;
    let budget = (budget_factor * USUAL_BUDGET as f64) as u64;
    let report = output::with_progress("looking for a way to win", |stage| {
        solve::run(&game, budget, stage)
    });
    output::print(report.text);
    Ok(ExitCode::from(match report.verdict {
        Verdict::Sound if !report.has_runaway => 0,
        Verdict::Undecided => 3,
        _ => 1,
    }))
}
