//! The loop that runs a game in a window: wait for events, give them to it, show what it drew.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use sdl2::controller::GameController;
use sdl2::event::Event;
use sdl2::render::WindowCanvas;
use sdl2::{EventPump, GameControllerSubsystem, Sdl, VideoSubsystem};

use super::audio::Speaker;
use super::render::{self, Renderer};
use super::window::{self, measure};
use super::{Translator, failed};
use crate::app::{App, HostEvent, Watcher};
use crate::diagnostic::Result;
use crate::geometry::{Point, Rect};
use crate::text::Edit;
use crate::ui::{Input, Window};

const HINTS: [(&str, &str); 8] = [
    ("SDL_TOUCH_MOUSE_EVENTS", "0"),
    ("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1"),
    ("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0"),
    ("SDL_VIDEO_ALLOW_SCREENSAVER", "1"),
    ("SDL_ACCELEROMETER_AS_JOYSTICK", "0"),
    ("SDL_IME_SHOW_UI", "1"),
    ("SDL_WINDOWS_DPI_SCALING", "1"),
    ("SDL_ANDROID_BLOCK_ON_PAUSE", "1"),
];

/// On Android, SDL waits by looking a thousand times a second, which a battery feels.
const ANDROID_NAP: Duration = Duration::from_millis(16);

/// The event that the watcher wakes the loop with.
struct FilesChanged;

struct Host {
    sdl: Sdl,
    video: VideoSubsystem,
    pump: EventPump,
    speaker: Speaker,
    translator: Translator,
    /// `None` until the first frame is on screen.
    pads: Option<Option<GameControllerSubsystem>>,
    open_pads: Vec<GameController>,
    events: Vec<HostEvent>,
    last_frame: Instant,
    is_full_screen: bool,
    /// Files to reload for, besides the game's. `None` if nothing is watched.
    also_watched: Option<Vec<PathBuf>>,
    /// With the files that it was started for. It is `None` inside if it could not start.
    watcher: Option<(Vec<PathBuf>, Option<Watcher>)>,
}

/// Why a renderer is done with.
enum End {
    Quit,
    /// The graphics card has been reset, and all that was on it is lost.
    Reset,
}

/// SDL, connected to the desktop.
pub struct Desktop {
    sdl: Sdl,
    video: VideoSubsystem,
}

impl Desktop {
    pub fn connect() -> Result<Self> {
        HINTS
            .into_iter()
            .for_each(|(name, value)| _ = sdl2::hint::set(name, value));
        let sdl = sdl2::init().map_err(failed)?;
        Ok(Self {
            video: sdl.video().map_err(failed)?,
            sdl,
        })
    }
}

/// Plays until the player quits. `watched` are further files to reload for, and `None` watches
/// nothing at all.
pub fn run(
    Desktop { sdl, video }: Desktop,
    app: &mut App,
    watched: Option<&[PathBuf]>,
) -> Result<()> {
    let mut window = window::open(&video, app)?;
    if watched.is_some() {
        let queue = sdl.event().map_err(failed)?;
        queue
            .register_custom_event::<FilesChanged>()
            .map_err(failed)?;
    }
    let mut host = Host {
        pump: sdl.event_pump().map_err(failed)?,
        sdl,
        video,
        speaker: Speaker::default(),
        translator: Translator::default(),
        pads: None,
        open_pads: Vec::new(),
        events: vec![HostEvent::Exposed],
        last_frame: Instant::now(),
        is_full_screen: window::is_full_screen(app),
        also_watched: watched.map(<[PathBuf]>::to_vec),
        watcher: None,
    };
    host.watch(app);
    loop {
        let mut canvas = window::canvas(window)?;
        match host.play(app, &mut canvas)? {
            End::Quit => return Ok(()),
            End::Reset => window = canvas.into_window(),
        }
    }
}

