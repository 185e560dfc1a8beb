//! SDL's events to the game's.

use sdl2::controller::Axis;
use sdl2::event::{Event, WindowEvent};

use sdl2::mouse::MouseButton;

use super::keys::{key, pad_button, while_typing};
use crate::app::HostEvent;
use crate::geometry::Point;
use crate::text::Edit;
use crate::ui::{Input, Key, Phase, Window};

/// SDL reports a tap as a mouse event too, from this mouse, and a click as a finger on this pad.
const MOUSE_OF_TOUCH: u32 = u32::MAX;
const TOUCH_OF_MOUSE: i64 = -1;
/// A stick counts as pushed past the first, and as let go within the second.
const STICK: (u16, u16) = (20_000, 10_000);

#[derive(Default)]
pub struct Translator {
    /// The first finger down. Others are ignored.
    finger: Option<i64>,
    /// Whether the left stick is pushed, across and up or down.
    pushed: [bool; 2],
    /// Whether the game has a text field open.
    pub is_typing: bool,
    /// What an input method is composing. Some send a long text in pieces.
    composed: String,
}

impl Translator {
    pub fn translate(&mut self, event: &Event, window: Window) -> Option<HostEvent> {
        // Android reports the mouse in real pixels, and desktops in the system's.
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
            Event::MouseMotion { which, x, y, .. } if which != MOUSE_OF_TOUCH => {
                Input::Pointer(Some(mouse(x, y)))
            }
            Event::MouseButtonDown {
                which,
                mouse_btn: button @ (MouseButton::Left | MouseButton::Right),
                x,
                y,
                ..
            } if which != MOUSE_OF_TOUCH => Input::Click {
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
            } if which != MOUSE_OF_TOUCH => Input::Release {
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
                let is_next_piece = start > 0
                    && start as usize == self.composed.chars().count()
                    && length > 0
                    && length as usize == text.chars().count();
                self.composed
                    .truncate(if is_next_piece { usize::MAX } else { 0 });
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
                let repeats = |input: &Input| {
                    matches!(
                        input,
                        Input::Edit(_) | Input::Key(Key::PageUp | Key::PageDown)
                    )
                };
                while_typing(keycode, scancode, keymod).filter(|input| !repeat || repeats(input))?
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
            } if touch_id != TOUCH_OF_MOUSE
                && self.finger.is_none_or(|first| first == finger_id) =>
            {
                let phase = match event {
                    Event::FingerDown { .. } => Phase::Down,
                    Event::FingerUp { .. } => Phase::Up,
                    _ => Phase::Move,
                };
                self.finger = (phase != Phase::Up).then_some(finger_id);
                Input::Touch(phase, Point::new(x * window.size.x, y * window.size.y))
            }
            Event::KeyDown {
                keycode,
                scancode,
                keymod,
                repeat,
                ..
            } => {
                let repeats = |key: &Key| {
                    matches!(
                        key,
                        Key::Up | Key::Down | Key::Left | Key::Right | Key::Next | Key::Previous
                    )
                };
                Input::Key(key(keycode, scancode, keymod).filter(|key| !repeat || repeats(key))?)
            }
            Event::ControllerButtonDown { button, .. } => Input::Key(pad_button(button)?),
            Event::ControllerAxisMotion { axis, value, .. } => Input::Key(self.stick(axis, value)?),
            _ => return None,
        };
        Some(HostEvent::Input(input))
    }

    fn stick(&mut self, axis: Axis, value: i16) -> Option<Key> {
        let (pushed, keys) = match axis {
            Axis::LeftX => (&mut self.pushed[0], [Key::Left, Key::Right]),
            Axis::LeftY => (&mut self.pushed[1], [Key::Up, Key::Down]),
            _ => return None,
        };
        let was_pushed = std::mem::replace(
            pushed,
            value.unsigned_abs() > if *pushed { STICK.1 } else { STICK.0 },
        );
        (*pushed && !was_pushed).then_some(keys[usize::from(value > 0)])
    }
}
