//! What the player can do, and which script answers it.

use serde::{Deserialize, Serialize};

use super::Story;
use crate::game::{
    CharacterId, Game, Handlers, ItemId, LineRef, ObjectId, ScriptId, Trigger, VerbId,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Object(ObjectId),
    Character(CharacterId),
    Item(ItemId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action {
    pub verb: VerbId,
    /// The item that is used on the target.
    pub with: Option<ItemId>,
    pub target: Target,
}

/// What the player says when no script answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reply {
    Look,
    Use,
    Talk,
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

    pub fn using(item: ItemId, target: Target) -> Self {
        Self {
            verb: VerbId::USE,
            with: Some(item),
            target,
        }
    }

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
    /// All that can be acted on: things in view, then other characters, then the player's items.
    pub fn targets(&self, game: &Game) -> Vec<Target> {
        let is_thing = |&&id: &&ObjectId| {
            let object = &game.objects[id];
            self.is_shown(id) && object.character.is_none() && object.label.is_none()
        };
        let things = game.rooms[self.view()]
            .objects
            .iter()
            .filter(is_thing)
            .map(|&id| Target::Object(id));
        let others = self
            .characters_in(game, self.view())
            .into_iter()
            .filter(|&other| other != self.player);
        things
            .chain(others.map(Target::Character))
            .chain(self.inventory().map(Target::Item))
            .collect()
    }

    /// The target that scripts and steps call `id`. Something in the room comes before an item.
    pub fn target_named(&self, game: &Game, id: &str) -> Option<Target> {
        self.targets(game)
            .into_iter()
            .find(|&target| target.id(game) == id)
    }

    pub fn allows(&self, game: &Game, action: Action) -> bool {
        let has = |item: ItemId| {
            action.target != Target::Item(item) && self.inventory().any(|held| held == item)
        };
        self.targets(game).contains(&action.target) && action.with.is_none_or(has)
    }

    /// The line that names `target` here.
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

    /// The target's own handlers. For a character, this room's come first.
    fn handlers_of<'g>(
        &self,
        game: &'g Game,
        target: Target,
    ) -> impl Iterator<Item = &'g Handlers> + Clone + use<'g> {
        let (object, own) = match target {
            Target::Object(object) => (Some(object), None),
            Target::Item(item) => (None, Some(&game.items[item].handlers)),
            Target::Character(who) => (
                game.object_of(self.view(), who),
                Some(&game.characters[who].handlers),
            ),
        };
        object
            .map(|object| &game.objects[object].handlers)
            .into_iter()
            .chain(own)
    }

    /// The verbs worth offering for `target`: those it answers, and the game's own that have a
    /// default. Exits and the things of a close-up go without those, so that one press works them.
    pub fn verbs_for(&self, game: &Game, target: Target) -> Vec<VerbId> {
        let answers =
            |verb: VerbId, handlers: &Handlers| handlers.get(Trigger::Verb(verb)).is_some();
        let is_quick = matches!(target, Target::Object(id) if game.objects[id].is_exit || self.closeup.is_some());
        let is_offered = |&verb: &VerbId| {
            self.handlers_of(game, target)
                .any(|handlers| answers(verb, handlers))
                || (verb > VerbId::TALK && !is_quick && answers(verb, &game.defaults))
        };
        game.verbs.ids().filter(is_offered).collect()
    }

    pub fn handler(&self, game: &Game, action: Action) -> Option<ScriptId> {
        let of = |target: Target, trigger: Trigger| {
            self.handlers_of(game, target).find_map(|h| h.get(trigger))
        };
        let Some(item) = action.with else {
            let trigger = Trigger::Verb(action.verb);
            return of(action.target, trigger).or_else(|| game.defaults.get(trigger));
        };
        // Two items combine whichever is used on the other.
        let other_way = || match action.target {
            Target::Item(other) => of(Target::Item(item), Trigger::Item(other)),
            _ => None,
        };
        (of(action.target, Trigger::Item(item)).or_else(other_way))
            .or_else(|| of(action.target, Trigger::AnyItem))
            .or_else(|| game.defaults.get(Trigger::Item(item)))
            .or_else(|| game.defaults.get(Trigger::AnyItem))
    }
}

impl Target {
    /// What scripts and steps call it.
    pub fn id(self, game: &Game) -> &str {
        match self {
            Self::Object(object) => game.object_id(object),
            Self::Character(character) => game.characters.name(character),
            Self::Item(item) => game.items.name(item),
        }
    }
}
