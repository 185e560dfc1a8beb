//! Rooms and the things in them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    CharacterId, Expr, Facing, Handlers, Label, LineRef, ObjectId, Origin, RoomId, ScriptId, Sprite,
};
use crate::geometry::{Point, Polygon, Rect};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Room {
    pub name: LineRef,
    /// A close-up is shown over a room. Nobody walks in it.
    pub is_closeup: bool,
    pub objects: Vec<ObjectId>,
    pub enter: Option<ScriptId>,
    pub ambient: Vec<ScriptId>,
    /// Larger than the screen if the room scrolls.
    pub size: Point,
    pub background: Option<String>,
    pub layers: Vec<Layer>,
    pub walk_behinds: Vec<WalkBehind>,
    pub areas: Vec<Area>,
    pub spots: BTreeMap<String, Point>,
    /// Where someone arrives when no spot is named.
    pub start: Point,
    /// Pairs of a y and the size of characters there, by increasing y.
    pub scale: Vec<(f32, f32)>,
    /// `None` leaves the music as it is, and `Some(None)` stops it.
    #[serde(with = "nested")]
    pub music: Option<Option<String>>,
    pub ambience: Option<String>,
    /// Whether it has a file in `data/rooms`.
    pub has_file: bool,
}

impl Room {
    pub fn spot(&self, name: Option<&str>) -> Point {
        name.and_then(|name| self.spots.get(name))
            .copied()
            .unwrap_or(self.start)
    }

    /// The size of a character whose feet are at `y`.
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

/// Ground and holes that count while their condition holds.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Area {
    pub when: Option<Expr>,
    pub walk: Vec<Polygon>,
    pub holes: Vec<Polygon>,
}

/// Scenery that cannot be clicked.
#[derive(Debug, Serialize, Deserialize)]
pub struct Layer {
    pub sprite: Sprite,
    pub at: Point,
    /// How far it moves for each pixel that the room does.
    pub parallax: f32,
    pub depth: Option<f32>,
}

/// A part of the background that hides whoever stands above its base line.
#[derive(Debug, Serialize, Deserialize)]
pub struct WalkBehind {
    pub area: Polygon,
    pub depth: f32,
}

/// How an object looks while a condition holds.
#[derive(Debug, Serialize, Deserialize)]
pub struct Variation {
    pub when: Expr,
    pub sprite: Option<Sprite>,
    pub at: Point,
    pub animation: Option<String>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Object {
    pub room: RoomId,
    /// `None` for a character who goes by their own name, and for a label.
    pub name: Option<LineRef>,
    pub character: Option<CharacterId>,
    pub label: Option<Label>,
    pub is_exit: bool,
    pub starts_hidden: bool,
    pub handlers: Handlers,
    pub sprite: Option<Sprite>,
    /// The first whose condition holds replaces the usual look.
    pub states: Vec<Variation>,
    /// An image's top left corner, or a character's feet.
    pub at: Point,
    /// Of its image, if it has no area.
    pub size: Point,
    pub area: Option<Polygon>,
    /// Where it is drawn as a labelled box, for want of art.
    pub placeholder: Option<Rect>,
    /// Where the player stands to use it.
    pub stand: Option<Point>,
    pub facing: Facing,
    /// The y of its base line, by which it is sorted among characters.
    pub depth: Option<f32>,
    pub origin: Origin,
}

impl Object {
    pub fn bounds(&self) -> Rect {
        let bounds = self.placeholder.or(self.area.as_ref().map(Polygon::bounds));
        bounds.unwrap_or(Rect::at(self.at, self.size))
    }

    /// Where the player stands to use it: where its file says, or else at its foot.
    pub fn foot(&self) -> Point {
        let bounds = self.bounds();
        self.stand.unwrap_or(Point::new(
            bounds.centre().x,
            self.depth.unwrap_or(bounds.bottom()) + 1.0,
        ))
    }
}

/// MessagePack has one nil, so the outer option is stored as a list.
mod nested {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(
        value: &Option<Option<String>>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        value.as_slice().serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<Option<String>>, D::Error> {
        Vec::deserialize(from).map(|mut list| list.pop())
    }
}
