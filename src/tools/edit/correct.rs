//! Stores one translation that was typed in the running game.

use super::{Changes, Editor, Position, Stored, Value, marks_of};
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::locale::file::{Field, Known, Section};
use crate::locale::{Catalog, FILE_NAME};
use crate::project::Project;
use crate::tools::sync;
use crate::ui::{Correction, Receipt};

/// Changes that one value in the file as it is now, and ends its review. A line that has no entry
/// yet is synced first, so that it keeps the translations of the line that it was.
pub fn store(project: &Project, correction: &Correction) -> Result<Receipt> {
    let Correction {
        key,
        engine,
        language,
        seen,
        text,
    } = correction;
    let Some(folder) = project.assets.roots().next() else {
        return Ok(Receipt::Failed(
"Not saved: this game has no locale.yaml to write to. For a pack, make one beside it: dragoman export GAME locale.yaml --lang ID".to_owned(),
));
    };
    let stored = Stored::open_with(folder, |input| {
        Catalog::read(input, &Known::of(project.catalog.file()))
    })?;
    let is_unsynced =
        engine.is_none() && !text.is_empty() && stored.catalog.file().find(*key).is_none();
    let synced = is_unsynced
        .then(|| {
            sync::plan(
                &project.game,
                &stored.source,
                &stored.catalog,
                sync::Options::default(),
            )
        })
        .transpose()?;
    let synced = synced.and_then(|(_, synced)| synced);
    let (source, catalog) = synced
        .as_ref()
        .map_or((&stored.source, &*stored.catalog), |(source, catalog)| {
            (source, catalog)
        });
    let gone = |what: &str| {
        Diagnostic::error(
            "changed-meanwhile",
            format!("{what} is no longer in this file"),
        )
        .at(Place::file(FILE_NAME))
        .hint("copy your text, and press F5")
    };
    let language = catalog
        .languages()
        .exact(language)
        .ok_or_else(|| gone("the language"))?;

    let (mut editor, field) = (Editor::new(source, catalog), Field::Text(language));
    match (catalog.file().find(*key), engine) {
        (Some(entry), _)
            if !is_unsynced && entry.text(language) != seen && entry.text(language) != text =>
        {
            return Ok(Receipt::Conflict(entry.text(language).to_owned()));
        }
        (Some(entry), _) => {
            if entry.text(language) != text {
                editor.set(&entry, field, Value::text(text).or(Some(Value::Todo)));
            }
            let mut marks = marks_of(&entry, catalog.languages());
            if marks.remove(&language).is_some() {
                editor.set(&entry, Field::Review, Value::review(marks));
            }
        }
        (None, _) if text.is_empty() => {}
        (None, Some(engine)) => {
            let fields = [
                (Field::Engine, Value::text(engine.name())),
                (field, Value::text(text)),
            ];
            editor.add(Position::End(Section::Lines), Changes::from(fields));
        }
        (None, None) => return Err(gone("the line").into()),
    }
    if !editor.is_empty() {
        stored.replace(&editor.finish()?.0.text)?;
    }
    Ok(Receipt::Stored)
}
