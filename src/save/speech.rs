//! Lines that were said, by their keys and the values that they had.

use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::vars::{self, Stored};
use crate::game::{Game, Line, LineRef, Who};
use crate::locale::LineKey;
use crate::sim::{Reply, Story, Utterance, Words};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Said {
    serial: u64,
    words: SavedWords,
    speaker: String,
    player: String,
    /// Only those that have changed since.
    vars: BTreeMap<String, Stored>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SavedWords {
    Line { key: LineKey, place: String },
    Reply(Reply),
}

impl Said {
    pub fn of(game: &Game, now: &Story, said: &Utterance) -> Self {
        Self {
            serial: said.serial,
            words: match said.words {
                Words::Line(line) => SavedWords::Line {
                    key: game.lines[line].key,
                    place: game.lines[line].place.to_string(),
                },
                Words::Reply(reply) => SavedWords::Reply(reply),
            },
            speaker: game.characters.name(said.speaker).to_owned(),
            player: game.characters.name(said.player).to_owned(),
            vars: vars::store(game, &said.vars, |index| {
                said.vars[index] != now.vars[index]
            }),
        }
    }

    pub fn restore(&self, game: &Game, now: &Story, words: Words) -> Option<Utterance> {
        let mut values = now.vars.clone();
        vars::restore(game, &self.vars, &mut values);
        Some(Utterance {
            serial: self.serial.max(1),
            words,
            speaker: game.characters.find(&self.speaker)?,
            player: game.characters.find(&self.player).unwrap_or(now.player),
            vars: values.into(),
        })
    }
}

/// The uses in a game of the texts that a save mentions.
pub(super) struct Lines<'g> {
    game: &'g Game,
    uses: HashMap<LineKey, Vec<LineRef>>,
}

impl<'g> Lines<'g> {
    pub fn of<'s>(game: &'g Game, said: impl Iterator<Item = &'s Said>) -> Self {
        let keys = said.filter_map(|said| match said.words {
            SavedWords::Line { key, .. } => Some((key, Vec::new())),
            SavedWords::Reply(_) => None,
        });
        let mut uses: HashMap<LineKey, Vec<LineRef>> = keys.collect();
        for (id, line) in game.lines.iter() {
            uses.get_mut(&line.key)
                .into_iter()
                .for_each(|uses| uses.push(id));
        }
        Self { game, uses }
    }

    /// `None` if the game no longer has that text.
    pub fn find(&self, said: &Said) -> Option<Words> {
        match &said.words {
            SavedWords::Reply(reply) => Some(Words::Reply(*reply)),
            SavedWords::Line { key, place } => {
                let uses = self.uses.get(key)?;
                let speaker = self.game.characters.find(&said.speaker).map(Who::Character);
                let unlikeness = |line: &Line| {
                    (
                        *line.place != **place,
                        line.speaker() != speaker,
                        line.speaker() != Some(Who::Player),
                    )
                };
                uses.iter()
                    .min_by_key(|&&line| unlikeness(&self.game.lines[line]))
                    .map(|&line| Words::Line(line))
            }
        }
    }
}
