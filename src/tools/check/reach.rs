//! Finds the rooms, objects and items that no player can get to.
//!
//! It assumes that every statement of the scripts can run, so it is quick and may miss some.
//! `dragoman solve` is what follows the story's conditions.

use foldhash::{HashMap, HashSet};

use crate::diagnostic::Diagnostic;
use crate::game::{Game, Object, Op, Room, RoomId};
use crate::geometry::{Point, Rect, WalkArea};

/// How near to its goal a path must end to count as reaching it, in room pixels.
const ARRIVAL_DISTANCE: f32 = 2.0;

/// Returns a warning for each item that is never given, each room that nothing leads to, and each
/// object that is never shown, is outside its room or cannot be walked to.
pub(super) fn check(game: &Game) -> Vec<Diagnostic> {
    // Each room that the player can enter or see, with the name of the spot that they arrive at, if
    // one is given.
    let mut entered = vec![(game.start_room, None)];
    // The objects that some statement shows, and the items that some statement gives.
    let (mut shown, mut given) = (HashSet::default(), HashSet::default());
    for step in game.scripts.values().flat_map(|script| &script.steps) {
        match &step.op {
            Op::Go(room, spot) => entered.push((*room, spot.as_deref())),
            Op::Put(who, Some(room), spot) => {
                if game.characters[*who].playable {
                    entered.push((*room, spot.as_deref()));
                }
                shown.extend(game.object_of(*room, *who));
            }
            Op::View(Some(room)) => entered.push((*room, None)),
            Op::Show(object, true) => _ = shown.insert(*object),
            Op::Give(item, _) => _ = given.insert(*item),
            Op::Put(_, None, _)
            | Op::View(None)
            | Op::Show(_, false)
            | Op::Set(..)
            | Op::Drop(_)
            | Op::PlayAs(_)
            | Op::Join(..)
            | Op::End
            | Op::Call(_)
            | Op::Jump(_)
            | Op::Unless(..)
            | Op::Once(..)
            | Op::Pick(..)
            | Op::OpenDialog(_)
            | Op::Dialog { .. }
            | Op::Cutscene(_)
            | Op::Cue { .. }
            | Op::Await => {}
        }
    }
    let mut arrivals: HashMap<RoomId, Vec<Point>> = HashMap::default();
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
        let floor = widest_walk_area(room);
        for (id, object) in room.objects.iter().map(|&id| (id, &game.objects[id])) {
            let (fault, hint) = if object.starts_hidden && !shown.contains(&id) {
                ("is hidden, and never shown", "add a `show` for it")
            } else if is_outside(room, object) {
                (
                    "is outside the room",
                    "correct its `at` or `area`, or the room's `size`",
                )
            } else if !room.is_closeup && is_cut_off(&floor, arrivals, object) {
                (
                    "is where the player cannot walk to",
                    "move its `stand`, or join up the `walk` polygons",
                )
            } else {
                continue;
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

/// Returns the most that can ever be walked on in `room`: every walk polygon whatever its
/// condition, less only the holes that have no condition.
fn widest_walk_area(room: &Room) -> WalkArea {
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

/// Whether `object` lies wholly outside `room`. Characters and labels (text drawn in the scene) are
/// exempt.
fn is_outside(room: &Room, object: &Object) -> bool {
    let whole = Rect::at(Point::default(), room.size);
    let seen = object.bounds().inset(-1.0).intersection(whole);
    object.label.is_none() && object.character.is_none() && (seen.w <= 0.0 || seen.h <= 0.0)
}

/// Whether no path on `floor` leads to `object` from any of `arrivals`, the points where the player
/// can enter the room. Labels are exempt.
fn is_cut_off(floor: &WalkArea, arrivals: &[Point], object: &Object) -> bool {
    let goal = floor.nearest(object.standing_point());
    let reaches = |&from: &Point| {
        floor
            .path(floor.nearest(from), goal)
            .last()
            .is_some_and(|end| end.distance(goal) <= ARRIVAL_DISTANCE)
    };
    object.label.is_none() && !arrivals.iter().any(reaches)
}
