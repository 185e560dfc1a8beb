//! [`Painter`] builds one frame: its draw list, the regions that can be pressed, and a record of
//! the game's texts in it. All positions are in physical pixels of the window.
//!
//! This file has pictures and plain shapes. `text` adds text, and `controls` buttons and scrolling.

mod controls;
mod text;

use std::hash::Hash;
use std::rc::Rc;

use foldhash::HashMap;
use image::RgbaImage;

use super::draw::{Draw, Picture};
use super::fit::Sizes;
use super::region::{HitRegion, Press, ScrollArea, ScrollId};
use super::render_cache::{RenderCache, hash_of};
use super::shapes::{self, CIRCLE, Icon};
use super::view::View;
use crate::color::Color;
use crate::game::Theme;
use crate::geometry::{Point, Rect};
use crate::project::TextRef;

/// A record of where a frame drew one of the game's texts, and whether it fitted.
#[derive(Clone, Debug)]
pub struct ShownText {
    /// Which text it is: a line of the game, or one of the engine's own texts.
    pub subject: TextRef,
    /// The part of it that is in view, which may be empty.
    pub rect: Rect,
    /// All of it, including what is clipped or scrolled out of view.
    pub whole: Rect,
    /// Whether it has to scroll, or has shrunk too far to read in comfort.
    pub overflows: bool,
    /// The letters that no font has.
    pub missing: Vec<char>,
}

/// One frame that is being built, with the sizes and theme to draw it in.
pub(super) struct Painter<'a> {
    /// The running game, as the interface reads it.
    pub view: &'a View<'a>,
    pub theme: &'a Theme,
    /// The images and laid-out texts that are kept from frame to frame.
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
    pub texts: Vec<ShownText>,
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
    /// uses a smaller copy of the picture. `is_mirrored` swaps left and right.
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

    /// Returns the image file `name`, or the version of it for the player's language if the game
    /// has one. `None` if it cannot be read.
    pub fn game_image(&mut self, name: &str) -> Option<Rc<Picture>> {
        let View {
            project, language, ..
        } = self.view;
        let name = project.variant(name, *language);
        self.cache
            .images
            .get(&project.assets, name, project.game.pixel_art)
    }

    /// Returns the picture for `key`, and calls `make` only if it is not in the cache. `is_crisp`
    /// gives it hard edges when it is enlarged, as pixel art has.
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
            Rect::centred_on(centre, Point::new(side, side)),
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

    /// Returns the colour for text of lesser importance.
    pub fn muted_color(&self) -> Color {
        self.theme.text.mix(self.theme.panel, 0.3)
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
}
