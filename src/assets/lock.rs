//! A lock on a game's folder, so that only one program at a time changes its text.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Duration;

use crate::diagnostic::{Diagnostic, Place, Result};

const PAUSE: Duration = Duration::from_millis(10);

/// Held until it is dropped or the program ends, however it ends. It leaves no file behind.
#[derive(Debug)]
pub struct Lock {
    _file: Option<File>,
}

impl Lock {
    /// Waits for at most `patience`. Where locks are not possible, as on some network drives, it
    /// holds nothing, and a writer still refuses a file that has changed since it was read.
    pub fn on_folder(folder: &Path, patience: Duration) -> Result<Self> {
        for _ in 0..=patience.div_duration_f32(PAUSE) as u32 {
            match try_lock(folder) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    std::thread::sleep(PAUSE)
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

#[cfg(not(windows))]
fn try_lock(folder: &Path) -> io::Result<File> {
    let file = File::open(folder.join("."))?;
    file.try_lock()?;
    Ok(file)
}

/// Windows cannot lock a folder, but it can make a file that nobody else may open, and that goes
/// when it is closed.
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
        std::thread::sleep(PAUSE);
        open()
    };
    open()
        .or_else(second_try)
        .map_err(|error| match error.raw_os_error() {
            Some(ERROR_SHARING_VIOLATION) => io::ErrorKind::WouldBlock.into(),
            _ => error,
        })
}
