//! Checks that need the whole program: recursion, what may change the story, and messages.

use super::Compiler;
use super::body::Code;
use crate::diagnostic::Diagnostic;
use crate::game::{Cue, Id, Op, Scope, ScriptId, Who};
use crate::locale::message::{Message, is_plain};

impl Compiler<'_> {
    pub(super) fn check_calls(&mut self, compiled: &[(usize, Code)]) {
        let scripts = &self.game.scripts;
        let callees = |script: ScriptId| {
            scripts[script]
                .steps
                .iter()
                .filter_map(|step| match step.op {
                    Op::Call(callee) => Some(callee),
                    _ => None,
                })
        };
        // Scripts are settled callees first. Whatever is left over calls itself, or calls one that does.
        let mut callers = vec![Vec::new(); scripts.count()];
        let mut unsettled = vec![0_usize; scripts.count()];
        for (caller, callee) in scripts
            .ids()
            .flat_map(|id| callees(id).map(move |callee| (id, callee)))
        {
            callers[callee.index()].push(caller);
            unsettled[caller.index()] += 1;
        }
        let mut ready: Vec<ScriptId> = scripts
            .ids()
            .filter(|id| unsettled[id.index()] == 0)
            .collect();
        let mut reach = vec![Reach::Scenery; scripts.count()];
        while let Some(script) = ready.pop() {
            let widest = scripts[script]
                .steps
                .iter()
                .map(|step| Reach::of(&step.op, &reach))
                .max();
            reach[script.index()] = widest.unwrap_or(Reach::Scenery);
            for &caller in &callers[script.index()] {
                unsettled[caller.index()] -= 1;
                ready.extend(Some(caller).filter(|caller| unsettled[caller.index()] == 0));
            }
        }

        for (source, code) in compiled {
            let steps = &scripts[code.script].steps;
            let error = |code_name: &'static str, at: usize, message: String| {
                Diagnostic::error(code_name, message)
                    .at(self.sources[*source].place(code.spans[at].clone()))
            };
            let is_circular =
                |op: &Op| matches!(op, Op::Call(callee) if unsettled[callee.index()] > 0);
            if let Some(at) = steps.iter().position(|step| is_circular(&step.op))
                && code.place.starts_with("block/")
            {
                let problem = error(
                    "recursion",
                    at,
                    "this leads to a block that runs itself".to_owned(),
                );
                self.problems
                    .push(problem.hint("blocks cannot repeat; use `ambient` or `dialog` for that"));
            }
            for range in code.loops.iter().filter(|&range| {
                steps[range.clone()]
                    .iter()
                    .all(|step| Reach::of(&step.op, &reach) < Reach::Away)
            }) {
                let problem = error(
                    "endless-dialog",
                    range.start,
                    "the player can never get out of this dialog".to_owned(),
                );
                self.problems
                    .push(problem.hint("add an option with `leave`, `go` or `end` in it"));
            }
            for (range, keyword) in &code.calm {
                let allowed = if *keyword == "ambient" {
                    Reach::Scenery
                } else {
                    Reach::Player
                };
                for at in range
                    .clone()
                    .filter(|&at| Reach::of(&steps[at].op, &reach) > allowed)
                {
                    let (what, hint) = match Reach::of(&steps[at].op, &reach) {
                        Reach::Story | Reach::Away => (
                            "change the story",
                            "move this out of it, or use a variable and `if`",
                        ),
                        _ => (
                            "take over the player or the screen",
                            "name another character, or move this to a handler",
                        ),
                    };
                    self.problems.push(
                        error("not-allowed-here", at, format!("`{keyword}` cannot {what}"))
                            .hint(hint),
                    );
                }
            }
        }
    }

    pub(super) fn check_lines(&mut self) {
        let vars = self.game.initial_vars();
        let scope = Scope::at_start(&self.game, &vars);
        for line in self
            .game
            .lines
            .values()
            .filter(|line| !is_plain(&line.text))
        {
            let Err(fault) = Message::checked(&line.text, &scope) else {
                continue;
            };
            let (source, span) = (&self.sources[line.origin.source], line.origin.span.clone());
            // Escapes shift what follows them, so then the whole text is pointed at.
            let span = match source.text[span.clone()].find(&line.text) {
                Some(at) => span.start + at + fault.span.start..span.start + at + fault.span.end,
                None => span,
            };
            self.problems.push(
                fault
                    .explain(&line.text, self.game.vars.names())
                    .at(source.place(span)),
            );
        }
    }
}

/// How far the effects of a step go.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Scenery,
    /// It moves the player or the camera.
    Player,
    Story,
    /// It ends every open dialog.
    Away,
}

impl Reach {
    fn of(op: &Op, scripts: &[Self]) -> Self {
        match op {
            Op::Call(callee) => scripts[callee.index()],
            Op::Go(..) | Op::End => Self::Away,
            _ if op.changes_story() => Self::Story,
            Op::Cutscene(true) => Self::Player,
            Op::Cue {
                cue: Cue::Walk(Who::Player, _) | Cue::Place(Who::Player, _),
                ..
            } => Self::Player,
            Op::Cue {
                cue: Cue::Fade { .. } | Cue::Camera(_),
                ..
            } => Self::Player,
            _ => Self::Scenery,
        }
    }
}
