//! Changes several files of a folder together, so that a failure leaves them all as they were.
//!
//! New files are first written to a staging folder. Only then are they moved into place, and the
//! old files moved out. If a move fails, those before it are undone.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use xxhash_rust::xxh3::Xxh3Default;

use super::{FolderLock, make_executable};
use crate::diagnostic::{Diagnostic, Place, Problems, Result};

/// The staging folder's name. It is fixed, so that the next transaction removes one that a killed
/// process has left behind.
const STAGING: &str = ".dragoman-staging";
/// How long to wait for another transaction in the same folder to end.
const LOCK_TIMEOUT: Duration = Duration::from_mins(10);

/// What is at a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathState {
    Absent,
    /// A regular file, with the XXH3 hash of its bytes.
    File(u128),
    /// A folder, a symbolic link, or something that cannot be read.
    Other,
}

/// One planned change to the file at `path`.
struct Change {
    path: PathBuf,
    /// The staged file that is to take its place, or `None` if it is to be removed.
    staged: Option<PathBuf>,
}

/// A step of [`Transaction::commit`] that has been taken, and may have to be undone.
enum Step {
    Moved { from: PathBuf, to: PathBuf },
    MadeFolder(PathBuf),
}

/// Planned changes to one folder, which is locked meanwhile. Dropping it abandons them.
///
/// File names are relative to the folder, and use `/`.
pub struct Transaction {
    folder: PathBuf,
    /// The folder inside `folder` that holds the new files, and the old ones once they are moved
    /// out.
    staging: PathBuf,
    changes: Vec<Change>,
    _lock: FolderLock,
}

impl Transaction {
    /// Starts a transaction in `folder`, which is made if it does not exist.
    pub fn begin(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).map_err(|error| unwritable(folder, &error))?;
        let lock = FolderLock::on_folder(folder, LOCK_TIMEOUT)?;
        let staging = folder.join(STAGING);
        _ = fs::remove_dir_all(&staging);
        fs::create_dir(&staging).map_err(|error| unwritable(folder, &error))?;
        Ok(Self {
            folder: folder.to_owned(),
            staging,
            changes: Vec::new(),
            _lock: lock,
        })
    }

    /// Returns what is at `name` now, without the planned changes.
    pub fn state_of(&self, name: &str) -> PathState {
        let path = self.folder.join(name);
        let hash = || -> io::Result<u128> {
            let mut hasher = Xxh3Default::new();
            io::copy(&mut File::open(&path)?, &mut hasher)?;
            Ok(hasher.digest128())
        };
        match fs::symlink_metadata(&path) {
            Ok(metadata) if metadata.is_file() => hash().map_or(PathState::Other, PathState::File),
            Ok(_) => PathState::Other,
            Err(_) => PathState::Absent,
        }
    }

    /// Plans to make or replace the file `name`, and stages its `bytes` at once.
    pub fn write(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        self.stage(name, bytes).map(drop)
    }

    /// Does the same as [`Self::write`], for a file that must be executable.
    pub fn write_executable(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        make_executable(&self.stage(name, bytes)?)
    }

    /// Writes `bytes` to a new file in the staging folder, plans its move to `name`, and returns
    /// its path.
    fn stage(&mut self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.folder.join(name);
        let staged = self.staging.join(format!("new-{}", self.changes.len()));
        File::create_new(&staged)
            .and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()))
            .map_err(|error| unwritable(&path, &error))?;
        self.changes.push(Change {
            path,
            staged: Some(staged.clone()),
        });
        Ok(staged)
    }

    /// Plans to remove the file `name`, and any folders that this leaves empty.
    pub fn remove(&mut self, name: &str) {
        self.changes.push(Change {
            path: self.folder.join(name),
            staged: None,
        });
    }

    /// Makes the changes in the order in which they were planned. If one fails, it undoes those
    /// before it.
    pub fn commit(self) -> Result<()> {
        let mut steps = Vec::new();
        for (index, change) in self.changes.iter().enumerate() {
            let backup = self.staging.join(format!("old-{index}"));
            if let Err(error) = change.apply(&backup, &mut steps) {
                undo(&steps);
                return Err(unwritable(&change.path, &error));
            }
        }
        for removed in self.changes.iter().filter(|change| change.staged.is_none()) {
            let parents = removed.path.ancestors().skip(1);
            for parent in parents.take_while(|&parent| parent != self.folder) {
                // This fails, as it should, for a folder that has anything in it.
                _ = fs::remove_dir(parent);
            }
        }
        Ok(())
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.staging);
    }
}

impl Change {
    /// Moves any old file to `backup`, and the staged one into its place. Each step that succeeds
    /// is added to `steps`.
    fn apply(&self, backup: &Path, steps: &mut Vec<Step>) -> io::Result<()> {
        let moved = |from: &Path, to: &Path| {
            move_file(from, to).map(|()| Step::Moved {
                from: from.to_owned(),
                to: to.to_owned(),
            })
        };
        // Never a folder, whose contents would be deleted with the backups.
        if self.path.is_file() {
            steps.push(moved(&self.path, backup)?);
        }
        if let Some(staged) = &self.staged {
            let parents = self.path.ancestors().skip(1);
            let missing: Vec<&Path> = parents.take_while(|parent| !parent.exists()).collect();
            for folder in missing.into_iter().rev() {
                fs::create_dir(folder)?;
                steps.push(Step::MadeFolder(folder.to_owned()));
            }
            steps.push(moved(staged, &self.path)?);
        }
        Ok(())
    }
}

/// Takes `steps` back, from the last to the first.
fn undo(steps: &[Step]) {
    for step in steps.iter().rev() {
        let (path, outcome) = match step {
            Step::Moved { from, to } => (from, move_file(to, from)),
            Step::MadeFolder(folder) => (folder, fs::remove_dir(folder)),
        };
        if let Err(error) = outcome {
            log::error!("{} could not be restored: {error}", path.display());
        }
    }
}

/// Renames a file, or copies and removes it if a link in its path leads to another disk.
fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    match fs::rename(from, to) {
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices => fs::copy(from, to)
            .and_then(|_| fs::remove_file(from))
            .inspect_err(|_| _ = fs::remove_file(to)),
        outcome => outcome,
    }
}

/// Returns the problem for a failed write, after which the folder is as it was.
fn unwritable(path: &Path, error: &io::Error) -> Problems {
    Diagnostic::error(
        "unwritable-file",
        format!("this cannot be written: {error}"),
    )
    .at(Place::file(path.display()))
    .hint("nothing was changed; check that the disk has room and that you may write there")
    .into()
}
