//! Finds the conflict markers that git leaves in a file that it could not merge.

use std::collections::HashSet;

use crate::diagnostic::{Diagnostic, Result, Source};

/// The marker at the start of the line that opens a conflict.
pub const CONFLICT_OPENING: &str = "<<<<<<<";

/// Fails if `source` has conflict markers.
pub fn refuse_conflicts(source: &Source) -> Result<()> {
    let text = source.text.as_bytes();
    let starts_line = |&at: &usize| at == 0 || text[at - 1] == b'\n';
    let Some(at) = memchr::memmem::find_iter(text, CONFLICT_OPENING).find(starts_line) else {
        return Ok(());
    };
    // `dragoman sync` resolves the files that tools write, but not those that only the author does.
    let is_authors = source.name.starts_with("data/") && !source.name.starts_with("data/voice/");
    let hint = if is_authors {
        "keep the lines that you want and delete the markers, and then run `dragoman sync`"
    } else {
        "run `dragoman sync`, which resolves them"
    };
    let problem = Diagnostic::error("merge-conflict", "this file has git's conflict markers");
    Err(problem
        .at(source.place(at..at + CONFLICT_OPENING.len()))
        .hint(hint)
        .into())
}

/// Returns `text` with each conflict replaced by its first side. Any `#` comment that only the
/// other branch has is kept too, on a line of its own, so the file must have no `#` in its values.
pub fn keep_our_side(text: &str) -> String {
    /// The part of the file that a line is in.
    #[derive(Clone, Copy)]
    enum Part {
        /// Outside any conflict, or on its first side.
        Ours,
        /// After `|||||||`: the text that both branches started from.
        Ancestor,
        /// After `=======`: the other branch's side.
        Theirs,
    }
    let (mut part, mut kept) = (Part::Ours, String::new());
    let mut our_side = HashSet::new();
    for line in text.split_inclusive('\n') {
        let comment = line.find('#').map(|at| &line[at..]);
        match (line.get(..CONFLICT_OPENING.len()), part) {
            (Some(CONFLICT_OPENING), _) => our_side.clear(),
            (Some("|||||||"), _) => part = Part::Ancestor,
            (Some("======="), _) => part = Part::Theirs,
            (Some(">>>>>>>"), _) => part = Part::Ours,
            (_, Part::Ours) => {
                kept += line;
                our_side.extend(comment);
            }
            (_, Part::Theirs) => kept.extend(comment.filter(|comment| !our_side.contains(comment))),
            (_, Part::Ancestor) => {}
        }
    }
    kept
}
