//! How often a number can change: a score that fifty puzzles add to changes fifty times at most.
//!
//! A move that needs a fact to have some value, and changes that value, uses it up. So it is made
//! no more often than that value is supplied.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::{HashMap, HashSet};

use super::model::{Model, OutcomeId};
use super::slots::{Slot, find};

const ENDLESS: u32 = u32::MAX;

/// Supplies that depend on each other more deeply than this are taken to be endless.
const DEEPEST: usize = 400;

/// Keeps out of a future the values that a number would need too many changes to reach.
#[derive(Default)]
pub(super) struct Counting {
    /// The fewest changes that give a number each value.
    distances: HashMap<(Slot, i32), u32>,
    /// How often each number can change, as far as is known yet.
    limits: HashMap<Slot, u32>,
    /// The outcomes that wait, each with the change that it would be and the number.
    waiting: BinaryHeap<Reverse<(u32, Slot, OutcomeId)>>,
    /// Those of them that are past the limit as it stands.
    beyond: Vec<(u32, Slot, OutcomeId)>,
}

impl Counting {
    /// Whether `outcome` must wait for [`Self::release`], as it changes a number.
    pub fn holds_back(&mut self, model: &Model<'_>, state: &[i32], outcome: OutcomeId) -> bool {
        let is_limited = |&(slot, _): &(Slot, i32)| {
            model.slots.is_number(slot) && self.limits.get(&slot) != Some(&ENDLESS)
        };
        let changes: Vec<(Slot, i32)> = model.deeds(outcome).filter(is_limited).collect();
        let mut wait = None;
        for (slot, value) in changes {
            let distance = |value: i32| {
                self.distances
                    .get(&(slot, value))
                    .copied()
                    .or((value == state[slot]).then_some(0))
            };
            let after = 1 + find(&model[outcome].reads, slot)
                .and_then(distance)
                .unwrap_or(0);
            // The values that were reached from there would all be nearer than they are listed.
            if distance(value).is_some_and(|listed| listed > after) {
                self.limits.insert(slot, ENDLESS);
            }
            self.distances
                .entry((slot, value))
                .or_insert(if value == state[slot] { 0 } else { after });
            wait = wait.or(Some(Reverse((after, slot, outcome))));
        }
        self.waiting.extend(wait);
        wait.is_some()
    }

    /// The nearest outcome that waits and is within its number's limit. `released` are all the
    /// other outcomes so far.
    pub fn release(
        &mut self,
        model: &mut Model<'_>,
        state: &[i32],
        released: &[OutcomeId],
    ) -> Option<OutcomeId> {
        while let Some(Reverse(held @ (change, slot, outcome))) = self.waiting.pop() {
            model.work += 10;
            if self.limits.get(&slot).is_some_and(|&limit| change <= limit) {
                return Some(outcome);
            }
            self.beyond.push(held);
        }
        // All else is known now, and may have raised the limits.
        let all: Vec<OutcomeId> = released
            .iter()
            .copied()
            .chain(self.beyond.iter().map(|&(.., outcome)| outcome))
            .collect();
        for slot in self
            .beyond
            .iter()
            .map(|&(_, slot, _)| slot)
            .collect::<HashSet<Slot>>()
        {
            model.work += 8 * all.len() as u64;
            let (limit, most) = (
                self.limits.entry(slot).or_default(),
                most_changes(model, state, &all, slot),
            );
            *limit = most.max(*limit);
        }
        let within = self
            .beyond
            .extract_if(.., |&mut (change, slot, _)| change <= self.limits[&slot]);
        self.waiting.extend(within.map(Reverse));
        self.waiting.pop().map(|Reverse((.., outcome))| outcome)
    }
}

/// The most times that `outcomes` can change `number`, starting from `state`.
fn most_changes(model: &Model<'_>, state: &[i32], outcomes: &[OutcomeId], number: Slot) -> u32 {
    let mut suppliers: HashMap<(Slot, i32), Vec<OutcomeId>> = HashMap::default();
    let mut writers = Vec::new();
    for &outcome in outcomes {
        for (slot, value) in model.deeds(outcome) {
            if slot == number {
                writers.push(outcome);
            } else if !model.slots.is_number(slot) {
                suppliers.entry((slot, value)).or_default().push(outcome);
            }
        }
    }
    Stock {
        model,
        state,
        suppliers: &suppliers,
        known: HashMap::default(),
    }
    .uses(&writers, 0)
}

struct Stock<'a, 'g> {
    model: &'a Model<'g>,
    state: &'a [i32],
    suppliers: &'a HashMap<(Slot, i32), Vec<OutcomeId>>,
    known: HashMap<(Slot, i32), u32>,
}

impl Stock<'_, '_> {
    /// The most times that `outcomes` can happen, all told.
    fn uses(&mut self, outcomes: &[OutcomeId], depth: usize) -> u32 {
        let (model, mut counted, mut total) = (self.model, HashSet::default(), 0_u32);
        for &outcome in outcomes {
            let changed = model
                .deeds(outcome)
                .filter(|&(slot, _)| !model.slots.is_number(slot));
            let used_up =
                changed.filter_map(|(slot, _)| Some((slot, find(&model[outcome].reads, slot)?)));
            match used_up
                .map(|value| (self.supply(value, depth), value))
                .min()
            {
                None | Some((ENDLESS, _)) => return ENDLESS,
                Some((supply, value)) if counted.insert(value) => {
                    total = total.saturating_add(supply)
                }
                Some(_) => {}
            }
        }
        total
    }

    fn supply(&mut self, value: (Slot, i32), depth: usize) -> u32 {
        if let Some(&known) = self
            .known
            .get(&value)
            .or((depth > DEEPEST).then_some(&ENDLESS))
        {
            return known;
        }
        // It is endless if it turns out to depend on itself.
        self.known.insert(value, ENDLESS);
        let given = self.uses(
            self.suppliers.get(&value).map_or(&[], Vec::as_slice),
            depth + 1,
        );
        let supply = given.saturating_add((self.state[value.0] == value.1).into());
        self.known.insert(value, supply);
        supply
    }
}
