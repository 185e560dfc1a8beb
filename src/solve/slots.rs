//! A state of the search: one number for each fact that matters, the player's position first.

use foldhash::HashMap;

use super::moves::Site;
use super::slice::Slice;
use crate::game::{CharacterId, Id, VarKind};
use crate::sim::{CallStack, Fact, NONE, id_of, value_of};

pub(super) type Slot = usize;

/// The script that waits for the player, as a number that [`Slots::talk`] gave.
pub(super) const TALK: Slot = 0;
pub(super) const CLOSEUP: Slot = 1;
pub(super) const PLAYER: Slot = 2;
/// What the player only steps into for a moment. A position with neither is *at large*.
pub(super) const PASSING: [Slot; 2] = [TALK, CLOSEUP];

pub(super) fn is_at_large(position: &[i32]) -> bool {
    PASSING.iter().all(|&slot| position[slot] == NONE)
}

/// Some slots, each with a value.
pub(super) type Values = Vec<(Slot, i32)>;

pub(super) fn find(values: &[(Slot, i32)], slot: Slot) -> Option<i32> {
    values
        .iter()
        .find(|&&(known, _)| known == slot)
        .map(|&(_, value)| value)
}

/// A script that waits for the player.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Talk {
    pub stack: CallStack,
    /// The player, room and close-up that it goes on in.
    pub setting: Values,
    /// Whether it was caught in real play, where it may stand at a step that does not matter.
    pub is_raw: bool,
}

pub(super) struct Slots {
    /// From slot 1.
    facts: Vec<Fact>,
    numbers: HashMap<Fact, Slot>,
    /// How many slots make up the position: the passing ones, who is played, and where each
    /// playable character is.
    pub position: usize,
    is_number: Vec<bool>,
    talks: Vec<Talk>,
    talk_numbers: HashMap<Talk, i32>,
    /// By character, for the playable ones.
    locations: Vec<Slot>,
}

impl Slots {
    pub fn new(slice: &Slice<'_>) -> Self {
        let characters = &slice.game.characters;
        let is_position = |fact: &Fact| match *fact {
            Fact::Location(who) => characters[who].playable,
            _ => matches!(fact, Fact::Closeup | Fact::Player),
        };
        let is_number = |fact: &Fact| matches!(*fact, Fact::Var(var) if matches!(slice.game.vars[var].kind, VarKind::Number { .. }));
        let mut facts: Vec<Fact> = slice.facts.iter().copied().collect();
        facts.sort_by_key(|fact| (!is_position(fact), *fact));
        let numbers: HashMap<Fact, Slot> = facts.iter().copied().zip(1..).collect();
        Self {
            position: 1 + facts.partition_point(is_position),
            locations: characters
                .ids()
                .map(|who| {
                    numbers
                        .get(&Fact::Location(who))
                        .copied()
                        .unwrap_or_default()
                })
                .collect(),
            is_number: [false]
                .into_iter()
                .chain(facts.iter().map(is_number))
                .collect(),
            facts,
            numbers,
            talks: Vec::new(),
            talk_numbers: HashMap::default(),
        }
    }

    pub fn of(&self, fact: Fact) -> Option<Slot> {
        self.numbers.get(&fact).copied()
    }

    /// The facts in the order of their slots, which start at 1.
    pub fn facts(&self) -> &[Fact] {
        &self.facts
    }

    pub fn is_number(&self, slot: Slot) -> bool {
        self.is_number[slot]
    }

    pub fn location(&self, player: CharacterId) -> Slot {
        self.locations[player.index()]
    }

    pub fn talk(&mut self, talk: Talk) -> i32 {
        *self.talk_numbers.entry(talk).or_insert_with_key(|talk| {
            self.talks.push(talk.clone());
            self.talks.len() as i32 - 1
        })
    }

    pub fn talk_of(&self, number: i32) -> &Talk {
        &self.talks[number as usize]
    }

    /// What holds whenever the player is at `site`.
    pub fn setting(&self, slice: &Slice<'_>, site: Site) -> Values {
        let free = |player: CharacterId, more: &[(Slot, i32)]| {
            [&[(TALK, NONE), (PLAYER, value_of(Some(player)))], more].concat()
        };
        match site {
            Site::Sharing(player, view) => self.setting(slice, Site::View(player, view)),
            Site::View(player, view) if slice.game.rooms[view].is_closeup => {
                free(player, &[(CLOSEUP, value_of(Some(view)))])
            }
            Site::View(player, room) => free(
                player,
                &[
                    (CLOSEUP, NONE),
                    (self.location(player), value_of(Some(room))),
                ],
            ),
            Site::Behind(player, room) => {
                free(player, &[(self.location(player), value_of(Some(room)))])
            }
            Site::Outside(player) => free(player, &[(CLOSEUP, NONE)]),
            Site::Anywhere(player) => free(player, &[]),
            Site::Talk(number) => [&[(TALK, number)], &self.talk_of(number).setting[..]].concat(),
        }
    }

    /// The sites that the player is sure to be at, by what `get` knows of the position.
    pub fn sites(&self, get: impl Fn(Slot) -> Option<i32>) -> [Option<Site>; 4] {
        let player = match (get(TALK), get(PLAYER).and_then(id_of)) {
            (Some(NONE), Some(player)) => player,
            (talk, _) => {
                return [
                    talk.filter(|&talk| talk != NONE).map(Site::Talk),
                    None,
                    None,
                    None,
                ];
            }
        };
        let room = get(self.location(player)).and_then(id_of);
        let view = get(CLOSEUP).and_then(|closeup| id_of(closeup).or(room));
        [
            view.map(|view| Site::View(player, view)),
            room.map(|room| Site::Behind(player, room)),
            (get(CLOSEUP) == Some(NONE)).then_some(Site::Outside(player)),
            Some(Site::Anywhere(player)),
        ]
    }
}
