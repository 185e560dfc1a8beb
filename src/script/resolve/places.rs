//! Looks up the names of places: rooms, close-ups, objects, spots and marks.
//!
//! A *close-up* is a view that opens over a room. A *spot* is a named point in a room's file. A
//! *mark* is a spot, an object or a character, named as somewhere to walk to or to face.

use foldhash::HashMap;

use super::{Checked, Name, Resolver};
use crate::game::{Game, Mark, ObjectId, RoomId};
use crate::script::Symbol;

/// Objects and spots by their short names, so that no statement has to search every room.
#[derive(Default)]
pub(super) struct PlaceIndex {
    /// The objects of all rooms, by their id without the `room/`.
    objects: HashMap<String, Vec<ObjectId>>,
    /// The spots and objects of all rooms but close-ups.
    marks: HashMap<String, Vec<Symbol>>,
    /// Whether some room has no file yet, and so may come to have any spot.
    is_incomplete: bool,
}

impl PlaceIndex {
    /// Indexes `object` under `id`, its name without the `room/`.
    pub fn add_object(&mut self, id: &str, object: ObjectId) {
        self.objects.entry(id.to_owned()).or_default().push(object);
    }

    /// Indexes the marks. Call this once the room files have been read.
    pub fn add_marks(&mut self, game: &Game) {
        for (id, room) in game.rooms.iter().filter(|(_, room)| !room.is_closeup) {
            self.is_incomplete |= !room.has_file;
            let spots = room
                .spots
                .keys()
                .map(|name| (name.as_str(), Symbol::Spot(id, name.as_str().into())));
            let objects = room
                .objects
                .iter()
                .map(|&object| (game.object_id(object), Symbol::Object(object)));
            for (name, symbol) in spots.chain(objects) {
                self.marks.entry(name.to_owned()).or_default().push(symbol);
            }
        }
    }
}

