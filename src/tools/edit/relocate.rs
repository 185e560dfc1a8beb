//! Puts a game's text in the files where it belongs, before any other edit.
//!
//! A language that has a PO file must have all its translations there, so any that are in
//! `locale.yaml` (called *inline* here) are moved. And `locale.yaml` must list every entry, so it
//! gets those that a translator has added to a PO file alone.

use foldhash::HashSet;

use super::{Attribute, CatalogEditor, EditedText, EntryValues, PoScope, Position};
use crate::diagnostic::Result;
use crate::locale::file::EntryField;
use crate::locale::po::{PoFile, syntax};
use crate::locale::{Catalog, EngineText, Entry, LineKey};
use crate::tools::history::{Aside, History, digest};

/// What [`relocate`] has done.
#[derive(Default)]
pub struct Relocation {
    /// The text after the move. `None` if everything was in its place.
    pub edited: Option<EditedText>,
    /// How many translations left `locale.yaml`.
    pub moved: usize,
    /// For each line that had different translations in the two files, the one that lost.
    pub aside: Vec<Aside>,
}

/// Moves inline translations to their languages' PO files, in memory, and adds the entries that
/// only a PO file has.
///
/// If both files translate a line, the better status wins, and the other text is kept aside in
/// `history`.
pub fn relocate(catalog: &Catalog, history: &mut History) -> Result<Relocation> {
    let (mut editor, mut relocation) = (CatalogEditor::new(catalog), Relocation::default());
    let mut adopted = HashSet::default();
    for (language, po) in catalog.po_files() {
        let (id, mut seen) = (&catalog.languages()[language].id, HashSet::default());
        let is_inline = |entry: &Entry<'_>| entry.record().has(EntryField::Text(language));
        for entry in catalog.entries().filter(is_inline) {
            let inline = entry.record().translation(language);
            let (in_po, _) = po.of_entry(entry.record()).unwrap_or_default();
            let is_known = |text: &str| {
                let mut past = history
                    .versions(id)
                    .into_iter()
                    .flat_map(|known| known.of_line(entry.line_id(), entry.key()));
                past.any(|version| version.text == digest(text))
            };
            // A PO file can have only one entry for a key. So there is no place in it for an
            // obsolete entry whose key a live or an earlier entry has.
            let is_shadowed = !seen.insert(entry.key())
                || (entry.is_obsolete() && catalog.find(entry.key()).is_some());
            // With equal statuses the inline text wins, since it was typed or merged in after the
            // last move. The exception is when the history knows it, and does not know the PO
            // file's.
            let keeps_po_text = is_shadowed
                || in_po.status() > inline.status()
                || (in_po.status() == inline.status()
                    && is_known(inline.text)
                    && !is_known(in_po.text));
            let (winner, loser) = if keeps_po_text {
                (in_po, inline)
            } else {
                (inline, in_po)
            };
            if !loser.text.is_empty() && loser.text != winner.text {
                relocation.aside.push(Aside::of(id, &entry, loser));
            }
            relocation.moved += usize::from(!inline.text.is_empty());
            editor
                .values_of(&entry)
                .translations
                .insert(language, winner);
        }
        adopt_entries(po, &mut editor, &mut adopted)?;
    }
    for aside in &relocation.aside {
        history.keep_aside(aside);
    }
    if let Some(edited) = editor.finish(PoScope::Changes)? {
        relocation.edited = Some(EditedText {
            catalog: edited.catalog.loaded()?,
            ..edited
        });
    }
    Ok(relocation)
}

/// Adds an entry to `locale.yaml` for each engine text and each `only` entry (one for a single
/// speaker or place) that `po` translates and that file lacks. `adopted` holds the keys that must
/// not be added: those that another PO file has brought already, and those of obsolete entries.
fn adopt_entries(
    po: &PoFile,
    editor: &mut CatalogEditor<'_>,
    adopted: &mut HashSet<LineKey>,
) -> Result<()> {
    let catalog = editor.catalog;
    let unlisted: HashSet<LineKey> = po
        .translated()
        .filter(|&key| catalog.find(key).is_none())
        .collect();
    if unlisted.is_empty() {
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
            (Some(name), _) => (
                Position::Last,
                EntryValues::with_attributes([(Attribute::Engine, name)]),
            ),
            (None, Some(shared)) if !only.is_empty() => {
                let values = [
                    (Attribute::Base, shared.base()),
                    (Attribute::Context, context),
                    (Attribute::Only, only),
                ];
                (
                    Position::After(shared.id()),
                    EntryValues::with_attributes(values),
                )
            }
            _ => continue,
        };
        if unlisted.contains(&message.key()) && adopted.insert(message.key()) {
            editor.add(position, values);
        }
    }
    Ok(())
}
