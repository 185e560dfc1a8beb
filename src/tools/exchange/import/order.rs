//! Notices a sheet in which one column has been sorted without the others.

use foldhash::HashSet;

use crate::diagnostic::{Diagnostic, Result};
use crate::locale::Digest;
use crate::tools::exchange::document::Document;
use crate::tools::exchange::excerpt;
use crate::tools::history::digest;

/// Two translations may well have been swapped on purpose.
const FEWEST_MOVED: usize = 3;

/// Fails if most of what was edited in a language is what other edited rows were exported with.
/// `name` is what messages call the file.
pub(super) fn refuse_shifted(document: &Document, name: &str) -> Result<()> {
    for (target, id) in document.targets.iter().enumerate() {
        let (mut vacated, mut edited) = (HashSet::default(), Vec::new());
        for row in &document.rows {
            let exported = row.stamp.as_ref().and_then(|stamp| stamp.exported(id));
            let cell = row.cells.iter().find(|cell| cell.target == target);
            if let Some((exported, cell)) = exported.zip(cell)
                && !exported.is(&cell.text)
            {
                vacated.extend(Digest::parse(exported.hash));
                edited.extend((!cell.is_blank()).then_some((row, &cell.text)));
            }
        }
        let all = edited.len();
        edited.retain(|(_, text)| vacated.contains(&digest(text)));
        if edited.len() >= FEWEST_MOVED && edited.len() * 2 > all {
            let (row, text) = edited[0];
            let message = format!(
                "{} {id} translations have moved to other rows, such as {} to {}",
                edited.len(),
                excerpt(text),
                excerpt(&row.base)
            );
            let hint = "nothing was imported; if one column was sorted or shifted without the others, \
                        undo that, and if this is meant, add --overwrite";
            let problem = Diagnostic::error("shifted-column", message).at(row.place(name));
            return Err(problem.hint(hint).into());
        }
    }
    Ok(())
}
