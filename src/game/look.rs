//! How things look: sprites and their animations, labels, and the interface's theme.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Facing, LineRef, TICKS_PER_SECOND};
use crate::color::Color;
use crate::geometry::Rect;

/// A still image, or a sheet of frames.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sprite {
    pub image: String,
    /// Columns and rows. A grid, unlike a frame size, also fits a variant of another size.
    pub grid: [u32; 2],
    pub animations: BTreeMap<String, Animation>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Animation {
    /// Cells of the grid, counted from 0 along its rows.
    pub frames: Vec<u32>,
    #[serde(default = "Animation::usual_rate")]
    pub fps: f32,
}

impl Animation {
    fn usual_rate() -> f32 {
        10.0
    }

    /// How long it takes to play once.
    pub fn ticks(&self) -> u32 {
        (self.frames.len() as f32 * TICKS_PER_SECOND as f32 / self.fps).ceil() as u32
    }

    /// The cell that shows `ticks` after its start, going round and round.
    pub fn frame_at(&self, ticks: u64) -> u32 {
        let shown = ticks as f64 * f64::from(self.fps) / f64::from(TICKS_PER_SECOND);
        self.frames
            .get(shown as usize % self.frames.len().max(1))
            .copied()
            .unwrap_or_default()
    }
}

impl Sprite {
    /// The best form of the animation `name` for someone who faces that way and last looked to
    /// `side`, and whether to mirror it. Art with no direction in its name faces right.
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

    pub fn has_animation(&self, name: &str) -> bool {
        Facing::ALL
            .iter()
            .any(|&facing| self.animation(name, facing, Facing::Right).is_some())
    }
}

/// `Start` is the left in a left-to-right language and the right in a right-to-left one.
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Vertical {
    Top,
    #[default]
    Middle,
    Bottom,
}

/// Text that is part of the scene.
#[derive(Debug, Serialize, Deserialize)]
pub struct Label {
    pub line: LineRef,
    pub bounds: Rect,
    /// The text shrinks from this size until it fits.
    pub size: f32,
    pub color: Color,
    pub align: Align,
    pub vertical: Vertical,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Theme {
    pub panel: Color,
    pub text: Color,
    /// Of what is selected or emphasised.
    pub accent: Color,
    /// Of speech, in pixels of a screen 720 high. Other text is in proportion.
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
