//! Draws the characters in a room, with a placeholder figure for one that has no sprite.

use super::room_painter::RoomPainter;
use crate::color::Color;
use crate::game::{Align, CharacterId, Facing, Id};
use crate::geometry::{Point, Rect};
use crate::sim::Target;
use crate::ui::fit::TextBox;
use crate::ui::shapes::FIGURE;

/// The height of the placeholder figure, as a share of the screen's height.
const FIGURE_HEIGHT: f32 = 0.3;

impl RoomPainter<'_, '_> {
    /// Returns where `who` stands in the room. In a close-up, that is where the close-up puts them.
    pub(super) fn feet_of(&self, who: CharacterId) -> Point {
        let declared = self
            .game
            .object_of(self.id, who)
            .filter(|_| self.room.is_closeup);
        declared.map_or(self.state.stage.actors[who.index()].at, |object| {
            self.game.objects[object].at
        })
    }

    /// Returns the depth that `who` is sorted by, which is the y of their feet. One who is still
    /// where the room put them may have been given another depth, such as behind a counter.
    pub(super) fn depth_of(&self, who: CharacterId) -> f32 {
        let (feet, declared) = (
            self.feet_of(who),
            self.game
                .object_of(self.id, who)
                .map(|id| &self.game.objects[id]),
        );
        declared
            .filter(|object| object.at == feet)
            .and_then(|object| object.depth)
            .unwrap_or(feet.y)
    }

    /// Draws `who`, and makes them pressable unless they are the player. One with no sprite but an
    /// area on the background is taken to be painted into it.
    pub(super) fn draw_character(&mut self, who: CharacterId) {
        let (character, actor, feet) = (
            &self.game.characters[who],
            &self.state.stage.actors[who.index()],
            self.feet_of(who),
        );
        let is_talking = self.state.speech().any(|said| said.speaker == who);
        let wanted = [
            self.active_gesture(actor.gesture.as_ref()),
            actor.is_walking().then_some(("walk", None)),
            is_talking.then_some(("talk", None)),
        ];
        let animations: Vec<_> = wanted
            .into_iter()
            .flatten()
            .chain([("idle", None)])
            .collect();
        let sprite_frame = character
            .sprite
            .as_ref()
            .and_then(|sprite| self.current_frame(sprite, &animations, actor.facing, actor.side));
        let declared = self
            .game
            .object_of(self.id, who)
            .map(|id| &self.game.objects[id])
            .filter(|object| object.at == feet);
        let area = declared.and_then(|object| object.area.as_ref());

        let figure = Point::new(24.0 / 64.0, 1.0) * (self.game.size.y * FIGURE_HEIGHT);
        let size = sprite_frame
            .as_ref()
            .map_or(figure, |sprite_frame| sprite_frame.from.size())
            * self.room.scale_at(feet.y);
        let mut rect = self.to_window_rect(Rect::standing(feet, size));
        // With no frames for walking, a bounce shows the steps.
        if actor.is_walking()
            && !character
                .sprite
                .as_ref()
                .is_some_and(|sprite| sprite.has_animation("walk"))
        {
            rect.y -= ((self.state.stage.tick % 20) as f32 * std::f32::consts::PI / 20.0).sin()
                * rect.h
                / 50.0;
        }
        match (
            &sprite_frame,
            area.filter(|_| self.room.background.is_some()),
        ) {
            (Some(sprite_frame), _) => self.draw_sprite(sprite_frame, rect),
            (None, Some(painted_in)) => rect = self.to_window_rect(painted_in.bounds()),
            (None, None) => {
                self.draw_placeholder_figure(who, rect, figure * self.scale, actor.side)
            }
        }
        self.scene_layout.characters.push((who, rect));
        if who != self.state.story.player {
            self.add_hotspot(
                Target::Character(who),
                area,
                sprite_frame.map(|sprite_frame| (sprite_frame, rect)),
                Some(rect),
            );
        }
    }

    /// Draws a figure in the colour of `who` in `rect`, with their name on its chest. It is
    /// rasterised at `full_size`, so that one cached picture serves at every distance. It is
    /// mirrored if `side` is left.
    pub(super) fn draw_placeholder_figure(
        &mut self,
        who: CharacterId,
        rect: Rect,
        full_size: Point,
        side: Facing,
    ) {
        let (character, full) = (
            &self.game.characters[who],
            Rect::at(Point::default(), full_size),
        );
        let body = character.color.mix(Color::rgb(0x504868), 0.25);
        for (stroke, color) in [(None, body), (Some(full.w / 32.0), body.contrasting())] {
            let picture = self.painter.path_picture(FIGURE, 24.0, full, stroke, color);
            self.painter
                .draw_image(&picture, picture.bounds(), rect, side == Facing::Left);
        }
        let chest = Point::new(rect.centre().x, rect.y + rect.h * 0.42);
        let text_box = TextBox::shrinking(
            full.w * 0.27,
            Point::new(full.w * 1.6, full.w * 0.8),
            Align::Center,
        );
        let name = self
            .painter
            .outlined_block(&self.text(character.name), text_box, Color::WHITE);
        self.painter.draw_text_centred(&name, chest);
    }
}
