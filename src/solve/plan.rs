//! A list of deeds: filling in the walks between them, dropping those that are not needed, and
//! turning them into the commands of real play.

use super::model::{Model, Outcome, OutcomeId};
use super::moment::Moment;
use super::moves::Move;
use super::region::{Leg, route};
use super::search::Search;
use super::slots::{TALK, find};
use crate::sim::{Command, Facts, NONE};

/// So many deeds in a row are tried for being needless together, as a wrong code is.
const LONGEST_DETOUR: usize = 6;

/// Where following some deeds has led.
#[derive(Clone)]
pub(super) struct Walked {
    pub state: Vec<i32>,
    pub has_won: bool,
}

impl Walked {
    pub fn at(state: &[i32]) -> Self {
        Self {
            state: state.to_vec(),
            has_won: false,
        }
    }

    /// Walks over and does `deed`: just as it stands if `is_exact`, and else wherever it first can
    /// be done. Gives every move of that.
    pub fn take(&mut self, model: &mut Model<'_>, deed: &Leg, is_exact: bool) -> Option<Vec<Leg>> {
        let is_wanted = |model: &Model<'_>, state: &[i32], outcome: OutcomeId| {
            let (ours, theirs) = (&model[deed.outcome], &model[outcome]);
            match outcome == deed.outcome {
                true => !is_exact || state.starts_with(&deed.from),
                false => {
                    !is_exact
                        && ours.root == theirs.root
                        && ours.picks == theirs.picks
                        && model.is_deed(outcome, state)
                }
            }
        };
        let legs = route(model, &self.state, is_wanted)?;
        let last = legs.last()?;
        (self.state, self.has_won) = (
            last.end(model, &self.state),
            model[last.outcome].effect.wins,
        );
        Some(legs)
    }

    /// Does `deeds` in turn, up to one that wins.
    pub fn follow(
        mut self,
        model: &mut Model<'_>,
        deeds: &[Leg],
        is_exact: bool,
    ) -> Option<(Self, Vec<Leg>)> {
        let mut moves = Vec::new();
        for deed in deeds {
            if !self.has_won {
                moves.extend(self.take(model, deed, is_exact)?);
            }
        }
        Some((self, moves))
    }
}

/// `deeds` without those that it can do without and still end in a way that `is_right`. `None` if
/// they end wrongly unless each is made from the very spot that it was found at.
pub(super) fn trimmed(
    search: &mut Search<'_>,
    start: &[i32],
    mut deeds: Vec<Leg>,
    is_right: &mut dyn FnMut(&mut Search<'_>, &Walked) -> bool,
) -> Option<Vec<Leg>> {
    let mut stages = vec![Walked::at(start)];
    for deed in &deeds {
        let mut next = stages.last()?.clone();
        if !next.has_won {
            next.take(&mut search.model, deed, false)?;
            stages.push(next);
        }
    }
    deeds.truncate(stages.len() - 1);
    if !is_right(search, &stages.pop()?) {
        return None;
    }
    // Going backwards, whatever needs a deed has by then been dropped or is there to stay.
    while let Some(stage) = stages.pop().filter(|_| !search.model.is_spent()) {
        let at = stages.len();
        let is_needless = |&count: &usize| {
            let end = stage
                .clone()
                .follow(&mut search.model, &deeds[at + count..], false);
            end.is_some_and(|(end, _)| is_right(search, &end))
        };
        let count = (1..=LONGEST_DETOUR.min(deeds.len() - at - 1)).find(is_needless);
        deeds.drain(at..at + count.unwrap_or(0));
    }
    Some(deeds)
}

/// The `deeds` of a pooled search in the exact one, each done by whoever can. `None` if that takes
/// passing items round.
pub(super) fn unpooled(
    pooled: &Model<'_>,
    exact: &mut Search<'_>,
    deeds: &[Leg],
) -> Option<(Vec<Leg>, Walked)> {
    let kind = |model: &Model<'_>, outcome: OutcomeId| {
        let Outcome { reads, effect, .. } = &model[outcome];
        let talk = find(reads, TALK).filter(|&talk| talk != NONE);
        (
            effect.wins,
            effect.options.clone(),
            talk.map(|talk| model.slots.talk_of(talk).stack.frames.clone()),
        )
    };
    let (mut end, mut legs) = (Walked::at(&exact.start), Vec::new());
    for deed in deeds {
        let (of, wanted, changes) = (
            pooled[deed.outcome].of,
            kind(pooled, deed.outcome),
            pooled.deeds(deed.outcome).next().is_some(),
        );
        let is_it = |model: &Model<'_>, _: &[i32], outcome: OutcomeId| {
            model[outcome].of == of
                && kind(model, outcome) == wanted
                && (!changes || model.deeds(outcome).next().is_some())
        };
        let leg = route(&mut exact.model, &end.state, is_it)?.pop()?;
        (end.state, end.has_won) = (
            leg.end(&exact.model, &end.state),
            exact.model[leg.outcome].effect.wins,
        );
        legs.push(leg);
    }
    Some((legs, end))
}

