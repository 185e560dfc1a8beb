//! A character's body: where it is, which way it faces, and where it is walking.
//!
//! A *tick* is one fixed step of the game's clock.

use crate::game::Facing;
use crate::geometry::Point;

/// A named animation that plays once, between two ticks.
#[derive(Clone, Debug, PartialEq)]
pub struct Gesture {
    pub name: String,
    /// The tick at which it starts.
    pub start: u64,
    /// The tick at which it is over.
    pub end: u64,
}

/// The position and movement of one character.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Actor {
    /// Where its feet are.
    pub at: Point,
    pub facing: Facing,
    /// Left or right, whichever it faced last, for art that has no other directions.
    pub side: Facing,
    /// The points still to walk through, with the next one last.
    pub path: Vec<Point>,
    /// The point that it turns to on arriving.
    pub goal: Option<Point>,
    /// The animation that a script has told it to play, if any.
    pub gesture: Option<Gesture>,
}

impl Actor {
    pub fn standing(at: Point, facing: Facing) -> Self {
        let mut actor = Self {
            at,
            ..Self::default()
        };
        actor.face(facing);
        actor
    }

    pub fn is_walking(&self) -> bool {
        !self.path.is_empty()
    }

    /// Turns to `facing`, and keeps `side` up to date.
    pub fn face(&mut self, facing: Facing) {
        self.facing = facing;
        if matches!(facing, Facing::Left | Facing::Right) {
            self.side = facing;
        }
    }

    /// Turns towards `point`: left or right, unless that lies steeply above or below.
    pub fn turn_to(&mut self, point: Point) {
        let Point { x, y } = point - self.at;
        if x.abs() >= 1.0 {
            self.face(if x < 0.0 { Facing::Left } else { Facing::Right });
        }
        if y.abs() > 2.0 * x.abs() + 1.0 {
            self.face(if y < 0.0 { Facing::Up } else { Facing::Down });
        }
    }

    /// Starts walking along `path`, to face `goal` at its end.
    pub(super) fn follow(&mut self, mut path: Vec<Point>, goal: Option<Point>) {
        path.reverse();
        (self.path, self.goal, self.gesture) = (path, goal, None);
        self.turn_ahead();
        self.walk(0.0);
    }

    pub(super) fn stop(&mut self) {
        (self.path, self.goal) = (Vec::new(), None);
    }

    /// Jumps to the end of its path.
    pub fn arrive(&mut self) {
        self.walk(f32::INFINITY);
    }

    /// Moves `distance` along its path. It turns only at the corners, so that it ends up facing the
    /// same way at any speed.
    pub(super) fn walk(&mut self, mut distance: f32) {
        while let Some(&next) = self.path.last() {
            let left = self.at.distance(next);
            if left > distance {
                self.at = self.at.lerp(next, distance / left);
                return;
            }
            (self.at, distance) = (next, distance - left);
            self.path.pop();
            self.turn_ahead();
        }
    }

    /// Turns to the next point of its path, or at the end to its goal.
    fn turn_ahead(&mut self) {
        if let Some(ahead) = self.path.last().copied().or_else(|| self.goal.take()) {
            self.turn_to(ahead);
        }
    }
}
