//! Detects a sheet in which one column was sorted or shifted without the others. Importing it would
//! put translations on the wrong lines.
//!
//! Each exported row carries a hash of the translation that it was exported with. A text whose hash
//! belongs to another row has moved.

use foldhash::HashSet;

use crate::diagnostic::{Diagnostic, Result};
use crate::locale::Digest;
use crate::tools::exchange::document::Document;
use crate::tools::exchange::excerpt;
use crate::tools::history::digest;

/// The fewest moved translations that count as a shift. Two may well have been swapped on purpose.
const FEWEST_MOVED: usize = 3;

/// Fails if most of the edited cells of a language hold texts that other edited rows were exported
/// with. `name` is what messages call the file.
pub(super) fn refuse_shifted(document: &Document, name: &str) -> Result<()> {
    for (target, id) in document.targets.iter().enumerate() {
        // `vacated` has the hashes of the exported texts that are no longer in their own rows.
        let (mut vacated, mut edited) = (HashSet::default(), Vec::new());
        for row in &document.rows {
            let exported = row.exported(id);
            let cell = row.cells.iter().find(|cell| cell.target == target);
            if let Some((exported, cell)) = exported.zip(cell)
                && !exported.has_text(&cell.text)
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
