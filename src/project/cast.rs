//! Tracks the genders of the characters who say each line.
//!
//! In many languages a translation depends on its speaker's gender. A line is *recast* when it is
//! given to a speaker of a gender that it was not translated for, and its translations are then not
//! shown.

use std::collections::BTreeMap;
use std::fmt;

use super::places;
use crate::game::{CharacterId, GENDERS, Game, LineRef};
use crate::locale::{Catalog, Entry, Line};

/// A set of [`GENDERS`], with one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Genders(u8);

impl Genders {
    /// Reads a list of words such as `female male`. Unknown words are ignored.
    pub fn parse(words: &str) -> Self {
        let position = |word| GENDERS.iter().position(|&known| known == word);
        let positions = words.split_whitespace().filter_map(position);
        Self(positions.fold(0, |bits, at| bits | 1 << at))
    }

    /// Returns the union of the two sets.
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether this set has every gender of `other`.
    pub fn contains(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl fmt::Display for Genders {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = GENDERS
            .into_iter()
            .filter(|word| self.contains(Self::parse(word)));
        f.write_str(&words.collect::<Vec<_>>().join(" "))
    }
}

/// The genders of a game's characters, by their names in the base language. Those are the names in
/// an entry's `where`, the key of `locale.yaml` that lists where its line is used and who says it.
/// Characters who share a name share a set.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cast(pub BTreeMap<String, Genders>);

impl Cast {
    /// Returns the cast of `game` as its scripts are now.
    pub fn of(game: &Game) -> Self {
        let mut cast = Self::default();
        for character in game.characters.values() {
            cast.add(
                &game.lines[character.name].text,
                Genders::parse(&character.gender),
            );
        }
        cast
    }

    /// Adds `genders` to those that `name` has.
    pub fn add(&mut self, name: &str, genders: Genders) {
        let known = self.0.entry(name.to_owned()).or_default();
        *known = known.union(genders);
    }
}

/// Returns the genders of the speakers in `places`, which is an entry's `where`. `genders_of` looks
/// up a speaker by name. Returns `None` if it does not know one of them.
pub fn genders_in(places: &str, genders_of: impl Fn(&str) -> Option<Genders>) -> Option<Genders> {
    let union = |all: Genders, name: &str| Some(all.union(genders_of(name)?));
    places::roles(places).try_fold(Genders::default(), |all, role| {
        union(all, role).or_else(|| role.split(" or ").try_fold(all, union))
    })
}

/// Returns the genders that the translations of `entry` were made for: its `speaker_gender`, or
/// else the [`genders_in`] its `where`.
pub fn made_for(
    entry: &Entry<'_>,
    genders_of: impl Fn(&str) -> Option<Genders>,
) -> Option<Genders> {
    match entry.wording().genders {
        "" => genders_in(entry.places(), genders_of),
        written => Some(Genders::parse(written)),
    }
}

/// Returns what the catalog needs to find the translation of `line`. Unlike [`Game::catalog_line`],
/// it notices that the line has been recast even if the game has not been synced since.
pub fn lookup<'g>(
    game: &'g Game,
    catalog: &Catalog,
    line: LineRef,
    speaker: Option<CharacterId>,
) -> Line<'g> {
    let line = game.catalog_line(line, speaker);
    let genders_of = |name: &str| {
        let named = game
            .characters
            .values()
            .filter(|one| game.lines[one.name].text == name);
        named
            .map(|one| Genders::parse(&one.gender))
            .reduce(Genders::union)
    };
    let is_recast = || {
        let (speaker, entry) = (&game.characters[speaker?], catalog.find(line.key)?);
        let name = &game.lines[speaker.name].text;
        if places::is_truncated(entry.places())
            || places::roles(entry.places()).any(|role| role == name)
        {
            return None;
        }
        let known = made_for(&entry, genders_of).filter(|known| !known.is_empty())?;
        Some(!known.contains(Genders::parse(&speaker.gender)))
    };
    Line {
        is_recast: is_recast().unwrap_or(false),
        ..line
    }
}
