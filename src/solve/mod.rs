//! Plays a game by itself: to prove that it can always be won, to find the way to each line, and
//! to give hints. `docs/solver.md` explains the method and why it is sound.

mod commute;
mod dead_end;
mod detour;
mod future;
mod goal;
mod hint;
mod line_route;
mod model;
mod moment;
mod moves;
mod permanence;
mod plan;
mod pool;
mod reduce;
mod region;
mod search;
mod shape;
mod slice;
mod slots;
mod supply;
mod tour;
mod trial;
mod verdict;

use self::goal::Goal;

use self::moment::Moment;

use self::search::{Fate, Search};

use self::tour::Tour;
use crate::game::{Expr, Game, Id, LineRef, Op, ScriptId, VarId, VarKind};
use crate::sim::Command;

pub use hint::{Adviser, Hint};
pub use line_route::{LineRoute, Staged};
pub use verdict::{Solution, Verdict, solve};

/// In units of work, each about one look at one fact.
pub const USUAL_BUDGET: u64 = 1_000_000_000;

/// Why there is no way to something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    Never,
    /// The budget ran out.
    Undecided,
}

/// The steps of a new game that reach `goal`. What it costs is taken from `budget`.
fn route(game: &Game, goal: Goal, budget: &mut u64) -> Result<Vec<Command>, Miss> {
    let opening = Moment::opening(game);
    let mut search = Search::exact(game, goal, &opening, *budget);
    let (mut fate, mut deeds) = (Fate::Open, Vec::new());
    if let Some(mut pooled) = search.pooled(&opening, *budget / 2, false) {
        (fate, deeds) = match pooled.ask_at_start() {
            (Fate::Winnable, deeds) => plan::unpooled(&pooled.model, &mut search, &deeds)
                .map_or((Fate::Open, Vec::new()), |(deeds, _)| {
                    (Fate::Winnable, deeds)
                }),
            other => other,
        };
        search.model.work += pooled.model.work;
    }
    if fate == Fate::Open {
        (fate, deeds) = search.ask_at_start();
    }
    // A way that goes on past an ending cannot be played.
    let written = || match goal {
        Goal::EndlessClamp(_) => Some(Vec::new()),
        _ => plan::commands(&mut search.model, &opening, &deeds, true),
    };
    let steps = (fate == Fate::Winnable).then(written);
    *budget = budget.saturating_sub(search.model.work);
    steps.flatten().ok_or(
        if fate == Fate::Dead && !search.model.slice.straddles_handlers() {
            Miss::Never
        } else {
            Miss::Undecided
        },
    )
}

/// A state in which `line` is on screen.
pub fn find(game: &Game, line: LineRef, mut budget: u64) -> Result<Staged, Miss> {
    let goal = goal::of_lines(game)[line.index()];
    let steps = goal
        .map(|goal| route(game, goal, &mut budget))
        .transpose()?;
    let mut found = None;
    let mut visit = |met: LineRef, line_route: &LineRoute| {
        if met == line {
            found = line_route.stage(game, line);
        }
    };
    let mut tour = Tour::new(game, &mut visit);
    tour.sought = Some(line);
    tour.follow(&steps.unwrap_or_default(), goal.is_none());
    found.ok_or(Miss::Undecided)
}

/// What else there is to know of a game than whether it can be won.
#[derive(Debug, Default)]
pub struct Findings {
    /// The lines that were not reached.
    pub unshown: Vec<(LineRef, Miss)>,
    /// The numbers that some play would take out of their range.
    pub clamped: Vec<VarId>,
    /// Those of which that could not be decided.
    pub unchecked: Vec<VarId>,
    /// Scripts that were seen never to end.
    pub runaways: Vec<ScriptId>,
}

/// Finds the way to every line, and gives each to `visit` with a scene that shows it. `routes`
/// are steps that are known to lead far.
pub fn survey(
    game: &Game,
    routes: &[&[Command]],
    mut budget: u64,
    visit: &mut dyn FnMut(LineRef, &LineRoute),
) -> Findings {
    let (mut tour, mut findings) = (Tour::new(game, visit), Findings::default());
    routes
        .iter()
        .chain([&&[][..]])
        .for_each(|route| tour.follow(route, true));
    // No one question may use up what the rest need.
    let mut reach = |tour: &mut Tour<'_>, goal: Goal| {
        let share = budget / 4;
        let mut left = share;
        let steps = if share > 1000 {
            route(game, goal, &mut left)
        } else {
            Err(Miss::Undecided)
        };
        budget -= share - left;
        steps.map(|steps| tour.follow(&steps, false))
    };
    for (line, goal) in game.lines.ids().zip(goal::of_lines(game)) {
        if let Some(goal) = goal.filter(|_| !tour.seen[line.index()]) {
            findings
                .unshown
                .extend(reach(&mut tour, goal).err().map(|miss| (line, miss)));
        }
    }
    for var in game.vars.ids().filter(|&var| may_leave_range(game, var)) {
        if !tour.clamped.contains(&var)
            && reach(&mut tour, Goal::EndlessClamp(var)) != Err(Miss::Never)
            && reach(&mut tour, Goal::Clamp(var)) == Err(Miss::Undecided)
        {
            findings.unchecked.push(var);
        }
    }
    findings
        .unshown
        .retain(|(line, _)| !tour.seen[line.index()]);
    findings.unchecked.retain(|var| !tour.clamped.contains(var));
    tour.clamped.sort();
    Findings {
        clamped: tour.clamped,
        runaways: tour.runaways,
        ..findings
    }
}

/// Steps that win, if some can be found, without asking whether the game can be lost.
pub fn winning_steps(game: &Game, mut budget: u64) -> Option<Vec<Command>> {
    route(game, Goal::Ending, &mut budget).ok()
}

fn may_leave_range(game: &Game, var: VarId) -> bool {
    let VarKind::Number { min, max } = game.vars[var].kind else {
        return false;
    };
    let is_safe = |value: &Expr| matches!(value, Expr::Constant(value) if (min.into()..=max.into()).contains(value));
    let mut steps = game.scripts.values().flat_map(|script| &script.steps);
    steps.any(|step| matches!(&step.op, Op::Set(set, value) if *set == var && !is_safe(value)))
}
