//! The data that passes between a running game and its host: the platform code, such as the SDL
//! loop or a test, that owns the window and calls [`App::frame`](super::App::frame).

use std::time::Duration;

use super::TranslationWriter;
use crate::diagnostic::Problems;
use crate::geometry::Rect;
use crate::project::TextReader;
use crate::ui::Input;

/// How to launch a game.
#[derive(Default)]
pub struct Options {
    /// The id of a language that overrides the player's choice and the system's, for this run.
    pub language: Option<String>,
    /// The system's languages, most preferred first.
    pub system_languages: Vec<String>,
    /// Whether to start a new game at once, with no title screen.
    pub skips_title: bool,
    /// The name of a room to start in. The game then never autosaves.
    pub room: Option<String>,
    /// The seed for the simulation's random choices.
    pub seed: u64,
    /// A function that reads the game's lines and translations in place of the usual reader, at
    /// launch and at each reload. `play --sheet` uses one to lay a spreadsheet over them.
    #[doc(hidden)]
    pub text_reader: Option<TextReader>,
    /// Turns translator mode on, and stores its edits. That mode has saves of its own, and offers
    /// the pseudo-languages.
    #[doc(hidden)]
    pub translation_writer: Option<TranslationWriter>,
    /// Whether this is a phone or a tablet. Such a device has a touch screen, no windows, and a
    /// language setting for each app.
    pub is_handheld: bool,
    /// The problems of added files, such as language packs, that could not be used. They are
    /// shown at launch.
    pub left_out: Problems,
}

/// Something that a host tells the game.
#[derive(Clone, Debug, PartialEq)]
pub enum HostEvent {
    /// The player has used the mouse, the screen, a key or a gamepad.
    Input(Input),
    /// The game's files have changed on disk, and are to be reloaded.
    FilesChanged,
    /// The window's contents have been lost, and must be drawn again.
    Exposed,
    /// The player has turned to something else, such as another window or a list of apps to close.
    Unfocused,
    /// The game has gone to the background, where it may be ended with no warning.
    Suspended,
    /// The game has come back from the background.
    Resumed,
    /// The system's languages have changed to these.
    Languages(Vec<String>),
    /// The player has closed the window.
    Quit,
}

/// What a host is to do after a frame.
#[derive(Debug, Default)]
pub struct FrameOutput {
    /// Whether [`App::draws`](super::App::draws) must be drawn again.
    pub must_redraw: bool,
    /// How soon to run the next frame if no event comes. `None` is to wait for an event.
    pub wake_in: Option<Duration>,
    /// Text to put on the clipboard.
    pub clipboard: Option<String>,
    /// Where the text caret is in the window, while the game takes typed text. The host then turns
    /// text input on, and tells the input method this place.
    pub caret: Option<Rect>,
    /// Whether the game has been left, so that the host is to close its window.
    pub must_quit: bool,
}
