//! The third pass of the compiler: turns resolved statements into the operations of scripts, and
//! their texts into the game's lines. It reports nothing, since the passes before it leave out
//! whatever has an error.
//!
//! A *unit* is a handler, a block, an ambient script or a hint. A *step* is one operation of a
//! script.

mod flow;

use std::ops::Range;
use std::sync::Arc;

use super::resolve::{Construct, Instruction, Unit, UnitKind};
use super::syntax::grammar::Kind;
use super::syntax::{Node, Tree};
use crate::diagnostic::{Source, Span};
use crate::game::{
    Cue, Game, Hint, Impact, LineKind, LineRef, Op, Script, ScriptId, Step, Trigger, Who,
};

/// What the checks on the whole program need to know about one script, besides its steps.
pub(super) struct ScriptLayout {
    pub script: ScriptId,
    /// The position of its file among the game's sources.
    pub source: usize,
    /// Where the statement of each step is written.
    pub spans: Vec<Span>,
    /// Whether it is a `block`: a named script that other scripts run.
    pub is_block: bool,
    /// The steps of each dialog that has no `leave` and never runs out of options.
    pub closed_dialogs: Vec<Range<usize>>,
    /// The ranges of its steps that the checks must hold to a limited effect.
    pub restrictions: Vec<Restriction>,
}

/// A range of steps that may have only so much effect on the game.
pub(super) struct Restriction {
    pub steps: Range<usize>,
    /// The greatest effect that any of them may have.
    pub most: Impact,
    /// The statement that holds them, such as `ambient` or `cycle`.
    pub keyword: &'static str,
}

/// Fills the scripts and hints of `game` from `units`. `trees` has the tree of each of `sources`.
pub(super) fn lower(
    game: &mut Game,
    units: Vec<Unit<'_>>,
    sources: &[Source],
    trees: &[Tree],
) -> Vec<ScriptLayout> {
    let mut layouts = Vec::new();
    for Unit {
        source,
        node,
        place,
        kind,
    } in units
    {
        let lines = LineSource {
            index: source,
            source: &sources[source],
            tree: &trees[source],
            place,
        };
        match kind {
            UnitKind::Hint(condition) => {
                let line = lines.add(game, node, LineKind::Hint);
                game.hints.extend(line.map(|line| Hint { line, condition }));
            }
            UnitKind::Script(script, body) => {
                layouts.push(lower_script(game, lines, script, node, body))
            }
        }
    }
    add_hand_overs(game);
    layouts
}

/// Fills `script` with the steps for `body`. `header` is its first line.
fn lower_script(
    game: &mut Game,
    lines: LineSource<'_>,
    script: ScriptId,
    header: &Node,
    body: Vec<Instruction<'_>>,
) -> ScriptLayout {
    let layout = ScriptLayout {
        script,
        source: lines.index,
        spans: Vec::new(),
        is_block: matches!(header.kind(), Some(Kind::Block)),
        closed_dialogs: Vec::new(),
        restrictions: Vec::new(),
    };
    let mut builder = ScriptBuilder {
        game,
        lines,
        steps: Vec::new(),
        layout,
        dialogs: Vec::new(),
        cutscenes: 0,
    };
    builder.lower_block(body);
    if matches!(header.kind(), Some(Kind::Ambient)) {
        builder.restrict(0, Impact::Scenery, header);
    }
    builder.game.scripts[script].steps = builder.steps;
    builder.layout
}

/// Where the texts of one unit come from.
struct LineSource<'a> {
    /// The position of `source` among the game's sources.
    index: usize,
    source: &'a Source,
    tree: &'a Tree,
    /// The thing in the game that the unit belongs to, such as `hall/door`.
    place: Arc<str>,
}

impl LineSource<'_> {
    /// Adds the quoted text of `node` to the game's lines.
    fn add(&self, game: &mut Game, node: &Node, kind: LineKind) -> Option<LineRef> {
        let text = self.tree.text(self.source, node)?;
        Some(
            game.lines
                .push(text.into_line(kind, &self.place, self.index)),
        )
    }
}

