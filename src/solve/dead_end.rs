//! Makes the way into a dead end as short as it can be shown to be.

use std::collections::VecDeque;

use foldhash::HashSet;

use super::goal::Goal;

use super::moment::Moment;
use super::plan::{self, Walked};
use super::region::Leg;
use super::search::{Fate, Search};
use super::slice::Slice;
use super::slots::TALK;
use crate::sim::{Command, Facts, NONE};

/// Tells whether a state is dead, by the pooled search if there is one and it can.
pub(super) struct Judge<'a, 'g>(pub Option<&'a mut Search<'g>>);

impl Judge<'_, '_> {
    /// `state` is one of `exact`, which is charged for the work.
    fn fate(&mut self, exact: &mut Search<'_>, state: &[i32]) -> Fate {
        let quick = self.0.as_mut().map(|pooled| {
            let mut same = state.to_vec();
            if same[TALK] != NONE {
                same[TALK] = pooled
                    .model
                    .slots
                    .talk(exact.model.slots.talk_of(same[TALK]).clone());
            }
            (pooled.model.work, pooled.model.limit) = (exact.model.work, exact.model.limit);
            let fate = pooled.ask(&same).0;
            exact.model.work = pooled.model.work;
            fate
        });
        quick
            .filter(|&fate| fate != Fate::Open)
            .unwrap_or_else(|| exact.ask(state).0)
    }
}

/// The same `fall` in the exact search, if it is a fall there too.
pub(super) fn retraced(
    pooled: &mut Search<'_>,
    exact: &mut Search<'_>,
    fall: &[Leg],
    allowance: u64,
) -> Option<Vec<Leg>> {
    let limit = exact.model.limit;
    exact.model.allow(4 * allowance);
    let found = plan::unpooled(&pooled.model, exact, fall);
    let found = found.filter(|(_, end)| {
        !end.has_won && Judge(Some(pooled)).fate(exact, &end.state) == Fate::Dead
    });
    exact.model.limit = limit;
    found.map(|(legs, _)| legs)
}

/// The steps of the shortest of `falls` once they are trimmed, or of a shorter one, and whether it
/// is certain that none is shorter still.
pub(super) fn nearest(
    search: &mut Search<'_>,
    mut judge: Judge<'_, '_>,
    opening: &Moment,
    falls: Vec<Vec<Leg>>,
    allowance: u64,
) -> Option<(Vec<Command>, bool)> {
    let mut is_dead = |search: &mut Search<'_>, end: &Walked| {
        !end.has_won && judge.fate(search, &end.state) == Fate::Dead
    };
    search.model.allow(4 * allowance);
    let ways = falls
        .into_iter()
        .filter_map(|fall| plan::written_out(search, opening, fall, &mut is_dead));
    let known = ways.min_by_key(Vec::len)?;
    search.model.allow(allowance);
    Some(match shortest(search, judge, opening, known.len()) {
        Ok(shorter) => (shorter.unwrap_or(known), true),
        Err(Spent) => (known, false),
    })
}

struct Spent;

/// Tries every list of up to `most` steps of real play, shortest first.
fn shortest(
    search: &mut Search<'_>,
    mut judge: Judge<'_, '_>,
    opening: &Moment,
    most: usize,
) -> Result<Option<Vec<Command>>, Spent> {
    let game = search.model.slice.game;
    let slice = Slice::new(game, Goal::Ending, true);
    let facts: Vec<_> = slice.facts.iter().copied().collect();
    let key = |moment: &Moment| {
        (
            facts
                .iter()
                .map(|&fact| moment.story.get(fact))
                .collect::<Vec<i32>>(),
            moment.stack.clone(),
        )
    };
    let mut start = opening.clone();
    start.run(game, &mut ());
    let mut seen: HashSet<_> = [key(&start)].into_iter().collect();
    let mut due = VecDeque::from([(start, Vec::new())]);
    while let Some((moment, steps)) = due.pop_front().filter(|(_, steps)| steps.len() + 1 < most) {
        let commands = moment.commands(game).into_iter();
        for (command, _) in
            commands.filter(|(_, script)| script.is_none_or(|script| slice.has_script(script)))
        {
            let mut next = moment.clone();
            next.take(game, command, &mut ());
            search.model.work += 100 + 8 * facts.len() as u64;
            if next.story.ended || !seen.insert(key(&next)) {
                continue;
            }
            let (state, steps) = (
                search.model.state_of(&next),
                [&steps[..], &[command]].concat(),
            );
            match judge.fate(search, &state) {
                Fate::Dead => return Ok(Some(steps)),
                Fate::Winnable if !search.model.is_spent() => due.push_back((next, steps)),
                _ => return Err(Spent),
            }
        }
    }
    Ok(None)
}
