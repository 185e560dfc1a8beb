//! A line as it is said on one occasion.

use std::sync::Arc;

use super::Reply;
use crate::game::{CharacterId, Game, LineRef, MessageValues};

/// Which text is said.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Words {
    /// A line of the game's scripts.
    Line(LineRef),
    /// One of the engine's default replies, for an action that no script answers.
    Reply(Reply),
}

/// A line, with the values that its placeholders had when it was said.
#[derive(Clone, Debug, PartialEq)]
pub struct Utterance {
    /// Counts the lines that have been said, from 1. It tells two sayings of one line apart.
    pub serial: u64,
    pub words: Words,
    pub speaker: CharacterId,
    /// Who the player was then.
    pub player: CharacterId,
    /// The value of each variable then.
    pub vars: Arc<[i32]>,
}

impl Utterance {
    /// Returns the values for the placeholders of its text.
    pub fn scope<'a>(&'a self, game: &'a Game) -> MessageValues<'a> {
        MessageValues {
            game,
            vars: &self.vars,
            speaker: self.speaker,
            player: self.player,
        }
    }
}
