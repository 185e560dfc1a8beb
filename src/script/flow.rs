//! The statements that hold others: branches, dialogs, varied replies and cutscenes.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::body::Code;
use super::cursor::Cursor;
use super::outline::Statement;
use super::{Checked, Compiler};
use crate::game::{Choice, Cue, LineKind, Once, OnceId, Op, Order, Step, Who};

impl<'a> Compiler<'a> {
    /// An `if` or a `once`, with its `elif`s and `else`.
    pub(super) fn branches(&mut self, code: &mut Code, chain: &'a [Statement<'a>]) {
        let mut exits = Vec::new();
        for (position, branch) in chain.iter().enumerate() {
            let is_last = position + 1 == chain.len();
            let once = (branch.keyword() == "once").then(|| self.new_once(code, 0));
            let test = self.test(branch, once, is_last);
            let test = self.note(test).flatten().map(|op| code.emit(op, branch));
            let start = code.steps.len();
            self.block(code, &branch.children);
            if let Some(once) = once {
                self.game.onces[once].hash = hash_of(code.steps[start..].iter());
                self.finish_once(once, &code.steps[start..]);
            }
            if !is_last {
                exits.push(code.emit(Op::Jump(0), branch));
            }
            exits.extend(test.filter(|_| is_last));
            test.into_iter().for_each(|test| code.land(test));
        }
        exits.into_iter().for_each(|exit| code.land(exit));
    }

    fn test(
        &self,
        branch: &'a Statement<'a>,
        once: Option<OnceId>,
        is_last: bool,
    ) -> Checked<Option<Op>> {
        let mut cursor = self.cursor(
            branch,
            "if coins > 2 and not has key:, elif open:, else:, or once:",
        );
        let op = match (branch.keyword(), once) {
            (_, Some(once)) => Some(Op::Once(once, 0)),
            ("else", _) if !is_last => {
                return Err(cursor.syntax(branch.span.clone(), "`else` must come last"));
            }
            ("else", _) => None,
            _ => Some(Op::Unless(self.condition(&mut cursor)?, 0)),
        };
        cursor.open_block().map(|()| op)
    }

    fn new_once(&mut self, code: &Code, hash: u64) -> OnceId {
        self.game.onces.push(Once {
            script: code.script,
            hash,
            effects: 0,
        })
    }

    fn finish_once(&mut self, once: OnceId, body: &[Step]) {
        self.game.onces[once].effects = hash_of(body.iter().filter(|step| step.is_effect()));
    }

    pub(super) fn dialog(&mut self, code: &mut Code, statement: &'a Statement<'a>) -> Checked<()> {
        self.cursor(statement, "dialog:").open_block()?;
        let depth = code.dialogs.len() as u8;
        code.emit(Op::OpenDialog(depth), statement);
        let menu = code.emit(Op::Jump(0), statement);
        code.dialogs.push((Vec::new(), code.cutscenes));
        let (mut choices, errors) = (Vec::new(), self.problems.0.len());
        for option in statement
            .children
            .iter()
            .filter(|option| !option.tokens.is_empty())
        {
            let choice = self.choice(code, option);
            let choice = self.note(choice);
            let start = code.steps.len();
            self.block(
                code,
                if option.keyword().is_empty() {
                    &option.children
                } else {
                    &[]
                },
            );
            if let Some(once) = choice.as_ref().and_then(|choice| choice.once) {
                self.finish_once(once, &code.steps[start..]);
            }
            code.emit(Op::Jump(menu), option);
            choices.extend(choice);
        }
        let (leaves, _) = code.dialogs.pop().unwrap_or_default();
        let may_end = !leaves.is_empty()
            || choices
                .iter()
                .all(|choice| choice.once.is_some() || choice.condition.is_some());
        leaves.into_iter().for_each(|leave| code.land(leave));
        let op = Op::Dialog {
            depth,
            choices,
            after: code.steps.len(),
        };
        code.steps[menu] = Step {
            op,
            hash: statement.hash(),
        };
        let is_sound = self.problems.0.len() == errors
            && statement
                .children
                .iter()
                .all(|option| !option.tokens.is_empty());
        if is_sound && !may_end {
            code.loops.push(menu..code.steps.len());
        }
        Ok(())
    }

    /// An option's own line: it is offered, and then the player says it.
    fn choice(&mut self, code: &mut Code, option: &'a Statement<'a>) -> Checked<Choice> {
        let mut cursor = Cursor::new(
            self.current(),
            option,
            "\"Who are you?\" once if not has key:",
        );
        let text = cursor.required_text("an option")?;
        let mut is_once = cursor.eat("once");
        let condition = if cursor.eat("if") {
            Some(self.condition(&mut cursor)?)
        } else {
            None
        };
        is_once |= cursor.eat("once");
        cursor.end_before_block()?;
        let line = self.add_line(&text, LineKind::Choice, &code.place);
        let once = is_once.then(|| self.new_once(code, self.game.lines[line].key.bits()));
        let body = code.emit(
            Op::Cue {
                cue: Cue::Say(Who::Player, line),
                wait: true,
            },
            option,
        );
        Ok(Choice {
            line,
            once,
            condition,
            body,
        })
    }

    pub(super) fn leave(&mut self, code: &mut Code, statement: &'a Statement<'a>) -> Checked<()> {
        self.cursor(statement, "leave").end()?;
        let Some(&(_, cutscenes)) = code.dialogs.last() else {
            let problem = self.error(
                "syntax",
                statement.span.clone(),
                "there is no dialog here to leave",
            );
            return Err(problem.hint("`leave` ends a dialog, and cannot be one of several replies; `go` leads to another room"));
        };
        for _ in cutscenes..code.cutscenes {
            code.emit(Op::Cutscene(false), statement);
        }
        let jump = code.emit(Op::Jump(0), statement);
        code.dialogs
            .last_mut()
            .into_iter()
            .for_each(|(leaves, _)| leaves.push(jump));
        Ok(())
    }

    /// `cycle`, `sequence` or `random`: one of the statements inside, or one `group` of them.
    pub(super) fn replies(&mut self, code: &mut Code, statement: &'a Statement<'a>) -> Checked<()> {
        self.cursor(statement, "cycle:, sequence:, or random:")
            .open_block()?;
        let (order, keyword) = match statement.keyword() {
            "cycle" => (Order::Cycle, "cycle"),
            "sequence" => (Order::Sequence, "sequence"),
            _ => (Order::Random, "random"),
        };
        let pick = code.emit(Op::Await, statement);
        let (mut starts, mut exits) = (Vec::new(), Vec::new());
        for reply in &statement.children {
            starts.push(code.steps.len());
            // Which reply comes is not part of the story, so none may decide whether a dialog ends.
            let dialogs = std::mem::take(&mut code.dialogs);
            if reply.keyword() == "group" {
                self.note(self.cursor(reply, "group:").open_block());
                self.block(code, &reply.children);
            } else {
                self.block(code, std::slice::from_ref(reply));
            }
            code.dialogs = dialogs;
            exits.push(code.emit(Op::Jump(0), reply));
        }
        exits.into_iter().for_each(|exit| code.land(exit));
        code.steps[pick].op = Op::Pick(order, starts);
        code.calm.push((pick..code.steps.len(), keyword));
        Ok(())
    }

    pub(super) fn cutscene(
        &mut self,
        code: &mut Code,
        statement: &'a Statement<'a>,
    ) -> Checked<()> {
        self.cursor(statement, "cutscene:").open_block()?;
        code.emit(Op::Cutscene(true), statement);
        code.cutscenes += 1;
        self.block(code, &statement.children);
        code.cutscenes -= 1;
        code.emit(Op::Cutscene(false), statement);
        Ok(())
    }

    pub(super) fn together(
        &mut self,
        code: &mut Code,
        statement: &'a Statement<'a>,
    ) -> Checked<()> {
        self.cursor(statement, "together:").open_block()?;
        let mut has_spoken = false;
        for child in statement
            .children
            .iter()
            .filter(|child| !child.tokens.is_empty())
        {
            let cue = self.cue(code, child).and_then(|cue| {
                let is_speech = matches!(cue, Some(Cue::Say(..)));
                let is_second_line = is_speech && std::mem::replace(&mut has_spoken, true);
                cue.filter(|_| !is_second_line).ok_or_else(|| {
                    self.error("syntax", child.span.clone(), "this cannot happen together with the rest")
                        .hint("`together` takes walk, face, animate, wait, fade, camera, sounds, and one spoken line")
                })
            });
            if let Some(cue) = self.note(cue) {
                code.emit(Op::Cue { cue, wait: false }, child);
            }
        }
        code.emit(Op::Await, statement);
        Ok(())
    }
}

fn hash_of<'a>(steps: impl Iterator<Item = &'a Step>) -> u64 {
    steps.fold(0, |hash, step| {
        xxh3_64_with_seed(&step.hash.to_le_bytes(), hash)
    })
}
