//! Draws a room's background, or a placeholder if it has none, and its walk-behinds. A walk-behind
//! is a part of the background, such as a pillar, that characters can pass behind.
//!
//! A *close-up* is a room that is shown over the dimmed scene, such as a keypad.

use std::rc::Rc;

use image::{RgbaImage, imageops};

use super::room_painter::{RoomPainter, SpriteFrame};
use crate::color::Color;
use crate::game::{HORIZON, Id, WalkBehind};
use crate::geometry::{Point, Rect};
use crate::ui::draw::Picture;
use crate::ui::shapes;

impl RoomPainter<'_, '_> {
    /// Returns the room's background, if it has one that can be read.
    pub(super) fn background_picture(&mut self) -> Option<Rc<Picture>> {
        self.painter.game_image(self.room.background.as_deref()?)
    }

    /// Draws the background over `far_layers`: distant scenery, each with its rectangle in the
    /// window, which shows through the background's transparent parts.
    pub(super) fn draw_background(&mut self, far_layers: Vec<(SpriteFrame, Rect)>) {
        let (whole, picture) = (
            self.to_window_rect(Rect::at(Point::default(), self.room.size)),
            self.background_picture(),
        );
        let is_covered = picture.as_ref().is_none_or(|picture| picture.is_opaque)
            && whole.rounded().intersection(self.screen) == self.screen;
        if self.room.is_closeup {
            self.scene_layout.closeup = Some(whole);
        } else if !is_covered {
            self.painter.fill(self.screen, Color::BLACK);
        }
        if picture.is_none() {
            self.draw_placeholder_room(whole);
        }
        for (sprite_frame, rect) in &far_layers {
            self.draw_sprite(sprite_frame, *rect);
        }
        if let Some(picture) = picture {
            self.painter.draw_picture(&picture, whole);
        }
    }

    /// Draws a plain wall and floor over `whole`, the room's rectangle in the window, or a plain
    /// sheet for a close-up. The wall has the room's name on it, unless the room has labels (texts
    /// in the scene), which need that space.
    pub(super) fn draw_placeholder_room(&mut self, whole: Rect) {
        const WALLS: [u32; 5] = [0x3c4863, 0x3d5a52, 0x5a4559, 0x5e5142, 0x39566a];
        let wall = Color::rgb(WALLS[self.id.index() % WALLS.len()]);
        if self.room.is_closeup {
            let default_sheet =
                Rect::centred_on(whole.centre(), Point::new(whole.w * 0.62, whole.h * 0.74));
            let sheet = if self.room.size == self.game.size {
                default_sheet
            } else {
                whole
            };
            self.scene_layout.closeup = Some(sheet);
            return self.painter.fill_rounded(sheet, whole.h / 40.0, wall);
        }
        let floor = Rect {
            y: whole.y + whole.h * HORIZON,
            h: whole.h * (1.0 - HORIZON),
            ..whole
        };
        self.painter.fill(
            Rect {
                h: whole.h * HORIZON,
                ..whole
            },
            wall,
        );
        self.painter.fill(floor, wall.mix(Color::BLACK, 0.35));
        self.painter.fill(
            Rect {
                h: whole.h / 90.0,
                ..floor
            },
            wall.mix(Color::BLACK, 0.55),
        );
        let has_labels = self
            .room
            .objects
            .iter()
            .any(|&object| self.game.objects[object].label.is_some());
        if has_labels {
            return;
        }
        let sign = Rect::new(
            self.screen.x + self.screen.w * 0.25,
            self.screen.y + self.screen.h * 0.08,
            self.screen.w * 0.5,
            self.screen.h * 0.08,
        );
        self.draw_caption(
            &self.text(self.room.name),
            sign,
            self.screen.h * 0.045,
            wall.mix(Color::WHITE, 0.45),
        );
    }

    /// Draws the part of the background within `behind` again, over what has been drawn so far.
    pub(super) fn draw_walk_behind(&mut self, behind: &WalkBehind) {
        let Some(background) = self.background_picture() else {
            return;
        };
        let bounds = behind
            .area
            .bounds()
            .rounded()
            .intersection(Rect::at(Point::default(), self.room.size));
        let (across, down) = (
            background.size().x / self.room.size.x,
            background.size().y / self.room.size.y,
        );
        let in_image = |point: Point| Point::new(point.x * across, point.y * down);
        let part = Rect::at(in_image(bounds.origin()), in_image(bounds.size()))
            .rounded()
            .intersection(background.bounds());
        let path = shapes::polygon_path(
            behind
                .area
                .corners()
                .iter()
                .map(|&corner| in_image(corner) - part.origin()),
        );
        let cut = || {
            let mut cut: RgbaImage = imageops::crop_imm(
                &background.pixels,
                part.x as u32,
                part.y as u32,
                part.w as u32,
                part.h as u32,
            )
            .to_image();
            for (pixel, inside) in
                cut.pixels_mut()
                    .zip(shapes::coverage(&path, part.size(), 1.0, None))
            {
                pixel[3] = if background.is_crisp {
                    pixel[3] * u8::from(inside > 127)
                } else {
                    pixel[3].min(inside)
                };
            }
            cut
        };
        let picture = self.painter.cached_picture(
            (background.serial, &path, part.x as u32, part.y as u32),
            background.is_crisp,
            cut,
        );
        let rect = self.to_window_rect(bounds);
        self.painter.draw_picture(&picture, rect);
    }
}
