//! Finds a few of a state's exits that can stand for all of them (a *persistent set*).
//!
//! Take the future in which none of the few is made. If each of them can be made at any point of
//! that future, and comes to the same whether it is made before or after anything in it, then
//! making one of them first loses nothing: no way to win, and no way to get stuck.

use foldhash::HashSet;

use super::commute::{Bearing, bearing};
use super::detour::{Detours, Doubt};
use super::future::Future;
use super::model::{Model, OutcomeId};
use super::region::{Leg, Region};
use super::slots::{PASSING, Slot, find};
use crate::sim::NONE;

/// After this many sets that were no good, or not as small as can be, the best is taken.
const MOST_TRIES: usize = 6;

/// Exits of a lower `rank` are tried first. `None` if all the exits are needed.
pub(super) fn few(
    model: &mut Model<'_>,
    state: &[i32],
    region: &Region,
    rank: impl Fn(&Model<'_>, OutcomeId) -> u8,
) -> Option<Vec<Leg>> {
    let home = region.home().filter(|_| !region.has_one_way_walk)?;
    let mut distinct = HashSet::default();
    let mut exits: Vec<&Leg> = region.exits.iter().collect();
    exits.sort_by_key(|exit| exit.is_doubtful);
    exits.retain(|exit| distinct.insert(exit.outcome));
    let all: Vec<OutcomeId> = exits.iter().map(|exit| exit.outcome).collect();
    let choice = Choice {
        state: [home, &state[home.len()..]].concat(),
        exits,
        all,
        meeting: region.meeting.as_deref(),
    };

    let (mut best, mut tried) = (None::<Vec<OutcomeId>>, Vec::new());
    let mut seeds = choice.all.clone();
    seeds.sort_by_cached_key(|&seed| (rank(model, seed), choice.rivals(model, seed).len()));
    seeds.reverse();
    model.work += (seeds.len() * seeds.len()) as u64;
    while let Some(seed) = seeds.pop().filter(|_| tried.len() < MOST_TRIES) {
        if tried.contains(&seed) {
            continue;
        }
        tried.push(seed);
        let mut set = choice.rivals(model, seed);
        let first = set.len();
        let most = best.as_ref().unwrap_or(&choice.all).len() - 1;
        if choice.grow(model, &mut set, most) {
            best = Some(set.clone());
            if set.len() == first {
                break;
            }
        }
        // What stood in this one's way may have nothing in its own.
        seeds.extend(&set[first..]);
    }
    let best = best?;
    Some(
        choice
            .exits
            .into_iter()
            .filter(|exit| best.contains(&exit.outcome))
            .cloned()
            .collect(),
    )
}

struct Choice<'a> {
    /// With the player at large.
    state: Vec<i32>,
    /// One for each outcome.
    exits: Vec<&'a Leg>,
    all: Vec<OutcomeId>,
    meeting: Option<&'a [i32]>,
}

impl Choice<'_> {
    /// `seed` and the exits that plainly clash with it, as they give one fact another value.
    fn rivals(&self, model: &Model<'_>, seed: OutcomeId) -> Vec<OutcomeId> {
        let is_rival = |&other: &OutcomeId| {
            let differs = |(slot, value): (Slot, i32)| {
                find(&model[other].effect.writes, slot).is_some_and(|theirs| theirs != value)
            };
            other == seed || model.deeds(seed).any(differs)
        };
        self.all.iter().copied().filter(is_rival).collect()
    }

    /// Adds to `set` until it can stand for all. False if it cannot with `most` exits.
    fn grow(&self, model: &mut Model<'_>, set: &mut Vec<OutcomeId>, most: usize) -> bool {
        while set.len() <= most {
            let Some(future) = Future::of(model, &self.state, set) else {
                return false;
            };
            let Some(culprits) = self.culprits(model, &future, set) else {
                return false;
            };

            let before = set.len();
            for &culprit in &culprits {
                let origin = future.origin(model, culprit, &self.all);
                set.extend(origin.filter(|origin| !set.contains(origin)));
            }
            if set.len() == before {
                return culprits.is_empty();
            }
        }
        false
    }

    /// Some of what in `future` keeps `set` from standing for all. `None` if it never could.
    fn culprits(
        &self,
        model: &mut Model<'_>,
        future: &Future,
        set: &[OutcomeId],
    ) -> Option<Vec<OutcomeId>> {
        let clashes = clashes(model, future, set);
        if !clashes.is_empty() {
            return Some(clashes);
        }
        let culprit = |doubt: Doubt| doubt.map(|culprit| vec![culprit]);
        let wide = future.widened(model);
        let (mut before, mut after) = (Detours::new(model, future), Detours::new(model, &wide));
        let home = &self.state[..model.slots.position];
        for exit in self.exits.iter().filter(|exit| set.contains(&exit.outcome)) {
            let there = before.connects(model, home, &exit.from, false);
            if let Err(doubt) = there.and_then(|()| after.connects(model, home, &exit.from, true)) {
                return culprit(doubt);
            }
        }
        if future.barred.iter().any(|&outcome| model.doubts(outcome)) {
            let borrows_anew = |&way: &OutcomeId| {
                model.doubts(way)
                    && set
                        .iter()
                        .any(|&one| model.is_same_move(one, way) && !model.doubts(one))
            };
            let meeting = self
                .meeting
                .filter(|_| !future.barred.iter().any(borrows_anew))?;
            if let Err(doubt) = after.connects(model, home, meeting, true) {
                return culprit(doubt);
            }
        }
        for &outcome in &future.barred {
            if let Err(doubt) = after
                .can_undo(model, outcome)
                .and_then(|()| after.can_redo(model, outcome))
            {
                return culprit(doubt);
            }
        }
        for &outcome in &future.outcomes {
            if let Err(doubt) = after.can_undo(model, outcome) {
                return Some([outcome].into_iter().chain(doubt).collect());
            }
        }
        (!model.is_spent()).then(Vec::new)
    }
}

