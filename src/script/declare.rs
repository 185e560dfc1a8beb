//! The first pass: variables, characters, items, rooms and objects, and the heads of handlers.

use std::sync::Arc;

use super::cursor::{Cursor, Word};
use super::lexer::Kind;
use super::outline::Statement;
use super::{Checked, Compiler};
use crate::color::Color;
use crate::diagnostic::Diagnostic;
use crate::game::{
    Align, Character, CharacterId, GENDERS, Item, ItemId, Label, LineKind, Object, ObjectId, Room,
    RoomId, Script, ScriptId,
};
use crate::geometry::Rect;
use crate::locale::message::RESERVED;

/// Words that conditions use, and so names that they could not tell from them.
const KEYWORDS: [&str; 8] = ["and", "or", "not", "has", "in", "true", "false", "player"];
/// The first parts of places that are not rooms.
const NOT_ROOMS: [&str; 5] = ["item", "character", "block", "default", "game"];

/// Whose code a [`Body`] is.
#[derive(Clone, Copy, Debug)]
pub(super) enum Owner {
    Room(RoomId),
    Object(ObjectId),
    Item(ItemId),
    Character(CharacterId),
    Defaults,
    Block(ScriptId),
    /// The way out that an `exit` line declares.
    Exit(ObjectId),
    Hint,
}

/// Code to compile once every name is known.
pub(super) struct Body<'a> {
    pub source: usize,
    pub statement: &'a Statement<'a>,
    pub owner: Owner,
    pub place: Arc<str>,
}

