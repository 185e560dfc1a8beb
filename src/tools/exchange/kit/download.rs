//! Reads the JSON file that the browser kit's Download button saves, which holds every line that a
//! volunteer has changed or confirmed.
//!
//! The *browser kit* is a web page, made by `export`, in which a volunteer translates a game.

use serde::Deserialize;

use super::STAND_IN_PREFIX;
use crate::diagnostic::{Diagnostic, Place, Result, Source};
use crate::tools::exchange::document::{Document, DocumentRow, FileStatus, TranslationCell};
use crate::tools::exchange::language::LanguageResolver;
use crate::tools::exchange::stamp::ExportStamp;

/// The contents of the file. `file.js` writes it.
#[derive(Deserialize)]
struct Download {
    /// The version of the format.
    dragoman_kit: u32,
    /// The id of the language that was translated into.
    language: String,
    lines: Vec<DownloadedLine>,
}

/// A line that the volunteer has changed or confirmed. All but `text`, `accepted` and `by` are as
/// in the kit where it was last edited.
#[derive(Default, Deserialize)]
#[serde(default)]
struct DownloadedLine {
    /// The line's `line_id`, or a stand-in that starts with `STAND_IN_PREFIX`.
    id: String,
    /// The original text.
    base: String,
    /// What tells the line apart from others with the same text, or empty.
    context: String,
    /// The one speaker or place that the translation is for, or empty.
    only: String,
    /// Hashes of the line's texts as they were exported, from which import can tell what was
    /// edited.
    stamp: String,
    /// The volunteer's translation.
    text: String,
    /// Whether the volunteer vouches for the text as a translation of the line as it is now.
    accepted: bool,
    /// A random token for the volunteer's browser, which tells two volunteers apart.
    by: String,
}

/// Reads a file that the kit saved, as rows to import. `resolver` matches its language with one of
/// the game's.
pub(in crate::tools::exchange) fn read(
    source: &Source,
    resolver: &LanguageResolver<'_>,
) -> Result<Document> {
    let refusal = |message: String, line: usize, hint: &str| {
        Diagnostic::error("bad-kit", message)
            .at(Place::line(&source.name, line))
            .hint(hint)
    };
    let download: Download = serde_json::from_str(&source.text).map_err(|error| {
        refusal(
            format!("this is not a file that the kit saved: {error}"),
            error.line().max(1),
            "press Download in the kit again, and send that file as it is",
        )
    })?;
    if download.dragoman_kit != 1 {
        return Err(refusal(
            "this file is from a newer kit".to_owned(),
            1,
            "import it with a newer dragoman",
        )
        .into());
    }
    // For messages, this finds where each line's object starts: the page writes every `{` on a line
    // of its own, and the first opens the whole file.
    let mut starts = (1..)
        .zip(source.text.lines())
        .filter(|(_, line)| line.trim() == "{")
        .map(|(number, _)| number)
        .skip(1);
    let row = |saved: DownloadedLine| DocumentRow {
        line: starts.next().unwrap_or(1),
        id: Some(saved.id)
            .filter(|id| !id.starts_with(STAND_IN_PREFIX))
            .unwrap_or_default(),
        base: saved.base,
        context: saved.context,
        only: saved.only,
        browser_token: saved.by,
        cells: vec![TranslationCell {
            target: 0,
            text: saved.text,
            file_status: if saved.accepted {
                FileStatus::Unflagged
            } else {
                FileStatus::Unstated
            },
            is_unedited_export: false,
        }],
        ..DocumentRow::with_stamp(ExportStamp::parse(&saved.stamp))
    };
    let mut document = Document {
        rows: download.lines.into_iter().map(row).collect(),
        ..Document::default()
    };
    let stamp = document.rows.iter().find_map(|row| row.stamp.clone());
    let target = resolver.file_language(
        &download.language,
        stamp.as_ref(),
        Place::file(&source.name),
        &mut document,
    )?;
    document.targets.push(target);
    Ok(document)
}
