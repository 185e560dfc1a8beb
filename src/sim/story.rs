//! The half of the state that conditions can read. It is small, finite and hashable.

use crate::game::{CharacterId, Expr, Game, Id, ItemId, ObjectId, RoomId, Sprite, Who};
use crate::geometry::Point;

/// How an object looks as the story stands.
pub struct Look<'g> {
    pub sprite: Option<&'g Sprite>,
    pub at: Point,
    /// The animation that it plays round and round, if it has one of this name.
    pub animation: &'g str,
}

/// Each list is by the ids of its kind.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Story {
    pub vars: Vec<i32>,
    pub player: CharacterId,
    /// Where each character who roams is.
    pub locations: Vec<Option<RoomId>>,
    /// The characters among whom the player may switch.
    pub party: Vec<bool>,
    /// Each item that someone has, in the order in which they got them.
    pub held: Vec<(ItemId, CharacterId)>,
    pub hidden: Vec<bool>,
    /// Which `once`s have happened.
    pub used: Vec<bool>,
    pub closeup: Option<RoomId>,
    pub ended: bool,
}

impl Story {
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

    /// Where the player is.
    pub fn room(&self) -> RoomId {
        self.locations[self.player.index()].unwrap_or_default()
    }

    /// The close-up if one is open, else the room.
    pub fn view(&self) -> RoomId {
        self.closeup.unwrap_or(self.room())
    }

    pub fn who(&self, who: Who) -> CharacterId {
        match who {
            Who::Player => self.player,
            Who::Character(character) => character,
        }
    }

    pub fn inventory(&self) -> impl Iterator<Item = ItemId> {
        self.held
            .iter()
            .filter(|&&(_, holder)| holder == self.player)
            .map(|&(item, _)| item)
    }

    pub fn is_shown(&self, object: ObjectId) -> bool {
        !self.hidden[object.index()]
    }

    pub fn look_of<'g>(&self, game: &'g Game, object: ObjectId) -> Look<'g> {
        let object = &game.objects[object];
        let state = object
            .states
            .iter()
            .find(|state| self.holds(game, &state.when));
        Look {
            sprite: state.map_or(&object.sprite, |state| &state.sprite).as_ref(),
            at: state.map_or(object.at, |state| state.at),
            animation: state
                .and_then(|state| state.animation.as_deref())
                .unwrap_or("idle"),
        }
    }

    pub fn is_in(&self, game: &Game, character: CharacterId, room: RoomId) -> bool {
        let is_listed = || {
            game.object_of(room, character)
                .map(|object| self.is_shown(object))
        };
        if game.characters[character].roams && !game.rooms[room].is_closeup {
            let is_there = self.locations[character.index()] == Some(room);
            is_there && (character == self.player || is_listed().unwrap_or(true))
        } else {
            is_listed().unwrap_or(false)
        }
    }

    /// Everyone in `room`, the player too.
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

    pub fn may_switch_to(&self, other: CharacterId) -> bool {
        let is_available =
            |who: CharacterId| self.party[who.index()] && self.locations[who.index()].is_some();
        other != self.player && is_available(other) && is_available(self.player)
    }

    /// Someone who is nowhere takes over in the room that is on screen.
    pub fn play_as(&mut self, character: CharacterId) {
        let room = self.room();
        self.locations[character.index()].get_or_insert(room);
        (self.player, self.closeup) = (character, None);
    }

    pub fn holds(&self, game: &Game, condition: &Expr) -> bool {
        self.value(game, condition) != 0
    }

    pub fn value(&self, game: &Game, expr: &Expr) -> i64 {
        match expr {
            Expr::Constant(value) => *value,
            Expr::Var(var) => self.vars[var.index()].into(),
            Expr::Player => self.player.index() as i64,
            Expr::Has(who, item) => self.held.contains(&(*item, self.who(*who))).into(),
            Expr::In(Who::Player, room) if self.closeup == Some(*room) => 1,
            Expr::In(who, room) => self.is_in(game, self.who(*who), *room).into(),
            Expr::Not(inner) => (!self.holds(game, inner)).into(),
            Expr::Binary(operator, both) => {
                operator.apply(self.value(game, &both[0]), self.value(game, &both[1]))
            }
        }
    }
}
