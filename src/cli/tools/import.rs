//! `dragoman import`: takes a translator's file into the game, and prints what changed.
//!
//! A translation that is *under review* may not fit its line, and is hidden from players. A *draft*
//! is shown but not confirmed. One that is *kept aside* lost to the game's own, and is saved in a
//! separate file. An *obsolete* one is of a line that has left the game.

use std::path::Path;
use std::process::ExitCode;

use super::output::{
    self, MAX_LISTED, failure_if, format_tally, pluralize, print, print_list, with_progress,
};
use crate::assets::Assets;
use crate::diagnostic::Result;
use crate::locale::Status;
use crate::tools::exchange::excerpt;
use crate::tools::exchange::import::{self, Difference, ImportOutcome, Options, Report};
use crate::tools::history::aside_file;

/// Imports `file` into the text in `folder`, and prints the report. Returns a failure status if any
/// translation is in conflict: changed both in the game and in the file.
pub(super) fn run(
    assets: &Assets,
    folder: &Path,
    file: &Path,
    options: &Options,
) -> Result<ExitCode> {
    let report = with_progress("importing", |_| import::run(assets, folder, file, options))?;
    output::print_every_problem(&report.problems);
    // Routine changes may be cut short, but what is replaced or left out is always listed in full.
    let is_routine = |difference: &&Difference| {
        difference.is_taken() && difference.outcome != ImportOutcome::Changed
    };
    let (routine, others): (Vec<_>, Vec<_>) = report.differences.iter().partition(is_routine);
    let describe = |difference: &Difference| describe(difference, &report);
    print_list(
        routine.into_iter().map(describe),
        if options.is_dry_run {
            usize::MAX
        } else {
            MAX_LISTED
        },
    );
    print_list(others.into_iter().map(describe), usize::MAX);
    for language in 0..report.languages.len() {
        print_language_summary(&report, language);
    }

    let count_of = |outcome: ImportOutcome| {
        report
            .differences
            .iter()
            .filter(|difference| difference.outcome == outcome)
            .count()
    };
    let rest = [
        (report.added, "added to locale.yaml"),
        (
            report.still_under_review,
            "still under review, until edited or given the status `ok`",
        ),
        (report.unchanged, "already the same"),
        (
            count_of(ImportOutcome::Superseded),
            "left as the game has them, which is newer",
        ),
        (count_of(ImportOutcome::KeptAside), "kept aside"),
        (report.blank, "with no translation"),
        (report.unmatched, "not matched"),
        (report.conflicts(), "in conflict"),
    ];
    let has_rest = rest.iter().any(|&(number, _)| number > 0);
    let besides = if has_rest {
        format!(" Besides: {}.", format_tally(&rest))
    } else {
        String::new()
    };
    print(format!(
        "Read {}.{besides}\n",
        pluralize(report.rows, "row")
    ));
    if count_of(ImportOutcome::Superseded) > 0 {
        print("To go back to an older text on purpose, type it in a new export.\n");
    }
    if options.is_dry_run {
        print("This was a dry run: nothing was written.\n");
    } else if report.newly_aside > 0 {
        print(format!(
            "{} now also has {}.\n",
            aside_file(),
            pluralize(report.newly_aside, "text")
        ));
    }
    Ok(failure_if(report.conflicts() > 0))
}

/// Returns the report's line for one translation that differs between the file and the game.
fn describe(difference: &Difference, report: &Report) -> String {
    // `base` is the line in the game's own language. `theirs` is the file's translation of it, and
    // `ours` the game's.
    let (base, theirs, line) = (
        excerpt(&difference.base),
        excerpt(&difference.theirs),
        difference.line,
    );
    let description = match difference.outcome {
        ImportOutcome::New => format!("new       {base} → {theirs}"),
        ImportOutcome::Changed => format!(
            "changed   {base} → {theirs}, which was “{}”",
            difference.ours
        ),
        ImportOutcome::Accepted => format!("accepted  {base} → {theirs}"),
        ImportOutcome::Flagged => format!("flagged   {base} → {theirs}"),
        ImportOutcome::Superseded => format!(
            "older     {base} → {theirs} on line {line}; the game has moved on to {}",
            excerpt(&difference.ours)
        ),
        ImportOutcome::KeptAside => format!(
            "aside     {base} → {theirs} on line {line}; the game keeps {}",
            excerpt(&difference.ours)
        ),
    };
    let status = match difference.status {
        Status::Review if difference.is_taken() => " (under review)",
        Status::Draft if difference.is_taken() => " (draft)",
        _ => "",
    };
    format!(
        "{}  {description}{status}",
        report.languages[difference.language]
    )
}

/// Prints how many translations were taken for one language. `language` is its position in
/// `report.languages`.
fn print_language_summary(report: &Report, language: usize) {
    let taken = report
        .differences
        .iter()
        .filter(|difference| difference.language == language && difference.is_taken());
    let live = taken.clone().filter(|difference| !difference.is_obsolete);
    let with_status = |status: Status| {
        live.clone()
            .filter(move |difference| difference.status == status)
    };
    let done = |outcome: ImportOutcome| {
        with_status(Status::Done)
            .filter(|difference| difference.outcome == outcome)
            .count()
    };
    let changes = format_tally(&[
        (done(ImportOutcome::New), "new"),
        (done(ImportOutcome::Changed), "changed"),
        (done(ImportOutcome::Accepted), "accepted"),
        (with_status(Status::Draft).count(), "as drafts"),
        (with_status(Status::Review).count(), "under review"),
        (
            taken.filter(|difference| difference.is_obsolete).count(),
            "obsolete",
        ),
    ]);
    let id = &report.languages[language];
    let remark = if report.new_languages.contains(id) {
        " (a new language)"
    } else {
        ""
    };
    print(format!("{id}{remark}: {changes}.\n"));
}
