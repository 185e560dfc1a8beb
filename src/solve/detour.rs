//! Walks that are sure to be possible, whatever else the future brings.

use std::collections::{BTreeSet, VecDeque};

use foldhash::{HashMap, HashSet};

use super::future::Future;
use super::model::{Branch, Model, Next, OutcomeId};
use super::slots::{CLOSEUP, PASSING, PLAYER, Slot, TALK, Values, find};
use super::trial::Question;
use crate::sim::NONE;

/// A position of which parts may be unknown.
type Spot = Vec<Option<i32>>;

/// Why a walk is not sure: something that could close the way, if that is known.
pub(super) type Doubt = Option<OutcomeId>;

pub(super) struct Detours<'a> {
    future: &'a Future,
    fleeting: HashMap<(Slot, i32), OutcomeId>,
    /// For someone being in a room, the lasting facts that they cannot have got there without.
    implied: HashMap<(Slot, i32), BTreeSet<(Slot, i32)>>,
    /// Facts that hold and will go on holding, for the question in hand.
    known: Values,
    doubt: Doubt,
}

fn at_large(mut spot: Spot) -> Spot {
    PASSING.into_iter().for_each(|slot| spot[slot] = Some(NONE));
    spot
}

impl<'a> Detours<'a> {
    pub fn new(model: &mut Model<'_>, future: &'a Future) -> Self {
        let mut detours = Self {
            future,
            fleeting: future.fleeting(model),
            implied: HashMap::default(),
            known: Vec::new(),
            doubt: None,
        };
        detours.imply(model);
        detours
    }

