//! The game's icon, in the sizes and formats that platforms ask for.

use image::RgbaImage;
use image::imageops::{self, FilterType};

use crate::diagnostic::{Diagnostic, Result};
use crate::project::Project;
use crate::ui::decode_image;

/// Returns the game's icon, or the engine's if it has none, padded to a square.
pub(super) fn load(project: &Project) -> Result<RgbaImage> {
    let picture = match &project.game.icon {
        Some(name) => decode_image(name, &project.assets.read(name)?)?,
        None => decode_image("icon.png", include_bytes!("../../../platform/icon.png"))?,
    };
    let side = picture.width().max(picture.height());
    let mut square = RgbaImage::new(side, side);
    imageops::replace(
        &mut square,
        &picture,
        ((side - picture.width()) / 2).into(),
        ((side - picture.height()) / 2).into(),
    );
    Ok(square)
}

/// Returns `icon` as a PNG file, scaled to `side` pixels a side.
pub(super) fn png(icon: &RgbaImage, side: u32) -> Result<Vec<u8>> {
    // An icon this much smaller than what is asked for is pixel art.
    let filter = if icon.width() * 2 <= side {
        FilterType::Nearest
    } else {
        FilterType::Lanczos3
    };
    let mut png = std::io::Cursor::new(Vec::new());
    let written =
        imageops::resize(icon, side, side, filter).write_to(&mut png, image::ImageFormat::Png);
    written.map_err(|error| {
        Diagnostic::error("bad-image", format!("the icon cannot be made: {error}"))
    })?;
    Ok(png.into_inner())
}

/// Returns `icon` in Apple's ICNS format. That has a chunk with a PNG file for each size, all
/// inside one outer chunk. A chunk starts with its kind and its length.
pub(super) fn icns(icon: &RgbaImage) -> Result<Vec<u8>> {
    let chunk = |kind: &[u8; 4], body: &[u8]| {
        [kind, &(body.len() as u32 + 8).to_be_bytes()[..], body].concat()
    };
    let sizes = [
        (b"ic11", 32),
        (b"ic12", 64),
        (b"ic07", 128),
        (b"ic08", 256),
        (b"ic09", 512),
    ];
    let chunks: Vec<Vec<u8>> = sizes
        .into_iter()
        .map(|(kind, side)| Ok(chunk(kind, &png(icon, side)?)))
        .collect::<Result<_>>()?;
    Ok(chunk(b"icns", &chunks.concat()))
}
