//! The steps of a sync that give an entry in `locale.yaml` to each line of the game, and to each of
//! the engine's own texts that a language needs.
//!
//! These are *shared* entries, which serve every use of their line. A *use* is one occurrence of a
//! line in the scripts. A *unit* (`TranslationUnit`) is one distinct line with all its uses, and
//! `inventory` lists the game's units. An entry is *live* while its line is in the game, and
//! *obsolete* once the line has left it.

use foldhash::{HashMap, HashSet};

use super::{Planner, matching};
use crate::locale::{EngineText, Entry, EntryId, LanguageIndex, LineKey};
use crate::project::places;
use crate::project::units::{TranslationUnit, TranslationUnits};
use crate::tools::edit::{Attribute, EntryValues, Position};

impl<'a> Planner<'a> {
    /// Gives each line its shared entry: the one that it has, an obsolete one with the same text,
    /// the one that it had before an edit, or a new one. The entries that are left become obsolete.
    pub(super) fn sync_shared_entries(&mut self, inventory: &TranslationUnits<'a>) {
        let (catalog, units) = (self.catalog, &inventory.units[..inventory.shared]);
        let mut obsolete: HashMap<LineKey, Entry<'a>> = HashMap::default();
        for entry in catalog.obsolete().filter(Entry::is_shared) {
            obsolete.entry(entry.key()).or_insert(entry);
        }
        let is_new =
            |unit: &TranslationUnit<'_>| unit.entry.is_none() && !obsolete.contains_key(&unit.key);
        let edits = match &self.packed {
            Some(packed) => matching::pair_by_line_id(inventory, catalog, packed, is_new),
            None => matching::pair_by_similarity(self.game, inventory, catalog, is_new),
        };

        // Where the next new or restored entry goes, so that entries follow the scripts' order.
        let mut position = Position::First;
        for unit in units {
            match (unit.entry, obsolete.get(&unit.key), edits.get(&unit.key)) {
                (Some(entry), ..) => {
                    self.update_entry(&entry, unit);
                    position = Position::After(entry.id());
                }
                (_, Some(entry), _) => {
                    self.editor.move_to(entry, position);
                    self.carry_over(entry, unit);
                    self.update_metadata(entry, unit);
                    self.report.restored.push(unit.text.to_owned());
                }
                (_, _, Some(entry)) => {
                    self.new_keys.insert(entry.key(), unit.key);
                    self.update_entry(entry, unit);
                    position = Position::After(entry.id());
                }
                _ => self.add_entry(unit, position),
            }
        }
        let kept: HashSet<EntryId> = edits.values().map(Entry::id).collect();
        for entry in catalog.lines().filter(Entry::is_shared) {
            if inventory.find(entry.key()).is_none() && !kept.contains(&entry.id()) {
                self.make_obsolete(&entry);
            }
        }
    }

    /// Brings a live entry up to date with `unit`: its text, whether each translation is a draft or
    /// needs review, and its metadata.
    pub(super) fn update_entry(&mut self, entry: &Entry<'a>, unit: &TranslationUnit<'_>) {
        self.carry_over(entry, unit);
        let is_reported = self.editor.has_changed(entry);
        self.update_metadata(entry, unit);
        self.report.annotated += usize::from(!is_reported && self.editor.has_changed(entry));
    }

    /// Moves `entry` to the obsolete list, with its translations.
    pub(super) fn make_obsolete(&mut self, entry: &Entry<'a>) {
        self.editor.move_to(entry, Position::Obsolete);
        self.report.removed.push(entry.base().to_owned());
    }

    /// Returns the `@context` of `unit`, which tells apart lines that have the same text. All its
    /// uses share it. It is empty if there is none.
    pub(super) fn context_of(&self, unit: &TranslationUnit<'_>) -> &'a str {
        unit.uses
            .first()
            .map_or("", |&line| &self.game.lines[line].context)
    }

    /// Returns the languages that are meant to translate every line, and so are not `partial`.
    fn full_languages(&self) -> impl Iterator<Item = LanguageIndex> + use<'a> {
        let languages = self.catalog.languages();
        languages
            .targets()
            .filter(|&language| !languages[language].partial)
    }

    /// Returns an id for the line with `key`: the one that it has in the game's pack (the file that
    /// a game ships as), or else a new one.
    fn new_id(&mut self, key: LineKey) -> String {
        let packed = self
            .packed
            .as_ref()
            .and_then(|packed| packed.packed_id(key));
        packed.unwrap_or_else(|| self.ids.allocate(key))
    }

    /// Adds a new entry for `unit`, with a `TODO` in place of the translation for each language
    /// that is not `partial`.
    fn add_entry(&mut self, unit: &TranslationUnit<'_>, position: Position) {
        let mut values = EntryValues::with_attributes([
            (Attribute::Base, unit.text),
            (Attribute::Context, self.context_of(unit)),
            (Attribute::LineId, &self.new_id(unit.key)),
            (Attribute::Where, &places::describe(self.game, &unit.uses)),
            (Attribute::Note, &places::notes(self.game, &unit.uses)),
        ]);
        values.translations = self
            .full_languages()
            .map(|language| (language, Default::default()))
            .collect();
        self.editor.add(position, values);
        self.report.added.push(unit.text.to_owned());
    }

    /// Updates the id of `entry`, and its `where`, which says where the line is used and by whom. A
    /// shared entry also gets the scripts' note and any missing `TODO`. If the scripts have no
    /// note, the entry's is somebody's own, and stays.
    pub(super) fn update_metadata(&mut self, entry: &Entry<'a>, unit: &TranslationUnit<'_>) {
        if !self.ids.has_own_id(entry) {
            let id = self.new_id(unit.key.only(entry.only()));
            self.editor.set(entry, Attribute::LineId, &id);
        }
        self.editor.set(
            entry,
            Attribute::Where,
            &places::describe(self.game, &unit.uses),
        );
        if entry.is_shared() {
            let note = places::notes(self.game, &unit.uses);
            if !note.is_empty() {
                self.editor.set(entry, Attribute::Note, &note);
            }
            for language in self.full_languages() {
                self.editor.add_todo(entry, language);
            }
        }
    }

    /// Adds an entry or a `TODO` for each of the engine's own texts, in the languages for which the
    /// engine has no built-in translation.
    pub(super) fn sync_engine_texts(&mut self) {
        let languages = self.catalog.languages();
        for &text in EngineText::ALL {
            let lacking = languages
                .indices()
                .filter(|&language| text.shipped(&languages[language].id).is_none());
            if let Some(entry) = self.catalog.find(LineKey::engine(text.name())) {
                for language in lacking {
                    self.editor.add_todo(&entry, language);
                }
                self.report.annotated += usize::from(self.editor.has_changed(&entry));
                continue;
            }
            let note = format!("In English: “{}” {}", text.english(), text.note());
            let mut values = EntryValues::with_attributes([
                (Attribute::Engine, text.name()),
                (Attribute::Note, &note),
            ]);
            values.translations = lacking
                .map(|language| (language, Default::default()))
                .collect();
            if !values.translations.is_empty() {
                self.editor.add(Position::Last, values);
                self.report.added.push(text.english().to_owned());
            }
        }
    }
}
