//! Where characters can walk, and the shortest way between two points of it.

use super::{Point, Polygon};

/// Ground counts as walkable within this many pixels of it, so that rounding on a slanted edge
/// never strands a character. A hole that is flush with a wall still closes the way.
const TOLERANCE: f32 = 0.2;

/// The union of some polygons, less some holes.
#[derive(Clone, Debug, Default)]
pub struct WalkArea {
    ground: Vec<Polygon>,
    holes: Vec<Polygon>,
    edges: Vec<(Point, Point)>,
}

impl WalkArea {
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

    pub fn contains(&self, point: Point) -> bool {
        // Off the axes and the diagonals, along which drawn edges tend to run.
        const AROUND: [(f32, f32); 4] = [(0.92, 0.38), (0.38, 0.92), (-0.38, 0.92), (-0.92, 0.38)];
        let inside = |point: Point| {
            self.ground.iter().any(|polygon| polygon.contains(point))
                && !self.holes.iter().any(|hole| hole.contains(point))
        };
        let mut offsets = AROUND.iter().map(|&(x, y)| Point::new(x, y) * TOLERANCE);
        offsets.any(|offset| inside(point + offset) || inside(point - offset))
    }

    /// The walkable point nearest to `point`, or `point` itself if nothing is walkable.
    pub fn nearest(&self, point: Point) -> Point {
        if self.contains(point) {
            return point;
        }
        self.stops_near(point, &self.corners())
            .first()
            .copied()
            .unwrap_or(point)
    }

    /// The turning points and the end of the shortest walk from `from` to as near `to` as it
    /// can get. Empty if there is nowhere to go.
    pub fn path(&self, from: Point, to: Point) -> Vec<Point> {
        if self.contains(to) && self.is_clear(from, to) {
            return vec![to];
        }
        let corners = self.corners();
        let reached = self.spread(from, &corners);
        for goal in self.stops_near(to, &corners) {
            let mut by_length: Vec<&Reached> = reached.iter().collect();
            let length = |via: &Reached| via.length + via.point.distance(goal);
            by_length.sort_by(|a, b| length(a).total_cmp(&length(b)));
            if let Some(last) = by_length
                .into_iter()
                .find(|via| self.is_clear(via.point, goal))
            {
                let back = std::iter::successors(Some(last), |via| reached.get(via.previous?));
                let mut path: Vec<Point> = back.map(|via| via.point).collect();
                path.pop();
                path.reverse();
                path.push(goal);
                path.dedup();
                return path;
            }
        }
        Vec::new()
    }

    /// The only places where a shortest path can turn: corners, and crossings of two edges.
    fn corners(&self) -> Vec<Point> {
        let mut corners = Vec::new();
        for (index, &(a, b)) in self.edges.iter().enumerate() {
            corners.push(a);
            let crossings = self.edges[..index]
                .iter()
                .filter_map(|&edge| crossing((a, b), edge));
            let inner = crossings.filter(|share| (0.001..0.999).contains(share));
            corners.extend(inner.map(|share| a.towards(b, share)));
        }
        corners.retain(|&corner| self.contains(corner));
        corners
    }

    /// The walkable places where a walk towards `goal` could end, nearest first.
    fn stops_near(&self, goal: Point, corners: &[Point]) -> Vec<Point> {
        let on_edges = self.edges.iter().map(|&(a, b)| {
            let share = (goal - a).dot(b - a) / (b - a).dot(b - a).max(f32::EPSILON);
            a.towards(b, share.clamp(0.0, 1.0))
        });
        let mut stops: Vec<Point> = on_edges
            .chain([goal])
            .filter(|&p| self.contains(p))
            .collect();
        stops.extend(corners);
        stops.sort_by(|a, b| a.distance(goal).total_cmp(&b.distance(goal)));
        stops
    }

    /// Dijkstra's search over the corners that see each other. The start comes first.
    fn spread(&self, from: Point, corners: &[Point]) -> Vec<Reached> {
        let unreached = |&point: &Point| Reached {
            point,
            length: f32::INFINITY,
            previous: None,
        };
        let mut open: Vec<Reached> = corners.iter().map(unreached).collect();
        let mut reached = Vec::new();
        let mut next = Some(Reached {
            point: from,
            length: 0.0,
            previous: None,
        });
        while let Some(here) = next {
            for other in &mut open {
                let length = here.length + here.point.distance(other.point);
                if length < other.length && self.is_clear(here.point, other.point) {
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

    /// Whether the straight line stays on walkable ground. That can change only at an edge.
    fn is_clear(&self, from: Point, to: Point) -> bool {
        let crossings = self
            .edges
            .iter()
            .filter_map(|&edge| crossing((from, to), edge));
        let mut shares: Vec<f32> = crossings.chain([0.0, 1.0]).collect();
        shares.sort_by(f32::total_cmp);
        shares
            .array_windows()
            .all(|[start, end]| self.contains(from.towards(to, (start + end) / 2.0)))
    }
}

struct Reached {
    point: Point,
    length: f32,
    previous: Option<usize>,
}

/// How far along the first segment, from 0 to 1, the second one crosses or touches it.
fn crossing((a, b): (Point, Point), (c, d): (Point, Point)) -> Option<f32> {
    let turn = (b - a).cross(d - c);
    let (along_first, along_second) = ((c - a).cross(d - c) / turn, (c - a).cross(b - a) / turn);
    ((0.0..=1.0).contains(&along_first) && (-0.001..=1.001).contains(&along_second))
        .then_some(along_first)
}
