//! The latest rewording of each line. With it, a translation that was made for the text just before is
//! told from one that was made for an older text.

use std::collections::BTreeSet;

use super::{digest, has_markers, records};

const HEADING: &str =
    "# Written by dragoman: hashes of each reworded line's text, and of the one before it.\n";

#[derive(Debug, Default)]
pub struct Edits {
    /// The lines of the file: a line's id, the hash of its text, and the hash of the text before.
    rows: BTreeSet<String>,
    pub(super) is_changed: bool,
}

impl Edits {
    pub(super) fn parse(text: &str) -> Self {
        Self {
            rows: records(text).map(str::to_owned).collect(),
            is_changed: has_markers(text),
        }
    }

    fn starting_with(&self, start: String) -> impl Iterator<Item = &String> {
        let later = self.rows.range(start.clone()..);
        later.take_while(move |row| row.starts_with(&start))
    }

    pub fn record(&mut self, line_id: &str, was: &str, now: &str) {
        let earlier: Vec<String> = self.starting_with(format!("{line_id} ")).cloned().collect();
        earlier.iter().for_each(|row| _ = self.rows.remove(row));
        self.rows
            .insert(format!("{line_id} {} {}", digest(now), digest(was)));
        self.is_changed = true;
    }

    /// Whether `was` is the text that the line had just before `now`. `None` if that is not recorded.
    pub fn came_from(&self, line_id: &str, was: &str, now: &str) -> Option<bool> {
        let rows = self.starting_with(format!("{line_id} {} ", digest(now)));
        rows.map(|row| row.ends_with(&digest(was).to_string()))
            .max()
    }

    pub(super) fn to_text(&self) -> String {
        let rows = self.rows.iter().flat_map(|row| [row, "\n"]);
        [HEADING].into_iter().chain(rows).collect()
    }
}
