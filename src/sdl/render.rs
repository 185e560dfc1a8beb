//! Renders a draw list with SDL, to a window or to a surface in memory.
//!
//! A *draw list* is one frame, as the fills, pictures and clips to draw in order.

use std::collections::hash_map::Entry;
use std::rc::{Rc, Weak};

use foldhash::{HashMap, HashSet};
use image::RgbaImage;
use sdl2::pixels::PixelFormatEnum;
use sdl2::render::{BlendMode, Canvas, RenderTarget, ScaleMode, Texture, TextureCreator};
use sdl2::surface::Surface;

use crate::geometry::{Point, Rect};
use crate::ui::{Draw, Picture};

/// The longest side of a texture, which every graphics card can take. A larger picture is cut into
/// tiles.
const TILE_SIZE: usize = 4096;

/// The outcome of a call to SDL, whose errors are strings.
type SdlResult<T> = Result<T, String>;

/// The textures that hold one picture.
struct TiledTexture<'a> {
    /// The picture itself. The textures are freed once it has been dropped.
    picture: Weak<Picture>,
    /// Each texture, with the part of the picture that it holds.
    tiles: Vec<(Rect, Texture<'a>)>,
}

/// Draws draw lists, and keeps their pictures as textures from one frame to the next.
pub(super) struct Renderer<'a, T> {
    creator: &'a TextureCreator<T>,
    /// The textures, by the picture's serial number and whether it is mirrored. A mirrored picture
    /// has its own, since the software renderer is slow to mirror as it draws.
    textures: HashMap<(u64, bool), TiledTexture<'a>>,
}

/// Rounds `rect` to whole pixels. Returns `None` if that leaves it empty, since SDL's rectangles
/// cannot be.
pub(super) fn to_sdl_rect(rect: Rect) -> Option<sdl2::rect::Rect> {
    let Rect { x, y, w, h } = rect.rounded();
    (w >= 1.0 && h >= 1.0).then(|| sdl2::rect::Rect::new(x as i32, y as i32, w as u32, h as u32))
}

/// Returns the serial numbers of the pictures that need linear filtering in this frame. A picture
/// that is drawn at its own size looks the same without it, and is drawn faster. The choice is made
/// for the whole frame, because SDL applies a texture's last filter to all its queued draws.
fn smoothed_pictures(draws: &[Draw]) -> HashSet<u64> {
    let smoothed = draws.iter().filter_map(|draw| match draw {
        Draw::Image {
            picture, from, to, ..
        } => (!picture.is_crisp && from.size() != to.size()).then_some(picture.serial),
        Draw::Fill { .. } | Draw::Clip(_) => None,
    });
    smoothed.collect()
}

impl<'a, T> Renderer<'a, T> {
    pub fn new(creator: &'a TextureCreator<T>) -> Self {
        Self {
            creator,
            textures: HashMap::default(),
        }
    }

