//! The input events that a host sends to the interface, in terms that no platform owns.

use std::time::Duration;

use super::press::PressKind;
use super::region::{self, FocusOrder, Press};
use super::settings::Setting;
use super::{Device, Page, Request, Ui, View};
use crate::geometry::Point;
use crate::sim::{Command, Facts, Target};
use crate::text::Edit;

/// How long a finger must rest on a target to look at it.
const LONG_PRESS: Duration = Duration::from_millis(500);

/// One input event. Positions are in physical pixels of the window.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// The mouse has moved. `None` when it has left the window.
    Pointer(Option<Point>),
    /// A mouse button has gone down. The secondary one, usually the right, looks at things.
    Click { at: Point, is_secondary: bool },
    /// The main mouse button has come up.
    Release { at: Point, is_double: bool },
    /// An edit to the text field that is open.
    Edit(Edit),
    /// The wheel has turned by this many notches. Positive is up.
    Wheel(f32),
    /// A finger has touched, moved on or left the screen.
    Touch(Phase, Point),
    /// A key or a gamepad's button has gone down.
    Key(Key),
}

/// The stage of a touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Down,
    Move,
    Up,
}

/// What a key or a gamepad's button means. The host decides which physical key that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Up,
    Down,
    Left,
    Right,
    /// Moves the focus forwards, as Tab does.
    Next,
    /// Moves the focus backwards.
    Previous,
    /// Presses what has the focus, or moves on from a spoken line.
    Confirm,
    /// Looks at what has the focus.
    Look,
    /// Closes whatever is open or skips a cutscene, and otherwise opens the pause menu.
    Cancel,
    /// A phone's Back button. It is like `Cancel`, but on the title screen it quits.
    Back,
    /// Opens the pause menu, or closes the menu that is open.
    Menu,
    /// Chooses the dialog option with this number, counting from 1.
    Digit(u8),
    /// Switches to the next playable character.
    SwitchCharacter,
    /// Opens or closes the list of lines that have been said.
    History,
    /// Turns the author's debugging overlay on or off.
    Overlay,
    NextLanguage,
    Reload,
    FullScreen,
    Hint,
    PageUp,
    PageDown,
    /// In translator mode, shows or hides the id of each text on screen.
    Ids,
    /// In translator mode, opens the editor for a text on screen.
    EditText,
    /// In translator mode, opens or closes the list of all lines.
    FindLine,
    /// In translator mode, goes to the next line that needs work.
    NextLine,
}

/// A finger that is on the screen.
pub(super) struct Touch {
    /// Where it came down.
    start: Point,
    /// Where it was at the last event.
    last: Point,
    /// The region that it came down on. This is kept because the first touch makes buttons larger,
    /// and so moves them from under the finger.
    press: Option<Press>,
    /// How long it has been down.
    held_for: Duration,
    /// Whether it has become a drag or a long press, so that lifting it is not a tap.
    is_consumed: bool,
}

impl Touch {
    /// Returns the time left until this is a long press, or `None` if it no longer can be one.
    pub fn time_to_long_press(&self) -> Option<Duration> {
        (!self.is_consumed).then(|| LONG_PRESS.saturating_sub(self.held_for))
    }
}

impl Ui {
    /// Handles one input event, and returns what it asks of the game. Translator mode sees it
    /// first.
    pub fn input(&mut self, view: &View<'_>, input: Input) -> Vec<Request> {
        if let Some(requests) = self
            .with_translator_mode(view, |mode, context| mode.input(context, &input))
            .flatten()
        {
            return requests;
        }
        self.pinned_focus = self.pinned_focus.filter(|_| self.is_held());
        // A click or key may remove the region that a finger is resting on, so drop the touch.
        if matches!(input, Input::Click { .. } | Input::Key(_)) {
            self.touch = None;
        }
        match input {
            // A window that opens under a resting mouse is told its position. That is not a move,
            // so it does not make the mouse the device in use.
            Input::Pointer(at) if self.pointer.is_none() => self.pointer = at,
            Input::Pointer(at) => (self.device, self.pointer) = (Device::Mouse, at),
            Input::Click { at, is_secondary } => {
                (self.device, self.pointer) = (Device::Mouse, Some(at));
                return self.press(
                    view,
                    self.press_at(at),
                    at,
                    if is_secondary {
                        PressKind::Look
                    } else {
                        PressKind::Primary
                    },
                );
            }
            Input::Wheel(notches) => _ = self.scroll(-notches * self.screen.h / 10.0),
            Input::Touch(phase, at) => return self.handle_touch(view, phase, at),
            Input::Key(key) => return self.handle_key(view, key),
            Input::Release { .. } | Input::Edit(_) => {}
        }
        Vec::new()
    }

