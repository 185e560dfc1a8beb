//! Objects, their placeholders, and labels.

use super::{Cell, Piece, Scene};
use crate::color::Color;
use crate::game::{Align, Facing, ObjectId, Vertical};
use crate::geometry::{Point, Polygon, Rect};
use crate::sim::Target;
use crate::ui::fit::TextBox;

impl<'a> Scene<'_, 'a> {
    pub(super) fn object_piece(&mut self, id: ObjectId) -> (f32, Piece<'a>) {
        let (object, look) = (
            &self.game.objects[id],
            self.state.story.look_of(self.game, id),
        );
        let usual = (look.animation, None);
        let animations = [
            self.playing(self.state.stage.gestures.get(&id))
                .unwrap_or(usual),
            usual,
        ];
        let cell = look
            .sprite
            .and_then(|sprite| self.cell(sprite, &animations, Facing::Right, Facing::Right));
        let drawn = cell.map(|cell| (Rect::at(look.at, cell.from.size()), cell));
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
            Piece::Object(id, drawn.map(|(rect, cell)| (cell, self.place(rect)))),
        )
    }

    /// A label is written on whatever is under it.
    pub(super) fn depth_of_label(&mut self, label: Rect) -> f32 {
        let drawn = self
            .room
            .objects
            .iter()
            .filter(|&&id| self.game.objects[id].label.is_none());
        let under =
            drawn
                .collect::<Vec<_>>()
                .into_iter()
                .filter_map(|&id| match self.object_piece(id) {
                    (depth, Piece::Object(_, Some((_, rect))))
                        if rect.contains(self.place(label).centre()) =>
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

    pub(super) fn object(&mut self, id: ObjectId, art: Option<(Cell, Rect)>) {
        let object = &self.game.objects[id];
        if let Some(label) = &object.label {
            let (text, rect) = (self.text(label.line), self.place(label.bounds));
            let block = self.painter.block(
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
            return self.painter.put(
                &block,
                rect.origin() + Point::new(spare.x * across, spare.y * down),
            );
        }
        let boxed = object.placeholder.map(|rect| self.place(rect));
        if let (Some(rect), Some(name)) = (boxed, object.name) {
            let (line, radius) = ((self.screen.h / 360.0).max(1.0), self.screen.h / 70.0);
            self.painter.rounded(rect, radius, Color::rgb(0xb9b2a4));
            self.painter.rounded(
                rect.inset(line),
                radius - line,
                Color::rgb(if object.is_exit { 0x1d1b26 } else { 0x6d6152 }),
            );
            self.caption(
                &self.text(name),
                rect.inset(3.0 * line),
                self.screen.h / 30.0,
                Color::WHITE,
            );
        }
        if let Some((cell, rect)) = &art {
            self.put(cell, *rect);
            let (project, sprite) = (
                self.painter.view.project,
                self.state.story.look_of(self.game, id).sprite,
            );
            if sprite.is_some_and(|sprite| project.is_lettered(&sprite.image)) {
                self.placed.signs.push(*rect);
            }
        }
        self.hotspot(Target::Object(id), object.area.as_ref(), art, boxed);
    }
}
