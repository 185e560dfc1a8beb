//! What `import` prints.

use std::path::Path;
use std::process::ExitCode;

use super::output::{self, MOST_LISTED, count, failure_if, list, result, tally, with_progress};
use crate::assets::Assets;
use crate::diagnostic::Result;
use crate::locale::Status;
use crate::tools::exchange::excerpt;
use crate::tools::exchange::import::{self, Difference, Options, Outcome, Report};
use crate::tools::history::aside_file;

pub(super) fn run(
    assets: &Assets,
    folder: &Path,
    file: &Path,
    options: &Options,
) -> Result<ExitCode> {
    let report = with_progress("importing", |_| import::run(assets, folder, file, options))?;
    output::every_problem(&report.problems);
    // What is replaced or left out is always named.
    let is_routine = |one: &&Difference| one.is_taken() && one.outcome != Outcome::Changed;
    let (routine, others): (Vec<_>, Vec<_>) = report.differences.iter().partition(is_routine);
    let describe = |one: &Difference| describe(one, &report);
    list(
        routine.into_iter().map(describe),
        if options.is_dry_run {
            usize::MAX
        } else {
            MOST_LISTED
        },
    );
    list(others.into_iter().map(describe), usize::MAX);
    (0..report.languages.len()).for_each(|language| summary(&report, language));

    let number = |outcome: Outcome| {
        report
            .differences
            .iter()
            .filter(|one| one.outcome == outcome)
            .count()
    };
    let rest = [
        (report.added, "added to locale.yaml"),
        (
            report.waiting,
            "still under review, until edited or given the status `ok`",
        ),
        (report.unchanged, "already the same"),
        (
            number(Outcome::LeftBehind),
            "left as the game has them, which is newer",
        ),
        (number(Outcome::KeptAside), "kept aside"),
        (report.blank, "with no translation"),
        (report.unmatched, "not matched"),
        (report.conflicts(), "in conflict"),
    ];
    let has_rest = rest.iter().any(|&(number, _)| number > 0);
    let besides = if has_rest {
        format!(" Besides: {}.", tally(&rest))
    } else {
        String::new()
    };
    result(format!("Read {}.{besides}\n", count(report.rows, "row")));
    if number(Outcome::LeftBehind) > 0 {
        result("To go back to an older text on purpose, type it in a new export.\n");
    }
    if options.is_dry_run {
        result("This was a dry run: nothing was written.\n");
    } else if report.newly_aside > 0 {
        result(format!(
            "{} now also has {}.\n",
            aside_file(),
            count(report.newly_aside, "text")
        ));
    }
    Ok(failure_if(report.conflicts() > 0))
}

fn describe(one: &Difference, report: &Report) -> String {
    let (base, theirs, line) = (excerpt(&one.base), excerpt(&one.theirs), one.line);
    let what = match one.outcome {
        Outcome::New => format!("new       {base} → {theirs}"),
        Outcome::Changed => format!("changed   {base} → {theirs}, which was “{}”", one.ours),
        Outcome::Accepted => format!("accepted  {base} → {theirs}"),
        Outcome::Flagged => format!("flagged   {base} → {theirs}"),
        Outcome::LeftBehind => format!(
            "older     {base} → {theirs} on line {line}; the game has moved on to {}",
            excerpt(&one.ours)
        ),
        Outcome::KeptAside => format!(
            "aside     {base} → {theirs} on line {line}; the game keeps {}",
            excerpt(&one.ours)
        ),
    };
    let status = match one.status {
        Status::Review if one.is_taken() => " (under review)",
        Status::Draft if one.is_taken() => " (draft)",
        _ => "",
    };
    format!("{}  {what}{status}", report.languages[one.language])
}

/// What was taken in the language at that position of the report's.
fn summary(report: &Report, language: usize) {
    let taken = report
        .differences
        .iter()
        .filter(|one| one.language == language && one.is_taken());
    let live = taken.clone().filter(|one| !one.is_obsolete);
    let with = |status: Status| live.clone().filter(move |one| one.status == status);
    let done = |outcome: Outcome| {
        with(Status::Done)
            .filter(|one| one.outcome == outcome)
            .count()
    };
    let changes = tally(&[
        (done(Outcome::New), "new"),
        (done(Outcome::Changed), "changed"),
        (done(Outcome::Accepted), "accepted"),
        (with(Status::Draft).count(), "as drafts"),
        (with(Status::Review).count(), "under review"),
        (taken.filter(|one| one.is_obsolete).count(), "obsolete"),
    ]);
    let id = &report.languages[language];
    let remark = if report.new_languages.contains(id) {
        " (a new language)"
    } else {
        ""
    };
    result(format!("{id}{remark}: {changes}.\n"));
}
