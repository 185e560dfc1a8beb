//! Resolves the statements inside a handler or block, and checks that each may stand where it does.

use super::Resolver;
use crate::diagnostic::{Diagnostic, Span};
use crate::game::{Expr, Op, Order, RoomId, Who};
use crate::script::syntax::grammar::{Container, Kind};
use crate::script::syntax::{Node, Status, unknown_keyword};

/// A statement whose names have all been resolved.
pub(in crate::script) struct Instruction<'a> {
    pub node: &'a Node,
    pub construct: Construct<'a>,
}

/// What an [`Instruction`] does.
pub(in crate::script) enum Construct<'a> {
    /// A statement that is a single operation.
    Op(Op),
    /// The statement's text is spoken.
    Say(Who),
    /// An `if` or a `once`, with its `elif`s and its `else`.
    Branches(Vec<Branch<'a>>),
    Dialog {
        options: Vec<DialogOption<'a>>,
        /// False if a statement in it was left out because of an error.
        is_complete: bool,
    },
    Leave,
    /// A `cycle`, `sequence` or `random`, with the statements of each reply.
    Replies(Order, Vec<Vec<Instruction<'a>>>),
    Cutscene(Vec<Instruction<'a>>),
    /// Holds only staging and speech.
    Together(Vec<Instruction<'a>>),
}

/// One `if`, `once`, `elif` or `else`.
pub(in crate::script) struct Branch<'a> {
    pub node: &'a Node,
    pub test: Test,
    pub body: Vec<Instruction<'a>>,
}

/// What decides whether a [`Branch`] runs.
pub(in crate::script) enum Test {
    Condition(Expr),
    Once,
    /// An `else`, or a branch whose condition has an error.
    Always,
}

/// One option of a dialog. Its text, and whether it is `once`, are in its node.
pub(in crate::script) struct DialogOption<'a> {
    pub node: &'a Node,
    pub condition: Option<Expr>,
    pub body: Vec<Instruction<'a>>,
}

/// What is known at the current statement of a handler.
pub(super) struct BodyContext {
    /// The room that is sure to be on screen, if any.
    room_on_screen: Option<RoomId>,
    /// Whether there is a dialog that a `leave` here would end.
    can_leave: bool,
    /// How many statements have been left out because of errors.
    omitted: usize,
}

impl BodyContext {
    pub fn new(room_on_screen: Option<RoomId>) -> Self {
        Self {
            room_on_screen,
            can_leave: false,
            omitted: 0,
        }
    }
}

impl<'a> Resolver<'a> {
    /// Resolves statements that run one after another. Those with errors are left out.
    pub(super) fn resolve_block(
        &mut self,
        context: &mut BodyContext,
        nodes: &'a [Node],
    ) -> Vec<Instruction<'a>> {
        let mut instructions = Vec::with_capacity(nodes.len());
        let mut rest = nodes;
        while let [node, others @ ..] = rest {
            // A line that was not recognised may have been meant as an `if`.
            let can_branch = matches!(node.kind(), None | Some(Kind::If | Kind::Once));
            let is_branch =
                |next: &&Node| can_branch && matches!(next.kind(), Some(Kind::Elif | Kind::Else));
            let chain;
            (chain, rest) = rest.split_at(1 + others.iter().take_while(is_branch).count());
            match self.resolve_statement(context, node, chain) {
                Some(construct) => instructions.push(Instruction { node, construct }),
                None => context.omitted += 1,
            }
        }
        instructions
    }

    /// Resolves `node`. `chain` is that node with the `elif`s and the `else` that follow it.
    fn resolve_statement(
        &mut self,
        context: &mut BodyContext,
        node: &'a Node,
        chain: &'a [Node],
    ) -> Option<Construct<'a>> {
        let problem = match node.kind() {
            Some(Kind::Say | Kind::Story(_) | Kind::Staging(_)) => return self.resolve_simple(context, node),
            Some(Kind::If | Kind::Once) => return Some(self.resolve_branches(context, chain)),
            Some(Kind::Dialog) => return Some(self.resolve_dialog(context, node)),
            Some(Kind::Replies(order)) => return Some(self.resolve_replies(context, node, order)),
            Some(Kind::Cutscene) => return Some(Construct::Cutscene(self.resolve_block(context, &node.children))),
            Some(Kind::Together) => return Some(self.resolve_together(context, node)),
            Some(Kind::Leave) if context.can_leave => return Some(Construct::Leave),
            Some(Kind::Leave) => self
                .error("syntax", node.span.clone(), "there is no dialog here to leave")
                .hint("`leave` ends a dialog, and cannot be one of several replies; `go` leads to another room"),
            Some(Kind::Elif | Kind::Else) => self
                .error("syntax", node.span.clone(), "there is no `if` before this")
                .hint("line it up with its `if`; among replies, put the two in a `group:`"),
            _ => {
                if let Status::UnknownWord(word) = &node.status {
                    self.problems.push(self.unknown_word(word));
                }
                self.record_references(chain);
                return None;
            }
        };
        self.record_references(chain);
        self.report_for(node, Err(problem))
    }

    /// Makes the error for a line that starts with `word`, which is no keyword.
    fn unknown_word(&self, word: &Span) -> Diagnostic {
        let name = self.name_at(word);
        let is_character = self.game.characters.find(name.text).is_some();
        if !is_character
            && self
                .game
                .scripts
                .find(&format!("block/{}", name.text))
                .is_some()
        {
            let problem = self.error("syntax", name.span, "`do` is missing before this block");
            return problem.hint(format!("write: do {}", name.text));
        }
        if !is_character {
            return unknown_keyword(self.current(), name.span, Container::Handler);
        }
        self.error(
            "syntax",
            word.end..word.end,
            "expected what is said, in double quotes, here",
        )
        .hint(format!("write it like: {} \"Hello.\"", name.text))
    }

    /// Resolves a statement that holds no others.
    fn resolve_simple(&mut self, context: &mut BodyContext, node: &Node) -> Option<Construct<'a>> {
        self.record_references(&node.children);
        let operands = self.operands(node, context.room_on_screen)?;
        let op = match node.kind()? {
            Kind::Story(build) => build(operands),
            Kind::Staging(build) => build(operands).map(|cue| Op::Cue { cue, wait: true }),
            _ => return Some(Construct::Say(operands.who)),
        };
        let op = op.ok_or_else(|| {
            self.error(
                "syntax",
                node.span.clone(),
                "the engine's description of this statement lacks an operand",
            )
            .hint("this is a fault in Dragoman: please report it")
        });
        let op = self.report(op)?;
        if matches!(op, Op::Go(..) | Op::Call(_) | Op::PlayAs(_)) {
            context.room_on_screen = None;
        }
        Some(Construct::Op(op))
    }

    fn resolve_branches(&mut self, context: &mut BodyContext, chain: &'a [Node]) -> Construct<'a> {
        let mut branches = Vec::new();
        for (position, node) in chain.iter().enumerate() {
            if matches!(node.kind(), Some(Kind::Else))
                && node.is_valid()
                && position + 1 < chain.len()
            {
                let problem = self.error("syntax", node.span.clone(), "`else` must come last");
                self.problems
                    .push(problem.hint("put each `elif` before it, and write only one `else`"));
            }
            let test = match self
                .operands(node, None)
                .and_then(|operands| operands.value)
            {
                Some(condition) => Test::Condition(condition),
                None if matches!(node.kind(), Some(Kind::Once)) => Test::Once,
                None => Test::Always,
            };
            let body = self.resolve_block(context, &node.children);
            branches.push(Branch { node, test, body });
        }
        Construct::Branches(branches)
    }

    fn resolve_dialog(&mut self, context: &mut BodyContext, dialog: &'a Node) -> Construct<'a> {
        let omitted_before = context.omitted;
        let could_leave = std::mem::replace(&mut context.can_leave, true);
        let mut options = Vec::new();
        for node in &dialog.children {
            let operands = self.operands(node, None);
            let body = self.resolve_block(context, &node.children);
            match operands {
                Some(operands) => options.push(DialogOption {
                    node,
                    condition: operands.value,
                    body,
                }),
                None => context.omitted += 1,
            }
        }
        context.can_leave = could_leave;
        Construct::Dialog {
            options,
            is_complete: context.omitted == omitted_before,
        }
    }

    fn resolve_replies(
        &mut self,
        context: &mut BodyContext,
        node: &'a Node,
        order: Order,
    ) -> Construct<'a> {
        // Which reply comes is not part of the story, so none may decide whether a dialog ends.
        let could_leave = std::mem::replace(&mut context.can_leave, false);
        let resolve = |reply: &'a Node| match reply.kind() {
            Some(Kind::Group) => self.resolve_block(context, &reply.children),
            _ => self.resolve_block(context, std::slice::from_ref(reply)),
        };
        let replies = node.children.iter().map(resolve).collect();
        context.can_leave = could_leave;
        Construct::Replies(order, replies)
    }

    fn resolve_together(&mut self, context: &mut BodyContext, together: &'a Node) -> Construct<'a> {
        let mut instructions = Vec::new();
        let mut has_speech = false;
        for node in &together.children {
            let is_allowed = match node.kind() {
                Some(Kind::Say) => !std::mem::replace(&mut has_speech, true),
                // A line that was not recognised has an error of its own.
                Some(Kind::Staging(_)) | None => true,
                Some(_) => false,
            };
            if is_allowed {
                instructions.extend(self.resolve_block(context, std::slice::from_ref(node)));
                continue;
            }
            context.omitted += 1;
            self.record_references(std::slice::from_ref(node));
            let problem = self
                .error("syntax", node.span.clone(), "this cannot happen together with the rest")
                .hint("`together` takes staging statements, such as `walk` and `animate`, and one spoken line");
            self.report_for::<()>(node, Err(problem));
        }
        Construct::Together(instructions)
    }
}
