//! Scripts as a pack (a compiled game in one file) stores them: their operations, cues and
//! expressions. The types of the same names in `game`, which play uses, say what each part means.
//!
//! `stored!` defines each type with its conversions. After the `=` of a variant is the `game` value
//! that it stands for. An `Index` is an id of any kind.

use super::convert::{Convert, Index, TableSizes, stored};
use super::things::Facing;
use crate::game;

stored! {
    pub(super) struct Script for game::Script {
        steps: Vec<Step>,
    }
}

stored! {
    struct Step for game::Step {
        op: Op,
        hash: u64,
    }
}

stored! {
    enum Op for game::Op {
        Set { var: Index, value: Expr } = [game::Op::Set(var, value)],
        Give { item: Index, to: Who } = [game::Op::Give(item, to)],
        Drop(item: Index) = [game::Op::Drop(item)],
        Show { object: Index, visible: bool } = [game::Op::Show(object, visible)],
        Go { room: Index, spot: Option<String> } = [game::Op::Go(room, spot)],
        Put { character: Index, room: Option<Index>, spot: Option<String> }
            = [game::Op::Put(character, room, spot)],
        PlayAs(character: Index) = [game::Op::PlayAs(character)],
        Join { character: Index, joins: bool } = [game::Op::Join(character, joins)],
        View(closeup: Option<Index>) = [game::Op::View(closeup)],
        End = [game::Op::End],
        Call(block: Index) = [game::Op::Call(block)],
        Jump(to: usize) = [game::Op::Jump(to)],
        Unless { condition: Expr, to: usize } = [game::Op::Unless(condition, to)],
        Once { once: Index, to: usize } = [game::Op::Once(once, to)],
        Pick { order: Order, starts: Vec<usize> } = [game::Op::Pick(order, starts)],
        OpenDialog(depth: u8) = [game::Op::OpenDialog(depth)],
        Dialog { depth: u8, choices: Vec<Choice>, after: usize }
            = [game::Op::Dialog { depth, choices, after }],
        Cutscene(enters: bool) = [game::Op::Cutscene(enters)],
        Cue { cue: Cue, wait: bool } = [game::Op::Cue { cue, wait }],
        Await = [game::Op::Await],
    }
}

stored! {
    enum Cue for game::Cue {
        Say { who: Who, line: Index } = [game::Cue::Say(who, line)],
        Walk { who: Who, mark: String } = [game::Cue::Walk(who, mark)],
        Place { who: Who, mark: String } = [game::Cue::Place(who, mark)],
        Face { who: Who, facing: Facing } = [game::Cue::Face(who, facing)],
        FaceMark { who: Who, mark: String } = [game::Cue::FaceMark(who, mark)],
        Animate { who: Who, animation: String } = [game::Cue::Animate(who, animation)],
        AnimateObject { object: Index, animation: String }
            = [game::Cue::AnimateObject(object, animation)],
        Wait(ticks: u32) = [game::Cue::Wait(ticks)],
        Fade { out: bool, ticks: u32 } = [game::Cue::Fade { out, ticks }],
        Camera(mark: Option<String>) = [game::Cue::Camera(mark)],
        Sound(file: String) = [game::Cue::Sound(file)],
        Music(file: Option<String>) = [game::Cue::Music(file)],
        Ambience(file: Option<String>) = [game::Cue::Ambience(file)],
    }
}

stored! {
    pub(super) enum Who for game::Who {
        Player = [game::Who::Player],
        Character(character: Index) = [game::Who::Character(character)],
    }
}

stored! {
    enum Order for game::Order {
        Cycle = [game::Order::Cycle],
        Sequence = [game::Order::Sequence],
        Random = [game::Order::Random],
    }
}

stored! {
    struct Choice for game::Choice {
        line: Index,
        once: Option<Index>,
        condition: Option<Expr>,
        body: usize,
    }
}

stored! {
    pub(super) struct Once for game::Once {
        script: Index,
        hash: u64,
        effects: u64,
    }
}

stored! {
    pub(super) struct Hint for game::Hint {
        line: Index,
        condition: Option<Expr>,
    }
}

stored! {
    pub(super) enum Expr for game::Expr {
        Constant(value: i64) = [game::Expr::Constant(value)],
        Var(var: Index) = [game::Expr::Var(var)],
        Player = [game::Expr::Player],
        Has { who: Who, item: Index } = [game::Expr::Has(who, item)],
        In { who: Who, room: Index } = [game::Expr::In(who, room)],
        Shown(object: Index) = [game::Expr::Shown(object)],
        Not(inner: Box<Expr>) = [game::Expr::Not(inner)],
        Binary { operator: Operator, operands: Box<[Expr; 2]> }
            = [game::Expr::Binary(operator, operands)],
    }
}

impl Convert<[game::Expr; 2]> for [Expr; 2] {
    fn store(operands: &[game::Expr; 2]) -> Self {
        operands.each_ref().map(Convert::store)
    }

    fn load(self, sizes: &TableSizes) -> Option<[game::Expr; 2]> {
        let [left, right] = self;
        Some([left.load(sizes)?, right.load(sizes)?])
    }
}

stored! {
    pub(super) enum Operator for game::Operator {
        Or = [game::Operator::Or],
        And = [game::Operator::And],
        Equal = [game::Operator::Equal],
        NotEqual = [game::Operator::NotEqual],
        Less = [game::Operator::Less],
        LessOrEqual = [game::Operator::LessOrEqual],
        Greater = [game::Operator::Greater],
        GreaterOrEqual = [game::Operator::GreaterOrEqual],
        Add = [game::Operator::Add],
        Subtract = [game::Operator::Subtract],
        Multiply = [game::Operator::Multiply],
        Divide = [game::Operator::Divide],
        Remainder = [game::Operator::Remainder],
    }
}

/// A thing's handlers, in the order in which they are written.
pub(super) type Handlers = Vec<Handler>;

stored! {
    // A script, with the action of the player that runs it.
    pub(super) struct Handler {
        trigger: Trigger,
        script: Index,
    }
}

impl Convert<game::Handlers> for Handlers {
    fn store(handlers: &game::Handlers) -> Self {
        let store = |(trigger, script): &(game::Trigger, game::ScriptId)| Handler {
            trigger: Convert::store(trigger),
            script: Convert::store(script),
        };
        handlers.0.iter().map(store).collect()
    }

    fn load(self, sizes: &TableSizes) -> Option<game::Handlers> {
        let load = |one: Handler| Some((one.trigger.load(sizes)?, one.script.load(sizes)?));
        let handlers: Option<_> = self.into_iter().map(load).collect();
        handlers.map(game::Handlers)
    }
}

stored! {
    enum Trigger for game::Trigger {
        Verb(verb: Index) = [game::Trigger::Verb(verb)],
        Item(item: Index) = [game::Trigger::Item(item)],
        AnyItem = [game::Trigger::AnyItem],
    }
}
