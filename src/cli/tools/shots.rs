//! `dragoman shots`: takes a screenshot of every line of text where the game shows it, and prints
//! for each language how many overflow or lack glyphs.

use std::path::Path;

use super::output::{self, with_progress};
use crate::diagnostic::Result;
use crate::locale::LanguageIndex;
use crate::project::Project;
use crate::tools::shots;

/// Writes the pictures and their gallery page into `folder`, for the languages `language_ids`, or
/// for every language if that is empty.
pub(super) fn run(project: &Project, folder: &Path, language_ids: &[String]) -> Result<()> {
    let all = project.languages();
    let mut languages: Vec<_> = language_ids
        .iter()
        .map(|id| all.require(id))
        .collect::<Result<_>>()?;
    languages.extend(all.indices().filter(|_| language_ids.is_empty()));
    languages.sort();
    languages.dedup();
    let report = with_progress("finding the lines", |progress| {
        shots::run(project, &languages, folder, progress)
    })?;
    let row = |&language: &LanguageIndex| {
        let pictures = report
            .pictures
            .iter()
            .filter(|picture| picture.language == language)
            .map(|picture| &picture.shown);
        let overflowing = pictures.clone().filter(|shown| shown.overflows).count();
        let with_missing_glyphs = pictures
            .clone()
            .filter(|shown| !shown.missing.is_empty())
            .count();
        [
            all[language].id.to_string(),
            pictures.count().to_string(),
            overflowing.to_string(),
            with_missing_glyphs.to_string(),
            String::new(),
        ]
    };
    let header = ["language", "pictures", "overflow", "missing glyphs", ""].map(str::to_owned);
    output::print(output::format_table(
        &[header]
            .into_iter()
            .chain(languages.iter().map(row))
            .collect::<Vec<_>>(),
    ));
    if !report.unshown.is_empty() {
        output::print(format!(
            "\nNo way was found to {}; the page lists which.",
            output::pluralize(report.unshown.len(), "line")
        ));
    }
    output::print(format!(
        "\nOpen {} in a browser.\n",
        folder.join(shots::GALLERY).display()
    ));
    Ok(())
}
