//! Makes up a floor and positions for whatever a room's file does not place, so that a game can be
//! played before it has any art.
//!
//! A *placeholder* is the box with its name that is drawn for an object with no art.

use foldhash::HashSet;

use crate::game::{Area, Facing, Game, HORIZON, ObjectId, RoomId};
use crate::geometry::{Point, Rect, WalkArea};

/// Gives the room `id` a floor if it has none and a point where characters arrive, and lays out its
/// objects in rows. Those in `placed` have a position from the room's file, and keep it.
pub(super) fn fill_in(game: &mut Game, id: RoomId, placed: &HashSet<ObjectId>) {
    let (screen, room) = (game.size, &mut game.rooms[id]);
    let Point {
        x: width,
        y: height,
    } = room.size;
    if room.areas.iter().all(|area| area.walk.is_empty()) {
        let floor = Rect::new(
            width * 0.03,
            height * (HORIZON + 0.04),
            width * 0.94,
            height * 0.24,
        );
        room.areas.push(Area {
            walk: vec![floor.into()],
            ..Area::default()
        });
    }
    let always = room.areas.iter().filter(|area| area.when.is_none());
    let (ground, holes) = (
        always.clone().flat_map(|a| a.walk.clone()),
        always.flat_map(|a| a.holes.clone()),
    );
    let floor = WalkArea::new(ground.collect(), holes.collect());
    let default_start = || floor.nearest(Point::new(width * 0.14, height * 0.84));
    room.start = room
        .spots
        .get("start")
        .copied()
        .unwrap_or_else(default_start);

    let (has_art, is_closeup) = (room.background.is_some(), room.is_closeup);
    let (mut people, mut things, mut labels) = (Vec::new(), Vec::new(), Vec::new());
    for &id in &room.objects {
        let object = &mut game.objects[id];
        let is_drawn = object.sprites().next().is_some();
        match (placed.contains(&id), &object.area) {
            (false, _) if object.character.is_some() => people.push(id),
            (false, _) if object.label.is_some() => labels.push(id),
            (false, _) if !is_drawn => things.push(id),
            _ if is_drawn || object.character.is_some() || object.label.is_some() => {}
            (_, Some(area)) => object.placeholder = (!has_art).then(|| area.bounds()),
            (_, None) => {
                object.placeholder = Some(Rect::at(object.at, Point::new(0.2, 0.16) * screen.y))
            }
        }
    }

    // The parts of the room for labels and for things, in fractions of its size.
    let share =
        |x: f32, y: f32, w: f32, h: f32| Rect::new(x * width, y * height, w * width, h * height);
    let (for_labels, for_things) = match (is_closeup, labels.is_empty(), things.is_empty()) {
        (false, true, _) => (Rect::default(), share(0.04, 0.17, 0.92, 0.36)),
        (false, false, _) => (share(0.12, 0.08, 0.76, 0.1), share(0.04, 0.19, 0.92, 0.34)),
        (true, true, _) => (Rect::default(), share(0.25, 0.14, 0.5, 0.7)),
        (true, false, true) => (share(0.22, 0.14, 0.56, 0.7), Rect::default()),
        (true, false, false) => (share(0.25, 0.12, 0.5, 0.2), share(0.25, 0.34, 0.5, 0.5)),
    };
    for (id, cell) in grid(&things, for_things, 1.3) {
        let size = Point::new(cell.w.min(screen.y * 0.27), cell.h.min(screen.y * 0.2));
        game.objects[id].placeholder = Some(Rect::centred_on(cell.centre(), size * 0.9));
        // Far enough forward that the player does not hide its name.
        game.objects[id]
            .stand
            .get_or_insert(floor.nearest(Point::new(cell.centre().x, height * 0.82)));
    }
    for (id, cell) in grid(&labels, for_labels, 6.0) {
        if let Some(label) = &mut game.objects[id].label {
            (label.bounds, label.size) = (cell, screen.y * 0.045);
        }
    }
    for (position, &id) in people.iter().enumerate() {
        let x = 0.3 + 0.66 * (position as f32 + 0.5) / people.len() as f32;
        game.objects[id].at = floor.nearest(Point::new(width * x, height * 0.88));
        game.objects[id].facing = Facing::Left;
    }
}

/// Divides `space` into one cell for each of `objects`, about `aspect` times as wide as it is high.
fn grid(objects: &[ObjectId], space: Rect, aspect: f32) -> impl Iterator<Item = (ObjectId, Rect)> {
    let count = objects.len() as f32;
    let rows = (count * aspect * space.h / space.w)
        .sqrt()
        .round()
        .max(1.0)
        .min(count);
    let columns = (count / rows).ceil();
    let size = Point::new(space.w / columns, space.h / (count / columns).ceil());
    objects.iter().enumerate().map(move |(index, &id)| {
        let (column, row) = (index as f32 % columns, (index as f32 / columns).floor());
        (
            id,
            Rect::at(
                space.origin() + Point::new(column * size.x, row * size.y),
                size,
            ),
        )
    })
}
