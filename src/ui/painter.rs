//! [`Painter`] builds one frame: its draw list, the regions that can be pressed, and a record of
//! the game's texts in it. All positions are in physical pixels of the window.
//!
//! This file has pictures and plain shapes. `text` adds text, and `controls` buttons and scrolling.

use std::cell::OnceCell;
use std::hash::{BuildHasher, Hash};
use std::rc::Rc;

use foldhash::HashMap;
use image::RgbaImage;

use super::cache::FrameCache;
use super::fit::{Sizes, TextBox};
use super::images::ImageCache;
use super::region::{HitRegion, Press, ScrollArea, ScrollId};
use super::shapes::{self, CIRCLE, Icon};
use super::{Draw, Picture, View};
use crate::color::Color;
use crate::game::Theme;
use crate::geometry::{Point, Rect};
use crate::project::Subject;
use crate::text::{self, Fonts, Glyphs, Ink, Layout, Text, Typesetter};

/// The fonts, images, laid-out texts and shapes that are reused from frame to frame.
pub(super) struct RenderCache {
    pub typesetter: Typesetter,
    /// The glyphs that have been rasterised.
    glyphs: Glyphs,
    /// The game's image files.
    pub images: ImageCache,
    /// Laid-out texts, by a hash of the text and its style.
    blocks: FrameCache<u64, Rc<TextBlock>>,
    /// Pictures that the engine has generated, by a hash of what they were made from.
    shapes: FrameCache<u64, Rc<Picture>>,
}

