//! Tells deeds that cannot be taken back from such as pulling a lever to and fro. It only guides
//! the search, and no proof rests on it.

use foldhash::{HashMap, HashSet};

use super::future::Future;
use super::model::{Model, OutcomeId};
use super::slots::{Slot, find};

const MOST_ROUNDS: usize = 100;

pub(super) struct Permanence {
    fleeting: HashMap<(Slot, i32), OutcomeId>,
    /// The values that some move gives to a fact.
    written: HashSet<(Slot, i32)>,
}

impl Permanence {
    /// `None` if the future of `start` is too large to know.
    pub fn of(model: &mut Model<'_>, start: &[i32]) -> Option<Self> {
        let mut future = Future::of(model, start, &[])?;
        // What happens once cannot be what takes something else back.
        for _ in 0..MOST_ROUNDS {
            let known = Self::among(model, &future);
            let count = future.outcomes.len();
            future.outcomes.retain(|&outcome| {
                let lasts = |(slot, new): (Slot, i32)| {
                    find(&model[outcome].reads, slot).is_some_and(|old| known.lasts(slot, old, new))
                };
                !model.deeds(outcome).any(lasts)
            });
            if future.outcomes.len() == count {
                break;
            }
        }
        Some(Self::among(model, &future))
    }

    fn among(model: &mut Model<'_>, future: &Future) -> Self {
        let written = future
            .outcomes
            .iter()
            .flat_map(|&outcome| model.deeds(outcome))
            .collect();
        Self {
            fleeting: future.fleeting(model),
            written,
        }
    }

    fn lasts(&self, slot: Slot, old: i32, new: i32) -> bool {
        !self.fleeting.contains_key(&(slot, new)) || !self.written.contains(&(slot, old))
    }

    /// An exit that changes no fact is a walk with no way back, and so lasts too.
    pub fn is_lasting(&self, model: &Model<'_>, exit: OutcomeId, state: &[i32]) -> bool {
        let mut changes = model
            .deeds(exit)
            .filter(|&(slot, value)| state[slot] != value)
            .peekable();
        changes.peek().is_none() || changes.any(|(slot, new)| self.lasts(slot, state[slot], new))
    }

    /// What lasts comes first. Then, halfway through a code, comes the next digit.
    pub fn rank(
        &self,
        model: &Model<'_>,
        exit: OutcomeId,
        state: &[i32],
        arrival: Option<OutcomeId>,
    ) -> u8 {
        let is_shared = |(slot, _): (Slot, i32)| find(&model[exit].effect.writes, slot).is_some();
        match arrival {
            _ if self.is_lasting(model, exit, state) => 0,
            Some(arrival) if model.deeds(arrival).any(is_shared) => 1,
            _ => 2,
        }
    }
}
