//! The only code that sees SDL: the window, the renderer, the audio device and events.

mod audio;
mod events;
mod keys;
mod render;

use std::path::PathBuf;
use std::time::Instant;

use sdl2::render::WindowCanvas;
use sdl2::video::FullscreenType;

use self::audio::Speaker;
use self::render::Renderer;
use crate::app::{App, HostEvent, Watcher};
use crate::diagnostic::{Diagnostic, Problems, Result};
use crate::game::Game;
use crate::geometry::{Point, Rect};
use crate::text::Edit;
use crate::ui::{Input, Window};

pub use events::Translator;
pub use render::{screenshot, with_camera};

/// The event that the watcher wakes the loop with.
struct FilesChanged;

fn failed(error: impl std::fmt::Display) -> Problems {
    Diagnostic::error("window", format!("the game cannot be shown: {error}"))
        .hint("it needs a desktop; `dragoman replay` plays with no window")
        .into()
}

/// The video and audio drivers that are built in.
pub fn drivers() -> Vec<&'static str> {
    sdl2::video::drivers()
        .chain(sdl2::audio::drivers())
        .collect()
}

/// Plays until the player quits. `watched` are further files to reload for, and `None` watches
/// nothing at all.
pub fn run(app: &mut App, watched: Option<&[PathBuf]>) -> Result<()> {
    sdl2::hint::set("SDL_TOUCH_MOUSE_EVENTS", "0");
    sdl2::hint::set("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1");
    sdl2::hint::set("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
    sdl2::hint::set("SDL_VIDEO_ALLOW_SCREENSAVER", "1");
    sdl2::hint::set("SDL_IME_SHOW_UI", "1");
    sdl2::hint::set("SDL_WINDOWS_DPI_SCALING", "1");
    let sdl = sdl2::init().map_err(failed)?;
    let (video, event_queue) = (sdl.video().map_err(failed)?, sdl.event().map_err(failed)?);
    let mut canvas = open_window(&video, app)?;
    let textures = canvas.texture_creator();
    let mut renderer = Renderer::new(&textures);
    let mut pump = sdl.event_pump().map_err(failed)?;
    event_queue
        .register_custom_event::<FilesChanged>()
        .map_err(failed)?;
    let sender = event_queue.event_sender();
    let _watcher = watched.and_then(|others| {
        let started = Watcher::start(&app.project().assets, others, move || {
            _ = sender.push_custom_event(FilesChanged)
        });
        started
            .inspect_err(|error| log::warn!("files are not watched, so reload with F5: {error}"))
            .ok()
    });

    let mut speaker = Speaker::default();
    let mut translator = Translator::default();
    let (mut pads, mut open_pads) = (None, Vec::new());
    let mut events = vec![HostEvent::Exposed];
    let (mut last, mut is_full_screen) = (Instant::now(), app.settings().full_screen);
    loop {
        speaker.follow(&sdl, app);
        let elapsed = std::mem::replace(&mut last, Instant::now()).elapsed();
        let frame = app.frame(elapsed, &events, measure(&canvas));
        if frame.must_quit {
            return Ok(());
        }
        if frame.must_redraw {
            renderer.draw(&mut canvas, app.draws()).map_err(failed)?;
            canvas.present();
            log::trace!("frame drawn");
        }
        speaker.follow(&sdl, app);
        dress(&mut canvas, app, &mut is_full_screen);
        frame
            .clipboard
            .iter()
            .for_each(|text| _ = video.clipboard().set_clipboard_text(text));
        follow_caret(&video, frame.caret, measure(&canvas), &mut translator);
        // Looking for gamepads is slow, so it waits until there is something on screen.
        let pads = pads.get_or_insert_with(|| {
            sdl.game_controller()
                .inspect_err(|error| log::info!("no gamepads: {error}"))
        });

        let first = match frame
            .wake_in
            .map(|time| time.saturating_sub(last.elapsed()))
        {
            Some(time) => {
                pump.wait_event_timeout(time.as_micros().div_ceil(1000).min(60_000) as u32)
            }
            None => Some(pump.wait_event()),
        };
        events.clear();
        for event in first.into_iter().chain(pump.poll_iter()) {
            use sdl2::event::Event;
            match (&event, &pads) {
                (Event::ControllerDeviceAdded { which, .. }, Ok(pads)) => {
                    open_pads.extend(pads.open(*which))
                }
                (Event::ControllerDeviceRemoved { .. }, _) => {
                    open_pads.retain(|pad| pad.attached())
                }
                (Event::RenderDeviceReset { .. } | Event::RenderTargetsReset { .. }, _) => {
                    renderer.forget_textures()
                }
                _ => {}
            }
            let changed = event
                .as_user_event_type::<FilesChanged>()
                .map(|_| HostEvent::FilesChanged);
            let translated = changed.or_else(|| translator.translate(&event, measure(&canvas)));
            events.extend(translated.map(|event| match event {
                HostEvent::Input(Input::Edit(Edit::Paste)) => HostEvent::Input(Input::Edit(
                    Edit::Type(video.clipboard().clipboard_text().unwrap_or_default()),
                )),
                other => other,
            }));
            // The keys after one that opens or closes a text field mean something else.
            if matches!(events.last(), Some(HostEvent::Input(Input::Key(_)))) {
                break;
            }
        }
    }
}

/// Turns typing on while the game has a caret, and tells the input method where that is.
fn follow_caret(
    video: &sdl2::VideoSubsystem,
    caret: Option<Rect>,
    window: Window,
    translator: &mut Translator,
) {
    let input = video.text_input();
    match (
        std::mem::replace(&mut translator.is_typing, caret.is_some()),
        caret,
    ) {
        (false, Some(_)) => input.start(),
        (true, None) => input.stop(),
        _ => {}
    }
    let scale = 1.0 / window.density;
    if let Some(rect) = caret.and_then(|caret| {
        render::to_sdl(Rect::at(
            caret.origin() * scale,
            caret.size() * scale + Point::new(1.0, 0.0),
        ))
    }) {
        input.set_rect(rect);
    }
}

fn measure(canvas: &WindowCanvas) -> Window {
    let (width, height) = canvas.output_size().unwrap_or((1, 1));
    let size = Point::new(width.max(1) as f32, height.max(1) as f32);
    Window {
        size,
        density: size.x / canvas.window().size().0.max(1) as f32,
    }
}

/// With no graphics card, OpenGL is itself software, and several times slower than SDL's own.
fn has_graphics_card() -> bool {
    !cfg!(target_os = "linux")
        || ["/dev/dri", "/dev/nvidia0", "/dev/dxg"]
            .iter()
            .any(|path| std::path::Path::new(path).exists())
}

/// The game's own size, or a multiple of it if it is tiny, or less if the desktop is too small.
fn first_size(game: &Game, desktop: Point) -> Point {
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

fn open_window(video: &sdl2::VideoSubsystem, app: &App) -> Result<WindowCanvas> {
    // With no desktop SDL falls back on a window that nobody can see or close.
    if matches!(video.current_video_driver(), "offscreen" | "dummy")
        && sdl2::hint::get("SDL_VIDEODRIVER").is_none()
    {
        return Err(failed("there is no display"));
    }
    video.text_input().stop();
    let desktop = video.display_usable_bounds(0).map_err(failed)?;
    let size = first_size(
        &app.project().game,
        Point::new(desktop.width() as f32, desktop.height() as f32),
    );
    let mut builder = video.window(&title_of(app), size.x as u32, size.y as u32);
    builder.position_centered().resizable().allow_highdpi();
    if app.settings().full_screen {
        builder.fullscreen_desktop();
    }
    if !has_graphics_card() {
        sdl2::hint::set("SDL_RENDER_DRIVER", "software");
        sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0");
    }
    let mut window = builder.build().map_err(failed)?;
    window.set_minimum_size(320, 180).map_err(failed)?;
    let canvas = window.into_canvas();
    let canvas = if has_graphics_card() {
        canvas.present_vsync()
    } else {
        canvas
    }
    .build()
    .map_err(failed)?;
    log::info!(
        "video: {}, renderer: {}",
        video.current_video_driver(),
        canvas.info().name
    );
    Ok(canvas)
}

fn title_of(app: &App) -> String {
    app.title().replace(char::is_control, " ")
}

/// Brings the window's title and mode up to date.
fn dress(canvas: &mut WindowCanvas, app: &App, is_full_screen: &mut bool) {
    let (window, title, wanted) = (
        canvas.window_mut(),
        title_of(app),
        app.settings().full_screen,
    );
    if window.title() != title {
        _ = window.set_title(&title);
    }
    if std::mem::replace(is_full_screen, wanted) != wanted
        && let Err(error) = window.set_fullscreen(if wanted {
            FullscreenType::Desktop
        } else {
            FullscreenType::Off
        })
    {
        log::warn!("full screen: {error}");
    }
}
