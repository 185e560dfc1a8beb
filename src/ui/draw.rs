//! The draw list and its pictures: all that a renderer needs to know to show a frame. A *draw list*
//! is a sequence of `Draw` commands, to be carried out in order.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use image::RgbaImage;

use crate::color::Color;
use crate::geometry::{Point, Rect};

/// The size and pixel density of the surface that is drawn on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    /// In physical pixels.
    pub size: Point,
    /// Physical pixels to each logical pixel of the system: 2 or 3 on a phone.
    pub density: f32,
}

/// An image whose pixels never change, so a renderer can keep a texture for as long as it lives.
#[derive(Debug)]
pub struct Picture {
    /// An id that no other picture ever has.
    pub serial: u64,
    /// The pixels, whose alpha is not premultiplied.
    pub pixels: RgbaImage,
    /// Whether no pixel is transparent, even in part.
    pub is_opaque: bool,
    /// Whether it is enlarged with hard edges, as pixel art is.
    pub is_crisp: bool,
    /// The copy that [`Self::half`] makes on first use.
    half: OnceCell<Rc<Picture>>,
}

impl Picture {
    /// Returns a picture with a new serial number. `is_crisp` gives it hard edges when it is
    /// enlarged.
    #[doc(hidden)]
    pub fn new(pixels: RgbaImage, is_crisp: bool) -> Rc<Self> {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let serial = MADE.fetch_add(1, Ordering::Relaxed);
        let is_opaque = pixels.pixels().all(|pixel| pixel[3] == u8::MAX);
        Rc::new(Self {
            serial,
            pixels,
            is_opaque,
            is_crisp,
            half: OnceCell::new(),
        })
    }

    #[doc(hidden)]
    pub fn size(&self) -> Point {
        Point::new(self.pixels.width() as f32, self.pixels.height() as f32)
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::at(Point::default(), self.size())
    }

    /// Returns a copy at half the size: the next mipmap level. Renderers sample too few pixels to
    /// shrink a picture well by more than half.
    pub(super) fn half(&self) -> &Rc<Self> {
        self.half.get_or_init(|| {
            let (width, height) = self.pixels.dimensions();
            let average = |x: u32, y: u32| {
                let four = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| {
                    self.pixels[((2 * x + dx).min(width - 1), (2 * y + dy).min(height - 1))]
                        .0
                        .map(u32::from)
                });
                let alpha: u32 = four.iter().map(|pixel| pixel[3]).sum();
                let channel = |i: usize| {
                    four.iter().map(|pixel| pixel[i] * pixel[3]).sum::<u32>() / alpha.max(1)
                };
                image::Rgba(
                    [channel(0), channel(1), channel(2), alpha / 4].map(|value| value as u8),
                )
            };
            Self::new(
                RgbaImage::from_fn(width.div_ceil(2), height.div_ceil(2), average),
                false,
            )
        })
    }
}

/// Pictures are compared by identity, which is what tells whether a frame has changed.
impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.serial == other.serial
    }
}

/// One command of a draw list. Rectangles are in whole pixels.
#[derive(Clone, Debug, PartialEq)]
pub enum Draw {
    /// Draws the part `from` of `picture` over the part `to` of the window.
    Image {
        /// The picture to draw from.
        picture: Rc<Picture>,
        /// The source rectangle, in the picture's pixels.
        from: Rect,
        /// The destination rectangle, in the window's pixels.
        to: Rect,
        /// Whether left and right are swapped.
        is_mirrored: bool,
    },
    /// Fills a rectangle, blending by the colour's alpha.
    Fill {
        /// The part of the window to fill.
        rect: Rect,
        /// The colour to fill it with.
        color: Color,
    },
    /// Confines the commands that follow to a rectangle, until the next `Clip`.
    Clip(Rect),
}
