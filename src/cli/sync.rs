//! What `sync` prints.

use std::path::Path;
use std::process::ExitCode;

use super::output::{self, MOST_LISTED, count, failure_if, list, result, tally, with_progress};
use crate::assets::Assets;
use crate::diagnostic::Result;
use crate::tools::exchange::excerpt;
use crate::tools::history::{Aside, FOLDER, aside_file};
use crate::tools::resolve;
use crate::tools::sync::{self, Edit, Options, Report};

pub(super) fn run(assets: &Assets, folder: &Path, options: &Options) -> Result<ExitCode> {
    let report = with_progress("syncing", |_| sync::run(assets, folder, options))?;
    output::problems(&report.warnings);
    merge(&report.merge);
    if !report.merge.conflicts.0.is_empty() {
        return Ok(ExitCode::FAILURE);
    }
    if report.files.is_empty() {
        result("locale.yaml is up to date.\n");
        if report.has_new_versions {
            result(format!("Recorded the latest translations in {FOLDER}.\n"));
        }
    } else {
        changes(&report, options);
    }
    if report.not_accepted > 0 {
        result(format!(
            "Left for a translator to review: {} that somebody has flagged, or made before an earlier edit.\n",
            count(report.not_accepted, "translation")
        ));
    }
    if options.accepts && report.edited.is_empty() && report.recast.is_empty() {
        result(
            "No line was edited since the last sync, so --accept had nothing to accept. For an earlier edit, use --accept-line LINE_ID.\n",
        );
    }
    Ok(failure_if(options.is_dry_run && !report.files.is_empty()))
}

fn merge(report: &resolve::Report) {
    if report.files.is_empty() {
        return;
    }
    kept_aside(&report.aside);
    let left = report.conflicts.0.len();
    output::every_problem(&report.conflicts);
    let but = if left == 0 {
        String::new()
    } else {
        format!(
            ", but for {} that two people have translated differently",
            count(left, "line")
        )
    };
    result(format!(
        "Resolved the merge in {}{but}.\n",
        report.files.join(", ")
    ));
    if report.under_review > 0 {
        let translations = count(report.under_review, "new translation");
        result(format!(
            "Under review, since the line has changed on the other branch: {translations}.\n"
        ));
    }
    if report.lacks_git {
        result(
            "git could not be asked what the branches started from, so more may be in conflict or under review than need be.\n",
        );
    }
}

fn kept_aside(all: &[Aside]) {
    let line = |aside: &Aside| {
        format!(
            "aside     {}  {} → “{}”",
            aside.language,
            excerpt(&aside.base),
            aside.text
        )
    };
    list(all.iter().map(line), usize::MAX);
    if !all.is_empty() {
        result(format!(
            "Kept aside in {}: {}.\n",
            aside_file(),
            count(all.len(), "translation")
        ));
    }
}

fn changes(report: &Report, options: &Options) {
    let most = if options.accepts {
        usize::MAX
    } else {
        MOST_LISTED
    };
    for (what, edits) in [("edited", &report.edited), ("accepted", &report.accepted)] {
        let line = |edit: &Edit| {
            format!(
                "{what:<9} {} → {}  {}",
                excerpt(&edit.was),
                excerpt(&edit.now),
                edit.line_id
            )
        };
        list(
            edits
                .iter()
                .map(line)
                .map(|line| line.trim_end().to_owned()),
            most,
        );
    }
    for (what, texts) in [
        ("recast", &report.recast),
        ("reused", &report.reused),
        ("new", &report.added),
        ("restored", &report.restored),
        ("obsolete", &report.removed),
    ] {
        list(
            texts
                .iter()
                .map(|text| format!("{what:<9} {}", excerpt(text))),
            MOST_LISTED,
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
            format!(": {}", tally(&counts))
        } else {
            String::new()
        },
    );
    if options.is_dry_run {
        let verb = if report.files.len() == 1 { "is" } else { "are" };
        return result(format!(
            "{files} {verb} out of date{counts}. Run `dragoman sync`.\n"
        ));
    }
    result(format!("Synced {files}{counts}.\n"));
    kept_aside(&report.aside);
    if report.marked > 0 {
        let typos = match &report.edited[..] {
            [] => String::new(),
            [only] => format!(" If you only fixed a typo, run `dragoman sync --accept-line {}`.", only.line_id),
            _ => " For a line in which you only fixed a typo, run `dragoman sync --accept-line LINE_ID`.".to_owned(),
        };
        result(format!(
            "Hidden from players until reviewed: {}.{typos}\n",
            count(report.marked, "translation")
        ));
    }
    if !report.reused.is_empty() {
        result(
            "A line that is reused with another note has one translation for both uses. It is a draft until a translator confirms it; if the meanings differ, give one use a @context.\n",
        );
    }
}
