//! How things look: sprites and their animations, labels, and the interface's theme.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{LineRef, TICKS_PER_SECOND};
use crate::color::Color;
use crate::geometry::Rect;

/// The direction in which a character is turned. `Up` is away from the viewer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Facing {
    #[default]
    Right,
    Left,
    Up,
    Down,
}

impl Facing {
    pub const ALL: [Self; 4] = [Self::Right, Self::Left, Self::Up, Self::Down];

    /// Returns the word for it in scripts and in the names of animations.
    pub fn name(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Left => "left",
            Self::Up => "up",
            Self::Down => "down",
        }
    }
}

/// A still image, or a sheet of frames.
#[derive(Clone, Debug)]
pub struct Sprite {
    /// The name of the image's file.
    pub image: String,
    /// The columns and rows of the sheet. Unlike a frame size in pixels, this also fits a
    /// language's variant of the image that has another size.
    pub grid: [u32; 2],
    pub animations: BTreeMap<String, Animation>,
}

/// A sequence of frames from a sprite's sheet.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Animation {
    /// Cells of the grid, counted from 0 along its rows.
    pub frames: Vec<u32>,
    /// Frames a second.
    #[serde(default = "Animation::default_fps")]
    pub fps: f32,
}

impl Animation {
    fn default_fps() -> f32 {
        10.0
    }

    /// Returns how many ticks it takes to play once.
    pub fn ticks(&self) -> u32 {
        (self.frames.len() as f32 * TICKS_PER_SECOND as f32 / self.fps).ceil() as u32
    }

    /// Returns the cell that shows `ticks` after its start, when it plays in a loop.
    pub fn frame_at(&self, ticks: u64) -> u32 {
        let shown = ticks as f64 * f64::from(self.fps) / f64::from(TICKS_PER_SECOND);
        self.frames
            .get(shown as usize % self.frames.len().max(1))
            .copied()
            .unwrap_or_default()
    }
}

impl Sprite {
    /// Returns the animation `name` for a character who is turned to `facing`, and whether it must
    /// be drawn mirrored. `side` is left or right, whichever the character faced last.
    ///
    /// For `walk` it tries `walk_` with the facing, then with the side, then the other side
    /// mirrored, then plain `walk`, which is taken to face right, and last `walk_down`.
    pub fn animation(
        &self,
        name: &str,
        facing: Facing,
        side: Facing,
    ) -> Option<(&Animation, bool)> {
        let towards = |facing: Facing| self.animations.get(&format!("{name}_{}", facing.name()));
        let is_left = side == Facing::Left;
        let drawn = towards(facing)
            .or_else(|| towards(side))
            .map(|found| (found, false));
        let mirrored =
            || towards(if is_left { Facing::Right } else { Facing::Left }).map(|a| (a, true));
        let any = || self.animations.get(name).map(|found| (found, is_left));
        let front = || towards(Facing::Down).map(|found| (found, false));
        drawn.or_else(mirrored).or_else(any).or_else(front)
    }

    /// Whether it has the animation `name` for any direction.
    pub fn has_animation(&self, name: &str) -> bool {
        Facing::ALL
            .iter()
            .any(|&facing| self.animation(name, facing, Facing::Right).is_some())
    }
}

/// The horizontal alignment of text. `start` is the left in a left-to-right language, and the
/// right in a right-to-left one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Align {
    Start,
    #[default]
    #[serde(alias = "centre")]
    Center,
    End,
    Left,
    Right,
}

/// The vertical alignment of text in its box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Vertical {
    Top,
    #[default]
    Middle,
    Bottom,
}

/// Text that is drawn in the scene, such as a sign.
#[derive(Debug)]
pub struct Label {
    pub line: LineRef,
    pub bounds: Rect,
    /// The size of the text in pixels. The text shrinks from this until it fits in `bounds`.
    pub size: f32,
    pub color: Color,
    pub align: Align,
    pub vertical: Vertical,
}

/// The colours and sizes of the interface.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Theme {
    pub panel: Color,
    pub text: Color,
    /// The colour of what is selected or emphasised.
    pub accent: Color,
    /// The size of speech, in pixels of a screen 720 high. Other text is in proportion.
    pub text_size: f32,
    /// The radius of the corners of panels and buttons.
    pub corner: f32,
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            panel: Color::rgb(0x1b1830),
            text: Color::rgb(0xf4efe6),
            accent: Color::rgb(0xffc566),
            text_size: 28.0,
            corner: 12.0,
        }
    }
}
