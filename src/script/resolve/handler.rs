//! Resolves the units of a game: its handlers, blocks, ambient scripts and hints.
//!
//! For a handler, that means making its script and attaching it to the thing and the trigger that
//! its first line names.

use std::sync::Arc;

use super::body::{BodyContext, Construct, Instruction};
use super::{Checked, Name, Resolver};
use crate::game::{
    CharacterId, Expr, ItemId, ObjectId, Op, RoomId, Script, ScriptId, Trigger, VerbId,
};
use crate::script::Symbol;
use crate::script::syntax::Node;
use crate::script::syntax::grammar::{Kind, Slot};

/// What a unit belongs to.
#[derive(Clone, Copy, Debug)]
pub(super) enum Owner {
    Room(RoomId),
    Object(ObjectId),
    Item(ItemId),
    Character(CharacterId),
    /// It is a `default` handler.
    Defaults,
    /// It is this block.
    Block(ScriptId),
    /// It is the `exit` line of this object, whose `to ROOM` stands for an `on use`.
    Exit(ObjectId),
    /// It is a `hint`.
    Hints,
    /// It has an error that keeps it out of the game. Only its references are recorded.
    Nothing,
}

/// A unit that is waiting until every name has been declared.
pub(super) struct PendingUnit<'a> {
    pub source: usize,
    pub node: &'a Node,
    owner: Owner,
    place: Arc<str>,
}

/// A handler, block, ambient script or hint, with every name in it resolved.
pub(in crate::script) struct Unit<'a> {
    /// The position of its file among the game's sources.
    pub source: usize,
    /// Its first line.
    pub node: &'a Node,
    /// The place of its lines, such as `hall/door`.
    pub place: Arc<str>,
    pub kind: UnitKind<'a>,
}

/// What a [`Unit`] holds: a script or a hint.
pub(in crate::script) enum UnitKind<'a> {
    /// The statements of one script.
    Script(ScriptId, Vec<Instruction<'a>>),
    /// A hint, with its condition.
    Hint(Option<Expr>),
}

