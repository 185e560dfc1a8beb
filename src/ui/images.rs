//! The game's images, in the player's language, decoded when they are first shown.

use std::io::Cursor;
use std::rc::Rc;

use image::RgbaImage;
use xxhash_rust::xxh3::xxh3_64;

use super::Picture;
use super::cache::FrameCache;
use crate::assets::Assets;
use crate::diagnostic::{Diagnostic, Place, Problems, Result};

const MAX_SIDE: u32 = 16_384;
const MAX_BYTES: u64 = 256 << 20;

pub fn decode_image(name: &str, bytes: &[u8]) -> Result<RgbaImage> {
    let mut limits = image::Limits::default();
    (
        limits.max_image_width,
        limits.max_image_height,
        limits.max_alloc,
    ) = (Some(MAX_SIDE), Some(MAX_SIDE), Some(MAX_BYTES));
    let decode = || {
        let open = || image::ImageReader::new(Cursor::new(bytes)).with_guessed_format();
        // What counts is its size in full colour, which the file may not have.
        let (width, height) = open()?.into_dimensions()?;
        limits
            .clone()
            .reserve_buffer(width, height, image::ColorType::Rgba8)?;
        let mut reader = open()?;
        reader.limits(limits);
        reader.decode()
    };
    decode()
        .map(image::DynamicImage::into_rgba8)
        .map_err(|error| {
            let hint = format!(
                "save it as PNG or JPEG, up to {MAX_SIDE} pixels a side and {} million in all",
                MAX_BYTES >> 22
            );
            Diagnostic::error("bad-image", format!("this image cannot be read: {error}"))
                .at(Place::file(name))
                .hint(hint)
                .into()
        })
}

struct LoadedImage {
    name: String,
    /// Of the file's bytes.
    hash: u64,
    picture: Option<Rc<Picture>>,
}

impl LoadedImage {
    /// Reads the file if it has changed. If that fails, the last good picture stays.
    fn update(&mut self, assets: &Assets, is_crisp: bool) -> Result<()> {
        let bytes = assets.read(&self.name)?;
        if xxh3_64(&bytes) != self.hash {
            self.picture = Some(Picture::new(decode_image(&self.name, &bytes)?, is_crisp));
            self.hash = xxh3_64(&bytes);
        }
        Ok(())
    }
}

#[derive(Default)]
pub(super) struct ImageCache {
    files: FrameCache<u64, LoadedImage>,
    is_crisp: bool,
    /// Images that could not be shown.
    pub problems: Problems,
}

impl ImageCache {
    pub fn get(&mut self, assets: &Assets, name: &str, is_crisp: bool) -> Option<Rc<Picture>> {
        if self.is_crisp != is_crisp {
            (self.files, self.is_crisp) = (FrameCache::default(), is_crisp);
        }
        let loaded = self.files.get_or_make(xxh3_64(name.as_bytes()), || {
            let mut loaded = LoadedImage {
                name: name.to_owned(),
                hash: 0,
                picture: None,
            };
            self.problems.absorb(loaded.update(assets, is_crisp));
            loaded
        });
        loaded.picture.clone()
    }

    /// Reads again the images whose files have changed. One that is gone is forgotten by the next
    /// sweep, or reported by the compiler.
    pub fn refresh(&mut self, assets: &Assets) {
        for loaded in self.files.values_mut() {
            let failures = loaded
                .update(assets, self.is_crisp)
                .err()
                .into_iter()
                .flat_map(|problems| problems.0);
            self.problems
                .0
                .extend(failures.filter(|problem| problem.code != "missing-file"));
        }
    }

    /// Ends a frame. When the view has changed, all that it did not show is released.
    pub fn sweep(&mut self, is_new_view: bool) {
        self.files.sweep(if is_new_view { 0 } else { usize::MAX });
    }
}
