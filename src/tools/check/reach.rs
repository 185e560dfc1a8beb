//! Rooms, objects and items that no player can get to.

use foldhash::HashSet;

use crate::diagnostic::Diagnostic;
use crate::game::{Game, Object, Op, Room, RoomId};
use crate::geometry::{Point, Rect, WalkArea};

/// A walk that ends this near its goal has got there.
const NEAR: f32 = 2.0;

pub(super) fn check(game: &Game) -> Vec<Diagnostic> {
    let (mut entered, mut shown, mut given) = (
        vec![(game.start_room, None)],
        HashSet::default(),
        HashSet::default(),
    );
    for step in game.scripts.values().flat_map(|script| &script.steps) {
        match &step.op {
            Op::Go(room, spot) => entered.push((*room, spot.as_deref())),
            Op::Put(who, Some(room), spot) => {
                entered.extend(
                    game.characters[*who]
                        .playable
                        .then_some((*room, spot.as_deref())),
                );
                shown.extend(game.object_of(*room, *who));
            }
            Op::View(Some(room)) => entered.push((*room, None)),
            Op::Show(object, true) => _ = shown.insert(*object),
            Op::Give(item, _) => _ = given.insert(*item),
            _ => {}
        }
    }
    let mut arrivals: foldhash::HashMap<RoomId, Vec<Point>> = Default::default();
    for (room, spot) in entered {
        arrivals
            .entry(room)
            .or_default()
            .push(game.rooms[room].spot(spot));
    }
    for object in game.objects.values().filter(|object| {
        object
            .character
            .is_some_and(|who| game.characters[who].playable)
    }) {
        arrivals.entry(object.room).or_default().push(object.at);
    }

    let mut found = Vec::new();
    let mut report = |origin, message: String, hint: &str| {
        found.push(
            Diagnostic::warning("unreachable", message)
                .at(game.place(origin))
                .hint(hint),
        )
    };
    for (id, item) in game.items.iter().filter(|(id, _)| !given.contains(id)) {
        report(
            &game.lines[item.name].origin,
            format!("nobody ever gets the item `{}`", game.items.name(id)),
            "add a `take` for it, or remove it",
        );
    }
    for (id, room) in game.rooms.iter() {
        let Some(arrivals) = arrivals.get(&id) else {
            report(
                &game.lines[room.name].origin,
                format!("nothing leads to `{}`", game.rooms.name(id)),
                "add a `go`, an `exit` or a `view` for it",
            );
            continue;
        };
        let floor = widest_floor(room);
        for (id, object) in room.objects.iter().map(|&id| (id, &game.objects[id])) {
            let (fault, hint) = match () {
                () if object.starts_hidden && !shown.contains(&id) => {
                    ("is hidden, and never shown", "add a `show` for it")
                }
                () if is_outside(room, object) => (
                    "is outside the room",
                    "correct its `at` or `area`, or the room's `size`",
                ),
                () if !room.is_closeup && is_on_island(&floor, arrivals, object) => (
                    "is where the player cannot walk to",
                    "move its `stand`, or join up the `walk` polygons",
                ),
                () => continue,
            };
            report(
                &object.origin,
                format!("`{}` {fault}", game.objects.name(id)),
                hint,
            );
        }
    }
    found
}

/// With all the ground that the story can open, and none of the holes that it can close.
fn widest_floor(room: &Room) -> WalkArea {
    let holes = room
        .areas
        .iter()
        .filter(|area| area.when.is_none())
        .flat_map(|area| area.holes.clone());
    WalkArea::new(
        room.areas
            .iter()
            .flat_map(|area| area.walk.clone())
            .collect(),
        holes.collect(),
    )
}

fn is_outside(room: &Room, object: &Object) -> bool {
    let whole = Rect::at(Point::default(), room.size);
    let seen = object.bounds().inset(-1.0).intersection(whole);
    object.label.is_none() && object.character.is_none() && (seen.w <= 0.0 || seen.h <= 0.0)
}

fn is_on_island(floor: &WalkArea, arrivals: &[Point], object: &Object) -> bool {
    let goal = floor.nearest(object.standing_point());
    let reaches = |&from: &Point| {
        floor
            .path(floor.nearest(from), goal)
            .last()
            .is_some_and(|end| end.distance(goal) <= NEAR)
    };
    object.label.is_none() && !arrivals.iter().any(reaches)
}
