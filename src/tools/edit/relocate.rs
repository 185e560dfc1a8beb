//! Moves the translations of a language that has a PO file out of `locale.yaml`, and gives an entry
//! there to what was added to the PO file alone.

use foldhash::HashSet;

use super::{Edited, Editor, Key, Position, Scope, Values};
use crate::diagnostic::Result;
use crate::locale::file::Field;
use crate::locale::po::{PoFile, syntax};
use crate::locale::{Catalog, EngineText, Entry, LineKey};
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
