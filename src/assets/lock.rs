//! A lock on a folder, so that only one program at a time changes a game's text, its saves or other
//! files there.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Duration;

use crate::diagnostic::{Diagnostic, Place, Result};

/// How long to wait between two tries at a lock that another program holds.
const RETRY_INTERVAL: Duration = Duration::from_millis(10);

/// A lock on a folder. It is held until it is dropped or the program ends, however it ends, and it
/// leaves no file behind.
#[derive(Debug)]
pub struct FolderLock {
    /// The open file that holds the lock. `None` where locks are not possible.
    _file: Option<File>,
}

impl FolderLock {
    /// Locks `folder`, and waits at most `timeout` for another program to let go of it. Where locks
    /// are not possible, as on some network drives, it holds nothing, and a writer still refuses a
    /// file that has changed since it was read.
    pub fn on_folder(folder: &Path, timeout: Duration) -> Result<Self> {
        for _ in 0..=timeout.div_duration_f32(RETRY_INTERVAL) as u32 {
            match try_lock(folder) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    std::thread::sleep(RETRY_INTERVAL)
                }
                outcome => {
                    let _file = outcome
                        .inspect_err(|error| log::info!("no lock on {}: {error}", folder.display()))
                        .ok();
                    return Ok(Self { _file });
                }
            }
        }
        let problem = Diagnostic::error("busy", "another command is changing this game's text");
        Err(problem
            .at(Place::file(folder.display()))
            .hint("nothing was written; try again when it has finished")
            .into())
    }
}

/// Locks the folder itself, or fails with `WouldBlock` if another program has.
#[cfg(not(windows))]
fn try_lock(folder: &Path) -> io::Result<File> {
    let file = File::open(folder.join("."))?;
    file.try_lock()?;
    Ok(file)
}

/// Takes the lock, or fails with `WouldBlock` if another program has. Windows cannot lock a folder,
/// but it can make a file that nobody else may open, and that is deleted when it is closed.
#[cfg(windows)]
fn try_lock(folder: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let open = || {
        File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .share_mode(0)
            .custom_flags(FILE_FLAG_DELETE_ON_CLOSE)
            .open(folder.join(".dragoman.lock"))
    };
    // Access is denied for a moment while the last holder's file is being deleted.
    let second_try = |_| {
        std::thread::sleep(RETRY_INTERVAL);
        open()
    };
    open()
        .or_else(second_try)
        .map_err(|error| match error.raw_os_error() {
            Some(ERROR_SHARING_VIOLATION) => io::ErrorKind::WouldBlock.into(),
            _ => error,
        })
}
