//! Converts lines that were said to their stored form, and back. A line is stored by the key of its
//! text, with the values that its placeholders had.
//!
//! The *key* is a hash of the text. A `Reply` is one of the engine's default replies, which has no
//! line in the game.

use foldhash::HashMap;

use super::{schema, vars};
use crate::game::{Game, Line, LineRef, Who};
use crate::sim::{Reply, Story, Utterance, Words};

impl schema::Utterance {
    /// Returns the stored form of `said`. `now` is the state of the story that is saved with it,
    /// and only the variables that differ from that are kept.
    pub fn of(game: &Game, now: &Story, said: &Utterance) -> Self {
        Self {
            serial: said.serial,
            words: match said.words {
                Words::Line(line) => schema::Words::Line {
                    key: game.lines[line].key.bits(),
                    place: game.lines[line].place.to_string(),
                },
                Words::Reply(reply) => schema::Words::Reply(reply.into()),
            },
            speaker: game.characters.name(said.speaker).to_owned(),
            player: game.characters.name(said.player).to_owned(),
            vars: vars::store(game, &said.vars, |index| {
                said.vars[index] != now.vars[index]
            }),
        }
    }

    /// Returns the utterance that was stored, or `None` if its speaker is gone from the game.
    /// `words` is its text, from `LinesByKey::find`. `now` gives the variables that were not
    /// stored.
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

impl From<Reply> for schema::Reply {
    fn from(reply: Reply) -> Self {
        match reply {
            Reply::Look => Self::Look,
            Reply::Use => Self::Use,
            Reply::Talk => Self::Talk,
            Reply::Combine => Self::Combine,
        }
    }
}

impl From<&schema::Reply> for Reply {
    fn from(saved: &schema::Reply) -> Self {
        match saved {
            schema::Reply::Look => Self::Look,
            schema::Reply::Use => Self::Use,
            schema::Reply::Talk => Self::Talk,
            schema::Reply::Combine => Self::Combine,
        }
    }
}

/// The game's lines by their keys, for the few keys that one save mentions.
pub(super) struct LinesByKey<'g> {
    game: &'g Game,
    /// For each key, every line of the scripts that has that text.
    uses: HashMap<u64, Vec<LineRef>>,
}

impl<'g> LinesByKey<'g> {
    /// Finds the lines for all of `saved` in one pass over the game.
    pub fn new<'s>(game: &'g Game, saved: impl Iterator<Item = &'s schema::Utterance>) -> Self {
        let keys = saved.filter_map(|said| match said.words {
            schema::Words::Line { key, .. } => Some((key, Vec::new())),
            schema::Words::Reply(_) => None,
        });
        let mut uses: HashMap<u64, Vec<LineRef>> = keys.collect();
        for (id, line) in game.lines.iter() {
            if let Some(uses) = uses.get_mut(&line.key.bits()) {
                uses.push(id);
            }
        }
        Self { game, uses }
    }

    /// Returns what `said` stands for, or `None` if the game no longer has that text. Of several
    /// uses of the text, it prefers one in the same place, and then one by the same speaker.
    pub fn find(&self, said: &schema::Utterance) -> Option<Words> {
        match &said.words {
            schema::Words::Reply(reply) => Some(Words::Reply(reply.into())),
            schema::Words::Line { key, place } => {
                let speaker = self.game.characters.find(&said.speaker).map(Who::Character);
                let differences = |line: &Line| {
                    (
                        *line.place != **place,
                        line.speaker() != speaker,
                        line.speaker() != Some(Who::Player),
                    )
                };
                let uses = self.uses.get(key)?.iter().copied();
                uses.min_by_key(|&line| differences(&self.game.lines[line]))
                    .map(Words::Line)
            }
        }
    }
}
