//! Moves the translations of a language that has a PO file out of `locale.yaml`, and gives an entry
//! there to what was added to the PO file alone.

use foldhash::HashSet;

use super::{Edited, Editor, Key, Position, Scope, Values};
use crate::assets::{Assets, has_extension};
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::locale::file::Field;
use crate::locale::po::{PoFile, syntax};
use crate::locale::{Catalog, EngineText, Entry, LanguageIndex, LineKey, Translation};
use crate::tools::history::{Aside, History, digest};

#[derive(Default)]
pub struct Relocation {
    /// `None` if everything was in its place.
    pub edited: Option<Edited>,
    /// How many translations left `locale.yaml`.
    pub moved: usize,
    /// Of lines that had a translation in both files, the one that gave way.
    pub aside: Vec<Aside>,
}

pub fn relocate(catalog: &Catalog, history: &mut History) -> Result<Relocation> {
    let (mut editor, mut relocation) = (Editor::new(catalog), Relocation::default());
    let mut adopted = HashSet::default();
    for (language, po) in catalog.po_files() {
        let (id, mut seen) = (&catalog.languages()[language].id, HashSet::default());
        let is_inline = |entry: &Entry<'_>| entry.record().has(Field::Text(language));
        for entry in catalog.entries().filter(is_inline) {
            let inline = entry.record().translation(language);
            let (own, _) = po.of_entry(entry.record()).unwrap_or_default();
            let is_known = |text: &str| {
                let mut past = history
                    .of(id)
                    .into_iter()
                    .flat_map(|known| known.of(entry.line_id(), entry.key()));
                past.any(|version| version.text == digest(text))
            };
            // A PO file has one entry for a text, so a second obsolete entry for it has no place there.
            let is_shadowed = !seen.insert(entry.key())
                || (entry.is_obsolete() && catalog.find(entry.key()).is_some());
            // Between equals, the one in `locale.yaml` was typed or merged in since the last move,
            // unless only the other is new to the history.
            let stays = is_shadowed
                || own.status() > inline.status()
                || (own.status() == inline.status()
                    && is_known(inline.text)
                    && !is_known(own.text));
            let (winner, loser) = if stays { (own, inline) } else { (inline, own) };
            if !loser.text.is_empty() && loser.text != winner.text {
                relocation.aside.push(Aside::of(id, &entry, loser));
            }
            relocation.moved += usize::from(!inline.text.is_empty());
            editor
                .values_of(&entry)
                .translations
                .insert(language, winner);
        }
        adopt(po, &mut editor, &mut adopted)?;
    }
    relocation
        .aside
        .iter()
        .for_each(|aside| _ = history.keep_aside(aside));
    if let Some(edited) = editor.finish(Scope::Changes)? {
        relocation.edited = Some(Edited {
            catalog: edited.catalog.loaded()?,
            ..edited
        });
    }
    Ok(relocation)
}

/// Adds an entry for each of the engine's texts, and each `only` of a line, that `po` alone has.
fn adopt(po: &PoFile, editor: &mut Editor<'_>, adopted: &mut HashSet<LineKey>) -> Result<()> {
    let catalog = editor.catalog;
    let strays: HashSet<LineKey> = po
        .translated()
        .filter(|&key| catalog.find(key).is_none())
        .collect();
    if strays.is_empty() {
        return Ok(());
    }
    let (source, obsolete) = (
        po.read_source()?,
        catalog.obsolete().map(|entry| entry.key()),
    );
    adopted.extend(obsolete);
    for message in syntax::messages(&source)? {
        let (context, only) = message.context_and_only();
        let shared = catalog.find(LineKey::new(message.base(), context));
        let (position, values) = match (message.engine().map(EngineText::name), shared) {
            (Some(name), _) => (Position::Last, Values::describing([(Key::Engine, name)])),
            (None, Some(shared)) if !only.is_empty() => {
                let values = [
                    (Key::Base, shared.base()),
                    (Key::Context, context),
                    (Key::Only, only),
                ];
                (Position::After(shared.id()), Values::describing(values))
            }
            _ => continue,
        };
        if strays.contains(&message.key()) && adopted.insert(message.key()) {
            editor.add(position, values);
        }
    }
    Ok(())
}

/// What `check` says about translations that are not in their place, and so may be passed over.
pub fn unsynced_files(catalog: &Catalog, assets: &Assets) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for (language, po) in catalog.po_files() {
        let id = &catalog.languages()[language].id;
        let is_hidden = |entry: &Entry<'_>| {
            let Translation { text, .. } = entry.record().translation(language);
            !text.is_empty() && text != entry.text(language)
        };
        for entry in catalog.lines().filter(is_hidden) {
            let message = format!(
                "{id} lives in {}, which has another text for this line",
                po.name
            );
            let place = entry.place(LanguageIndex::BASE);
            found.push(Diagnostic::warning("unsynced", message).at(place).about(id));
        }
        if !assets.has(&po.name) {
            let message = format!("{} is not there yet", po.name);
            let place = catalog.place_in_languages(&po.name);
            found.push(Diagnostic::warning("unsynced", message).at(place).about(id));
        }
    }
    let hint = |problem: Diagnostic| problem.hint("run `dragoman sync`");
    found
        .into_iter()
        .map(hint)
        .chain(unlisted_files(catalog, assets))
        .collect()
}

/// The PO files beside the languages' own that no language names, as Weblate makes for a new one.
pub fn unlisted_files(catalog: &Catalog, assets: &Assets) -> Vec<Diagnostic> {
    let names: Vec<&str> = catalog.po_files().map(|(_, po)| po.name.as_str()).collect();
    let mut folders: Vec<&str> = names
        .iter()
        .filter_map(|name| Some(name.rsplit_once('/')?.0))
        .collect();
    folders.sort_unstable();
    folders.dedup();
    let files = folders.into_iter().flat_map(|folder| assets.list(folder));
    let unlisted =
        files.filter(|file| has_extension(file, &["po"]) && !names.contains(&file.as_str()));
    let problem = |file: String| {
        let stem = file
            .rsplit('/')
            .next()
            .and_then(|name| name.split('.').next());
        let line = format!(
            "- {{ id: \"{}\", file: \"{file}\" }}",
            stem.unwrap_or_default()
        );
        Diagnostic::warning(
            "unlisted-file",
            "no language lives in this file, so players do not get it",
        )
        .at(Place::file(&file))
        .hint(format!(
            "add a line like this under `locales` in locale.yaml: {line}"
        ))
    };
    unlisted.map(problem).collect()
}