    /// A door that was unlocked to get in is known to be unlocked on the way back in.
    fn imply(&mut self, model: &mut Model<'_>) {
        let locations = PLAYER + 1..model.slots.position;
        self.implied = locations
            .clone()
            .map(|slot| ((slot, self.future.values[slot][0]), BTreeSet::new()))
            .collect();
        let mut moves = Vec::new();
        for &outcome in &self.future.outcomes {
            let moved = model[outcome]
                .effect
                .writes
                .iter()
                .filter(|(slot, _)| locations.contains(slot));
            moves.extend(
                moved.filter_map(|&to| {
                    Some(((to.0, find(&model[outcome].reads, to.0)?), to, outcome))
                }),
            );
        }
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            model.work += 5 * moves.len() as u64;
            for (from, to, outcome) in &moves {
                let Some(before) = self.implied.get(from) else {
                    continue;
                };
                let mut after = before.clone();
                after.extend(self.lasting(model, *outcome));
                match self.implied.get_mut(to) {
                    Some(implied) => {
                        if !implied.is_subset(&after) {
                            implied.retain(|fact| after.contains(fact));
                            has_changed = true;
                        }
                    }
                    None => has_changed |= self.implied.insert(*to, after).is_none(),
                }
            }
        }
    }

    /// The facts that hold after `outcome`, and that nothing will change.
    fn lasting(&self, model: &Model<'_>, outcome: OutcomeId) -> impl Iterator<Item = (Slot, i32)> {
        let (reads, writes) = (&model[outcome].reads, &model[outcome].effect.writes);
        let kept = reads
            .iter()
            .filter(|&&(slot, _)| find(writes, slot).is_none());
        let facts = writes.iter().chain(kept).copied();
        facts.filter(|fact| fact.0 >= model.slots.position && !self.fleeting.contains_key(fact))
    }

    /// The position before and after `outcome`. It also takes note of the facts after it.
    fn around(&mut self, model: &Model<'_>, outcome: OutcomeId) -> (Spot, Spot) {
        let (reads, writes) = (&model[outcome].reads, &model[outcome].effect.writes);
        let implied = reads
            .iter()
            .filter_map(|read| self.implied.get(read))
            .flatten()
            .copied();
        self.known = self.lasting(model, outcome).chain(implied).collect();
        let only = |slot: Slot| {
            Some(&self.future.values[slot])
                .filter(|values| values.len() == 1)
                .map(|values| values[0])
        };
        let before: Spot = (0..model.slots.position)
            .map(|slot| find(reads, slot).or_else(|| only(slot)))
            .collect();
        let after = before
            .iter()
            .enumerate()
            .map(|(slot, &value)| find(writes, slot).or(value))
            .collect();
        (before, after)
    }

    /// Whether after `outcome` the player can always get back to being at large where they were.
    pub fn can_undo(&mut self, model: &mut Model<'_>, outcome: OutcomeId) -> Result<(), Doubt> {
        let effect = &model[outcome].effect;
        if effect.wins
            || effect
                .writes
                .iter()
                .all(|&(slot, _)| slot >= model.slots.position)
        {
            return Ok(());
        }
        let (before, mut after) = self.around(model, outcome);
        // A close-up can always be closed.
        after[CLOSEUP].get_or_insert(NONE);
        let outside = at_large(after.clone());
        self.leads(model, after, &outside)?;
        self.leads(model, outside, &at_large(before))
    }

    /// Whether after `outcome` the player can always get from where they were to where it put them,
    /// or has no reason to.
    pub fn can_redo(&mut self, model: &mut Model<'_>, outcome: OutcomeId) -> Result<(), Doubt> {
        if model[outcome].effect.wins {
            return Ok(());
        }
        let (before, mut after) = self.around(model, outcome);
        after[CLOSEUP].get_or_insert(NONE);
        if self.is_exhausted(model, &after) {
            after[TALK] = Some(NONE);
        }
        self.leads(model, at_large(before), &after)
    }

    /// Whether the player can always walk from `from` to `to`.
    pub fn connects(
        &mut self,
        model: &mut Model<'_>,
        from: &[i32],
        to: &[i32],
        is_at_large: bool,
    ) -> Result<(), Doubt> {
        let [from, to]: [Spot; 2] =
            [from, to].map(|position| position.iter().copied().map(Some).collect());
        self.known.clear();
        self.leads(model, from, &if is_at_large { at_large(to) } else { to })
    }

    fn leads(&mut self, model: &mut Model<'_>, from: Spot, to: &Spot) -> Result<(), Doubt> {
        if from == *to {
            return Ok(());
        }
        self.doubt = None;
        let mut seen: HashSet<Spot> = [from.clone()].into_iter().collect();
        let mut due = VecDeque::from([from]);
        while let Some(spot) = due.pop_front().filter(|_| !model.is_spent()) {
            for site in model.slots.sites(|slot| spot[slot]).into_iter().flatten() {
                for &root in model.moves(site).iter() {
                    for end in self.sure_ends(model, root, &spot) {
                        if end == *to {
                            return Ok(());
                        } else if seen.insert(end.clone()) {
                            due.push_back(end);
                        }
                    }
                }
            }
        }
        Err(self.doubt)
    }

    /// The values that `slot` may have at `spot`.
    fn values(&self, spot: &Spot, slot: Slot) -> Vec<i32> {
        let known = spot
            .get(slot)
            .copied()
            .flatten()
            .or_else(|| find(&self.known, slot));
        known.map_or_else(|| self.future.values[slot].clone(), |value| vec![value])
    }

    /// Where the move at `branch` is sure to be able to take the player, changing nothing else.
    fn sure_ends(&mut self, model: &mut Model<'_>, branch: Branch, spot: &Spot) -> Vec<Spot> {
        model.work += 4;
        let ends_for = |detours: &mut Self, model: &mut Model<'_>, answer: i32| {
            let next = model.follow(branch, answer);
            detours.sure_ends(model, next, spot)
        };
        match model.next(branch) {
            Next::Idle => Vec::new(),
            Next::Ask(Question::Pick(ways)) => (0..ways)
                .flat_map(|way| ends_for(self, model, way))
                .collect(),
            Next::Ask(Question::Read(slot)) => {
                let values = self.values(spot, slot);
                let mut ends = ends_for(self, model, values[0]);
                for &value in &values[1..] {
                    if ends.is_empty() {
                        break;
                    }
                    let others = ends_for(self, model, value);
                    ends.retain(|end| others.contains(end));
                    if ends.is_empty() {
                        self.doubt = self
                            .doubt
                            .or(self.fleeting.get(&(slot, values[0])).copied());
                    }
                }
                ends
            }
            Next::Done(outcome) => {
                let (effect, mut end) = (&model[outcome].effect, spot.clone());
                let is_walk = effect
                    .writes
                    .iter()
                    .all(|&(slot, value)| match end.get_mut(slot) {
                        Some(part) => part.replace(value).is_some(),
                        None => self.values(spot, slot) == [value],
                    });
                Vec::from_iter((is_walk && !effect.wins && !model.doubts(outcome)).then_some(end))
            }
        }
    }

    /// Whether `spot` is in a dialog in which nothing but small talk will ever be left.
    fn is_exhausted(&self, model: &mut Model<'_>, spot: &Spot) -> bool {
        let mut talks: Vec<i32> = spot[TALK]
            .filter(|&talk| talk != NONE)
            .into_iter()
            .collect();
        let mut done = 0;
        while let Some(&talk) = talks.get(done) {
            let mut due = model.moves(super::moves::Site::Talk(talk)).to_vec();
            while let Some(branch) = due.pop() {
                match model.next(branch) {
                    Next::Idle => {}
                    Next::Ask(Question::Pick(ways)) => {
                        due.extend((0..ways).map(|way| model.follow(branch, way)))
                    }
                    Next::Ask(Question::Read(slot)) => due.extend(
                        self.values(spot, slot)
                            .into_iter()
                            .map(|value| model.follow(branch, value)),
                    ),
                    Next::Done(outcome) => match model[outcome].effect.writes[..] {
                        [(TALK, next)] => talks.extend(
                            Some(next).filter(|next| *next != NONE && !talks.contains(next)),
                        ),
                        _ => return false,
                    },
                }
                if model.is_spent() {
                    return false;
                }
            }
            done += 1;
        }
        true
    }
}
