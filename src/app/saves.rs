//! Slots, the autosave and Continue.

use std::time::Duration;

use super::App;
use crate::diagnostic::Result;
use crate::locale::EngineText;
use crate::save::{Save, Unreadable};
use crate::sim::State;
use crate::ui::{Notice, Page, Slot, SlotState};

/// The longest that play goes unsaved. Each new room saves too.
const AUTOSAVE_EVERY: Duration = Duration::from_secs(30);

impl App {
    /// Translator mode jumps about in the story, so it keeps off the player's saves.
    fn file_of(&self, slot: Slot) -> String {
        let owner = if self.options.scribe.is_some() {
            "translator-"
        } else {
            ""
        };
        match slot {
            Slot::AUTO => format!("{owner}auto.save"),
            Slot(number) => format!("{owner}slot-{number}.save"),
        }
    }
    /// `None` if the slot is empty.
    fn read_slot(&self, slot: Slot) -> Option<std::result::Result<Save, Unreadable>> {
        let game = &self.session.project.game;
        let bytes = self
            .storage
            .read(&game.id, &self.file_of(slot))
            .transpose()?;
        Some(
            bytes
                .map_err(|problems| Unreadable::Damaged(problems.to_string()))
                .and_then(|bytes| Save::from_bytes(game, &bytes)),
        )
    }

    /// The slots are in memory only while a menu may show them.
    pub(super) fn read_slots_if_shown(&mut self) {
        if self.ui.page().is_none() {
            self.session.slots.clear();
        } else if self.session.slots.is_empty() {
            let state = |slot: Slot| match self.read_slot(slot) {
                None => SlotState::Empty,
                Some(Err(Unreadable::Newer)) => SlotState::Newer,
                Some(Err(_)) => SlotState::Damaged,
                Some(Ok(save)) => {
                    let mut state = Box::new(save.restore(&self.session.project.game));
                    state.stage.fade = Default::default();
                    SlotState::Saved {
                        state,
                        date: self.storage.format_time(save.time),
                    }
                }
            };
            self.session.slots = Slot::all().map(state).collect();
        }
    }

    fn save(&mut self, slot: Slot) -> Result<()> {
        if let Some(Err(newer @ Unreadable::Newer)) = self.read_slot(slot) {
            return Err(newer.explain(&self.file_of(slot)).into());
        }
        let game = &self.session.project.game;
        // After the end, what is saved is the moment before it, so that Continue leads to play.
        let state = &self.session.state;
        let before_end = state
            .checkpoint
            .as_deref()
            .filter(|_| state.story.ended)
            .map(|(story, stage)| State {
                stage: stage.clone(),
                ..State::at_rest(game, story.clone(), 0)
            });
        let save = Save::of(
            game,
            before_end.as_ref().unwrap_or(state),
            self.storage.now(),
        );
        let file = self.file_of(slot);
        self.session.slots.clear();
        self.storage.write(&game.id, &file, &save.to_bytes())
    }

    pub(super) fn save_by_hand(&mut self, slot: Slot) {
        match self.save(slot) {
            Ok(()) => {
                self.ui.show(None);
                self.ui.notices.flash(Notice::Engine(EngineText::Saved));
            }
            Err(problems) => self.report(Some(EngineText::SaveFailed), problems),
        }
    }

    pub(super) fn autosave(&mut self) {
        let is_playing = !self.ui.has_page(Page::Title);
        if self.unsaved_time.take().is_some() && is_playing && self.options.room.is_none() {
            let saved = self.save(Slot::AUTO);
            self.report(
                Some(EngineText::SaveFailed),
                saved.err().unwrap_or_default(),
            );
        }
    }

    /// Has the game autosave at the next quiet moment.
    pub(super) fn autosave_soon(&mut self) {
        self.unsaved_time = Some(AUTOSAVE_EVERY);
    }

    /// It waits for a quiet moment, where writing cannot make anything stutter.
    pub(super) fn time_to_autosave(&self) -> Option<Duration> {
        let state = &self.session.state;
        let is_quiet = state.awaits_player() && !state.player().is_walking();
        self.unsaved_time
            .filter(|_| is_quiet)
            .map(|unsaved_time| AUTOSAVE_EVERY.saturating_sub(unsaved_time))
    }

    /// Loads `slot`, or else the latest save.
    pub(super) fn load(&mut self, slot: Option<Slot>) {
        let wanted = Slot::all().filter(|&other| slot.is_none_or(|slot| slot == other));
        match wanted
            .filter_map(|slot| self.read_slot(slot)?.ok())
            .max_by_key(|save| save.time)
        {
            Some(save) => {
                // The play that is left behind can still be had from the autosave.
                let is_other = slot.is_some_and(|slot| slot != Slot::AUTO);
                if is_other {
                    self.autosave();
                }
                self.replace_state(save.restore(&self.session.project.game));
            }
            // It has changed since the menu was opened, and the menu will now say how.
            None => self.session.slots.clear(),
        }
    }
}
