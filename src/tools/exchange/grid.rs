//! Rows and columns of text, on their way into a sheet or out of one.

use std::borrow::Cow;

use crate::locale::LanguageId;

/// Cells further right than this are not read.
pub(super) const MAX_COLUMNS: usize = 1024;

pub struct Column {
    pub heading: String,
    /// In characters.
    pub width: u16,
    pub is_right_to_left: bool,
    /// Whether it is there only for reference, and is set in grey.
    pub is_quiet: bool,
}

impl Column {
    pub fn narrow(heading: &str, width: u16) -> Self {
        Self {
            heading: heading.to_owned(),
            width,
            is_right_to_left: false,
            is_quiet: true,
        }
    }

    pub fn text(heading: &str, language: &LanguageId) -> Self {
        Self {
            heading: heading.to_owned(),
            width: 48,
            is_right_to_left: language.is_right_to_left(),
            is_quiet: false,
        }
    }
}

/// A sheet to write.
pub struct Grid<'a> {
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Cow<'a, str>>>,
}

/// A sheet that was read.
#[derive(Default)]
pub(super) struct Table {
    /// The name of its tab, in a workbook that has several.
    pub tab: Option<String>,
    /// Each with its number.
    pub rows: Vec<(usize, Vec<String>)>,
    /// The row and column of each cell that a spreadsheet has turned into a date or an error.
    pub mangled: Vec<(usize, usize)>,
    /// Whether a stray separator in a text would have shifted the cells after it.
    pub can_shift: bool,
}

/// Whether a spreadsheet that opens `text` from a CSV file would run it or turn it into a value.
fn is_risky(text: &str) -> bool {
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

/// `text` behind the apostrophe that keeps a spreadsheet from reading anything into it.
pub(super) fn guarded(text: &str) -> Cow<'_, str> {
    if is_risky(text.trim_start_matches('\'')) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

/// The reverse of [`guarded`].
pub(super) fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'')
        .filter(|rest| is_risky(rest.trim_start_matches('\'')))
        .unwrap_or(text)
}
