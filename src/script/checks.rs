//! The last pass of the compiler: the checks that need the whole program. They find blocks that
//! run themselves, dialogs with no way out, statements that may not stand where they do, and
//! malformed messages.

use super::lower::{Restriction, ScriptLayout};
use super::{Symbol, Symbols};
use crate::diagnostic::{Diagnostic, Problems, Span};
use crate::game::{Game, Id, Impact, Line, MessageValues, Op, Origin, ScriptId};
use crate::locale::message::{Message, is_plain};

/// What is known about each script from the blocks that it runs. A block is a named script that
/// others call. Each list is indexed by [`ScriptId`].
struct CallGraph {
    /// How much of the game it affects: the greatest impact of its steps and the blocks that it
    /// runs.
    impacts: Vec<Impact>,
    /// How many of its calls lead to a block that runs itself.
    circular_calls: Vec<usize>,
}

impl CallGraph {
    /// Visits the scripts in topological order, each after the blocks that it runs. A script that
    /// is never reached in this way runs itself, or runs a block that does.
    fn of(game: &Game) -> Self {
        let count = game.scripts.count();
        let mut graph = Self {
            impacts: vec![Impact::Scenery; count],
            circular_calls: vec![0; count],
        };
        let mut callers = vec![Vec::new(); count];
        for (caller, script) in game.scripts.iter() {
            for callee in script.steps.iter().filter_map(|step| step.op.callee()) {
                callers[callee.index()].push(caller);
                graph.circular_calls[caller.index()] += 1;
            }
        }
        let mut ready: Vec<ScriptId> = game
            .scripts
            .ids()
            .filter(|&id| !graph.is_circular(id))
            .collect();
        while let Some(script) = ready.pop() {
            let impacts = game.scripts[script]
                .steps
                .iter()
                .map(|step| graph.impact(&step.op));
            graph.impacts[script.index()] = impacts.max().unwrap_or(Impact::Scenery);
            for &caller in &callers[script.index()] {
                graph.circular_calls[caller.index()] -= 1;
                if !graph.is_circular(caller) {
                    ready.push(caller);
                }
            }
        }
        graph
    }

    /// Whether `script` runs itself, or leads to a block that does. While [`Self::of`] is at work,
    /// this also holds for a script that runs a block not yet visited.
    fn is_circular(&self, script: ScriptId) -> bool {
        self.circular_calls[script.index()] > 0
    }

    /// Returns the impact of `op`, with that of the block that it runs.
    fn impact(&self, op: &Op) -> Impact {
        op.callee()
            .map_or(op.impact(), |block| self.impacts[block.index()])
    }
}

/// Reports blocks that run themselves, dialogs with no way out, and statements that have more
/// impact than their place allows. A call counts as all that its block does.
pub(super) fn check_scripts(game: &Game, layouts: &[ScriptLayout], problems: &mut Problems) {
    let graph = CallGraph::of(game);
    for layout in layouts {
        let steps = &game.scripts[layout.script].steps;
        let impact = |at: usize| graph.impact(&steps[at].op);
        let mut error = |code: &'static str, at: usize, message: &str, hint: &str| {
            let place = game.sources[layout.source].place(layout.spans[at].clone());
            problems.push(Diagnostic::error(code, message).at(place).hint(hint));
        };

        let mut callees = steps.iter().map(|step| step.op.callee());
        if layout.is_block
            && let Some(at) =
                callees.position(|block| block.is_some_and(|block| graph.is_circular(block)))
        {
            let hint = "blocks cannot repeat; use `ambient` or `dialog` for that";
            error(
                "recursion",
                at,
                "this leads to a block that runs itself",
                hint,
            );
        }
        for dialog in &layout.closed_dialogs {
            if dialog.clone().all(|at| impact(at) < Impact::Exit) {
                let hint = "add an option with `leave`, `go` or `end` in it";
                error(
                    "endless-dialog",
                    dialog.start,
                    "the player can never get out of this dialog",
                    hint,
                );
            }
        }
        for Restriction {
            steps,
            most,
            keyword,
        } in &layout.restrictions
        {
            for at in steps.clone().filter(|&at| impact(at) > *most) {
                let (what, hint) = match impact(at) {
                    Impact::Story | Impact::Exit => (
                        "change the story",
                        "move this out of it, or use a variable and `if`",
                    ),
                    Impact::Player | Impact::Scenery => (
                        "take over the player or the screen",
                        "name another character, or move this to a handler",
                    ),
                };
                error(
                    "not-allowed-here",
                    at,
                    &format!("`{keyword}` cannot {what}"),
                    hint,
                );
            }
        }
    }
}

/// Checks the placeholders of every line, and records those that are references to variables.
pub(super) fn check_messages(game: &Game, symbols: &mut Symbols, problems: &mut Problems) {
    let vars = game.initial_vars();
    let scope = MessageValues::at_start(game, &vars);
    for line in game.lines.values().filter(|line| !is_plain(&line.text)) {
        match Message::checked(&line.text, &scope) {
            Ok(message) => {
                for placeholder in message.placeholders() {
                    if let Some(var) = game.vars.find(placeholder.name)
                        && let Some(part) = line.text.substr_range(placeholder.name)
                    {
                        symbols.add_reference(
                            Symbol::Var(var),
                            origin_within(game, line, part.into()),
                        );
                    }
                }
            }
            Err(fault) => {
                let place = game.place(&origin_within(game, line, fault.span.clone()));
                problems.push(fault.explain(&line.text, game.vars.names()).at(place));
            }
        }
    }
}

/// Returns where `part` of the text of `line` is written in its file. The file may have escapes
/// that the text does not, so this looks for the same occurrence of the same characters. If they
/// are not found, it returns the place of the whole text.
fn origin_within(game: &Game, line: &Line, part: Span) -> Origin {
    let Origin { source, span } = line.origin.clone();
    let written = &game.sources[source].text[span.clone()];
    let start = written
        .find(&line.text)
        .map(|start| start + part.start)
        .or_else(|| {
            let wanted = line
                .text
                .get(part.clone())
                .filter(|wanted| !wanted.is_empty())?;
            let earlier = line.text[..part.start].matches(wanted).count();
            written
                .match_indices(wanted)
                .nth(earlier)
                .map(|(start, _)| start)
        });
    let span = start.map_or(span.clone(), |start| {
        span.start + start..span.start + start + part.len()
    });
    Origin { source, span }
}
