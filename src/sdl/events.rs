//! Maps SDL's events to the game's [`HostEvent`]s.

use sdl2::controller::Axis;
use sdl2::event::{Event, WindowEvent};
use sdl2::mouse::MouseButton;

use super::keys::{map_button, map_key, map_key_in_field};
use crate::app::HostEvent;
use crate::geometry::Point;
use crate::text::Edit;
use crate::ui::{Input, Key, TouchPhase, Window};

/// The id of the mouse that SDL makes up to report each tap a second time. Its events are ignored.
const TOUCH_MOUSE_ID: u32 = u32::MAX;
/// The id of the touch device that SDL makes up to report each click a second time. Its events are
/// ignored.
const MOUSE_TOUCH_ID: i64 = -1;
/// How far a stick must move, out of 32,767, to count as a press of an arrow key.
const STICK_PUSHED: u16 = 20_000;
/// How near the centre it must return before it can press again. The gap stops a stick that wavers
/// from pressing many times.
const STICK_RELEASED: u16 = 10_000;

/// Turns SDL's events into the game's, and holds the state that this needs between events.
#[derive(Default)]
pub struct EventMapper {
    /// The id of the first finger that went down, while it stays down. Other fingers are ignored.
    finger: Option<i64>,
    /// Whether the left stick is pushed horizontally, and whether vertically.
    is_stick_pushed: [bool; 2],
    /// Whether the game has a text field open, so that keys edit text. The host sets it after each
    /// frame.
    pub is_typing: bool,
    /// The text that an input method is composing. Some send a long text in several events.
    composed: String,
}

impl EventMapper {
    /// Returns what `event` means to the game, if anything. Positions are converted to the pixels
    /// of `window`.
    pub fn map(&mut self, event: &Event, window: Window) -> Option<HostEvent> {
        // Android reports the mouse in real pixels, and desktops in units that the system scales.
        let scale = if cfg!(target_os = "android") {
            1.0
        } else {
            window.density
        };
        let mouse = |x: i32, y: i32| Point::new(x as f32 + 0.5, y as f32 + 0.5) * scale;
        let input = match *event {
            Event::Quit { .. } | Event::AppTerminating { .. } => return Some(HostEvent::Quit),
            Event::AppWillEnterBackground { .. } => return Some(HostEvent::Suspended),
            Event::Window {
                win_event: WindowEvent::FocusLost,
                ..
            } => return Some(HostEvent::Unfocused),
            Event::LocaleChanged { .. } => {
                return Some(HostEvent::Languages(crate::locale::system_languages()));
            }
            Event::AppDidEnterForeground { .. } => return Some(HostEvent::Resumed),
            Event::RenderDeviceReset { .. }
            | Event::RenderTargetsReset { .. }
            | Event::Window {
                win_event: WindowEvent::Exposed | WindowEvent::SizeChanged(..),
                ..
            } => return Some(HostEvent::Exposed),
            Event::Window {
                win_event: WindowEvent::Leave,
                ..
            } => Input::Pointer(None),
            Event::MouseMotion { which, x, y, .. } if which != TOUCH_MOUSE_ID => {
                Input::Pointer(Some(mouse(x, y)))
            }
            Event::MouseButtonDown {
                which,
                mouse_btn: button @ (MouseButton::Left | MouseButton::Right),
                x,
                y,
                ..
            } if which != TOUCH_MOUSE_ID => Input::Click {
                at: mouse(x, y),
                is_secondary: button == MouseButton::Right,
            },
            Event::MouseButtonUp {
                which,
                mouse_btn: MouseButton::Left,
                clicks,
                x,
                y,
                ..
            } if which != TOUCH_MOUSE_ID => Input::Release {
                at: mouse(x, y),
                is_double: clicks == 2,
            },
            Event::TextInput { ref text, .. } => Input::Edit(Edit::Type(text.clone())),
            Event::TextEditing {
                ref text,
                start,
                length,
                ..
            } => {
                // A later piece of a long text starts where the text so far ends.
                let is_next_piece = start > 0
                    && start as usize == self.composed.chars().count()
                    && length > 0
                    && length as usize == text.chars().count();
                if !is_next_piece {
                    self.composed.clear();
                }
                self.composed += text;
                Input::Edit(Edit::Compose(self.composed.clone()))
            }
            Event::KeyDown {
                keycode,
                scancode,
                keymod,
                repeat,
                ..
            } if self.is_typing => {
                let may_repeat = |input: &Input| {
                    matches!(
                        input,
                        Input::Edit(_) | Input::Key(Key::PageUp | Key::PageDown)
                    )
                };
                map_key_in_field(keycode, scancode, keymod)
                    .filter(|input| !repeat || may_repeat(input))?
            }
            Event::MouseWheel { precise_y, .. } => Input::Wheel(precise_y),
            Event::FingerDown {
                touch_id,
                finger_id,
                x,
                y,
                ..
            }
            | Event::FingerMotion {
                touch_id,
                finger_id,
                x,
                y,
                ..
            }
            | Event::FingerUp {
                touch_id,
                finger_id,
                x,
                y,
                ..
            } if touch_id != MOUSE_TOUCH_ID
                && self.finger.is_none_or(|first| first == finger_id) =>
            {
                let phase = match event {
                    Event::FingerDown { .. } => TouchPhase::Down,
                    Event::FingerUp { .. } => TouchPhase::Up,
                    _ => TouchPhase::Move,
                };
                self.finger = (phase != TouchPhase::Up).then_some(finger_id);
                Input::Touch(phase, Point::new(x * window.size.x, y * window.size.y))
            }
            Event::KeyDown {
                keycode,
                scancode,
                keymod,
                repeat,
                ..
            } => {
                let may_repeat = |key: &Key| {
                    matches!(
                        key,
                        Key::Up | Key::Down | Key::Left | Key::Right | Key::Next | Key::Previous
                    )
                };
                Input::Key(
                    map_key(keycode, scancode, keymod).filter(|key| !repeat || may_repeat(key))?,
                )
            }
            Event::ControllerButtonDown { button, .. } => Input::Key(map_button(button)?),
            Event::ControllerAxisMotion { axis, value, .. } => {
                Input::Key(self.map_stick(axis, value)?)
            }
            _ => return None,
        };
        Some(HostEvent::Input(input))
    }

    /// Returns an arrow key if the left stick has just been pushed that way.
    fn map_stick(&mut self, axis: Axis, value: i16) -> Option<Key> {
        let (pushed, keys) = match axis {
            Axis::LeftX => (&mut self.is_stick_pushed[0], [Key::Left, Key::Right]),
            Axis::LeftY => (&mut self.is_stick_pushed[1], [Key::Up, Key::Down]),
            _ => return None,
        };
        let threshold = if *pushed {
            STICK_RELEASED
        } else {
            STICK_PUSHED
        };
        let was_pushed = std::mem::replace(pushed, value.unsigned_abs() > threshold);
        (*pushed && !was_pushed).then_some(keys[usize::from(value > 0)])
    }
}