impl RenderCache {
    pub fn new(fonts: Fonts, images: ImageCache) -> Self {
        let typesetter = Typesetter::new(fonts);
        Self {
            typesetter,
            glyphs: Glyphs::default(),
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
    layout: Layout,
    /// Its colours and outline.
    ink: Ink,
    /// Which text of the game it is. `None` for one that is not translated, such as a number.
    subject: Option<Subject>,
    /// Whether it has to scroll, or has shrunk too far to read in comfort.
    overflows: bool,
    /// Its pixels, and their offset from its top left corner.
    painted: OnceCell<(Rc<Picture>, Point)>,
}

impl TextBlock {
    pub fn size(&self) -> Point {
        self.layout.size
    }
}

/// A record of where a frame drew one of the game's texts, and whether it fitted.
#[derive(Clone, Debug)]
pub struct Shown {
    pub subject: Subject,
    /// The part of it that is in view, which may be empty.
    pub rect: Rect,
    /// All of it, including what is clipped or scrolled out of view.
    pub whole: Rect,
    /// Whether it has to scroll, or has shrunk too far to read in comfort.
    pub overflows: bool,
    /// The letters that no font has.
    pub missing: Vec<char>,
}

/// Returns the key under which whatever is made from `value` is cached.
fn hash_of(value: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

/// One frame that is being built, with the sizes and theme to draw it in.
pub(super) struct Painter<'a> {
    pub view: &'a View<'a>,
    pub theme: &'a Theme,
    pub cache: &'a mut RenderCache,
    /// The whole window.
    pub window: Rect,
    /// The area to lay things out in: the scene's part of the window while the scene is drawn, and
    /// the whole window afterwards.
    pub screen: Rect,
    /// The scale of the interface: the size here of one pixel of a screen 720 high.
    pub unit: f32,
    /// The font sizes.
    pub sizes: Sizes,
    /// The least height of something to press. It is larger on a touch screen.
    pub min_button_size: f32,
    /// Whether the layout runs from right to left, as the player's language does.
    pub is_mirrored: bool,
    /// The region to highlight.
    pub focus: Option<Press>,
    /// How far down each scrollable area is scrolled.
    pub scroll_offsets: &'a mut HashMap<ScrollId, f32>,
    /// Nothing is drawn or can be pressed outside this.
    pub clip: Rect,
    /// The draw list so far.
    pub draws: Vec<Draw>,
    /// The regions that can be pressed, from back to front.
    pub regions: Vec<HitRegion>,
    /// The frontmost area that has to scroll.
    pub scroll_area: Option<ScrollArea>,
    /// The game's texts that have been drawn so far.
    pub texts: Vec<Shown>,
    /// Whether any sprite that was drawn has more than one frame.
    pub is_animated: bool,
}

impl Painter<'_> {
    /// Fills `rect` with `color`.
    pub fn fill(&mut self, rect: Rect, color: Color) {
        let rect = rect.rounded();
        if rect.w > 0.0 && rect.h > 0.0 && color.0[3] > 0 {
            self.draws.push(Draw::Fill { rect, color });
        }
    }

    /// Draws the part `from` of `picture`, scaled to fill `to`. To shrink by more than half, it
    /// uses a smaller copy of the picture.
    pub fn draw_image(
        &mut self,
        mut picture: &Rc<Picture>,
        mut from: Rect,
        to: Rect,
        is_mirrored: bool,
    ) {
        let (to, visible) = (to.rounded(), to.intersection(self.clip));
        if visible.w <= 0.0 || visible.h <= 0.0 || to.w <= 0.0 || to.h <= 0.0 {
            return;
        }
        while from.w > 2.0 * to.w && from.h > 2.0 * to.h {
            (picture, from) = (
                picture.half(),
                Rect::at(from.origin() * 0.5, from.size() * 0.5),
            );
        }
        self.draws.push(Draw::Image {
            picture: Rc::clone(picture),
            from: from.rounded(),
            to,
            is_mirrored,
        });
    }

    /// Draws the whole of `picture`, scaled to fill `to`.
    pub fn draw_picture(&mut self, picture: &Rc<Picture>, to: Rect) {
        self.draw_image(picture, picture.bounds(), to, false);
    }

    /// Returns the image file `name`, or its variant for the player's language. `None` if it cannot
    /// be read.
    pub fn game_image(&mut self, name: &str) -> Option<Rc<Picture>> {
        let View {
            project, language, ..
        } = self.view;
        let name = project.variant(name, *language);
        self.cache
            .images
            .get(&project.assets, name, project.game.pixel_art)
    }

    /// Returns the picture for `key`, and calls `make` only if it is not in the cache.
    pub fn cached_picture(
        &mut self,
        key: impl Hash,
        is_crisp: bool,
        make: impl FnOnce() -> RgbaImage,
    ) -> Rc<Picture> {
        Rc::clone(
            self.cache
                .shapes
                .get_or_make(hash_of(key), || Picture::new(make(), is_crisp)),
        )
    }

    /// Returns a picture of the SVG path `path`, which is `path_width` wide, at the size of `rect`.
    /// The path is filled, or stroked if `stroke` gives a width in pixels.
    pub fn path_picture(
        &mut self,
        path: &str,
        path_width: f32,
        rect: Rect,
        stroke: Option<f32>,
        color: Color,
    ) -> Rc<Picture> {
        let size = Point::new(
            rect.w.round().clamp(1.0, 8192.0),
            rect.h.round().clamp(1.0, 8192.0),
        );
        let key = (
            path,
            size.x as u32,
            size.y as u32,
            stroke.map(f32::to_bits),
            color,
        );
        self.cached_picture(key, false, || {
            shapes::rasterize(path, size, size.x / path_width, stroke, color)
        })
    }

    /// Draws `picture` pixel for pixel, with its middle at `centre`.
    pub fn draw_unscaled(&mut self, picture: &Rc<Picture>, centre: Point, is_mirrored: bool) {
        let corner = centre - picture.size() * 0.5;
        self.draw_image(
            picture,
            picture.bounds(),
            Rect::at(
                Point::new(corner.x.round(), corner.y.round()),
                picture.size(),
            ),
            is_mirrored,
        );
    }

    /// Draws `icon` in a square of `side`. Icons that point are mirrored along with the layout.
    pub fn draw_icon(&mut self, icon: Icon, centre: Point, side: f32, color: Color) {
        let picture = self.path_picture(
            icon.path(),
            24.0,
            Rect::around(centre, Point::new(side, side)),
            Some(side / 12.0),
            color,
        );
        self.draw_unscaled(
            &picture,
            centre,
            self.is_mirrored && matches!(icon, Icon::Left | Icon::Right | Icon::Door),
        );
    }

    /// Fills `rect` with rounded corners: four quarters of a disc, and three rectangles.
    pub fn fill_rounded(&mut self, rect: Rect, radius: f32, color: Color) {
        let rect = rect.rounded();
        let r = radius.min(rect.w / 2.0).min(rect.h / 2.0).floor().max(0.0);
        let disc = self.path_picture(
            CIRCLE,
            24.0,
            Rect::new(0.0, 0.0, 2.0 * r, 2.0 * r),
            None,
            color,
        );
        for (right, bottom) in [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)] {
            let to = Rect::new(
                rect.x + right * (rect.w - r),
                rect.y + bottom * (rect.h - r),
                r,
                r,
            );
            self.draw_image(&disc, Rect::new(right * r, bottom * r, r, r), to, false);
        }
        self.fill(Rect::new(rect.x + r, rect.y, rect.w - 2.0 * r, r), color);
        self.fill(
            Rect::new(rect.x, rect.y + r, rect.w, rect.h - 2.0 * r),
            color,
        );
        self.fill(
            Rect::new(rect.x + r, rect.bottom() - r, rect.w - 2.0 * r, r),
            color,
        );
    }

