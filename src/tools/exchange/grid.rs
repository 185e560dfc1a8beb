//! A sheet as plain rows and columns of text, which XLSX, CSV and TSV all share, and the escaping
//! that keeps a spreadsheet from taking a text for a formula.

use std::borrow::Cow;

use crate::locale::LanguageId;

/// Cells further right than this are not read.
pub(super) const MAX_COLUMNS: usize = 1024;

/// The heading and look of a column to write.
pub struct Column {
    pub heading: String,
    /// The width in characters.
    pub width: u16,
    pub is_right_to_left: bool,
    /// Whether the column is only there for reference. Such a column is set in grey.
    pub is_reference: bool,
}

impl Column {
    /// Returns a column of information for the reader, such as an id or a note.
    pub fn reference(heading: &str, width: u16) -> Self {
        Self {
            heading: heading.to_owned(),
            width,
            is_right_to_left: false,
            is_reference: true,
        }
    }

    /// Returns a wide column for text in `language`, in that language's direction.
    pub fn text(heading: &str, language: &LanguageId) -> Self {
        Self {
            heading: heading.to_owned(),
            width: 48,
            is_right_to_left: language.is_right_to_left(),
            is_reference: false,
        }
    }
}

/// A sheet to write.
pub struct OutputSheet<'a> {
    pub columns: Vec<Column>,
    /// The rows under the headings, each with a cell for each of `columns`.
    pub rows: Vec<Vec<Cow<'a, str>>>,
}

/// A sheet that was read.
#[derive(Default)]
pub(super) struct InputSheet {
    /// The name of the sheet's tab, in a workbook that has several.
    pub tab: Option<String>,
    /// Each row as its number, counted from 1, and its cells.
    pub rows: Vec<(usize, Vec<String>)>,
    /// The row and column of each cell that a spreadsheet has turned into a date or an error.
    pub converted_cells: Vec<(usize, usize)>,
    /// Whether the sheet is delimited text, in which a stray separator shifts the cells after it.
    pub is_delimited: bool,
}

/// Whether a spreadsheet that opens `text` from a CSV file would run it as a formula, or turn it
/// into a number, a date or a truth value.
fn needs_escape(text: &str) -> bool {
    let is_value = !text.contains(|c: char| c.is_alphabetic() && !matches!(c, 'e' | 'E'))
        && text.contains(|c: char| c.is_ascii_digit());
    let is_truth = ["true", "false"]
        .iter()
        .any(|word| word.eq_ignore_ascii_case(text));
    text.trim_start_matches(' ')
        .starts_with(['=', '+', '-', '@', '\t', '\r'])
        || is_value
        || is_truth
}

/// Puts an apostrophe before `text` if a spreadsheet would not otherwise keep it as text. Such a
/// text that already starts with apostrophes gets one more, so that the escape can be undone.
pub(super) fn escape_formula(text: &str) -> Cow<'_, str> {
    if needs_escape(text.trim_start_matches('\'')) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

/// Removes the apostrophe that [`escape_formula`] adds. Any other apostrophe stays.
pub(super) fn unescape_formula(text: &str) -> &str {
    text.strip_prefix('\'')
        .filter(|rest| needs_escape(rest.trim_start_matches('\'')))
        .unwrap_or(text)
}
