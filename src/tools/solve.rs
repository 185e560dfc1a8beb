//! `dragoman solve`: runs the solver, and writes what it finds as a steps file that `replay` can
//! play. The steps win the game or lead to a dead end, and the verdict is in comments around them.
//!
//! The *solver* searches the ways to play the game. A *step* is one thing that a player does, such
//! as `use key on door`. A *dead end* is a state from which no ending can be reached.

use std::fmt::Write;

use super::exchange::excerpt;
use super::replay::step_for;
use crate::game::{Game, LineKind, VarId};
use crate::sim::{self, Command, State};
use crate::solve::{self, Findings, Miss, Solution, Verdict};

/// How many lines are listed of those that the search could not decide on within its budget.
const MAX_UNDECIDED_LISTED: usize = 10;

/// The result of solving a game.
pub struct Report {
    /// Whether the game can be won, and whether it has a dead end.
    pub verdict: Verdict,
    /// Whether a script was seen never to end.
    pub has_runaway: bool,
    /// The text of the steps file.
    pub text: String,
}

/// Searches `game` for a win, for dead ends and for lines that are never shown. `budget` limits the
/// work of each search. `stage` is called with a progress message.
pub fn run(game: &Game, budget: u64, stage: &dyn Fn(&str)) -> Report {
    let Solution { verdict, win } = solve::solve(game, budget);
    stage("looking for each line");
    let (heading, steps) = match (&verdict, &win) {
        (Verdict::Sound, _) => (
            "There is no dead end: whatever the player does, the game can still be won.\nThese steps win it.",
            &win,
        ),
        (
            Verdict::DeadEnd {
                steps,
                is_shortest: true,
            },
            _,
        ) => (
            "Dead end: after these steps no ending can be reached. No dead end takes fewer.",
            &Some(steps.clone()),
        ),
        (Verdict::DeadEnd { steps, .. }, _) => (
            "Dead end: after these steps no ending can be reached.\nThey are the fewest that were found, and there may be fewer.",
            &Some(steps.clone()),
        ),
        (Verdict::Unwinnable, _) if !game.has_ending => {
            ("No ending can be reached: no script says `end`.", &None)
        }
        (Verdict::Unwinnable, _) => ("No ending can be reached, whatever the player does.", &None),
        (Verdict::Undecided, Some(_)) => (
            "Could not decide whether there is a dead end: the budget ran out. Try a larger --budget.\nThese steps win the game.",
            &win,
        ),
        (Verdict::Undecided, None) => (
            "Could not decide whether the game can be won: the budget ran out. Try a larger --budget.",
            &None,
        ),
    };
    let routes: Vec<&[Command]> = win.iter().map(Vec::as_slice).collect();
    let findings = solve::survey(game, &routes, budget, &mut |_, _| ());
    let mut text = as_comment(heading) + &format_steps(game, steps.as_deref().unwrap_or_default());
    let remarks = describe_findings(game, &findings);
    if !remarks.is_empty() {
        text += &format!("\n{}", as_comment(&remarks));
    }
    Report {
        verdict,
        has_runaway: !findings.runaways.is_empty(),
        text,
    }
}

/// Returns `text` with each line made a comment of a steps file.
fn as_comment(text: &str) -> String {
    text.lines().map(|line| format!("# {line}\n")).collect()
}

/// Returns `commands` as the lines of a steps file. It plays them from the start of the game, since
/// a step's text depends on the state. Each `choose` has its option's text as a comment.
pub fn format_steps(game: &Game, commands: &[Command]) -> String {
    let (mut state, mut text) = (State::start(game, 0).0, String::new());
    for &command in commands {
        while !state.awaits_player() {
            sim::step(game, &mut state, Command::Finish);
        }
        text += &step_for(game, &state.story, command);
        if let Command::Choose(position) = command {
            let option = state
                .options(game)
                .get(position)
                .map(|&line| excerpt(&game.lines[line].text));
            text += &format!("   # {}", option.unwrap_or_default());
        }
        text.push('\n');
        sim::step(game, &mut state, command);
    }
    text
}

/// Returns a line of text for each endless script, each line that is never shown, and each variable
/// that can leave its range.
fn describe_findings(game: &Game, findings: &Findings) -> String {
    let mut text = String::new();
    for &script in &findings.runaways {
        _ = writeln!(
            text,
            "{}",
            crate::project::endless_script_error(game, script).message
        );
    }
    let mut unshown = findings.unshown.clone();
    unshown.sort_by_key(|&(line, _)| game.order_of(line));
    for (kind, heading, limit) in [
        (Miss::Never, "never shown", usize::MAX),
        (
            Miss::Undecided,
            "could not decide whether it is shown",
            MAX_UNDECIDED_LISTED,
        ),
    ] {
        let lines = unshown
            .iter()
            .filter(|&&(_, miss)| miss == kind)
            .map(|&(line, _)| &game.lines[line]);
        for line in lines.clone().take(limit) {
            let what = if line.kind == LineKind::Name {
                "the name "
            } else {
                ""
            };
            _ = writeln!(
                text,
                "{heading}: {}: {what}{}",
                game.place(&line.origin),
                excerpt(&line.text)
            );
        }
        if let Some(more @ 1..) = lines.count().checked_sub(limit) {
            _ = writeln!(text, "and the same for {more} more");
        }
    }
    let leaves_range = |var: VarId| {
        let range = game.vars[var].kind.range();
        format!(
            "`{}` can leave its range {}..{}",
            game.vars.name(var),
            range.start(),
            range.end()
        )
    };
    for &var in &findings.clamped {
        _ = writeln!(text, "{}, and is then held at its edge", leaves_range(var));
    }
    for &var in &findings.unchecked {
        _ = writeln!(text, "could not decide whether {}", leaves_range(var));
    }
    text
}
