//! Finds the objects and spots that a statement names, which may be in any room.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};

use super::body::Code;
use super::cursor::{Cursor, Word};
use super::{Checked, Compiler};
use crate::game::{Mark, ObjectId, RoomId};

/// Spares each statement a search of the whole game.
#[derive(Default)]
pub(super) struct Things {
    /// By what their own rooms call them.
    pub namesakes: HashMap<String, Vec<ObjectId>>,
    /// Made once the rooms' files are read. `None` if a room has no file.
    marks: OnceCell<Option<HashSet<String>>>,
}

impl<'a> Compiler<'a> {
    /// `room/object`, or an object of the handler's room, or the only one in the game so called.
    pub(super) fn object_named(&self, word: &Word<'_>) -> Checked<ObjectId> {
        let (name, objects) = (word.text, &self.game.objects);
        let local = self.room.and_then(|room| self.game.object_in(room, name));
        if let Some(object) = local.or_else(|| objects.find(name)) {
            return Ok(object);
        }
        let error = |message: String| self.error("unknown-name", word.span.clone(), message);
        match self.things.namesakes.get(name).map(Vec::as_slice) {
            Some(&[only]) => Ok(only),
            Some(&[first, ..]) => Err(error(format!("several rooms have an object `{name}`"))
                .hint(format!("say which, as in `{}`", objects.name(first)))),
            _ => Err(error(format!("there is no object `{name}`")).suggest(
                name,
                objects
                    .ids()
                    .flat_map(|object| [objects.name(object), self.game.object_id(object)]),
                format!("declare it in a room: object {name} \"its name\""),
            )),
        }
    }

    /// A spot, object or character, of this room if that is sure to be on screen, else of any.
    pub(super) fn mark(&self, code: &Code, cursor: &mut Cursor<'a>) -> Checked<Mark> {
        let Word { text, span } = cursor.word("a spot, an object or a character")?;
        let (rooms, characters) = (&self.game.rooms, &self.game.characters);
        let here = self.room.filter(|_| code.is_in_room);
        let anywhere = || rooms.ids().filter(|&room| !rooms[room].is_closeup);
        let everywhere = || {
            let marks = anywhere().flat_map(|room| self.marks_in(room));
            anywhere()
                .all(|room| rooms[room].has_file)
                .then(|| marks.map(str::to_owned).collect())
        };
        // Writers start before artists: a room with no file yet has every spot.
        let is_place = match here {
            Some(room) => !rooms[room].has_file || self.marks_in(room).any(|name| name == text),
            None => {
                let marks = self.things.marks.get_or_init(everywhere);
                marks.as_ref().is_none_or(|marks| marks.contains(text))
            }
        };
        if is_place || text == "player" || characters.find(text).is_some() {
            return Ok(text.to_owned());
        }
        let problem = self.error(
            "unknown-name",
            span,
            format!("there is no spot, object or character `{text}` here"),
        );
        let searched = here
            .into_iter()
            .chain(anywhere().filter(|_| here.is_none()));
        let known = characters
            .names()
            .chain(["player"])
            .chain(searched.flat_map(|room| self.marks_in(room)));
        Err(problem.suggest(text, known, "add it under `spots` in the room's file"))
    }

    fn marks_in(&self, room: RoomId) -> impl Iterator<Item = &str> {
        let room = &self.game.rooms[room];
        let objects = room
            .objects
            .iter()
            .map(|&object| self.game.object_id(object));
        room.spots.keys().map(String::as_str).chain(objects)
    }
}
