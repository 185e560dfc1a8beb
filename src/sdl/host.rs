//! The main loop of a game in a window: it waits for events, gives them to the [`App`], and shows
//! what that drew.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use sdl2::controller::GameController;
use sdl2::event::Event;
use sdl2::render::WindowCanvas;
use sdl2::{EventPump, GameControllerSubsystem, Sdl, VideoSubsystem};

use super::audio::AudioOutput;
use super::render::{self, Renderer};
use super::window::{self, measure};
use super::{EventMapper, display_error};
use crate::app::{App, HostEvent, Watcher};
use crate::diagnostic::Result;
use crate::geometry::{Point, Rect};
use crate::text::Edit;
use crate::ui::{Input, Window};

/// SDL's settings, which it calls hints. An environment variable of the same name overrides each.
const SDL_HINTS: [(&str, &str); 8] = [
    ("SDL_TOUCH_MOUSE_EVENTS", "0"),
    ("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1"),
    ("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0"),
    ("SDL_VIDEO_ALLOW_SCREENSAVER", "1"),
    ("SDL_ACCELEROMETER_AS_JOYSTICK", "0"),
    ("SDL_IME_SHOW_UI", "1"),
    ("SDL_WINDOWS_DPI_SCALING", "1"),
    ("SDL_ANDROID_BLOCK_ON_PAUSE", "1"),
];

/// How long the loop sleeps between looks for events on Android. SDL's own wait looks a thousand
/// times a second there, which drains the battery.
const ANDROID_POLL_INTERVAL: Duration = Duration::from_millis(16);

/// The SDL event with which the file watcher's thread wakes the loop.
struct FilesChanged;

/// The state of the main loop. It outlives the renderer, which is made again if the graphics card
/// is reset.
struct Host {
    sdl: Sdl,
    video: VideoSubsystem,
    pump: EventPump,
    audio: AudioOutput,
    event_mapper: EventMapper,
    /// Whether the first frame is on screen.
    has_drawn: bool,
    /// `None` until the first frame is on screen, or if SDL cannot use gamepads.
    gamepads: Option<GameControllerSubsystem>,
    /// The connected gamepads. SDL sends a gamepad's events only while it is held open.
    open_gamepads: Vec<GameController>,
    /// The events for the next frame.
    events: Vec<HostEvent>,
    last_frame: Instant,
    /// The mode that the window was last asked to take.
    is_full_screen: bool,
    /// The files besides the game's own whose changes cause a reload. `None` if no files are
    /// watched at all.
    extra_watched: Option<Vec<PathBuf>>,
    /// The files that a watcher was last started for, and that watcher unless it failed to start.
    watcher: Option<(Vec<PathBuf>, Option<Watcher>)>,
}

/// Why [`Host::run_frames`] stopped.
enum LoopExit {
    Quit,
    /// The graphics card has been reset and its textures are lost, so a new renderer is needed.
    Reset,
}

/// SDL with its video system started, ready to open a window.
pub struct Desktop {
    sdl: Sdl,
    video: VideoSubsystem,
}

impl Desktop {
    /// Starts SDL and connects to the display.
    pub fn connect() -> Result<Self> {
        for (name, value) in SDL_HINTS {
            sdl2::hint::set(name, value);
        }
        let sdl = sdl2::init().map_err(display_error)?;
        let video = sdl.video().map_err(display_error)?;
        window::preload_driver(&video);
        Ok(Self { sdl, video })
    }
}

/// Opens a window and plays until the player quits. `watched` lists files besides the game's own
/// whose changes cause a reload. With `None`, no files are watched at all.
pub fn run(
    Desktop { sdl, video }: Desktop,
    app: &mut App,
    watched: Option<&[PathBuf]>,
) -> Result<()> {
    let mut window = window::open(&video, app)?;
    if watched.is_some() {
        let queue = sdl.event().map_err(display_error)?;
        queue
            .register_custom_event::<FilesChanged>()
            .map_err(display_error)?;
    }
    let mut host = Host {
        pump: sdl.event_pump().map_err(display_error)?,
        sdl,
        video,
        audio: AudioOutput::default(),
        event_mapper: EventMapper::default(),
        has_drawn: false,
        gamepads: None,
        open_gamepads: Vec::new(),
        events: vec![HostEvent::Exposed],
        last_frame: Instant::now(),
        is_full_screen: window::wants_full_screen(app),
        extra_watched: watched.map(<[PathBuf]>::to_vec),
        watcher: None,
    };
    host.update_watcher(app);
    loop {
        let mut canvas = window::create_canvas(window)?;
        match host.run_frames(app, &mut canvas)? {
            LoopExit::Quit => return Ok(()),
            LoopExit::Reset => window = canvas.into_window(),
        }
    }
}

impl Host {
    /// Starts the file watcher, or restarts it if the files to watch have changed, as when a
    /// language's translations have moved to a PO file.
    fn update_watcher(&mut self, app: &App) {
        let (Some(others), Ok(queue)) = (&self.extra_watched, self.sdl.event()) else {
            return;
        };
        let files = [app.po_file_paths(), others.clone()].concat();
        if self
            .watcher
            .as_ref()
            .is_some_and(|(watched, _)| *watched == files)
        {
            return;
        }
        let sender = queue.event_sender();
        let started = Watcher::start(&app.project().assets, &files, move || {
            _ = sender.push_custom_event(FilesChanged)
        });
        let started = started
            .inspect_err(|error| log::warn!("files are not watched, so reload with F5: {error}"));
        self.watcher = Some((files, started.ok()));
    }