impl<'a> Compiler<'a> {
    pub(super) fn declare(&mut self, outlines: &'a [(usize, Vec<Statement<'a>>)]) -> Vec<Body<'a>> {
        let mut bodies = Vec::new();
        // Characters come first, since they decide what an `object` with no name is.
        for characters in [true, false] {
            for (source, statements) in outlines {
                self.source = *source;
                let readable = statements
                    .iter()
                    .filter(|statement| !statement.tokens.is_empty());
                for statement in readable.filter(|s| (s.keyword() == "character") == characters) {
                    let declared = self.declaration(statement, &mut bodies);
                    self.note(declared);
                }
            }
        }
        bodies.sort_by_key(|body| (body.source, body.statement.span.start));
        bodies
    }

    fn declaration(
        &mut self,
        statement: &'a Statement<'a>,
        bodies: &mut Vec<Body<'a>>,
    ) -> Checked<()> {
        match statement.keyword() {
            "var" => self.var(statement),
            "character" => self.character(statement, bodies),
            "item" => self.item(statement, bodies),
            "room" | "closeup" => self.room(statement, bodies),
            "block" => {
                let mut cursor = self.cursor(statement, "block ring_bell:");
                let id = self.new_name(&mut cursor, "block")?;
                let place = format!("block/{id}");
                let script = self.game.scripts.insert(&place, Script::default());
                bodies.push(self.body(statement, Owner::Block(script), &place.into()));
                cursor.open_block()
            }
            "default" => {
                bodies.push(self.body(statement, Owner::Defaults, &"default".into()));
                Ok(())
            }
            _ if statement.tokens[0].text == "hint" => {
                bodies.push(self.body(statement, Owner::Hint, &"game".into()));
                Ok(())
            }
            _ => Err(self.unexpected(
                statement,
                "at the top of a script",
                &[
                    "var",
                    "character",
                    "item",
                    "room",
                    "closeup",
                    "block",
                    "default",
                    "hint",
                ],
            )),
        }
    }

    pub(super) fn cursor(&self, statement: &'a Statement<'a>, usage: &'static str) -> Cursor<'a> {
        Cursor::after_keyword(self.current(), statement, usage)
    }

    fn body(&self, statement: &'a Statement<'a>, owner: Owner, place: &Arc<str>) -> Body<'a> {
        Body {
            source: self.source,
            statement,
            owner,
            place: Arc::clone(place),
        }
    }

    pub(super) fn unexpected(
        &self,
        statement: &Statement<'_>,
        place: &str,
        known: &[&str],
    ) -> Diagnostic {
        let first = Cursor::new(self.current(), statement, "");
        let message = match first.peek(0) {
            "" => format!("text cannot stand {place}"),
            word => format!("`{word}` cannot start a line {place}"),
        };
        let hint = format!("a line there starts with one of: {}", known.join(", "));
        let others = known.iter().copied().filter(|&word| word != first.peek(0));
        self.error("syntax", first.span(), message)
            .suggest(first.peek(0), others, hint)
    }

    pub(super) fn new_name(
        &mut self,
        cursor: &mut Cursor<'a>,
        kind: &'static str,
    ) -> Checked<&'a str> {
        let Word { text, span } = cursor.word(&format!("an id for the {kind}"))?;
        let is_taken = match kind {
            "variable" => KEYWORDS.contains(&text) || RESERVED.contains(&text),
            "character" => KEYWORDS.contains(&text),
            "room" => NOT_ROOMS.contains(&text),
            _ => text == "any",
        };
        if is_taken {
            let message = format!("`{text}` already means something in scripts");
            return Err(self
                .error("reserved-name", span, message)
                .hint("choose another id"));
        }
        self.claim(kind, text, span).map(|()| text)
    }

    /// The quoted name that follows an id. A missing one is reported and the id stands in, so
    /// that the uses of the thing do not fail as well.
    fn name_line(
        &mut self,
        cursor: &mut Cursor<'a>,
        id: &str,
        place: &Arc<str>,
    ) -> crate::game::LineRef {
        let stand_in = super::Text {
            text: id,
            context: "",
            note: "",
            span: cursor.span(),
        };
        let text = self.note(cursor.required_text("its name"));
        if text.is_some() {
            self.note(cursor.end_before_block());
        }
        self.add_line(text.as_ref().unwrap_or(&stand_in), LineKind::Name, place)
    }

    fn character(
        &mut self,
        statement: &'a Statement<'a>,
        bodies: &mut Vec<Body<'a>>,
    ) -> Checked<()> {
        let mut cursor = self.cursor(statement, "character ada \"Ada\":");
        let id = self.new_name(&mut cursor, "character")?;
        let place = format!("character/{id}").into();
        let name = self.name_line(&mut cursor, id, &place);
        let character = self.game.characters.insert(
            id,
            Character {
                name,
                gender: "other".to_owned(),
                ..Default::default()
            },
        );
        let (genders, rest): (Vec<_>, Vec<_>) = statement
            .children
            .iter()
            .partition(|s| s.keyword() == "gender");
        self.handlers(rest, Owner::Character(character), &place, bodies);
        for statement in genders {
            let mut cursor = self.cursor(statement, "gender female");
            let Word { text, span } = cursor.word("a gender")?;
            let gender = GENDERS
                .into_iter()
                .find(|&known| known == text)
                .ok_or_else(|| {
                    let hint = format!("the genders are {}", GENDERS.join(", "));
                    self.error("unknown-name", span, format!("there is no gender `{text}`"))
                        .suggest(text, GENDERS, hint)
                })?;
            self.game.characters[character].gender = gender.to_owned();
            cursor.end()?;
        }
        Ok(())
    }

    fn item(&mut self, statement: &'a Statement<'a>, bodies: &mut Vec<Body<'a>>) -> Checked<()> {
        let mut cursor = self.cursor(statement, "item key \"rusty key\":");
        let id = self.new_name(&mut cursor, "item")?;
        let place = format!("item/{id}").into();
        let name = self.name_line(&mut cursor, id, &place);
        let item = self.game.items.insert(
            id,
            Item {
                name,
                ..Item::default()
            },
        );
        self.handlers(&statement.children, Owner::Item(item), &place, bodies);
        Ok(())
    }

    fn handlers(
        &mut self,
        statements: impl IntoIterator<Item = &'a Statement<'a>>,
        owner: Owner,
        place: &Arc<str>,
        bodies: &mut Vec<Body<'a>>,
    ) {
        for statement in statements
            .into_iter()
            .filter(|statement| !statement.tokens.is_empty())
        {
            if statement.keyword() == "on" {
                bodies.push(self.body(statement, owner, place));
            } else {
                let known: &[&str] = if matches!(owner, Owner::Character(_)) {
                    &["on", "gender"]
                } else {
                    &["on"]
                };
                self.problems
                    .push(self.unexpected(statement, "outside a handler", known));
            }
        }
    }

    fn room(&mut self, statement: &'a Statement<'a>, bodies: &mut Vec<Body<'a>>) -> Checked<()> {
        let mut cursor = self.cursor(statement, "room cellar \"Cellar\":");
        let id = self.new_name(&mut cursor, "room")?;
        let place = id.into();
        let name = self.name_line(&mut cursor, id, &place);
        let is_closeup = statement.keyword() == "closeup";
        let room = self.game.rooms.insert(
            id,
            Room {
                name,
                is_closeup,
                ..Room::default()
            },
        );
        for child in statement
            .children
            .iter()
            .filter(|child| !child.tokens.is_empty())
        {
            let declared = match child.keyword() {
                "on" | "ambient" => {
                    bodies.push(self.body(child, Owner::Room(room), &place));
                    Ok(())
                }
                "object" | "exit" | "label" => self.object(child, room, bodies),
                _ => Err(self.unexpected(
                    child,
                    "in a room",
                    &["on", "object", "exit", "label", "ambient"],
                )),
            };
            self.note(declared);
        }
        Ok(())
    }

    fn object(
        &mut self,
        statement: &'a Statement<'a>,
        room: RoomId,
        bodies: &mut Vec<Body<'a>>,
    ) -> Checked<()> {
        let keyword = statement.keyword();
        let mut cursor = self.cursor(
            statement,
            match keyword {
                "exit" => "exit gate \"garden gate\" to garden at path",
                "label" => "label notice \"Closed on Sundays\"",
                _ => "object door \"door\":",
            },
        );
        let Word { text: id, span } = cursor.word("an id")?;
        let place: Arc<str> = format!("{}/{id}", self.game.rooms.name(room)).into();
        self.claim("object", &place, span.clone())?;
        let character = self
            .game
            .characters
            .find(id)
            .filter(|_| keyword == "object");
        let (is_exit, origin) = (keyword == "exit", self.origin(span));
        let object = self.game.objects.insert(
            &place,
            Object {
                room,
                character,
                is_exit,
                origin,
                ..Object::default()
            },
        );
        self.game.rooms[room].objects.push(object);
        let namesakes = self.things.namesakes.entry(id.to_owned());
        namesakes.or_default().push(object);
        self.handlers(
            statement.children.iter().filter(|_| keyword != "label"),
            Owner::Object(object),
            &place,
            bodies,
        );

        let text = match cursor.text()? {
            None if character.is_none() => {
                let problem = cursor.expected("its name in double quotes");
                let hint = format!(
                    "only a character needs none; write it like: {}",
                    cursor.usage
                );
                return Err(problem.suggest(id, self.game.characters.names(), hint));
            }
            text => text,
        };
        let kind = if keyword == "label" {
            LineKind::Label(object)
        } else {
            LineKind::Name
        };
        let line = text.map(|text| self.add_line(&text, kind, &place));
        self.game.objects[object].starts_hidden = statement.tokens.last().is_some_and(|last| {
            last.kind == Kind::Word && last.text == "hidden" && cursor.remaining() % 2 == 1
        });
        if is_exit {
            self.game.objects[object].name = line;
            bodies.push(self.body(statement, Owner::Exit(object), &place));
            return Ok(());
        }
        cursor.eat("hidden");
        if let (Some(line), "label") = (line, keyword) {
            let (bounds, color) = (Rect::default(), Color::WHITE);
            self.game.objects[object].label = Some(Label {
                line,
                bounds,
                size: 0.0,
                color,
                align: Align::Center,
                vertical: Default::default(),
            });
            return cursor.end();
        }
        self.game.objects[object].name = line;
        cursor.end_before_block()
    }
}
