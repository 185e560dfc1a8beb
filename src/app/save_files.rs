//! A game's save files: their names, reading and writing them, and which was written last.
//!
//! The order of saves never depends on the clock, which may be wrong now or may have been wrong
//! earlier. Each save has a *sequence number*, one above the highest in the folder when it was
//! written.
//!
//! Engines from before sequence numbers write saves that have none, which read as number 0.

use super::App;
use crate::diagnostic::{Problems, Result};
use crate::save::{Save, Unreadable};
use crate::sim::{Snapshot, State};
use crate::ui::SaveSlot;

/// One of the files in which a game can be saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SaveFile {
    /// An autosave, counted from 1. The number says nothing about its age.
    Auto(u8),
    /// The file of the numbered slot, which the player saves to by hand.
    Manual(u8),
}

impl SaveFile {
    /// `auto.save`, which is the only autosave that engines without sequence numbers write.
    const FIRST_AUTO: Self = Self::Auto(1);

    /// Returns the file that has the same kind and number as `slot`, a row of the menu of saves.
    /// For an autosave that need not be the file shown in that row, since the menu lists them by
    /// age.
    pub fn numbered_as(slot: SaveSlot) -> Self {
        slot.autosave_number()
            .map_or(Self::Manual(slot.0), Self::Auto)
    }

    pub fn is_auto(self) -> bool {
        matches!(self, Self::Auto(_))
    }
}

/// What reading a save file found.
pub(super) enum Contents {
    /// There is no such file.
    Empty,
    /// The system refused to read the file, which may still hold a good save.
    Inaccessible(Problems),
    /// The file is not a save of this game.
    Damaged,
    /// A newer engine wrote the file, so it is neither loaded nor replaced.
    Newer,
    Saved(Box<Save>),
}

impl Contents {
    /// Returns the save, if the file has one that can be loaded.
    pub fn save(&self) -> Option<&Save> {
        match self {
            Self::Saved(save) => Some(save),
            Self::Empty | Self::Inaccessible(_) | Self::Damaged | Self::Newer => None,
        }
    }
}

/// Every save file of the game with its contents, as they were at one moment.
pub(super) struct SaveFolder(pub Vec<(SaveFile, Contents)>);

impl SaveFolder {
    /// Returns the saves that can be loaded.
    pub fn saves(&self) -> impl Iterator<Item = (SaveFile, &Save)> {
        (self.0.iter()).filter_map(|(file, contents)| Some((*file, contents.save()?)))
    }

    /// Returns the save that was written last.
    pub fn latest(&self) -> Option<(SaveFile, &Save)> {
        self.saves().max_by_key(|&(file, save)| recency(file, save))
    }
}

/// Returns a key that orders saves from the first written to the last.
///
/// An `auto.save` with no sequence number is the last of all, because [`App::write_save`] numbers
/// it before writing anything else. The engines that write such a file do so on every exit, so it
/// is also later than their slots. The clock decides only between slots of those engines.
pub(super) fn recency(file: SaveFile, save: &Save) -> impl Ord + use<> {
    (
        is_unnumbered_autosave(file, save),
        save.sequence,
        file.is_auto(),
        save.time,
    )
}

/// Returns whether this is the autosave of an engine that has no sequence numbers.
fn is_unnumbered_autosave(file: SaveFile, save: &Save) -> bool {
    file == SaveFile::FIRST_AUTO && save.sequence == 0
}

impl App {
    /// Returns the name of `file` in the storage. Translator mode jumps about in the story, so it
    /// has files of its own and leaves the player's alone.
    pub(super) fn file_name(&self, file: SaveFile) -> String {
        let prefix = match self.options.translation_writer {
            Some(_) => "translator-",
            None => "",
        };
        match file {
            SaveFile::FIRST_AUTO => format!("{prefix}auto.save"),
            SaveFile::Auto(number) => format!("{prefix}auto-{number}.save"),
            SaveFile::Manual(number) => format!("{prefix}slot-{number}.save"),
        }
    }

    /// Reads one save file.
    pub(super) fn read_save(&self, file: SaveFile) -> Contents {
        let game = &self.session.project.game;
        match self.storage.read(&game.id, &self.file_name(file)) {
            Ok(None) => Contents::Empty,
            Err(problems) => Contents::Inaccessible(problems),
            Ok(Some(bytes)) => match Save::from_bytes(game, &bytes) {
                Ok(save) => Contents::Saved(Box::new(save)),
                Err(Unreadable::Newer) => Contents::Newer,
                Err(Unreadable::Damaged(_) | Unreadable::OtherGame(_)) => Contents::Damaged,
            },
        }
    }

    /// Reads every save file.
    pub(super) fn read_save_folder(&self) -> SaveFolder {
        let files = SaveSlot::all().map(SaveFile::numbered_as);
        SaveFolder(files.map(|file| (file, self.read_save(file))).collect())
    }

    /// Saves the game in progress as the latest save, and returns what was written.
    ///
    /// `choose_file` picks the file, given the folder and the new save. The folder is locked from
    /// reading to writing, so two windows cannot pick the same file or sequence number.
    pub(super) fn write_save(
        &mut self,
        choose_file: impl FnOnce(&Self, &SaveFolder, &Save) -> Result<SaveFile>,
    ) -> Result<Save> {
        let _lock = self.storage.lock(&self.session.project.game.id);
        let folder = self.read_save_folder();
        let mut save = self.capture_save();
        let file = choose_file(self, &folder, &save)?;

        let sequences = folder.saves().map(|(_, save)| save.sequence);
        save.sequence = sequences.max().unwrap_or(0).saturating_add(1);
        // An autosave with no number would go on counting as the latest, so it gets one first.
        if let Some((old_file, old)) = folder.latest()
            && is_unnumbered_autosave(old_file, old)
            && old_file != file
        {
            let mut numbered = old.clone();
            numbered.sequence = save.sequence;
            self.write_file(old_file, &numbered)?;
            save.sequence = save.sequence.saturating_add(1);
        }
        self.write_file(file, &save)?;
        Ok(save)
    }

    /// Writes `save` to `file` as it is, and has any open menu read the saves again.
    fn write_file(&mut self, file: SaveFile, save: &Save) -> Result<()> {
        self.session.slots.clear();
        let (game, name) = (&self.session.project.game.id, self.file_name(file));
        self.storage.write(game, &name, &save.to_bytes())
    }

    /// Returns a save of the game in progress. After an ending it is of the moment before that,
    /// so that loading it leads back to play.
    fn capture_save(&self) -> Save {
        let (game, state) = (&self.session.project.game, &self.session.state);
        let before_end = (state.checkpoint.as_deref())
            .filter(|_| state.story.ended)
            .map(|checkpoint| State::resume(game, Snapshot::at_rest(game, checkpoint.clone())));
        let state = before_end.as_ref().unwrap_or(state);
        Save::of(game, state, self.storage.now())
    }
}
