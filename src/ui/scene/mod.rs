//! Draws the room or close-up on screen: its background, and then its layers, objects and
//! characters from back to front. A close-up is a room that is shown over the dimmed scene.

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

/// Where the things of a scene were drawn, in pixels of the window.
#[derive(Default)]
pub(super) struct SceneLayout {
    /// The regions of the objects and characters that can be pressed, from back to front.
    pub hotspots: Vec<HitRegion>,
    /// The bounds of each character in view.
    pub characters: Vec<(CharacterId, Rect)>,
    /// The bounds of the objects whose pictures have writing on them. Speech avoids these.
    pub signs: Vec<Rect>,
    /// The bounds of the close-up, if one is open.
    pub closeup: Option<Rect>,
}

/// Returns the point of `room` that is at the top left of the screen. A close-up is centred.
fn camera(game: &Game, state: &State, room: RoomId) -> Point {
    let room = &game.rooms[room];
    let exact = if room.is_closeup {
        (room.size - game.size) * 0.5
    } else {
        state.stage.camera
    };
    Point::new(exact.x.round(), exact.y.round())
}

/// Converts a point of the window to one of the room or close-up that is drawn in `screen`.
pub(super) fn to_room(game: &Game, state: &State, screen: Rect, at: Point) -> Point {
    (at - screen.origin()) * (game.size.x / screen.w.max(1.0))
        + camera(game, state, state.story.view())
}

/// Converts a point of the room or close-up that is drawn in `screen` to one of the window.
pub(super) fn to_window(game: &Game, state: &State, screen: Rect, at: Point) -> Point {
    (at - camera(game, state, state.story.view())) * (screen.w / game.size.x) + screen.origin()
}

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

/// One frame of a sprite's animation.
struct SpriteFrame {
    /// The whole sprite sheet.
    picture: Rc<Picture>,
    /// The frame's part of the sheet.
    from: Rect,
    is_mirrored: bool,
}

/// Something in a room that is sorted by depth before it is drawn. Rectangles are in the window.
enum Drawable<'a> {
    Layer(SpriteFrame, Rect),
    /// A part of the background that is drawn again, to hide whoever is behind it.
    WalkBehind(&'a WalkBehind),
    /// An object, with its sprite if it has one.
    Object(ObjectId, Option<(SpriteFrame, Rect)>),
    Character(CharacterId),
}

/// Draws one room or close-up, and records where its things are.
struct RoomPainter<'p, 'a> {
    painter: &'p mut Painter<'a>,
    game: &'a Game,
    /// The state to draw. For a save's thumbnail, this is not the state of the running game.
    state: &'p State,
    id: RoomId,
    room: &'a Room,
    /// The part of the window to fill.
    screen: Rect,
    /// The point of the room that is at the top left of `screen`.
    camera: Point,
    /// Pixels of the window to each pixel of the room.
    scale: f32,
    /// Where the things that are drawn so far have been put.
    scene_layout: SceneLayout,
}

impl<'p, 'a> RoomPainter<'p, 'a> {
    /// Prepares to draw the room `id` of `state` in `screen`.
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

    /// Converts a rectangle of the room to one of the window. Pixel art is snapped to the grid of
    /// its own pixels.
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

    /// Draws `sprite_frame` over the part `rect` of the window.
    fn draw_sprite(&mut self, sprite_frame: &SpriteFrame, rect: Rect) {
        self.painter.draw_image(
            &sprite_frame.picture,
            sprite_frame.from,
            rect,
            sprite_frame.is_mirrored,
        );
    }

    /// Returns `line` in the player's language, with the variables of the state that is drawn.
    fn text(&self, line: LineRef) -> Text<'a> {
        self.painter
            .view
            .line_in(self.painter.view.language, self.state, line)
    }

    /// Draws `text` in the middle of `rect`, at `size` or as much smaller as it takes to fit.
    fn draw_caption(&mut self, text: &Text<'_>, rect: Rect, size: f32, color: Color) {
        let block = self.painter.text_block(
            text,
            TextBox::shrinking(size, rect.size(), Align::Center),
            color,
        );
        self.painter.draw_text_centred(&block, rect.centre());
    }

    /// Returns the current frame of the first of `animations` that `sprite` has, or else the
    /// sprite's first frame. Each animation is a name and the tick at which it began, or `None` if
    /// it loops with the clock. `side` is left or right, for art that has no other directions.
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

    /// Returns the name and starting tick of `gesture`, unless it has ended.
    fn active_gesture<'g>(&self, gesture: Option<&'g Gesture>) -> Option<(&'g str, Option<u64>)> {
        gesture
            .filter(|gesture| self.state.stage.tick < gesture.end)
            .map(|gesture| (gesture.name.as_str(), Some(gesture.start)))
    }

    /// Makes `target` pressable. The hotspot's shape is the first of these that is given: the
    /// polygon `area` of the room, the sprite's opaque pixels, the rectangle `plain` of the window.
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
