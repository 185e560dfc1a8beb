//! What `check`, `export` and `voice` print.

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use super::output::{self, MOST_LISTED, count, failure_if, list, result, with_progress};
use super::reading::progress_table;
use crate::assets::Assets;
use crate::diagnostic::Result;
use crate::locale::{Catalog, LanguageIndex};
use crate::project::Project;
use crate::script;
use crate::tools::edit::WriteLock;
use crate::tools::exchange::{excerpt, export};
use crate::tools::{check, voice};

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
    let report = with_progress("exporting", |_| export::run(assets, folder, file, options))?;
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

pub(super) fn voice(
    assets: Assets,
    folder: &Path,
    out: &Path,
    language: Option<&str>,
    accepts: bool,
) -> Result<()> {
    let report = with_progress("writing scripts", |_| {
        let _lock = WriteLock::take(folder)?;
        let (game, catalog) = rayon::join(
            || script::compile_leniently(&assets),
            || Catalog::read(&assets),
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
            if what == "missing" {
                MOST_LISTED
            } else {
                usize::MAX
            },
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
