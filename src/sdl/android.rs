//! The few calls that only SDL for Android has, and files inside the app.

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

/// # Safety
/// `path` is null, or a string that SDL keeps for as long as the process lives.
unsafe fn folder(path: *const c_char) -> Option<PathBuf> {
    // SAFETY: as the caller promises.
    (!path.is_null()).then(|| {
        unsafe { CStr::from_ptr(path) }
            .to_string_lossy()
            .as_ref()
            .into()
    })
}

/// The app's private folder.
pub fn internal_folder() -> Result<PathBuf> {
    // SAFETY: it takes no arguments, and gives such a string.
    unsafe { folder(SDL_AndroidGetInternalStoragePath()) }
        .ok_or_else(|| super::failed(sdl2::get_error()))
}

pub fn external_folder() -> Option<PathBuf> {
    // SAFETY: likewise.
    unsafe { folder(SDL_AndroidGetExternalStoragePath()) }
}

struct Asset(RWops<'static>);

// SAFETY: it is an `AAsset`, which any one thread at a time may use, and all its methods take `&mut`.
unsafe impl Send for Asset {}
// SAFETY: nothing can be done with a shared reference to it.
unsafe impl Sync for Asset {}

impl Read for Asset {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // SDL reports a failure as the largest count there is.
        let count = self.0.read(buffer)?;
        (count <= buffer.len())
            .then_some(count)
            .ok_or_else(|| io::Error::other(sdl2::get_error()))
    }
}

impl Seek for Asset {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

/// A file of the APK's assets.
pub fn asset(name: &str) -> Result<Box<dyn Stream>> {
    Ok(Box::new(Asset(
        RWops::from_file(name, "rb").map_err(super::failed)?,
    )))
}
