//! Converts between the pixels of a room and those of the window.
//!
//! `screen` is the part of the window that the scene fills. A *close-up* is a room that is shown
//! over the dimmed scene, such as a keypad.

use crate::game::{Game, RoomId};
use crate::geometry::{Point, Rect};
use crate::sim::{Facts, State};

/// Returns the point of `room` that is at the top left of the screen. A close-up is centred.
pub(super) fn camera(game: &Game, state: &State, room: RoomId) -> Point {
    let room = &game.rooms[room];
    let exact = if room.is_closeup {
        (room.size - game.size) * 0.5
    } else {
        state.stage.camera
    };
    Point::new(exact.x.round(), exact.y.round())
}

/// Converts a point of the window to one of the room or close-up that is drawn in `screen`.
pub(in crate::ui) fn to_room(game: &Game, state: &State, screen: Rect, at: Point) -> Point {
    (at - screen.origin()) * (game.size.x / screen.w.max(1.0))
        + camera(game, state, state.story.view())
}

/// Converts a point of the room or close-up that is drawn in `screen` to one of the window.
pub(in crate::ui) fn to_window(game: &Game, state: &State, screen: Rect, at: Point) -> Point {
    (at - camera(game, state, state.story.view())) * (screen.w / game.size.x) + screen.origin()
}
