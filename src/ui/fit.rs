//! Makes text fit: its box grows, then it shrinks. What still does not fit is left to scroll.

use crate::game::{Align, Label, Theme};
use crate::geometry::Point;
use crate::text::{Layout, Style, Text, Typesetter};

/// Text shrinks no further than this before it scrolls.
pub const SMALLEST: f32 = 0.7;

/// The room that a text has, in pixels of the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextBox {
    pub size: f32,
    pub min_size: f32,
    /// The box that it should fit, and the largest that it may grow to.
    pub preferred: Point,
    pub largest: Point,
    pub align: Align,
    pub is_balanced: bool,
}

impl TextBox {
    /// Wraps at `width`, to any height.
    pub fn flowing(size: f32, width: f32, align: Align) -> Self {
        let space = Point::new(width.max(size), f32::INFINITY);
        Self {
            size,
            min_size: size,
            preferred: space,
            largest: space,
            align,
            is_balanced: align == Align::Center,
        }
    }

    /// Shrinks as far as it must to fit `room`.
    pub fn shrinking(size: f32, space: Point, align: Align) -> Self {
        Self {
            min_size: (size / 8.0).min(4.0),
            preferred: space,
            largest: space,
            ..Self::flowing(size, space.x, align)
        }
    }

    /// For speech of `size` on a screen of `screen`.
    pub fn speech(size: f32, screen: Point) -> Self {
        let largest = Point::new((screen.x * 0.9).min(size * 32.0), screen.y * 0.55);
        let preferred = Point::new((size * 22.0).min(largest.x), screen.y * 0.3);
        Self {
            size,
            min_size: size * SMALLEST,
            preferred,
            largest,
            align: Align::Center,
            is_balanced: true,
        }
    }

    /// For a dialog option.
    pub fn option(size: f32, screen: Point) -> Self {
        let space = Point::new((screen.x - size * 4.6).min(size * 40.0), screen.y * 0.3);
        Self {
            min_size: size * SMALLEST,
            preferred: space,
            largest: space,
            ..Self::flowing(size, space.x, Align::Start)
        }
    }

    /// For the name of what the pointer is over.
    pub fn name(size: f32, screen: Point) -> Self {
        let preferred = Point::new((size * 14.0).min(screen.x * 0.8), size * 3.1);
        Self {
            preferred,
            largest: Point::new(screen.x * 0.8, screen.y * 0.3),
            ..Self::speech(size, screen)
        }
    }

    pub fn title(size: f32, screen: Point) -> Self {
        Self::shrinking(
            size,
            Point::new(screen.x * 0.86, screen.y * 0.2),
            Align::Center,
        )
    }

    /// For a label of a scene that is drawn at `scale`. The player's `zoom` counts as far as its box allows.
    pub fn label(label: &Label, scale: f32, zoom: f32) -> Self {
        Self::shrinking(
            (label.size * zoom).min(label.bounds.h / 1.3) * scale,
            label.bounds.size() * scale,
            label.align,
        )
    }

    pub fn lay_out(&self, typesetter: &mut Typesetter, text: &Text<'_>) -> Layout {
        let mut layout = |size: f32, max_width: f32| {
            typesetter.layout(
                text,
                Style {
                    size,
                    max_width,
                    align: self.align,
                    is_balanced: self.is_balanced,
                },
            )
        };
        let mut best = layout(self.size, self.preferred.x);
        if best.size.y > self.preferred.y + 0.5 && self.largest.x > self.preferred.x {
            best = layout(self.size, self.largest.x);
        }
        // A word that is split is harder to read than one that is a little smaller.
        let is_cramped = |layout: &Layout| {
            layout.splits_a_word && layout.font_size > self.size / 2.0 && self.largest.y.is_finite()
        };
        while (!self.holds(&best) || is_cramped(&best)) && best.font_size > self.min_size {
            let factor = (self.largest.y / best.size.y).sqrt().clamp(0.75, 0.93);
            best = layout((best.font_size * factor).max(self.min_size), self.largest.x);
        }
        best
    }

    pub fn holds(&self, layout: &Layout) -> bool {
        layout.size.y <= self.largest.y + 0.5
    }

    /// Whether `layout` has to scroll, or is too small to read in comfort.
    pub fn is_overflowed_by(&self, layout: &Layout) -> bool {
        !self.holds(layout) || layout.font_size < self.size * SMALLEST - 0.01
    }
}

/// The sizes of text, from the theme's and the player's.
#[derive(Clone, Copy, Debug)]
pub struct Sizes {
    pub speech: f32,
    pub option: f32,
    pub body: f32,
    pub small: f32,
    pub heading: f32,
    pub title: f32,
}

impl Sizes {
    /// `unit` is a pixel of a screen 720 high, and `zoom` the player's setting.
    pub fn new(theme: &Theme, unit: f32, zoom: f32) -> Self {
        let speech = theme.text_size * unit * zoom;
        // What is large already grows less.
        let large = theme.text_size * unit * zoom.sqrt();
        Self {
            speech,
            option: speech * 0.89,
            body: speech * 0.82,
            small: speech * 0.66,
            heading: (large * 1.2).max(speech * 0.9),
            title: large * 2.7,
        }
    }
}

/// The size of a pixel of a screen 720 high, on a screen of `screen`.
pub fn unit_of(screen: Point) -> f32 {
    (screen.y / 720.0).min(screen.x / 960.0)
}
