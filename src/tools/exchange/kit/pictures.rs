//! Takes and compresses the screenshots of the *browser kit*, a web page in which a volunteer
//! translates a game.
//!
//! Screenshots of one room or menu differ in little but their words. So, as in a video, one is
//! stored whole as a *keyframe*, and the others as the *patches* in which they differ from it.

use std::sync::{Arc, Mutex};

use foldhash::{HashMap, HashSet};
use image::codecs::jpeg::JpegEncoder;
use image::{GenericImageView, RgbImage, RgbaImage};
use xxhash_rust::xxh3::xxh3_128;

use super::{LayeredShot, Screenshots};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::Rect;
use crate::locale::{LanguageIndex, LineKey};
use crate::project::Project;
use crate::tools::exchange::document::DocumentRow;
use crate::tools::shots::capture::{Shot, capture_lines};

/// The side in pixels of the square tiles in which pictures are compared. It suits JPEG's blocks.
const TILE: u32 = 16;
/// The JPEG quality, out of 100.
const JPEG_QUALITY: u8 = 72;

/// A rectangle of a picture in pixels, as `[x, y, width, height]`.
type Patch = [u32; 4];

/// The JPEG images of a kit. Equal pixels are encoded only once.
#[derive(Default)]
struct ImageStore {
    /// The position in `encoded` of each image, by a hash of its pixels.
    positions: HashMap<u128, u32>,
    encoded: Vec<Vec<u8>>,
}

/// Takes a screenshot of the line of each of `rows`, in the language that the game is written in. A
/// kit of over 2,000 rows gets smaller ones.
pub(super) fn capture(project: &Project, rows: &[&DocumentRow]) -> Result<Screenshots> {
    let wanted: HashSet<LineKey> = rows
        .iter()
        .flat_map(|row| [row.key(), row.key_for("")])
        .collect();
    let max_size = if rows.len() > 2000 {
        Rect::new(0.0, 0.0, 640.0, 480.0)
    } else {
        Rect::new(0.0, 0.0, 960.0, 720.0)
    };
    let size = max_size.fit(project.game.size).rounded().size();
    // `keyframes` has the current keyframe of each room and menu, with its position in `images`.
    let (images, keyframes) = (
        Mutex::new(ImageStore::default()),
        Mutex::new(HashMap::<_, (Arc<RgbaImage>, u32)>::default()),
    );
    let captures = capture_lines(
        project,
        &[LanguageIndex::BASE],
        size,
        &|key| wanted.contains(&key),
        &|Shot {
              shown,
              picture,
              setting,
              language,
          }| {
            let (width, height) = picture.dimensions();
            let keyframe = lock(&keyframes).get(&setting).cloned();
            let patches = keyframe
                .as_ref()
                .map(|(keyframe, _)| differing_patches(keyframe, &picture))
                .unwrap_or_default();
            // A picture that differs from the keyframe in half its area becomes the new keyframe.
            let is_alike =
                patches.iter().map(|[_, _, w, h]| w * h).sum::<u32>() < width * height / 2;
            let layers = match keyframe.filter(|_| is_alike) {
                Some((_, whole)) => {
                    let layer = |&[x, y, w, h]: &Patch| {
                        Ok([store_image(&images, &picture, [x, y, w, h])?, x, y, w, h])
                    };
                    [Ok([whole, 0, 0, width, height])]
                        .into_iter()
                        .chain(patches.iter().map(layer))
                        .collect::<Result<_>>()?
                }
                None => {
                    let whole = store_image(&images, &picture, [0, 0, width, height])?;
                    lock(&keyframes).insert(setting, (Arc::new(picture), whole));
                    vec![[whole, 0, 0, width, height]]
                }
            };
            let Rect { x, y, w, h } = shown.rect.inset(-4.0).rounded();
            Ok((
                project.key_of(language, shown.subject),
                LayeredShot {
                    layers,
                    r#box: [x, y, w, h].map(|side| side as i32),
                },
            ))
        },
    )?;
    Ok(Screenshots {
        size: [size.x as u32, size.y as u32],
        images: std::mem::take(&mut lock(&images).encoded),
        shots: captures.results.into_iter().collect(),
    })
}

