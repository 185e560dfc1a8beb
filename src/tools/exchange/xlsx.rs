//! Reads and writes sheets as Excel workbooks. What the columns mean is left to [`super::sheet`].

use std::io::{Cursor, Read};

use calamine::{DataRef, Reader, Xlsx};
use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, Workbook, XlsxError};

use super::grid::{Column, InputSheet, MAX_COLUMNS, OutputSheet, escape_formula, unescape_formula};
use crate::diagnostic::{Diagnostic, Place, Result};

/// The most that a workbook may take once it is unzipped, so that a small file cannot fill memory.
const MAX_UNPACKED_BYTES: u64 = 512 << 20;

/// Returns a workbook with `grid` as its one tab, under a frozen header row with filters.
pub fn write(grid: &OutputSheet<'_>) -> Result<Vec<u8>> {
    let write = || -> std::result::Result<Vec<u8>, XlsxError> {
        let mut workbook = Workbook::new();
        let sheet = workbook.add_worksheet().set_name("Lines")?;
        let heading = Format::new()
            .set_bold()
            .set_background_color("#E8E4F4")
            .set_border_bottom(FormatBorder::Thin);
        for (number, column) in (0..).zip(&grid.columns) {
            // Whole columns are formatted as text, so that what a translator types stays text.
            sheet
                .set_column_format(number, &format_of(column))?
                .set_column_width(number, column.width)?;
            sheet.write_string_with_format(0, number, &column.heading, &heading)?;
        }
        for (row, cells) in (1..).zip(&grid.rows) {
            for (column, text) in (0..).zip(cells).filter(|(_, text)| !text.is_empty()) {
                // A text cell needs no escape, unless import would strip its own apostrophe.
                sheet.write_string(
                    row,
                    column,
                    if unescape_formula(text) == text {
                        text.clone()
                    } else {
                        escape_formula(text)
                    },
                )?;
            }
        }
        sheet.set_freeze_panes(
            1,
            2.min(
                grid.columns
                    .iter()
                    .take_while(|column| column.is_reference)
                    .count() as u16
                    + 1,
            ),
        )?;
        sheet.autofilter(
            0,
            0,
            grid.rows.len() as u32,
            grid.columns.len().saturating_sub(1) as u16,
        )?;
        workbook.save_to_buffer()
    };
    write().map_err(|error| {
        let hint = "a workbook holds a million rows, and 32,767 characters a cell; CSV and PO have no such limits";
        Diagnostic::error("unwritable-file", format!("the workbook cannot be made: {error}")).hint(hint).into()
    })
}

/// Returns the cell format for `column`. The `stamp` column holds hashes that only import reads, so
/// it is pale, and is cut off instead of wrapped.
fn format_of(column: &Column) -> Format {
    let format = Format::new()
        .set_num_format("@")
        .set_align(FormatAlign::Top);
    match column {
        Column { heading, .. } if heading == "stamp" => format
            .set_font_color("#999999")
            .set_align(FormatAlign::Fill),
        Column {
            is_reference: true, ..
        } => format.set_text_wrap().set_font_color("#555555"),
        Column {
            is_right_to_left: true,
            ..
        } => format
            .set_text_wrap()
            .set_reading_direction(2)
            .set_align(FormatAlign::Right),
        _ => format.set_text_wrap(),
    }
}

