//! Mouse, touch, keys and gamepad, each turned into presses of the same regions.

use std::time::Duration;

use super::press::Manner;
use super::region::{self, Press};
use super::settings::Setting;
use super::{Device, Page, Request, Ui, View};
use crate::geometry::Point;
use crate::sim::{Command, Facts, Target};
use crate::text::Edit;

/// A finger held this long looks at what is under it.
const LONG_PRESS: Duration = Duration::from_millis(500);

/// Positions are in real pixels of the window.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// `None` when it has left the window.
    Pointer(Option<Point>),
    Click {
        at: Point,
        is_secondary: bool,
    },
    /// The main button is let go.
    Release {
        at: Point,
        is_double: bool,
    },
    /// For the text field that is open.
    Edit(Edit),
    /// In notches, upwards.
    Wheel(f32),
    Touch(Phase, Point),
    Key(Key),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Down,
    Move,
    Up,
}

/// What a key or a gamepad's button means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Up,
    Down,
    Left,
    Right,
    Next,
    Previous,
    Confirm,
    Look,
    /// Backs out of whatever is open, and otherwise opens the menu.
    Cancel,
    /// A phone's Back: the same, but from the title screen it leaves the game.
    Back,
    Menu,
    /// Chooses a dialog option, from 1.
    Digit(u8),
    SwitchCharacter,
    History,
    Overlay,
    NextLanguage,
    Reload,
    FullScreen,
    Hint,
    PageUp,
    PageDown,
    /// The keys of translator mode.
    Ids,
    EditText,
    FindLine,
    NextLine,
}

/// A finger that is on the screen.
pub(super) struct Touch {
    start: Point,
    last: Point,
    /// What it came down on. The first touch makes buttons larger, and so moves them.
    press: Option<Press>,
    held: Duration,
    /// Whether it has turned into a drag or a long press, and so is no tap.
    is_spent: bool,
}

impl Touch {
    pub fn time_to_long_press(&self) -> Option<Duration> {
        (!self.is_spent).then(|| LONG_PRESS.saturating_sub(self.held))
    }
}

impl Ui {
    pub fn input(&mut self, view: &View<'_>, input: Input) -> Vec<Request> {
        if let Some(requests) = self
            .at_desk(view, |desk, tools| desk.input(tools, &input))
            .flatten()
        {
            return requests;
        }
        self.pinned = self.pinned.filter(|_| self.is_held());
        // Whatever else is pressed may take away what a finger is resting on.
        if matches!(input, Input::Click { .. } | Input::Key(_)) {
            self.touch = None;
        }
        match input {
            // A window that opens under a resting mouse is told where it is, and that is no move.
            Input::Pointer(at) if self.pointer.is_none() => self.pointer = at,
            Input::Pointer(at) => (self.device, self.pointer) = (Device::Mouse, at),
            Input::Click { at, is_secondary } => {
                (self.device, self.pointer) = (Device::Mouse, Some(at));
                return self.press(
                    view,
                    self.press_at(at),
                    at,
                    if is_secondary {
                        Manner::Look
                    } else {
                        Manner::Usual
                    },
                );
            }
            Input::Wheel(notches) => _ = self.scroll(-notches * self.screen.h / 10.0),
            Input::Touch(phase, at) => return self.finger(view, phase, at),
            Input::Key(key) => return self.key(view, key),
            Input::Release { .. } | Input::Edit(_) => {}
        }
        Vec::new()
    }

    /// Whether anything moved.
    pub(super) fn scroll(&mut self, by: f32) -> bool {
        let Some(scroller) = self.scroller else {
            return false;
        };
        let offset = self.scrolls.entry(scroller.id).or_default();
        let before = std::mem::replace(offset, (*offset + by).clamp(0.0, scroller.slack));
        before != *offset
    }

