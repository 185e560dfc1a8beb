//! Reads a game from format 1 of a pack (a compiled game in one file), which release 0.1.0 wrote.
//!
//! Format 1 differs from format 2 in two ways:
//!
//! - It stores a struct as a list of its fields, with no names. Serde reads that by position into
//!   the structs of format 2, whose fields are in the same order.
//! - It stores the lines one by one, and not by column.
//!
//! `tests/all/stored.rs` opens a format 1 pack that has every operation and a different value in
//! every field. So it fails if a stored struct is reordered without keeping its old form here.

use super::convert::Table;
use super::lines;

/// The lines of a game as format 1 stores them.
#[derive(serde::Deserialize)]
pub(super) struct Lines(Table<lines::Line>);

impl From<Lines> for lines::Lines {
    fn from(Lines(table): Lines) -> Self {
        let mut columns = Self::default();
        for line in table.values {
            columns.push(line);
        }
        columns
    }
}
