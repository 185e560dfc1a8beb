//! Points, rectangles, polygons and walk areas. Coordinates are in pixels, with x to the right and
//! y downwards.

mod walk;

use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

pub use walk::WalkArea;

/// The furthest from zero that a coordinate in a game file may be.
pub const MAX_COORDINATE: f32 = 100_000.0;

/// A position, a size or an offset in pixels, written as `[x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(try_from = "[f32; 2]", into = "[f32; 2]")]
pub struct Point {
    /// The distance to the right.
    pub x: f32,
    /// The distance downwards.
    pub y: f32,
}

impl Point {
    /// Returns the point that is `x` to the right of the origin and `y` below it.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    #[doc(hidden)]
    pub fn distance(self, other: Self) -> f32 {
        (self - other).dot(self - other).sqrt()
    }

    /// Returns the dot product of two vectors.
    fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// Returns the cross product of two vectors, which is 0 if they are parallel.
    fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// Interpolates linearly: a `share` of 0 gives this point, and 1 gives `other`.
    #[doc(hidden)]
    pub fn lerp(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }
}

impl TryFrom<[f32; 2]> for Point {
    type Error = String;

    fn try_from([x, y]: [f32; 2]) -> Result<Self, String> {
        if x.abs() <= MAX_COORDINATE && y.abs() <= MAX_COORDINATE {
            Ok(Self { x, y })
        } else {
            Err(format!(
                "[{x}, {y}] is too far out: coordinates go up to {MAX_COORDINATE}"
            ))
        }
    }
}

impl From<Point> for [f32; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// An axis-aligned rectangle: its top left corner, its width and its height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The width.
    pub w: f32,
    /// The height.
    pub h: f32,
}

impl Rect {
    /// Returns the rectangle `w` wide and `h` high whose top left corner is at `x`, `y`.
    pub const fn new(x: f32, y: f32, w: f32, h: f32) -> Self {
        Self { x, y, w, h }
    }

    /// Returns the rectangle of `size` whose top left corner is `origin`.
    #[doc(hidden)]
    pub fn at(origin: Point, size: Point) -> Self {
        Self::new(origin.x, origin.y, size.x, size.y)
    }

    /// Returns the rectangle of `size` that is centred on `centre`.
    pub(crate) fn centred_on(centre: Point, size: Point) -> Self {
        Self::at(centre - size * 0.5, size)
    }

    /// Returns the rectangle of `size` whose bottom edge has its middle at `feet`.
    pub(crate) fn standing(feet: Point, size: Point) -> Self {
        Self::at(feet - Point::new(size.x / 2.0, size.y), size)
    }

    /// Returns the top left corner.
    #[doc(hidden)]
    pub fn origin(self) -> Point {
        Point::new(self.x, self.y)
    }

    #[doc(hidden)]
    pub fn size(self) -> Point {
        Point::new(self.w, self.h)
    }

    #[doc(hidden)]
    pub fn right(self) -> f32 {
        self.x + self.w
    }

    pub(crate) fn bottom(self) -> f32 {
        self.y + self.h
    }

    #[doc(hidden)]
    pub fn centre(self) -> Point {
        self.origin() + self.size() * 0.5
    }

    /// Returns whether `point` is inside. The top and left edges count, and the other two do not.
    #[doc(hidden)]
    pub fn contains(self, point: Point) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// Returns this rectangle made smaller by `margin` on every side, or larger if that is
    /// negative.
    pub(crate) fn inset(self, margin: f32) -> Self {
        Self::new(
            self.x + margin,
            self.y + margin,
            self.w - 2.0 * margin,
            self.h - 2.0 * margin,
        )
    }

    /// Returns this rectangle moved as little as it takes to lie inside `bounds`. If it is too
    /// large for that, its top and left edges stay inside.
    pub(crate) fn kept_inside(self, bounds: Self) -> Self {
        let x = self.x.min(bounds.right() - self.w).max(bounds.x);
        let y = self.y.min(bounds.bottom() - self.h).max(bounds.y);
        Self { x, y, ..self }
    }

    /// Returns the part that is also in `other`. Its width or height is 0 if they do not overlap.
    #[doc(hidden)]
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let w = self.right().min(other.right()) - x;
        let h = self.bottom().min(other.bottom()) - y;
        Self::new(x, y, w.max(0.0), h.max(0.0))
    }

    /// Returns the largest rectangle with the proportions of `size` that fits in this one, centred.
    #[doc(hidden)]
    pub fn fit(self, size: Point) -> Self {
        Self::centred_on(self.centre(), size * (self.w / size.x).min(self.h / size.y))
    }

    /// Returns this rectangle with each edge moved to the nearest whole pixel, so that rectangles
    /// which touch still do.
    pub(crate) fn rounded(self) -> Self {
        let (x, y) = (self.x.round(), self.y.round());
        Self::new(x, y, self.right().round() - x, self.bottom().round() - y)
    }
}

/// Three or more corners, in either order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(try_from = "Vec<Point>")]
pub struct Polygon(Vec<Point>);

impl Polygon {
    pub fn corners(&self) -> &[Point] {
        &self.0
    }

    /// Returns this polygon with `change` applied to each corner.
    pub fn map(&self, change: impl Fn(Point) -> Point) -> Self {
        Self(self.0.iter().copied().map(change).collect())
    }

    /// Returns the two ends of each edge, including the edge from the last corner to the first.
    fn edges(&self) -> impl Iterator<Item = (Point, Point)> + '_ {
        self.0
            .iter()
            .copied()
            .zip(self.0.iter().copied().cycle().skip(1))
    }

    /// Returns whether `point` is inside, by the even-odd rule: a ray from it crosses an odd number
    /// of edges.
    pub fn contains(&self, point: Point) -> bool {
        let crosses_to_the_right = |&(a, b): &(Point, Point)| {
            (a.y > point.y) != (b.y > point.y)
                && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
        };
        self.edges().filter(crosses_to_the_right).count() % 2 == 1
    }

    /// Returns the smallest rectangle that holds every corner.
    pub fn bounds(&self) -> Rect {
        let extreme = |pick: fn(f32, f32) -> f32| {
            let both = |a: Point, b: Point| Point::new(pick(a.x, b.x), pick(a.y, b.y));
            self.0.iter().copied().reduce(both).unwrap_or_default()
        };
        Rect::at(extreme(f32::min), extreme(f32::max) - extreme(f32::min))
    }
}

impl TryFrom<Vec<Point>> for Polygon {
    type Error = &'static str;

    fn try_from(corners: Vec<Point>) -> Result<Self, Self::Error> {
        if corners.len() < 3 {
            return Err("a polygon needs at least three corners, like [[0, 0], [90, 0], [90, 40]]");
        }
        Ok(Self(corners))
    }
}

impl From<Rect> for Polygon {
    fn from(rect: Rect) -> Self {
        let (right, bottom) = (rect.right(), rect.bottom());
        let corners = [
            (rect.x, rect.y),
            (right, rect.y),
            (right, bottom),
            (rect.x, bottom),
        ];
        Self(corners.map(|(x, y)| Point::new(x, y)).to_vec())
    }
}
