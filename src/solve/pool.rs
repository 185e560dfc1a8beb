//! Items that the players can pass between them at will.
//!
//! Keeping track of who holds each would double the states with every item. A *pooled* search
//! leaves that open, and lets each move *borrow* an item: it picks who has it. That allows all
//! that real play does, so it can prove that something never happens. To prove that the game can
//! be won, a borrowing counts only where the players could really go and meet, and come back.

use foldhash::HashSet;

use super::moves::{Move, Site};
use super::slice::Slice;
use super::slots::{PLAYER, Slots, is_at_large};
use crate::game::{CharacterId, Id, ItemId, Op, RoomId, Who};
use crate::sim::{Action, Fact, Target, id_of};

pub(super) struct Pool {
    /// All who ever join the party. Items are pooled once they all have.
    pub team: Vec<CharacterId>,
    pub items: HashSet<ItemId>,
    /// By room, whether the team can always deal with each other there.
    is_neutral: Vec<bool>,
    /// Whether a borrowing has to be shown to be possible.
    pub is_strict: bool,
}

impl Pool {
    /// `None` if the game has no such items.
    pub fn of(slice: &Slice<'_>, is_strict: bool) -> Option<Self> {
        let game = slice.game;
        let mut team = vec![game.start_player];
        for step in game.scripts.values().flat_map(|script| &script.steps) {
            match step.op {
                Op::Join(who, true) if !team.contains(&who) => team.push(who),
                // Who keeps what would then matter.
                Op::Join(_, false) => return None,
                _ => {}
            }
        }
        let is_neutral = |room: RoomId| {
            !game.rooms[room].is_closeup
                && team.iter().all(|&who| game.object_of(room, who).is_none())
        };
        let room = game
            .rooms
            .ids()
            .find(|&room| is_neutral(room))
            .filter(|_| team.len() > 1)?;
        let only_takes = |who: CharacterId, item: ItemId| {
            Action::using(item, Target::Character(who)).handler(game, room).is_some_and(|script| {
                let steps = game.scripts[script].steps.iter().enumerate();
                let mut that_matter = steps.filter(|&(at, _)| slice.has_step(script, at)).map(|(_, step)| &step.op);
                matches!((that_matter.next(), that_matter.next()), (Some(&Op::Give(given, to)), None) if (given, to) == (item, Who::Character(who)))
            })
        };
        let items: HashSet<ItemId> = game
            .items
            .ids()
            .filter(|&item| team.iter().all(|&who| only_takes(who, item)))
            .collect();
        let is_neutral = game.rooms.ids().map(is_neutral).collect();
        (!items.is_empty()).then_some(Self {
            team,
            items,
            is_neutral,
            is_strict,
        })
    }

    /// Whether `value` of `fact` has an item of the pool with one of the team.
    pub fn holds(&self, fact: Fact, value: i32) -> bool {
        matches!(fact, Fact::Holder(item) if self.items.contains(&item))
            && id_of(value).is_some_and(|who| self.team.contains(&who))
    }

    /// Whether `one` does no more than pass an item of the pool to another of the team.
    pub fn passes(&self, slice: &Slice<'_>, site: Site, one: Move) -> bool {
        let (
            Site::View(_, view) | Site::Sharing(_, view),
            Move::Act(
                Action {
                    with: Some(item),
                    target: Target::Character(who),
                    ..
                },
                _,
            ),
        ) = (site, one)
        else {
            return false;
        };
        self.items.contains(&item)
            && self.team.contains(&who)
            && slice.game.object_of(view, who).is_none()
    }

    /// Whether at `position` the team can pass items round.
    pub fn is_meeting(&self, slots: &Slots, position: &[i32]) -> bool {
        let room = position[slots.location(self.team[0])];
        is_at_large(position)
            && id_of(position[PLAYER]).is_some_and(|player| self.team.contains(&player))
            && self
                .team
                .iter()
                .all(|&who| position[slots.location(who)] == room)
            && id_of(room).is_some_and(|room: RoomId| self.is_neutral[room.index()])
    }
}
