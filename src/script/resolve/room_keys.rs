//! The keys of a room's file, `data/rooms/ID.yaml`, as they are written. The doc comments are also
//! the help that editors show, through the JSON Schema.
//!
//! Some keys recur. `grid` is the columns and rows of animation frames in `image`. `depth` is the y
//! by which things are sorted for drawing, with the greater in front. `docs/game-files.md` has the
//! defaults.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::color::Color;
use crate::game::{Align, Animation, Facing, Vertical};
use crate::geometry::{Point, Polygon};

/// Where things are in one room, and how it looks and sounds.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct RoomFile {
    pub(super) background: Option<String>,
    pub(super) size: Option<Point>,
    /// Where characters can walk.
    pub(super) walk: Vec<Polygon>,
    /// Cut out of `walk`.
    pub(super) holes: Vec<Polygon>,
    /// Places to walk, and holes, that are there only on a condition.
    pub(super) areas: Vec<AreaKeys>,
    /// Named points for scripts to use.
    pub(super) spots: BTreeMap<String, Point>,
    /// The size of characters by how far down they stand.
    pub(super) scale: BTreeMap<i32, f32>,
    pub(super) layers: Vec<LayerKeys>,
    /// Parts of the background that hide whoever is behind them.
    pub(super) walk_behinds: Vec<WalkBehindKeys>,
    pub(super) music: Option<String>,
    // A sound that loops beside the music.
    pub(super) ambience: Option<String>,
    pub(super) objects: BTreeMap<String, ObjectKeys>,
    pub(super) labels: BTreeMap<String, LabelKeys>,
}

/// Places to walk, and holes, that count only while a condition holds.
#[derive(Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct AreaKeys {
    /// A condition, written as in a script.
    // It is parsed from the file's own text, so that an error can point into it.
    #[serde(rename = "when")]
    _when: String,
    #[serde(default)]
    pub(super) walk: Vec<Polygon>,
    #[serde(default)]
    pub(super) holes: Vec<Polygon>,
}

/// A piece of scenery that cannot be clicked.
#[derive(Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct LayerKeys {
    pub(super) image: String,
    pub(super) grid: Option<[u32; 2]>,
    #[serde(default)]
    pub(super) animations: BTreeMap<String, Animation>,
    #[serde(default)]
    pub(super) at: Point,
    // How many pixels it scrolls when the room scrolls by one.
    pub(super) parallax: Option<f32>,
    pub(super) depth: Option<f32>,
}

/// A part of the background that hides a character whose feet are above its depth.
#[derive(Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct WalkBehindKeys {
    pub(super) area: Polygon,
    pub(super) depth: Option<f32>,
}

/// Where an object, an exit or a character is, and how it looks.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct ObjectKeys {
    pub(super) image: Option<String>,
    pub(super) grid: Option<[u32; 2]>,
    pub(super) animations: BTreeMap<String, Animation>,
    // Other looks, such as an open door. The first whose condition holds is used.
    pub(super) states: Vec<StateKeys>,
    // The top left corner of its image, or a character's feet.
    pub(super) at: Option<Point>,
    // Where it can be clicked.
    pub(super) area: Option<Polygon>,
    // Where the player stands to act on it.
    pub(super) stand: Option<Point>,
    // The way that a character faces.
    pub(super) face: Facing,
    pub(super) depth: Option<f32>,
}

/// How an object looks while a condition holds.
#[derive(Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct StateKeys {
    /// A condition, written as in a script.
    // It is parsed from the file's own text, so that an error can point into it.
    #[serde(rename = "when")]
    _when: String,
    pub(super) image: Option<String>,
    pub(super) grid: Option<[u32; 2]>,
    #[serde(default)]
    pub(super) animations: BTreeMap<String, Animation>,
    // The animation to loop.
    pub(super) animation: Option<String>,
    pub(super) at: Option<Point>,
}

/// The box in which a label is drawn, and the style of its text.
#[derive(Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct LabelKeys {
    pub(super) at: Point,
    pub(super) size: Point,
    pub(super) text_size: Option<f32>,
    pub(super) color: Option<Color>,
    #[serde(default)]
    pub(super) align: Align,
    // Where the text lies between the top and the bottom of the box.
    #[serde(default)]
    pub(super) vertical: Vertical,
    pub(super) depth: Option<f32>,
}
