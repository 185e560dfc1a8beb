//! The *story*: the part of a game's state that conditions can read, as opposed to the stage, which
//! is only seen and heard. It is small, finite and hashable.

use super::facts::{Facts, id_of, value_of};
use crate::game::{CharacterId, Fact, Game, Id, ItemId, ObjectId, RoomId, Sprite};
use crate::geometry::Point;

/// How an object looks in the current state of the story.
pub struct ObjectLook<'g> {
    pub sprite: Option<&'g Sprite>,
    /// The top left corner of `sprite` in the room.
    pub at: Point,
    /// The animation that it plays in a loop, if it has one of this name.
    pub animation: &'g str,
}

/// The state of the story.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Story {
    /// The value of each variable, by its id.
    pub vars: Vec<i32>,
    /// The character that the player controls.
    pub player: CharacterId,
    /// The room of each character, by id. It is `None` for one who is in no room, or who does not
    /// *roam*: whom scripts never move between rooms.
    pub locations: Vec<Option<RoomId>>,
    /// Whether the player may switch to each character, by id.
    pub party: Vec<bool>,
    /// Each item that someone has, with its holder, in the order in which they got them.
    pub held: Vec<(ItemId, CharacterId)>,
    /// Whether each object is hidden, by its id.
    pub hidden: Vec<bool>,
    /// Whether each `once` block or dialog option has been used, by its id.
    pub used: Vec<bool>,
    /// The close-up that is open over the player's room.
    pub closeup: Option<RoomId>,
    /// Whether the game has reached its end.
    pub ended: bool,
}

impl Story {
    /// Returns the story at the start of a new game. A character who roams starts in the first room
    /// that lists it without `hidden`.
    pub fn new(game: &Game) -> Self {
        let mut locations = vec![None; game.characters.count()];
        for object in game
            .objects
            .values()
            .rev()
            .filter(|object| !game.rooms[object.room].is_closeup)
        {
            if let Some(character) = object
                .character
                .filter(|&c| game.characters[c].roams && !object.starts_hidden)
            {
                locations[character.index()] = Some(object.room);
            }
        }
        locations[game.start_player.index()] = Some(game.start_room);
        Self {
            vars: game.initial_vars(),
            player: game.start_player,
            locations,
            party: game
                .characters
                .ids()
                .map(|character| character == game.start_player)
                .collect(),
            held: Vec::new(),
            hidden: game
                .objects
                .values()
                .map(|object| object.starts_hidden)
                .collect(),
            used: vec![false; game.onces.count()],
            closeup: None,
            ended: false,
        }
    }

    /// Returns the player's items.
    pub fn inventory(&self) -> impl Iterator<Item = ItemId> {
        self.held
            .iter()
            .filter(|&&(_, holder)| holder == self.player)
            .map(|&(item, _)| item)
    }

    /// Returns the look of the first of the object's states that holds, or else its own.
    pub fn look_of<'g>(&self, game: &'g Game, object: ObjectId) -> ObjectLook<'g> {
        let object = &game.objects[object];
        let state = object
            .states
            .iter()
            .find(|state| self.holds(game, &state.when));
        ObjectLook {
            sprite: state.map_or(&object.sprite, |state| &state.sprite).as_ref(),
            at: state.map_or(object.at, |state| state.at),
            animation: state
                .and_then(|state| state.animation.as_deref())
                .unwrap_or("idle"),
        }
    }

    /// Returns everyone in `room`, including the player.
    pub fn characters_in(&self, game: &Game, room: RoomId) -> Vec<CharacterId> {
        let listed = game.rooms[room]
            .objects
            .iter()
            .filter_map(|&object| game.objects[object].character);
        let located = game
            .characters
            .ids()
            .filter(|character| self.locations[character.index()] == Some(room));
        let mut present: Vec<CharacterId> = listed
            .chain(located)
            .filter(|&c| self.is_in(game, c, room))
            .collect();
        present.sort();
        present.dedup();
        present
    }
}

impl Facts for Story {
    fn get(&self, fact: Fact) -> i32 {
        match fact {
            Fact::Closeup => value_of(self.closeup),
            Fact::Player => value_of(Some(self.player)),
            Fact::Location(character) => value_of(self.locations[character.index()]),
            Fact::Party(character) => self.party[character.index()].into(),
            Fact::Holder(item) => {
                let held = self.held.iter().find(|&&(held, _)| held == item);
                value_of(held.map(|&(_, holder)| holder))
            }
            Fact::Hidden(object) => self.hidden[object.index()].into(),
            Fact::Used(once) => self.used[once.index()].into(),
            Fact::Var(var) => self.vars[var.index()],
            Fact::Ended => self.ended.into(),
        }
    }

    fn set(&mut self, fact: Fact, value: i32) {
        match fact {
            Fact::Closeup => self.closeup = id_of(value),
            Fact::Player => self.player = id_of(value).unwrap_or_default(),
            Fact::Location(character) => self.locations[character.index()] = id_of(value),
            Fact::Party(character) => self.party[character.index()] = value != 0,
            // An item that stays with its holder keeps its place in the inventory.
            Fact::Holder(_) if self.get(fact) == value => {}
            Fact::Holder(item) => {
                self.held.retain(|&(held, _)| held != item);
                self.held.extend(id_of(value).map(|holder| (item, holder)));
            }
            Fact::Hidden(object) => self.hidden[object.index()] = value != 0,
            Fact::Used(once) => self.used[once.index()] = value != 0,
            Fact::Var(var) => self.vars[var.index()] = value,
            Fact::Ended => self.ended = value != 0,
        }
    }
}
