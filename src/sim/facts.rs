//! The rules of the story, written over single facts.
//!
//! Play keeps the facts in a [`super::Story`]. The solver keeps its own, and so learns from these
//! same rules what each action reads and changes.
//!
//! A character *roams* if scripts move it between rooms. Any other is in every room that lists it.

use super::{Action, Target};
use crate::game::{
    CharacterId, Choice, Expr, Fact, Game, Hinting, Id, ItemId, ObjectId, Operator, RoomId, Who,
};

/// The value of a fact that names no room or character.
pub const NONE: i32 = -1;

/// Returns the value of a fact that holds a room or a character.
pub fn value_of(id: Option<impl Id>) -> i32 {
    id.map_or(NONE, |id| id.index() as i32)
}

/// Returns the room or character that the value of a fact stands for.
pub fn id_of<I: Id>(value: i32) -> Option<I> {
    usize::try_from(value).ok().map(I::new)
}

/// A state of the story, read and written one [`Fact`] at a time. The provided methods are the
/// rules of the game.
pub trait Facts {
    fn get(&self, fact: Fact) -> i32;

    fn set(&mut self, fact: Fact, value: i32);

    /// Returns the character that the player controls.
    fn player(&self) -> CharacterId {
        id_of(self.get(Fact::Player)).unwrap_or_default()
    }

    /// Returns the room of a character who roams, or `None` if it is in no room.
    fn location(&self, character: CharacterId) -> Option<RoomId> {
        id_of(self.get(Fact::Location(character)))
    }

    /// Returns the room that the player is in.
    fn room(&self) -> RoomId {
        self.location(self.player()).unwrap_or_default()
    }

    /// Returns what is on screen: the close-up if one is open, and otherwise the player's room.
    fn view(&self) -> RoomId {
        id_of(self.get(Fact::Closeup)).unwrap_or_else(|| self.room())
    }

    /// Returns the character that `who` means now.
    fn who(&self, who: Who) -> CharacterId {
        match who {
            Who::Player => self.player(),
            Who::Character(character) => character,
        }
    }

    fn has(&self, character: CharacterId, item: ItemId) -> bool {
        id_of(self.get(Fact::Holder(item))) == Some(character)
    }

    fn is_shown(&self, object: ObjectId) -> bool {
        self.get(Fact::Hidden(object)) == 0
    }

    /// Whether `character` is present in `room`, and not hidden there.
    fn is_in(&self, game: &Game, character: CharacterId, room: RoomId) -> bool {
        let is_listed = || {
            game.object_of(room, character)
                .map(|object| self.is_shown(object))
        };
        if game.characters[character].roams && !game.rooms[room].is_closeup {
            let is_there = self.location(character) == Some(room);
            is_there && (character == self.player() || is_listed().unwrap_or(true))
        } else {
            is_listed().unwrap_or(false)
        }
    }

    /// Whether `target` is there for the player to act on.
    fn offers_target(&self, game: &Game, target: Target) -> bool {
        match target {
            Target::Object(id) => {
                let object = &game.objects[id];
                let is_thing = object.character.is_none() && object.label.is_none();
                is_thing && object.room == self.view() && self.is_shown(id)
            }
            Target::Character(other) => {
                other != self.player() && self.is_in(game, other, self.view())
            }
            Target::Item(item) => self.has(self.player(), item),
        }
    }

    /// Whether the player can take `action`: its target is there, and they hold the item it uses.
    fn allows(&self, game: &Game, action: Action) -> bool {
        let has =
            |item: ItemId| action.target != Target::Item(item) && self.has(self.player(), item);
        action.with.is_none_or(has) && self.offers_target(game, action.target)
    }

    /// Whether a dialog offers this option.
    fn offers_choice(&self, game: &Game, choice: &Choice) -> bool {
        choice
            .once
            .is_none_or(|once| self.get(Fact::Used(once)) == 0)
            && choice
                .condition
                .as_ref()
                .is_none_or(|condition| self.holds(game, condition))
    }

    /// Whether the hint at this position in [`Game::hints`] is offered.
    fn offers_hint(&self, game: &Game, hint: usize) -> bool {
        let hint = game
            .hints
            .get(hint)
            .filter(|_| game.hinting != Hinting::Off);
        hint.is_some_and(|hint| {
            hint.condition
                .as_ref()
                .is_none_or(|condition| self.holds(game, condition))
        })
    }

    /// Whether the player can switch to `other`: both are in the party, and `other` is in a room.
    fn may_switch_to(&self, other: CharacterId) -> bool {
        let is_member = |who: CharacterId| self.get(Fact::Party(who)) != 0;
        other != self.player()
            && is_member(other)
            && is_member(self.player())
            && self.location(other).is_some()
    }

    /// Hands control to `character`. One who is in no room is first put in the player's room.
    fn play_as(&mut self, character: CharacterId) {
        if self.location(character).is_none() {
            self.set(Fact::Location(character), value_of(Some(self.room())));
        }
        self.set(Fact::Player, value_of(Some(character)));
        self.set(Fact::Closeup, NONE);
    }

    /// Whether `condition` is true.
    fn holds(&self, game: &Game, condition: &Expr) -> bool {
        self.value(game, condition) != 0
    }

    /// Evaluates `expr`. `and` and `or` stop early, so that the solver sees no needless reads.
    fn value(&self, game: &Game, expr: &Expr) -> i64 {
        let is_viewed = |room: RoomId| {
            game.rooms[room].is_closeup && id_of(self.get(Fact::Closeup)) == Some(room)
        };
        match expr {
            Expr::Constant(value) => *value,
            Expr::Var(var) => self.get(Fact::Var(*var)).into(),
            Expr::Player => self.get(Fact::Player).into(),
            Expr::Has(who, item) => self.has(self.who(*who), *item).into(),
            Expr::In(Who::Player, room) if is_viewed(*room) => 1,
            Expr::In(who, room) => self.is_in(game, self.who(*who), *room).into(),
            Expr::Shown(object) => self.is_shown(*object).into(),
            Expr::Not(inner) => (!self.holds(game, inner)).into(),
            Expr::Binary(operator, both) => match (operator, self.value(game, &both[0])) {
                (Operator::And, 0) => 0,
                (Operator::Or, first) if first != 0 => 1,
                (_, first) => operator.apply(first, self.value(game, &both[1])),
            },
        }
    }
}
