//! What is kept from one frame to the next, so that nothing is decoded or laid out twice.

use std::cell::OnceCell;
use std::hash::{BuildHasher, Hash};
use std::rc::Rc;

use super::cache::FrameCache;
use super::draw::Picture;
use super::images::ImageCache;
use crate::geometry::Point;
use crate::project::TextRef;
use crate::text::{Fonts, GlyphCache, Layout, PaintStyle, Typesetter};

/// The fonts, images, laid-out texts and shapes that are reused from frame to frame.
pub(super) struct RenderCache {
    /// Holds the fonts, and lays text out in them.
    pub typesetter: Typesetter,
    /// The glyphs that have been rasterised.
    pub glyphs: GlyphCache,
    /// The game's image files.
    pub images: ImageCache,
    /// Laid-out texts, by a hash of the text and its style.
    pub blocks: FrameCache<u64, Rc<TextBlock>>,
    /// Pictures that the engine has generated, by a hash of what they were made from.
    pub shapes: FrameCache<u64, Rc<Picture>>,
}

impl RenderCache {
    pub fn new(fonts: Fonts, images: ImageCache) -> Self {
        let typesetter = Typesetter::new(fonts);
        Self {
            typesetter,
            glyphs: GlyphCache::default(),
            images,
            blocks: FrameCache::default(),
            shapes: FrameCache::default(),
        }
    }

    /// Ends a frame, and evicts some of what it did not use. `is_new_view` says that the room,
    /// language or menu has changed, and then all the unused images and shapes go.
    pub fn end_frame(&mut self, is_new_view: bool) {
        self.images.sweep(is_new_view);
        self.blocks.sweep(32);
        self.shapes.sweep(if is_new_view { 0 } else { 32 });
    }
}

/// A text that has been laid out. It is rasterised only when it first comes into view.
pub(super) struct TextBlock {
    pub layout: Layout,
    /// Its colours and outline.
    pub style: PaintStyle,
    /// Which text of the game it is. `None` for one that is not translated, such as a number, and
    /// for one in the second language that is shown to learners.
    pub subject: Option<TextRef>,
    /// Whether it has to scroll, or has shrunk too far to read in comfort.
    pub overflows: bool,
    /// Its pixels, and their offset from its top left corner.
    pub painted: OnceCell<(Rc<Picture>, Point)>,
}

impl TextBlock {
    pub fn size(&self) -> Point {
        self.layout.size
    }
}

/// Returns the key under which whatever is made from `value` is cached.
pub(super) fn hash_of(value: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}