impl Resolver<'_> {
    /// Finds a room or a close-up. `noun` is what the error calls it.
    pub(super) fn find_room_or_closeup(&mut self, name: &Name<'_>, noun: &str) -> Checked<RoomId> {
        self.look_up(name, noun, |game| &game.rooms, Symbol::Room)
    }

    /// Finds a room that is not a close-up.
    pub(super) fn find_room(&mut self, name: &Name<'_>) -> Checked<RoomId> {
        let room = self.find_room_or_closeup(name, "room")?;
        match self.game.rooms[room].is_closeup {
            true => self.wrong_kind_of_room(name, "close-up"),
            false => Ok(room),
        }
    }

    pub(super) fn find_closeup(&mut self, name: &Name<'_>) -> Checked<RoomId> {
        let room = self.find_room_or_closeup(name, "closeup")?;
        match self.game.rooms[room].is_closeup {
            true => Ok(room),
            false => self.wrong_kind_of_room(name, "room"),
        }
    }

    /// Returns the error for a room where a close-up is needed, or the reverse. `actual` is which
    /// of the two `name` is.
    fn wrong_kind_of_room(&self, name: &Name<'_>, actual: &str) -> Checked<RoomId> {
        let problem = self.error(
            "wrong-type",
            name.span.clone(),
            format!("`{}` is a {actual}", name.text),
        );
        Err(problem.hint("`go` leads to a room, and `view` opens a close-up"))
    }

    /// Checks that `room` has the spot `name`. A room with no file yet accepts any name.
    pub(super) fn find_spot(
        &mut self,
        room: RoomId,
        Name { text, span }: &Name<'_>,
    ) -> Checked<String> {
        let spots = &self.game.rooms[room].spots;
        if spots.contains_key(*text) {
            self.refer_to(Symbol::Spot(room, (*text).into()), span);
        } else if self.game.rooms[room].has_file {
            let hint = format!(
                "add it under `spots` in data/rooms/{}.yaml",
                self.game.rooms.name(room)
            );
            let problem = self.error(
                "unknown-name",
                span.clone(),
                format!("that room has no spot `{text}`"),
            );
            return Err(problem.suggest(text, spots.keys().map(String::as_str), hint));
        }
        Ok((*text).to_owned())
    }

    /// Finds an object of the current room, or `room/object`, or the only object with this id.
    pub(super) fn find_object(&mut self, name: &Name<'_>) -> Checked<ObjectId> {
        let (game, text) = (&self.game, name.text);
        let local = self.room.and_then(|room| game.object_in(room, text));
        let namesakes = self.places.objects.get(text).map_or(&[][..], Vec::as_slice);
        let object = match (local.or_else(|| game.objects.find(text)), namesakes) {
            (Some(object), _) | (None, &[object]) => object,
            (None, &[first, ..]) => {
                let problem = self.error(
                    "unknown-name",
                    name.span.clone(),
                    format!("several rooms have an object `{text}`"),
                );
                return Err(
                    problem.hint(format!("say which, as in `{}`", game.objects.name(first)))
                );
            }
            (None, []) => {
                let known = game
                    .objects
                    .ids()
                    .flat_map(|object| [game.objects.name(object), game.object_id(object)]);
                return Err(self.unknown("object", name, known));
            }
        };
        // `room/object` refers to the room as well.
        let (room, id_start) = (
            game.objects[object].room,
            name.span.end - game.object_id(object).len(),
        );
        if id_start > name.span.start {
            self.refer_to(Symbol::Room(room), &(name.span.start..id_start - 1));
        }
        self.refer_to(Symbol::Object(object), &(id_start..name.span.end));
        Ok(object)
    }

    /// Checks that `name` is a spot, a character or an object. It must be in `room` if that room is
    /// sure to be on screen, and may otherwise be in any. A room with no file accepts any name.
    ///
    /// The reference is recorded only if it is certain which thing is meant.
    pub(super) fn find_mark(
        &mut self,
        room: Option<RoomId>,
        Name { text, span }: &Name<'_>,
    ) -> Checked<Mark> {
        let game = &self.game;
        let character = game.characters.find(text).map(Symbol::Character);
        let (symbol, is_possible) = match room {
            Some(room) => {
                let is_spot = game.rooms[room].spots.contains_key(*text);
                let spot = is_spot.then(|| Symbol::Spot(room, (*text).into()));
                let object = || game.object_in(room, text).map(Symbol::Object);
                (
                    spot.or(character).or_else(object),
                    !game.rooms[room].has_file,
                )
            }
            None => {
                let namesakes = self.places.marks.get(*text).map_or(&[][..], Vec::as_slice);
                let only = namesakes.first().filter(|_| namesakes.len() == 1).cloned();
                (
                    character.or(only),
                    self.places.is_incomplete || !namesakes.is_empty(),
                )
            }
        };
        match symbol {
            Some(symbol) => self.refer_to(symbol, span),
            None if is_possible || *text == "player" => {}
            None => {
                let message = format!("there is no spot, object or character `{text}` here");
                let all_rooms = game
                    .rooms
                    .ids()
                    .filter(|&other| room.is_none() && !game.rooms[other].is_closeup);
                let marks = room
                    .into_iter()
                    .chain(all_rooms)
                    .flat_map(|room| marks_in(game, room));
                let known = game.characters.names().chain(["player"]).chain(marks);
                let hint = "add it under `spots` in the room's file";
                return Err(self
                    .error("unknown-name", span.clone(), message)
                    .suggest(text, known, hint));
            }
        }
        Ok((*text).to_owned())
    }
}

/// Returns the names of the spots and objects of `room`.
fn marks_in(game: &Game, room: RoomId) -> impl Iterator<Item = &str> {
    let room = &game.rooms[room];
    let objects = room.objects.iter().map(|&object| game.object_id(object));
    room.spots.keys().map(String::as_str).chain(objects)
}