/// The commands that carry `deeds` out from `moment`, with the walks between them.
pub(super) fn commands(
    model: &mut Model<'_>,
    moment: &Moment,
    deeds: &[Leg],
    is_exact: bool,
) -> Option<Vec<Command>> {
    // What has been found is written out, whatever is left of the budget.
    let limit = std::mem::replace(&mut model.limit, u64::MAX);
    let followed = Walked::at(&model.state_of(moment)).follow(model, deeds, is_exact);
    model.limit = limit;
    let (slice, game) = (&model.slice, model.slice.game);
    let (mut moment, mut commands) = (moment.clone(), Vec::new());
    moment.run(game, &mut ());
    for leg in followed?.1 {
        let outcome = &model[leg.outcome];
        let among_open = |moment: &Moment, position: usize| {
            let before = moment.stack.dialog(game).iter().take(position);
            Command::Choose(
                before
                    .filter(|choice| moment.story.offers_choice(game, choice))
                    .count(),
            )
        };
        let mut next = match outcome.of {
            Move::Act(action, _) => Some(Command::Act(action)),
            Move::Choose(position) => Some(among_open(&moment, position)),
            Move::Switch(other) => Some(Command::Switch(other)),
            Move::Close => Some(Command::Close),
            Move::Resume | Move::Wait(_) | Move::See(_) | Move::Ask(_) => None,
        };
        let mut options = outcome.effect.options.iter();
        loop {
            next.iter()
                .for_each(|&command| moment.take(game, command, &mut ()));
            commands.extend(next);
            let Some((script, at)) = moment
                .stack
                .upcoming()
                .map(|(script, next)| (script, next - 1))
            else {
                break;
            };
            // The small talk that the search passed over has to be sat through.
            let (menu, choices) = (slice.menu(script, at), moment.stack.dialog(game));
            let is_open = |&position: &usize| moment.story.offers_choice(game, &choices[position]);
            next = Some(match menu.way_out {
                Some(way_out) if !slice.has_step(script, at) => among_open(&moment, way_out),
                _ if !slice.has_step(script, at)
                    || !menu.useful.iter().chain(&menu.idle).any(is_open) =>
                {
                    Command::Choose(0)
                }
                _ => match options.next() {
                    Some(&position) => among_open(&moment, position),
                    None => break,
                },
            });
        }
    }
    Some(commands)
}

/// The commands for `deeds`, trimmed if they can be.
pub(super) fn written_out(
    search: &mut Search<'_>,
    moment: &Moment,
    deeds: Vec<Leg>,
    is_right: &mut dyn FnMut(&mut Search<'_>, &Walked) -> bool,
) -> Option<Vec<Command>> {
    let start = search.model.state_of(moment);
    match trimmed(search, &start, deeds.clone(), is_right) {
        Some(fewer) => commands(&mut search.model, moment, &fewer, false),
        None => commands(&mut search.model, moment, &deeds, true),
    }
}

pub(super) fn has_won(_: &mut Search<'_>, end: &Walked) -> bool {
    end.has_won
}