    /// Fills `rect`, with corners as round as the theme says.
    pub fn draw_panel(&mut self, rect: Rect, color: Color) {
        self.fill_rounded(rect, self.theme.corner * self.unit, color);
    }

    /// Lays `text` out to fit `text_box`, ready to be measured and drawn.
    pub fn text_block(
        &mut self,
        text: &Text<'_>,
        text_box: TextBox,
        color: Color,
    ) -> Rc<TextBlock> {
        self.cached_block(text, text_box, color, 0.0)
    }

    /// Lays `text` out with an outline, which keeps it legible on any background.
    pub fn outlined_block(
        &mut self,
        text: &Text<'_>,
        text_box: TextBox,
        color: Color,
    ) -> Rc<TextBlock> {
        self.cached_block(text, text_box, color, (text_box.size / 8.5).clamp(1.5, 9.0))
    }

    /// Lays `text` out with an outline that is `outline` pixels wide, or takes it from the cache.
    fn cached_block(
        &mut self,
        text: &Text<'_>,
        text_box: TextBox,
        color: Color,
        outline: f32,
    ) -> Rc<TextBlock> {
        // Emphasis takes the accent only if that is as light or dark as the text. Otherwise it
        // would not show, as on a button of the accent or on light scenery.
        let is_light = color.contrast() != Color::WHITE;
        let is_accent_light = self.theme.accent.contrast() != Color::WHITE;
        let ink = Ink {
            color,
            emphasis: if is_light == is_accent_light {
                self.theme.accent
            } else {
                color
            },
            outline,
        };
        let numbers = [
            text_box.size,
            text_box.min_size,
            text_box.preferred.x,
            text_box.preferred.y,
            text_box.largest.x,
            text_box.largest.y,
            outline,
        ];
        let key = (
            &text.string,
            &text.marks,
            text.language.as_str(),
            numbers.map(f32::to_bits),
            text_box.align,
            color,
            ink.emphasis,
            text.subject,
        );
        let RenderCache {
            blocks, typesetter, ..
        } = self.cache;
        let make = || {
            let layout = text_box.lay_out(typesetter, text);
            Rc::new(TextBlock {
                overflows: text_box.is_overflowed_by(&layout),
                layout,
                ink,
                subject: text.subject,
                painted: OnceCell::new(),
            })
        };
        Rc::clone(blocks.get_or_make(hash_of(key), make))
    }

    /// Returns a block for a `layout` that was made elsewhere. `key` must change when its text
    /// does.
    pub fn block_from_layout(
        &mut self,
        key: impl Hash,
        layout: Layout,
        color: Color,
    ) -> Rc<TextBlock> {
        let (key, ink) = (
            hash_of((key, layout.font_size.to_bits(), layout.indent.to_bits())),
            Ink {
                color,
                emphasis: color,
                outline: 0.0,
            },
        );
        let make = || {
            Rc::new(TextBlock {
                layout,
                ink,
                subject: None,
                overflows: false,
                painted: OnceCell::new(),
            })
        };
        Rc::clone(self.cache.blocks.get_or_make(key, make))
    }

    /// Draws `block` with its top left corner at `at`. One of the game's texts is recorded in
    /// `texts`, even if it is out of view.
    pub fn draw_text(&mut self, block: &TextBlock, at: Point) {
        let whole = Rect::at(at, block.size());
        self.texts.extend(block.subject.map(|subject| Shown {
            subject,
            rect: whole.intersection(self.clip),
            whole,
            overflows: block.overflows,
            missing: block.layout.missing.clone(),
        }));
        if whole
            .inset(-block.layout.font_size)
            .intersection(self.clip)
            .h
            <= 0.0
        {
            return;
        }
        let (picture, offset) = block.painted.get_or_init(|| {
            let (pixels, offset) = text::paint(&block.layout, block.ink, &mut self.cache.glyphs);
            (Picture::new(pixels, false), offset)
        });
        let corner = Point::new(at.x.round(), at.y.round()) + *offset;
        self.draw_picture(picture, Rect::at(corner, picture.size()));
    }

