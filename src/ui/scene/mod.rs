//! The room or close-up on screen: background, layers, objects and characters, by depth.

mod backdrop;
mod characters;
mod objects;

use std::rc::Rc;

use super::Picture;
use super::fit::TextBox;
use super::painter::Painter;
use super::region::{HitRegion, HitShape, Press};
use crate::color::Color;
use crate::game::{
    Align, CharacterId, Facing, Game, LineRef, ObjectId, Room, RoomId, Sprite, WalkBehind,
};
use crate::geometry::{Point, Polygon, Rect};
use crate::sim::{Facts, Gesture, State, Target};
use crate::text::Text;

/// Where a frame has put things, in pixels of the window.
#[derive(Default)]
pub(super) struct SceneLayout {
    /// From back to front.
    pub hotspots: Vec<HitRegion>,
    pub characters: Vec<(CharacterId, Rect)>,
    /// The objects whose pictures have writing on them.
    pub signs: Vec<Rect>,
    /// The close-up's picture.
    pub closeup: Option<Rect>,
}

/// The point of the room or close-up that is at the top left of the screen.
fn camera(game: &Game, state: &State, room: RoomId) -> Point {
    let room = &game.rooms[room];
    let exact = if room.is_closeup {
        (room.size - game.size) * 0.5
    } else {
        state.stage.camera
    };
    Point::new(exact.x.round(), exact.y.round())
}

pub(super) fn to_room(game: &Game, state: &State, screen: Rect, at: Point) -> Point {
    (at - screen.origin()) * (game.size.x / screen.w.max(1.0))
        + camera(game, state, state.story.view())
}

pub(super) fn to_window(game: &Game, state: &State, screen: Rect, at: Point) -> Point {
    (at - camera(game, state, state.story.view())) * (screen.w / game.size.x) + screen.origin()
}

/// Draws `state` so that it fills `screen`.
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

/// One frame of a sprite.
struct SpriteFrame {
    picture: Rc<Picture>,
    from: Rect,
    is_mirrored: bool,
}

enum Drawable<'a> {
    Layer(SpriteFrame, Rect),
    WalkBehind(&'a WalkBehind),
    Object(ObjectId, Option<(SpriteFrame, Rect)>),
    Character(CharacterId),
}

struct RoomPainter<'p, 'a> {
    painter: &'p mut Painter<'a>,
    game: &'a Game,
    state: &'p State,
    id: RoomId,
    room: &'a Room,
    screen: Rect,
    camera: Point,
    /// Pixels of the window to each of the room's.
    scale: f32,
    scene_layout: SceneLayout,
}

impl<'p, 'a> RoomPainter<'p, 'a> {
    fn new(painter: &'p mut Painter<'a>, state: &'p State, id: RoomId, screen: Rect) -> Self {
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

    /// Pixel art stays on the grid of its own pixels.
    fn to_window_rect(&self, rect: Rect) -> Rect {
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
            drawables.push(self.object_drawable(id));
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

    fn draw_sprite(&mut self, sprite_frame: &SpriteFrame, rect: Rect) {
        self.painter.draw_image(
            &sprite_frame.picture,
            sprite_frame.from,
            rect,
            sprite_frame.is_mirrored,
        );
    }

    fn text(&self, line: LineRef) -> Text<'a> {
        self.painter
            .view
            .line_in(self.painter.view.language, self.state, line)
    }

    fn draw_caption(&mut self, text: &Text<'_>, rect: Rect, size: f32, color: Color) {
        let block = self.painter.text_block(
            text,
            TextBox::shrinking(size, rect.size(), Align::Center),
            color,
        );
        self.painter.draw_text_centred(&block, rect.centre());
    }

    /// The frame of the first of `animations` that the sprite has. Each has the tick at which it
    /// began, if it does not simply go round.
    fn current_frame(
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

    fn active_gesture<'g>(&self, gesture: Option<&'g Gesture>) -> Option<(&'g str, Option<u64>)> {
        gesture
            .filter(|gesture| self.state.stage.tick < gesture.end)
            .map(|gesture| (gesture.name.as_str(), Some(gesture.start)))
    }

    fn add_hotspot(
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
