//! The next thing to do on a way that wins.

use super::goal::Goal;

use super::moment::Moment;
use super::plan::{self, Walked};
use super::region::Leg;
use super::search::{Fate, Search};

use crate::game::Game;
use crate::sim::{CallStack, Command, Story};

/// The work that one hint may take: a few seconds at most.
const EFFORT: u64 = super::USUAL_BUDGET / 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hint {
    Try {
        command: Command,
        /// Whether it only takes the player nearer to what there is to do.
        is_on_the_way: bool,
    },
    /// No ending can be reached any more.
    DeadEnd,
    Unknown,
}

/// It keeps to one plan for as long as that works, so that following its hints never goes round
/// in circles.
pub struct Adviser<'g> {
    game: &'g Game,
    search: Option<Search<'g>>,
    plan: Vec<Leg>,
    is_exact: bool,
}

impl<'g> Adviser<'g> {
    pub fn new(game: &'g Game) -> Self {
        Self {
            game,
            search: None,
            plan: Vec::new(),
            is_exact: false,
        }
    }

    /// For a game that waits for the player, with `stack` its running script.
    pub fn hint(&mut self, story: Story, stack: CallStack) -> Hint {
        let moment = Moment { story, stack };
        if let Some(hint) = self.on_plan(&moment) {
            return hint;
        }
        let search = self
            .search
            .insert(Search::exact(self.game, Goal::Ending, &moment, EFFORT));
        let state = search.start.clone();
        let deeds = match search.ask(&state) {
            (Fate::Winnable, deeds) => deeds,
            (Fate::Dead, _) => return Hint::DeadEnd,
            (Fate::Open, _) => return Hint::Unknown,
        };
        search.model.allow(EFFORT);
        let fewer = plan::trimmed(search, &state, deeds.clone(), &mut plan::has_won);
        (self.is_exact, self.plan) = (fewer.is_none(), fewer.unwrap_or(deeds));
        self.on_plan(&moment).unwrap_or(Hint::Unknown)
    }

    fn on_plan(&mut self, moment: &Moment) -> Option<Hint> {
        let model = &mut self.search.as_mut()?.model;
        model.allow(EFFORT);
        let start = Walked::at(&model.state_of(moment));
        let wins = |&done: &usize| {
            let end = start
                .clone()
                .follow(model, &self.plan[done..], self.is_exact);
            end.is_some_and(|(end, _)| end.has_won)
        };
        let done = (0..self.plan.len().min(8)).rev().find(wins)?;
        self.plan.drain(..done);
        let command = *plan::commands(model, moment, &self.plan, self.is_exact)?.first()?;
        let mut next = moment.clone();
        next.take(self.game, command, &mut ());
        let facts = model.slots.position..;
        Some(Hint::Try {
            command,
            is_on_the_way: model.state_of(&next)[facts.clone()] == start.state[facts],
        })
    }
}