    fn finger(&mut self, view: &View<'_>, phase: Phase, at: Point) -> Vec<Request> {
        (self.device, self.pointer) = (Device::Touch, Some(at));
        match (phase, &mut self.touch) {
            (Phase::Down, _) => {
                self.touch = Some(Touch {
                    start: at,
                    last: at,
                    press: self.press_at(at),
                    held: Duration::ZERO,
                    is_spent: false,
                })
            }
            (Phase::Move, Some(touch)) => {
                let moved = std::mem::replace(&mut touch.last, at).y - at.y;
                touch.is_spent |= touch.start.distance(at) > self.screen.h / 30.0;
                if touch.is_spent {
                    self.scroll(moved);
                }
            }
            (Phase::Up, _) => {
                if let Some(touch) = self.touch.take().filter(|touch| !touch.is_spent) {
                    return self.press(view, touch.press, touch.start, Manner::Usual);
                }
            }
            (Phase::Move, None) => {}
        }
        Vec::new()
    }

    pub(super) fn hold_touch(&mut self, view: &View<'_>, elapsed: Duration) -> Vec<Request> {
        let Some(touch) = self.touch.as_mut().filter(|touch| !touch.is_spent) else {
            return Vec::new();
        };
        touch.held += elapsed;
        touch.is_spent = touch.held >= LONG_PRESS;
        let (at, press, is_long) = (touch.start, touch.press, touch.is_spent);
        let manner = if matches!(press, Some(Press::Target(_))) {
            Manner::Look
        } else {
            Manner::Usual
        };
        if is_long {
            self.press(view, press, at, manner)
        } else {
            Vec::new()
        }
    }

    fn key(&mut self, view: &View<'_>, key: Key) -> Vec<Request> {
        let (story, is_playing) = (&view.state.story, self.page().is_none());
        let is_spoken = is_playing && view.state.main.speech.is_some();
        if key == Key::Back {
            let device = self.device;
            let requests = if self.page() == Some(Page::Title) {
                vec![Request::Quit]
            } else {
                self.key(view, Key::Cancel)
            };
            // It is no sign of a keyboard.
            self.device = device;
            return requests;
        }
        let mut pressed = None;
        // A menu that a key opens starts at its top, and not under a resting mouse.
        if matches!(key, Key::Menu | Key::Cancel | Key::History | Key::Hint)
            && self.device != Device::Keys
        {
            (self.device, self.focus) = (Device::Keys, None);
        }
        match key {
            Key::NextLanguage => {
                return vec![Request::Language(
                    view.project.languages().next(view.language),
                )];
            }
            Key::Reload => return vec![Request::Reload],
            Key::FullScreen => pressed = Some(Press::Setting(Setting::FullScreen)),
            Key::Overlay => self.has_overlay = view.is_editable && !self.has_overlay,
            Key::Menu if is_playing => self.open(Page::Pause),
            Key::History if is_playing => self.open(Page::History),
            Key::History if self.page() != Some(Page::History) => {}
            Key::Cancel if is_playing => return self.cancel(view),
            Key::Cancel | Key::Back | Key::Menu | Key::History => pressed = Some(Press::Back),
            Key::Digit(digit) if is_playing => {
                pressed = usize::from(digit).checked_sub(1).map(Press::Choose)
            }
            Key::SwitchCharacter if is_playing => {
                let everyone = view.game().characters.ids();
                let mut after = everyone
                    .clone()
                    .filter(|&other| other > story.player)
                    .chain(everyone);
                pressed = after
                    .find(|&other| story.may_switch_to(other))
                    .map(Press::Switch);
            }
            Key::Hint if is_playing && view.has_hints() => pressed = Some(Press::Hint),
            Key::PageUp => _ = self.scroll(-self.screen.h / 2.0),
            Key::PageDown => _ = self.scroll(self.screen.h / 2.0),
            Key::Digit(_) | Key::SwitchCharacter | Key::Hint => {}
            Key::Ids | Key::EditText | Key::FindLine | Key::NextLine => {}
            Key::Confirm | Key::Look if is_spoken => pressed = Some(Press::Advance),
            Key::Confirm | Key::Look => {
                self.device = Device::Keys;
                pressed = self
                    .settle_focus(view)
                    .filter(|&press| self.has_region(press));
            }
            Key::Up | Key::Down | Key::Left | Key::Right | Key::Next | Key::Previous => {
                pressed = self.steer(view, key, is_spoken)
            }
        }
        let region = self
            .regions
            .iter()
            .find(|region| Some(region.press) == pressed);
        let at = region.map_or(self.screen.centre(), |region| region.rect.centre());
        let manner = if key == Key::Look {
            Manner::Look
        } else {
            Manner::Usual
        };
        self.press(view, pressed, at, manner)
    }

