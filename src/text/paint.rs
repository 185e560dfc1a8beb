//! Draws a laid-out text into one image, with its colours, emphasis and outline.

use image::RgbaImage;

use super::{GlyphCache, Layout};
use crate::color::Color;
use crate::geometry::Point;

/// The colours and the outline that a text is painted with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PaintStyle {
    /// The colour of text that has no markup. Its opacity applies to the whole image.
    pub color: Color,
    /// The colour of emphasised text.
    pub emphasis: Color,
    /// The outline's width in pixels, or 0 for none. Its colour is whichever contrasts with
    /// `color`.
    pub outline: f32,
}

/// Draws `layout`. Returns the image, which has a margin, and the offset of the image's top left
/// corner from the layout's.
pub fn paint(layout: &Layout, style: PaintStyle, glyphs: &mut GlyphCache) -> (RgbaImage, Point) {
    // Room for the outline, and for marks and swashes that reach out of their line.
    let margin = (style.outline + layout.font_size * 0.3).ceil();
    let (width, height) = (
        (layout.size.x + 2.0 * margin).ceil() as usize,
        (layout.size.y + 2.0 * margin).ceil() as usize,
    );
    // `coverage` has the opacity of the letters at each pixel, row by row.
    let mut coverage = vec![0_u8; width * height];
    let [red, green, blue, opacity] = style.color.0;
    let mut colors = vec![[red, green, blue]; width * height];

    for glyph in &layout.glyphs {
        let bitmap = glyphs.get(&layout.faces[glyph.face], glyph.id, layout.font_size);
        let default_color = if glyph.marked.is_emphasised {
            style.emphasis
        } else {
            style.color
        };
        let [red, green, blue, _] = glyph.marked.color.unwrap_or(default_color).0;
        let top = (glyph.at.y + margin).round() as i32 + bitmap.top;
        // Emphasis is also heavier, since colour alone is lost on some readers.
        // A glyph is made heavier by drawing it at several offsets, in fractions of the font size.
        let offsets: &[f32] = match (glyph.marked.is_emphasised, style.outline > 0.0) {
            (true, _) => &[-0.03, 0.0, 0.03],
            // An outline eats into thin strokes.
            (false, true) => &[-0.008, 0.008],
            (false, false) => &[0.0],
        };
        for offset in offsets {
            // A glyph may start between two pixels, so each of its pixels spills `spill` 256ths
            // into the next column. That keeps the spacing even, and joined letters meet.
            let x = glyph.at.x + margin + offset * layout.font_size;
            let (left, spill) = (
                x.floor() as i32 + bitmap.left,
                ((x - x.floor()) * 256.0) as u32,
            );
            for (row, alphas) in bitmap.coverage.chunks(bitmap.width.max(1)).enumerate() {
                let Some(y) = usize::try_from(top + row as i32)
                    .ok()
                    .filter(|&y| y < height)
                else {
                    continue;
                };
                let mut carried = 0;
                for (column, &alpha) in alphas.iter().chain(&[0]).enumerate() {
                    let added = (u32::from(alpha) * (256 - spill) + carried) >> 8;
                    carried = u32::from(alpha) * spill;
                    let Some(x) = usize::try_from(left + column as i32)
                        .ok()
                        .filter(|&x| x < width && added > 0)
                    else {
                        continue;
                    };
                    let emoji_color = bitmap
                        .colors
                        .get(row * bitmap.width + column.min(bitmap.width - 1));
                    colors[y * width + x] = emoji_color.copied().unwrap_or([red, green, blue]);
                    coverage[y * width + x] = coverage[y * width + x].saturating_add(added as u8);
                }
            }
        }
    }

    let outline = if style.outline > 0.0 {
        dilate(&coverage, width, style.outline)
    } else {
        vec![0; coverage.len()]
    };
    let outline_color = style.color.contrasting().0;
    let mut image = RgbaImage::new(width as u32, height as u32);
    for (pixel, ((&fill_alpha, &outline_alpha), color)) in image
        .pixels_mut()
        .zip(coverage.iter().zip(&outline).zip(colors))
    {
        let blend = |i: usize| {
            ((u32::from(color[i]) * u32::from(fill_alpha)
                + u32::from(outline_color[i]) * u32::from(255 - fill_alpha))
                / 255) as u8
        };
        let alpha = (u32::from(fill_alpha.max(outline_alpha)) * u32::from(opacity) / 255) as u8;
        pixel.0 = if outline_alpha == 0 {
            [color[0], color[1], color[2], alpha]
        } else {
            [blend(0), blend(1), blend(2), alpha]
        };
    }
    (image, Point::new(-margin, -margin))
}

/// Returns the mask `coverage`, whose rows are `width` long, grown by `radius` pixels in every
/// direction with a smooth edge.
fn dilate(coverage: &[u8], width: usize, radius: f32) -> Vec<u8> {
    let mut grown = vec![0_u8; coverage.len()];
    let reach = radius.ceil() as isize;
    for (dy, dx) in (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| (dy, dx))) {
        let weight =
            ((radius + 0.75 - (dx as f32).hypot(dy as f32)).clamp(0.0, 1.0) * 256.0) as u16;
        // The margin is wider than the radius, so nothing wraps round from one row to the next.
        let shift = dy * width as isize + dx;
        let targets = grown.get_mut(shift.max(0) as usize..).unwrap_or_default();
        let sources = coverage
            .get((-shift).max(0) as usize..)
            .filter(|_| weight > 0)
            .unwrap_or_default();
        // Indexing is as fast as `zip` in a release build, and many times faster in the tests' build.
        let length = targets.len().min(sources.len());
        let (targets, sources, mut at) = (&mut targets[..length], &sources[..length], 0);
        while at < length {
            let spread = ((u16::from(sources[at]) * weight) >> 8) as u8;
            targets[at] = if spread > targets[at] {
                spread
            } else {
                targets[at]
            };
            at += 1;
        }
    }
    grown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dilating_a_dot_gives_a_disc_with_a_soft_edge() {
        let mut dot = [0; 25];
        dot[12] = 255;
        let rows = [
            [0, 0, 0, 0, 0],
            [0, 84, 191, 84, 0],
            [0, 191, 255, 191, 0],
            [0, 84, 191, 84, 0],
            [0, 0, 0, 0, 0],
        ];
        assert_eq!(dilate(&dot, 5, 1.0), rows.as_flattened());
    }
}
