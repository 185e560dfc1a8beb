//! Plays a game with no window, by the events that SDL would send.

use std::time::Duration;

use dragoman::Assets;
use dragoman::internals::app::{App, HostEvent, MemoryStorage, Options};
use dragoman::internals::game::VerbId;
use dragoman::internals::geometry::{Point, Rect};
use dragoman::internals::sdl::{EventMapper, screenshot};
use dragoman::internals::sim::{Action, Facts, Target};
use dragoman::internals::ui::{Press, Window};
use sdl2::controller::Button;
use sdl2::event::Event;
use sdl2::keyboard::{Keycode, Mod};
use sdl2::mouse::MouseButton;

use super::Folder;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Device {
    Mouse,
    Keyboard,
    Gamepad,
    Touch,
}

pub struct Player {
    pub app: App,
    pub storage: MemoryStorage,
    pub device: Device,
    pub window: Window,
    /// How many frames have had to be drawn, and when the last one asked to be woken.
    pub redraws: usize,
    pub wake_in: Option<Duration>,
    pub clipboard: Option<String>,
    pub has_quit: bool,
    event_mapper: EventMapper,
}

impl Player {
    /// At the start of a new game.
    pub fn new(folder: &Folder, language: &str) -> Self {
        Self::with(
            folder,
            Options {
                language: Some(language.to_owned()),
                skips_title: true,
                ..Options::default()
            },
            MemoryStorage::default(),
        )
    }

    pub fn with(folder: &Folder, options: Options, storage: MemoryStorage) -> Self {
        Self::of(Assets::folder(folder.path("")), options, storage)
    }

    pub fn of(assets: Assets, options: Options, storage: MemoryStorage) -> Self {
        Self::around(
            App::new(assets, options, Box::new(storage.clone())).unwrap(),
            storage,
        )
    }

    pub fn around(app: App, storage: MemoryStorage) -> Self {
        let window = Window {
            size: Point::new(1280.0, 720.0),
            density: 1.0,
        };
        let mut player = Self {
            app,
            storage,
            device: Device::Mouse,
            window,
            redraws: 0,
            wake_in: None,
            clipboard: None,
            has_quit: false,
            event_mapper: EventMapper::default(),
        };
        player.wait(0);
        player
    }

    pub fn host(&mut self, elapsed: u64, events: &[HostEvent]) {
        let frame = self
            .app
            .frame(Duration::from_millis(elapsed), events, self.window);
        (self.redraws, self.wake_in) =
            (self.redraws + usize::from(frame.must_redraw), frame.wake_in);
        self.has_quit |= frame.must_quit;
        self.event_mapper.is_typing = frame.caret.is_some();
        self.clipboard = frame.clipboard.or(self.clipboard.take());
    }

    pub fn wait(&mut self, milliseconds: u64) {
        (0..milliseconds / 100).for_each(|_| self.host(100, &[]));
        self.host(milliseconds % 100, &[]);
    }

    pub fn send(&mut self, events: &[Event]) {
        let events: Vec<HostEvent> = events
            .iter()
            .filter_map(|event| self.event_mapper.map(event, self.window))
            .collect();
        self.host(0, &events);
    }

    pub fn key(&mut self, key: Keycode) {
        self.key_with(key, Mod::NOMOD);
    }

    pub fn key_with(&mut self, key: Keycode, keymod: Mod) {
        self.send(&[Event::KeyDown {
            timestamp: 0,
            window_id: 1,
            keycode: Some(key),
            scancode: None,
            keymod,
            repeat: false,
        }]);
    }

    fn key_or_button(&mut self, key: Keycode, button: Button) {
        match self.device {
            Device::Gamepad => self.send(&[Event::ControllerButtonDown {
                timestamp: 0,
                which: 0,
                button,
            }]),
            _ => self.key(key),
        }
    }

    pub fn point(&mut self, at: Point, looks: bool) {
        let (x, y) = (
            (at.x / self.window.density) as i32,
            (at.y / self.window.density) as i32,
        );
        let click = |which, mouse_btn| Event::MouseButtonDown {
            timestamp: 0,
            window_id: 1,
            which,
            mouse_btn,
            clicks: 1,
            x,
            y,
        };
        if self.device != Device::Touch {
            return self.send(&[click(
                0,
                if looks {
                    MouseButton::Right
                } else {
                    MouseButton::Left
                },
            )]);
        }
        // SDL reports each tap twice: as a finger, and as a mouse.
        let (x, y) = (at.x / self.window.size.x, at.y / self.window.size.y);
        self.send(&[
            click(u32::MAX, MouseButton::Left),
            Event::FingerDown {
                timestamp: 0,
                touch_id: 1,
                finger_id: 7,
                x,
                y,
                dx: 0.0,
                dy: 0.0,
                pressure: 1.0,
            },
        ]);
        self.wait(if looks { 600 } else { 0 });
        self.send(&[Event::FingerUp {
            timestamp: 0,
            touch_id: 1,
            finger_id: 7,
            x,
            y,
            dx: 0.0,
            dy: 0.0,
            pressure: 1.0,
        }]);
    }

