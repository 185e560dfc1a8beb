//! Detects that a line has been *recast*: given to a speaker of another gender, or left with a
//! speaker whose gender has changed. In many languages its translation then needs other words.
//!
//! The *cast* is the gender of each character, by the name that an entry's `where` calls them. That
//! key of `locale.yaml` lists where a line is used and who says it. Each sync records the cast in
//! the *history*, the folder `locale.history`.

use foldhash::HashMap;

use crate::game::{Game, LineRef};
use crate::locale::{Catalog, Entry};
use crate::project::cast::{Cast, Genders, genders_in, made_for};
use crate::project::places;

/// A change in the set of genders that can say a line.
pub struct Recast {
    /// The genders that can now say the line, such as `female male`, for the entry's
    /// `speaker_gender`.
    pub genders: String,
    /// Whether the set now has a gender that the translations were not made for, so that they need
    /// a review. Otherwise it has only shrunk.
    pub has_new_gender: bool,
}

/// Compares the game's present cast with that of the last sync.
pub struct CastComparison<'a> {
    game: &'a Game,
    /// The cast that the scripts have now.
    now: Cast,
    /// The genders at the last sync, by the names that `where` had then. A character whom the
    /// history does not record is taken to have had their present gender.
    before: HashMap<String, Genders>,
}

impl<'a> CastComparison<'a> {
    /// Prepares the comparison. `recorded` is the cast of the last sync, which is empty if the
    /// history has none.
    pub fn new(game: &'a Game, catalog: &Catalog, recorded: &Cast) -> Self {
        let now = Cast::of(game);
        let mut before: HashMap<String, Genders> = now.0.clone().into_iter().collect();
        // With no recorded cast, the old name of a renamed character can still be found: it is the
        // base text of the entry for their name.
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

    /// Returns how the genders that say the line of `entry` differ from those that it was
    /// translated for, or `None` if the entry needs no change. `uses` are the line's present uses
    /// in the scripts.
    pub fn gender_change(&self, entry: &Entry<'_>, uses: &[LineRef]) -> Option<Recast> {
        let game = self.game;
        let now = if places::is_truncated(entry.places()) && entry.wording().genders.is_empty() {
            // A long `where` leaves out some places, whose earlier speakers are then unknown. Leave
            // them out of the present genders too, to compare like with like.
            genders_in(&places::describe(game, uses), |name| {
                self.now.0.get(name).copied()
            })?
        } else {
            let speakers = uses
                .iter()
                .flat_map(|&line| game.speakers(&game.lines[line]));
            let each = speakers.map(|speaker| Genders::parse(&game.characters[speaker].gender));
            each.reduce(Genders::union)?
        };
        let before = made_for(entry, |name| self.before.get(name).copied());
        let has_new_gender =
            before.is_none_or(|before| !before.is_empty() && !before.contains(now));
        let is_narrower = !entry.wording().genders.is_empty() && before != Some(now);
        ((has_new_gender || is_narrower) && !now.is_empty()).then(|| Recast {
            genders: now.to_string(),
            has_new_gender,
        })
    }
}
