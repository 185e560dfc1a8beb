//! The statements that change the story.

use super::cursor::{Cursor, Word};
use super::outline::Statement;
use super::{Checked, Compiler};
use crate::game::{CharacterId, Op, RoomId, Who};

pub(super) const STATEMENTS: [&str; 35] = [
    "if", "set", "take", "drop", "give", "show", "hide", "go", "dialog", "leave", "end", "once",
    "do", "cycle", "sequence", "random", "cutscene", "together", "walk", "face", "animate", "wait",
    "fade", "camera", "sound", "music", "ambience", "put", "play", "join", "part", "view", "close",
    "elif", "else",
];

impl<'a> Compiler<'a> {
    pub(super) fn effect(&mut self, statement: &'a Statement<'a>) -> Checked<Op> {
        let keyword = statement.keyword();
        let mut cursor = self.cursor(
            statement,
            match keyword {
                "set" => "set coins = coins + 1",
                "take" | "drop" => "take key",
                "give" => "give key to tom",
                "show" | "hide" => "hide door, or hide cellar/door",
                "go" => "go garden, or go garden at gate",
                "put" => {
                    "put tom in garden, put tom in garden at gate, put tom at gate, or put tom away"
                }
                "play" => "play as tom",
                "join" | "part" => "join tom",
                "view" => "view keypad",
                "do" => "do ring_bell",
                _ => "the word alone",
            },
        );
        let item =
            |cursor: &mut Cursor<'a>| self.find(&self.game.items, "item", &cursor.word("an item")?);
        let op = match keyword {
            "set" => {
                let name = cursor.word("a variable")?;
                let var = self.find(&self.game.vars, "variable", &name)?;
                Op::Set(var, self.assignment(&mut cursor, var, name.span)?)
            }
            "take" => Op::Give(item(&mut cursor)?, Who::Player),
            "drop" => Op::Drop(item(&mut cursor)?),
            "give" => Op::Give(
                item(&mut cursor)?,
                cursor.expect("to").and_then(|()| self.who(&mut cursor))?,
            ),
            "show" | "hide" => Op::Show(
                self.object_named(&cursor.path("an object")?)?,
                keyword == "show",
            ),
            "go" => self
                .destination(&mut cursor)
                .map(|(room, spot)| Op::Go(room, spot))?,
            "put" if cursor.peek(0) == "player" => {
                return Err(cursor
                    .syntax(cursor.span(), "the player changes rooms with `go`")
                    .hint("write it like: go garden"));
            }
            "put" => {
                let character = self.roamer(&mut cursor, false)?;
                if cursor.eat("away") {
                    Op::Put(character, None, None)
                } else {
                    cursor.expect("in")?;
                    self.destination(&mut cursor)
                        .map(|(room, spot)| Op::Put(character, Some(room), spot))?
                }
            }
            "play" => Op::PlayAs(
                cursor
                    .expect("as")
                    .and_then(|()| self.roamer(&mut cursor, true))?,
            ),
            "join" | "part" => Op::Join(
                self.roamer(&mut cursor, keyword == "join")?,
                keyword == "join",
            ),
            "view" => Op::View(Some(self.room_named(&cursor.word("a close-up")?, true)?)),
            "close" => Op::View(None),
            "end" => Op::End,
            "do" => {
                let Word { text, span } = cursor.word("a block")?;
                Op::Call(
                    self.game
                        .scripts
                        .find(&format!("block/{text}"))
                        .ok_or_else(|| {
                            let blocks = self
                                .game
                                .scripts
                                .names()
                                .filter_map(|name| name.strip_prefix("block/"));
                            let problem = self.error(
                                "unknown-name",
                                span,
                                format!("there is no block `{text}`"),
                            );
                            problem.suggest(text, blocks, super::declaration_hint("block", text))
                        })?,
                )
            }
            _ if self.game.characters.find(keyword).is_some() => {
                cursor.usage = "ada \"Hello.\"";
                return Err(cursor.expected("what is said, in double quotes,"));
            }
            _ if matches!(cursor.peek(0), "=" | "+=" | "-=") => {
                let problem = self.error("syntax", statement.span.clone(), "`set` is missing");
                return Err(problem.hint(format!("write: set {keyword} {} ...", cursor.peek(0))));
            }
            _ => return Err(self.unexpected(statement, "in a handler", &STATEMENTS)),
        };
        self.game.has_ending |= matches!(op, Op::End);
        cursor.end().map(|()| op)
    }

    /// A character whom the story moves about.
    fn roamer(&mut self, cursor: &mut Cursor<'a>, playable: bool) -> Checked<CharacterId> {
        let id = self.find(
            &self.game.characters,
            "character",
            &cursor.word("a character")?,
        )?;
        self.game.characters[id].roams = true;
        self.game.characters[id].playable |= playable;
        Ok(id)
    }

    pub(super) fn room_named(&self, word: &Word<'_>, closeup: bool) -> Checked<RoomId> {
        let room = self.find(
            &self.game.rooms,
            if closeup { "closeup" } else { "room" },
            word,
        )?;
        if self.game.rooms[room].is_closeup != closeup {
            let message = format!(
                "`{}` is a {}",
                word.text,
                if closeup { "room" } else { "close-up" }
            );
            let problem = self.error("wrong-type", word.span.clone(), message);
            return Err(problem.hint("`go` leads to a room, and `view` opens a close-up"));
        }
        Ok(room)
    }

    /// `ROOM` or `ROOM at SPOT`.
    pub(super) fn destination(&self, cursor: &mut Cursor<'a>) -> Checked<(RoomId, Option<String>)> {
        let room = self.room_named(&cursor.word("a room")?, false)?;
        if !cursor.eat("at") {
            return Ok((room, None));
        }
        let Word { text, span } = cursor.word("a spot")?;
        let spots = &self.game.rooms[room].spots;
        if self.game.rooms[room].has_file && !spots.contains_key(text) {
            let hint = format!(
                "add it under `spots` in data/rooms/{}.yaml",
                self.game.rooms.name(room)
            );
            let problem = self.error(
                "unknown-name",
                span,
                format!("that room has no spot `{text}`"),
            );
            return Err(problem.suggest(text, spots.keys().map(String::as_str), hint));
        }
        Ok((room, Some(text.to_owned())))
    }
}