impl<'a> Resolver<'a> {
    pub(super) fn pending(
        &self,
        node: &'a Node,
        owner: Owner,
        place: &Arc<str>,
    ) -> PendingUnit<'a> {
        PendingUnit {
            source: self.source,
            node,
            owner,
            place: Arc::clone(place),
        }
    }

    pub(super) fn resolve_units(&mut self, pending: Vec<PendingUnit<'a>>) -> Vec<Unit<'a>> {
        // Exits come last, since it matters to them whether they have an `on use`.
        let (exits, others): (Vec<_>, Vec<_>) = pending
            .into_iter()
            .partition(|unit| matches!(unit.owner, Owner::Exit(_)));
        let mut units = Vec::new();
        for unit in others.into_iter().chain(exits) {
            self.source = unit.source;
            self.room = match unit.owner {
                Owner::Room(room) => Some(room),
                Owner::Object(object) | Owner::Exit(object) => Some(self.game.objects[object].room),
                _ => None,
            };
            if let Some(kind) = self.resolve_unit(&unit) {
                let PendingUnit {
                    source,
                    node,
                    place,
                    ..
                } = unit;
                units.push(Unit {
                    source,
                    node,
                    place,
                    kind,
                });
            }
        }
        units
    }

    fn resolve_unit(&mut self, unit: &PendingUnit<'a>) -> Option<UnitKind<'a>> {
        let node = unit.node;
        let script = match (unit.owner, node.kind()) {
            (Owner::Hints, _) => {
                let operands = self.operands(node, None);
                self.record_references(&node.children);
                return operands.map(|operands| UnitKind::Hint(operands.value));
            }
            (Owner::Exit(exit), _) => return self.resolve_exit(unit, exit),
            (Owner::Block(script), _) => Some(script),
            (Owner::Room(room), Some(Kind::Ambient)) => Some(self.add_ambient(room, &unit.place)),
            (Owner::Room(room), Some(Kind::OnEnter)) => {
                let script = self.new_handler(unit, "enter");
                self.report_for(node, script)
                    .inspect(|&script| self.game.rooms[room].enter = Some(script))
            }
            (Owner::Nothing, _) => {
                self.record_references(std::slice::from_ref(node));
                return None;
            }
            (_, Some(Kind::On | Kind::OnReceive | Kind::Default)) => {
                let script = self.add_handler(unit);
                self.report_for(node, script).flatten()
            }
            _ => {
                self.record_references(&node.children);
                return None;
            }
        };
        // A handler whose first line has an error gets a script with no name, which nothing runs,
        // so that the errors inside it are found in the same run.
        let script = script.unwrap_or_else(|| self.game.scripts.insert("", Script::default()));
        let room = self.room.filter(|&room| !self.game.rooms[room].is_closeup);
        let body = self.resolve_block(&mut BodyContext::new(room), &node.children);
        Some(UnitKind::Script(script, body))
    }

    fn add_ambient(&mut self, room: RoomId, place: &str) -> ScriptId {
        let name = format!(
            "{place}: ambient {}",
            self.game.rooms[room].ambient.len() + 1
        );
        let script = self.game.scripts.insert(&name, Script::default());
        self.game.rooms[room].ambient.push(script);
        script
    }

    /// Makes the empty script for the handler of `event`, such as `look` or `use key`, unless its
    /// thing has one. Saves hold the script's name, so how that is made must never change.
    fn new_handler(&mut self, unit: &PendingUnit<'_>, event: &str) -> Checked<ScriptId> {
        self.refuse_handler(unit, event)?;
        let script = self
            .game
            .scripts
            .insert(&format!("{}: {event}", unit.place), Script::default());
        self.define(Symbol::Script(script), &unit.node.span);
        Ok(script)
    }

    /// Fails if the thing of `unit` already has a handler for `event`.
    fn refuse_handler(&self, unit: &PendingUnit<'_>, event: &str) -> Checked<()> {
        let text = &format!("{}: {event}", unit.place);
        match self.game.scripts.find(text) {
            Some(first) => {
                let name = Name {
                    text,
                    span: unit.node.span.clone(),
                };
                Err(self.duplicate("handler", &name, &Symbol::Script(first)))
            }
            None => Ok(()),
        }
    }

    /// Makes the script of an `on` or a `default`, and attaches it to its owner. Returns `None` if
    /// its trigger cannot be known, because of an error that is reported elsewhere.
    fn add_handler(&mut self, unit: &PendingUnit<'_>) -> Checked<Option<ScriptId>> {
        // `on receive` answers every item, so `on use any` would never run beside it.
        let may_receive = self.game.verbs.find("receive").is_none();
        if may_receive && unit.node.has("receive") {
            self.refuse_handler(unit, "use any")?;
            return self.new_handler(unit, "receive").map(Some);
        }
        let Some(trigger) = self.trigger(unit.node)? else {
            return Ok(None);
        };
        if may_receive && trigger == Trigger::AnyItem {
            self.refuse_handler(unit, "receive")?;
        }
        if matches!(unit.owner, Owner::Item(item) if trigger == Trigger::Item(item)) {
            let problem = self.error(
                "syntax",
                unit.node.span.clone(),
                "an item is never used on itself",
            );
            return Err(problem.hint("write `on use:` for using it alone"));
        }
        self.attach(unit, trigger).map(Some)
    }

    /// Returns the trigger that the first line of a handler names.
    fn trigger(&mut self, node: &Node) -> Checked<Option<Trigger>> {
        if node.has("any") {
            return Ok(Some(Trigger::AnyItem));
        }
        if let Some(item) = node.get(Slot::Item) {
            return self
                .find_item(&self.name_of(item))
                .map(|item| Some(Trigger::Item(item)));
        }
        let Some(verb) = node.get(Slot::Verb).or(node.get(Slot::Keyword("receive"))) else {
            return Ok(None);
        };
        match self.look_up(
            &self.name_of(verb),
            "verb",
            |game| &game.verbs,
            Symbol::Verb,
        ) {
            Err(_) if !self.knows_verbs => Ok(None),
            found => found.map(|verb| Some(Trigger::Verb(verb))),
        }
    }

    /// Makes the script that `trigger` runs for the owner of `unit`.
    fn attach(&mut self, unit: &PendingUnit<'_>, trigger: Trigger) -> Checked<ScriptId> {
        let event = match trigger {
            Trigger::Verb(verb) => self.game.verbs.name(verb).to_owned(),
            Trigger::Item(item) => format!("use {}", self.game.items.name(item)),
            Trigger::AnyItem => "use any".to_owned(),
        };
        let script = self.new_handler(unit, &event)?;
        let handlers = match unit.owner {
            Owner::Object(object) | Owner::Exit(object) => &mut self.game.objects[object].handlers,
            Owner::Item(item) => &mut self.game.items[item].handlers,
            Owner::Character(character) => &mut self.game.characters[character].handlers,
            _ => &mut self.game.defaults,
        };
        handlers.0.push((trigger, script));
        Ok(script)
    }

    /// Makes the `on use` that the `to ROOM` of an exit stands for. An exit needs one or the other.
    fn resolve_exit(&mut self, unit: &PendingUnit<'a>, exit: ObjectId) -> Option<UnitKind<'a>> {
        let (node, trigger) = (unit.node, Trigger::Verb(VerbId::USE));
        let destination = self.operands(node, None)?;
        let has_handler = self.game.objects[exit].handlers.get(trigger).is_some();
        let problem = match (destination.room, has_handler) {
            (Some(room), false) => {
                let script = self.attach(unit, trigger);
                let construct = Construct::Op(Op::Go(room, destination.spot));
                return Some(UnitKind::Script(
                    self.report(script)?,
                    vec![Instruction { node, construct }],
                ));
            }
            (None, true) => return None,
            (Some(_), true) => self
                .error(
                    "duplicate",
                    node.span.clone(),
                    "this exit has both `to` and `on use`",
                )
                .hint("leave out `to`, and write `go` in the handler"),
            (None, false) => self
                .error("syntax", node.span.clone(), "this exit leads nowhere")
                .hint("add `to ROOM`, or an `on use` handler"),
        };
        self.report(Err(problem))
    }
}
