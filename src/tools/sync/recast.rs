//! Notices that a line has been given to a speaker of another gender, or that its speaker's has changed.

use foldhash::HashMap;

use crate::game::{Game, LineRef};
use crate::locale::{Catalog, Entry};
use crate::project::cast::{Cast, Genders, genders_in, made_for};
use crate::project::places;

/// A change in the genders that a line can be said by.
pub struct Recast {
    /// The entry's new `speaker_gender`.
    pub genders: String,
    /// Whether it has a gender that its translations were not made for.
    pub is_wider: bool,
}

pub struct Casting<'a> {
    game: &'a Game,
    now: Cast,
    /// By the names that `where` had at the last sync.
    before: HashMap<String, Genders>,
}

impl<'a> Casting<'a> {
    /// `recorded` is the cast of the last sync, which is empty if the history has none.
    pub fn new(game: &'a Game, catalog: &Catalog, recorded: &Cast) -> Self {
        let now = Cast::of(game);
        let mut before: HashMap<String, Genders> = now.0.clone().into_iter().collect();
        // A character who has been renamed is still found by the entry of their old name.
        for entry in catalog.lines().filter(|_| recorded.0.is_empty()) {
            let named = places::split(entry.places()).filter(|&(_, role)| role == "name");
            let ids = named.filter_map(|(place, _)| place.strip_prefix("character/"));
            for character in ids.filter_map(|id| game.characters.find(id)) {
                let gender = Genders::parse(&game.characters[character].gender);
                before.entry(entry.base().to_owned()).or_insert(gender);
            }
        }
        before.extend(recorded.0.clone());
        Self { game, now, before }
    }

    /// `uses` are the lines of the game that `entry` is now for.
    pub fn change(&self, entry: &Entry<'_>, uses: &[LineRef]) -> Option<Recast> {
        let game = self.game;
        let now = if places::is_cut(entry.places()) && entry.wording().genders.is_empty() {
            // The speakers of the places that were left out are not known, so leave them out again.
            genders_in(&places::describe(game, uses), |name| {
                self.now.0.get(name).copied()
            })?
        } else {
            let speakers = uses
                .iter()
                .flat_map(|&line| game.speakers(&game.lines[line]));
            let each = speakers.map(|speaker| Genders::parse(&game.characters[speaker].gender));
            each.reduce(Genders::with)?
        };
        let before = made_for(entry, |name| self.before.get(name).copied());
        let is_wider = before.is_none_or(|before| !before.is_empty() && !before.contains(now));
        let is_narrower = !entry.wording().genders.is_empty() && before != Some(now);
        ((is_wider || is_narrower) && !now.is_empty()).then(|| Recast {
            genders: now.to_string(),
            is_wider,
        })
    }
}
