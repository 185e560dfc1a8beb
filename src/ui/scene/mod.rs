//! Draws the room or close-up on screen: its background, and then its layers, objects and
//! characters from back to front. A close-up is a room that is shown over the dimmed scene.

mod backdrop;
mod camera;
mod characters;
mod objects;
mod room_painter;

use self::room_painter::{RoomPainter, SpriteFrame};
use super::painter::Painter;
use crate::color::Color;
use crate::game::{CharacterId, Facing, ObjectId, WalkBehind};
use crate::geometry::Rect;
use crate::sim::{Facts, State};

pub(super) use self::camera::{to_room, to_window};
pub(super) use self::room_painter::SceneLayout;

/// Draws the scene of `state` so that it fills `screen`, and returns where its things are.
pub(super) fn draw(painter: &mut Painter<'_>, state: &State, screen: Rect) -> SceneLayout {
    painter.clipped(screen, |painter| {
        let mut scene_layout = RoomPainter::new(painter, state, state.story.room(), screen).draw();
        if let Some(closeup) = state.story.closeup {
            painter.fill(screen, Color::BLACK.with_alpha(170));
            scene_layout = RoomPainter::new(painter, state, closeup, screen).draw();
        }
        let darkness = state.stage.fade.at(state.stage.tick);
        painter.fill(screen, Color::BLACK.with_alpha((darkness * 255.0) as u8));
        scene_layout
    })
}

/// Something in a room that is sorted by *depth* before it is drawn. That is the y at which it
/// stands, and a greater one is in front. Rectangles are in the window.
enum Drawable<'a> {
    /// Scenery that cannot be clicked, and that may scroll at its own speed (its *parallax*).
    Layer(SpriteFrame, Rect),
    /// A part of the background that is drawn again, to hide whoever is behind it.
    WalkBehind(&'a WalkBehind),
    /// An object, with its sprite if it has one.
    Object(ObjectId, Option<(SpriteFrame, Rect)>),
    Character(CharacterId),
}

impl RoomPainter<'_, '_> {
    /// Draws the background, and then everything else in order of depth.
    fn draw(mut self) -> SceneLayout {
        let (story, room) = (&self.state.story, self.room);
        let mut drawables: Vec<(f32, Drawable<'_>)> = Vec::new();
        let mut far_layers = Vec::new();
        for layer in &room.layers {
            let Some(sprite_frame) = self.current_frame(
                &layer.sprite,
                &[("idle", None)],
                Facing::Right,
                Facing::Right,
            ) else {
                continue;
            };
            let rect = self.to_window_rect(Rect::at(
                layer.at + self.camera * (1.0 - layer.parallax),
                sprite_frame.from.size(),
            ));
            // A layer with no depth is sorted by its parallax: a slow one is behind the
            // background, and a fast one in front of everything.
            match layer.depth {
                None if layer.parallax < 1.0 => far_layers.push((sprite_frame, rect)),
                None if layer.parallax > 1.0 => {
                    drawables.push((f32::MAX, Drawable::Layer(sprite_frame, rect)))
                }
                depth => drawables.push((
                    depth.unwrap_or(f32::MIN),
                    Drawable::Layer(sprite_frame, rect),
                )),
            }
        }
        self.draw_background(far_layers);
        drawables.extend(
            room.walk_behinds
                .iter()
                .map(|behind| (behind.depth, Drawable::WalkBehind(behind))),
        );
        let objects = room
            .objects
            .iter()
            .filter(|&&id| story.is_shown(id) && self.game.objects[id].character.is_none());
        for &id in objects.collect::<Vec<_>>() {
            let (depth, sprite) = self.object_sprite(id);
            drawables.push((depth, Drawable::Object(id, sprite)));
        }
        let present = story.characters_in(self.game, self.id).into_iter();
        drawables.extend(present.map(|who| (self.depth_of(who), Drawable::Character(who))));
        drawables.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        for (_, drawable) in drawables {
            match drawable {
                Drawable::Layer(sprite_frame, rect) => self.draw_sprite(&sprite_frame, rect),
                Drawable::WalkBehind(behind) => self.draw_walk_behind(behind),
                Drawable::Object(id, sprite_in_window) => self.draw_object(id, sprite_in_window),
                Drawable::Character(who) => self.draw_character(who),
            }
        }
        self.scene_layout
    }
}
