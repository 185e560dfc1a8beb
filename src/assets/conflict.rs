//! The markers that git leaves in a file that it could not merge.

use crate::diagnostic::{Diagnostic, Result, Source};

/// Starts the line that opens a conflict.
pub const OPENING: &str = "<<<<<<<";

/// Fails if `source` has conflict markers.
pub fn refuse_conflicts(source: &Source) -> Result<()> {
    let text = source.text.as_bytes();
    let starts_line = |&at: &usize| at == 0 || text[at - 1] == b'\n';
    let Some(at) = memchr::memmem::find_iter(text, OPENING).find(starts_line) else {
        return Ok(());
    };
    let is_authors = source.name.starts_with("data/") && !source.name.starts_with("data/voice/");
    let hint = if is_authors {
        "keep the lines that you want and delete the markers, and then run `dragoman sync`"
    } else {
        "run `dragoman sync`, which resolves them"
    };
    let problem = Diagnostic::error("merge-conflict", "this file has git's conflict markers");
    Err(problem
        .at(source.place(at..at + OPENING.len()))
        .hint(hint)
        .into())
}
