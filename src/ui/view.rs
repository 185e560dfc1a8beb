//! [`View`]: the read-only snapshot of the running game that the interface works from. Its methods
//! look up text in the player's language.

use std::cell::RefCell;

use super::settings::Settings;
use crate::game::{Game, Hinting, LineRef};
use crate::locale::message::{Message, Styled};
use crate::locale::{EngineText, LanguageIndex, LineKey, Rejected, Value, Values};
use crate::project::{Project, TextRef};
use crate::sim::{Command, Facts, State, Target, Utterance};
use crate::text::Text;

/// A row of the Load menu: 0 is the latest autosave, 1 to 8 are the slots that the player saves
/// to, and the rest are earlier autosaves, with the furthest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SaveSlot(pub u8);

impl SaveSlot {
    /// The slot of the latest autosave.
    pub const AUTO: Self = Self(0);
    /// How many slots the player can save to.
    const MANUAL_COUNT: u8 = 8;
    /// How many autosaves are listed besides the latest.
    const EARLIER_AUTOSAVE_COUNT: u8 = 4;

    /// Returns every slot, in the order of the Load menu.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=Self::MANUAL_COUNT + Self::EARLIER_AUTOSAVE_COUNT).map(Self)
    }

    /// Returns which autosave this is, with 1 for the latest. `None` if the player saves to it.
    pub fn autosave_number(self) -> Option<u8> {
        match self.0 {
            0 => Some(1),
            1..=Self::MANUAL_COUNT => None,
            later => Some(later - Self::MANUAL_COUNT + 1),
        }
    }
}

/// What a save slot holds.
#[derive(Clone, Debug)]
pub enum SlotState {
    Empty,
    /// A file that cannot be read as a save.
    Damaged,
    /// A save from a newer engine. It cannot be loaded, and is never overwritten.
    Newer,
    /// A usable save. Its thumbnail and name are made from `state`, so they follow the language.
    Saved {
        /// The state of the game when it was saved.
        state: Box<State>,
        /// When it was saved, as the menu shows it.
        date: String,
    },
}

/// Everything that the interface reads of the running game, borrowed for one call.
pub struct View<'a> {
    /// The compiled game, with its translations and files.
    pub project: &'a Project,
    pub state: &'a State,
    /// The language that the player reads.
    pub language: LanguageIndex,
    pub settings: &'a Settings,
    /// The save slots, in the order of [`SaveSlot::all`]. Filled in only while a menu is open.
    pub slots: &'a [SlotState],
    /// The languages that have recordings.
    pub voices: &'a [LanguageIndex],
    /// Whether the settings menu should offer volumes for music and effects.
    pub has_sound: bool,
    /// Whether a recording is playing. Spoken lines stay on screen until it ends.
    pub is_voice_playing: bool,
    /// Whether the game is a folder that its author or translator can edit.
    pub is_editable: bool,
    /// Whether the game runs in a window, so that full screen is a choice.
    pub has_window: bool,
    /// The key of the line that a translator is editing, and the unsaved text to show in its place.
    pub draft: Option<(LineKey, String)>,
    /// The hint from the solver, which searches for a way to win: the command that the player
    /// should give next.
    pub solver_hint: Option<Command>,
    /// Collects the malformed translations that lookups skipped, for the caller to report.
    pub rejected: RefCell<Vec<Rejected>>,
}

impl<'a> View<'a> {
    /// Returns a view with no saves and no sound.
    pub fn plain(
        project: &'a Project,
        state: &'a State,
        language: LanguageIndex,
        settings: &'a Settings,
    ) -> Self {
        Self {
            project,
            state,
            language,
            settings,
            slots: &[],
            voices: &[],
            has_sound: false,
            is_voice_playing: false,
            is_editable: false,
            has_window: true,
            draft: None,
            solver_hint: None,
            rejected: RefCell::default(),
        }
    }

