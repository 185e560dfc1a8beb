//! What `sync`, `check`, `export`, `import` and `voice` print.

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use super::output::{self, count, list, result, with_progress};
use super::reading::progress_table;
use crate::app::UserFolders;
use crate::assets::Assets;
use crate::diagnostic::Result;
use crate::locale::LanguageIndex;
use crate::project::{Project, read_catalog};
use crate::script;
use crate::tools::exchange::import::{Change, ChangeKind};
use crate::tools::exchange::{excerpt, export, import};
use crate::tools::{check, sync, voice};

/// How many of a kind are listed.
const MOST: usize = 20;

fn failure_if(has_failed: bool) -> ExitCode {
    if has_failed {
        ExitCode::FAILURE
    } else {
        ExitCode::SUCCESS
    }
}

/// The parts whose number is not zero, such as `3 new, 1 edited`.
fn tally(parts: &[(usize, &str)]) -> String {
    let parts: Vec<String> = parts
        .iter()
        .filter(|&&(number, _)| number > 0)
        .map(|(number, what)| format!("{number} {what}"))
        .collect();
    if parts.is_empty() {
        "no changes".to_owned()
    } else {
        parts.join(", ")
    }
}

pub(super) fn sync(assets: &Assets, folder: &Path, options: sync::Options) -> Result<ExitCode> {
    let report = with_progress("syncing", |_| sync::run(assets, folder, options))?;
    if !report.has_changes {
        result("locale.yaml is up to date.\n");
        return Ok(ExitCode::SUCCESS);
    }
    for (what, edits) in [("edited", &report.edited), ("accepted", &report.accepted)] {
        let most = if options.accepts { usize::MAX } else { MOST };
        list(
            edits
                .iter()
                .map(|(was, now)| format!("{what:<9} {} → {}", excerpt(was), excerpt(now))),
            most,
        );
    }
    for (what, texts) in [
        ("new", &report.added),
        ("restored", &report.restored),
        ("obsolete", &report.removed),
    ] {
        list(
            texts
                .iter()
                .map(|text| format!("{what:<9} {}", excerpt(text))),
            MOST,
        );
    }
    let changes = tally(&[
        (report.added.len(), "new"),
        (report.edited.len(), "edited"),
        (report.restored.len(), "restored"),
        (report.removed.len(), "obsolete"),
        (report.annotated, "with a new id, place, note or TODO"),
        (report.accepted.len(), "accepted"),
    ]);
    if options.is_dry_run {
        result(format!(
            "locale.yaml is out of date: {changes}. Run `dragoman sync`.\n"
        ));
    } else {
        result(format!("Synced locale.yaml: {changes}.\n"));
        if report.marked > 0 {
            result(format!(
                "Hidden from players until reviewed: {}. If you only fixed typos, run `dragoman sync --accept`.\n",
                count(report.marked, "translation")
            ));
        }
    }
    Ok(failure_if(options.is_dry_run))
}

pub(super) fn check(
    assets: &Assets,
    language: Option<&str>,
    is_strict: bool,
    json: bool,
) -> Result<ExitCode> {
    let check::Report {
        problems,
        languages,
        ..
    } = with_progress("reading the game", |stage| {
        check::run(assets, language, stage)
    })?;
    let errors = problems
        .0
        .iter()
        .filter(|problem| problem.is_error())
        .count();
    let warnings = problems.0.len() - errors;
    if json {
        #[derive(serde::Serialize)]
        struct Findings<A, B> {
            errors: usize,
            warnings: usize,
            problems: A,
            languages: B,
        }
        let findings = Findings {
            errors,
            warnings,
            problems: &problems.0,
            languages: &languages,
        };
        result(serde_json::to_string_pretty(&findings).unwrap_or_default() + "\n");
    } else {
        output::styled(output::report(&problems));
        result(format!(
            "{}, {}.\n",
            count(errors, "error"),
            count(warnings, "warning")
        ));
        if !languages.is_empty() {
            result(format!("\n{}", progress_table(&languages)));
        }
    }
    Ok(failure_if(errors > 0 || (is_strict && warnings > 0)))
}

pub(super) fn export(
    assets: &Assets,
    folder: &Path,
    file: &Path,
    options: &export::Options,
) -> Result<()> {
    let report = with_progress("exporting", |_| {
        export::run(assets, folder, file, options, &mut UserFolders)
    })?;
    output::problems(&report.warnings);
    let languages: Vec<&str> = report.languages.iter().map(|id| id.as_str()).collect();
    let languages = if languages.is_empty() {
        "any language".to_owned()
    } else {
        languages.join(", ")
    };
    result(format!(
        "Wrote {} for {languages} to {}.\n",
        count(report.lines, "line"),
        file.display()
    ));
    Ok(())
}

