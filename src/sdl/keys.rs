//! The key bindings: what each key and gamepad button means, in play and in a text field.

use sdl2::controller::Button;
use sdl2::keyboard::{Keycode, Mod, Scancode};

use crate::text::{Edit, Motion, SelectionMode};
use crate::ui::{Input, Key};

/// Returns what a key means in play and in menus, if anything.
pub(super) fn map_key(
    keycode: Option<Keycode>,
    scancode: Option<Scancode>,
    modifiers: Mod,
) -> Option<Key> {
    // Digits go by position, since French keyboards need Shift for them.
    let position = scancode.map_or(0, |scancode| scancode as i32);
    for one in [Scancode::Num1, Scancode::Kp1] {
        if let digit @ 0..9 = position - one as i32 {
            return Some(Key::Digit(digit as u8 + 1));
        }
    }
    let letter = match latin_letter(keycode, scancode) {
        Some('l') => Some(Key::Look),
        Some('c') => Some(Key::SwitchCharacter),
        Some('h') => Some(Key::History),
        Some('i') => Some(Key::Hint),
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
        Keycode::ESCAPE => Some(Key::Cancel),
        Keycode::AC_BACK => Some(Key::Back),
        Keycode::F1 => Some(Key::Overlay),
        Keycode::F2 => Some(Key::NextLanguage),
        Keycode::F3 => Some(Key::ToggleIds),
        Keycode::F4 if !is_alt => Some(Key::EditText),
        Keycode::F6 => Some(Key::FindLine),
        Keycode::F7 => Some(Key::NextLine),
        Keycode::PAGEUP => Some(Key::PageUp),
        Keycode::PAGEDOWN => Some(Key::PageDown),
        Keycode::F5 => Some(Key::Reload),
        Keycode::F10 => Some(Key::Menu),
        Keycode::F11 => Some(Key::FullScreen),
        _ => None,
    })
}

/// Returns what a gamepad button means, if anything.
pub(super) fn map_button(button: Button) -> Option<Key> {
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
        Button::RightStick => Key::Hint,
        _ => return None,
    })
}

/// Returns what a key means while a text field is open. A key that types a character gives `None`,
/// since SDL sends the character in an event of its own.
pub(super) fn map_key_in_field(
    keycode: Option<Keycode>,
    scancode: Option<Scancode>,
    modifiers: Mod,
) -> Option<Input> {
    let is_shift = modifiers.intersects(Mod::LSHIFTMOD | Mod::RSHIFTMOD);
    let [is_control, is_alt, is_command] = [
        Mod::LCTRLMOD | Mod::RCTRLMOD,
        Mod::LALTMOD | Mod::RALTMOD,
        Mod::LGUIMOD | Mod::RGUIMOD,
    ]
    .map(|keys| modifiers.intersects(keys));
    // Windows reports AltGr as Ctrl and Alt, and that types letters.
    let (is_shortcut, is_word) = if cfg!(target_os = "macos") {
        (is_command, is_alt)
    } else {
        (is_control && !is_alt, is_control)
    };
    let mode = if is_shift {
        SelectionMode::Extend
    } else {
        SelectionMode::Collapse
    };
    let motion = |plain: Motion, far: Motion, is_far: bool| {
        Edit::Move(if is_far { far } else { plain }, mode)
    };
    Some(Input::Edit(
        match (
            keycode.unwrap_or(Keycode::CLEAR),
            latin_letter(keycode, scancode).filter(|_| is_shortcut),
        ) {
            (_, Some('a')) => Edit::SelectAll,
            (_, Some('c')) => Edit::Copy,
            (_, Some('x')) => Edit::Cut,
            (_, Some('v')) => Edit::Paste,
            (_, Some('z')) if !is_shift => Edit::Undo,
            (_, Some('z' | 'y')) => Edit::Redo,
            (Keycode::LEFT, _) => motion(Motion::Left, Motion::WordLeft, is_word),
            (Keycode::RIGHT, _) => motion(Motion::Right, Motion::WordRight, is_word),
            (Keycode::UP, _) => Edit::Move(Motion::Up, mode),
            (Keycode::DOWN, _) => Edit::Move(Motion::Down, mode),
            (Keycode::HOME, _) => motion(Motion::LineStart, Motion::Start, is_shortcut),
            (Keycode::END, _) => motion(Motion::LineEnd, Motion::End, is_shortcut),
            (Keycode::BACKSPACE, _) if is_word => Edit::BackspaceWord,
            (Keycode::BACKSPACE, _) => Edit::Backspace,
            (Keycode::DELETE, _) if is_word => Edit::DeleteWord,
            (Keycode::DELETE, _) => Edit::Delete,
            (Keycode::INSERT, _) if is_shift => Edit::Paste,
            (Keycode::RETURN | Keycode::KP_ENTER, _) if is_shift => Edit::Type("\n".to_owned()),
            (Keycode::RETURN | Keycode::KP_ENTER, _) if is_shortcut => {
                return Some(Input::Key(Key::NextLine));
            }
            (Keycode::SPACE, _) => return None,
            _ => {
                let is_typed = |key: &Key| {
                    matches!(
                        key,
                        Key::Digit(_) | Key::Look | Key::SwitchCharacter | Key::History | Key::Hint
                    )
                };
                return map_key(keycode, scancode, modifiers)
                    .filter(|key| !is_typed(key))
                    .map(Input::Key);
            }
        },
    ))
}

/// Returns the Latin letter on a key. On a layout such as Russian, it is the letter that a US
/// keyboard has in that position.
fn latin_letter(keycode: Option<Keycode>, scancode: Option<Scancode>) -> Option<char> {
    let code = match keycode
        .map(|keycode| keycode.into_i32())
        .filter(|code| *code < 0x80)
    {
        Some(code) => code,
        None => scancode? as i32 - Scancode::A as i32 + i32::from(b'a'),
    };
    u8::try_from(code)
        .ok()
        .filter(u8::is_ascii_lowercase)
        .map(char::from)
}
