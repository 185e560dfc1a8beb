//! Reads and writes sheets as delimited text: CSV and TSV. What the columns mean is left to
//! [`super::sheet`].

use super::grid::{InputSheet, MAX_COLUMNS, OutputSheet, escape_formula};
use super::sheet::HEADER_SEARCH_ROWS;
use crate::diagnostic::{Diagnostic, Place, Result, Source};

/// What a double quote means in the text that is read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quoting {
    /// Quotes enclose a cell, and a quote inside the cell is doubled.
    Csv,
    /// A quote is a character like any other.
    Literal,
}

/// Returns `sheet` as delimited text. It starts with a byte-order mark, without which Excel does
/// not read it as UTF-8.
pub(super) fn write(sheet: &OutputSheet<'_>, separator: u8) -> Result<Vec<u8>> {
    let write = || -> std::io::Result<Vec<u8>> {
        let mut builder = csv::WriterBuilder::new();
        // With every cell in quotes, a spreadsheet that expects semicolons cannot split a text.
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
        header.write_record(sheet.columns.iter().map(|column| &column.heading))?;
        let mut writer = builder
            .quote_style(quoting)
            .from_writer(header.into_inner().map_err(|error| error.into_error())?);
        for row in &sheet.rows {
            row.iter()
                .try_for_each(|text| writer.write_field(escape_formula(text).as_bytes()))?;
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

/// Splits `source` into rows and cells. To find the separator, it tries `default_separator` and
/// then the other usual ones, until one gives a row that `is_header` accepts as the column
/// headings.
pub(super) fn read(
    source: &Source,
    default_separator: u8,
    is_header: impl Fn(&[String]) -> bool,
) -> Result<InputSheet> {
    let has_header = |&separator: &u8| {
        rows(source, separator, Quoting::Csv)
            .take(HEADER_SEARCH_ROWS)
            .any(|(_, cells)| is_header(&cells))
    };
    let separator = [default_separator, b',', b';', b'\t', b'|']
        .into_iter()
        .find(has_header)
        .unwrap_or(default_separator);
    // In a file typed as `en, fr`, the space after each separator is not part of the text.
    let header = rows(source, separator, Quoting::Csv)
        .take(HEADER_SEARCH_ROWS)
        .find(|(_, cells)| is_header(cells));
    let is_spaced =
        header.is_some_and(|(_, cells)| cells[1..].iter().all(|cell| cell.starts_with(' ')));
    let trimmed = is_spaced.then(|| {
        Source::new(
            &source.name,
            trim_cell_starts(&source.text, separator.into()),
        )
    });
    let source = trimmed.as_ref().unwrap_or(source);
    let quoting = match find_stray_quote(source.text.as_bytes(), separator) {
        None => Quoting::Csv,
        // Some programs write tab-separated text with no quoting at all.
        Some(_) if separator == b'\t' => Quoting::Literal,
        Some(at) => {
            let problem = Diagnostic::error(
                "bad-sheet",
                "the quotes of this cell do not close where the cell ends",
            );
            let hint = "put the whole cell in quotes, and double each quote inside it";
            return Err(problem
                .at(Place::line(&source.name, source.line_of(at)))
                .hint(hint)
                .into());
        }
    };
    Ok(InputSheet {
        rows: rows(source, separator, quoting).collect(),
        is_delimited: true,
        ..InputSheet::default()
    })
}

/// Returns each row of `source` as the line that it starts on and its cells.
fn rows(
    source: &Source,
    separator: u8,
    quoting: Quoting,
) -> impl Iterator<Item = (usize, Vec<String>)> {
    let text = source.text.as_bytes();
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .quoting(quoting == Quoting::Csv)
        .from_reader(text);
    // The text is valid UTF-8 in memory and rows may differ in width, so no record can fail.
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

/// Returns `text` without the spaces that follow a separator outside quotes.
fn trim_cell_starts(text: &str, separator: char) -> String {
    let (mut is_quoted, mut is_cell_start) = (false, false);
    let is_kept = |&c: &char| {
        is_quoted ^= c == '"';
        is_cell_start = !is_quoted && (c == separator || (is_cell_start && c == ' '));
        !(is_cell_start && c == ' ')
    };
    text.chars().filter(is_kept).collect()
}

/// Returns the offset of the first quoted cell that does not end at its closing quote. The `csv`
/// crate would silently drop its quotes, or take all the later rows into that one cell.
fn find_stray_quote(text: &[u8], separator: u8) -> Option<usize> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stray_quote_is_found_where_its_cell_starts() {
        for (text, start) in [
            (r#"a,"b, ""c""",d"#, None),
            ("\"two\nlines\",\"\"\r\n", None),
            (r#"a 5" nail,b"#, None),
            (r#"a,"Stop" he said,c"#, Some(2)),
            ("\"a\",\"never closed\nb,c", Some(4)),
        ] {
            assert_eq!(find_stray_quote(text.as_bytes(), b','), start, "{text}");
        }
    }

    #[test]
    fn spaces_after_a_separator_are_trimmed_only_outside_quotes() {
        assert_eq!(
            trim_cell_starts(r#"a b,  c, "d, e""#, ','),
            r#"a b,c,"d, e""#
        );
    }
}
