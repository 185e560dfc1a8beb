//! The kit's screenshots. Lines of one room differ in little but their words, so each is kept as
//! the patches by which it differs from the room's first.

use std::sync::{Arc, Mutex};

use foldhash::{HashMap, HashSet};
use image::codecs::jpeg::JpegEncoder;
use image::{GenericImageView, RgbImage, RgbaImage};
use xxhash_rust::xxh3::xxh3_128;

use super::{Album, Collage};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::Rect;
use crate::locale::{LanguageIndex, LineKey};
use crate::project::Project;
use crate::tools::exchange::document::Row;
use crate::tools::shots::camera::{Shot, photograph};

/// Pictures are compared in squares of this side, which suits JPEG's blocks.
const CELL: u32 = 16;
const QUALITY: u8 = 72;

/// `[x, y, width, height]`.
type Patch = [u32; 4];

#[derive(Default)]
struct Images {
    numbers: HashMap<u128, u32>,
    encoded: Vec<Vec<u8>>,
}

/// Of the lines of `rows`. Many get smaller pictures.
pub(super) fn of(project: &Project, rows: &[&Row]) -> Result<Album> {
    let wanted: HashSet<LineKey> = rows
        .iter()
        .flat_map(|row| [row.key(), row.key_for("")])
        .collect();
    let room = if rows.len() > 2000 {
        Rect::new(0.0, 0.0, 640.0, 480.0)
    } else {
        Rect::new(0.0, 0.0, 960.0, 720.0)
    };
    let size = room.fit(project.game.size).rounded().size();
    let (images, keys) = (
        Mutex::new(Images::default()),
        Mutex::new(HashMap::<_, (Arc<RgbaImage>, u32)>::default()),
    );
    let roll = photograph(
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
            let key = lock(&keys).get(&setting).cloned();
            let patches = key
                .as_ref()
                .map(|(key, _)| differences(key, &picture))
                .unwrap_or_default();
            let is_alike =
                patches.iter().map(|[_, _, w, h]| w * h).sum::<u32>() < width * height / 2;
            let layers = match key.filter(|_| is_alike) {
                Some((_, whole)) => {
                    let layer = |&[x, y, w, h]: &Patch| {
                        Ok([keep(&images, &picture, [x, y, w, h])?, x, y, w, h])
                    };
                    [Ok([whole, 0, 0, width, height])]
                        .into_iter()
                        .chain(patches.iter().map(layer))
                        .collect::<Result<_>>()?
                }
                None => {
                    let whole = keep(&images, &picture, [0, 0, width, height])?;
                    lock(&keys).insert(setting, (Arc::new(picture), whole));
                    vec![[whole, 0, 0, width, height]]
                }
            };
            let Rect { x, y, w, h } = shown.rect.inset(-4.0).rounded();
            Ok((
                project.key_of(language, shown.subject),
                Collage {
                    layers,
                    r#box: [x, y, w, h].map(|side| side as i32),
                },
            ))
        },
    )?;
    Ok(Album {
        size: [size.x as u32, size.y as u32],
        images: std::mem::take(&mut lock(&images).encoded),
        shots: roll.developed.into_iter().collect(),
    })
}

fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex
        .lock()
        .unwrap_or_else(std::sync::PoisonError::into_inner)
}

/// The number of the image that holds this part of `picture`.
fn keep(images: &Mutex<Images>, picture: &RgbaImage, [x, y, width, height]: Patch) -> Result<u32> {
    let part: RgbImage =
        image::buffer::ConvertBuffer::convert(&picture.view(x, y, width, height).to_image());
    let hash = xxh3_128(&part) ^ u128::from(width);
    if let Some(&known) = lock(images).numbers.get(&hash) {
        return Ok(known);
    }
    let mut jpeg = Vec::new();
    part.write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, QUALITY))
        .map_err(|error| {
            Diagnostic::error(
                "unwritable-file",
                format!("a picture cannot be made: {error}"),
            )
        })?;
    let mut images = lock(images);
    let number = images.encoded.len() as u32;
    jpeg.shrink_to_fit();
    images.encoded.push(jpeg);
    images.numbers.insert(hash, number);
    Ok(number)
}

/// The boxes round the groups of touching squares in which two pictures differ.
fn differences(one: &RgbaImage, other: &RgbaImage) -> Vec<Patch> {
    let (width, height) = one.dimensions();
    let (columns, rows) = (width.div_ceil(CELL), height.div_ceil(CELL));
    let mut differs = vec![false; (columns * rows) as usize];
    let lines = one
        .chunks(4 * width as usize)
        .zip(other.chunks(4 * width as usize));
    for (y, (ours, theirs)) in (0..)
        .zip(lines)
        .filter(|(_, (ours, theirs))| ours != theirs)
    {
        let cells = ours
            .chunks(4 * CELL as usize)
            .zip(theirs.chunks(4 * CELL as usize));
        (0..).zip(cells).for_each(|(column, (ours, theirs))| {
            differs[(y / CELL * columns + column) as usize] |= ours != theirs
        });
    }
    let mut patches = Vec::new();
    for start in 0..columns * rows {
        let (mut due, mut bounds) = (vec![(start % columns, start / columns)], None);
        while let Some((x, y)) = due.pop() {
            if x < columns && y < rows && std::mem::take(&mut differs[(y * columns + x) as usize]) {
                let [left, top, right, bottom]: Patch = bounds.unwrap_or([x, y, x, y]);
                bounds = Some([left.min(x), top.min(y), right.max(x), bottom.max(y)]);
                due.extend([
                    (x + 1, y),
                    (x.wrapping_sub(1), y),
                    (x, y + 1),
                    (x, y.wrapping_sub(1)),
                ]);
            }
        }
        patches.extend(bounds.map(|[left, top, right, bottom]| {
            [
                left * CELL,
                top * CELL,
                ((right + 1) * CELL).min(width) - left * CELL,
                ((bottom + 1) * CELL).min(height) - top * CELL,
            ]
        }));
    }
    patches
}