    /// Scrolls the last frame's scroll area down by `by` pixels. Returns whether it moved.
    pub(super) fn scroll(&mut self, by: f32) -> bool {
        let Some(scroll_area) = self.scroll_area else {
            return false;
        };
        let offset = self.scroll_offsets.entry(scroll_area.id).or_default();
        let before = std::mem::replace(offset, (*offset + by).clamp(0.0, scroll_area.max_offset));
        before != *offset
    }

    /// Tracks a finger: a tap presses the region that it came down on, and a drag scrolls.
    fn handle_touch(&mut self, view: &View<'_>, phase: Phase, at: Point) -> Vec<Request> {
        (self.device, self.pointer) = (Device::Touch, Some(at));
        match (phase, &mut self.touch) {
            (Phase::Down, _) => {
                self.touch = Some(Touch {
                    start: at,
                    last: at,
                    press: self.press_at(at),
                    held_for: Duration::ZERO,
                    is_consumed: false,
                })
            }
            (Phase::Move, Some(touch)) => {
                let moved = std::mem::replace(&mut touch.last, at).y - at.y;
                touch.is_consumed |= touch.start.distance(at) > self.screen.h / 30.0;
                if touch.is_consumed {
                    self.scroll(moved);
                }
            }
            (Phase::Up, _) => {
                if let Some(touch) = self.touch.take().filter(|touch| !touch.is_consumed) {
                    return self.press(view, touch.press, touch.start, PressKind::Primary);
                }
            }
            (Phase::Move, None) => {}
        }
        Vec::new()
    }

    /// Times a resting finger. A long press looks at a target, and presses any other region.
    pub(super) fn advance_long_press(
        &mut self,
        view: &View<'_>,
        elapsed: Duration,
    ) -> Vec<Request> {
        let Some(touch) = self.touch.as_mut().filter(|touch| !touch.is_consumed) else {
            return Vec::new();
        };
        touch.held_for += elapsed;
        touch.is_consumed = touch.held_for >= LONG_PRESS;
        let (at, press, is_long) = (touch.start, touch.press, touch.is_consumed);
        let kind = if matches!(press, Some(Press::Target(_))) {
            PressKind::Look
        } else {
            PressKind::Primary
        };
        if is_long {
            self.press(view, press, at, kind)
        } else {
            Vec::new()
        }
    }

