//! Draws a room's objects: a sprite, a placeholder box for one with no art, or a label. A label is
//! translated text that is written on the scene, such as a shop's sign.

use super::room_painter::{RoomPainter, SpriteFrame};
use crate::color::Color;
use crate::game::{Align, Facing, ObjectId, Vertical};
use crate::geometry::{Point, Polygon, Rect};
use crate::sim::Target;
use crate::ui::fit::TextBox;

impl RoomPainter<'_, '_> {
    /// Returns the depth of the object `id`, and its current sprite with its place in the window.
    /// What has a greater depth is drawn in front. It is the y of the object's bottom edge, unless
    /// the author gave another.
    pub(super) fn object_sprite(&mut self, id: ObjectId) -> (f32, Option<(SpriteFrame, Rect)>) {
        let (object, look) = (
            &self.game.objects[id],
            self.state.story.look_of(self.game, id),
        );
        let resting = (look.animation, None);
        let animations = [
            self.active_gesture(self.state.stage.gestures.get(&id))
                .unwrap_or(resting),
            resting,
        ];
        let sprite_frame = look.sprite.and_then(|sprite| {
            self.current_frame(sprite, &animations, Facing::Right, Facing::Right)
        });
        let drawn = sprite_frame
            .map(|sprite_frame| (Rect::at(look.at, sprite_frame.from.size()), sprite_frame));
        let label = object.label.as_ref().map(|label| label.bounds);
        let bounds = drawn
            .as_ref()
            .map(|&(rect, _)| rect)
            .or(object.placeholder)
            .or(label)
            .or(object.area.as_ref().map(Polygon::bounds));
        let depth = object.depth.unwrap_or_else(|| match label {
            Some(label) => self.depth_of_label(label),
            None => bounds.unwrap_or_default().bottom(),
        });
        (
            depth,
            drawn.map(|(rect, sprite_frame)| (sprite_frame, self.to_window_rect(rect))),
        )
    }

    /// Returns the depth for a label with the bounds `label`: just in front of the objects that it
    /// is written on.
    fn depth_of_label(&mut self, label: Rect) -> f32 {
        let drawn = self
            .room
            .objects
            .iter()
            .filter(|&&id| self.game.objects[id].label.is_none());
        let under =
            drawn
                .collect::<Vec<_>>()
                .into_iter()
                .filter_map(|&id| match self.object_sprite(id) {
                    (depth, Some((_, rect)))
                        if rect.contains(self.to_window_rect(label).centre()) =>
                    {
                        Some(depth + 0.5)
                    }
                    (depth, _)
                        if self.game.objects[id]
                            .placeholder
                            .is_some_and(|rect| rect.contains(label.centre())) =>
                    {
                        Some(depth + 0.5)
                    }
                    _ => None,
                });
        under.fold(label.bottom(), f32::max)
    }

    /// Draws the object `id`, and makes it pressable unless it is a label.
    pub(super) fn draw_object(
        &mut self,
        id: ObjectId,
        sprite_in_window: Option<(SpriteFrame, Rect)>,
    ) {
        let object = &self.game.objects[id];
        if let Some(label) = &object.label {
            let (text, rect) = (self.text(label.line), self.to_window_rect(label.bounds));
            let block = self.painter.text_block(
                &text,
                TextBox::label(label, self.scale, self.painter.view.settings.zoom()),
                label.color,
            );
            let spare = rect.size() - block.size();
            let across = match (label.align, text.is_right_to_left()) {
                (Align::Center, _) => 0.5,
                (Align::Left, _) | (Align::Start, false) | (Align::End, true) => 0.0,
                (Align::Right, _) | (Align::Start, true) | (Align::End, false) => 1.0,
            };
            let down = match label.vertical {
                Vertical::Top => 0.0,
                Vertical::Middle => 0.5,
                Vertical::Bottom => 1.0,
            };
            return self.painter.draw_text(
                &block,
                rect.origin() + Point::new(spare.x * across, spare.y * down),
            );
        }
        let placeholder = object.placeholder.map(|rect| self.to_window_rect(rect));
        if let (Some(rect), Some(name)) = (placeholder, object.name) {
            let (line, radius) = ((self.screen.h / 360.0).max(1.0), self.screen.h / 70.0);
            self.painter
                .fill_rounded(rect, radius, Color::rgb(0xb9b2a4));
            self.painter.fill_rounded(
                rect.inset(line),
                radius - line,
                Color::rgb(if object.is_exit { 0x1d1b26 } else { 0x6d6152 }),
            );
            self.draw_caption(
                &self.text(name),
                rect.inset(3.0 * line),
                self.screen.h / 30.0,
                Color::WHITE,
            );
        }
        if let Some((sprite_frame, rect)) = &sprite_in_window {
            self.draw_sprite(sprite_frame, *rect);
            let (project, sprite) = (
                self.painter.view.project,
                self.state.story.look_of(self.game, id).sprite,
            );
            if sprite.is_some_and(|sprite| project.has_variants(&sprite.image)) {
                self.scene_layout.signs.push(*rect);
            }
        }
        self.add_hotspot(
            Target::Object(id),
            object.area.as_ref(),
            sprite_in_window,
            placeholder,
        );
    }
}
