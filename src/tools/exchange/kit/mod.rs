//! The browser kit: one page to translate in, and the file that it gives back.

#[cfg(feature = "sdl")]
mod pictures;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::document::{Cell, Claim, Document, Row};
use super::language::Naming;
use super::stamp::Stamp;
use crate::diagnostic::{Diagnostic, Place, Problems, Result, Source};
use crate::game::{GENDERS, Game, VarKind};
use crate::locale::message::reached_forms;
use crate::locale::{LanguageId, LineKey};
use crate::project::Project;

/// At about 15 KB a line, more screenshots make a page that a browser cannot open.
const MOST_PICTURED: usize = 10_000;

/// The screenshots of a game, as a few whole pictures and patches to lay over them.
#[derive(Default)]
struct Album {
    size: [u32; 2],
    /// As JPEG files.
    images: Vec<Vec<u8>>,
    shots: foldhash::HashMap<LineKey, Collage>,
}

#[derive(Serialize)]
struct Collage {
    /// Each is an image's number, and where it goes.
    layers: Vec<[u32; 5]>,
    /// Where the line is.
    r#box: [i32; 4],
}

/// The page for the one language of `document`. With no `project` it has no screenshots.
pub(super) fn write(
    document: &Document,
    languages: &crate::locale::Languages,
    game: Option<&Game>,
    project: Option<&Project>,
    warnings: &mut Problems,
) -> Result<String> {
    let rows: Vec<&Row> = document
        .rows
        .iter()
        .filter(|row| !row.is_obsolete)
        .collect();
    let pictured = project.map(|project| (project, to_picture(&rows, warnings)));
    #[cfg(feature = "sdl")]
    let album = pictured
        .map(|(project, rows)| pictures::of(project, &rows))
        .transpose()?
        .unwrap_or_default();
    #[cfg(not(feature = "sdl"))]
    let (album, _) = (Album::default(), pictured);
    let target = &document.targets[0];
    let language = |id: &LanguageId| {
        let name = languages.exact(id).map_or_else(
            || super::language::description(id),
            |index| languages[index].description.clone(),
        );
        json!({ "id": id.as_str(), "tag": id.tag(), "name": name, "rtl": id.is_right_to_left() })
    };
    let line = |row: &Row| {
        let (shared, key) = (row.key_for(""), row.key());
        let (status, was) = match &row.cells[0].claim {
            Claim::Review { was, .. } => ("review", was.as_str()),
            Claim::Draft { .. } => ("draft", ""),
            Claim::Unstated | Claim::Unknown => ("untranslated", ""),
            Claim::Unflagged | Claim::Confirmed => ("translated", ""),
        };
        json!({
            // The page keeps work by id, so a line that has none is given a stand-in.
            "id": if row.id.is_empty() { format!("{STAND_IN}{:x}", key.bits()) } else { row.id.clone() },
            "base": row.base, "context": row.context, "only": row.only,
            "speaker": row.speaker, "where": row.places, "note": row.note,
            "stamp": row.stamp.as_ref().map(Stamp::as_str), "text": row.cells[0].text,
            "status": status, "was": was,
            "shot": album.shots.get(&key).or(album.shots.get(&shared)),
        })
    };
    let data = json!({
        "title": game.map_or("Game", |game| &game.lines[game.title].text),
        "game": game.map_or("game", |game| &game.id),
        "base": language(&languages.base().id), "language": language(target),
        "variables": variables(game, target), "size": album.size,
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
    // With no `<` in it, no text of the game can end the element that holds it.
    let mut page = before.replacen("/*DATA*/", &data.to_string().replace('<', "\\u003c"), 1);
    for jpeg in album.images {
        page += "<img src=\"data:image/jpeg;base64,";
        BASE64_STANDARD.encode_string(jpeg, &mut page);
        page += "\">\n";
    }
    Ok(page + after)
}

/// The rows that get a screenshot. If not all can, those that need work come first.
fn to_picture<'d>(rows: &[&'d Row], warnings: &mut Problems) -> Vec<&'d Row> {
    let mut rows = rows.to_vec();
    if rows.len() > MOST_PICTURED {
        let message = format!(
            "only {MOST_PICTURED} of the kit's {} lines have a screenshot, starting with those that need work",
            rows.len()
        );
        warnings.push(
            Diagnostic::warning("large-kit", message)
                .hint("once those are translated and imported, export a new kit"),
        );
        rows.sort_by_key(|row| row.cells[0].claim == Claim::Unflagged);
        rows.truncate(MOST_PICTURED);
    }
    rows
}

