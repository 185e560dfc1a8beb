//! Lowers the statements that hold others to jumps: branches, dialogs, varied replies, cutscenes
//! and `together`.
//!
//! A jump forwards is emitted before its target is known, and patched once that is reached.
//!
//! A *step* is one operation of a script, and a *cue* is one that shows or plays something. *Varied
//! replies* are the alternatives of a `cycle`, `sequence` or `random`.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::ScriptBuilder;
use crate::game::{Choice, Cue, Impact, LineKind, Once, OnceId, Op, Order, Step, Who};
use crate::script::resolve::{Branch, DialogOption, Instruction, Test};
use crate::script::syntax::Node;

/// A dialog whose options are being lowered.
pub(super) struct OpenDialog {
    /// The jumps of its `leave`s, which are still to be patched.
    leaves: Vec<usize>,
    /// How many cutscenes the dialog itself is inside.
    cutscenes: usize,
}

impl ScriptBuilder<'_> {
    /// Points each of the `jumps` at the step that comes next.
    fn patch(&mut self, jumps: impl IntoIterator<Item = usize>) {
        let next = self.steps.len();
        for jump in jumps {
            if let Op::Jump(to) | Op::Unless(_, to) | Op::Once(_, to) = &mut self.steps[jump].op {
                *to = next;
            }
        }
    }

    /// Each branch becomes a test that jumps to the next branch, its body, and a jump to the end.
    pub(super) fn lower_branches(&mut self, branches: Vec<Branch<'_>>) {
        let (count, mut exits) = (branches.len(), Vec::new());
        for (position, Branch { node, test, body }) in branches.into_iter().enumerate() {
            let (test, once) = match test {
                Test::Condition(condition) => (Some(Op::Unless(condition, 0)), None),
                Test::Once => {
                    let once = self.new_once(0);
                    (Some(Op::Once(once, 0)), Some(once))
                }
                Test::Always => (None, None),
            };
            let test = test.map(|op| self.emit(op, node));
            let start = self.steps.len();
            self.lower_block(body);
            if let Some(once) = once {
                self.game.onces[once].hash = hash_of(self.steps[start..].iter());
                self.set_effects(once, start);
            }
            if position + 1 < count {
                exits.push(self.emit(Op::Jump(0), node));
            }
            self.patch(test);
        }
        self.patch(exits);
    }

    /// Adds the record for a `once` block or option, which runs only one time in a game. A save
    /// finds it again by `hash`.
    fn new_once(&mut self, hash: u64) -> OnceId {
        self.game.onces.push(Once {
            script: self.layout.script,
            hash,
            effects: 0,
        })
    }

    /// Gives `once` the hash of those steps from `start` on that change the story. That helps a
    /// save to recognise it after it has been reworded.
    fn set_effects(&mut self, once: OnceId, start: usize) {
        let effects = self.steps[start..].iter().filter(|step| step.is_effect());
        self.game.onces[once].effects = hash_of(effects);
    }

    /// A dialog becomes `OpenDialog`, `Dialog`, and then each option: the player says its text, its
    /// body runs, and it jumps back to the `Dialog`.
    ///
    /// Returns the dialog's steps if it has no `leave` and never runs out of options.
    pub(super) fn lower_dialog(
        &mut self,
        dialog: &Node,
        options: Vec<DialogOption<'_>>,
    ) -> Option<Range<usize>> {
        let depth = self.dialogs.len() as u8;
        self.emit(Op::OpenDialog(depth), dialog);
        let menu = self.emit(
            Op::Dialog {
                depth,
                choices: Vec::new(),
                after: 0,
            },
            dialog,
        );
        self.dialogs.push(OpenDialog {
            leaves: Vec::new(),
            cutscenes: self.cutscenes,
        });
        let lowered = options
            .into_iter()
            .filter_map(|option| self.lower_option(option, menu));
        let choices: Vec<Choice> = lowered.collect();
        let leaves = self.dialogs.pop().map_or_default(|dialog| dialog.leaves);
        let is_always_offered =
            |choice: &Choice| choice.once.is_none() && choice.condition.is_none();
        let is_closed = leaves.is_empty() && choices.iter().any(is_always_offered);
        self.patch(leaves);
        let after = self.steps.len();
        self.steps[menu].op = Op::Dialog {
            depth,
            choices,
            after,
        };
        is_closed.then_some(menu..after)
    }

    /// Lowers one option of the dialog at the step `menu`.
    fn lower_option(
        &mut self,
        DialogOption {
            node,
            condition,
            body,
        }: DialogOption<'_>,
        menu: usize,
    ) -> Option<Choice> {
        let line = self.lines.add(self.game, node, LineKind::Choice)?;
        let once = node
            .has("once")
            .then(|| self.new_once(self.game.lines[line].key.bits()));
        let start = self.emit(
            Op::Cue {
                cue: Cue::Say(Who::Player, line),
                wait: true,
            },
            node,
        );
        self.lower_block(body);
        if let Some(once) = once {
            self.set_effects(once, start);
        }
        self.emit(Op::Jump(menu), node);
        Some(Choice {
            line,
            once,
            condition,
            body: start,
        })
    }

    /// A `leave` ends the cutscenes that were opened inside its dialog, and jumps past the dialog.
    pub(super) fn lower_leave(&mut self, node: &Node) {
        let Some(mut dialog) = self.dialogs.pop() else {
            return;
        };
        for _ in dialog.cutscenes..self.cutscenes {
            self.emit(Op::Cutscene(false), node);
        }
        dialog.leaves.push(self.emit(Op::Jump(0), node));
        self.dialogs.push(dialog);
    }

    /// Varied replies become a `Pick`, and then each reply with a jump to the end.
    pub(super) fn lower_replies(
        &mut self,
        node: &Node,
        order: Order,
        replies: Vec<Vec<Instruction<'_>>>,
    ) {
        let pick = self.emit(Op::Pick(order, Vec::new()), node);
        let (mut starts, mut exits) = (Vec::new(), Vec::new());
        for reply in replies {
            starts.push(self.steps.len());
            self.lower_block(reply);
            exits.push(self.emit(Op::Jump(0), node));
        }
        self.patch(exits);
        self.steps[pick].op = Op::Pick(order, starts);
        self.restrict(pick, Impact::Player, node);
    }

    /// A cutscene becomes its body, between a step that starts it and one that ends it.
    pub(super) fn lower_cutscene(&mut self, node: &Node, body: Vec<Instruction<'_>>) {
        self.emit(Op::Cutscene(true), node);
        self.cutscenes += 1;
        self.lower_block(body);
        self.cutscenes -= 1;
        self.emit(Op::Cutscene(false), node);
    }

    /// `together` starts each cue without waiting, and then waits for them all.
    pub(super) fn lower_together(&mut self, node: &Node, body: Vec<Instruction<'_>>) {
        let start = self.steps.len();
        self.lower_block(body);
        for step in &mut self.steps[start..] {
            if let Op::Cue { wait, .. } = &mut step.op {
                *wait = false;
            }
        }
        self.emit(Op::Await, node);
    }
}

/// Returns one hash for a sequence of steps. Saves hold it, so how it is made must never change.
fn hash_of<'a>(steps: impl Iterator<Item = &'a Step>) -> u64 {
    steps.fold(0, |hash, step| {
        xxh3_64_with_seed(&step.hash.to_le_bytes(), hash)
    })
}
