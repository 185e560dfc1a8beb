//! Lays text out and draws it. A text is first made into a block, which can be measured, and the
//! block is then drawn.

use std::cell::OnceCell;
use std::hash::Hash;
use std::rc::Rc;

use super::{Painter, ShownText};
use crate::color::Color;
use crate::geometry::{Point, Rect};
use crate::text::{self, Layout, PaintStyle, Text};
use crate::ui::draw::Picture;
use crate::ui::fit::TextBox;
use crate::ui::render_cache::{RenderCache, TextBlock, hash_of};

impl Painter<'_> {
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
        // Emphasised words take the theme's accent colour only if that is as light or dark as the
        // text. Otherwise it would not show, as on a button of the accent or on light scenery.
        let is_light = color.contrasting() != Color::WHITE;
        let is_accent_light = self.theme.accent.contrasting() != Color::WHITE;
        let style = PaintStyle {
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
            style.emphasis,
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
                style,
                subject: text.subject,
                painted: OnceCell::new(),
            })
        };
        Rc::clone(blocks.get_or_make(hash_of(key), make))
    }

    /// Returns a block for a `layout` that was made elsewhere. The block is cached under `key`,
    /// which must change when its text does.
    pub fn block_from_layout(
        &mut self,
        key: impl Hash,
        layout: Layout,
        color: Color,
    ) -> Rc<TextBlock> {
        let (key, style) = (
            hash_of((key, layout.font_size.to_bits(), layout.indent.to_bits())),
            PaintStyle {
                color,
                emphasis: color,
                outline: 0.0,
            },
        );
        let make = || {
            Rc::new(TextBlock {
                layout,
                style,
                subject: None,
                overflows: false,
                painted: OnceCell::new(),
            })
        };
        Rc::clone(self.cache.blocks.get_or_make(key, make))
    }

    /// Draws `block` with its top left corner at `at`. If it is a text that can be translated, its
    /// position is recorded in `texts` for translator mode and screenshots, even if it is out of
    /// view.
    pub fn draw_text(&mut self, block: &TextBlock, at: Point) {
        let whole = Rect::at(at, block.size());
        self.texts.extend(block.subject.map(|subject| ShownText {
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
            let (pixels, offset) = text::paint(&block.layout, block.style, &mut self.cache.glyphs);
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
}