    pub fn game(&self) -> &'a Game {
        &self.project.game
    }

    /// Formats the text `subject` in `language`, with `values` for its placeholders. In the
    /// player's language a translator's unsaved `draft`, if valid, replaces the stored text, and
    /// the result carries its subject so that the frame can record where it is drawn.
    fn text(&self, language: LanguageIndex, subject: TextRef, values: &dyn Values) -> Text<'a> {
        let (project, is_own) = (self.project, language == self.language);
        let draft = self
            .draft
            .as_ref()
            .filter(|(key, _)| is_own && *key == project.key_of(language, subject));
        let text = match draft.and_then(|(_, text)| Message::checked(text, values).ok()) {
            Some(message) => {
                let id = &project.languages()[language].id;
                let Styled { text, marks } = message.format(id, values);
                Text {
                    marks,
                    ..Text::plain(text, id)
                }
            }
            None => {
                let mut formatted = project.text(language, subject, values);
                self.rejected.borrow_mut().append(&mut formatted.rejected);
                formatted.into()
            }
        };
        Text {
            subject: is_own.then_some(subject),
            ..text
        }
    }

    /// Whether the player's language is written from right to left, which mirrors the layout.
    pub(super) fn is_right_to_left(&self) -> bool {
        self.project.languages()[self.language]
            .id
            .is_right_to_left()
    }

    /// Returns a name, label or option in `language`, with the variables of `state`.
    pub fn line_in(&self, language: LanguageIndex, state: &State, line: LineRef) -> Text<'a> {
        let subject = TextRef::line(self.game(), line, state.story.player);
        self.text(language, subject, &state.scope(self.game()))
    }

    /// Returns a name, label or option in the player's language.
    pub fn line(&self, line: LineRef) -> Text<'a> {
        self.line_in(self.language, self.state, line)
    }

    /// Returns the name that `target` has now, or an empty text if it has none.
    pub fn name(&self, target: Target) -> Text<'a> {
        let name = self.state.story.name_of(self.game(), target);
        name.map_or_else(|| self.literal(""), |name| self.line(name))
    }

    /// Returns a spoken line in `language`, with the values that it had when it was said.
    pub fn said(&self, language: LanguageIndex, said: &Utterance) -> Text<'a> {
        self.text(
            language,
            TextRef::said(self.game(), said),
            &said.scope(self.game()),
        )
    }

    /// Returns one of the engine's own texts, such as a menu's label.
    pub fn engine(&self, text: EngineText) -> Text<'a> {
        self.text(
            self.language,
            TextRef::Engine(text),
            &self.state.scope(self.game()),
        )
    }

    /// Returns one of the engine's own texts, with `n` for its `{n}`.
    pub fn counted(&self, text: EngineText, n: i64) -> Text<'a> {
        self.text(
            self.language,
            TextRef::Engine(text),
            &[("n", Value::Number(n))],
        )
    }

    /// Returns text that is not translated, set in the fonts of the player's language.
    pub fn literal(&self, text: impl Into<String>) -> Text<'a> {
        Text::plain(text, &self.project.languages()[self.language].id)
    }

    /// Returns a language's name for itself, in its own fonts.
    pub fn language_name(&self, language: LanguageIndex) -> Text<'a> {
        let language = &self.project.languages()[language];
        Text::plain(&language.description, &language.id)
    }

    /// Returns the language that is shown under the player's own, for learners, if one is chosen.
    pub fn second_language(&self) -> Option<LanguageIndex> {
        let second = self
            .project
            .languages()
            .closest(self.settings.second_language.as_deref()?);
        second.filter(|&second| second != self.language)
    }

    /// Returns the indices of the author's hints that apply at this point of the story.
    pub fn hints(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.game().hints.len()).filter(|&hint| self.state.story.offers_hint(self.game(), hint))
    }

    /// Whether the player may ask the solver for a hint.
    pub fn has_guide(&self) -> bool {
        self.game().hinting == Hinting::On && self.game().has_ending
    }

    /// Whether the game offers any hints, from its author or from the solver.
    pub fn has_hints(&self) -> bool {
        self.has_guide() || (self.game().hinting != Hinting::Off && !self.game().hints.is_empty())
    }

    /// Returns what `slot` holds. Every slot reads as empty while `slots` is not filled in.
    pub fn slot(&self, slot: SaveSlot) -> &'a SlotState {
        self.slots
            .get(usize::from(slot.0))
            .unwrap_or(&SlotState::Empty)
    }
}
