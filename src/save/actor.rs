//! Converts the characters' positions, their gestures (animations that play once) and the screen's
//! fade to the types of `schema`, which a save stores, and back.

use super::schema;
use crate::game::Facing;
use crate::geometry::{MAX_COORDINATE, Point};
use crate::sim::{Actor, Fade, Gesture};

/// Returns a stored point, moved into the range that the game's own coordinates keep to.
pub(super) fn restore_point(point: schema::Point) -> Point {
    let [x, y] = point.map(|coordinate| coordinate.clamp(-MAX_COORDINATE, MAX_COORDINATE));
    Point::new(x, y)
}

impl From<&Actor> for schema::Actor {
    fn from(actor: &Actor) -> Self {
        Self {
            at: actor.at.into(),
            facing: actor.facing.into(),
            side: actor.side.into(),
            path: actor.path.iter().map(|&point| point.into()).collect(),
            goal: actor.goal.map(Into::into),
            gesture: actor.gesture.as_ref().map(Into::into),
        }
    }
}

impl From<&schema::Actor> for Actor {
    fn from(saved: &schema::Actor) -> Self {
        Self {
            at: restore_point(saved.at),
            facing: (&saved.facing).into(),
            side: (&saved.side).into(),
            path: saved.path.iter().copied().map(restore_point).collect(),
            goal: saved.goal.map(restore_point),
            gesture: saved.gesture.as_ref().map(Into::into),
        }
    }
}

impl From<Facing> for schema::Facing {
    fn from(facing: Facing) -> Self {
        match facing {
            Facing::Right => Self::Right,
            Facing::Left => Self::Left,
            Facing::Up => Self::Up,
            Facing::Down => Self::Down,
        }
    }
}

impl From<&schema::Facing> for Facing {
    fn from(saved: &schema::Facing) -> Self {
        match saved {
            schema::Facing::Right => Self::Right,
            schema::Facing::Left => Self::Left,
            schema::Facing::Up => Self::Up,
            schema::Facing::Down => Self::Down,
        }
    }
}

impl From<&Gesture> for schema::Gesture {
    fn from(
        &Gesture {
            ref name,
            start,
            end,
        }: &Gesture,
    ) -> Self {
        let name = name.clone();
        Self { name, start, end }
    }
}

impl From<&schema::Gesture> for Gesture {
    fn from(
        &schema::Gesture {
            ref name,
            start,
            end,
        }: &schema::Gesture,
    ) -> Self {
        let name = name.clone();
        Self { name, start, end }
    }
}

impl From<Fade> for schema::Fade {
    fn from(
        Fade {
            from,
            to,
            start,
            end,
        }: Fade,
    ) -> Self {
        Self {
            from,
            to,
            start,
            end,
        }
    }
}

impl From<&schema::Fade> for Fade {
    fn from(
        &schema::Fade {
            from,
            to,
            start,
            end,
        }: &schema::Fade,
    ) -> Self {
        Self {
            from,
            to,
            start,
            end,
        }
    }
}
