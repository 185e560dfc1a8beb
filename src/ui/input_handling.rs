//! Turns mouse, touch, key and gamepad input into presses. Every device presses the same *regions*:
//! the areas of the last frame that respond to input, such as buttons and the things in the scene.
//!
//! A *target* is an object, character or item that the player can act on. The *held item* is one
//! that they have taken from the inventory to use on something. A *close-up* is a room that is
//! shown over the dimmed scene, such as a keypad.

use std::time::Duration;

use super::input::{Input, Key, TouchPhase};
use super::page::Page;
use super::press::PressKind;
use super::region::Press;
use super::request::Request;
use super::settings::Setting;
use super::state::{Device, Ui};
use super::touch::{LONG_PRESS, Touch};
use super::view::View;
use crate::geometry::Point;
use crate::sim::{Command, Facts};

impl Ui {
    /// Handles one input event, and returns what it asks of the game. Translator mode, in which
    /// texts are edited during play, sees it first.
    pub fn input(&mut self, view: &View<'_>, input: Input) -> Vec<Request> {
        if let Some(requests) = self
            .with_translator_mode(view, |mode, context| mode.input(context, &input))
            .flatten()
        {
            return requests;
        }
        self.pinned_focus = self.pinned_focus.filter(|_| self.is_paused_by_translator());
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

    /// Tracks a finger: a tap presses the region that it came down on, and a drag scrolls.
    fn handle_touch(&mut self, view: &View<'_>, phase: TouchPhase, at: Point) -> Vec<Request> {
        (self.device, self.pointer) = (Device::Touch, Some(at));
        match (phase, &mut self.touch) {
            (TouchPhase::Down, _) => {
                self.touch = Some(Touch {
                    start: at,
                    last: at,
                    press: self.press_at(at),
                    held_for: Duration::ZERO,
                    is_consumed: false,
                })
            }
            (TouchPhase::Move, Some(touch)) => {
                let moved = std::mem::replace(&mut touch.last, at).y - at.y;
                touch.is_consumed |= touch.start.distance(at) > self.screen.h / 30.0;
                if touch.is_consumed {
                    self.scroll(moved);
                }
            }
            (TouchPhase::Up, _) => {
                if let Some(touch) = self.touch.take().filter(|touch| !touch.is_consumed) {
                    return self.press(view, touch.press, touch.start, PressKind::Primary);
                }
            }
            (TouchPhase::Move, None) => {}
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
            Key::ToggleIds | Key::EditText | Key::FindLine | Key::NextLine => {}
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
        if view.state.main.stack.is_in_cutscene() && !view.state.awaits_player() {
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
}
