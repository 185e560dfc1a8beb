//! CSV and TSV.

use super::grid::{Grid, MAX_COLUMNS, Table, guarded};
use super::sheet::HEADER_WITHIN;
use crate::diagnostic::{Diagnostic, Place, Result, Source};

/// With a byte-order mark, without which Excel does not take it for UTF-8.
pub(super) fn write(grid: &Grid<'_>, separator: u8) -> Result<Vec<u8>> {
    let write = || -> std::io::Result<Vec<u8>> {
        let mut builder = csv::WriterBuilder::new();
        // Quotes around everything keep a spreadsheet that expects semicolons from splitting a text.
        let quoting = if separator == b',' {
            csv::QuoteStyle::Always
        } else {
            csv::QuoteStyle::Necessary
        };
        builder
            .delimiter(separator)
            .terminator(csv::Terminator::CRLF)
            .quote_style(csv::QuoteStyle::Necessary);
        let mut header = builder.from_writer(Vec::from("\u{feff}"));
        header.write_record(grid.columns.iter().map(|column| &column.heading))?;
        let mut writer = builder
            .quote_style(quoting)
            .from_writer(header.into_inner().map_err(|error| error.into_error())?);
        for row in &grid.rows {
            row.iter()
                .try_for_each(|text| writer.write_field(guarded(text).as_bytes()))?;
            writer.write_record(None::<&[u8]>)?;
        }
        writer.into_inner().map_err(|error| error.into_error())
    };
    write().map_err(|error| {
        Diagnostic::error(
            "unwritable-file",
            format!("the sheet cannot be made: {error}"),
        )
        .into()
    })
}

/// The separator is whichever gives a row that `is_header`.
pub(super) fn read(
    source: &Source,
    usual: u8,
    is_header: impl Fn(&[String]) -> bool,
) -> Result<Table> {
    let has_header = |&separator: &u8| {
        rows(source, separator, true)
            .take(HEADER_WITHIN)
            .any(|(_, cells)| is_header(&cells))
    };
    let separator = [usual, b',', b';', b'\t', b'|']
        .into_iter()
        .find(has_header)
        .unwrap_or(usual);
    // In a file typed as `en, fr`, the space after each separator is no part of the text.
    let header = rows(source, separator, true)
        .take(HEADER_WITHIN)
        .find(|(_, cells)| is_header(cells));
    let is_spaced =
        header.is_some_and(|(_, cells)| cells[1..].iter().all(|cell| cell.starts_with(' ')));
    let tightened =
        is_spaced.then(|| Source::new(&source.name, tighten(&source.text, separator.into())));
    let source = tightened.as_ref().unwrap_or(source);
    let fault = stray_quote(source.text.as_bytes(), separator);
    match fault {
        // Some programs write tab-separated text with no quoting at all.
        Some(at) if separator != b'\t' => {
            let problem = Diagnostic::error(
                "bad-sheet",
                "the quotes of this cell do not close where the cell ends",
            );
            let hint = "put the whole cell in quotes, and double each quote inside it";
            Err(problem
                .at(Place::line(&source.name, source.line_of(at)))
                .hint(hint)
                .into())
        }
        _ => Ok(Table {
            rows: rows(source, separator, fault.is_none()).collect(),
            can_shift: true,
            ..Table::default()
        }),
    }
}

fn rows(
    source: &Source,
    separator: u8,
    has_quoting: bool,
) -> impl Iterator<Item = (usize, Vec<String>)> {
    let text = source.text.as_bytes();
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .quoting(has_quoting)
        .from_reader(text);
    // It is valid UTF-8 in memory, of any width, so no record can fail.
    reader.into_records().flatten().map(move |record| {
        let start = record
            .position()
            .map_or(0, |position| position.byte() as usize);
        let breaks = text[start..]
            .iter()
            .take_while(|byte| matches!(byte, b'\r' | b'\n'))
            .count();
        (
            source.line_of(start + breaks),
            record.iter().take(MAX_COLUMNS).map(str::to_owned).collect(),
        )
    })
}

/// `text` without the spaces that follow a separator outside quotes.
fn tighten(text: &str, separator: char) -> String {
    let (mut is_quoted, mut is_cell_start) = (false, false);
    let is_kept = |&c: &char| {
        is_quoted ^= c == '"';
        is_cell_start = !is_quoted && (c == separator || (is_cell_start && c == ' '));
        !(is_cell_start && c == ' ')
    };
    text.chars().filter(is_kept).collect()
}

/// Where a quoted cell starts that does not end at its closing quote. The `csv` crate would
/// drop its quotes, or take all the rows after it into that one cell, without a sound.
fn stray_quote(text: &[u8], separator: u8) -> Option<usize> {
    let is_edge = |byte: Option<&u8>| {
        byte.is_none_or(|&byte| byte == separator || matches!(byte, b'\r' | b'\n'))
    };
    let mut quotes = memchr::memchr_iter(b'"', text);
    while let Some(open) =
        quotes.find(|&at| is_edge(at.checked_sub(1).and_then(|before| text.get(before))))
    {
        loop {
            match quotes.next().map(|at| text.get(at + 1)) {
                Some(Some(b'"')) => _ = quotes.next(),
                Some(next) if is_edge(next) => break,
                _ => return Some(open),
            }
        }
    }
    None
}
