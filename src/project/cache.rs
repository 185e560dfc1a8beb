//! Keeps the parsed text of a large game between launches. The file can be deleted at any time.

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use xxhash_rust::xxh3::xxh3_64;

use crate::assets::{Assets, write_atomically};
use crate::locale::file::{Known, LocaleFile};

/// Less than this is parsed in about ten milliseconds, and is not worth writing anything for.
const WORTH_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Cache {
    /// Its folder and its name.
    place: Option<(PathBuf, String)>,
    writing: Option<JoinHandle<()>>,
}

impl Cache {
    /// The cache in `folder` for the game `assets`. The default one keeps nothing.
    pub fn new(folder: &Path, assets: &Assets) -> Self {
        let game = assets
            .roots()
            .next()
            .and_then(|root| root.canonicalize().ok());
        let name =
            game.map(|game| format!("{:016x}.text", xxh3_64(game.as_os_str().as_encoded_bytes())));
        Self {
            place: name.map(|name| (folder.to_owned(), name)),
            writing: None,
        }
    }

    pub(super) fn read(&self) -> Known {
        let stored = self
            .place
            .as_ref()
            .and_then(|(folder, name)| Assets::folder(folder).stream(name).ok());
        stored.map(Known::read).unwrap_or_default()
    }

    /// Writes `file` in the background, if `known` left much of it to parse.
    pub(super) fn update(&mut self, known: &Known, file: &LocaleFile) {
        let Some((folder, name)) = self
            .place
            .as_ref()
            .filter(|_| known.lacks(file) > WORTH_BYTES)
        else {
            return;
        };
        let (path, blocks) = (folder.join(name), Known::of(file));
        self.writing = Some(std::thread::spawn(move || {
            if let Err(problems) = write_atomically(&path, &blocks.to_bytes()) {
                log::info!("{problems}");
            }
        }));
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        _ = self.writing.take().map(JoinHandle::join);
    }
}