    /// Draws `draws` on `canvas`, in order.
    pub fn draw<R: RenderTarget>(
        &mut self,
        canvas: &mut Canvas<R>,
        draws: &[Draw],
    ) -> SdlResult<()> {
        self.textures
            .retain(|_, uploaded| uploaded.picture.strong_count() > 0);
        let smoothed = smoothed_pictures(draws);
        canvas.set_clip_rect(None);
        // SDL has no empty clip rectangle, so what one would hide is skipped here.
        let mut is_all_clipped = false;
        for draw in draws {
            match draw {
                Draw::Clip(rect) => {
                    is_all_clipped = to_sdl_rect(*rect).is_none();
                    canvas.set_clip_rect(to_sdl_rect(*rect));
                }
                _ if is_all_clipped => {}
                Draw::Fill { rect, color } => {
                    let [red, green, blue, alpha] = color.0;
                    canvas.set_blend_mode(if alpha == u8::MAX {
                        BlendMode::NONE
                    } else {
                        BlendMode::BLEND
                    });
                    canvas.set_draw_color((red, green, blue, alpha));
                    if let Some(rect) = to_sdl_rect(*rect) {
                        canvas.fill_rect(rect)?;
                    }
                }
                Draw::Image {
                    picture,
                    from,
                    to,
                    is_mirrored,
                } => {
                    let from = if *is_mirrored {
                        Rect {
                            x: picture.size().x - from.right(),
                            ..*from
                        }
                    } else {
                        *from
                    };
                    let scale_mode = match smoothed.contains(&picture.serial) {
                        true => ScaleMode::Linear,
                        false => ScaleMode::Nearest,
                    };
                    let (scale_x, scale_y) = (to.w / from.w, to.h / from.h);
                    for (tile, texture) in &mut self.upload(picture, *is_mirrored)?.tiles {
                        if texture.scale_mode() != scale_mode {
                            texture.set_scale_mode(scale_mode);
                        }
                        let part = from.intersection(*tile);
                        let target = Rect::new(
                            to.x + (part.x - from.x) * scale_x,
                            to.y + (part.y - from.y) * scale_y,
                            part.w * scale_x,
                            part.h * scale_y,
                        );
                        let source = Rect::at(part.origin() - tile.origin(), part.size());
                        if let (Some(source), Some(target)) =
                            (to_sdl_rect(source), to_sdl_rect(target))
                        {
                            canvas.copy(texture, source, target)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Returns the textures of `picture`, and makes them if this is its first use.
    fn upload(
        &mut self,
        picture: &Rc<Picture>,
        is_mirrored: bool,
    ) -> SdlResult<&mut TiledTexture<'a>> {
        let slot = match self.textures.entry((picture.serial, is_mirrored)) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(slot) => slot,
        };
        let (width, height) = (
            picture.pixels.width() as usize,
            picture.pixels.height() as usize,
        );
        // The channels go in the order that screens use, so that software rendering is a copy.
        let mut pixels: Vec<[u8; 4]> = picture
            .pixels
            .as_chunks()
            .0
            .iter()
            .map(|&[r, g, b, a]| u32::from_be_bytes([a, r, g, b]).to_ne_bytes())
            .collect();
        if is_mirrored {
            pixels.chunks_mut(width.max(1)).for_each(<[_]>::reverse);
        }
        let (format, blend) = match picture.is_opaque {
            true => (PixelFormatEnum::RGB888, BlendMode::NONE),
            false => (PixelFormatEnum::ARGB8888, BlendMode::BLEND),
        };
        let mut tiles = Vec::new();
        for (x, y) in (0..height)
            .step_by(TILE_SIZE)
            .flat_map(|y| (0..width).step_by(TILE_SIZE).map(move |x| (x, y)))
        {
            let (w, h) = (TILE_SIZE.min(width - x), TILE_SIZE.min(height - y));
            let mut texture = self
                .creator
                .create_texture_static(format, w as u32, h as u32)
                .map_err(|error| error.to_string())?;
            texture
                .update(None, pixels[y * width + x..].as_flattened(), 4 * width)
                .map_err(|error| error.to_string())?;
            texture.set_blend_mode(blend);
            tiles.push((Rect::new(x as f32, y as f32, w as f32, h as f32), texture));
        }
        Ok(slot.insert(TiledTexture {
            picture: Rc::downgrade(picture),
            tiles,
        }))
    }
}

/// Returns what a window of `size` would show for `draws`. It needs no display.
pub fn screenshot(draws: &[Draw], size: Point) -> crate::diagnostic::Result<RgbaImage> {
    with_offscreen_renderer(size, |camera| camera(draws))
}

/// Runs `job`, and gives it a function that works like [`screenshot`] but keeps its textures from
/// one call to the next, which is faster for many screenshots.
pub fn with_offscreen_renderer<T>(
    size: Point,
    job: impl FnOnce(
        &mut dyn FnMut(&[Draw]) -> crate::diagnostic::Result<RgbaImage>,
    ) -> crate::diagnostic::Result<T>,
) -> crate::diagnostic::Result<T> {
    let (width, height) = (size.x as u32, size.y as u32);
    let surface = Surface::new(width, height, PixelFormatEnum::RGB888);
    let mut canvas = surface
        .and_then(Surface::into_canvas)
        .map_err(super::display_error)?;
    let creator = canvas.texture_creator();
    let mut renderer = Renderer::new(&creator);
    let mut render = |draws: &[Draw]| -> SdlResult<RgbaImage> {
        renderer.draw(&mut canvas, draws)?;
        let pixels = canvas.read_pixels(
            sdl2::rect::Rect::new(0, 0, width, height),
            PixelFormatEnum::RGBA32,
        )?;
        RgbaImage::from_raw(width, height, pixels)
            .ok_or_else(|| "the surface has another size".to_owned())
    };
    job(&mut |draws| render(draws).map_err(super::display_error))
}