/// One script while its steps are being emitted.
struct ScriptBuilder<'a> {
    game: &'a mut Game,
    lines: LineSource<'a>,
    steps: Vec<Step>,
    layout: ScriptLayout,
    /// The dialogs that the next step is inside, from the outermost to the innermost.
    dialogs: Vec<flow::OpenDialog>,
    /// How many cutscenes the next step is inside.
    cutscenes: usize,
}

impl ScriptBuilder<'_> {
    /// Emits the steps for a list of statements.
    fn lower_block(&mut self, block: Vec<Instruction<'_>>) {
        for Instruction { node, construct } in block {
            match construct {
                Construct::Op(op) => {
                    record_roles(self.game, &op);
                    self.emit(op, node);
                }
                Construct::Say(who) => {
                    if let Some(line) = self.lines.add(self.game, node, LineKind::Speech(who)) {
                        self.emit(
                            Op::Cue {
                                cue: Cue::Say(who, line),
                                wait: true,
                            },
                            node,
                        );
                    }
                }
                Construct::Branches(branches) => self.lower_branches(branches),
                Construct::Dialog {
                    options,
                    is_complete,
                } => {
                    let closed = self.lower_dialog(node, options);
                    // The way out may be among the statements that were left out.
                    self.layout
                        .closed_dialogs
                        .extend(closed.filter(|_| is_complete));
                }
                Construct::Leave => self.lower_leave(node),
                Construct::Replies(order, replies) => self.lower_replies(node, order, replies),
                Construct::Cutscene(body) => self.lower_cutscene(node, body),
                Construct::Together(body) => self.lower_together(node, body),
            }
        }
    }

    /// Adds a step for the statement `node`, and returns its position.
    fn emit(&mut self, op: Op, node: &Node) -> usize {
        let is_statement = !matches!(op, Op::Jump(_) | Op::OpenDialog(_));
        let hash = if is_statement { node.hash } else { 0 };
        self.steps.push(Step { op, hash });
        self.layout.spans.push(node.span.clone());
        self.steps.len() - 1
    }

    /// Limits the steps from `start` on, which the statement `node` holds, to the impact `most`.
    fn restrict(&mut self, start: usize, most: Impact, node: &Node) {
        self.layout.restrictions.push(Restriction {
            steps: start..self.steps.len(),
            most,
            keyword: node
                .rule
                .and_then(|rule| rule.keyword())
                .unwrap_or_default(),
        });
    }
}

/// Notes in `game` what follows from a script having `op`: who can be played, who moves between
/// rooms, and whether the game can end.
fn record_roles(game: &mut Game, op: &Op) {
    if let Op::Put(who, ..) | Op::PlayAs(who) | Op::Join(who, _) = *op {
        game.characters[who].roams = true;
    }
    if let Some(who) = op.new_player() {
        game.characters[who].playable = true;
    }
    game.has_ending |= matches!(op, Op::End);
}

/// Gives each character with an `on receive` a handler for every item that has none there. That
/// handler hands the item over, and then runs the `on receive`.
fn add_hand_overs(game: &mut Game) {
    // If the game has a verb of that name, `on receive` is only that verb's handler.
    if game.verbs.find("receive").is_some() {
        return;
    }
    for who in game.characters.ids() {
        let place = format!("character/{}", game.characters.name(who));
        let Some(receive) = game.scripts.find(&format!("{place}: receive")) else {
            continue;
        };
        for item in game.items.ids() {
            let name = format!("{place}: use {}", game.items.name(item));
            if game.scripts.find(&name).is_none() {
                // No statement is written for these steps, so they have fixed hashes.
                let steps = vec![
                    Step {
                        op: Op::Give(item, Who::Character(who)),
                        hash: 1,
                    },
                    Step {
                        op: Op::Call(receive),
                        hash: 2,
                    },
                ];
                let script = game.scripts.insert(&name, Script { steps });
                game.characters[who]
                    .handlers
                    .0
                    .push((Trigger::Item(item), script));
            }
        }
    }
}
