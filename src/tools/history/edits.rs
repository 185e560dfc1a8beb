//! The file `locale.history/edits.txt`, which records the latest rewording of each line.
//!
//! Rewording a line's *base text*, the original, hides its translations until they are reviewed.
//! `sync --accept-line` declares that they still fit, but only across the latest edit. It uses this
//! file to tell a translation that was made for the previous base text from one that was made for
//! an older text.

use std::collections::BTreeSet;

use super::{data_lines, digest, has_markers};

/// The comment that the file starts with.
const HEADING: &str =
    "# Written by dragoman: hashes of each reworded line's text, and of the one before it.\n";

/// The latest rewording of each line, as hashes of the two base texts.
#[derive(Debug, Default)]
pub struct Edits {
    /// The lines of the file. Each has a line's id, the hash of its text, and the hash of the text
    /// before. A git merge can leave several for one id.
    rows: BTreeSet<String>,
    /// Whether the file has new rows, or has conflict markers to remove.
    pub(super) needs_writing: bool,
}

impl Edits {
    /// Reads the text of the file. If it has a merge conflict, the rows of both sides are kept.
    pub(super) fn parse(text: &str) -> Self {
        Self {
            rows: data_lines(text).map(str::to_owned).collect(),
            needs_writing: has_markers(text),
        }
    }

    /// Returns the rows that begin with `start`.
    fn starting_with(&self, start: String) -> impl Iterator<Item = &String> {
        let later = self.rows.range(start.clone()..);
        later.take_while(move |row| row.starts_with(&start))
    }

    /// Records that the line's text has changed from `was` to `now`, in place of any earlier edit.
    pub fn record(&mut self, line_id: &str, was: &str, now: &str) {
        let earlier: Vec<String> = self.starting_with(format!("{line_id} ")).cloned().collect();
        for row in &earlier {
            self.rows.remove(row);
        }
        self.rows
            .insert(format!("{line_id} {} {}", digest(now), digest(was)));
        self.needs_writing = true;
    }

    /// Returns whether `was` is the text that the line had just before `now`, or `None` if no edit
    /// that led to `now` is recorded.
    pub fn is_previous_text(&self, line_id: &str, was: &str, now: &str) -> Option<bool> {
        let rows = self.starting_with(format!("{line_id} {} ", digest(now)));
        rows.map(|row| row.ends_with(&digest(was).to_string()))
            .max()
    }

    /// Returns the text of the file.
    pub(super) fn to_text(&self) -> String {
        let rows = self.rows.iter().flat_map(|row| [row, "\n"]);
        [HEADING].into_iter().chain(rows).collect()
    }
}
