//! The part of a running game that the interface reads.

use super::sound::Audio;
use crate::locale::LanguageIndex;
use crate::project::Project;
use crate::sim::State;
use crate::ui::{Settings, SlotState, View};

/// Everything that a [`View`] borrows. It is apart from the rest of [`App`](super::App) so that
/// the interface can be changed while a view is held.
pub(super) struct Session {
    /// The compiled game, with its text and files.
    pub project: Project,
    /// The simulation: how far the player has come, and what is going on in the room.
    pub state: State,
    /// The language that the game is shown in.
    pub language: LanguageIndex,
    pub settings: Settings,
    /// What each save slot holds. It is filled only while a menu is open, and clearing it has the
    /// saves read again before the next drawing.
    pub slots: Vec<SlotState>,
    /// Whether the game is in a window, which can be made to fill the screen.
    pub has_window: bool,
    pub audio: Audio,
}

impl Session {
    /// Returns the interface's read-only view of the session.
    pub fn view(&self) -> View<'_> {
        View {
            slots: &self.slots,
            voices: &self.audio.voiced_languages,
            has_sound: self.audio.has_sound_files,
            is_voice_playing: self.audio.is_voice_playing(),
            is_editable: self.project.assets.is_editable() && self.project.assets.pack().is_none(),
            has_window: self.has_window,
            ..View::plain(&self.project, &self.state, self.language, &self.settings)
        }
    }
}
