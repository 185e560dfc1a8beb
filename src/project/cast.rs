//! The genders of those who say a line. In many languages a translation depends on them, so it is
//! not shown for a speaker of a gender that it was not made for.

use std::collections::BTreeMap;
use std::fmt;

use super::places;
use crate::game::{CharacterId, GENDERS, Game, LineRef};
use crate::locale::{Catalog, Entry, Line};

/// A set of [`GENDERS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Genders(u8);

impl Genders {
    /// Reads words such as `female male`.
    pub fn parse(words: &str) -> Self {
        let position = |word| GENDERS.iter().position(|&known| known == word);
        let positions = words.split_whitespace().filter_map(position);
        Self(positions.fold(0, |bits, at| bits | 1 << at))
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn contains(self, other: Self) -> bool {
        self.with(other) == self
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

/// The genders of the characters, by the name that `where` calls them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cast(pub BTreeMap<String, Genders>);

impl Cast {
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

    pub fn add(&mut self, name: &str, genders: Genders) {
        let known = self.0.entry(name.to_owned()).or_default();
        *known = known.with(genders);
    }
}

/// The genders of the speakers in the `where` of an entry. `None` if `of_name` does not know one.
pub fn genders_in(places: &str, of_name: impl Fn(&str) -> Option<Genders>) -> Option<Genders> {
    let union = |all: Genders, name: &str| Some(all.with(of_name(name)?));
    places::roles(places).try_fold(Genders::default(), |all, role| {
        union(all, role).or_else(|| role.split(" or ").try_fold(all, union))
    })
}

/// The genders that the translations of `entry` were made for, as its keys tell.
pub fn made_for(entry: &Entry<'_>, of_name: impl Fn(&str) -> Option<Genders>) -> Option<Genders> {
    match entry.wording().genders {
        "" => genders_in(entry.places(), of_name),
        written => Some(Genders::parse(written)),
    }
}

/// `line` as the catalog is to look it up. It notices a change of speaker that is not synced yet.
pub fn lookup<'g>(
    game: &'g Game,
    catalog: &Catalog,
    line: LineRef,
    speaker: Option<CharacterId>,
) -> Line<'g> {
    let line = game.catalog_line(line, speaker);
    let of_name = |name: &str| {
        let named = game
            .characters
            .values()
            .filter(|one| game.lines[one.name].text == name);
        named
            .map(|one| Genders::parse(&one.gender))
            .reduce(Genders::with)
    };
    let is_recast = || {
        let (speaker, entry) = (&game.characters[speaker?], catalog.find(line.key)?);
        let name = &game.lines[speaker.name].text;
        if places::is_cut(entry.places()) || places::roles(entry.places()).any(|role| role == name)
        {
            return None;
        }
        let known = made_for(&entry, of_name).filter(|known| !known.is_empty())?;
        Some(!known.contains(Genders::parse(&speaker.gender)))
    };
    Line {
        is_recast: is_recast().unwrap_or(false),
        ..line
    }
}
