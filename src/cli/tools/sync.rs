//! `dragoman sync`: brings a game's text up to date with its scripts, and prints what changed.
//!
//! The *text* is `locale.yaml` and any PO files. When a line is edited its translations go *under
//! review*, which hides them from players, unless the author *accepts* the edit as a mere typo fix.
//! A line is *recast* if a speaker of another gender can now say it, *reused* if it has a new use
//! with another note for translators, *obsolete* if it has left the scripts, and *restored* if it
//! is back.

use std::path::Path;
use std::process::ExitCode;

use super::output::{
    self, MAX_LISTED, failure_if, format_tally, pluralize, print, print_list, with_progress,
};
use crate::assets::Assets;
use crate::diagnostic::Result;
use crate::tools::exchange::excerpt;
use crate::tools::history::{Aside, FOLDER, aside_file};
use crate::tools::resolve;
use crate::tools::sync::{self, Options, Report, Rewording};

/// Syncs the text in `folder` and prints the report. Returns a failure status if merge conflicts
/// remain, or if a dry run finds something to write.
pub(super) fn run(assets: &Assets, folder: &Path, options: &Options) -> Result<ExitCode> {
    let report = with_progress("syncing", |_| sync::run(assets, folder, options))?;
    output::print_problems(&report.warnings);
    print_merge(&report.merge);
    if !report.merge.conflicts.0.is_empty() {
        return Ok(ExitCode::FAILURE);
    }
    if report.files.is_empty() {
        print("locale.yaml is up to date.\n");
        if report.has_new_versions {
            print(format!("Recorded the latest translations in {FOLDER}.\n"));
        }
    } else {
        print_changes(&report, options);
    }
    if report.not_accepted > 0 {
        print(format!(
            "Left for a translator to review: {} that somebody has flagged, or made before an earlier edit.\n",
            pluralize(report.not_accepted, "translation")
        ));
    }
    if options.accepts_edits && report.edited.is_empty() && report.recast.is_empty() {
        print(
            "No line was edited since the last sync, so --accept had nothing to accept. For an earlier edit, use --accept-line LINE_ID.\n",
        );
    }
    Ok(failure_if(options.is_dry_run && !report.files.is_empty()))
}

/// Prints how the conflicts of a git merge were resolved, if there were any.
fn print_merge(report: &resolve::Report) {
    if report.files.is_empty() {
        return;
    }
    print_kept_aside(&report.aside);
    let conflicts = report.conflicts.0.len();
    output::print_every_problem(&report.conflicts);
    let exception = if conflicts == 0 {
        String::new()
    } else {
        format!(
            ", but for {} that two people have translated differently",
            pluralize(conflicts, "line")
        )
    };
    print(format!(
        "Resolved the merge in {}{exception}.\n",
        report.files.join(", ")
    ));
    if report.under_review > 0 {
        let translations = pluralize(report.under_review, "new translation");
        print(format!(
            "Under review, since the line has changed on the other branch: {translations}.\n"
        ));
    }
    if report.lacks_git {
        print(
            "git could not be asked what the branches started from, so more may be in conflict or under review than need be.\n",
        );
    }
}

/// Prints the translations that were kept aside: those that did not go into the game's text, and
/// were saved in a separate file so that they are not lost.
fn print_kept_aside(all: &[Aside]) {
    let line = |aside: &Aside| {
        format!(
            "aside     {}  {} → “{}”",
            aside.language,
            excerpt(&aside.base),
            aside.text
        )
    };
    print_list(all.iter().map(line), usize::MAX);
    if !all.is_empty() {
        print(format!(
            "Kept aside in {}: {}.\n",
            aside_file(),
            pluralize(all.len(), "translation")
        ));
    }
}

/// Prints the lines that the sync changed, or would change in a dry run, and then a summary.
fn print_changes(report: &Report, options: &Options) {
    let limit = if options.accepts_edits {
        usize::MAX
    } else {
        MAX_LISTED
    };
    for (label, edits) in [("edited", &report.edited), ("accepted", &report.accepted)] {
        let line = |edit: &Rewording| {
            format!(
                "{label:<9} {} → {}  {}",
                excerpt(&edit.was),
                excerpt(&edit.now),
                edit.line_id
            )
        };
        print_list(
            edits
                .iter()
                .map(line)
                .map(|line| line.trim_end().to_owned()),
            limit,
        );
    }
    for (label, texts) in [
        ("recast", &report.recast),
        ("reused", &report.reused),
        ("new", &report.added),
        ("restored", &report.restored),
        ("obsolete", &report.removed),
    ] {
        print_list(
            texts
                .iter()
                .map(|text| format!("{label:<9} {}", excerpt(text))),
            MAX_LISTED,
        );
    }
    let counts = [
        (report.added.len(), "new"),
        (report.edited.len(), "edited"),
        (report.recast.len(), "with a speaker of another gender"),
        (report.reused.len(), "with a new use"),
        (report.restored.len(), "restored"),
        (report.removed.len(), "obsolete"),
        (report.annotated, "with a new id, place, note or TODO"),
        (report.accepted.len(), "accepted"),
        (report.moved, "moved to a PO file"),
    ];
    let has_counts = counts.iter().any(|&(number, _)| number > 0);
    let (files, counts) = (
        report.files.join(", "),
        if has_counts {
            format!(": {}", format_tally(&counts))
        } else {
            String::new()
        },
    );
    if options.is_dry_run {
        let verb = if report.files.len() == 1 { "is" } else { "are" };
        return print(format!(
            "{files} {verb} out of date{counts}. Run `dragoman sync`.\n"
        ));
    }
    print(format!("Synced {files}{counts}.\n"));
    print_kept_aside(&report.aside);
    if report.put_under_review > 0 {
        let typo_advice = match &report.edited[..] {
            [] => String::new(),
            [only] => format!(" If you only fixed a typo, run `dragoman sync --accept-line {}`.", only.line_id),
            _ => " For a line in which you only fixed a typo, run `dragoman sync --accept-line LINE_ID`.".to_owned(),
        };
        print(format!(
            "Hidden from players until reviewed: {}.{typo_advice}\n",
            pluralize(report.put_under_review, "translation")
        ));
    }
    if !report.reused.is_empty() {
        print(
            "A line that is reused with another note has one translation for both uses. It is a draft until a translator confirms it; if the meanings differ, give one use a @context.\n",
        );
    }
}
