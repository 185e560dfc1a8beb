//! The first line of a handler, which says what sets it off.

use super::cursor::Cursor;
use super::declare::{Body, Owner};
use super::outline::Statement;
use super::{Checked, Compiler};
use crate::game::{Handlers, Op, RoomId, Script, ScriptId, Step, Trigger, VerbId, Who};

/// The handler of a character who takes whatever they are given.
const RECEIVE: &str = "receive";

impl<'a> Compiler<'a> {
    /// Makes the script for a body, and hooks it to what sets it off.
    pub(super) fn head(&mut self, body: &Body<'a>) -> Checked<ScriptId> {
        let Body {
            statement,
            owner,
            place,
            ..
        } = body;
        let mut cursor = self.cursor(
            statement,
            match owner {
                Owner::Room(_) => "on enter:, or ambient:",
                Owner::Defaults => "default look:, or default use any:",
                _ => "on look:, on use:, on talk:, or on use ITEM:",
            },
        );
        let trigger = match *owner {
            Owner::Block(script) => return Ok(script),
            Owner::Room(room) => return self.room_head(room, body, cursor),
            Owner::Character(_)
                if cursor.peek(0) == RECEIVE && self.game.verbs.find(RECEIVE).is_none() =>
            {
                cursor.expect(RECEIVE).and_then(|()| cursor.open_block())?;
                let name = format!("{place}: {RECEIVE}");
                // It takes the place of `on use any`, which would never run beside it.
                self.claim(
                    "handler",
                    &format!("{place}: use any"),
                    statement.span.clone(),
                )?;
                return Ok(self.game.scripts.insert(&name, Script::default()));
            }
            Owner::Exit(_) => Trigger::Verb(VerbId::USE),
            _ => self.trigger(&mut cursor)?,
        };
        let name = match trigger {
            Trigger::Verb(verb) => format!("{place}: {}", self.game.verbs.name(verb)),
            Trigger::Item(item) => format!("{place}: use {}", self.game.items.name(item)),
            Trigger::AnyItem => format!("{place}: use any"),
        };
        match owner {
            Owner::Exit(_) if self.game.scripts.find(&name).is_some() => {
                let problem = self.error(
                    "duplicate",
                    statement.span.clone(),
                    "this exit has both `to` and `on use`",
                );
                return match statement.tokens.iter().any(|token| token.text == "to") {
                    true => Err(problem.hint("leave out `to`, and write `go` in the handler")),
                    false => Ok(self.game.scripts.insert("", Script::default())),
                };
            }
            Owner::Exit(_) if !statement.tokens.iter().any(|token| token.text == "to") => {
                let problem =
                    self.error("syntax", statement.span.clone(), "this exit leads nowhere");
                return Err(problem.hint("add `to ROOM`, or an `on use` handler"));
            }
            Owner::Exit(_) => {}
            Owner::Item(item) if trigger == Trigger::Item(*item) => {
                let problem = self.error(
                    "syntax",
                    statement.span.clone(),
                    "an item is never used on itself",
                );
                return Err(problem.hint("write `on use:` for using it alone"));
            }
            _ => {
                cursor.open_block()?;
                self.claim("handler", &name, statement.span.clone())?;
            }
        }
        let script = self.game.scripts.insert(&name, Script::default());
        self.handlers_of(*owner).0.push((trigger, script));
        Ok(script)
    }

    /// Gives each character with an `on receive` a handler for every item that has none there. It
    /// hands the item over, and then runs the `on receive`.
    pub(super) fn hand_overs(&mut self) {
        let game = &mut self.game;
        for who in game
            .characters
            .ids()
            .filter(|_| game.verbs.find(RECEIVE).is_none())
        {
            let place = format!("character/{}", game.characters.name(who));
            let Some(receive) = game.scripts.find(&format!("{place}: {RECEIVE}")) else {
                continue;
            };
            for item in game.items.ids() {
                let name = format!("{place}: use {}", game.items.name(item));
                if game.scripts.find(&name).is_none() {
                    let ops = [Op::Give(item, Who::Character(who)), Op::Call(receive)];
                    let steps = ops
                        .into_iter()
                        .zip(1..)
                        .map(|(op, hash)| Step { op, hash })
                        .collect();
                    let script = game.scripts.insert(&name, Script { steps });
                    game.characters[who]
                        .handlers
                        .0
                        .push((Trigger::Item(item), script));
                }
            }
        }
    }

    fn room_head(
        &mut self,
        room: RoomId,
        body: &Body<'a>,
        mut cursor: Cursor<'a>,
    ) -> Checked<ScriptId> {
        if body.statement.keyword() == "ambient" {
            cursor.open_block()?;
            let name = format!(
                "{}: ambient {}",
                body.place,
                self.game.rooms[room].ambient.len() + 1
            );
            let script = self.game.scripts.insert(&name, Script::default());
            self.game.rooms[room].ambient.push(script);
            return Ok(script);
        }
        cursor.expect("enter")?;
        cursor.open_block()?;
        let name = format!("{}: enter", body.place);
        self.claim("handler", &name, body.statement.span.clone())?;
        let script = self.game.scripts.insert(&name, Script::default());
        self.game.rooms[room].enter = Some(script);
        Ok(script)
    }

    fn handlers_of(&mut self, owner: Owner) -> &mut Handlers {
        match owner {
            Owner::Object(object) | Owner::Exit(object) => &mut self.game.objects[object].handlers,
            Owner::Item(item) => &mut self.game.items[item].handlers,
            Owner::Character(character) => &mut self.game.characters[character].handlers,
            Owner::Defaults | Owner::Room(_) | Owner::Block(_) | Owner::Hint => {
                &mut self.game.defaults
            }
        }
    }

    fn trigger(&self, cursor: &mut Cursor<'a>) -> Checked<Trigger> {
        match self.find(&self.game.verbs, "verb", &cursor.word("a verb")?)? {
            VerbId::USE if cursor.eat("any") => Ok(Trigger::AnyItem),
            VerbId::USE if cursor.remaining() > 0 => self
                .find(&self.game.items, "item", &cursor.word("an item")?)
                .map(Trigger::Item),
            verb => Ok(Trigger::Verb(verb)),
        }
    }

    pub(super) fn way_out(&self, statement: &'a Statement<'a>) -> Checked<Op> {
        let mut cursor = self.cursor(statement, "exit gate \"garden gate\" to garden at path");
        cursor.word("an id")?;
        cursor.text()?;
        let op = match cursor.eat("to") {
            true => self
                .destination(&mut cursor)
                .map(|(room, spot)| Op::Go(room, spot))?,
            false => Op::Await,
        };
        cursor.eat("hidden");
        cursor.end_before_block().map(|()| op)
    }
}
