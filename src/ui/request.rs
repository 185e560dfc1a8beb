//! What the interface asks of the running game, and the answer to a request to store a translation.

use super::settings::Settings;
use super::view::SaveSlot;
use crate::locale::{EngineText, LanguageId, LanguageIndex, LineKey};
use crate::project::TextRef;
use crate::sim::Command;

/// Something that the interface asks the running game to do. The interface itself changes neither
/// the game's state nor any file.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Passes a command to the simulation.
    Play(Command),
    /// Switches the language of the text.
    Language(LanguageIndex),
    /// Replaces the player's settings.
    Settings(Box<Settings>),
    NewGame,
    /// Loads the latest save.
    Continue,
    Save(SaveSlot),
    Load(SaveSlot),
    /// Returns to the title screen.
    ToTitle,
    Quit,
    /// Reads the game's files again.
    Reload,
    /// Puts text on the clipboard.
    Copy(String),
    /// Asks what the player should do next. The solver works that out by searching for a way to
    /// win.
    Hint,
    /// Jumps to a state of the game in which this text is shown, for a translator.
    GoTo(TextRef),
    /// Writes a translation. The answer comes through
    /// [`Ui::handle_write_outcome`](super::Ui::handle_write_outcome).
    StoreTranslation(Box<Correction>),
}

/// A translation that was edited during play, in translator mode, to be written to the game's
/// files.
#[derive(Clone, Debug, PartialEq)]
pub struct Correction {
    /// The hash that identifies the line that it translates.
    pub key: LineKey,
    /// Which of the engine's own texts it translates, if it is not a line of the game.
    pub engine: Option<EngineText>,
    pub language: LanguageId,
    /// The translation that the file had when editing began. If that has changed, it is a conflict.
    pub seen: String,
    /// The new translation.
    pub text: String,
}

/// The outcome of writing a [`Correction`].
#[derive(Clone, Debug, PartialEq)]
pub enum WriteOutcome {
    /// The translation was written.
    Stored,
    /// Nothing was written, because the file's translation has meanwhile changed to this text.
    Conflict(String),
    /// Nothing was written. This message tells the translator why.
    Failed(String),
}
