//! Decodes the game's image files when they are first shown, and caches them.

use std::io::Cursor;
use std::rc::Rc;

use image::RgbaImage;
use xxhash_rust::xxh3::xxh3_64;

use super::cache::FrameCache;
use super::draw::Picture;
use crate::assets::Assets;
use crate::diagnostic::{Diagnostic, Place, Problems, Result};

/// The greatest width or height of an image, in pixels.
const MAX_SIDE: u32 = 16_384;
/// The most memory that one decoded image may take.
const MAX_BYTES: u64 = 256 << 20;

/// Decodes a PNG or JPEG file, and refuses one that is too large. `name` is for the error message.
pub fn decode_image(name: &str, bytes: &[u8]) -> Result<RgbaImage> {
    let mut limits = image::Limits::default();
    (
        limits.max_image_width,
        limits.max_image_height,
        limits.max_alloc,
    ) = (Some(MAX_SIDE), Some(MAX_SIDE), Some(MAX_BYTES));
    let decode = || {
        let open = || image::ImageReader::new(Cursor::new(bytes)).with_guessed_format();
        // The limit applies to the image as RGBA, which may be larger than the file's own format.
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

/// An image file that has been asked for.
struct LoadedImage {
    name: String,
    /// The hash of the bytes that `picture` was decoded from.
    hash: u64,
    /// `None` if the file has never been read successfully.
    picture: Option<Rc<Picture>>,
}

impl LoadedImage {
    /// Reads the file, and decodes it if it has changed. If that fails, the last good picture
    /// stays.
    fn update(&mut self, assets: &Assets, is_crisp: bool) -> Result<()> {
        let bytes = assets.read(&self.name)?;
        if xxh3_64(&bytes) != self.hash {
            self.picture = Some(Picture::new(decode_image(&self.name, &bytes)?, is_crisp));
            self.hash = xxh3_64(&bytes);
        }
        Ok(())
    }
}

/// The decoded image files.
#[derive(Default)]
pub(super) struct ImageCache {
    /// By the hash of the file's name.
    files: FrameCache<u64, LoadedImage>,
    /// Whether the cached pictures were made as pixel art. A change empties the cache.
    is_crisp: bool,
    /// Why images could not be shown. The caller takes these and reports them.
    pub problems: Problems,
}

impl ImageCache {
    /// Returns the picture in the file `name`, as pixel art if `is_crisp`. If it cannot be read,
    /// returns `None` and adds to `problems` the first time.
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

    /// Decodes again the images whose files have changed. A missing file is not reported: either it
    /// is no longer used and will be evicted, or the compiler reports it.
    pub fn refresh(&mut self, assets: &Assets) {
        for loaded in self.files.values_mut() {
            if let Err(mut problems) = loaded.update(assets, self.is_crisp) {
                problems.0.retain(|problem| problem.code != "missing-file");
                self.problems.0.append(&mut problems.0);
            }
        }
    }

    /// Ends a frame. `is_new_view` says that the room, language or menu has changed, and then the
    /// images that the frame did not show are released.
    pub fn sweep(&mut self, is_new_view: bool) {
        self.files.sweep(if is_new_view { 0 } else { usize::MAX });
    }
}
