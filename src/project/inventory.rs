//! The distinct lines of a game in script order, each with its uses and its entry.

use foldhash::HashMap;

use crate::game::{Game, Line, LineRef, Who};
use crate::locale::{Catalog, Entry, LanguageIndex, Languages, LineKey, Status};

/// One thing to translate.
pub struct Unit<'a> {
    pub key: LineKey,
    pub text: &'a str,
    /// Empty for one of the engine's texts.
    pub uses: Vec<LineRef>,
    pub entry: Option<Entry<'a>>,
}

pub struct Inventory<'a> {
    /// The game's lines, then those of the file's entries that are `only` for one of their uses
    /// or are the engine's.
    pub units: Vec<Unit<'a>>,
    /// How many of them are the game's own.
    pub shared: usize,
    by_key: HashMap<LineKey, usize>,
}

impl<'a> Inventory<'a> {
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
                None => inventory.units.push(Unit {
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
                .filter(|&id| is_for(game, id, entry.only()))
                .collect();
            if !uses.is_empty() || entry.engine().is_some() {
                inventory.by_key.insert(entry.key(), inventory.units.len());
                inventory.units.push(Unit {
                    key: entry.key(),
                    text: entry.base(),
                    uses,
                    entry: Some(entry),
                });
            }
        }
        inventory
    }

    pub fn find(&self, key: LineKey) -> Option<&Unit<'a>> {
        self.by_key.get(&key).map(|&position| &self.units[position])
    }
}

/// Whether an entry that is `only` for a speaker or a place covers this use of its line.
pub fn is_for(game: &Game, line: LineRef, only: &str) -> bool {
    let line = &game.lines[line];
    *line.place == *only
        || game
            .speakers(line)
            .into_iter()
            .any(|speaker| game.characters.name(speaker) == only)
}

/// The id of who says `line`: a character's, or `player` if that can be more than one.
pub fn speaker_id<'g>(game: &'g Game, line: &Line) -> Option<&'g str> {
    match (line.speaker()?, &game.speakers(line)[..]) {
        (_, &[only]) | (Who::Character(only), _) => Some(game.characters.name(only)),
        (Who::Player, _) => Some("player"),
    }
}

/// How far a line is in `language`. `None` if that language has no need of it: the engine has
/// its own words, or the shared entry serves.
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