    fn cancel(&mut self, view: &View<'_>) -> Vec<Request> {
        if view.state.main.thread.is_in_cutscene() && !view.state.awaits_player() {
            return vec![Request::Play(Command::Skip)];
        }
        if self.verbs_of.take().is_none() && self.held.take().is_none() {
            if view.state.story.closeup.is_some() && view.state.is_free() {
                return vec![Request::Play(Command::Close)];
            }
            self.open(Page::Pause);
        }
        Vec::new()
    }

    /// Moves the focus, or scrolls, or gives the arrow of a setting to press.
    fn steer(&mut self, view: &View<'_>, key: Key, is_spoken: bool) -> Option<Press> {
        self.device = Device::Keys;
        let direction = match key {
            Key::Up => Point::new(0.0, -1.0),
            Key::Down => Point::new(0.0, 1.0),
            Key::Left => Point::new(-1.0, 0.0),
            Key::Right => Point::new(1.0, 0.0),
            _ => Point::default(),
        };
        if direction.y != 0.0 && (is_spoken || self.page() == Some(Page::History)) {
            self.scroll(direction.y * self.screen.h / 8.0);
            return None;
        }
        if let (Some(Press::Setting(setting)), true) = (self.focus, direction.x != 0.0) {
            let is_mirrored = view.project.languages()[view.language]
                .id
                .is_right_to_left();
            return Some(Press::Adjust(setting, (direction.x > 0.0) != is_mirrored));
        }
        // Lists go by their order, which scrolling does not change; the scene goes by position.
        let is_list = self.shows_list(view);
        let mut in_order = self.regions.clone();
        in_order.sort_by_key(|region| match region.press {
            Press::Target(Target::Object(_) | Target::Character(_)) => {
                region.rect.centre().x as i32
            }
            _ => i32::MAX,
        });
        self.focus = match key {
            Key::Next | Key::Previous => region::next(&in_order, self.focus, key == Key::Next),
            Key::Up | Key::Down if is_list => {
                region::next(&self.regions, self.focus, key == Key::Down)
            }
            _ => region::towards(&self.regions, self.focus, direction),
        };
        self.reveal_focus();
        None
    }

    fn reveal_focus(&mut self) {
        let region = self
            .regions
            .iter()
            .find(|region| Some(region.press) == self.focus);
        if let (Some(region), Some(scroller)) = (region, self.scroller)
            && region.clip.h <= scroller.rect.h + 1.0
        {
            self.scroll(region.rect.y - region.rect.kept_inside(scroller.rect).y);
        }
    }

    /// What has the focus in the frame that was just painted.
    pub(super) fn settle_focus(&self, view: &View<'_>) -> Option<Press> {
        match self.device {
            _ if self.pinned.is_some() => self.pinned,
            Device::Mouse => self
                .press_at(self.pointer?)
                .filter(|press| press.takes_focus() || matches!(press, Press::Adjust(..))),
            Device::Touch => self.touch.as_ref().filter(|touch| !touch.is_spent)?.press,
            Device::Keys if self.shows_list(view) => {
                let wanted = self
                    .focus
                    .into_iter()
                    .chain([Press::Language(view.language)]);
                wanted
                    .filter(|press| press.takes_focus())
                    .find(|&press| self.has_region(press))
                    .or_else(|| region::next(&self.regions, None, true))
            }
            // While a script runs, the focus waits for its thing to come back.
            Device::Keys => self
                .focus
                .filter(|&press| self.has_region(press) || !view.state.is_free()),
        }
    }

    fn has_region(&self, press: Press) -> bool {
        self.regions.iter().any(|region| region.press == press)
    }

    /// Whether a menu, a list of verbs or a dialog is open.
    fn shows_list(&self, view: &View<'_>) -> bool {
        self.page().is_some() || self.verbs_of.is_some() || view.state.main.thread.is_choosing
    }
}
