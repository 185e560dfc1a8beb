//! Where characters can walk, and the shortest path between two points there.
//!
//! A shortest path turns only at corners, so the search is Dijkstra's over a visibility graph: two
//! corners are joined if the straight line between them is walkable.

use super::{Point, Polygon};

/// A point counts as walkable within this many pixels of walkable ground, so that rounding on a
/// slanted edge never strands a character. A hole that is flush with a wall still closes the way.
const TOLERANCE: f32 = 0.2;

/// The ground that can be walked on: the union of some polygons, less some holes.
#[derive(Clone, Debug, Default)]
pub struct WalkArea {
    ground: Vec<Polygon>,
    holes: Vec<Polygon>,
    /// The edges of all the polygons, both ground and holes.
    edges: Vec<(Point, Point)>,
}

impl WalkArea {
    /// Makes the area that is inside any polygon of `ground`, and outside all the `holes`.
    pub fn new(ground: Vec<Polygon>, holes: Vec<Polygon>) -> Self {
        let edges = ground
            .iter()
            .chain(&holes)
            .flat_map(Polygon::edges)
            .collect();
        Self {
            ground,
            holes,
            edges,
        }
    }

    /// Returns whether `point` is walkable. A point on an edge of the area is.
    pub fn contains(&self, point: Point) -> bool {
        // The directions to probe in. They avoid the axes and diagonals, where edges tend to run.
        const DIRECTIONS: [(f32, f32); 4] =
            [(0.92, 0.38), (0.38, 0.92), (-0.38, 0.92), (-0.92, 0.38)];
        let inside = |point: Point| {
            self.ground.iter().any(|polygon| polygon.contains(point))
                && !self.holes.iter().any(|hole| hole.contains(point))
        };
        let mut offsets = DIRECTIONS
            .iter()
            .map(|&(x, y)| Point::new(x, y) * TOLERANCE);
        offsets.any(|offset| inside(point + offset) || inside(point - offset))
    }

    /// Returns the walkable point nearest to `point`, or `point` itself if nothing is walkable.
    pub fn nearest(&self, point: Point) -> Point {
        if self.contains(point) {
            return point;
        }
        self.destinations_near(point, &self.turning_points())
            .first()
            .copied()
            .unwrap_or(point)
    }

    /// Returns the shortest path from `from` to the reachable point nearest `to`: its turning
    /// points and its end, without its start. It is empty if there is nowhere to go.
    pub fn path(&self, from: Point, to: Point) -> Vec<Point> {
        if self.contains(to) && self.is_line_walkable(from, to) {
            return vec![to];
        }
        let corners = self.turning_points();
        let reached = self.shortest_paths_from(from, &corners);
        for goal in self.destinations_near(to, &corners) {
            let mut by_length: Vec<&PathNode> = reached.iter().collect();
            let length = |via: &PathNode| via.length + via.point.distance(goal);
            by_length.sort_by(|a, b| length(a).total_cmp(&length(b)));
            if let Some(last) = by_length
                .into_iter()
                .find(|via| self.is_line_walkable(via.point, goal))
            {
                let back = std::iter::successors(Some(last), |via| reached.get(via.previous?));
                let mut path: Vec<Point> = back.map(|via| via.point).collect();
                // The last of these is the start, which is no part of the result.
                path.pop();
                path.reverse();
                path.push(goal);
                path.dedup();
                return path;
            }
        }
        Vec::new()
    }

    /// Returns the only places where a shortest path can turn: the walkable corners, and the
    /// walkable points where two edges cross.
    fn turning_points(&self) -> Vec<Point> {
        let mut corners = Vec::new();
        for (index, &(a, b)) in self.edges.iter().enumerate() {
            corners.push(a);
            let crossings = self.edges[..index]
                .iter()
                .filter_map(|&edge| intersection((a, b), edge));
            let inner = crossings.filter(|share| (0.001..0.999).contains(share));
            corners.extend(inner.map(|share| a.lerp(b, share)));
        }
        corners.retain(|&corner| self.contains(corner));
        corners
    }

    /// Returns the walkable places where a walk towards `goal` could end, nearest first: `goal`
    /// itself, the nearest point of each edge, and `corners`.
    fn destinations_near(&self, goal: Point, corners: &[Point]) -> Vec<Point> {
        let on_edges = self.edges.iter().map(|&(a, b)| {
            let share = (goal - a).dot(b - a) / (b - a).dot(b - a).max(f32::EPSILON);
            a.lerp(b, share.clamp(0.0, 1.0))
        });
        let mut destinations: Vec<Point> = on_edges
            .chain([goal])
            .filter(|&p| self.contains(p))
            .collect();
        destinations.extend(corners);
        destinations.sort_by(|a, b| a.distance(goal).total_cmp(&b.distance(goal)));
        destinations
    }

    /// Runs Dijkstra's search from `from` over `corners`. Returns the start, and then each corner
    /// that can be reached.
    fn shortest_paths_from(&self, from: Point, corners: &[Point]) -> Vec<PathNode> {
        let unreached = |&point: &Point| PathNode {
            point,
            length: f32::INFINITY,
            previous: None,
        };
        let mut open: Vec<PathNode> = corners.iter().map(unreached).collect();
        let mut reached = Vec::new();
        let mut next = Some(PathNode {
            point: from,
            length: 0.0,
            previous: None,
        });
        while let Some(here) = next {
            for other in &mut open {
                let length = here.length + here.point.distance(other.point);
                if length < other.length && self.is_line_walkable(here.point, other.point) {
                    (other.length, other.previous) = (length, Some(reached.len()));
                }
            }
            reached.push(here);
            let nearest =
                (0..open.len()).min_by(|&a, &b| open[a].length.total_cmp(&open[b].length));
            next = nearest
                .map(|at| open.swap_remove(at))
                .filter(|next| next.length.is_finite());
        }
        reached
    }

    /// Returns whether the straight line stays on walkable ground. That can change only at an edge,
    /// so it tests one point between each two edges that the line crosses.
    fn is_line_walkable(&self, from: Point, to: Point) -> bool {
        let crossings = self
            .edges
            .iter()
            .filter_map(|&edge| intersection((from, to), edge));
        let mut shares: Vec<f32> = crossings.chain([0.0, 1.0]).collect();
        shares.sort_by(f32::total_cmp);
        shares
            .array_windows()
            .all(|[start, end]| self.contains(from.lerp(to, (start + end) / 2.0)))
    }
}

/// A point that the search has reached, and the shortest known path to it.
struct PathNode {
    point: Point,
    /// The length of that path.
    length: f32,
    /// The index among the reached nodes of the one before it on that path. The start has none.
    previous: Option<usize>,
}

/// Returns how far along the first segment, from 0 to 1, the second one crosses or touches it.
/// Parallel segments give `None`.
fn intersection((a, b): (Point, Point), (c, d): (Point, Point)) -> Option<f32> {
    let turn = (b - a).cross(d - c);
    let (along_first, along_second) = ((c - a).cross(d - c) / turn, (c - a).cross(b - a) / turn);
    ((0.0..=1.0).contains(&along_first) && (-0.001..=1.001).contains(&along_second))
        .then_some(along_first)
}
