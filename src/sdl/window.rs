//! The window: opening it, measuring it, and keeping its title, icon and full-screen mode up to
//! date.

use sdl2::pixels::PixelFormatEnum;
use sdl2::render::WindowCanvas;
use sdl2::surface::Surface;
use sdl2::video::FullscreenType;

use super::display_error;
use crate::app::App;
use crate::diagnostic::Result;
use crate::game::Game;
use crate::geometry::{Point, Rect};
use crate::ui::{Window, decode_image};

/// Returns the window's size in real pixels, and how many of those make one of the system's units.
pub(super) fn measure(canvas: &WindowCanvas) -> Window {
    let (width, height) = canvas.output_size().unwrap_or((1, 1));
    let size = Point::new(width.max(1) as f32, height.max(1) as f32);
    let (window, video) = (canvas.window(), canvas.window().subsystem());
    let density = match cfg!(target_os = "android") {
        // Android measures windows in real pixels, and calls 160 dots to the inch a density of 1.
        true => video.display_dpi(0).map_or(2.0, |(dots, ..)| dots / 160.0),
        false => size.x / window.size().0.max(1) as f32,
    };
    Window { size, density }
}

/// Returns whether there seems to be a graphics card. Without one, OpenGL is emulated in software,
/// and is several times slower than SDL's own software renderer.
fn has_graphics_card() -> bool {
    !cfg!(target_os = "linux")
        || ["/dev/dri", "/dev/nvidia0", "/dev/dxg"]
            .iter()
            .any(|path| std::path::Path::new(path).exists())
}

/// Whether SDL will draw with OpenGL on Linux, as it does by default if there is a graphics card.
fn uses_opengl() -> bool {
    let chosen = sdl2::hint::get("SDL_RENDER_DRIVER");
    cfg!(target_os = "linux") && chosen.map_or_else(has_graphics_card, |name| name == "opengl")
}

/// Loads the OpenGL driver if it will be needed. That is the slowest part of opening a window, and
/// needs nothing from the game, so it can be done while the game is being read.
pub(super) fn preload_driver(video: &sdl2::VideoSubsystem) {
    if uses_opengl()
        && let Err(error) = video.gl_load_library_default()
    {
        log::info!("no OpenGL: {error}");
    }
}

/// Returns the size to open the window at: the game's own, a whole multiple of it if the game is
/// tiny, or less if the desktop is too small.
fn initial_size(game: &Game, desktop: Point) -> Point {
    let size = game.size
        * (800.0 / game.size.y)
            .min(1400.0 / game.size.x)
            .floor()
            .max(1.0);
    let fits = size.x <= desktop.x && size.y <= desktop.y;
    if fits {
        size
    } else {
        Rect::at(Point::default(), desktop * 0.9).fit(size).size()
    }
}

/// Opens the game's window, and tells SDL which renderer to use for it.
pub(super) fn open(video: &sdl2::VideoSubsystem, app: &App) -> Result<sdl2::video::Window> {
    // With no desktop SDL falls back on a window that nobody can see or close.
    if matches!(video.current_video_driver(), "offscreen" | "dummy")
        && sdl2::hint::get("SDL_VIDEODRIVER").is_none()
    {
        return Err(display_error("there is no display"));
    }
    video.text_input().stop();
    let desktop = video.display_usable_bounds(0).map_err(display_error)?;
    let size = initial_size(
        &app.project().game,
        Point::new(desktop.width() as f32, desktop.height() as f32),
    );
    let game = app.project().game.size;
    // Despite its name, this hint applies to Android too.
    sdl2::hint::set(
        "SDL_IOS_ORIENTATIONS",
        if game.x >= game.y {
            "LandscapeLeft LandscapeRight"
        } else {
            "Portrait PortraitUpsideDown"
        },
    );
    let mut builder = video.window(&window_title(app), size.x as u32, size.y as u32);
    builder.position_centered().resizable().allow_highdpi();
    if wants_full_screen(app) {
        builder.fullscreen_desktop();
    }
    if !has_graphics_card() {
        sdl2::hint::set("SDL_RENDER_DRIVER", "software");
        sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0");
    }
    let mut window = builder.build().map_err(display_error)?;
    window.set_minimum_size(320, 180).map_err(display_error)?;
    Ok(window)
}

/// Gives `window` a renderer, which waits for the display's refresh if there is a graphics card.
pub(super) fn create_canvas(window: sdl2::video::Window) -> Result<WindowCanvas> {
    let canvas = window.into_canvas();
    let canvas = if has_graphics_card() {
        canvas.present_vsync()
    } else {
        canvas
    }
    .build()
    .map_err(display_error)?;
    log::info!(
        "video: {}, renderer: {}",
        canvas.window().subsystem().current_video_driver(),
        canvas.info().name
    );
    Ok(canvas)
}

/// Returns whether the game should fill the screen, as it always does on a phone or tablet.
pub(super) fn wants_full_screen(app: &App) -> bool {
    app.settings().full_screen || app.is_handheld()
}

/// Returns the game's title in the player's language, on one line.
fn window_title(app: &App) -> String {
    app.title().replace(char::is_control, " ")
}

/// Brings the window's title and full-screen mode up to date. `was_full_screen` holds the mode that
/// was last asked for, so that a change that fails is not tried in every frame.
pub(super) fn update_title_and_mode(
    canvas: &mut WindowCanvas,
    app: &App,
    was_full_screen: &mut bool,
) {
    let (window, title, wanted) = (
        canvas.window_mut(),
        window_title(app),
        wants_full_screen(app),
    );
    if window.title() != title {
        _ = window.set_title(&title);
    }
    if std::mem::replace(was_full_screen, wanted) != wanted
        && let Err(error) = window.set_fullscreen(if wanted {
            FullscreenType::Desktop
        } else {
            FullscreenType::Off
        })
    {
        log::warn!("full screen: {error}");
    }
}

/// Gives the window the game's icon, if it has one. An icon that cannot be read is only logged.
pub(super) fn set_icon(canvas: &mut WindowCanvas, app: &App) {
    let project = app.project();
    let decoded = project
        .game
        .icon
        .as_ref()
        .map(|name| decode_image(name, &project.assets.read(name)?));
    let Some(mut icon) =
        decoded.and_then(|icon| icon.inspect_err(|problems| log::warn!("{problems}")).ok())
    else {
        return;
    };
    if icon.width().max(icon.height()) > 128 {
        icon = image::DynamicImage::from(icon)
            .thumbnail(128, 128)
            .into_rgba8();
    }
    let (width, height) = icon.dimensions();
    if let Ok(surface) =
        Surface::from_data(&mut icon, width, height, 4 * width, PixelFormatEnum::RGBA32)
    {
        canvas.window_mut().set_icon(surface);
    }
}
