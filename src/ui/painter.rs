//! Builds one frame: its draw list, and the regions that answer the pointer and the keys.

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

/// All that is worth keeping from one frame to the next.
pub(super) struct RenderCache {
    pub typesetter: Typesetter,
    glyphs: Glyphs,
    pub images: ImageCache,
    blocks: FrameCache<u64, Rc<TextBlock>>,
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

    pub fn end_frame(&mut self, is_new_view: bool) {
        self.images.sweep(is_new_view);
        self.blocks.sweep(32);
        self.shapes.sweep(if is_new_view { 0 } else { 32 });
    }
}

/// A text that is laid out. It is painted only if it comes into view.
pub(super) struct TextBlock {
    layout: Layout,
    ink: Ink,
    subject: Option<Subject>,
    overflows: bool,
    painted: OnceCell<(Rc<Picture>, Point)>,
}

impl TextBlock {
    pub fn size(&self) -> Point {
        self.layout.size
    }
}

/// A text of the game, as a frame shows it.
#[derive(Clone, Debug)]
pub struct Shown {
    pub subject: Subject,
    /// The part of it that is in view, which may be none.
    pub rect: Rect,
    pub whole: Rect,
    /// Whether it has to scroll, or has shrunk too far.
    pub overflows: bool,
    /// The letters that no font has.
    pub missing: Vec<char>,
}

fn hash_of(value: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

pub(super) struct Painter<'a> {
    pub view: &'a View<'a>,
    pub theme: &'a Theme,
    pub cache: &'a mut RenderCache,
    pub window: Rect,
    /// What is being drawn in: the part of the window that the scene fills, and then all of it.
    pub screen: Rect,
    /// A pixel of a screen 720 high.
    pub unit: f32,
    pub sizes: Sizes,
    /// The least height of something to press.
    pub min_button_size: f32,
    pub is_mirrored: bool,
    /// What the pointer or the keys are on.
    pub focus: Option<Press>,
    pub scroll_offsets: &'a mut HashMap<ScrollId, f32>,
    pub clip: Rect,
    pub draws: Vec<Draw>,
    pub regions: Vec<HitRegion>,
    pub scroll_area: Option<ScrollArea>,
    pub texts: Vec<Shown>,
    /// Whether anything drawn has more than one frame.
    pub is_animated: bool,
}

impl Painter<'_> {
    pub fn fill(&mut self, rect: Rect, color: Color) {
        let rect = rect.rounded();
        if rect.w > 0.0 && rect.h > 0.0 && color.0[3] > 0 {
            self.draws.push(Draw::Fill { rect, color });
        }
    }

    /// Draws the part `from` of `picture`.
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

    /// The image file `name`, or its variant for the player's language.
    pub fn game_image(&mut self, name: &str) -> Option<Rc<Picture>> {
        let View {
            project, language, ..
        } = self.view;
        let name = project.variant(name, *language);
        self.cache
            .images
            .get(&project.assets, name, project.game.pixel_art)
    }

    /// A picture that `make` draws once for each `key`.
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

    /// A path that is `natural` units wide, drawn to fill `rect`.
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

    /// A box with the theme's corners.
    pub fn draw_panel(&mut self, rect: Rect, color: Color) {
        self.fill_rounded(rect, self.theme.corner * self.unit, color);
    }

    pub fn text_block(
        &mut self,
        text: &Text<'_>,
        text_box: TextBox,
        color: Color,
    ) -> Rc<TextBlock> {
        self.cached_block(text, text_box, color, 0.0)
    }

    /// Text that stays legible on any background.
    pub fn outlined_block(
        &mut self,
        text: &Text<'_>,
        text_box: TextBox,
        color: Color,
    ) -> Rc<TextBlock> {
        self.cached_block(text, text_box, color, (text_box.size / 8.5).clamp(1.5, 9.0))
    }

    fn cached_block(
        &mut self,
        text: &Text<'_>,
        text_box: TextBox,
        color: Color,
        outline: f32,
    ) -> Rc<TextBlock> {
        // On a background of the accent, and on light scenery, the accent would not show.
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

    /// A block for a `layout` that was made elsewhere, and is the same for as long as `key` is.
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

    /// Draws `block` with its top left corner at `at`.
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
        self.draw_image(
            picture,
            picture.bounds(),
            Rect::at(corner, picture.size()),
            false,
        );
    }

    pub fn draw_text_centred(&mut self, block: &TextBlock, centre: Point) {
        self.draw_text(block, centre - block.size() * 0.5);
    }

    /// Draws `block` at the side of `rect` where reading starts, halfway down.
    pub fn draw_text_leading(&mut self, block: &TextBlock, rect: Rect) {
        let place = Rect::at(
            Point::new(rect.x, rect.centre().y - block.size().y / 2.0),
            block.size(),
        );
        self.draw_text(block, self.mirror(place, rect).origin());
    }

    /// `rect` as it is in a left-to-right language, or across the middle of `within` in others.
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

    /// Makes `rect` answer with `press`, and tells whether it has the focus.
    pub fn add_region(&mut self, rect: Rect, press: Press) -> bool {
        self.regions.push(HitRegion {
            rect,
            clip: self.clip,
            shape: None,
            press,
        });
        self.focus == Some(press)
    }

    /// Something to press, on a `ground` or in the accent. Gives the colour for what is on it.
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

    pub fn text_color_for(&self, press: Press) -> Color {
        if self.focus == Some(press) {
            self.theme.accent.contrast()
        } else {
            self.theme.text
        }
    }

    pub fn muted_color(&self) -> Color {
        self.theme.text.mix(self.theme.panel, 0.3)
    }

    /// Covers all that is drawn so far, so that only what follows can be pressed.
    pub fn make_modal(&mut self, press: Press) {
        (self.regions, self.scroll_area) = (Vec::new(), None);
        self.add_region(self.window, press);
    }

    pub fn clipped<T>(&mut self, rect: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.clip;
        self.clip = rect.rounded().intersection(outer);
        self.draws.push(Draw::Clip(self.clip));
        let result = draw(self);
        self.clip = outer;
        self.draws.push(Draw::Clip(outer));
        result
    }

    /// Shows content of `height` in `rect`, with a scroll bar beside it if it does not fit.
    /// `draw` is given the y of the content's top.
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
