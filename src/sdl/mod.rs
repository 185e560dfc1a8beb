//! The only code that uses SDL: the window, the renderer, the audio device and events.
//!
//! [`run`] plays a game in a window. [`screenshot`] draws with the same renderer and needs no
//! display.

#[cfg(target_os = "android")]
pub mod android;
mod audio;
mod events;
mod host;
mod keys;
mod render;
mod window;

use crate::diagnostic::{Diagnostic, Problems};

pub use events::EventMapper;
pub use host::{Desktop, run};
pub use render::{screenshot, with_offscreen_renderer};

/// Wraps an error from SDL as a problem for the user.
fn display_error(error: impl std::fmt::Display) -> Problems {
    Diagnostic::error("window", format!("the game cannot be shown: {error}"))
        .hint("it needs a desktop; `dragoman replay` plays with no window")
        .into()
}

/// Shows `problems` in a message box, for a player who has no console to read them in.
#[cfg(any(target_os = "android", not(feature = "tools")))]
pub fn alert(problems: &Problems) {
    let text: String = problems
        .to_string()
        .replace('\0', "")
        .chars()
        .take(1500)
        .collect();
    _ = sdl2::messagebox::show_simple_message_box(
        sdl2::messagebox::MessageBoxFlag::ERROR,
        "Dragoman",
        &text,
        None,
    );
}

/// Returns the names of the video and audio drivers that SDL was built with.
#[cfg(feature = "internals")]
pub fn drivers() -> Vec<&'static str> {
    sdl2::video::drivers()
        .chain(sdl2::audio::drivers())
        .collect()
}
