//! The only code that sees SDL: the window, the renderer, the audio device and events.

#[cfg(target_os = "android")]
pub mod android;
mod audio;
mod events;
mod host;
mod keys;
mod render;
mod window;

use crate::diagnostic::{Diagnostic, Problems};

pub use events::Translator;
pub use host::{Desktop, run};
pub use render::{screenshot, with_camera};

fn failed(error: impl std::fmt::Display) -> Problems {
    Diagnostic::error("window", format!("the game cannot be shown: {error}"))
        .hint("it needs a desktop; `dragoman replay` plays with no window")
        .into()
}

/// Tells a player who has no console why the game cannot go on.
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

/// The video and audio drivers that are built in.
pub fn drivers() -> Vec<&'static str> {
    sdl2::video::drivers()
        .chain(sdl2::audio::drivers())
        .collect()
}
