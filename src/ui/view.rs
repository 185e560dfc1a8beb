//! All that the interface reads of the running game.

use std::cell::RefCell;

use super::Settings;
use crate::game::{Game, Hinting, LineRef};
use crate::locale::message::{Message, Styled};
use crate::locale::{EngineText, LanguageIndex, LineKey, Rejected, Value, Values};
use crate::project::{Project, Subject};
use crate::sim::{Command, Facts, State, Target, Utterance};
use crate::text::Text;

/// A row of the Load menu: 0 is the latest autosave, 1 to 8 are the slots that the player saves
/// to, and the rest are earlier autosaves, newest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot(pub u8);

impl Slot {
    pub const AUTO: Self = Self(0);
    const MANUAL_COUNT: u8 = 8;
    const EARLIER_AUTOSAVE_COUNT: u8 = 4;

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

#[derive(Clone, Debug)]
pub enum SlotState {
    Empty,
    Damaged,
    /// Written by a newer engine, and so never replaced.
    Newer,
    /// Its thumbnail and name are made from `state`, and so follow the language.
    Saved {
        state: Box<State>,
        date: String,
    },
}

pub struct View<'a> {
    pub project: &'a Project,
    pub state: &'a State,
    pub language: LanguageIndex,
    pub settings: &'a Settings,
    /// In the order of [`Slot::all`]. Filled in only while a menu is open.
    pub slots: &'a [SlotState],
    /// The languages that have recordings.
    pub voices: &'a [LanguageIndex],
    pub has_sound: bool,
    pub is_voice_playing: bool,
    /// Whether the game is a folder that its author or translator can edit.
    pub is_editable: bool,
    /// Whether it is in a window, which can be made to fill the screen.
    pub has_window: bool,
    /// The entry that a translator is editing, and its text as it stands.
    pub draft: Option<(LineKey, String)>,
    /// What the solver says to do next.
    pub pointer: Option<Command>,
    /// The texts that were passed over while drawing.
    pub rejected: RefCell<Vec<Rejected>>,
}

impl<'a> View<'a> {
    /// A view with no saves and no sound.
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
            pointer: None,
            rejected: RefCell::default(),
        }
    }

    pub fn game(&self) -> &'a Game {
        &self.project.game
    }

    fn text(&self, language: LanguageIndex, subject: Subject, values: &dyn Values) -> Text<'a> {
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

    /// A name, label or option, with the values of `state`.
    pub fn line_in(&self, language: LanguageIndex, state: &State, line: LineRef) -> Text<'a> {
        let subject = Subject::line(self.game(), line, state.story.player);
        self.text(language, subject, &state.scope(self.game()))
    }

    pub fn line(&self, line: LineRef) -> Text<'a> {
        self.line_in(self.language, self.state, line)
    }

    pub fn name(&self, target: Target) -> Text<'a> {
        let name = self.state.story.name_of(self.game(), target);
        name.map_or_else(|| self.literal(""), |name| self.line(name))
    }

    pub fn said(&self, language: LanguageIndex, said: &Utterance) -> Text<'a> {
        self.text(
            language,
            Subject::said(self.game(), said),
            &said.scope(self.game()),
        )
    }

    pub fn engine(&self, text: EngineText) -> Text<'a> {
        self.text(
            self.language,
            Subject::Engine(text),
            &self.state.scope(self.game()),
        )
    }

    /// One of the engine's texts that has an `{n}`.
    pub fn counted(&self, text: EngineText, n: i64) -> Text<'a> {
        self.text(
            self.language,
            Subject::Engine(text),
            &[("n", Value::Number(n))],
        )
    }

    /// Text that is the same in every language.
    pub fn literal(&self, text: impl Into<String>) -> Text<'a> {
        Text::plain(text, &self.project.languages()[self.language].id)
    }

    /// A language's name for itself, in its own fonts.
    pub fn language_name(&self, language: LanguageIndex) -> Text<'a> {
        let language = &self.project.languages()[language];
        Text::plain(&language.description, &language.id)
    }

    /// The language that learners have under the first.
    pub fn second_language(&self) -> Option<LanguageIndex> {
        let second = self
            .project
            .languages()
            .closest(self.settings.second_language.as_deref()?);
        second.filter(|&second| second != self.language)
    }

    /// The positions of the author's hints that are on offer.
    pub fn hints(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.game().hints.len()).filter(|&hint| self.state.story.is_apt(self.game(), hint))
    }

    /// Whether the solver may point the way.
    pub fn has_guide(&self) -> bool {
        self.game().hinting == Hinting::On && self.game().has_ending
    }

    pub fn has_hints(&self) -> bool {
        self.has_guide() || (self.game().hinting != Hinting::Off && !self.game().hints.is_empty())
    }

    pub fn slot(&self, slot: Slot) -> &'a SlotState {
        self.slots
            .get(usize::from(slot.0))
            .unwrap_or(&SlotState::Empty)
    }
}
