//! Saves a translation that was typed in the running game, in translator mode
//! (`dragoman play --translate`).
//!
//! The *history* is the folder `locale.history`, which records the texts that each translation has
//! had. A line is *synced* once `dragoman sync` has given it an up-to-date entry in `locale.yaml`.

use std::time::Duration;

use super::edit::{
    Attribute, CatalogEditor, EntryValues, PoScope, Position, StoredText, WriteLock, relocate,
};
use super::history::{Aside, Detail, History, Version};
use super::sync::{self, recast::CastComparison};
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::game::LineRef;
use crate::locale::{Catalog, FILE_NAME, LineKey, Translation};
use crate::project::Project;
use crate::project::cast::Cast;
use crate::ui::{Correction, WriteOutcome};

/// How long to wait for another command to release the game's folder. It is short, since the window
/// is frozen meanwhile.
const LOCK_TIMEOUT: Duration = Duration::from_secs(3);

/// Writes `correction` to its language's file as a finished translation, and records it in the
/// history.
///
/// The file is read again first, so that edits made in other programs are kept. If one of them
/// changed this same translation, nothing is written and the result is a conflict. If the line is
/// not synced yet, the game is synced first, so that an edited line keeps its other translations.
pub fn store(project: &Project, correction: &Correction) -> Result<WriteOutcome> {
    let Correction {
        key,
        engine,
        language: id,
        seen,
        text,
    } = correction;
    let Some(folder) = project.assets.roots().next() else {
        let message = "Not saved: this game has no locale.yaml to write to. For a pack, make one \
                       beside it: dragoman export GAME locale.yaml --lang ID";
        return Ok(WriteOutcome::Failed(message.to_owned()));
    };
    let lock = WriteLock::take_within(folder, LOCK_TIMEOUT)?;
    let stored = StoredText::open_with(&lock, |source| project.catalog.reread_from(source))?;
    let mut history = History::read(folder, [id])?;
    let is_unsynced = engine.is_none()
        && !text.is_empty()
        && !is_synced(project, &stored.catalog, &history, *key);
    // The edit that must come before the correction, if any: a whole sync, or else just moving
    // translations from `locale.yaml` to the PO files that their languages are stored in.
    let prepared = if is_unsynced {
        history = History::read_all(folder, &stored.catalog)?;
        let options = sync::Options::default();
        let (_, synced) = sync::plan(
            &project.game,
            &stored.catalog,
            &mut history,
            &options,
            PoScope::Everything,
        )?;
        // Record the present translations only after the plan. Where `locale.yaml` and a PO file
        // disagree, the plan prefers the text that the history does not know yet.
        history.observe(&stored.catalog, stored.catalog.entries(), Detail::Shown);
        history.cast.0.extend(Cast::of(&project.game).0);
        synced
    } else {
        relocate(&stored.catalog, &mut history)?.edited
    };
    let catalog = prepared
        .as_ref()
        .map_or(&*stored.catalog, |edited| &edited.catalog);
    let no_longer_there = |what: &str| {
        Diagnostic::error(
            "changed-meanwhile",
            format!("{what} is no longer in this file"),
        )
        .at(Place::file(FILE_NAME))
        .hint("copy your text, and press F5")
    };
    let language = catalog
        .languages()
        .exact(id)
        .ok_or_else(|| no_longer_there("the language"))?;

    let (mut editor, entry) = (CatalogEditor::new(catalog), catalog.find(*key));
    let translation = Translation::done(text);
    match (entry, engine) {
        (Some(entry), _) => {
            let in_file = entry.translation(language);
            // A text that the translator has not seen is a conflict, unless the sync has just
            // carried it over from the line's earlier wording. That one is saved in the history,
            // and replaced.
            let is_carried = is_unsynced && in_file.review.is_some();
            if ![seen, text, ""].contains(&in_file.text) && !is_carried {
                return Ok(WriteOutcome::Conflict(in_file.text.to_owned()));
            }
            if ![seen, text, ""].contains(&in_file.text) {
                history.keep_aside(&Aside::of(id, &entry, in_file));
            }
            history.observe(catalog, [entry].into_iter(), Detail::All);
            editor.translate(&entry, language, translation);
        }
        (None, _) if text.is_empty() => {}
        (None, Some(engine)) => {
            let mut values = EntryValues::with_attributes([(Attribute::Engine, engine.name())]);
            values.translations.insert(language, translation);
            editor.add(Position::Last, values);
        }
        (None, None) => return Err(no_longer_there("the line").into()),
    }
    if let Some(versions) = history.versions_mut(id) {
        let line_id = entry.map_or("", |entry| entry.line_id());
        versions.record(line_id, *key, Version::new(*key, translation, None));
    }
    if let Some(edited) = editor.finish(PoScope::Changes)? {
        stored.write(Some(&edited.combined_with(prepared)), &history)?;
    }
    Ok(WriteOutcome::Stored)
}

/// Returns whether the line with `key` has an entry, and that entry is up to date with the genders
/// of the line's speakers.
fn is_synced(project: &Project, catalog: &Catalog, history: &History, key: LineKey) -> bool {
    let game = &*project.game;
    catalog.find(key).is_some_and(|entry| {
        let uses: Vec<LineRef> = game
            .lines
            .ids()
            .filter(|&line| game.lines[line].key == key)
            .collect();
        CastComparison::new(game, catalog, &history.cast)
            .gender_change(&entry, &uses)
            .is_none()
    })
}