pub(super) fn import(
    assets: &Assets,
    folder: &Path,
    file: &Path,
    options: &import::Options,
) -> Result<ExitCode> {
    let report = with_progress("importing", |_| {
        import::run(assets, folder, file, options, &mut UserFolders)
    })?;
    output::problems(&report.problems);
    let describe = |change: &Change| {
        let (base, after) = (excerpt(&change.base), excerpt(&change.after));
        let what = match change.kind {
            ChangeKind::New => format!("new       {base} → {after}"),
            // In full, since this is the last that is seen of it.
            ChangeKind::Changed => {
                format!("changed   {base} → {after}, which was “{}”", change.before)
            }
            ChangeKind::Accepted => format!("accepted  {base} → {after}"),
            ChangeKind::Flagged => format!("flagged   {base} → {after}"),
        };
        format!(
            "{}  {what}{}",
            report.languages[change.language],
            if change.is_under_review {
                " (under review)"
            } else {
                ""
            }
        )
    };
    let (changed, others): (Vec<&Change>, Vec<&Change>) = report
        .changes
        .iter()
        .partition(|change| change.kind == ChangeKind::Changed);
    list(
        others.into_iter().map(describe),
        if options.is_dry_run { usize::MAX } else { MOST },
    );
    list(changed.into_iter().map(describe), usize::MAX);

    for (index, id) in report.languages.iter().enumerate() {
        let number = |is_counted: &dyn Fn(&Change) -> bool| {
            report
                .changes
                .iter()
                .filter(|change| change.language == index && is_counted(change))
                .count()
        };
        let shown = |kind: ChangeKind| {
            number(&|change| change.kind == kind && !change.is_under_review && !change.is_obsolete)
        };
        let changes = tally(&[
            (shown(ChangeKind::New), "new"),
            (shown(ChangeKind::Changed), "changed"),
            (shown(ChangeKind::Accepted), "accepted"),
            (
                number(&|change| change.is_under_review && !change.is_obsolete),
                "under review",
            ),
            (number(&|change| change.is_obsolete), "obsolete"),
        ]);
        result(format!(
            "{id}{}: {changes}.\n",
            if report.new_languages.contains(id) {
                " (a new language)"
            } else {
                ""
            }
        ));
    }
    let rest = [
        (report.added, "added to locale.yaml"),
        (
            report.waiting,
            "still under review, until edited or given the status `ok`",
        ),
        (report.unchanged, "already the same"),
        (report.stale, "left as the game has them, which is newer"),
        (report.unmatched, "not matched"),
        (report.conflicts(), "in conflict"),
    ];
    if rest.iter().any(|&(number, _)| number > 0) {
        result(format!("Besides: {}.\n", tally(&rest)));
    }
    if options.is_dry_run {
        result("This was a dry run: nothing was written.\n");
    }
    Ok(failure_if(report.conflicts() > 0))
}

pub(super) fn voice(
    assets: Assets,
    folder: &Path,
    out: &Path,
    language: Option<&str>,
    accepts: bool,
) -> Result<()> {
    let report = with_progress("writing scripts", |_| {
        let (game, catalog) = rayon::join(
            || script::compile_leniently(&assets),
            || read_catalog(&assets),
        );
        let ((game, _), catalog) = (game?, catalog?);
        let language = language.map_or(Ok(LanguageIndex::BASE), |id| {
            catalog.languages().require(id)
        })?;
        voice::run(
            folder,
            &Project::new(assets, Arc::new(game), Arc::new(catalog)),
            language,
            out,
            accepts,
        )
    })?;
    for (actor, page, lines) in &report.scripts {
        result(format!(
            "{actor}: {} in {} and .xlsx\n",
            count(*lines, "line"),
            page.display()
        ));
    }
    for (what, takes) in [("missing", &report.missing), ("outdated", &report.outdated)] {
        list(
            takes
                .iter()
                .map(|(name, text)| format!("{what:<9} {name}  {}", excerpt(text))),
            if what == "missing" { MOST } else { usize::MAX },
        );
    }
    list(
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
    result(format!(
        "{}: {} recorded, {missing} missing, {outdated} outdated, {orphaned} orphaned.\n",
        report.folder, report.recorded
    ));
    if report.untranslated > 0 {
        result(format!(
            "Left out, as untranslated or under review: {}.\n",
            count(report.untranslated, "line")
        ));
    }
    Ok(())
}
