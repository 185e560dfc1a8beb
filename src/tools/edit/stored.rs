//! Reads and writes a game's text on disk, safely beside other programs.
//!
//! The [`WriteLock`] makes Dragoman's commands take turns. Other programs do not take it, so each
//! file has a *fingerprint*, a hash from when it was read, and is not replaced if it has changed
//! since.
//!
//! The *history* is the folder `locale.history`, where the tools record past translations. One that
//! is *kept aside* is saved there in full, since the game no longer has a place for it.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;

use super::EditedText;
use crate::assets::{
    Assets, Fingerprint, FolderLock, decode, encode_like, real_path, replace_atomically,
    write_atomically,
};
use crate::diagnostic::{Result, Source};
use crate::locale::{Catalog, FILE_NAME};
use crate::tools::history::History;

/// How long a command waits for the lock. It is far longer than any other command takes.
const COMMAND_TIMEOUT: Duration = Duration::from_secs(600);

/// The exclusive right to change the text of the game in a folder, held until it is dropped. Take
/// it before reading the text.
pub struct WriteLock {
    /// The game's folder, which holds its `locale.yaml`.
    pub folder: PathBuf,
    _lock: FolderLock,
}

impl WriteLock {
    /// Locks `folder`, waiting for any other command to finish.
    pub fn take(folder: &Path) -> Result<Self> {
        Self::take_within(folder, COMMAND_TIMEOUT)
    }

    /// Locks `folder`, or fails if another command still has it after `timeout`.
    pub fn take_within(folder: &Path, timeout: Duration) -> Result<Self> {
        Ok(Self {
            folder: folder.to_owned(),
            _lock: FolderLock::on_folder(folder, timeout)?,
        })
    }

    /// Writes `source` to its file atomically.
    ///
    /// `read` is the file's fingerprint when it was read. The write fails if the file has changed
    /// since, and otherwise keeps any byte-order mark, with its encoding. With `None`, whatever is
    /// there is replaced, in UTF-8.
    pub fn write(&self, source: &Source, read: Option<Fingerprint>) -> Result<()> {
        let (path, text) = (real_path(&self.folder, &source.name), source.text.as_str());
        let Some(read) = read else {
            return write_atomically(&path, text.as_bytes());
        };
        let mut start = Vec::new();
        if let Ok(stream) = Assets::folder(&self.folder).stream(&source.name) {
            _ = stream.take(3).read_to_end(&mut start);
        }
        replace_atomically(&path, read, &encode_like(&start, text))
    }

    /// Writes the translations that `history` has kept aside. Call this before writing a text that
    /// no longer has them.
    pub fn write_aside(&self, history: &History) -> Result<()> {
        history.write_aside(&self.folder)
    }

    /// Writes the rest of `history`, for a command that has not changed the game's text.
    pub fn write_versions(&self, history: &History) -> Result<()> {
        history.write_versions(&self.folder)
    }
}

/// A game's text as it was read from disk, under the lock that allows an edit of it to be written.
pub struct StoredText<'lock> {
    lock: &'lock WriteLock,
    /// The fingerprint of `locale.yaml`. `None` if there is no such file yet.
    fingerprint: Option<Fingerprint>,
    /// The text: `locale.yaml` and the PO files that it names.
    pub catalog: Arc<Catalog>,
}

impl<'lock> StoredText<'lock> {
    /// Reads the text in the locked folder, which must be the first place that `assets` looks for
    /// files in.
    pub fn open(lock: &'lock WriteLock, assets: &Assets) -> Result<Self> {
        Self::open_with(lock, |source| Catalog::of_source(assets, source))
    }

    /// Reads the text in the locked folder, using `read` to make a catalog from `locale.yaml`.
    pub fn open_with(
        lock: &'lock WriteLock,
        read: impl FnOnce(Source) -> Result<Catalog>,
    ) -> Result<Self> {
        let assets = Assets::folder(&lock.folder);
        let (name, bytes) = (assets.real_name(FILE_NAME), assets.read(FILE_NAME)?);
        let (fingerprint, source) = (Some(Fingerprint::of(&bytes)), decode(&name, &bytes)?);
        drop(bytes);
        Ok(Self {
            lock,
            fingerprint,
            catalog: read(source)?.loaded()?.into(),
        })
    }

    /// Wraps a `catalog` whose `locale.yaml` is still to be created in the locked folder.
    pub fn unwritten(lock: &'lock WriteLock, catalog: Catalog) -> Self {
        Self {
            lock,
            fingerprint: None,
            catalog: catalog.into(),
        }
    }

    /// Writes the files that differ in `edited`, and `history`. Fails at a file that another
    /// program has changed since it was read.
    ///
    /// The order is what is kept aside, the PO files, `locale.yaml`, and then the rest of the
    /// history. A crash between any two then loses nothing, and shows players no wrong line.
    pub fn write(&self, edited: Option<&EditedText>, history: &History) -> Result<()> {
        history.write_aside(&self.lock.folder)?;
        if let Some(EditedText {
            catalog, templates, ..
        }) = edited
        {
            let po_files = catalog.po_files().filter_map(|(_, po)| {
                let old = self.catalog.po_files().find(|(_, old)| old.name == po.name);
                Some((&**po.edited()?, old.and_then(|(_, old)| old.fingerprint())))
            });
            let templates = templates.iter().map(|template| (template, None));
            let files: Vec<_> = po_files.chain(templates).collect();
            (files.into_par_iter()).try_for_each(|(source, read)| self.lock.write(source, read))?;
            if self.fingerprint.is_none() || !Arc::ptr_eq(catalog.source(), self.catalog.source()) {
                self.lock.write(catalog.source(), self.fingerprint)?;
            }
        }
        history.write_versions(&self.lock.folder)
    }
}
