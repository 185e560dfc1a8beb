//! The second pass: handlers and blocks to ops.

use std::sync::Arc;

use super::declare::{Body, Owner};
use super::outline::Statement;
use super::{Checked, Compiler};
use crate::diagnostic::Span;
use crate::game::{Op, Script, ScriptId, Step};

/// One script as it is being compiled.
pub(super) struct Code {
    pub script: ScriptId,
    pub steps: Vec<Step>,
    /// Where the statement of each step is.
    pub spans: Vec<Span>,
    pub place: Arc<str>,
    /// Whether the handler's own room is sure to be the one on screen.
    pub is_in_room: bool,
    /// For each dialog that is open, the jumps of its `leave`s and how many cutscenes it is in.
    pub dialogs: Vec<(Vec<usize>, usize)>,
    pub cutscenes: usize,
    /// The steps of each dialog that only a `go` or an `end` can get the player out of.
    pub loops: Vec<std::ops::Range<usize>>,
    /// The ranges of steps that may not change the story, each with the statement's keyword.
    pub calm: Vec<(std::ops::Range<usize>, &'static str)>,
}

impl Code {
    pub fn emit(&mut self, op: Op, statement: &Statement<'_>) -> usize {
        let hash = if matches!(op, Op::Jump(_) | Op::OpenDialog(_)) {
            0
        } else {
            statement.hash()
        };
        self.steps.push(Step { op, hash });
        self.spans.push(statement.span.clone());
        self.steps.len() - 1
    }

    /// Points the jump at `at` to the step that comes next.
    pub fn land(&mut self, at: usize) {
        let here = self.steps.len();
        if let Op::Jump(to) | Op::Unless(_, to) | Op::Once(_, to) = &mut self.steps[at].op {
            *to = here;
        }
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn compile_bodies(&mut self, bodies: &[Body<'a>]) {
        let mut compiled = Vec::new();
        // An exit's own way out comes last, since an `on use` replaces it.
        let (exits, others): (Vec<_>, Vec<_>) = bodies
            .iter()
            .partition(|b| matches!(b.owner, Owner::Exit(_)));
        for body in others.into_iter().chain(exits) {
            self.source = body.source;
            self.room = match body.owner {
                Owner::Room(room) => Some(room),
                Owner::Object(object) | Owner::Exit(object) => Some(self.game.objects[object].room),
                _ => None,
            };
            if let Owner::Hint = body.owner {
                let hint = self.hint(body.statement);
                self.note(hint);
                continue;
            }
            let head = self.head(body);
            let script = self
                .note(head)
                .unwrap_or_else(|| self.game.scripts.insert("", Script::default()));
            let mut code = Code {
                script,
                steps: Vec::new(),
                spans: Vec::new(),
                place: Arc::clone(&body.place),
                is_in_room: self
                    .room
                    .is_some_and(|room| !self.game.rooms[room].is_closeup),
                dialogs: Vec::new(),
                cutscenes: 0,
                loops: Vec::new(),
                calm: Vec::new(),
            };
            if let Owner::Exit(_) = body.owner {
                let way_out = self
                    .way_out(body.statement)
                    .map(|op| code.emit(op, body.statement));
                self.note(way_out);
            } else {
                self.block(&mut code, &body.statement.children);
            }
            if body.statement.keyword() == "ambient" {
                code.calm.push((0..code.steps.len(), "ambient"));
            }
            self.game.scripts[script].steps = std::mem::take(&mut code.steps);
            compiled.push((body.source, code));
        }
        self.check_calls(&compiled);
        self.hand_overs();
    }

    pub(super) fn block(&mut self, code: &mut Code, mut statements: &'a [Statement<'a>]) {
        while let Some(statement) = statements.first() {
            // A line that could not be read may have been an `if`.
            let may_branch =
                matches!(statement.keyword(), "if" | "once") || statement.tokens.is_empty();
            let is_branch =
                |next: &&Statement<'_>| may_branch && matches!(next.keyword(), "elif" | "else");
            let branches = statements[1..].iter().take_while(is_branch).count();
            let (chain, rest) = statements.split_at(1 + branches);
            statements = rest;
            let compiled = match statement.keyword() {
                _ if statement.tokens.is_empty() => Ok(()),
                "if" | "once" => {
                    self.branches(code, chain);
                    Ok(())
                }
                _ => self.statement(code, statement),
            };
            self.note(compiled);
        }
    }

    pub(super) fn statement(
        &mut self,
        code: &mut Code,
        statement: &'a Statement<'a>,
    ) -> Checked<()> {
        let op = match statement.keyword() {
            "dialog" => return self.dialog(code, statement),
            "leave" => return self.leave(code, statement),
            "cycle" | "sequence" | "random" => return self.replies(code, statement),
            "cutscene" => return self.cutscene(code, statement),
            "together" => return self.together(code, statement),
            "elif" | "else" => {
                let problem = self.error(
                    "syntax",
                    statement.span.clone(),
                    "there is no `if` before this",
                );
                return Err(problem
                    .hint("line it up with its `if`; among replies, put the two in a `group:`"));
            }
            _ => match self.cue(code, statement)? {
                Some(cue) => Op::Cue { cue, wait: true },
                None => self.effect(statement)?,
            },
        };
        if matches!(op, Op::Go(..) | Op::Call(_) | Op::PlayAs(_)) {
            code.is_in_room = false;
        }
        code.emit(op, statement);
        Ok(())
    }
}
