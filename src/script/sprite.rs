//! The keys that give anything a picture: `image`, `grid` and `animations`.

use std::collections::BTreeMap;

use super::Compiler;
use crate::assets::yaml::{self, Node};
use crate::game::{Animation, Sprite};
use crate::geometry::Point;

/// A place in a YAML file, for pointing at the values under it.
#[derive(Clone, Copy)]
pub(super) struct At<'n>(pub &'n Node<'n>);

impl<'n> At<'n> {
    /// The value under `key`, or this same place if there is none.
    pub fn under(self, key: &str) -> Self {
        Self(self.0.get(key).unwrap_or(self.0))
    }

    pub fn item(self, index: usize) -> Self {
        Self(self.0.items().get(index).unwrap_or(self.0))
    }

    pub fn span(self) -> crate::diagnostic::Span {
        self.0.span.clone()
    }

    /// Where `key` itself is written.
    pub fn key(self, key: &str) -> crate::diagnostic::Span {
        self.0
            .pair(key)
            .map_or(self.span(), |(key, _)| key.span.clone())
    }
}

impl Compiler<'_> {
    pub(super) fn bad_value(&mut self, at: At<'_>, message: &str, hint: &str) {
        self.problems
            .push(yaml::bad_value(self.current(), at.0, message, hint));
    }

    /// `value` if it is within `range`. Otherwise it is reported, and the range's start stands in.
    pub(super) fn within(
        &mut self,
        value: f32,
        range: std::ops::RangeInclusive<f32>,
        at: At<'_>,
    ) -> f32 {
        if range.contains(&value) {
            return value;
        }
        let hint = format!("write a number from {} to {}", range.start(), range.end());
        self.bad_value(at, &format!("{value} is out of range"), &hint);
        *range.start()
    }

    pub(super) fn image(&mut self, path: Option<&String>, at: At<'_>) -> Option<String> {
        path.map(|path| self.use_file(path, at.span()))
    }

    /// The size of one of the `grid` cells of the image `name`, from its header alone.
    pub(super) fn measure(&self, name: &str, grid: [u32; 2]) -> Option<Point> {
        let reader =
            image::ImageReader::new(std::io::BufReader::new(self.assets.stream(name).ok()?));
        let (width, height) = reader.with_guessed_format().ok()?.into_dimensions().ok()?;
        Some(Point::new(
            (width / grid[0]).max(1) as f32,
            (height / grid[1]).max(1) as f32,
        ))
    }

    pub(super) fn sprite(
        &mut self,
        image: Option<&String>,
        grid: Option<[u32; 2]>,
        animations: BTreeMap<String, Animation>,
        at: At<'_>,
    ) -> Option<Sprite> {
        if image.is_none() && (grid.is_some() || !animations.is_empty()) {
            self.bad_value(
                at,
                "there are frames here, but no `image` to take them from",
                "add `image`, or remove `grid` and `animations`",
            );
        }
        let image = self.image(image, at.under("image"))?;
        let grid = grid
            .unwrap_or([1, 1])
            .map(|n| self.within(n as f32, 1.0..=1024.0, at.under("grid")) as u32);
        let cells = grid[0] * grid[1];
        for (name, animation) in &animations {
            let at = at.under("animations").under(name);
            self.within(animation.fps, 0.1..=120.0, at.under("fps"));
            if animation.frames.is_empty() || animation.frames.iter().any(|&frame| frame >= cells) {
                let hint = format!("the sheet's `grid` has {cells} cells, numbered from 0");
                self.bad_value(
                    at.under("frames"),
                    "these are not frames of the sheet",
                    &hint,
                );
            }
        }
        Some(Sprite {
            image,
            grid,
            animations,
        })
    }
}
