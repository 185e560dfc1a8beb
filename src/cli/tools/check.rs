//! `dragoman check`: prints every problem of a game, and how far each language is translated.

use std::process::ExitCode;

use super::output::{self, Format, failure_if, pluralize, print, with_progress};
use super::text::format_progress_table;
use crate::assets::Assets;
use crate::diagnostic::{Diagnostic, Result};
use crate::tools::check;
use crate::tools::progress::Progress;

/// The flags of `check`.
pub(super) struct Options {
    /// The id of a language. What concerns only the others is left out.
    pub language: Option<String>,
    /// Whether warnings make the check fail, as errors do.
    pub is_strict: bool,
    pub format: Format,
}

/// What `check --json` prints.
#[derive(serde::Serialize)]
struct JsonReport<'a> {
    errors: usize,
    warnings: usize,
    problems: &'a [Diagnostic],
    languages: &'a [Progress],
}

/// Checks the game and prints the report. Returns a failure status if the check fails.
pub(super) fn run(assets: &Assets, options: &Options) -> Result<ExitCode> {
    let check::Report {
        problems,
        languages,
        ..
    } = with_progress("reading the game", |stage| {
        check::run(assets, options.language.as_deref(), stage)
    })?;
    let errors = problems
        .0
        .iter()
        .filter(|problem| problem.is_error())
        .count();
    let warnings = problems.0.len() - errors;
    match options.format {
        Format::Json => {
            let report = JsonReport {
                errors,
                warnings,
                problems: &problems.0,
                languages: &languages,
            };
            print(serde_json::to_string_pretty(&report).unwrap_or_default() + "\n");
        }
        Format::Text => {
            output::print_styled(output::format_problems(&problems));
            print(format!(
                "{}, {}.\n",
                pluralize(errors, "error"),
                pluralize(warnings, "warning")
            ));
            if !languages.is_empty() {
                print(format!("\n{}", format_progress_table(&languages)));
            }
        }
    }
    Ok(failure_if(
        errors > 0 || (options.is_strict && warnings > 0),
    ))
}
