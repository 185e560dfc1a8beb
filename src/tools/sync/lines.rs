//! Gives each line of the game, and each of the engine's texts that is needed, its entry.

use foldhash::{HashMap, HashSet};

use super::{Sync, matching};
use crate::locale::{EngineText, Entry, EntryId, LanguageIndex, LineKey};
use crate::project::inventory::{Inventory, Unit};
use crate::project::places;
use crate::tools::edit::{Key, Position, Values};

impl<'a> Sync<'a> {
    pub(super) fn shared_lines(&mut self, inventory: &Inventory<'a>) {
        let (catalog, units) = (self.catalog, &inventory.units[..inventory.shared]);
        let mut obsolete: HashMap<LineKey, Entry<'a>> = HashMap::default();
        for entry in catalog.obsolete().filter(Entry::is_shared) {
            obsolete.entry(entry.key()).or_insert(entry);
        }
        let is_new = |unit: &Unit<'_>| unit.entry.is_none() && !obsolete.contains_key(&unit.key);
        let edits = match &self.packed {
            Some(packed) => matching::by_line_id(inventory, catalog, packed, is_new),
            None => matching::pair_up(self.game, inventory, catalog, is_new),
        };

        let mut position = Position::First;
        for unit in units {
            match (unit.entry, obsolete.get(&unit.key), edits.get(&unit.key)) {
                (Some(entry), ..) => {
                    self.update(&entry, unit);
                    position = Position::After(entry.id());
                }
                (_, Some(entry), _) => {
                    self.editor.send(entry, position);
                    self.carry_over(entry, unit);
                    self.annotate(entry, unit);
                    self.report.restored.push(unit.text.to_owned());
                }
                (_, _, Some(entry)) => {
                    self.renamed.insert(entry.key(), unit.key);
                    self.update(entry, unit);
                    position = Position::After(entry.id());
                }
                _ => self.add(unit, position),
            }
        }
        let kept: HashSet<EntryId> = edits.values().map(Entry::id).collect();
        for entry in catalog.lines().filter(Entry::is_shared) {
            if inventory.find(entry.key()).is_none() && !kept.contains(&entry.id()) {
                self.retire(&entry);
            }
        }
    }

    /// Brings an entry that stays among the game's lines up to date with `unit`.
    pub(super) fn update(&mut self, entry: &Entry<'a>, unit: &Unit<'_>) {
        self.carry_over(entry, unit);
        let is_reported = self.editor.has_changed(entry);
        self.annotate(entry, unit);
        self.report.annotated += usize::from(!is_reported && self.editor.has_changed(entry));
    }

    pub(super) fn retire(&mut self, entry: &Entry<'a>) {
        self.editor.send(entry, Position::Obsolete);
        self.report.removed.push(entry.base().to_owned());
    }

    pub(super) fn context_of(&self, unit: &Unit<'_>) -> &'a str {
        unit.uses
            .first()
            .map_or("", |&line| &self.game.lines[line].context)
    }

    /// The languages that are meant to have every line.
    fn full_languages(&self) -> impl Iterator<Item = LanguageIndex> + use<'a> {
        let languages = self.catalog.languages();
        languages
            .targets()
            .filter(|&language| !languages[language].partial)
    }

    fn new_id(&mut self, key: LineKey) -> String {
        let packed = self
            .packed
            .as_ref()
            .and_then(|packed| packed.packed_id(key));
        packed.unwrap_or_else(|| self.ids.fresh(key))
    }

    fn add(&mut self, unit: &Unit<'_>, position: Position) {
        let mut values = Values::describing([
            (Key::Base, unit.text),
            (Key::Context, self.context_of(unit)),
            (Key::LineId, &self.new_id(unit.key)),
            (Key::Where, &places::describe(self.game, &unit.uses)),
            (Key::Note, &places::notes(self.game, &unit.uses)),
        ]);
        values.translations = self
            .full_languages()
            .map(|language| (language, Default::default()))
            .collect();
        self.editor.add(position, values);
        self.report.added.push(unit.text.to_owned());
    }

    /// A note that the script does not have is someone's own, and stays.
    pub(super) fn annotate(&mut self, entry: &Entry<'a>, unit: &Unit<'_>) {
        if !self.ids.is_own(entry) {
            let id = self.new_id(unit.key.only(entry.only()));
            self.editor.set(entry, Key::LineId, &id);
        }
        self.editor
            .set(entry, Key::Where, &places::describe(self.game, &unit.uses));
        if entry.is_shared() {
            let note = places::notes(self.game, &unit.uses);
            if !note.is_empty() {
                self.editor.set(entry, Key::Note, &note);
            }
            for language in self.full_languages() {
                self.editor.ask_for(entry, language);
            }
        }
    }

    /// Adds the engine's own texts for the languages that it has no words in.
    pub(super) fn engine_texts(&mut self) {
        let languages = self.catalog.languages();
        for &text in EngineText::ALL {
            let lacking = languages
                .indices()
                .filter(|&language| text.shipped(&languages[language].id).is_none());
            if let Some(entry) = self.catalog.find(LineKey::engine(text.name())) {
                lacking.for_each(|language| self.editor.ask_for(&entry, language));
                self.report.annotated += usize::from(self.editor.has_changed(&entry));
                continue;
            }
            let note = format!("In English: “{}” {}", text.english(), text.note());
            let mut values = Values::describing([(Key::Engine, text.name()), (Key::Note, &note)]);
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