    /// Handles a key. Most keys stand for a press, which is made at the middle of its region.
    fn handle_key(&mut self, view: &View<'_>, key: Key) -> Vec<Request> {
        let (story, is_playing) = (&view.state.story, self.page().is_none());
        let is_line_shown = is_playing && view.state.main.speech.is_some();
        if key == Key::Back {
            let device = self.device;
            let requests = if self.page() == Some(Page::Title) {
                vec![Request::Quit]
            } else {
                self.handle_key(view, Key::Cancel)
            };
            // A phone's Back button does not mean that the player has a keyboard.
            self.device = device;
            return requests;
        }
        let mut pressed = None;
        // A menu that a key opens has its first row focused, not the one under a resting mouse.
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
            Key::Overlay => self.shows_overlay = view.is_editable && !self.shows_overlay,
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
            Key::Confirm | Key::Look if is_line_shown => pressed = Some(Press::Advance),
            Key::Confirm | Key::Look => {
                self.device = Device::Keys;
                pressed = self
                    .resolve_focus(view)
                    .filter(|&press| self.has_region(press));
            }
            Key::Up | Key::Down | Key::Left | Key::Right | Key::Next | Key::Previous => {
                pressed = self.navigate(view, key, is_line_shown)
            }
        }
        let region = self
            .regions
            .iter()
            .find(|region| Some(region.press) == pressed);
        let at = region.map_or(self.screen.centre(), |region| region.rect.centre());
        let kind = if key == Key::Look {
            PressKind::Look
        } else {
            PressKind::Primary
        };
        self.press(view, pressed, at, kind)
    }

    /// Handles the cancel key in play. It does the first of these that applies: skip the cutscene,
    /// close the verb menu, put the held item back, leave the close-up, open the pause menu.
    fn cancel(&mut self, view: &View<'_>) -> Vec<Request> {
        if view.state.main.thread.is_in_cutscene() && !view.state.awaits_player() {
            return vec![Request::Play(Command::Skip)];
        }
        if self.verb_menu.take().is_none() && self.held_item.take().is_none() {
            if view.state.story.closeup.is_some() && view.state.is_free() {
                return vec![Request::Play(Command::Close)];
            }
            self.open(Page::Pause);
        }
        Vec::new()
    }

    /// Handles an arrow key or Tab, by moving the focus or scrolling. Left and right on a setting
    /// change it instead, and for those it returns the press to make.
    fn navigate(&mut self, view: &View<'_>, key: Key, is_line_shown: bool) -> Option<Press> {
        self.device = Device::Keys;
        let direction = match key {
            Key::Up => Point::new(0.0, -1.0),
            Key::Down => Point::new(0.0, 1.0),
            Key::Left => Point::new(-1.0, 0.0),
            Key::Right => Point::new(1.0, 0.0),
            _ => Point::default(),
        };
        if direction.y != 0.0 && (is_line_shown || self.page() == Some(Page::History)) {
            self.scroll(direction.y * self.screen.h / 8.0);
            return None;
        }
        if let (Some(Press::Setting(setting)), true) = (self.focus, direction.x != 0.0) {
            let is_mirrored = view.is_right_to_left();
            return Some(Press::Adjust(setting, (direction.x > 0.0) != is_mirrored));
        }
        // In a list the focus moves by order, which scrolling does not change. In the scene it
        // moves by position, and Tab goes from left to right.
        let is_list = self.shows_list(view);
        let mut in_order = self.regions.clone();
        in_order.sort_by_key(|region| match region.press {
            Press::Target(Target::Object(_) | Target::Character(_)) => {
                region.rect.centre().x as i32
            }
            _ => i32::MAX,
        });
        let order = if matches!(key, Key::Next | Key::Down) {
            FocusOrder::Forwards
        } else {
            FocusOrder::Backwards
        };
        self.focus = match key {
            Key::Next | Key::Previous => region::next_in_order(&in_order, self.focus, order),
            Key::Up | Key::Down if is_list => {
                region::next_in_order(&self.regions, self.focus, order)
            }
            _ => region::nearest_in_direction(&self.regions, self.focus, direction),
        };
        self.scroll_to_focus();
        None
    }

    /// Scrolls the focused region into view, if it belongs to the scroll area.
    fn scroll_to_focus(&mut self) {
        let region = self
            .regions
            .iter()
            .find(|region| Some(region.press) == self.focus);
        if let (Some(region), Some(scroll_area)) = (region, self.scroll_area)
            && region.clip.h <= scroll_area.rect.h + 1.0
        {
            self.scroll(region.rect.y - region.rect.kept_inside(scroll_area.rect).y);
        }
    }

    /// Returns what should have the focus, given the regions that were just painted.
    pub(super) fn resolve_focus(&self, view: &View<'_>) -> Option<Press> {
        match self.device {
            _ if self.pinned_focus.is_some() => self.pinned_focus,
            Device::Mouse => self
                .press_at(self.pointer?)
                .filter(|press| press.takes_focus() || matches!(press, Press::Adjust(..))),
            Device::Touch => {
                self.touch
                    .as_ref()
                    .filter(|touch| !touch.is_consumed)?
                    .press
            }
            Device::Keys if self.shows_list(view) => {
                let wanted = self
                    .focus
                    .into_iter()
                    .chain([Press::Language(view.language)]);
                wanted
                    .filter(|press| press.takes_focus())
                    .find(|&press| self.has_region(press))
                    .or_else(|| region::next_in_order(&self.regions, None, FocusOrder::Forwards))
            }
            // Hotspots have no regions while a script runs, so keep the focus until they are back.
            Device::Keys => self
                .focus
                .filter(|&press| self.has_region(press) || !view.state.is_free()),
        }
    }

    /// Whether the last frame has a region for `press`.
    fn has_region(&self, press: Press) -> bool {
        self.regions.iter().any(|region| region.press == press)
    }

    /// Whether a menu, a list of verbs or a list of dialog options is open.
    fn shows_list(&self, view: &View<'_>) -> bool {
        self.page().is_some() || self.verb_menu.is_some() || view.state.main.thread.is_choosing
    }
}
