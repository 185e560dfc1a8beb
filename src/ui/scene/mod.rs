//! The room or close-up on screen: background, layers, objects and characters, by depth.

mod backdrop;
mod people;
mod things;

use std::rc::Rc;

use super::Picture;
use super::fit::TextBox;
use super::painter::Painter;
use super::region::{Press, Region, Shape};
use crate::color::Color;
use crate::game::{
    Align, CharacterId, Facing, Game, LineRef, ObjectId, Room, RoomId, Sprite, WalkBehind,
};
use crate::geometry::{Point, Polygon, Rect};
use crate::sim::{Facts, Gesture, State, Target};
use crate::text::Text;

/// Where a frame has put things, in pixels of the window.
#[derive(Default)]
pub(super) struct Placed {
    /// From back to front.
    pub hotspots: Vec<Region>,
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
pub(super) fn draw(painter: &mut Painter<'_>, state: &State, screen: Rect) -> Placed {
    painter.clipped(screen, |painter| {
        let mut placed = Scene::new(painter, state, state.story.room(), screen).draw();
        if let Some(closeup) = state.story.closeup {
            painter.fill(screen, Color::BLACK.with_alpha(170));
            placed = Scene::new(painter, state, closeup, screen).draw();
        }
        let darkness = state.stage.fade.at(state.stage.tick);
        painter.fill(screen, Color::BLACK.with_alpha((darkness * 255.0) as u8));
        placed
    })
}

/// One frame of a sprite.
struct Cell {
    picture: Rc<Picture>,
    from: Rect,
    is_mirrored: bool,
}

enum Piece<'a> {
    Layer(Cell, Rect),
    WalkBehind(&'a WalkBehind),
    Object(ObjectId, Option<(Cell, Rect)>),
    Character(CharacterId),
}

struct Scene<'p, 'a> {
    painter: &'p mut Painter<'a>,
    game: &'a Game,
    state: &'p State,
    id: RoomId,
    room: &'a Room,
    screen: Rect,
    camera: Point,
    /// Pixels of the window to each of the room's.
    scale: f32,
    placed: Placed,
}

impl<'p, 'a> Scene<'p, 'a> {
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
            placed: Placed::default(),
        }
    }

    /// Pixel art stays on the grid of its own pixels.
    fn place(&self, rect: Rect) -> Rect {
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

    fn draw(mut self) -> Placed {
        let (story, room) = (&self.state.story, self.room);
        let mut pieces: Vec<(f32, Piece<'_>)> = Vec::new();
        let mut far = Vec::new();
        for layer in &room.layers {
            let Some(cell) = self.cell(
                &layer.sprite,
                &[("idle", None)],
                Facing::Right,
                Facing::Right,
            ) else {
                continue;
            };
            let rect = self.place(Rect::at(
                layer.at + self.camera * (1.0 - layer.parallax),
                cell.from.size(),
            ));
            match layer.depth {
                None if layer.parallax < 1.0 => far.push((cell, rect)),
                None if layer.parallax > 1.0 => pieces.push((f32::MAX, Piece::Layer(cell, rect))),
                depth => pieces.push((depth.unwrap_or(f32::MIN), Piece::Layer(cell, rect))),
            }
        }
        self.background(far);
        pieces.extend(
            room.walk_behinds
                .iter()
                .map(|behind| (behind.depth, Piece::WalkBehind(behind))),
        );
        let things = room
            .objects
            .iter()
            .filter(|&&id| story.is_shown(id) && self.game.objects[id].character.is_none());
        for &id in things.collect::<Vec<_>>() {
            pieces.push(self.object_piece(id));
        }
        let present = story.characters_in(self.game, self.id).into_iter();
        pieces.extend(present.map(|who| (self.depth_of(who), Piece::Character(who))));
        pieces.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        for (_, piece) in pieces {
            match piece {
                Piece::Layer(cell, rect) => self.put(&cell, rect),
                Piece::WalkBehind(behind) => self.walk_behind(behind),
                Piece::Object(id, art) => self.object(id, art),
                Piece::Character(who) => self.character(who),
            }
        }
        self.placed
    }

    fn put(&mut self, cell: &Cell, rect: Rect) {
        self.painter
            .image(&cell.picture, cell.from, rect, cell.is_mirrored);
    }

    fn text(&self, line: LineRef) -> Text<'a> {
        self.painter
            .view
            .line_in(self.painter.view.language, self.state, line)
    }

    fn caption(&mut self, text: &Text<'_>, rect: Rect, size: f32, color: Color) {
        let block = self.painter.block(
            text,
            TextBox::shrinking(size, rect.size(), Align::Center),
            color,
        );
        self.painter.put_centred(&block, rect.centre());
    }

    /// The frame of the first of `animations` that the sprite has. Each has the tick at which it
    /// began, if it does not simply go round.
    fn cell(
        &mut self,
        sprite: &Sprite,
        animations: &[(&str, Option<u64>)],
        facing: Facing,
        side: Facing,
    ) -> Option<Cell> {
        let picture = self.painter.art(&sprite.image)?;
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
        Some(Cell {
            picture,
            from: Rect::at(corner, size),
            is_mirrored,
        })
    }

    fn playing<'g>(&self, gesture: Option<&'g Gesture>) -> Option<(&'g str, Option<u64>)> {
        gesture
            .filter(|gesture| self.state.stage.tick < gesture.end)
            .map(|gesture| (gesture.name.as_str(), Some(gesture.start)))
    }

    fn hotspot(
        &mut self,
        target: Target,
        area: Option<&Polygon>,
        art: Option<(Cell, Rect)>,
        plain: Option<Rect>,
    ) {
        let (rect, shape) = match (area, art, plain) {
            (Some(area), ..) => {
                let area =
                    area.map(|corner| (corner - self.camera) * self.scale + self.screen.origin());
                (area.bounds(), Some(Shape::Polygon(area)))
            }
            (
                _,
                Some((
                    Cell {
                        picture,
                        from,
                        is_mirrored,
                    },
                    rect,
                )),
                _,
            ) => (
                rect,
                Some(Shape::Pixels {
                    picture,
                    from,
                    is_mirrored,
                }),
            ),
            (.., Some(rect)) => (rect, None),
            _ => return,
        };
        self.placed.hotspots.push(Region {
            rect,
            clip: self.screen,
            shape,
            press: Press::Target(target),
        });
    }
}
