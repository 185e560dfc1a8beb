//! Where a player's settings and saves are kept.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use super::App;
use crate::assets::{decode, read_file, write_atomically, yaml};
use crate::diagnostic::{Diagnostic, Result};
use crate::ui::Settings;

const SETTINGS: &str = "settings.yaml";

/// Small files by a game's id and a name, and the clock that dates them.
pub trait Storage {
    /// `None` if there is no such file.
    fn read(&self, game: &str, name: &str) -> Result<Option<Vec<u8>>>;

    /// If this fails, the file is as it was.
    fn write(&mut self, game: &str, name: &str, bytes: &[u8]) -> Result<()>;

    /// Milliseconds since 1970.
    fn now(&self) -> i64 {
        jiff::Timestamp::now().as_millisecond()
    }

    /// `time` as the player's calendar and clock have it.
    fn date(&self, time: i64) -> String {
        let local = jiff::Timestamp::from_millisecond(time)
            .map(|time| time.to_zoned_datetime(jiff::tz::TimeZone::system()));
        local
            .map(|local| local.strftime("%Y-%m-%d %H:%M").to_string())
            .unwrap_or_default()
    }
}

/// The platform's usual folders: `dragoman/GAME` in those for settings and for data.
pub struct UserFolders;

/// Everything in one folder, as a phone has it.
pub struct OneFolder(pub PathBuf);

impl Storage for OneFolder {
    fn read(&self, _game: &str, name: &str) -> Result<Option<Vec<u8>>> {
        read_if_there(Some(self.0.join(name)))
    }

    fn write(&mut self, _game: &str, name: &str, bytes: &[u8]) -> Result<()> {
        write_atomically(&self.0.join(name), bytes)
    }
}

fn read_if_there(path: Option<PathBuf>) -> Result<Option<Vec<u8>>> {
    path.filter(|path| path.exists())
        .map(|path| read_file(&path))
        .transpose()
}

impl UserFolders {
    /// Where a player puts language packs for `game`.
    pub fn languages(game: &str) -> Option<PathBuf> {
        Self::path(game, "").ok()
    }

    fn path(game: &str, name: &str) -> Result<PathBuf> {
        let folder = if name == SETTINGS {
            dirs::config_dir()
        } else {
            dirs::data_dir()
        };
        let homeless = || {
            Diagnostic::error("unwritable-file", "there is no home folder to save in")
                .hint("set HOME")
        };
        Ok(folder
            .ok_or_else(homeless)?
            .join("dragoman")
            .join(game)
            .join(name))
    }
}

impl Storage for UserFolders {
    fn read(&self, game: &str, name: &str) -> Result<Option<Vec<u8>>> {
        read_if_there(Self::path(game, name).ok())
    }

    fn write(&mut self, game: &str, name: &str, bytes: &[u8]) -> Result<()> {
        write_atomically(&Self::path(game, name)?, bytes)
    }
}

/// Storage in memory. Its clones share their files.
#[derive(Clone, Default)]
pub struct Memory {
    pub files: Rc<RefCell<BTreeMap<String, Vec<u8>>>>,
    /// Makes writing fail.
    pub is_full: Rc<std::cell::Cell<bool>>,
    clock: Rc<std::cell::Cell<i64>>,
}

impl Storage for Memory {
    fn read(&self, _game: &str, name: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.files.borrow().get(name).cloned())
    }

    fn write(&mut self, _game: &str, name: &str, bytes: &[u8]) -> Result<()> {
        if self.is_full.get() {
            return Err(Diagnostic::error("unwritable-file", "there is no room left").into());
        }
        self.files
            .borrow_mut()
            .insert(name.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn now(&self) -> i64 {
        self.clock.replace(self.clock.get() + 1)
    }
}

/// The player's settings. A value that cannot be read is logged, and takes its default.
pub fn load_settings(storage: &dyn Storage, game: &str) -> Settings {
    let read = || -> Result<serde_json::Map<String, serde_json::Value>> {
        let source = decode(SETTINGS, &storage.read(game, SETTINGS)?.unwrap_or_default())?;
        Ok(yaml::typed(&source)?.0)
    };
    let mut stored = read()
        .inspect_err(|problems| log::warn!("{problems}"))
        .unwrap_or_default();
    stored.retain(|key, value| {
        let alone = serde_json::from_value::<Settings>(serde_json::json!({ key: value }));
        alone
            .inspect_err(|error| log::warn!("{SETTINGS}: {key}: {error}"))
            .is_ok()
    });
    serde_json::from_value(stored.into()).unwrap_or_default()
}

impl App {
    /// Writes the settings if they have changed. That waits for the frame after the change, so
    /// that the disk never stands between a key and its pixels.
    pub(super) fn store_settings(&mut self) {
        if std::mem::take(&mut self.has_new_settings) {
            let text = yaml::to_text(&self.session.settings);
            let written = text.and_then(|text| {
                self.storage
                    .write(&self.session.project.game.id, SETTINGS, text.as_bytes())
            });
            self.complain(None, written.err().unwrap_or_default());
        }
    }
}
