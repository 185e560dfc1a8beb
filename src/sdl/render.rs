//! A draw list to pixels, in a window or on a surface in memory.

use std::collections::hash_map::Entry;
use std::rc::{Rc, Weak};

use foldhash::HashMap;
use image::RgbaImage;
use sdl2::pixels::PixelFormatEnum;
use sdl2::render::{BlendMode, Canvas, RenderTarget, ScaleMode, Texture, TextureCreator};
use sdl2::surface::Surface;

use crate::geometry::{Point, Rect};
use crate::ui::{Draw, Picture};

/// Every graphics card takes a texture this large. A larger picture is cut into tiles.
const TILE: usize = 4096;

type Drawn<T> = Result<T, String>;

struct Uploaded<'a> {
    picture: Weak<Picture>,
    tiles: Vec<(Rect, Texture<'a>)>,
}

pub(super) struct Renderer<'a, T> {
    creator: &'a TextureCreator<T>,
    /// By picture, and whether mirrored. The software renderer is slow to mirror as it draws.
    textures: HashMap<(u64, bool), Uploaded<'a>>,
}

pub(super) fn to_sdl(rect: Rect) -> Option<sdl2::rect::Rect> {
    let Rect { x, y, w, h } = rect.rounded();
    (w >= 1.0 && h >= 1.0).then(|| sdl2::rect::Rect::new(x as i32, y as i32, w as u32, h as u32))
}

impl<'a, T> Renderer<'a, T> {
    pub fn new(creator: &'a TextureCreator<T>) -> Self {
        Self {
            creator,
            textures: HashMap::default(),
        }
    }

    pub fn draw<R: RenderTarget>(&mut self, canvas: &mut Canvas<R>, draws: &[Draw]) -> Drawn<()> {
        self.textures
            .retain(|_, uploaded| uploaded.picture.strong_count() > 0);
        canvas.set_clip_rect(None);
        let mut is_all_clipped = false;
        for draw in draws {
            match draw {
                Draw::Clip(rect) => {
                    is_all_clipped = to_sdl(*rect).is_none();
                    canvas.set_clip_rect(to_sdl(*rect));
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
                    to_sdl(*rect).map_or(Ok(()), |rect| canvas.fill_rect(rect))?;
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
                    let (across, down) = (to.w / from.w, to.h / from.h);
                    for (tile, texture) in &self.upload(picture, *is_mirrored)?.tiles {
                        let part = from.intersection(*tile);
                        let target = Rect::new(
                            to.x + (part.x - from.x) * across,
                            to.y + (part.y - from.y) * down,
                            part.w * across,
                            part.h * down,
                        );
                        let source = Rect::at(part.origin() - tile.origin(), part.size());
                        to_sdl(source)
                            .zip(to_sdl(target))
                            .map_or(Ok(()), |(source, target)| {
                                canvas.copy(texture, source, target)
                            })?;
                    }
                }
            }
        }
        Ok(())
    }

    fn upload(&mut self, picture: &Rc<Picture>, is_mirrored: bool) -> Drawn<&Uploaded<'a>> {
        let slot = match self.textures.entry((picture.serial, is_mirrored)) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(slot) => slot,
        };
        let (width, height) = (
            picture.pixels.width() as usize,
            picture.pixels.height() as usize,
        );
        // In the order that screens have, so that the software renderer only has to copy.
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
            .step_by(TILE)
            .flat_map(|y| (0..width).step_by(TILE).map(move |x| (x, y)))
        {
            let (w, h) = (TILE.min(width - x), TILE.min(height - y));
            let mut texture = self
                .creator
                .create_texture_static(format, w as u32, h as u32)
                .map_err(|error| error.to_string())?;
            texture
                .update(None, pixels[y * width + x..].as_flattened(), 4 * width)
                .map_err(|error| error.to_string())?;
            texture.set_blend_mode(blend);
            texture.set_scale_mode(if picture.is_crisp {
                ScaleMode::Nearest
            } else {
                ScaleMode::Linear
            });
            tiles.push((Rect::new(x as f32, y as f32, w as f32, h as f32), texture));
        }
        Ok(slot.insert(Uploaded {
            picture: Rc::downgrade(picture),
            tiles,
        }))
    }
}

/// What a window of `size` would show for `draws`. It needs no display.
pub fn screenshot(draws: &[Draw], size: Point) -> crate::diagnostic::Result<RgbaImage> {
    with_camera(size, |camera| camera(draws))
}

/// Gives `job` a [`screenshot`] that keeps its textures from one picture to the next.
pub fn with_camera<T>(
    size: Point,
    job: impl FnOnce(
        &mut dyn FnMut(&[Draw]) -> crate::diagnostic::Result<RgbaImage>,
    ) -> crate::diagnostic::Result<T>,
) -> crate::diagnostic::Result<T> {
    let (width, height) = (size.x as u32, size.y as u32);
    let surface = Surface::new(width, height, PixelFormatEnum::RGB888);
    let mut canvas = surface
        .and_then(Surface::into_canvas)
        .map_err(super::failed)?;
    let creator = canvas.texture_creator();
    let mut renderer = Renderer::new(&creator);
    let mut shoot = |draws: &[Draw]| -> Drawn<RgbaImage> {
        renderer.draw(&mut canvas, draws)?;
        let pixels = canvas.read_pixels(
            sdl2::rect::Rect::new(0, 0, width, height),
            PixelFormatEnum::RGBA32,
        )?;
        RgbaImage::from_raw(width, height, pixels)
            .ok_or_else(|| "the surface has another size".to_owned())
    };
    job(&mut |draws| shoot(draws).map_err(super::failed))
}
