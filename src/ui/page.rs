//! The names of the menus. `menu` draws them.

use super::view::SaveSlot;

/// A menu, or a question that is asked in one. Pages stack: one can be opened over another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Page {
    Title,
    Pause,
    /// The list of languages.
    Language,
    Settings,
    Save,
    Load,
    /// The lines that have been said.
    History,
    /// Asks before saving over a slot.
    Overwrite(SaveSlot),
    /// Asks before starting a new game, if there is an autosave.
    StartOver,
    /// Shown when the story has ended.
    End,
    /// Shows the hint with this index, among those that the game's author wrote.
    Hint(usize),
    /// Says that there is no hint. `true` if that is because the game can no longer be won.
    NoHint(bool),
}
