//! SDL's events to the game's.

use sdl2::controller::{Axis, Button};
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::{Keycode, Mod, Scancode};
use sdl2::mouse::MouseButton;

use crate::app::HostEvent;
use crate::geometry::Point;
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
}

impl Translator {
    pub fn translate(&mut self, event: &Event, window: Window) -> Option<HostEvent> {
        let mouse = |x: i32, y: i32| Point::new(x as f32 + 0.5, y as f32 + 0.5) * window.density;
        let input = match *event {
            Event::Quit { .. } | Event::AppTerminating { .. } => return Some(HostEvent::Quit),
            Event::AppWillEnterBackground { .. } => return Some(HostEvent::Suspended),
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
                self.finger = Some(finger_id).filter(|_| phase != Phase::Up);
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

fn key(keycode: Option<Keycode>, scancode: Option<Scancode>, modifiers: Mod) -> Option<Key> {
    // Digits go by position, since French keyboards need Shift for them.
    let position = scancode.map_or(0, |scancode| scancode as i32);
    for one in [Scancode::Num1, Scancode::Kp1] {
        if let digit @ 0..9 = position - one as i32 {
            return Some(Key::Digit(digit as u8 + 1));
        }
    }
    // Letters go by position too on a keyboard that has no Latin ones.
    let letter = match (
        keycode.filter(|keycode| keycode.into_i32() < 0x80),
        scancode,
    ) {
        (Some(Keycode::L), _) | (None, Some(Scancode::L)) => Some(Key::Look),
        (Some(Keycode::C), _) | (None, Some(Scancode::C)) => Some(Key::SwitchCharacter),
        (Some(Keycode::H), _) | (None, Some(Scancode::H)) => Some(Key::History),
        _ => None,
    };
    let is_alt = modifiers.intersects(Mod::LALTMOD | Mod::RALTMOD);
    letter.or(match keycode.unwrap_or(Keycode::CLEAR) {
        Keycode::UP => Some(Key::Up),
        Keycode::DOWN => Some(Key::Down),
        Keycode::LEFT => Some(Key::Left),
        Keycode::RIGHT => Some(Key::Right),
        Keycode::TAB if is_alt => None,
        Keycode::TAB if modifiers.intersects(Mod::LSHIFTMOD | Mod::RSHIFTMOD) => {
            Some(Key::Previous)
        }
        Keycode::TAB => Some(Key::Next),
        Keycode::RETURN if is_alt => Some(Key::FullScreen),
        Keycode::RETURN | Keycode::KP_ENTER | Keycode::SPACE => Some(Key::Confirm),
        Keycode::ESCAPE | Keycode::AC_BACK => Some(Key::Cancel),
        Keycode::F1 => Some(Key::Overlay),
        Keycode::F2 => Some(Key::NextLanguage),
        Keycode::F5 => Some(Key::Reload),
        Keycode::F10 => Some(Key::Menu),
        Keycode::F11 => Some(Key::FullScreen),
        _ => None,
    })
}

fn pad_button(button: Button) -> Option<Key> {
    Some(match button {
        Button::DPadUp => Key::Up,
        Button::DPadDown => Key::Down,
        Button::DPadLeft => Key::Left,
        Button::DPadRight => Key::Right,
        Button::RightShoulder => Key::Next,
        Button::LeftShoulder => Key::Previous,
        Button::A => Key::Confirm,
        Button::B => Key::Cancel,
        Button::X => Key::Look,
        Button::Y => Key::SwitchCharacter,
        Button::Start => Key::Menu,
        Button::Back => Key::History,
        _ => return None,
    })
}
