//! What the player can do, and which script answers it.

use super::{Facts, Story};
use crate::game::{
    CharacterId, Game, Handlers, ItemId, LineRef, ObjectId, RoomId, ScriptId, Trigger, VerbId,
};

/// Something that the player can act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Object(ObjectId),
    Character(CharacterId),
    Item(ItemId),
}

/// One thing that the player does: a verb on a target, or an item used on one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action {
    pub verb: VerbId,
    /// The item that is used on the target.
    pub with: Option<ItemId>,
    pub target: Target,
}

/// One of the engine's default replies, which the player says when no handler answers an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Look,
    Use,
    Talk,
    /// For an item that is used on something.
    Combine,
}

impl Action {
    pub fn new(verb: VerbId, target: Target) -> Self {
        Self {
            verb,
            with: None,
            target,
        }
    }

    /// Makes the action `use ITEM on TARGET`.
    pub fn using(item: ItemId, target: Target) -> Self {
        Self {
            verb: VerbId::USE,
            with: Some(item),
            target,
        }
    }

    /// Returns the script that answers it, when the room or close-up `view` is on screen.
    pub fn handler(self, game: &Game, view: RoomId) -> Option<ScriptId> {
        let of = |target: Target, trigger: Trigger| {
            target.handlers(game, view).find_map(|h| h.get(trigger))
        };
        let Some(item) = self.with else {
            let trigger = Trigger::Verb(self.verb);
            return of(self.target, trigger).or_else(|| game.defaults.get(trigger));
        };
        // Two items combine whichever is used on the other.
        let other_way = || match self.target {
            Target::Item(other) => of(Target::Item(item), Trigger::Item(other)),
            _ => None,
        };
        (of(self.target, Trigger::Item(item)).or_else(other_way))
            .or_else(|| of(self.target, Trigger::AnyItem))
            .or_else(|| game.defaults.get(Trigger::Item(item)))
            .or_else(|| game.defaults.get(Trigger::AnyItem))
    }

    /// Returns the default reply for it.
    pub(super) fn reply(self) -> Reply {
        match (self.with, self.verb) {
            (Some(_), _) => Reply::Combine,
            (_, VerbId::LOOK) => Reply::Look,
            (_, VerbId::TALK) => Reply::Talk,
            _ => Reply::Use,
        }
    }
}

impl Story {
    /// Returns all that can be acted on: things in view, then other characters, then the player's
    /// items.
    pub fn targets(&self, game: &Game) -> Vec<Target> {
        let objects = game.rooms[self.view()].objects.iter();
        let things = objects
            .map(|&id| Target::Object(id))
            .filter(|&thing| self.offers_target(game, thing));
        let others = self
            .characters_in(game, self.view())
            .into_iter()
            .filter(|&other| other != self.player);
        things
            .chain(others.map(Target::Character))
            .chain(self.inventory().map(Target::Item))
            .collect()
    }

    /// Returns the target that is called `id` in a *steps file*, which lists a player's actions.
    /// Something in the room comes before an item, which can also be called `item/ID`.
    pub fn target_named(&self, game: &Game, id: &str) -> Option<Target> {
        let is_named = |&target: &Target| match id.strip_prefix("item/") {
            Some(id) => matches!(target, Target::Item(_)) && target.id(game) == id,
            None => target.id(game) == id,
        };
        self.targets(game).into_iter().find(is_named)
    }

    /// Returns the name that the player sees for `target` in the current room.
    pub fn name_of(&self, game: &Game, target: Target) -> Option<LineRef> {
        match target {
            Target::Object(object) => game.objects[object].name,
            Target::Item(item) => Some(game.items[item].name),
            Target::Character(character) => {
                let here = game
                    .object_of(self.view(), character)
                    .and_then(|object| game.objects[object].name);
                here.or(Some(game.characters[character].name))
            }
        }
    }
}

impl Target {
    /// Returns its id in scripts and steps files.
    pub fn id(self, game: &Game) -> &str {
        match self {
            Self::Object(object) => game.object_id(object),
            Self::Character(character) => game.characters.name(character),
            Self::Item(item) => game.items.name(item),
        }
    }

    pub fn is_exit(self, game: &Game) -> bool {
        matches!(self, Self::Object(object) if game.objects[object].is_exit)
    }

    /// Returns its own handlers. For a character, those of the room in `view` come first.
    pub fn handlers(self, game: &Game, view: RoomId) -> impl Iterator<Item = &Handlers> + Clone {
        let (object, own) = match self {
            Self::Object(object) => (Some(object), None),
            Self::Item(item) => (None, Some(&game.items[item].handlers)),
            Self::Character(who) => (
                game.object_of(view, who),
                Some(&game.characters[who].handlers),
            ),
        };
        object
            .map(|object| &game.objects[object].handlers)
            .into_iter()
            .chain(own)
    }

    /// Returns the verbs that are offered on it, other than look: those that it has a handler for,
    /// and the game's own verbs that have a `default`. Exits and the objects of a close-up do not
    /// get the latter, so that one click works them. A character with no verb is offered talk.
    pub fn verbs(self, game: &Game, view: RoomId) -> Vec<VerbId> {
        let answers =
            |verb: VerbId, handlers: &Handlers| handlers.get(Trigger::Verb(verb)).is_some();
        let is_one_click = matches!(self, Self::Object(id) if game.objects[id].is_exit || game.rooms[view].is_closeup);
        let is_offered = |&verb: &VerbId| {
            self.handlers(game, view)
                .any(|handlers| answers(verb, handlers))
                || (verb > VerbId::TALK && !is_one_click && answers(verb, &game.defaults))
        };
        let mut verbs: Vec<VerbId> = game.verbs.ids().filter(is_offered).collect();
        if verbs.is_empty() && matches!(self, Self::Character(_)) {
            verbs.push(VerbId::TALK);
        }
        verbs.retain(|&verb| verb != VerbId::LOOK);
        verbs
    }
}
