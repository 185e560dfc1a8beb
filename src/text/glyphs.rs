//! Rasterises glyphs, and caches their bitmaps.
//!
//! There are two rasterisers. `fontdue` takes ordinary fonts. `swash` takes large fonts, colour
//! glyphs and instances of variable fonts.

use foldhash::HashMap;
use swash::scale::image::Content;
use swash::scale::{Render, ScaleContext, Source, StrikeWith};
use xxhash_rust::xxh3::xxh3_64;

use super::layout::Face;

/// The most glyphs that a font may have to be given to `fontdue`. It outlines every glyph as it
/// loads a font, which for a CJK font takes a second and hundreds of megabytes. `swash` outlines
/// each glyph only when it is needed.
const MAX_FONTDUE_GLYPHS: u16 = 4000;
/// The cache is emptied when it grows past this size, as it does after many resizes of the window.
const MAX_CACHE_BYTES: usize = 8 << 20;

/// The pixels of one glyph at one size.
#[derive(Default)]
pub(super) struct Bitmap {
    /// How far right of the glyph's origin the bitmap starts.
    pub left: i32,
    /// How far below the glyph's origin the bitmap starts, so it is usually negative.
    pub top: i32,
    pub width: usize,
    /// The opacity of each pixel, row by row.
    pub coverage: Vec<u8>,
    /// Red, green and blue for each pixel of an emoji. Empty for any other glyph.
    pub colors: Vec<[u8; 3]>,
}

/// Identifies a font: the id of its file's data, and its index in that file.
type FontKey = (u64, u32);

/// Everything that a glyph's bitmap depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct GlyphKey {
    font: FontKey,
    /// A hash of the coordinates on the font's variation axes.
    variation: u64,
    /// The glyph's index in its font.
    id: u16,
    /// The font size, as the bits of an `f32`.
    size_bits: u32,
}

/// A cache of glyph bitmaps, with the rasterisers that fill it.
#[derive(Default)]
pub struct GlyphCache {
    /// The fonts that have been seen, each loaded by `fontdue`, or `None` if it is left to `swash`.
    fontdue_fonts: HashMap<FontKey, Option<fontdue::Font>>,
    /// The working memory of `swash`.
    swash: ScaleContext,
    cache: HashMap<GlyphKey, Bitmap>,
    /// About how much memory the bitmaps in `cache` take.
    cached_bytes: usize,
}

impl GlyphCache {
    /// Returns the bitmap of glyph `id` at `size` pixels. It is empty if the glyph cannot be drawn.
    pub(super) fn get(&mut self, face: &Face, id: u16, size: f32) -> &Bitmap {
        let variation = face.coordinates.iter().fold(0, |hash, axis| {
            xxh3_64(&axis.to_le_bytes()) ^ u64::rotate_left(hash, 7)
        });
        let key = GlyphKey {
            font: (face.font.data.id(), face.font.index),
            variation,
            id,
            size_bits: size.to_bits(),
        };
        if !self.cache.contains_key(&key) {
            let bitmap = self.rasterise(face, id, size).unwrap_or_default();
            if self.cached_bytes > MAX_CACHE_BYTES {
                (self.cache, self.cached_bytes) = Default::default();
            }
            self.cached_bytes +=
                bitmap.coverage.len() + 3 * bitmap.colors.len() + size_of::<Bitmap>();
            self.cache.insert(key, bitmap);
        }
        &self.cache[&key]
    }

    /// Draws a glyph with `fontdue` if that suits it, and otherwise with `swash`.
    fn rasterise(&mut self, face: &Face, id: u16, size: f32) -> Option<Bitmap> {
        let (data, index) = (face.font.data.data(), face.font.index);
        let font = swash::FontRef::from_index(data, index as usize)?;
        let fontdue_font = self
            .fontdue_fonts
            .entry((face.font.data.id(), index))
            .or_insert_with(|| {
                let settings = fontdue::FontSettings {
                    collection_index: index,
                    scale: 96.0,
                    load_substitutions: true,
                };
                let is_colored = font.color_palettes().len() + font.color_strikes().len() > 0;
                let is_suited = font.metrics(&[]).glyph_count <= MAX_FONTDUE_GLYPHS && !is_colored;
                is_suited
                    .then(|| fontdue::Font::from_bytes(data, settings).ok())
                    .flatten()
            });
        let is_default_instance = face.coordinates.iter().all(|&axis| axis == 0);
        if let Some(fontdue_font) = fontdue_font
            .as_ref()
            .filter(|font| is_default_instance && id < font.glyph_count())
        {
            let (metrics, coverage) = fontdue_font.rasterize_indexed(id, size);
            // `fontdue` loads only the glyphs that a character or a substitution leads to, and
            // gives an empty bitmap for the others.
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
            .swash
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
        let placement = image.placement;
        Some(Bitmap {
            left: placement.left,
            top: -placement.top,
            width: placement.width as usize,
            coverage,
            colors,
        })
    }
}
