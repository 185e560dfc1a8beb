//! All that could happen from a state, and some that could not: each slot is given the set of
//! its possible values, and any mixture of those is taken to be possible.

use foldhash::{HashMap, HashSet};

use super::model::{Branch, Model, Next, OutcomeId};
use super::moves::Site;
use super::slots::{CLOSEUP, PLAYER, Slot, TALK, find};
use super::supply::Counting;
use super::trial::Question;
use crate::sim::{NONE, id_of};

/// A future with more branches than this is not worth knowing.
const MOST_BRANCHES: usize = 400_000;

#[derive(Clone)]
pub(super) struct Future {
    /// By slot. The present value comes first.
    pub values: Vec<Vec<i32>>,
    /// What first gives a slot each of its other values.
    causes: HashMap<(Slot, i32), OutcomeId>,
    pub outcomes: Vec<OutcomeId>,
    /// The ways that the barred moves could go at some point.
    pub barred: Vec<OutcomeId>,
}

impl Future {
    /// The future in which none of the moves `barred` is made. `None` if it is too large.
    pub fn of(model: &mut Model<'_>, state: &[i32], barred: &[OutcomeId]) -> Option<Self> {
        let values = state.iter().map(|&value| vec![value]).collect();
        let mut future = Self {
            values,
            causes: HashMap::default(),
            outcomes: Vec::new(),
            barred: Vec::new(),
        };
        model.work += 8 * state.len() as u64;
        let mut readers: Vec<Vec<Branch>> = vec![Vec::new(); state.len()];
        let (mut sites, mut open) = (HashSet::default(), Vec::new());
        (0..model.slots.position)
            .for_each(|slot| future.sites_with(model, slot, state[slot], &mut open));
        let (mut due, mut counting) = (Vec::new(), Counting::default());
        for _ in 0..MOST_BRANCHES {
            for site in open.drain(..).filter(|&site| sites.insert(site)) {
                for site in [site].into_iter().chain(model.also_at(site, state)) {
                    due.extend(model.moves(site).iter());
                }
            }
            model.work += 2;
            let outcome = match due.pop().map(|branch| (branch, model.next(branch))) {
                _ if model.is_spent() => return None,
                None => match counting.release(model, state, &future.outcomes) {
                    Some(outcome) => outcome,
                    None => return Some(future),
                },
                Some((_, Next::Idle)) => continue,
                Some((branch, Next::Ask(Question::Pick(ways)))) => {
                    due.extend((0..ways).map(|way| model.follow(branch, way)));
                    continue;
                }
                Some((branch, Next::Ask(Question::Read(slot)))) => {
                    readers[slot].push(branch);
                    due.extend(
                        future.values[slot]
                            .iter()
                            .map(|&value| model.follow(branch, value)),
                    );
                    continue;
                }
                Some((_, Next::Done(outcome)))
                    if barred.iter().any(|&one| model.is_same_move(one, outcome)) =>
                {
                    future.barred.push(outcome);
                    continue;
                }
                Some((_, Next::Done(outcome))) if counting.holds_back(model, state, outcome) => {
                    continue;
                }
                Some((_, Next::Done(outcome))) => outcome,
            };
            future.outcomes.push(outcome);
            for at in 0..model[outcome].effect.writes.len() {
                let (slot, value) = model[outcome].effect.writes[at];
                if !model[outcome].effect.wins && future.add(slot, value, outcome) {
                    due.extend(
                        readers[slot]
                            .iter()
                            .map(|&reader| model.follow(reader, value)),
                    );
                    future.sites_with(model, slot, value, &mut open);
                }
            }
        }
        None
    }

    /// Whether the value is new.
    fn add(&mut self, slot: Slot, value: i32, cause: OutcomeId) -> bool {
        let is_new = self.values[slot][0] != value && !self.causes.contains_key(&(slot, value));
        if is_new {
            self.causes.insert((slot, value), cause);
            self.values[slot].push(value);
        }
        is_new
    }

    /// Adds the sites that the player may be at, now that `slot` may have `value`.
    fn sites_with(&self, model: &Model<'_>, slot: Slot, value: i32, sites: &mut Vec<Site>) {
        match slot {
            TALK if value != NONE => return sites.push(Site::Talk(value)),
            _ if slot >= model.slots.position => return,
            _ => {}
        }
        for player in self.values[PLAYER]
            .iter()
            .filter_map(|&player| id_of(player))
        {
            let location = model.slots.location(player);
            let among = |of: Slot| match slot {
                TALK | PLAYER => &self.values[of][..],
                _ if slot == of => std::slice::from_ref(&value),
                _ => &[],
            };
            let rooms = among(location).iter().filter_map(|&room| id_of(room));
            sites.extend(
                rooms.flat_map(|room| [Site::View(player, room), Site::Behind(player, room)]),
            );
            sites.extend(
                among(CLOSEUP)
                    .iter()
                    .filter_map(|&closeup| Some(Site::View(player, id_of(closeup)?))),
            );
            sites.extend([Site::Outside(player), Site::Anywhere(player)]);
        }
    }

    pub fn can_win(&self, model: &Model<'_>) -> bool {
        self.outcomes
            .iter()
            .any(|&outcome| model[outcome].effect.wins)
    }

    /// The same, with what the barred moves would write.
    pub fn widened(&self, model: &Model<'_>) -> Self {
        let mut wide = self.clone();
        for &outcome in &self.barred {
            model[outcome]
                .effect
                .writes
                .iter()
                .for_each(|&(slot, value)| _ = wide.add(slot, value, outcome));
            wide.outcomes.push(outcome);
        }
        wide
    }

    /// The facts' values that something could change again, each with what could.
    pub fn fleeting(&self, model: &mut Model<'_>) -> HashMap<(Slot, i32), OutcomeId> {
        let (mut fleeting, mut overwritten) = (HashMap::default(), HashSet::default());
        model.work += 6 * self.outcomes.len() as u64;
        for &outcome in &self.outcomes {
            for (slot, value) in model.deeds(outcome) {
                match find(&model[outcome].reads, slot) {
                    Some(old) => _ = fleeting.insert((slot, old), outcome),
                    None if overwritten.insert((slot, value)) => {
                        let others = self.values[slot].iter().filter(|&&old| old != value);
                        fleeting.extend(others.map(|&old| ((slot, old), outcome)));
                    }
                    None => {}
                }
            }
        }
        fleeting
    }

    /// Of the moves that can be made `now`, one that `outcome` is or that helps to bring it about.
    pub fn origin(
        &self,
        model: &mut Model<'_>,
        outcome: OutcomeId,
        now: &[OutcomeId],
    ) -> Option<OutcomeId> {
        let (mut due, mut seen) = (vec![outcome], HashSet::default());
        while let Some(next) = due.pop() {
            model.work += 10 + now.len() as u64;
            if let Some(&found) = now.iter().find(|&&one| model.is_same_move(one, next)) {
                return Some(found);
            }
            let causes = model[next]
                .reads
                .iter()
                .filter_map(|read| self.causes.get(read));
            due.extend(causes.filter(|&&cause| seen.insert(cause)));
        }
        None
    }
}
