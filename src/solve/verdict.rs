//! Whether a game can be won, and whether it can be lost.

use super::dead_end::{self, Judge};
use super::goal::Goal;
use super::moment::Moment;
use super::plan;
use super::search::{Fate, Search};
use crate::game::Game;
use crate::sim::Command;

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// Whatever the player does, an ending can still be reached.
    Sound,
    /// After these steps no ending can be reached, though one could at the start.
    DeadEnd {
        steps: Vec<Command>,
        /// Whether it is proved that no fewer steps lead into any dead end.
        is_shortest: bool,
    },
    Unwinnable,
    /// The budget ran out.
    Undecided,
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub verdict: Verdict,
    /// Steps that reach an ending, if any were found.
    pub win: Option<Vec<Command>>,
}

/// Looks for a way to win, and for a way to get stuck.
pub fn solve(game: &Game, budget: u64) -> Solution {
    let (opening, allowance) = (Moment::opening(game), budget / 16);
    let mut exact = Search::exact(game, Goal::Ending, &opening, budget);
    let mut pooled = exact.pooled(&opening, budget, true);
    let (mut is_sound, mut falls) = (false, Vec::new());
    if let Some(pooled) = &mut pooled {
        let trail = pooled.survey();
        if pooled.start_fate() == Fate::Dead {
            return Solution {
                verdict: Verdict::Unwinnable,
                win: None,
            };
        }
        is_sound = pooled.is_sound(&trail);
        falls = pooled
            .falls(&trail)
            .iter()
            .filter_map(|fall| dead_end::retraced(pooled, &mut exact, fall, allowance))
            .collect();
    }
    if !is_sound && falls.is_empty() {
        let trail = exact.survey();
        (is_sound, falls) = (exact.is_sound(&trail), exact.falls(&trail));
    }
    exact.model.limit = exact.model.limit.max(exact.model.work + allowance);
    let (fate, deeds) = exact.ask_at_start();
    exact.model.allow(4 * allowance);
    let win = (fate == Fate::Winnable)
        .then(|| plan::written_out(&mut exact, &opening, deeds, &mut plan::has_won))
        .flatten();
    let verdict = match fate {
        Fate::Dead => Verdict::Unwinnable,
        Fate::Open => Verdict::Undecided,
        Fate::Winnable if is_sound => Verdict::Sound,
        Fate::Winnable => dead_end::nearest(
            &mut exact,
            Judge(pooled.as_mut()),
            &opening,
            falls,
            allowance,
        )
        .map_or(Verdict::Undecided, |(steps, is_shortest)| {
            Verdict::DeadEnd { steps, is_shortest }
        }),
    };
    Solution { verdict, win }
}
