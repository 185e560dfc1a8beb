//! `dragoman export`: writes the game's lines to a file for a translator, and prints a summary.

use std::path::Path;

use super::output::{self, pluralize, print, with_progress};
use crate::assets::Assets;
use crate::diagnostic::Result;
use crate::tools::exchange::export;

/// Exports the game's lines to `file`. `folder` is where the game's text is kept.
pub(super) fn run(
    assets: &Assets,
    folder: &Path,
    file: &Path,
    options: &export::Options,
) -> Result<()> {
    let report = with_progress("exporting", |_| export::run(assets, folder, file, options))?;
    output::print_problems(&report.warnings);
    let languages: Vec<&str> = report.languages.iter().map(|id| id.as_str()).collect();
    let languages = if languages.is_empty() {
        "any language".to_owned()
    } else {
        languages.join(", ")
    };
    print(format!(
        "Wrote {} for {languages} to {}.\n",
        pluralize(report.lines, "line"),
        file.display()
    ));
    Ok(())
}
