//! Makes text fit the space that it has on screen. First its box widens, and then its font shrinks.
//! What still does not fit is left for the caller to scroll.

use crate::game::{Align, Label, Theme};
use crate::geometry::Point;
use crate::text::{Layout, Style, Text, Typesetter};

/// The least share of its font size that text can shrink to and still be read in comfort. Speech
/// and options scroll instead of shrinking further.
pub const MIN_READABLE_SCALE: f32 = 0.7;

/// The space that a text has and the font sizes that it may take, in pixels of the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextBox {
    /// The font size to use if the text fits.
    pub size: f32,
    /// The least font size that it may shrink to.
    pub min_size: f32,
    /// The width and height that the text should fit in.
    pub preferred: Point,
    /// The width and height that the box may grow to, before the font shrinks.
    pub largest: Point,
    pub align: Align,
    /// Whether lines are broken so as to be of about equal length.
    pub is_balanced: bool,
}

impl TextBox {
    /// Returns a box that wraps at `width` and has any height, so that its text never shrinks.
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

    /// Returns a box whose text shrinks, to a few pixels if it must, to fit `space`.
    pub fn shrinking(size: f32, space: Point, align: Align) -> Self {
        Self {
            min_size: (size / 8.0).min(4.0),
            preferred: space,
            largest: space,
            ..Self::flowing(size, space.x, align)
        }
    }

    /// Returns the box for a spoken line with the font size `size`, on a screen of size `screen`.
    pub fn speech(size: f32, screen: Point) -> Self {
        let largest = Point::new((screen.x * 0.9).min(size * 32.0), screen.y * 0.55);
        let preferred = Point::new((size * 22.0).min(largest.x), screen.y * 0.3);
        Self {
            size,
            min_size: size * MIN_READABLE_SCALE,
            preferred,
            largest,
            align: Align::Center,
            is_balanced: true,
        }
    }

    /// Returns the box for a dialog option.
    pub fn option(size: f32, screen: Point) -> Self {
        let space = Point::new((screen.x - size * 4.6).min(size * 40.0), screen.y * 0.3);
        Self {
            min_size: size * MIN_READABLE_SCALE,
            preferred: space,
            largest: space,
            ..Self::flowing(size, space.x, Align::Start)
        }
    }

    /// Returns the box for the name of what the pointer is over.
    pub fn name(size: f32, screen: Point) -> Self {
        let preferred = Point::new((size * 14.0).min(screen.x * 0.8), size * 3.1);
        Self {
            preferred,
            largest: Point::new(screen.x * 0.8, screen.y * 0.3),
            ..Self::speech(size, screen)
        }
    }

    /// Returns the box for the large words of the title and end screens.
    pub fn title(size: f32, screen: Point) -> Self {
        Self::shrinking(
            size,
            Point::new(screen.x * 0.86, screen.y * 0.2),
            Align::Center,
        )
    }

    /// Returns the box for a label, such as the text of a sign, in a scene that is drawn at
    /// `scale`. `zoom`, the player's text size as a factor, enlarges the text only as far as the
    /// label's bounds allow.
    pub fn label(label: &Label, scale: f32, zoom: f32) -> Self {
        Self::shrinking(
            (label.size * zoom).min(label.bounds.h / 1.3) * scale,
            label.bounds.size() * scale,
            label.align,
        )
    }

    /// Lays `text` out, widening the box and then shrinking the font until it fits or can shrink no
    /// further.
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
        while (!self.fits(&best) || is_cramped(&best)) && best.font_size > self.min_size {
            let factor = (self.largest.y / best.size.y).sqrt().clamp(0.75, 0.93);
            best = layout((best.font_size * factor).max(self.min_size), self.largest.x);
        }
        best
    }

    /// Whether `layout` fits in the box at its largest, without scrolling.
    pub fn fits(&self, layout: &Layout) -> bool {
        layout.size.y <= self.largest.y + 0.5
    }

    /// Whether `layout` has to scroll, or is too small to read in comfort.
    pub fn is_overflowed_by(&self, layout: &Layout) -> bool {
        !self.fits(layout) || layout.font_size < self.size * MIN_READABLE_SCALE - 0.01
    }
}

/// The font size for each kind of text, in pixels of the window.
#[derive(Clone, Copy, Debug)]
pub struct Sizes {
    /// For spoken lines.
    pub speech: f32,
    /// For dialog options.
    pub option: f32,
    /// For buttons, menu rows and names.
    pub body: f32,
    /// For notes, and in lists for the second language that a learner can have shown.
    pub small: f32,
    /// For a menu's heading.
    pub heading: f32,
    /// For the title and end screens.
    pub title: f32,
}

impl Sizes {
    /// Works the sizes out from the theme's. `unit` is from [`unit_of`], and `zoom` is the player's
    /// text size as a factor.
    pub fn new(theme: &Theme, unit: f32, zoom: f32) -> Self {
        let speech = theme.text_size * unit * zoom;
        // Text that is already large grows less with the zoom.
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

/// Returns the scale of the interface on a screen of size `screen`. It is 1 at 720 pixels high,
/// unless the screen is narrower than 4:3.
pub fn unit_of(screen: Point) -> f32 {
    (screen.y / 720.0).min(screen.x / 960.0)
}
