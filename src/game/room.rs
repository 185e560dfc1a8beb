//! Rooms and the things in them.

use std::collections::BTreeMap;

use super::{
    CharacterId, Expr, Facing, Handlers, Label, LineRef, ObjectId, Origin, RoomId, ScriptId, Sprite,
};
use crate::geometry::{Point, Polygon, Rect};

/// A room or a close-up. Its coordinates are pixels from its top left corner.
#[derive(Debug, Default)]
pub struct Room {
    pub name: LineRef,
    /// Whether it is a close-up: a view that is shown over a room, and in which nobody walks.
    pub is_closeup: bool,
    pub objects: Vec<ObjectId>,
    /// Its `on enter` handler.
    pub enter: Option<ScriptId>,
    /// The scripts that repeat while it is on screen.
    pub ambient: Vec<ScriptId>,
    /// Its width and height, which are larger than the screen's if it scrolls.
    pub size: Point,
    /// The file of its background image.
    pub background: Option<String>,
    pub layers: Vec<Layer>,
    pub walk_behinds: Vec<WalkBehind>,
    /// Where characters can walk.
    pub areas: Vec<Area>,
    /// Named points for scripts to use.
    pub spots: BTreeMap<String, Point>,
    /// Where someone arrives when no spot is named.
    pub start: Point,
    /// Perspective: pairs of a y and the scale of characters who stand there, by increasing y.
    pub scale: Vec<(f32, f32)>,
    pub music: RoomMusic,
    /// The file of its background noise.
    pub ambience: Option<String>,
    /// Whether it has a file in `data/rooms`.
    pub has_file: bool,
}

/// What happens to the music when the player enters a room.
#[derive(Debug, Default)]
pub enum RoomMusic {
    /// Whatever is playing goes on.
    #[default]
    Keep,
    Stop,
    /// The named file plays.
    Play(String),
}

impl Room {
    /// Returns the spot `name`, or the room's start if there is no such spot.
    pub fn spot(&self, name: Option<&str>) -> Point {
        name.and_then(|name| self.spots.get(name))
            .copied()
            .unwrap_or(self.start)
    }

    /// Returns the scale of a character whose feet are at `y`, where 1 is full size.
    pub fn scale_at(&self, y: f32) -> f32 {
        let above = self.scale.iter().rfind(|&&(at, _)| at <= y);
        match (above, self.scale.iter().find(|&&(at, _)| at > y)) {
            (Some(&(top, far)), Some(&(bottom, near))) => {
                far + (near - far) * (y - top) / (bottom - top)
            }
            (Some(&(_, size)), None) | (None, Some(&(_, size))) => size,
            (None, None) => 1.0,
        }
    }
}

/// A part of the walk area: polygons to walk in, and holes cut out of them. With a `when`, they
/// count only while that holds.
#[derive(Debug, Default)]
pub struct Area {
    pub when: Option<Expr>,
    pub walk: Vec<Polygon>,
    pub holes: Vec<Polygon>,
}

/// Scenery that cannot be clicked.
#[derive(Debug)]
pub struct Layer {
    pub sprite: Sprite,
    /// Its top left corner.
    pub at: Point,
    /// How far it moves for each pixel that the room scrolls.
    pub parallax: f32,
    /// The y by which it is sorted among characters. With none, `parallax` decides: below 1 it is
    /// behind the background, at 1 just in front of that, and above 1 in front of everything.
    pub depth: Option<f32>,
}

/// A part of the background that is drawn in front of any character whose feet are above `depth`.
#[derive(Debug)]
pub struct WalkBehind {
    pub area: Polygon,
    pub depth: f32,
}

/// How an object looks while a condition holds.
#[derive(Debug)]
pub struct ObjectState {
    pub when: Expr,
    pub sprite: Option<Sprite>,
    /// The top left corner of `sprite`.
    pub at: Point,
    /// The animation that it plays in a loop, in place of `idle`.
    pub animation: Option<String>,
}

/// Something in a room: a thing to click, an exit, a label, or an entry that puts a character
/// there.
#[derive(Debug, Default)]
pub struct Object {
    pub room: RoomId,
    /// The name that players see. `None` for a character who goes by their own, and for a label.
    pub name: Option<LineRef>,
    /// The character that it puts in the room, if it is such an entry.
    pub character: Option<CharacterId>,
    /// The text that it draws in the scene, if it is a label, such as a sign.
    pub label: Option<Label>,
    pub is_exit: bool,
    pub starts_hidden: bool,
    /// The scripts that run when the player acts on it.
    pub handlers: Handlers,
    pub sprite: Option<Sprite>,
    /// The first state whose condition holds replaces `sprite` and `at`.
    pub states: Vec<ObjectState>,
    /// An image's top left corner, or a character's feet.
    pub at: Point,
    /// The size of its image. It is measured only if there is no `area`.
    pub size: Point,
    /// Where it can be clicked.
    pub area: Option<Polygon>,
    /// The box with its name that is drawn for it while it has no art.
    pub placeholder: Option<Rect>,
    /// Where the player stands to use it.
    pub stand: Option<Point>,
    /// Which way its character is turned.
    pub facing: Facing,
    /// The y of its base line, by which it is sorted among characters. The default is its bottom.
    pub depth: Option<f32>,
    /// Where it is declared in the game's files.
    pub origin: Origin,
}

impl Object {
    /// Returns its own sprite and those of its states.
    pub fn sprites(&self) -> impl Iterator<Item = &Sprite> {
        let states = self.states.iter().flat_map(|state| &state.sprite);
        self.sprite.iter().chain(states)
    }

    /// Returns the rectangle that it covers.
    pub fn bounds(&self) -> Rect {
        let bounds = self.placeholder.or(self.area.as_ref().map(Polygon::bounds));
        bounds.unwrap_or(Rect::at(self.at, self.size))
    }

    /// Returns where the player stands to use it: at `stand`, or else just in front of the middle
    /// of its base line.
    pub fn standing_point(&self) -> Point {
        let bounds = self.bounds();
        self.stand.unwrap_or(Point::new(
            bounds.centre().x,
            self.depth.unwrap_or(bounds.bottom()) + 1.0,
        ))
    }
}