const STAND_IN: &str = "~";

/// What the page checks placeholders against.
fn variables(game: Option<&Game>, language: &LanguageId) -> Value {
    let described = game
        .iter()
        .flat_map(|game| {
            game.vars
                .iter()
                .map(|(id, var)| (game.vars.name(id), &var.kind))
        })
        .map(|(name, kind)| {
            let value = match *kind {
                VarKind::Number { min, max } => {
                    let [plural, ordinal] = [false, true].map(|ordinal| {
                        let reached = reached_forms(language, min.into()..=max.into(), ordinal);
                        reached
                            .into_iter()
                            .map(|(form, _)| form)
                            .chain(["other"])
                            .collect::<Vec<_>>()
                    });
                    json!({ "plural": plural, "ordinal": ordinal, "min": min, "max": max })
                }
                VarKind::Flag => json!({ "words": ["false", "true"] }),
                VarKind::Words(ref words) => json!({ "words": words }),
            };
            (name, value)
        });
    described
        .chain(["speaker_gender", "player_gender"].map(|name| (name, json!({ "words": GENDERS }))))
        .collect()
}

/// What the page's Download button saves.
#[derive(Deserialize)]
struct Work {
    dragoman_kit: u32,
    language: String,
    lines: Vec<Typed>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Typed {
    id: String,
    base: String,
    context: String,
    only: String,
    stamp: String,
    text: String,
    accepted: bool,
    /// Stands for the volunteer.
    by: String,
}

pub(super) fn read(source: &Source, naming: &Naming<'_>) -> Result<Document> {
    let refusal = |message: String, line: usize, hint: &str| {
        Diagnostic::error("bad-kit", message)
            .at(Place::line(&source.name, line))
            .hint(hint)
    };
    let work: Work = serde_json::from_str(&source.text).map_err(|error| {
        refusal(
            format!("this is not a file that the kit saved: {error}"),
            error.line().max(1),
            "press Download in the kit again, and send that file as it is",
        )
    })?;
    if work.dragoman_kit != 1 {
        return Err(refusal(
            "this file is from a newer kit".to_owned(),
            1,
            "import it with a newer dragoman",
        )
        .into());
    }
    // Each line's object opens on a line of its own, as the page writes it.
    let mut starts = (1..)
        .zip(source.text.lines())
        .filter(|(_, line)| line.trim() == "{")
        .map(|(number, _)| number)
        .skip(1);
    let row = |typed: Typed| Row {
        line: starts.next().unwrap_or(1),
        id: Some(typed.id)
            .filter(|id| !id.starts_with(STAND_IN))
            .unwrap_or_default(),
        base: typed.base,
        context: typed.context,
        only: typed.only,
        typist: typed.by,
        cells: vec![Cell {
            target: 0,
            text: typed.text,
            claim: if typed.accepted {
                Claim::Unflagged
            } else {
                Claim::Unstated
            },
        }],
        ..Row::stamped(Stamp::parse(&typed.stamp))
    };
    let mut document = Document {
        rows: work.lines.into_iter().map(row).collect(),
        ..Document::default()
    };
    let stamp = document.rows.iter().find_map(|row| row.stamp.clone());
    let target = naming.target(
        &work.language,
        stamp.as_ref(),
        Place::file(&source.name),
        &mut document,
    )?;
    document.targets.push(target);
    Ok(document)
}
