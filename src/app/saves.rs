//! What the menus do with saves: list them, save to a slot, load one, and Continue.

use std::cmp::Reverse;

use super::App;
use super::autosave::Progress;
use super::save_files::{Contents, SaveFile, SaveFolder, recency};
use crate::locale::EngineText;
use crate::save::{Save, Unreadable};
use crate::ui::{Notice, SaveSlot, SlotState};

impl App {
    /// Reads the saves if a menu is open and they have not been read. With no menu open it frees
    /// them, as they are needed only for drawing one.
    pub(super) fn read_slots_if_shown(&mut self) {
        if self.ui.page().is_none() {
            self.session.slots.clear();
        } else if self.session.slots.is_empty() {
            let mut rows: Vec<_> = in_menu_order(self.read_save_folder())
                .map(|(file, contents)| (file, self.slot_state(contents)))
                .collect();
            // The earlier autosaves come last, and of those the furthest comes first.
            let others = SaveSlot::all().take_while(|slot| slot.autosave_number() < Some(2));
            rows[others.count()..].sort_by_cached_key(|(_, slot)| match slot {
                SlotState::Saved { state, .. } => {
                    Reverse(Some(Progress::of(&self.session.project.game, state)))
                }
                SlotState::Empty | SlotState::Damaged | SlotState::Newer => Reverse(None),
            });
            (self.slot_files, self.session.slots) = rows.into_iter().unzip();
        }
    }

    /// Returns what a menu shows for a file that holds `contents`.
    fn slot_state(&self, contents: Contents) -> SlotState {
        match contents {
            Contents::Empty => SlotState::Empty,
            Contents::Inaccessible(_) | Contents::Damaged => SlotState::Damaged,
            Contents::Newer => SlotState::Newer,
            Contents::Saved(save) => {
                // A save made during a fade would otherwise have a black thumbnail.
                let state = Box::new(save.restore(&self.session.project.game).without_fade());
                SlotState::Saved {
                    state,
                    date: self.storage.format_time(save.time),
                }
            }
        }
    }

    /// Saves to the numbered `slot` and closes the menus, or shows why that failed.
    pub(super) fn save_to_slot(&mut self, slot: SaveSlot) {
        let file = SaveFile::numbered_as(slot);
        let saved = self.write_save(|app, _, _| match app.read_save(file) {
            Contents::Newer => Err(Unreadable::Newer.explain(&app.file_name(file)).into()),
            _ => Ok(file),
        });
        match saved {
            Ok(_) => {
                self.ui.show(None);
                self.ui.notices.flash(Notice::Engine(EngineText::Saved));
            }
            Err(problems) => self.report(Some(EngineText::SaveFailed), problems),
        }
    }

    /// Loads the save that the Load menu shows as `slot`, after autosaving the play it replaces.
    pub(super) fn load_slot(&mut self, slot: SaveSlot) {
        let Some(&file) = self.slot_files.get(usize::from(slot.0)) else {
            return;
        };
        let Contents::Saved(save) = self.read_save(file) else {
            // The file has changed since the menu was opened, and the menu will now show how.
            return self.session.slots.clear();
        };
        self.autosave_before_loading(&save);
        self.resume_from(*save);
        if file.is_auto() {
            // Writing it again makes it the autosave that Continue opens.
            self.autosave_soon();
        }
    }

    /// Loads the save that was written last, as Continue does.
    pub(super) fn load_latest(&mut self) {
        match self.read_save_folder().latest() {
            Some((_, save)) => self.resume_from(save.clone()),
            // The saves have gone since the menu was opened, and the menu will now show that.
            None => self.session.slots.clear(),
        }
    }

    /// Replaces the game in progress with the one in `save`.
    fn resume_from(&mut self, save: Save) {
        self.replace_state(save.restore(&self.session.project.game));
        self.base_save = Some(save);
    }
}

/// Returns the files of a folder of saves in the order of [`SaveSlot::all`], with the autosaves
/// sorted so that [`SaveSlot::AUTO`] shows the latest. Those that cannot be loaded follow the rest.
fn in_menu_order(SaveFolder(files): SaveFolder) -> impl Iterator<Item = (SaveFile, Contents)> {
    let (mut auto, manual): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|(file, _)| file.is_auto());
    auto.sort_by_key(|(file, contents)| {
        let recency = contents.save().map(|save| recency(*file, save));
        (matches!(contents, Contents::Empty), Reverse(recency))
    });
    let (mut auto, mut manual) = (auto.into_iter(), manual.into_iter());
    SaveSlot::all().filter_map(move |slot| match slot.autosave_number() {
        Some(_) => auto.next(),
        None => manual.next(),
    })
}