/// Returns every worksheet of the workbook `bytes`. `name` is what messages call the file.
pub(super) fn read(name: &str, bytes: &[u8]) -> Result<Vec<InputSheet>> {
    let refuse = |cause: &dyn std::fmt::Display| {
        let problem = Diagnostic::error(
            "bad-sheet",
            format!("this workbook cannot be read: {cause}"),
        );
        problem
            .at(Place::file(name))
            .hint("open it and save it again as .xlsx, with no password, or as CSV")
    };
    let archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| refuse(&error))?;
    let too_large = || format!("it unpacks to over {} MB", MAX_UNPACKED_BYTES >> 20);
    if archive
        .decompressed_size()
        .is_some_and(|size| size > MAX_UNPACKED_BYTES.into())
    {
        return Err(refuse(&too_large()).into());
    }
    let read = || -> std::result::Result<Vec<InputSheet>, Box<dyn std::error::Error>> {
        let mut workbook = Xlsx::new(Cursor::new(bytes))?;
        let is_grid = |sheet: &&calamine::Sheet| sheet.typ == calamine::SheetType::WorkSheet;
        let tabs: Vec<String> = workbook
            .sheets_metadata()
            .iter()
            .filter(is_grid)
            .map(|sheet| sheet.name.clone())
            .collect();
        // Many cells can share one stored text, so the size of the archive does not bound theirs.
        let (mut tables, mut bytes_held) = (Vec::new(), 0);
        for tab in &tabs {
            let mut table = InputSheet {
                tab: (tabs.len() > 1).then(|| tab.clone()),
                ..InputSheet::default()
            };
            let mut cells = workbook.worksheet_cells_reader(tab)?;
            while let Some(cell) = cells.next_cell()? {
                let (row, column) = cell.get_position();
                bytes_held += store_cell(
                    &mut table,
                    row as usize + 1,
                    column as usize,
                    cell.get_value(),
                );
                if bytes_held as u64 > MAX_UNPACKED_BYTES {
                    return Err(too_large().into());
                }
            }
            tables.push(table);
        }
        Ok(tables)
    };
    Ok(read().map_err(|error| refuse(&error))?)
}

/// Returns the comments on a workbook's cells, each with the number of its row. It skips what it
/// cannot parse, since [`read`] has already accepted the workbook.
pub(super) fn comments(bytes: &[u8]) -> Vec<(usize, String)> {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(bytes)) else {
        return Vec::new();
    };
    let mut found = Vec::new();
    for index in 0..archive.len() {
        let part = archive.by_index(index).ok();
        let part = part.filter(|part| part.name_raw().starts_with(b"xl/comments"));
        let xml = part.and_then(|part| std::io::read_to_string(part.take(MAX_UNPACKED_BYTES)).ok());
        let Some(Ok(tree)) = xml.as_deref().map(roxmltree::Document::parse) else {
            continue;
        };
        for comment in tree
            .descendants()
            .filter(|node| node.has_tag_name("comment"))
        {
            let cell = comment.attribute("ref").unwrap_or_default();
            let row = cell.trim_start_matches(char::is_alphabetic).parse();
            let runs = comment.descendants().filter(|node| node.has_tag_name("t"));
            let text: String = runs.filter_map(|run| run.text()).collect();
            let words: Vec<&str> = text.split_whitespace().collect();
            found.push((row.unwrap_or(1), words.join(" ")));
        }
    }
    found
}

/// Stores one cell in `table`, and returns the bytes of memory that this took. Cells must come row
/// by row.
fn store_cell(table: &mut InputSheet, row: usize, column: usize, value: &DataRef<'_>) -> usize {
    let text = match value {
        DataRef::Empty => return 0,
        DataRef::DateTime(_)
        | DataRef::DateTimeIso(_)
        | DataRef::DurationIso(_)
        | DataRef::Error(_) => {
            table.converted_cells.push((row, column));
            return 0;
        }
        DataRef::SharedString(text) => (*text).to_owned(),
        other => calamine::Data::from(other.clone()).to_string(),
    };
    if table.rows.last().is_none_or(|&(last, _)| last != row) {
        table.rows.push((row, Vec::new()));
    }
    let Some((_, cells)) = table.rows.last_mut().filter(|_| column < MAX_COLUMNS) else {
        return 0;
    };
    let (added, length) = ((column + 1).saturating_sub(cells.len()), text.len());
    cells.resize(cells.len() + added, String::new());
    cells[column] = text;
    added * size_of::<String>() + length
}
