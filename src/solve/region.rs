//! Walks, which change only the position, and the region that they cover.
//!
//! A walk is any such move: going to another room, opening a close-up or a dialog, or switching
//! character. The search counts a whole region as one state.

use std::rc::Rc;

use foldhash::HashMap;

use super::model::{Model, OutcomeId};
use super::slots::is_at_large;

pub(super) type Position = Rc<[i32]>;

/// A move, and where it is made from.
#[derive(Clone, Debug)]
pub(super) struct Leg {
    pub from: Position,
    pub outcome: OutcomeId,
    /// Whether it borrows an item where the players may not be able to meet first.
    pub is_doubtful: bool,
}

impl Leg {
    /// The state after it, when `state` has the facts that it starts with.
    pub fn end(&self, model: &Model<'_>, state: &[i32]) -> Vec<i32> {
        let mut end = [&self.from, &state[self.from.len()..]].concat();
        model.apply(self.outcome, &mut end);
        end
    }
}

/// All that can be walked to from a state, nearest first.
struct Walks {
    /// Each with the position before it and the walk from there.
    positions: Vec<(Position, Option<(usize, OutcomeId)>)>,
    /// Every move: where from, and where to if it is a walk.
    moves: Vec<(usize, OutcomeId, Option<usize>)>,
}

impl Walks {
    /// It stops after the first move that `is_wanted`, and tells whether there was one.
    fn from(
        model: &mut Model<'_>,
        state: &[i32],
        is_wanted: impl Fn(&Model<'_>, &[i32], OutcomeId) -> bool,
    ) -> (Self, bool) {
        let (length, mut state) = (model.slots.position, state.to_vec());
        let start: Position = state[..length].into();
        let mut numbers: HashMap<Position, usize> = [(Rc::clone(&start), 0)].into_iter().collect();
        let mut walks = Self {
            positions: vec![(start, None)],
            moves: Vec::new(),
        };
        let (mut from, mut found, mut to) = (0, Vec::new(), vec![0; length]);
        while let Some((position, _)) = walks.positions.get(from) {
            state[..length].copy_from_slice(position);
            for site in model
                .slots
                .sites(|slot| Some(state[slot]))
                .into_iter()
                .flatten()
            {
                for site in [site].into_iter().chain(model.also_at(site, &state)) {
                    model
                        .moves(site)
                        .iter()
                        .for_each(|&root| model.outcomes(root, &state, &mut found));
                }
            }
            model.work += 10 + 6 * found.len() as u64;
            for outcome in found.drain(..) {
                let walked = (!model.is_deed(outcome, &state)).then(|| {
                    to.copy_from_slice(&state[..length]);
                    model.apply(outcome, &mut to);
                    numbers.get(&to[..]).copied().unwrap_or_else(|| {
                        let new: Position = to[..].into();
                        numbers.insert(Rc::clone(&new), walks.positions.len());
                        walks.positions.push((new, Some((from, outcome))));
                        walks.positions.len() - 1
                    })
                });
                walks.moves.push((from, outcome, walked));
                if is_wanted(model, &state, outcome) {
                    return (walks, true);
                }
            }
            if model.is_spent() {
                break;
            }
            from += 1;
        }
        (walks, false)
    }

    /// By position, whether it can be reached from `centre` and back by walks that `count`.
    fn both_ways(&self, centre: usize, counts: impl Fn(usize, OutcomeId) -> bool) -> Vec<bool> {
        let walks = self
            .moves
            .iter()
            .filter(|&&(from, outcome, _)| counts(from, outcome));
        let mut links: Vec<(usize, usize)> = walks
            .filter_map(|&(from, _, to)| Some((from, to?)))
            .collect();
        let [there, back] = [(); 2].map(|()| {
            links.sort_unstable();
            let (mut reached, mut due) = (vec![false; self.positions.len()], vec![centre]);
            while let Some(at) = due.pop() {
                if !std::mem::replace(&mut reached[at], true) {
                    let here = &links[links.partition_point(|&(from, _)| from < at)..];
                    due.extend(
                        here.iter()
                            .take_while(|&&(from, _)| from == at)
                            .map(|&(_, to)| to),
                    );
                }
            }
            links.iter_mut().for_each(|link| *link = (link.1, link.0));
            reached
        });
        there
            .into_iter()
            .zip(back)
            .map(|(there, back)| there && back)
            .collect()
    }
}

/// The fewest walks from `state` to a move that `is_wanted`, and then that move.
pub(super) fn route(
    model: &mut Model<'_>,
    state: &[i32],
    is_wanted: impl Fn(&Model<'_>, &[i32], OutcomeId) -> bool,
) -> Option<Vec<Leg>> {
    let (walks, is_found) = Walks::from(model, state, is_wanted);
    let last = walks
        .moves
        .last()
        .filter(|_| is_found)
        .map(|&(from, outcome, _)| (from, outcome));
    let back = std::iter::successors(Some(last?), |&(from, _)| walks.positions[from].1);
    let mut legs: Vec<Leg> = back
        .map(|(from, outcome)| Leg {
            from: Rc::clone(&walks.positions[from].0),
            outcome,
            is_doubtful: false,
        })
        .collect();
    legs.reverse();
    Some(legs)
}

/// The positions that the player can walk to and back from.
pub(super) struct Region {
    /// Nearest first.
    pub positions: Vec<Position>,
    /// The moves that change a fact, or lead out of the region for good. Nearest first.
    pub exits: Vec<Leg>,
    pub has_one_way_walk: bool,
    /// Where the players can pass items round, in a search that has to show that.
    pub meeting: Option<Position>,
}

impl Region {
    /// `None` if the budget runs out.
    pub fn around(model: &mut Model<'_>, state: &[i32]) -> Option<Self> {
        let (walks, _) = Walks::from(model, state, |_, _, _| false);
        let position = |at: usize| Rc::clone(&walks.positions[at].0);
        let pool = model.pool.as_ref().filter(|pool| pool.is_strict);
        let meeting = pool.and_then(|pool| {
            walks
                .positions
                .iter()
                .position(|(position, _)| pool.is_meeting(&model.slots, position))
        });
        let can_meet = meeting
            .map(|meeting| walks.both_ways(meeting, |_, outcome| !model.doubts(outcome)))
            .unwrap_or_default();
        let is_doubtful = |from: usize, outcome: OutcomeId| {
            model.doubts(outcome)
                && !(can_meet.get(from) == Some(&true) && is_at_large(&walks.positions[from].0))
        };
        let is_inside = walks.both_ways(0, |from, outcome| !is_doubtful(from, outcome));
        let exits = walks
            .moves
            .iter()
            .filter(|&&(from, _, to)| is_inside[from] && to.is_none_or(|to| !is_inside[to]));
        let region = Self {
            has_one_way_walk: exits.clone().any(|(.., to)| to.is_some()),
            exits: exits
                .map(|&(from, outcome, _)| Leg {
                    from: position(from),
                    outcome,
                    is_doubtful: is_doubtful(from, outcome),
                })
                .collect(),
            positions: (0..is_inside.len())
                .filter(|&at| is_inside[at])
                .map(position)
                .collect(),
            meeting: meeting.map(position),
        };
        (!model.is_spent()).then_some(region)
    }

    /// The nearest position at large.
    pub fn home(&self) -> Option<&Position> {
        self.positions.iter().find(|position| is_at_large(position))
    }
}
