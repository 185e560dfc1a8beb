//! The names that a message can use, with their values at one moment. A *message* is a line's text
//! or a translation of it, which may have placeholders such as `{coins}`.

use super::{CharacterId, Game, Id};
use crate::locale::{Value, Values};

/// The values for the placeholders of a message: the variables, `speaker_gender` and
/// `player_gender`.
#[derive(Clone, Copy)]
pub struct MessageValues<'a> {
    pub game: &'a Game,
    /// The value of each variable, in the order of [`Game::vars`].
    pub vars: &'a [i32],
    /// Who says the line, for `speaker_gender`.
    pub speaker: CharacterId,
    /// The character whom the player controls, for `player_gender`.
    pub player: CharacterId,
}

impl<'a> MessageValues<'a> {
    /// Returns the values at the start of a game. `vars` are its [`Game::initial_vars`].
    pub fn at_start(game: &'a Game, vars: &'a [i32]) -> Self {
        Self {
            game,
            vars,
            speaker: game.start_player,
            player: game.start_player,
        }
    }
}

impl Values for MessageValues<'_> {
    fn get(&self, name: &str) -> Option<Value<'_>> {
        let gender = |who: CharacterId| {
            let character = self.game.characters.values().nth(who.index());
            Value::Word(character.map_or("other", |character| &character.gender))
        };
        match name {
            "speaker_gender" => Some(gender(self.speaker)),
            "player_gender" => Some(gender(self.player)),
            _ => {
                let var = self.game.vars.find(name)?;
                Some(
                    self.game.vars[var]
                        .kind
                        .decode(*self.vars.get(var.index())?),
                )
            }
        }
    }
}
