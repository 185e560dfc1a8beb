//! A glyph's index to its pixels.

use foldhash::HashMap;
use swash::scale::image::Content;
use swash::scale::{Render, ScaleContext, Source, StrikeWith};
use xxhash_rust::xxh3::xxh3_64;

use super::layout::Face;

/// `fontdue` outlines every glyph of a font as it loads it, which for a CJK font takes a second
/// and hundreds of megabytes. Past this many glyphs, `swash` outlines each when it is needed.
const MOST_OUTLINED: u16 = 4000;
/// The cache starts afresh past this many bytes, as after many resizes of the window.
const MOST_CACHED: usize = 8 << 20;

#[derive(Default)]
pub(super) struct Bitmap {
    /// From the glyph's origin to its top left corner.
    pub left: i32,
    pub top: i32,
    pub width: usize,
    pub coverage: Vec<u8>,
    /// Red, green and blue for each pixel of an emoji. Empty for any other glyph.
    pub colors: Vec<[u8; 3]>,
}

#[derive(Default)]
pub struct Glyphs {
    /// By a font's data and its index there. `None` for a font that takes the lazy path.
    outlined: HashMap<(u64, u32), Option<fontdue::Font>>,
    lazy: ScaleContext,
    cache: HashMap<(u64, u32, u64, u16, u32), Bitmap>,
    cached_bytes: usize,
}

impl Glyphs {
    pub(super) fn get(&mut self, face: &Face, id: u16, size: f32) -> &Bitmap {
        let axes = face.coordinates.iter().fold(0, |hash, axis| {
            xxh3_64(&axis.to_le_bytes()) ^ u64::rotate_left(hash, 7)
        });
        let key = (
            face.font.data.id(),
            face.font.index,
            axes,
            id,
            size.to_bits(),
        );
        if !self.cache.contains_key(&key) {
            let bitmap = self.rasterise(face, id, size).unwrap_or_default();
            if self.cached_bytes > MOST_CACHED {
                (self.cache, self.cached_bytes) = Default::default();
            }
            self.cached_bytes +=
                bitmap.coverage.len() + 3 * bitmap.colors.len() + size_of::<Bitmap>();
            self.cache.insert(key, bitmap);
        }
        &self.cache[&key]
    }

    fn rasterise(&mut self, face: &Face, id: u16, size: f32) -> Option<Bitmap> {
        let (data, index) = (face.font.data.data(), face.font.index);
        let font = swash::FontRef::from_index(data, index as usize)?;
        let outlined = self
            .outlined
            .entry((face.font.data.id(), index))
            .or_insert_with(|| {
                let settings = fontdue::FontSettings {
                    collection_index: index,
                    scale: 96.0,
                    load_substitutions: true,
                };
                let is_colored = font.color_palettes().len() + font.color_strikes().len() > 0;
                let is_suited = font.metrics(&[]).glyph_count <= MOST_OUTLINED && !is_colored;
                is_suited
                    .then(|| fontdue::Font::from_bytes(data, settings).ok())
                    .flatten()
            });
        let is_default_instance = face.coordinates.iter().all(|&axis| axis == 0);
        if let Some(outlined) = outlined
            .as_ref()
            .filter(|font| is_default_instance && id < font.glyph_count())
        {
            let (metrics, coverage) = outlined.rasterize_indexed(id, size);
            // It leaves out the glyphs that neither a letter nor a substitution leads to.
            if !coverage.is_empty() {
                let (left, top) = (metrics.xmin, -metrics.ymin - metrics.height as i32);
                return Some(Bitmap {
                    left,
                    top,
                    width: metrics.width,
                    coverage,
                    colors: Vec::new(),
                });
            }
        }
        let builder = self
            .lazy
            .builder_with_id(font, [face.font.data.id(), index.into()]);
        let mut scaler = builder
            .size(size)
            .normalized_coords(&face.coordinates)
            .build();
        let sources = [
            Source::ColorOutline(0),
            Source::ColorBitmap(StrikeWith::BestFit),
            Source::Outline,
        ];
        let image = Render::new(&sources).render(&mut scaler, id)?;
        let (colors, coverage) = match image.content {
            Content::Mask => (Vec::new(), image.data),
            _ => image
                .data
                .as_chunks()
                .0
                .iter()
                .map(|&[r, g, b, a]| ([r, g, b], a))
                .unzip(),
        };
        let place = image.placement;
        Some(Bitmap {
            left: place.left,
            top: -place.top,
            width: place.width as usize,
            coverage,
            colors,
        })
    }
}