    /// Runs and draws frames on `canvas`, until the player quits or the renderer is lost.
    fn run_frames(&mut self, app: &mut App, canvas: &mut WindowCanvas) -> Result<LoopExit> {
        let textures = canvas.texture_creator();
        let mut renderer = Renderer::new(&textures);
        loop {
            self.audio.update(&self.sdl, app);
            let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
            let frame = app.frame(elapsed, &self.events, measure(canvas));
            if frame.must_quit {
                return Ok(LoopExit::Quit);
            }
            if frame.must_redraw {
                renderer.draw(canvas, app.draws()).map_err(display_error)?;
                canvas.present();
                log::trace!("frame drawn");
            }
            self.audio.update(&self.sdl, app);
            if self
                .events
                .iter()
                .any(|event| !matches!(event, HostEvent::Input(Input::Pointer(_))))
            {
                self.update_watcher(app);
            }
            window::update_title_and_mode(canvas, app, &mut self.is_full_screen);
            if let Some(text) = &frame.clipboard {
                _ = self.video.clipboard().set_clipboard_text(text);
            }
            self.update_text_input(frame.caret, measure(canvas));
            // The icon and the search for gamepads are slow, so they wait for the first picture.
            if !std::mem::replace(&mut self.has_drawn, true) {
                window::set_icon(canvas, app);
                self.gamepads = self
                    .sdl
                    .game_controller()
                    .inspect_err(|error| log::info!("no gamepads: {error}"))
                    .ok();
            }
            if let Some(end) = self.collect_events(frame.wake_in, canvas) {
                return Ok(end);
            }
        }
    }

    /// Sleeps until there is an event. Returns `None` if `wake_in` has passed since the last frame
    /// began, and no event has come.
    fn wait_for_event(&mut self, wake_in: Option<Duration>) -> Option<Event> {
        let left = |last: Instant| wake_in.map(|time| time.saturating_sub(last.elapsed()));
        while cfg!(target_os = "android")
            && left(self.last_frame).is_none_or(|left| left > ANDROID_POLL_INTERVAL)
        {
            if let Some(event) = self.pump.poll_event() {
                return Some(event);
            }
            std::thread::sleep(ANDROID_POLL_INTERVAL);
        }
        match left(self.last_frame) {
            Some(time) => self
                .pump
                .wait_event_timeout(time.as_micros().div_ceil(1000).min(60_000) as u32),
            None => Some(self.pump.wait_event()),
        }
    }

    /// Waits as `wait_for_event` does, and then gathers the events for the next frame. Returns
    /// `LoopExit::Reset` if the renderer must be made again before that frame.
    fn collect_events(
        &mut self,
        wake_in: Option<Duration>,
        canvas: &WindowCanvas,
    ) -> Option<LoopExit> {
        self.events.clear();
        let (mut next, mut is_reset) = (self.wait_for_event(wake_in), false);
        while let Some(event) = next {
            match (&event, &self.gamepads) {
                (Event::ControllerDeviceAdded { which, .. }, Some(pads)) => {
                    self.open_gamepads.extend(pads.open(*which))
                }
                (Event::ControllerDeviceRemoved { .. }, _) => {
                    self.open_gamepads.retain(|pad| pad.attached())
                }
                (Event::RenderDeviceReset { .. }, _) => is_reset = true,
                _ => {}
            }
            let changed = event
                .as_user_event_type::<FilesChanged>()
                .map(|_| HostEvent::FilesChanged);
            let mapped = changed.or_else(|| self.event_mapper.map(&event, measure(canvas)));
            self.events.extend(mapped.map(|event| match event {
                HostEvent::Input(Input::Edit(Edit::Paste)) => HostEvent::Input(Input::Edit(
                    Edit::Type(self.video.clipboard().clipboard_text().unwrap_or_default()),
                )),
                other => other,
            }));
            // A key may open a text field, which changes what the next keys mean. And once
            // Android has sent the game to the background, polling would block before the autosave.
            let needs_frame = matches!(
                self.events.last(),
                Some(HostEvent::Input(Input::Key(_)) | HostEvent::Suspended)
            );
            next = if needs_frame {
                None
            } else {
                self.pump.poll_event()
            };
        }
        is_reset.then_some(LoopExit::Reset)
    }

    /// Turns SDL's text input on while the game has a caret, and tells the input method where the
    /// caret is.
    fn update_text_input(&mut self, caret: Option<Rect>, window: Window) {
        let input = self.video.text_input();
        match (
            std::mem::replace(&mut self.event_mapper.is_typing, caret.is_some()),
            caret,
        ) {
            (false, Some(_)) => input.start(),
            (true, None) => input.stop(),
            _ => {}
        }
        let scale = 1.0 / window.density;
        let scaled = caret.map(|caret| {
            Rect::at(
                caret.origin() * scale,
                caret.size() * scale + Point::new(1.0, 0.0),
            )
        });
        if let Some(rect) = scaled.and_then(render::to_sdl_rect) {
            input.set_rect(rect);
        }
    }
}
