//! The parts of a frame that take input: regions that can be pressed, buttons and scrolling.
//!
//! A *region* is an area of the frame, with a `Press` that says what pressing it means. The one
//! that has the *focus* is highlighted in the theme's accent colour.

use super::Painter;
use crate::color::Color;
use crate::geometry::Rect;
use crate::ui::region::{HitRegion, Press, ScrollArea, ScrollId};

impl Painter<'_> {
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
            self.theme.accent.contrasting()
        } else {
            self.theme.text
        }
    }

    /// Disables the regions and scrolling of all that is drawn so far. A press outside the regions
    /// that are added afterwards then stands for `press`.
    pub fn make_modal(&mut self, press: Press) {
        (self.regions, self.scroll_area) = (Vec::new(), None);
        self.add_region(self.window, press);
    }

    /// Shows content of `height` in `rect`, with a scroll bar beside it if it does not fit. `draw`
    /// is given the y of the content's top. The scroll position is remembered under `id`.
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