    /// Draws `block` with its middle at `centre`.
    pub fn draw_text_centred(&mut self, block: &TextBlock, centre: Point) {
        self.draw_text(block, centre - block.size() * 0.5);
    }

    /// Draws `block` at the side of `rect` where reading starts, centred vertically.
    pub fn draw_text_leading(&mut self, block: &TextBlock, rect: Rect) {
        let place = Rect::at(
            Point::new(rect.x, rect.centre().y - block.size().y / 2.0),
            block.size(),
        );
        self.draw_text(block, self.mirror(place, rect).origin());
    }

    /// Returns `rect` flipped across the middle of `within` in a right-to-left language, and
    /// unchanged in any other.
    pub fn mirror(&self, rect: Rect, within: Rect) -> Rect {
        if self.is_mirrored {
            Rect {
                x: within.x + within.right() - rect.right(),
                ..rect
            }
        } else {
            rect
        }
    }

    /// Makes `rect` a region that stands for `press`. Returns whether it has the focus.
    pub fn add_region(&mut self, rect: Rect, press: Press) -> bool {
        self.regions.push(HitRegion {
            rect,
            clip: self.clip,
            shape: None,
            press,
        });
        self.focus == Some(press)
    }

    /// Adds a region and fills it with `background`, or with the accent if it has the focus.
    /// Returns the colour for its text or icon.
    pub fn draw_button(&mut self, rect: Rect, press: Press, background: Color) -> Color {
        let has_focus = self.add_region(rect, press);
        self.draw_panel(
            rect,
            if has_focus {
                self.theme.accent
            } else {
                background
            },
        );
        self.text_color_for(press)
    }

    /// Returns the colour for text on the button of `press`, which depends on the focus.
    pub fn text_color_for(&self, press: Press) -> Color {
        if self.focus == Some(press) {
            self.theme.accent.contrast()
        } else {
            self.theme.text
        }
    }

    /// Returns the colour for text of lesser importance.
    pub fn muted_color(&self) -> Color {
        self.theme.text.mix(self.theme.panel, 0.3)
    }

    /// Disables the regions and scrolling of all that is drawn so far. A press outside the regions
    /// that are added afterwards then stands for `press`.
    pub fn make_modal(&mut self, press: Press) {
        (self.regions, self.scroll_area) = (Vec::new(), None);
        self.add_region(self.window, press);
    }

    /// Runs `draw` with the clip narrowed to `rect`.
    pub fn clipped<T>(&mut self, rect: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.clip;
        self.clip = rect.rounded().intersection(outer);
        self.draws.push(Draw::Clip(self.clip));
        let result = draw(self);
        self.clip = outer;
        self.draws.push(Draw::Clip(outer));
        result
    }

    /// Shows content of `height` in `rect`, with a scroll bar beside it if it does not fit. `draw`
    /// is given the y of the content's top.
    pub fn scrollable(
        &mut self,
        id: ScrollId,
        rect: Rect,
        height: f32,
        draw: impl FnOnce(&mut Self, f32),
    ) {
        let max_offset = height - rect.h;
        if max_offset < 1.0 {
            return draw(self, rect.y);
        }
        let offset = self.scroll_offsets.entry(id).or_default();
        *offset = offset.clamp(0.0, max_offset);
        let (offset, unit) = (*offset, self.unit);
        self.clipped(
            Rect {
                x: self.clip.x,
                w: self.clip.w,
                ..rect
            },
            |painter| draw(painter, rect.y - offset),
        );
        let track = self.mirror(
            Rect::new(rect.right() + 5.0 * unit, rect.y, 6.0 * unit, rect.h),
            rect,
        );
        let length = (rect.h * rect.h / height).max(24.0 * unit).min(rect.h);
        self.fill_rounded(track, track.w, self.theme.text.with_alpha(36));
        self.fill_rounded(
            Rect {
                y: rect.y + (rect.h - length) * offset / max_offset,
                h: length,
                ..track
            },
            track.w,
            self.theme.accent,
        );
        self.add_region(
            Rect {
                x: track.x - 5.0 * unit,
                w: 16.0 * unit,
                ..track
            },
            Press::ScrollBar,
        );
        self.scroll_area = Some(ScrollArea {
            id,
            rect,
            max_offset,
        });
    }
}
