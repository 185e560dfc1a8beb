//! The engine's own icons and shapes. They are SVG paths, rasterised at the size that is needed.

use image::RgbaImage;
use swash::zeno::{Cap, Join, Mask, Stroke, Transform};

use crate::color::Color;
use crate::geometry::Point;

/// A line drawing on a square of 24 units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Icon {
    /// Three bars, for the pause menu and for a list of verbs.
    Menu,
    /// For the choice of language.
    Globe,
    /// For looking.
    Eye,
    /// For using.
    Hand,
    /// A speech bubble, for talking.
    Bubble,
    /// For an exit.
    Door,
    Tick,
    Left,
    Right,
    /// For a verb that the game defines itself.
    Star,
    /// A light bulb, for hints.
    Bulb,
}

impl Icon {
    /// Returns the icon's SVG path, which is meant to be stroked.
    pub fn path(self) -> &'static str {
        match self {
            Self::Menu => "M4 6H20 M4 12H20 M4 18H20",
            Self::Globe => {
                "M2.5 12A9.5 9.5 0 0 1 21.5 12A9.5 9.5 0 0 1 2.5 12Z M2.5 12H21.5 \
                 M12 2.5C6.5 8 6.5 16 12 21.5C17.5 16 17.5 8 12 2.5Z"
            }
            Self::Eye => {
                "M2 12C7 3.5 17 3.5 22 12C17 20.5 7 20.5 2 12Z M9.5 12A2.5 2.5 0 0 1 14.5 12A2.5 2.5 0 0 1 9.5 12Z"
            }
            Self::Hand => {
                "M8.5 14.5V4.5C8.5 2 12 2 12 4.5V10L18 11.2C19.5 11.5 20 12.5 19.8 14L18.5 21.5H9.5\
                 L4 15C3 13.5 4.8 12 6.2 13Z"
            }
            Self::Bubble => {
                "M6 4H18Q21 4 21 7V13Q21 16 18 16H11L6.5 20.5V16H6Q3 16 3 13V7Q3 4 6 4Z"
            }
            Self::Door => "M11 3.5H4.5V20.5H11 M10 12H21 M16.5 7.5L21 12L16.5 16.5",
            Self::Bulb => {
                "M9 17.5V16C9 14 5.5 13 5.5 9A6.5 6.5 0 0 1 18.5 9C18.5 13 15 14 15 16V17.5Z M10 21.2H14"
            }
            Self::Tick => "M4.5 12.5L9.5 17.5L19.5 6.5",
            Self::Left => "M15 5L8 12L15 19",
            Self::Right => "M9 5L16 12L9 19",
            Self::Star => "M12 3L14.3 9.7L21 12L14.3 14.3L12 21L9.7 14.3L3 12L9.7 9.7Z",
        }
    }
}

/// A circle that fills a square of 24 units.
pub(super) const CIRCLE: &str = "M0 12A12 12 0 0 1 24 12A12 12 0 0 1 0 12Z";

/// A circle with a margin for its stroke, on a square of 32 units.
pub(super) const RING: &str = "M4 16A12 12 0 0 1 28 16A12 12 0 0 1 4 16Z";

/// What is drawn for a character who has no art: a person who faces right, 24 units wide and 64
/// high.
pub(super) const FIGURE: &str = "M5.5 7.5A6.5 6.5 0 0 1 18.5 7L20.5 9.5L18 10.2A6.5 6.5 0 0 1 5.5 7.5Z \
    M8 16H16Q22 16 22 22V38Q22 41 19 41H18V60L21 62Q21.5 63.5 20 63.5H13V44H11V63.5H6V41H5Q2 41 2 38V22Q2 16 8 16Z";

/// Returns how much of each pixel `path` covers, from 0 to 255, row by row in an image of `size`.
/// The path is enlarged by `scale`. It is filled, or stroked if `stroke` gives a width in pixels.
pub(super) fn coverage(path: &str, size: Point, scale: f32, stroke: Option<f32>) -> Vec<u8> {
    let mut mask = Mask::new(path);
    mask.size(size.x as u32, size.y as u32)
        .transform(Some(Transform::scale(scale, scale)));
    if let Some(width) = stroke {
        mask.style(*Stroke::new(width / scale).cap(Cap::Round).join(Join::Round));
    }
    mask.render().0
}

/// Returns an image of `path` in `color`. The other arguments are those of [`coverage`].
pub(super) fn rasterize(
    path: &str,
    size: Point,
    scale: f32,
    stroke: Option<f32>,
    color: Color,
) -> RgbaImage {
    let mut image = RgbaImage::new(size.x as u32, size.y as u32);
    for (pixel, alpha) in image.pixels_mut().zip(coverage(path, size, scale, stroke)) {
        pixel.0 = color
            .with_alpha((u16::from(alpha) * u16::from(color.0[3]) / 255) as u8)
            .0;
    }
    image
}

/// Returns the closed SVG path through `corners`.
pub(super) fn polygon_path(corners: impl Iterator<Item = Point>) -> String {
    let corners: Vec<String> = corners
        .map(|corner| format!("{} {}", corner.x, corner.y))
        .collect();
    format!("M{}Z", corners.join("L"))
}