impl Host {
    /// Starts watching, and starts again when a language has been given a file of its own.
    fn watch(&mut self, app: &App) {
        let (Some(others), Ok(queue)) = (&self.also_watched, self.sdl.event()) else {
            return;
        };
        let files = [app.text_files(), others.clone()].concat();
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

    fn play(&mut self, app: &mut App, canvas: &mut WindowCanvas) -> Result<End> {
        let textures = canvas.texture_creator();
        let mut renderer = Renderer::new(&textures);
        loop {
            self.speaker.follow(&self.sdl, app);
            let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
            let frame = app.frame(elapsed, &self.events, measure(canvas));
            if frame.must_quit {
                return Ok(End::Quit);
            }
            if frame.must_redraw {
                renderer.draw(canvas, app.draws()).map_err(failed)?;
                canvas.present();
                log::trace!("frame drawn");
            }
            self.speaker.follow(&self.sdl, app);
            if self
                .events
                .iter()
                .any(|event| !matches!(event, HostEvent::Input(Input::Pointer(_))))
            {
                self.watch(app);
            }
            window::dress(canvas, app, &mut self.is_full_screen);
            frame
                .clipboard
                .iter()
                .for_each(|text| _ = self.video.clipboard().set_clipboard_text(text));
            self.follow_caret(frame.caret, measure(canvas));
            // The icon and the search for gamepads are slow, so they wait for the first picture.
            self.pads.get_or_insert_with(|| {
                window::set_icon(canvas, app);
                self.sdl
                    .game_controller()
                    .inspect_err(|error| log::info!("no gamepads: {error}"))
                    .ok()
            });
            if self.listen(frame.wake_in, canvas) {
                return Ok(End::Reset);
            }
        }
    }

    fn wait(&mut self, wake_in: Option<Duration>) -> Option<Event> {
        let left = |last: Instant| wake_in.map(|time| time.saturating_sub(last.elapsed()));
        while cfg!(target_os = "android")
            && left(self.last_frame).is_none_or(|left| left > ANDROID_NAP)
        {
            if let Some(event) = self.pump.poll_event() {
                return Some(event);
            }
            std::thread::sleep(ANDROID_NAP);
        }
        match left(self.last_frame) {
            Some(time) => self
                .pump
                .wait_event_timeout(time.as_micros().div_ceil(1000).min(60_000) as u32),
            None => Some(self.pump.wait_event()),
        }
    }

    /// Gathers the events for the next frame, and tells whether the graphics card was reset.
    fn listen(&mut self, wake_in: Option<Duration>, canvas: &WindowCanvas) -> bool {
        self.events.clear();
        let (mut next, mut is_reset) = (self.wait(wake_in), false);
        while let Some(event) = next {
            match (&event, self.pads.as_ref().and_then(Option::as_ref)) {
                (Event::ControllerDeviceAdded { which, .. }, Some(pads)) => {
                    self.open_pads.extend(pads.open(*which))
                }
                (Event::ControllerDeviceRemoved { .. }, _) => {
                    self.open_pads.retain(|pad| pad.attached())
                }
                (Event::RenderDeviceReset { .. }, _) => is_reset = true,
                _ => {}
            }
            let changed = event
                .as_user_event_type::<FilesChanged>()
                .map(|_| HostEvent::FilesChanged);
            let translated = changed.or_else(|| self.translator.translate(&event, measure(canvas)));
            self.events.extend(translated.map(|event| match event {
                HostEvent::Input(Input::Edit(Edit::Paste)) => HostEvent::Input(Input::Edit(
                    Edit::Type(self.video.clipboard().clipboard_text().unwrap_or_default()),
                )),
                other => other,
            }));
            // The keys after one that opens a text field mean something else. And once Android has
            // sent the game to the background, asking for more would wait there with play unsaved.
            let must_act = matches!(
                self.events.last(),
                Some(HostEvent::Input(Input::Key(_)) | HostEvent::Suspended)
            );
            next = if must_act {
                None
            } else {
                self.pump.poll_event()
            };
        }
        is_reset
    }

    /// Turns typing on while the game has a caret, and tells the input method where that is.
    fn follow_caret(&mut self, caret: Option<Rect>, window: Window) {
        let input = self.video.text_input();
        match (
            std::mem::replace(&mut self.translator.is_typing, caret.is_some()),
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
        scaled
            .and_then(render::to_sdl)
            .into_iter()
            .for_each(|rect| input.set_rect(rect));
    }
}
