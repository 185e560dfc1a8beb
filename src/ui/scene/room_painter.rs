//! [`RoomPainter`]: what the drawing of backgrounds, objects and characters has in common. That is
//! the camera, sprite frames and hotspots.
//!
//! A *hotspot* is the area of an object or a character that can be pressed. A *close-up* is a room
//! that is shown over the dimmed scene, such as a keypad.

use std::rc::Rc;

use super::camera::camera;
use crate::color::Color;
use crate::game::{Align, CharacterId, Facing, Game, LineRef, Room, RoomId, Sprite};
use crate::geometry::{Point, Polygon, Rect};
use crate::sim::{Gesture, State, Target};
use crate::text::Text;
use crate::ui::draw::Picture;
use crate::ui::fit::TextBox;
use crate::ui::painter::Painter;
use crate::ui::region::{HitRegion, HitShape, Press};

/// Where the things of a scene were drawn, in pixels of the window.
#[derive(Default)]
pub(in crate::ui) struct SceneLayout {
    /// The regions of the objects and characters that can be pressed, from back to front.
    pub hotspots: Vec<HitRegion>,
    /// The bounds of each character in view.
    pub characters: Vec<(CharacterId, Rect)>,
    /// The bounds of the objects whose pictures have writing on them. Speech avoids these.
    pub signs: Vec<Rect>,
    /// The bounds of the close-up, if one is open.
    pub closeup: Option<Rect>,
}

/// One frame of a sprite's animation.
pub(super) struct SpriteFrame {
    /// The whole sprite sheet.
    pub picture: Rc<Picture>,
    /// The frame's part of the sheet.
    pub from: Rect,
    /// Whether left and right are swapped, so that the art faces the other way.
    pub is_mirrored: bool,
}

/// Draws one room or close-up, and records where its things are.
pub(super) struct RoomPainter<'p, 'a> {
    pub painter: &'p mut Painter<'a>,
    pub game: &'a Game,
    /// The state to draw. For a save's thumbnail, this is not the state of the running game.
    pub state: &'p State,
    /// The id of `room`.
    pub id: RoomId,
    pub room: &'a Room,
    /// The part of the window to fill.
    pub screen: Rect,
    /// The point of the room that is at the top left of `screen`.
    pub camera: Point,
    /// Pixels of the window to each pixel of the room.
    pub scale: f32,
    /// Where the things that are drawn so far have been put.
    pub scene_layout: SceneLayout,
}

impl<'p, 'a> RoomPainter<'p, 'a> {
    /// Prepares to draw the room `id` of `state` in `screen`.
    pub fn new(painter: &'p mut Painter<'a>, state: &'p State, id: RoomId, screen: Rect) -> Self {
        let game = painter.view.game();
        let (room, camera, scale) = (
            &game.rooms[id],
            camera(game, state, id),
            screen.w / game.size.x,
        );
        Self {
            painter,
            game,
            state,
            id,
            room,
            screen,
            camera,
            scale,
            scene_layout: SceneLayout::default(),
        }
    }

    /// Converts a rectangle of the room to one of the window. Pixel art is snapped to the grid of
    /// its own pixels.
    pub fn to_window_rect(&self, rect: Rect) -> Rect {
        let corner = rect.origin() - self.camera;
        let corner = if self.game.pixel_art {
            Point::new(corner.x.round(), corner.y.round())
        } else {
            corner
        };
        let corner = corner * self.scale + self.screen.origin();
        Rect::at(
            Point::new(corner.x.round(), corner.y.round()),
            rect.size() * self.scale,
        )
    }

    /// Draws `sprite_frame` over the part `rect` of the window.
    pub fn draw_sprite(&mut self, sprite_frame: &SpriteFrame, rect: Rect) {
        self.painter.draw_image(
            &sprite_frame.picture,
            sprite_frame.from,
            rect,
            sprite_frame.is_mirrored,
        );
    }

    /// Returns `line` in the player's language, with the variables of the state that is drawn.
    pub fn text(&self, line: LineRef) -> Text<'a> {
        self.painter
            .view
            .line_in(self.painter.view.language, self.state, line)
    }

    /// Draws `text` in the middle of `rect`, at `size` or as much smaller as it takes to fit.
    pub fn draw_caption(&mut self, text: &Text<'_>, rect: Rect, size: f32, color: Color) {
        let block = self.painter.text_block(
            text,
            TextBox::shrinking(size, rect.size(), Align::Center),
            color,
        );
        self.painter.draw_text_centred(&block, rect.centre());
    }

    /// Returns the current frame of the first of `animations` that `sprite` has, or else the
    /// sprite's first frame. Each animation is a name and the tick at which it began, or `None` if
    /// it loops with the clock. `facing` is the direction to show. `side` is left or right, for art
    /// that has no other directions.
    pub fn current_frame(
        &mut self,
        sprite: &Sprite,
        animations: &[(&str, Option<u64>)],
        facing: Facing,
        side: Facing,
    ) -> Option<SpriteFrame> {
        let picture = self.painter.game_image(&sprite.image)?;
        let found = animations
            .iter()
            .find_map(|&(name, start)| Some((sprite.animation(name, facing, side)?, start)));
        let (frame, is_mirrored) = found.map_or(
            (0, side == Facing::Left),
            |((animation, is_mirrored), start)| {
                self.painter.is_animated |= animation.frames.len() > 1;
                (
                    animation.frame_at(self.state.stage.tick.saturating_sub(start.unwrap_or(0))),
                    is_mirrored,
                )
            },
        );
        let [columns, rows] = sprite.grid;
        let size = Point::new(
            (picture.size().x / columns as f32).floor(),
            (picture.size().y / rows as f32).floor(),
        );
        let corner = Point::new(
            (frame % columns) as f32 * size.x,
            (frame / columns) as f32 * size.y,
        );
        Some(SpriteFrame {
            picture,
            from: Rect::at(corner, size),
            is_mirrored,
        })
    }

    /// Returns the name and starting tick of `gesture`, an animation that plays once, unless it has
    /// ended.
    pub fn active_gesture<'g>(
        &self,
        gesture: Option<&'g Gesture>,
    ) -> Option<(&'g str, Option<u64>)> {
        gesture
            .filter(|gesture| self.state.stage.tick < gesture.end)
            .map(|gesture| (gesture.name.as_str(), Some(gesture.start)))
    }

    /// Makes `target` pressable. The hotspot's shape is the first of these that is given: the
    /// polygon `area` of the room, the sprite's opaque pixels, the rectangle `plain` of the window.
    pub fn add_hotspot(
        &mut self,
        target: Target,
        area: Option<&Polygon>,
        sprite_in_window: Option<(SpriteFrame, Rect)>,
        plain: Option<Rect>,
    ) {
        let (rect, shape) = match (area, sprite_in_window, plain) {
            (Some(area), ..) => {
                let area =
                    area.map(|corner| (corner - self.camera) * self.scale + self.screen.origin());
                (area.bounds(), Some(HitShape::Polygon(area)))
            }
            (
                _,
                Some((
                    SpriteFrame {
                        picture,
                        from,
                        is_mirrored,
                    },
                    rect,
                )),
                _,
            ) => (
                rect,
                Some(HitShape::Pixels {
                    picture,
                    from,
                    is_mirrored,
                }),
            ),
            (.., Some(rect)) => (rect, None),
            _ => return,
        };
        self.scene_layout.hotspots.push(HitRegion {
            rect,
            clip: self.screen,
            shape,
            press: Press::Target(target),
        });
    }
}
