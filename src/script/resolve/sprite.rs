//! Reads the YAML keys that give anything a picture: `image`, `grid` and `animations`.
//!
//! The image is a *sheet* of frames, and `grid` is its number of columns and rows. A parameter `at`
//! is where the value is written, for errors.

use std::collections::BTreeMap;

use super::Resolver;
use super::yaml_place::YamlPlace;
use crate::game::{Animation, Sprite};
use crate::geometry::Point;

impl Resolver<'_> {
    /// Returns the full name of the image at `path`, if there is a path. A missing file is
    /// reported.
    pub(super) fn use_image(&mut self, path: Option<&String>, at: YamlPlace<'_>) -> Option<String> {
        path.map(|path| self.use_file(path, at.span()))
    }

    /// Returns the size of one cell of `grid` in the image `name`. It reads only the file's header.
    pub(super) fn frame_size(&self, name: &str, grid: [u32; 2]) -> Option<Point> {
        let reader =
            image::ImageReader::new(std::io::BufReader::new(self.assets.stream(name).ok()?));
        let (width, height) = reader.with_guessed_format().ok()?.into_dimensions().ok()?;
        Some(Point::new(
            (width / grid[0]).max(1) as f32,
            (height / grid[1]).max(1) as f32,
        ))
    }

    /// Checks the three keys of the map at `at`, and returns their sprite if there is an image.
    pub(super) fn sprite(
        &mut self,
        image: Option<&String>,
        grid: Option<[u32; 2]>,
        animations: BTreeMap<String, Animation>,
        at: YamlPlace<'_>,
    ) -> Option<Sprite> {
        if image.is_none() && (grid.is_some() || !animations.is_empty()) {
            self.report_value(
                at,
                "there are frames here, but no `image` to take them from",
                "add `image`, or remove `grid` and `animations`",
            );
        }
        let image = self.use_image(image, at.under("image"))?;
        let grid = grid
            .unwrap_or([1, 1])
            .map(|n| self.in_range(n as f32, 1.0..=1024.0, at.under("grid")) as u32);
        let cells = grid[0] * grid[1];
        for (name, animation) in &animations {
            let at = at.under("animations").under(name);
            self.in_range(animation.fps, 0.1..=120.0, at.under("fps"));
            if animation.frames.is_empty() || animation.frames.iter().any(|&frame| frame >= cells) {
                let hint = format!("the sheet's `grid` has {cells} cells, numbered from 0");
                self.report_value(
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
