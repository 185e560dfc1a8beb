//! The draw list: all that a renderer has to know.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use image::RgbaImage;

use crate::color::Color;
use crate::geometry::{Point, Rect};

/// Pixels that never change. A renderer keeps a texture for as long as its picture lives.
#[derive(Debug)]
pub struct Picture {
    /// No other picture ever has the same.
    pub serial: u64,
    pub pixels: RgbaImage,
    pub is_opaque: bool,
    /// Whether it is enlarged with hard edges.
    pub is_crisp: bool,
    half: OnceCell<Rc<Picture>>,
}

impl Picture {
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

    pub fn size(&self) -> Point {
        Point::new(self.pixels.width() as f32, self.pixels.height() as f32)
    }

    pub fn bounds(&self) -> Rect {
        Rect::at(Point::default(), self.size())
    }

    /// The same at half the size. Renderers sample too few pixels to shrink further than that.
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

/// Rectangles are in whole pixels of the window.
#[derive(Clone, Debug, PartialEq)]
pub enum Draw {
    Image {
        picture: Rc<Picture>,
        from: Rect,
        to: Rect,
        is_mirrored: bool,
    },
    Fill {
        rect: Rect,
        color: Color,
    },
    /// Keeps what follows inside a rectangle.
    Clip(Rect),
}