/// Locks `mutex`, even if another thread has panicked while holding it.
fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex
        .lock()
        .unwrap_or_else(std::sync::PoisonError::into_inner)
}

/// Adds this part of `picture` to `images` unless it is there already, and returns its position.
fn store_image(
    images: &Mutex<ImageStore>,
    picture: &RgbaImage,
    [x, y, width, height]: Patch,
) -> Result<u32> {
    let part: RgbImage =
        image::buffer::ConvertBuffer::convert(&picture.view(x, y, width, height).to_image());
    let hash = xxh3_128(&part) ^ u128::from(width);
    if let Some(&known) = lock(images).positions.get(&hash) {
        return Ok(known);
    }
    let mut jpeg = Vec::new();
    part.write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY))
        .map_err(|error| {
            Diagnostic::error(
                "unwritable-file",
                format!("a picture cannot be made: {error}"),
            )
        })?;
    let mut images = lock(images);
    let position = images.encoded.len() as u32;
    jpeg.shrink_to_fit();
    images.encoded.push(jpeg);
    images.positions.insert(hash, position);
    Ok(position)
}

/// Returns the patches in which two pictures of the same size differ. Each is the bounding box of a
/// group of adjacent tiles that differ.
fn differing_patches(one: &RgbaImage, other: &RgbaImage) -> Vec<Patch> {
    let (width, height) = one.dimensions();
    let (columns, rows) = (width.div_ceil(TILE), height.div_ceil(TILE));
    let mut differs = vec![false; (columns * rows) as usize];
    let lines = one
        .chunks(4 * width as usize)
        .zip(other.chunks(4 * width as usize));
    for (y, (ours, theirs)) in (0..)
        .zip(lines)
        .filter(|(_, (ours, theirs))| ours != theirs)
    {
        let tiles = ours
            .chunks(4 * TILE as usize)
            .zip(theirs.chunks(4 * TILE as usize));
        for (column, (ours, theirs)) in (0..).zip(tiles) {
            differs[(y / TILE * columns + column) as usize] |= ours != theirs;
        }
    }
    let mut patches = Vec::new();
    // A flood fill from each tile finds its group, and clears the group's marks in `differs`.
    for start in 0..columns * rows {
        let (mut pending, mut bounds) = (vec![(start % columns, start / columns)], None);
        while let Some((x, y)) = pending.pop() {
            if x < columns && y < rows && std::mem::take(&mut differs[(y * columns + x) as usize]) {
                let [left, top, right, bottom]: Patch = bounds.unwrap_or([x, y, x, y]);
                bounds = Some([left.min(x), top.min(y), right.max(x), bottom.max(y)]);
                pending.extend([
                    (x + 1, y),
                    (x.wrapping_sub(1), y),
                    (x, y + 1),
                    (x, y.wrapping_sub(1)),
                ]);
            }
        }
        patches.extend(bounds.map(|[left, top, right, bottom]| {
            [
                left * TILE,
                top * TILE,
                ((right + 1) * TILE).min(width) - left * TILE,
                ((bottom + 1) * TILE).min(height) - top * TILE,
            ]
        }));
    }
    patches
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn adjacent_tiles_that_differ_make_one_patch_that_ends_at_the_edge() {
        let keyframe = RgbaImage::new(70, 40);
        assert!(differing_patches(&keyframe, &keyframe).is_empty());
        let mut picture = keyframe.clone();
        for (x, y) in [(0, 0), (16, 15), (31, 16), (69, 39)] {
            picture.put_pixel(x, y, image::Rgba([255; 4]));
        }
        assert_eq!(
            differing_patches(&keyframe, &picture),
            [[0, 0, 32, 32], [64, 32, 6, 8]]
        );
    }
}
