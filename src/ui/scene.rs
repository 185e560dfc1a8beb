//! The room or close-up on screen: background, layers, objects and characters, by depth.

use std::rc::Rc;

use image::{RgbaImage, imageops};

use super::Picture;
use super::fit::TextBox;
use super::painter::Painter;
use super::region::{Press, Region, Shape};
use super::shapes::{self, FIGURE};
use crate::color::Color;
use crate::game::{
    Align, CharacterId, Facing, Game, HORIZON, Id, LineRef, ObjectId, Room, RoomId, Sprite,
    Vertical, WalkBehind,
};
use crate::geometry::{Point, Polygon, Rect};
use crate::sim::{Gesture, State, Target};
use crate::text::Text;

/// The height of a character with no art, as a share of the screen's.
const FIGURE_HEIGHT: f32 = 0.3;

/// Where a frame has put things, in pixels of the window.
#[derive(Default)]
pub(super) struct Placed {
    /// From back to front.
    pub hotspots: Vec<Region>,
    pub characters: Vec<(CharacterId, Rect)>,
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

    fn background_picture(&mut self) -> Option<Rc<Picture>> {
        self.painter.art(self.room.background.as_deref()?)
    }

    /// `far` are the layers that show through it.
    fn background(&mut self, far: Vec<(Cell, Rect)>) {
        let (whole, picture) = (
            self.place(Rect::at(Point::default(), self.room.size)),
            self.background_picture(),
        );
        let is_covered = picture.as_ref().is_none_or(|picture| picture.is_opaque)
            && whole.rounded().intersection(self.screen) == self.screen;
        if self.room.is_closeup {
            self.placed.closeup = Some(whole);
        } else if !is_covered {
            self.painter.fill(self.screen, Color::BLACK);
        }
        if picture.is_none() {
            self.bare_room(whole);
        }
        far.iter().for_each(|(cell, rect)| self.put(cell, *rect));
        if let Some(picture) = picture {
            self.painter.image(&picture, picture.bounds(), whole, false);
        }
    }

    /// A wall and a floor, with the room's name.
    fn bare_room(&mut self, whole: Rect) {
        const WALLS: [u32; 5] = [0x3c4863, 0x3d5a52, 0x5a4559, 0x5e5142, 0x39566a];
        let wall = Color::rgb(WALLS[self.id.index() % WALLS.len()]);
        if self.room.is_closeup {
            let sheet = Rect::around(whole.centre(), Point::new(whole.w * 0.62, whole.h * 0.82));
            self.placed.closeup = Some(sheet);
            return self.painter.rounded(sheet, whole.h / 40.0, wall);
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
        let top = if has_labels { 0.9 } else { 0.03 };
        let sign = Rect::new(
            self.screen.x + self.screen.w * 0.25,
            self.screen.y + self.screen.h * top,
            self.screen.w * 0.5,
            self.screen.h * 0.08,
        );
        self.caption(
            &self.text(self.room.name),
            sign,
            self.screen.h * 0.045,
            wall.mix(Color::WHITE, 0.45),
        );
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

    fn walk_behind(&mut self, behind: &WalkBehind) {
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
        let path = shapes::outline(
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
        let picture = self.painter.generated(
            (background.serial, &path, part.x as u32, part.y as u32),
            background.is_crisp,
            cut,
        );
        let rect = self.place(bounds);
        self.painter.image(&picture, picture.bounds(), rect, false);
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

    fn object_piece(&mut self, id: ObjectId) -> (f32, Piece<'a>) {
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
                .filter_map(|&id| match self.object_piece(id) {
                    (depth, Piece::Object(_, Some((_, rect))))
                        if rect.contains(self.place(label).centre()) =>
                    {
                        Some(depth + 0.5)
                    }
                    _ => None,
                });
        under.fold(label.bottom(), f32::max)
    }

    fn object(&mut self, id: ObjectId, art: Option<(Cell, Rect)>) {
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
        art.iter().for_each(|(cell, rect)| self.put(cell, *rect));
        self.hotspot(Target::Object(id), object.area.as_ref(), art, boxed);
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

    fn feet_of(&self, who: CharacterId) -> Point {
        let listed = self
            .game
            .object_of(self.id, who)
            .filter(|_| self.room.is_closeup);
        listed.map_or(self.state.stage.actors[who.index()].at, |object| {
            self.game.objects[object].at
        })
    }

    /// A character who has not moved may have a depth of its own, as one behind a counter has.
    fn depth_of(&self, who: CharacterId) -> f32 {
        let (feet, listed) = (
            self.feet_of(who),
            self.game
                .object_of(self.id, who)
                .map(|id| &self.game.objects[id]),
        );
        listed
            .filter(|object| object.at == feet)
            .and_then(|object| object.depth)
            .unwrap_or(feet.y)
    }

    fn character(&mut self, who: CharacterId) {
        let (character, actor, feet) = (
            &self.game.characters[who],
            &self.state.stage.actors[who.index()],
            self.feet_of(who),
        );
        let is_talking = self.state.speech().any(|said| said.speaker == who);
        let wanted = [
            self.playing(actor.gesture.as_ref()),
            actor.is_walking().then_some(("walk", None)),
            is_talking.then_some(("talk", None)),
        ];
        let animations: Vec<_> = wanted
            .into_iter()
            .flatten()
            .chain([("idle", None)])
            .collect();
        let cell = character
            .sprite
            .as_ref()
            .and_then(|sprite| self.cell(sprite, &animations, actor.facing, actor.side));
        let listed = self
            .game
            .object_of(self.id, who)
            .map(|id| &self.game.objects[id])
            .filter(|object| object.at == feet);
        let area = listed.and_then(|object| object.area.as_ref());

        let figure = Point::new(24.0 / 64.0, 1.0) * (self.game.size.y * FIGURE_HEIGHT);
        let size =
            cell.as_ref().map_or(figure, |cell| cell.from.size()) * self.room.scale_at(feet.y);
        let mut rect = self.place(Rect::standing(feet, size));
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
        match (&cell, area.filter(|_| self.room.background.is_some())) {
            (Some(cell), _) => self.put(cell, rect),
            (None, Some(painted_in)) => rect = self.place(painted_in.bounds()),
            (None, None) => self.figure(who, rect, figure * self.scale, actor.side),
        }
        self.placed.characters.push((who, rect));
        if who != self.state.story.player {
            self.hotspot(
                Target::Character(who),
                area,
                cell.map(|cell| (cell, rect)),
                Some(rect),
            );
        }
    }

    fn figure(&mut self, who: CharacterId, rect: Rect, full_size: Point, side: Facing) {
        let (character, full) = (
            &self.game.characters[who],
            Rect::at(Point::default(), full_size),
        );
        let body = character.color.mix(Color::rgb(0x504868), 0.25);
        for (stroke, color) in [(None, body), (Some(full.w / 32.0), body.contrast())] {
            let picture = self.painter.shape(FIGURE, 24.0, full, stroke, color);
            self.painter
                .image(&picture, picture.bounds(), rect, side == Facing::Left);
        }
        let chest = Rect::around(
            Point::new(rect.centre().x, rect.y + rect.h * 0.44),
            Point::new(full.w * 0.74, full.h * 0.3),
        );
        self.caption(
            &self.text(character.name),
            chest,
            full.w * 0.27,
            body.contrast(),
        );
    }
}
