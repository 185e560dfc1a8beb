//! The browser kit: one self-contained web page in which a volunteer translates a game, with a
//! screenshot of each line.
//!
//! This file builds the page from the HTML, CSS and JavaScript beside it. [`download`] reads the
//! file that the page saves.

pub(super) mod download;
#[cfg(feature = "sdl")]
mod pictures;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use serde_json::{Value, json};

use super::document::{Document, DocumentRow, FileStatus};
use super::stamp::ExportStamp;
use crate::diagnostic::{Diagnostic, Problems, Result};
use crate::game::{GENDERS, Game, VarKind};
use crate::locale::message::exported_rules;
use crate::locale::{LanguageId, LineKey};
use crate::project::Project;

/// The most lines that get a screenshot. At about 15 KB each, more would make a page that a browser
/// cannot open.
const MAX_SCREENSHOTS: usize = 10_000;

/// The start of the id that is made up for a line with no `line_id`. Import drops such an id.
const STAND_IN_PREFIX: &str = "~";

/// The screenshots of a kit, stored as a few whole pictures and many patches to lay over them.
#[derive(Default)]
struct Screenshots {
    /// The width and height of every screenshot.
    size: [u32; 2],
    /// The whole pictures and the patches, as JPEG files.
    images: Vec<Vec<u8>>,
    /// How to put each line's screenshot together from `images`, by the hash that identifies the
    /// line.
    shots: foldhash::HashMap<LineKey, LayeredShot>,
}

/// One line's screenshot. The page's script reads it as its type `Shot`.
#[derive(Serialize)]
struct LayeredShot {
    /// The images to draw, in order, each as `[index, x, y, width, height]`. The index is into
    /// `Screenshots::images`.
    layers: Vec<[u32; 5]>,
    /// The outline of the line's text, as `[x, y, width, height]`.
    r#box: [i32; 4],
}

/// Returns the page for translating the rows of `document` into its one target language. `game` is
/// `None` if the scripts do not compile. `project` is `None` if the game cannot be played, and then
/// there are no screenshots.
pub(super) fn write(
    document: &Document,
    languages: &crate::locale::Languages,
    game: Option<&Game>,
    project: Option<&Project>,
    warnings: &mut Problems,
) -> Result<String> {
    let rows: Vec<&DocumentRow> = document
        .rows
        .iter()
        .filter(|row| !row.is_obsolete)
        .collect();
    let to_capture = project.map(|project| (project, rows_to_capture(&rows, warnings)));
    #[cfg(feature = "sdl")]
    let screenshots = to_capture
        .map(|(project, rows)| pictures::capture(project, &rows))
        .transpose()?
        .unwrap_or_default();
    #[cfg(not(feature = "sdl"))]
    let (screenshots, _) = (Screenshots::default(), to_capture);
    let target = &document.targets[0];
    let language = |id: &LanguageId| {
        let name = languages.exact(id).map_or_else(
            || super::language_menu_name(id),
            |index| languages[index].description.clone(),
        );
        json!({ "id": id.as_str(), "tag": id.tag(), "name": name, "rtl": id.is_right_to_left() })
    };
    let line = |row: &DocumentRow| {
        // A row that is `only` for one speaker or place may have no screenshot of its own. It then
        // gets that of its line, whose key is `shared`.
        let (shared, key) = (row.key_for(""), row.key());
        let (status, was) = match &row.cells[0].file_status {
            FileStatus::Review { was, .. } => ("review", was.as_str()),
            FileStatus::Draft { .. } => ("draft", ""),
            FileStatus::Unstated | FileStatus::Unknown => ("untranslated", ""),
            FileStatus::Unflagged | FileStatus::Confirmed => ("translated", ""),
        };
        json!({
            // The page keeps work by id, so a line that has none is given a stand-in.
            "id": if row.id.is_empty() { format!("{STAND_IN_PREFIX}{:x}", key.bits()) } else { row.id.clone() },
            "base": row.base, "context": row.context, "only": row.only,
            "speaker": row.speaker, "where": row.places, "note": row.note,
            "stamp": row.stamp.as_ref().map(ExportStamp::as_str), "text": row.cells[0].text,
            "status": status, "was": was,
            "shot": screenshots.shots.get(&key).or(screenshots.shots.get(&shared)),
        })
    };
    let [plural, ordinal] = exported_rules(target);
    let data = json!({
        "title": game.map_or("Game", |game| &game.lines[game.title].text),
        "game": game.map_or("game", |game| &game.id),
        "base": language(&languages.base().id), "language": language(target),
        "variables": variables(game), "size": screenshots.size,
        "pluralRules": { "plural": plural, "ordinal": ordinal },
        "lines": rows.into_iter().map(line).collect::<Vec<_>>(),
    });
    let script = concat!(
        include_str!("message.js"),
        include_str!("text.js"),
        include_str!("edit.js"),
        include_str!("store.js"),
        include_str!("work.js"),
        include_str!("file.js"),
        include_str!("dom.js"),
        include_str!("shot.js"),
        include_str!("row.js"),
        include_str!("compare.js"),
        include_str!("page.js")
    );
    let page = include_str!("page.html")
        .replacen("/*STYLE*/", include_str!("page.css"), 1)
        .replacen("/*SCRIPT*/", script, 1);
    let (before, after) = page.split_once("<!--IMAGES-->").unwrap_or_default();
    // With every `<` escaped, no text of the game can close the `<script>` element that holds it.
    let mut page = before.replacen("/*DATA*/", &data.to_string().replace('<', "\\u003c"), 1);
    for jpeg in screenshots.images {
        page += "<img src=\"data:image/jpeg;base64,";
        BASE64_STANDARD.encode_string(jpeg, &mut page);
        page += "\">\n";
    }
    Ok(page + after)
}

/// Returns the rows that get a screenshot. If there are too many, it warns and prefers those that
/// need work.
fn rows_to_capture<'d>(rows: &[&'d DocumentRow], warnings: &mut Problems) -> Vec<&'d DocumentRow> {
    let mut rows = rows.to_vec();
    if rows.len() > MAX_SCREENSHOTS {
        let message = format!(
            "only {MAX_SCREENSHOTS} of the kit's {} lines have a screenshot, starting with those that need work",
            rows.len()
        );
        warnings.push(
            Diagnostic::warning("large-kit", message)
                .hint("once those are translated and imported, export a new kit"),
        );
        rows.sort_by_key(|row| row.cells[0].file_status == FileStatus::Unflagged);
        rows.truncate(MAX_SCREENSHOTS);
    }
    rows
}

/// Returns the game's variables as JSON, for the page to check placeholders against. A number has
/// its range, and any other has its values.
fn variables(game: Option<&Game>) -> Value {
    let described = game
        .iter()
        .flat_map(|game| {
            game.vars
                .iter()
                .map(|(id, var)| (game.vars.name(id), &var.kind))
        })
        .map(|(name, kind)| {
            let value = match *kind {
                VarKind::Number { min, max } => json!({ "min": min, "max": max }),
                VarKind::Flag => json!({ "words": ["false", "true"] }),
                VarKind::Words(ref words) => json!({ "words": words }),
            };
            (name, value)
        });
    described
        .chain(["speaker_gender", "player_gender"].map(|name| (name, json!({ "words": GENDERS }))))
        .collect()
}
