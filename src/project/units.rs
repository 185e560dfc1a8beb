//! Lists everything in a game that can be translated, by joining its scripts with its catalog.
//!
//! A *use* is one place where a line occurs in the scripts. An *entry* holds the line's
//! translations. All uses share one entry, unless another entry is `only` for some speaker or
//! place. A line is *synced* once `dragoman sync` has given it an entry.

use foldhash::HashMap;

use crate::game::{Game, Line, LineRef, Who};
use crate::locale::{Catalog, Entry, LanguageIndex, Languages, LineKey, Status};

/// One text to translate, with its uses and its entry.
pub struct TranslationUnit<'a> {
    /// The hash by which the catalog finds its entry.
    pub key: LineKey,
    /// The text in the base language, which the scripts are written in.
    pub text: &'a str,
    /// Its uses in script order. Empty for one of the engine's texts.
    pub uses: Vec<LineRef>,
    /// `None` if the line has not been synced yet.
    pub entry: Option<Entry<'a>>,
}

/// Every text of a game that can be translated, each listed once.
pub struct TranslationUnits<'a> {
    /// The game's distinct lines in script order. After them come the catalog's entries that are
    /// `only` for some uses of a line, or are for the engine's texts.
    pub units: Vec<TranslationUnit<'a>>,
    /// How many of `units`, from the start, are the game's distinct lines.
    pub shared: usize,
    /// The position of each unit in `units`.
    by_key: HashMap<LineKey, usize>,
}

impl<'a> TranslationUnits<'a> {
    /// Lists the lines of `game` with their entries in `catalog`. An entry that matches no use or
    /// engine text is left out.
    pub fn of(game: &'a Game, catalog: &'a Catalog) -> Self {
        let mut order: Vec<LineRef> = game.lines.ids().collect();
        order.sort_by_key(|&id| game.order_of(id));
        let mut inventory = Self {
            units: Vec::with_capacity(order.len()),
            shared: 0,
            by_key: HashMap::default(),
        };
        inventory.by_key.reserve(order.len());
        for id in order {
            let Line { key, text, .. } = &game.lines[id];
            let position = *inventory
                .by_key
                .entry(*key)
                .or_insert(inventory.units.len());
            match inventory.units.get_mut(position) {
                Some(unit) => unit.uses.push(id),
                None => inventory.units.push(TranslationUnit {
                    key: *key,
                    text,
                    uses: vec![id],
                    entry: catalog.find(*key),
                }),
            }
        }
        inventory.shared = inventory.units.len();
        for entry in catalog.lines().filter(|entry| !entry.is_shared()) {
            let shared = inventory
                .find(entry.shared_key())
                .map_or(&[][..], |unit| &unit.uses);
            let uses: Vec<LineRef> = shared
                .iter()
                .copied()
                .filter(|&id| only_applies_to(game, id, entry.only()))
                .collect();
            if !uses.is_empty() || entry.engine().is_some() {
                inventory.by_key.insert(entry.key(), inventory.units.len());
                inventory.units.push(TranslationUnit {
                    key: entry.key(),
                    text: entry.base(),
                    uses,
                    entry: Some(entry),
                });
            }
        }
        inventory
    }

    /// Returns the unit that has `key`.
    pub fn find(&self, key: LineKey) -> Option<&TranslationUnit<'a>> {
        self.by_key.get(&key).map(|&position| &self.units[position])
    }
}

/// Whether an entry that is `only` for a speaker or a place applies to the use `line`.
pub fn only_applies_to(game: &Game, line: LineRef, only: &str) -> bool {
    let line = &game.lines[line];
    *line.place == *only
        || game
            .speakers(line)
            .into_iter()
            .any(|speaker| game.characters.name(speaker) == only)
}

/// Returns the id of the character who says `line`, or `player` if it is the player's line and that
/// can be several characters. Returns `None` if it is not spoken.
pub fn speaker_id<'g>(game: &'g Game, line: &Line) -> Option<&'g str> {
    match (line.speaker()?, &game.speakers(line)[..]) {
        (_, &[only]) | (Who::Character(only), _) => Some(game.characters.name(only)),
        (Who::Player, _) => Some("player"),
    }
}

/// Returns the status of a line's translation into `language`. `entry` is `None` for a line that is
/// not synced yet.
///
/// Returns `None` if that language needs no translation of it: the engine ships its own, or it is
/// an `only` entry and the line's shared entry is used instead.
pub fn status(
    languages: &Languages,
    entry: Option<Entry<'_>>,
    language: LanguageIndex,
) -> Option<Status> {
    let Some(entry) = entry else {
        return Some(if language == LanguageIndex::BASE {
            Status::Done
        } else {
            Status::Untranslated
        });
    };
    if language == LanguageIndex::BASE && entry.key() != entry.shared_key() {
        return None;
    }
    let status = entry.status(language);
    if status != Status::Untranslated {
        return Some(status);
    }
    let is_optional = match entry.engine() {
        Some(text) => text.shipped(&languages[language].id).is_some(),
        None => !entry.only().is_empty() && !entry.has(language),
    };
    (!is_optional).then_some(status)
}