    #[track_caller]
    fn operate(&mut self, press: Press, looks: bool) {
        for attempt in 0..200 {
            if matches!(self.device, Device::Keyboard | Device::Gamepad) {
                if self.app.ui().focus() == Some(press) {
                    return if looks {
                        self.key_or_button(Keycode::L, Button::X)
                    } else {
                        self.key_or_button(Keycode::RETURN, Button::A)
                    };
                }
                self.key_or_button(Keycode::TAB, Button::RightShoulder);
            } else if let Some(at) = self.app.ui().find(press) {
                return self.point(at, looks);
            } else if self.app.ui().page().is_some() {
                self.host(
                    0,
                    &[HostEvent::Input(dragoman::internals::ui::Input::Wheel(
                        -1.0,
                    ))],
                );
            } else {
                // It is further along a room that scrolls, or behind the player.
                let screen =
                    Rect::at(Point::default(), self.window.size).fit(self.app.project().game.size);
                self.point(
                    screen.origin()
                        + Point::new(screen.w * [0.93, 0.07][attempt / 6 % 2], screen.h * 0.8),
                    false,
                );
                self.wait(3000);
            }
        }
        panic!("{:?} cannot get to {press:?}", self.device);
    }

    #[track_caller]
    pub fn press(&mut self, press: Press) {
        self.operate(press, false);
    }

    pub fn target(&self, id: &str) -> Target {
        self.app
            .state()
            .story
            .target_named(&self.app.project().game, id)
            .unwrap_or_else(|| panic!("no {id} here"))
    }

    pub fn until_spoken(&mut self) {
        assert!(
            (0..300).any(|_| {
                self.wait(100);
                self.app.state().main.speech.is_some()
            }),
            "nobody speaks"
        );
    }

    /// Reads on until the game waits for the player.
    pub fn settle(&mut self) {
        for _ in 0..5000 {
            match (
                self.app.state().awaits_player() || self.app.ui().page().is_some(),
                self.app.state().main.speech.is_some(),
                self.device,
            ) {
                (true, ..) => return,
                (_, false, _) => self.wait(250),
                (_, _, Device::Mouse | Device::Touch) => self.point(self.window.size * 0.5, false),
                _ => self.key_or_button(Keycode::SPACE, Button::A),
            }
        }
        let state = self.app.state();
        panic!(
            "the game never waits for the player: {:?}",
            (
                self.app.ui().page(),
                state.approach,
                &state.main,
                state.player(),
                state.stage.tick
            )
        );
    }

    /// Sets off one step of a steps file.
    #[track_caller]
    pub fn begin(&mut self, step: &str) {
        let project = self.app.project().clone();
        match step.split(' ').collect::<Vec<_>>()[..] {
            ["choose", number] => self.press(Press::Choose(number.parse::<usize>().unwrap() - 1)),
            ["close"] => self.press(Press::Back),
            ["play", "as", who] => {
                self.press(Press::Switch(project.game.characters.find(who).unwrap()))
            }
            ["lang", id] => {
                self.press(Press::Open(dragoman::internals::ui::Page::Language));
                self.press(Press::Language(project.languages().closest(id).unwrap()));
                self.press(Press::Back);
            }
            ["use", item, "on", other] => {
                let (item, other) = (
                    Press::Target(Target::Item(project.game.items.find(item).unwrap())),
                    Press::Target(self.target(other)),
                );
                // Walking over to something that is off screen puts the item away.
                for _ in 0..3 {
                    self.press(item);
                    let is_in_view = self.app.ui().find(other).is_some()
                        || matches!(self.device, Device::Keyboard | Device::Gamepad);
                    if is_in_view {
                        return self.press(other);
                    }
                    self.operate(other, true);
                    self.settle();
                }
            }
            [verb, id] => {
                let (verb, target) = (project.game.verbs.find(verb).unwrap(), self.target(id));
                let offered = target.verbs(&project.game, self.app.state().story.view());
                // The interface offers only the verbs that a thing answers.
                if verb == VerbId::LOOK || !offered.contains(&verb) {
                    return self.operate(Press::Target(target), true);
                }
                (0..1 + usize::from(matches!(target, Target::Item(_))))
                    .for_each(|_| self.press(Press::Target(target)));
                if self
                    .app
                    .ui()
                    .find(Press::Verb(Action::new(VerbId::LOOK, target)))
                    .is_some()
                {
                    self.press(Press::Verb(Action::new(verb, target)));
                }
            }
            _ => panic!("{step} is not a step"),
        }
    }

    #[track_caller]
    pub fn play(&mut self, steps: &str) {
        self.settle();
        for step in steps
            .split(['\n', ';'])
            .map(|line| line.split('#').next().unwrap().trim())
            .filter(|step| !step.is_empty())
        {
            self.begin(step);
            self.settle();
        }
    }

    /// The line that is being said, as the player reads it.
    pub fn line(&self) -> String {
        self.app
            .project()
            .said(
                self.app.language(),
                self.app.state().main.speech.as_ref().expect("a line"),
            )
            .text
    }

    pub fn history(&self) -> Vec<String> {
        self.app
            .state()
            .history
            .iter()
            .map(|said| self.app.project().said(self.app.language(), said).text)
            .collect()
    }

    pub fn options(&self) -> Vec<String> {
        let (project, state) = (self.app.project(), self.app.state());
        let read = |line| {
            project
                .line(self.app.language(), line, state.scope(&project.game))
                .text
        };
        state.options(&project.game).into_iter().map(read).collect()
    }

    pub fn var(&self, name: &str) -> i32 {
        let position = self
            .app
            .project()
            .game
            .vars
            .names()
            .position(|known| known == name)
            .unwrap();
        self.app.state().story.vars[position]
    }

    /// The problems on screen.
    pub fn problems(&self) -> String {
        self.app
            .ui()
            .notices
            .problems()
            .map(ToString::to_string)
            .unwrap_or_default()
    }

    pub fn pixels(&self) -> image::RgbaImage {
        screenshot(self.app.draws(), self.window.size).unwrap()
    }

    /// How many pixels have exactly `color`.
    pub fn count(&self, color: [u8; 3]) -> usize {
        self.pixels()
            .pixels()
            .filter(|pixel| pixel.0[..3] == color)
            .count()
    }
}
