//! The [`Storage`] trait, through which a game keeps a player's settings and saves, and its
//! implementations for the desktop, for phones and for tests.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use super::settings::SETTINGS_FILE;
use crate::assets::{FolderLock, read_file, write_atomically};
use crate::diagnostic::{Diagnostic, Result};

/// The longest that one window waits for another to finish saving. After that it saves without the
/// lock, which is better than not saving.
const LOCK_TIMEOUT: Duration = Duration::from_secs(2);

/// A place for a player's small files, each found by a game's id and a file name. It also has the
/// clock that dates saves, so that a test can replace both.
pub trait Storage {
    /// Returns the contents of the file `name`, or `None` if there is no such file.
    fn read(&self, game: &str, name: &str) -> Result<Option<Vec<u8>>>;

    /// Replaces the file `name` atomically: if this fails or the process is killed, the file is
    /// either as it was or wholly new.
    fn write(&mut self, game: &str, name: &str, bytes: &[u8]) -> Result<()>;

    /// Keeps other processes from saving `game` until the result is dropped. `None` if no lock is
    /// needed or none could be had.
    fn lock(&self, _game: &str) -> Option<FolderLock> {
        None
    }

    /// Returns the time, in milliseconds since 1970.
    fn now(&self) -> i64 {
        jiff::Timestamp::now().as_millisecond()
    }

    /// Formats `time`, from [`Self::now`], as a date and time in the player's time zone.
    fn format_time(&self, time: i64) -> String {
        let local = jiff::Timestamp::from_millisecond(time)
            .map(|time| time.to_zoned_datetime(jiff::tz::TimeZone::system()));
        local
            .map(|local| local.strftime("%Y-%m-%d %H:%M").to_string())
            .unwrap_or_default()
    }
}

/// Storage with every file in one folder, as for an app on a phone.
pub struct FolderStorage(pub PathBuf);

impl Storage for FolderStorage {
    fn read(&self, _game: &str, name: &str) -> Result<Option<Vec<u8>>> {
        read_if_exists(Some(self.0.join(name)))
    }

    fn write(&mut self, _game: &str, name: &str, bytes: &[u8]) -> Result<()> {
        write_atomically(&self.0.join(name), bytes)
    }

    fn lock(&self, _game: &str) -> Option<FolderLock> {
        FolderLock::on_folder(&self.0, LOCK_TIMEOUT).ok()
    }
}

/// Reads the file at `path`. Returns `None` if there is no path, or no file there.
fn read_if_exists(path: Option<PathBuf>) -> Result<Option<Vec<u8>>> {
    path.filter(|path| path.exists())
        .map(|path| read_file(&path))
        .transpose()
}

/// Storage in the desktop's standard places: `dragoman/GAME` in the user's configuration folder
/// for the settings, and in their data folder for everything else.
pub struct UserFolders;

impl UserFolders {
    /// Returns the folder where a player puts language packs for `game`: files that each add a
    /// translation to it.
    pub fn language_pack_folder(game: &str) -> Option<PathBuf> {
        Self::path(game, "").ok()
    }

    /// Returns where the file `name` of `game` is kept. Fails if the user has no home folder.
    fn path(game: &str, name: &str) -> Result<PathBuf> {
        let folder = if name == SETTINGS_FILE {
            dirs::config_dir()
        } else {
            dirs::data_dir()
        };
        let no_home = || {
            Diagnostic::error("unwritable-file", "there is no home folder to save in")
                .hint("set HOME")
        };
        Ok(folder
            .ok_or_else(no_home)?
            .join("dragoman")
            .join(game)
            .join(name))
    }
}

impl Storage for UserFolders {
    fn read(&self, game: &str, name: &str) -> Result<Option<Vec<u8>>> {
        read_if_exists(Self::path(game, name).ok())
    }

    fn write(&mut self, game: &str, name: &str, bytes: &[u8]) -> Result<()> {
        write_atomically(&Self::path(game, name)?, bytes)
    }

    fn lock(&self, game: &str) -> Option<FolderLock> {
        FolderLock::on_folder(&Self::path(game, "").ok()?, LOCK_TIMEOUT).ok()
    }
}

/// Storage in memory, for tests. Its clones share their files.
#[derive(Clone, Default)]
pub struct MemoryStorage {
    /// The contents of each file, by name.
    #[doc(hidden)]
    pub files: Rc<RefCell<BTreeMap<String, Vec<u8>>>>,
    /// Whether writes fail, as on a full disk.
    #[doc(hidden)]
    pub is_full: Rc<Cell<bool>>,
    /// The time, which goes up by one each time that it is read.
    clock: Rc<Cell<i64>>,
}

impl Storage for MemoryStorage {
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
