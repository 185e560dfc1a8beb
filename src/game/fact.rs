//! The names of the separate parts of the story's state, which is all that a script's conditions
//! can test. The solver uses them to tell which operations affect which.

use super::{CharacterId, Game, ItemId, ObjectId, OnceId, VarId, Who};

/// One part of the story's state, which operations read and write. Its value is always a number:
/// 0 or 1 for a flag, and for a room or a character its position in its table, or -1 for none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Fact {
    /// The close-up that is open: a view, such as of a letter, that is shown over the room.
    Closeup,
    /// The character whom the player controls.
    Player,
    /// The room that a character is in.
    Location(CharacterId),
    /// Whether a character is among those that the player may switch between.
    Party(CharacterId),
    /// The character who has an item.
    Holder(ItemId),
    /// Whether an object is absent from its room.
    Hidden(ObjectId),
    /// Whether a part of a script that is marked `once` is used up: a block that has run, or a
    /// dialog option that has been chosen.
    Used(OnceId),
    /// The value of a variable.
    Var(VarId),
    /// Whether the game is over.
    Ended,
}

impl Who {
    /// Returns the fact that is read to tell which character this is, if any.
    pub fn reads(self) -> Option<Fact> {
        (self == Self::Player).then_some(Fact::Player)
    }
}

impl Game {
    /// Returns the facts that tell which room the player is in.
    pub(super) fn player_location_facts(&self) -> impl Iterator<Item = Fact> {
        self.players().iter().map(|&player| Fact::Location(player))
    }
}