/// What in `future` would go otherwise if one of `set` came first, at most one for each move.
fn clashes(model: &mut Model<'_>, future: &Future, set: &[OutcomeId]) -> Vec<OutcomeId> {
    let (mut found, mut moves) = (Vec::new(), HashSet::default());
    for &early in set {
        let (mut is_read, mut is_written) = (
            vec![false; future.values.len()],
            vec![false; future.values.len()],
        );
        let mut branches = vec![model[early].root];
        mark_reads(model, future, early, &mut branches, &mut is_read);
        for &way in future
            .barred
            .iter()
            .filter(|&&way| model.is_same_move(early, way))
        {
            model
                .deeds(way)
                .for_each(|(slot, _)| is_written[slot] = true);
        }
        model.work += 3 * future.outcomes.len() as u64;
        for &late in &future.outcomes {
            let meets = model[late].reads.iter().any(|&(slot, _)| is_written[slot])
                || model
                    .deeds(late)
                    .any(|(slot, _)| is_read[slot] || is_written[slot]);
            if !meets || moves.contains(&model[late].root) {
                continue;
            }
            let culprit = match bearing(model, future, early, late) {
                Bearing::None => None,
                Bearing::Diverts if only_passes(model, future, late) => {
                    useful_inside(model, future, late)
                }
                Bearing::Diverts | Bearing::Clashes => Some(late),
            };
            moves.extend(culprit.map(|_| model[late].root));
            found.extend(culprit);
        }
    }
    found
}

/// Marks every slot that the move of `like` may read in `future`, even on a way that does nothing.
fn mark_reads(
    model: &mut Model<'_>,
    future: &Future,
    like: OutcomeId,
    due: &mut Vec<super::model::Branch>,
    is_read: &mut [bool],
) {
    use super::model::Next;
    use super::trial::Question;

    while let Some(branch) = due.pop() {
        match model.next(branch) {
            Next::Ask(Question::Pick(ways)) => {
                due.extend((0..ways).map(|way| model.follow(branch, way)))
            }
            Next::Ask(Question::Read(slot)) => {
                is_read[slot] = true;
                let own = find(&model[like].reads, slot).filter(|_| slot < model.slots.position);
                let values = future.values[slot]
                    .iter()
                    .filter(|&&value| own.is_none_or(|own| own == value));
                due.extend(values.map(|&value| model.follow(branch, value)));
            }
            Next::Done(_) | Next::Idle => {}
        }
    }
}

/// Whether all that `outcome` does is to step into or out of a dialog or a close-up.
fn only_passes(model: &Model<'_>, future: &Future, outcome: OutcomeId) -> bool {
    let effect = &model[outcome].effect;
    !effect.wins
        && effect
            .writes
            .iter()
            .all(|&(slot, value)| PASSING.contains(&slot) || future.values[slot] == [value])
}

/// Something worth doing in the dialog or close-up that `entry` leads into.
fn useful_inside(model: &mut Model<'_>, future: &Future, entry: OutcomeId) -> Option<OutcomeId> {
    let (mut due, mut seen) = (vec![entry], HashSet::default());
    while let Some(step) = due.pop() {
        for slot in PASSING {
            let value = find(&model[step].effect.writes, slot).or(find(&model[step].reads, slot));
            let Some(value) = value.filter(|&value| value != NONE && seen.insert((slot, value)))
            else {
                continue;
            };
            model.work += future.outcomes.len() as u64;
            for &inside in future
                .outcomes
                .iter()
                .filter(|&&inside| model[inside].reads.contains(&(slot, value)))
            {
                if !only_passes(model, future, inside) {
                    return Some(inside);
                }
                due.push(inside);
            }
        }
    }
    None
}
