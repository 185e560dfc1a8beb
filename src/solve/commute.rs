//! Whether two moves come to the same in either order.

use super::future::Future;
use super::model::{Model, Next, OutcomeId};
use super::slots::{Slot, Values, find};
use super::trial::Question;

/// How a move that is made now bears on one that could come later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Bearing {
    None,
    /// The facts end up the same, but the later move takes the player elsewhere.
    Diverts,
    Clashes,
}

/// Why a comparison stopped.
enum Gap {
    /// It depends on the value of this slot.
    Value(Slot),
    /// A move would need more to be said of where or how it is made.
    Unfit,
}

/// The worst that `early` does to `late`, in any state of `future` in which `late` goes that way.
pub(super) fn bearing(
    model: &mut Model<'_>,
    future: &Future,
    early: OutcomeId,
    late: OutcomeId,
) -> Bearing {
    let facts = model[late]
        .reads
        .iter()
        .filter(|&&(slot, _)| slot >= model.slots.position);
    let mut due: Vec<Values> = vec![facts.copied().collect()];
    let mut worst = Bearing::None;
    while let Some(known) = due.pop() {
        model.work += 20 + known.len() as u64;
        match (Case {
            future,
            known: &known,
        })
        .compare(model, early, late)
        {
            Ok(bearing) => worst = worst.max(bearing),
            Err(Gap::Value(slot)) => due.extend(
                future.values[slot]
                    .iter()
                    .map(|&value| [&known[..], &[(slot, value)]].concat()),
            ),
            Err(Gap::Unfit) => worst = Bearing::Clashes,
        }
        if worst == Bearing::Clashes || model.is_spent() {
            return Bearing::Clashes;
        }
    }
    worst
}

/// The states of a future that have the values `known`.
struct Case<'a> {
    future: &'a Future,
    known: &'a [(Slot, i32)],
}

impl Case<'_> {
    fn compare(
        &self,
        model: &mut Model<'_>,
        early: OutcomeId,
        late: OutcomeId,
    ) -> Result<Bearing, Gap> {
        let verdict = |is_same: bool| {
            Ok(if is_same {
                Bearing::None
            } else {
                Bearing::Clashes
            })
        };
        let wins = |model: &Model<'_>, outcome: Option<OutcomeId>| {
            outcome.is_some_and(|outcome| model[outcome].effect.wins)
        };
        let early_first = self.make(model, early, None)?;
        match (wins(model, early_first), wins(model, Some(late))) {
            (true, true) => return verdict(true),
            (true, false) => {
                return self
                    .make(model, early, Some(late))
                    .and_then(|second| verdict(wins(model, second)));
            }
            (false, true) => {
                return self
                    .make(model, late, early_first)
                    .and_then(|second| verdict(wins(model, second)));
            }
            (false, false) => {}
        }
        let (late_second, early_second) = (
            self.make(model, late, early_first)?,
            self.make(model, early, Some(late))?,
        );
        if wins(model, late_second) || wins(model, early_second) {
            return verdict(wins(model, late_second) == wins(model, early_second));
        }
        let orders = [[late_second, early_first], [early_second, Some(late)]];
        for (slot, _) in orders
            .iter()
            .flatten()
            .flatten()
            .flat_map(|&outcome| model.deeds(outcome))
        {
            if self.value(model, slot, &orders[0])? != self.value(model, slot, &orders[1])? {
                return verdict(false);
            }
        }
        let travel = |outcome: Option<OutcomeId>| {
            let writes = outcome
                .into_iter()
                .flat_map(|outcome| &model[outcome].effect.writes);
            let mut moved: Values = writes
                .copied()
                .filter(|&(slot, _)| slot < model.slots.position)
                .collect();
            moved.sort_unstable();
            moved
        };
        Ok(if travel(Some(late)) == travel(late_second) {
            Bearing::None
        } else {
            Bearing::Diverts
        })
    }

    /// The value of a fact after `outcomes`, the latest first.
    fn value(
        &self,
        model: &Model<'_>,
        slot: Slot,
        outcomes: &[Option<OutcomeId>],
    ) -> Result<i32, Gap> {
        let written = outcomes
            .iter()
            .flatten()
            .find_map(|&outcome| find(&model[outcome].effect.writes, slot));
        match (
            written.or_else(|| find(self.known, slot)),
            &self.future.values[slot][..],
        ) {
            (Some(value), _) | (None, &[value]) => Ok(value),
            _ => Err(Gap::Value(slot)),
        }
    }

    /// How the move of `like` goes from the same position, after the facts that `after` changes.
    fn make(
        &self,
        model: &mut Model<'_>,
        like: OutcomeId,
        after: Option<OutcomeId>,
    ) -> Result<Option<OutcomeId>, Gap> {
        let (mut branch, mut picked) = (model[like].root, 0);
        loop {
            let answer = match model.next(branch) {
                Next::Idle => return Ok(None),
                Next::Done(outcome) => return Ok(Some(outcome)),
                Next::Ask(Question::Read(slot)) if slot < model.slots.position => {
                    find(&model[like].reads, slot)
                }
                Next::Ask(Question::Read(slot)) => Some(self.value(model, slot, &[after])?),
                Next::Ask(Question::Pick(ways)) => {
                    picked += 1;
                    model[like]
                        .picks
                        .get(picked - 1)
                        .copied()
                        .filter(|&pick| pick < ways)
                }
            };
            branch = model.follow(branch, answer.ok_or(Gap::Unfit)?);
        }
    }
}
