//! Resolves the arguments of any statement to its [`Operands`], by the slots of its form.
//!
//! A *form* is the pattern of a statement, such as `stop [WHO]`, and a *slot* is one word of it.
//! The operands are the ids and values that the arguments in those slots stand for.

use super::{Checked, Name, Resolver};
use crate::diagnostic::Diagnostic;
use crate::game::{Facing, Operands, RoomId, ScriptId, Sprite, TICKS_PER_SECOND, Who};
use crate::script::Symbol;
use crate::script::syntax::grammar::{self, Container, Kind, Slot};
use crate::script::syntax::{Argument, Node, Value};

impl Resolver<'_> {
    /// Returns the operands of `node`, or `None` if it has an error. Only its first error is
    /// reported, but every name in it that can be found is recorded as a reference.
    ///
    /// `room_on_screen` is the room that is sure to be on screen when it runs, if any.
    pub(super) fn operands(
        &mut self,
        node: &Node,
        room_on_screen: Option<RoomId>,
    ) -> Option<Operands> {
        let (mut operands, mut first_error) = (Operands::default(), None);
        let reported = self.problems.0.len();
        for argument in &node.arguments {
            let result = self.add_operand(&mut operands, node, argument, room_on_screen);
            first_error = first_error.or(result.err());
        }
        if !node.is_valid() {
            self.problems.0.truncate(reported);
            return None;
        }
        self.report(first_error.map_or(Ok(operands), Err))
    }

    /// Records the references in statements that are left out of the game, and reports nothing.
    pub(super) fn record_references(&mut self, nodes: &[Node]) {
        let reported = self.problems.0.len();
        for node in nodes {
            self.operands(node, None);
            self.record_references(&node.children);
        }
        self.problems.0.truncate(reported);
    }

    /// Resolves one argument of `node`. `operands` has those before it, which it may depend on.
    fn add_operand(
        &mut self,
        operands: &mut Operands,
        node: &Node,
        argument: &Argument,
        room_on_screen: Option<RoomId>,
    ) -> Checked<()> {
        let name = &self.name_of(argument);
        let is_character =
            |name: &str| name == "player" || self.game.characters.find(name).is_some();
        match argument.slot {
            Slot::Who if matches!(node.kind(), Some(Kind::Say)) => {
                operands.who = self.find_speaker(node, name)?
            }
            Slot::Who => operands.who = self.find_who(name)?,
            Slot::Subject if is_character(name.text) => operands.who = self.find_who(name)?,
            Slot::Subject | Slot::Object => operands.object = Some(self.find_object(name)?),
            Slot::Character if name.text == "player" => {
                return Err(self.player_is_no_name(node, name));
            }
            Slot::Character => operands.character = Some(self.find_character(name)?),
            Slot::Item => operands.item = Some(self.find_item(name)?),
            Slot::Room => operands.room = Some(self.find_room(name)?),
            Slot::Closeup => operands.room = Some(self.find_closeup(name)?),
            Slot::Spot => {
                operands.spot = operands
                    .room
                    .map(|room| self.find_spot(room, name))
                    .transpose()?
            }
            Slot::Mark => operands.mark = Some(self.find_mark(room_on_screen, name)?),
            Slot::Direction => {
                operands.direction = Facing::ALL
                    .into_iter()
                    .find(|facing| facing.name() == name.text)
            }
            Slot::Animation => operands.animation = Some(self.find_animation(operands, name)?),
            Slot::Sound => operands.sound = Some(self.use_sound(name.text, name.span.clone())),
            Slot::Block => operands.block = Some(self.find_block(name)?),
            Slot::Var => operands.var = Some(self.find_var(name)?),
            Slot::Seconds => {
                if let Value::Seconds(seconds) = argument.value {
                    operands.ticks = Some((seconds * TICKS_PER_SECOND as f32).round() as u32);
                }
            }
            Slot::Condition | Slot::Value | Slot::Amount => {
                if let Value::Expr(expr) = &argument.value {
                    operands.value = Some(match (argument.slot, node.get(Slot::Var)) {
                        (Slot::Value, _) => self.resolve_value(operands.var, expr)?,
                        (Slot::Amount, Some(var)) => {
                            self.resolve_amount(operands.var, &var.span, expr)?
                        }
                        _ => self.resolve_condition(expr)?,
                    });
                }
            }
            // The code for the statements that have these reads them from the node itself.
            Slot::Keyword(_)
            | Slot::Text
            | Slot::Id
            | Slot::Verb
            | Slot::Gender
            | Slot::Type
            | Slot::Constant => {}
        }
        Ok(())
    }

    /// Finds the speaker of a line. A keyword before a text is a speaker only if a character has
    /// that name. Otherwise the author meant the statement, and gets an error about that.
    fn find_speaker(&mut self, node: &Node, name: &Name<'_>) -> Checked<Who> {
        let word = name.text;
        let is_keyword_of = |container| grammar::keywords(container).contains(&word);
        self.find_who(name).map_err(|unknown| {
            if is_keyword_of(Container::Handler) {
                self.error(
                    "syntax",
                    node.span.clone(),
                    "quoted text is for players to read",
                )
                .hint(format!("write what follows `{word}` with no quotes"))
            } else if is_keyword_of(Container::File) || is_keyword_of(Container::Room) {
                self.error(
                    "syntax",
                    name.span.clone(),
                    "this declaration is inside a handler",
                )
                .hint("move it out, by indenting it less; an id comes before a name in quotes")
            } else {
                unknown
            }
        })
    }

    /// Makes the error for the word `player` where only a character's own id will do.
    fn player_is_no_name(&self, node: &Node, name: &Name<'_>) -> Diagnostic {
        let (message, hint) = match node.rule.and_then(|rule| rule.keyword()) {
            Some("put") => (
                "the player changes rooms with `go`",
                "write it like: go garden",
            ),
            _ => ("`player` cannot stand here", "write the id of a character"),
        };
        self.error("syntax", name.span.clone(), message).hint(hint)
    }

    /// Finds the script of the `block` called `name`, and records the reference.
    fn find_block(&mut self, name: &Name<'_>) -> Checked<ScriptId> {
        let scripts = &self.game.scripts;
        let block = scripts
            .find(&format!("block/{}", name.text))
            .ok_or_else(|| {
                let blocks = scripts
                    .names()
                    .filter_map(|name| name.strip_prefix("block/"));
                self.unknown("block", name, blocks)
            })?;
        self.refer_to(Symbol::Script(block), &name.span);
        Ok(block)
    }

    /// Checks that the object or character in `operands` has the animation `name`. The player may
    /// be anyone, so for the player any character's animation will do.
    fn find_animation(
        &self,
        operands: &Operands,
        Name { text, span }: &Name<'_>,
    ) -> Checked<String> {
        let game = &self.game;
        let sprites: Vec<&Sprite> = match (operands.object, operands.who) {
            (Some(object), _) => game.objects[object].sprites().collect(),
            (None, Who::Character(who)) => game.characters[who].sprite.iter().collect(),
            (None, Who::Player) => game
                .characters
                .values()
                .flat_map(|who| &who.sprite)
                .collect(),
        };
        let names = || {
            sprites
                .iter()
                .flat_map(|sprite| sprite.animations.keys().map(String::as_str))
        };
        // Writers start before artists, so whatever has no animations yet accepts any name.
        if names().next().is_none() || sprites.iter().any(|sprite| sprite.has_animation(text)) {
            return Ok((*text).to_owned());
        }
        let problem = self.error(
            "unknown-name",
            span.clone(),
            format!("there is no animation `{text}`"),
        );
        Err(problem.suggest(text, names(), "add it under `animations`, beside the image"))
    }
}
