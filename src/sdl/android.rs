//! What only SDL for Android has: the app's storage folders, and the files inside its APK.

use std::ffi::{CStr, c_char};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;

use sdl2::rwops::RWops;

use crate::assets::Stream;
use crate::diagnostic::Result;

unsafe extern "C" {
    fn SDL_AndroidGetInternalStoragePath() -> *const c_char;
    fn SDL_AndroidGetExternalStoragePath() -> *const c_char;
}

/// Copies a path that SDL has returned, or gives `None` for null.
///
/// # Safety
/// `path` is null, or a string that SDL keeps for as long as the process lives.
unsafe fn path_from_c(path: *const c_char) -> Option<PathBuf> {
    // SAFETY: as the caller promises.
    (!path.is_null()).then(|| {
        unsafe { CStr::from_ptr(path) }
            .to_string_lossy()
            .as_ref()
            .into()
    })
}

/// Returns the app's private folder, which holds saves and settings.
pub fn internal_folder() -> Result<PathBuf> {
    // SAFETY: the call takes no arguments, and returns null or a string that SDL keeps.
    unsafe { path_from_c(SDL_AndroidGetInternalStoragePath()) }
        .ok_or_else(|| super::display_error(sdl2::get_error()))
}

/// Returns the app's folder in shared storage, where a player can put translations, if the device
/// has one.
pub fn external_folder() -> Option<PathBuf> {
    // SAFETY: the call takes no arguments, and returns null or a string that SDL keeps.
    unsafe { path_from_c(SDL_AndroidGetExternalStoragePath()) }
}

/// An open file among the APK's assets.
struct ApkFile(RWops<'static>);

// SAFETY: it is an `AAsset`, which any one thread at a time may use, and all its methods take
// `&mut`.
unsafe impl Send for ApkFile {}
// SAFETY: nothing can be done with a shared reference to it.
unsafe impl Sync for ApkFile {}

impl Read for ApkFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // SDL reports a failure as the largest count there is.
        let count = self.0.read(buffer)?;
        (count <= buffer.len())
            .then_some(count)
            .ok_or_else(|| io::Error::other(sdl2::get_error()))
    }
}

impl Seek for ApkFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

/// Opens the file `name` among the APK's assets.
pub fn asset(name: &str) -> Result<Box<dyn Stream>> {
    Ok(Box::new(ApkFile(
        RWops::from_file(name, "rb").map_err(super::display_error)?,
    )))
}
