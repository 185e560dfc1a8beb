//! A game's text on disk, as it was when a tool read it, and the lock that a tool holds to change it.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;

use super::Edited;
use crate::assets::{
    Assets, Fingerprint, Lock, decode, encode_like, real_path, replace_atomically, write_atomically,
};
use crate::diagnostic::{Result, Source};
use crate::locale::{Catalog, FILE_NAME};
use crate::tools::history::History;

/// Far longer than any command takes.
const COMMAND_PATIENCE: Duration = Duration::from_secs(600);

/// The sole right to change the text of the game in a folder. It is taken before the text is read.
pub struct WriteLock {
    pub folder: PathBuf,
    _lock: Lock,
}

impl WriteLock {
    /// Waits for any other command to finish.
    pub fn take(folder: &Path) -> Result<Self> {
        Self::take_within(folder, COMMAND_PATIENCE)
    }

    pub fn take_within(folder: &Path, patience: Duration) -> Result<Self> {
        Ok(Self {
            folder: folder.to_owned(),
            _lock: Lock::on_folder(folder, patience)?,
        })
    }

    /// Writes `source` in the encoding that its file has, unless that has changed since it was `read`.
    /// With `None` for that, it writes whatever is there.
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

    pub fn write_aside(&self, history: &History) -> Result<()> {
        history.write_aside(&self.folder)
    }

    /// Writes the history of a text that has not changed.
    pub fn write_versions(&self, history: &History) -> Result<()> {
        history.write_versions(&self.folder)
    }
}

pub struct Stored<'lock> {
    lock: &'lock WriteLock,
    /// Of `locale.yaml`. `None` if there is no such file yet.
    fingerprint: Option<Fingerprint>,
    pub catalog: Arc<Catalog>,
}

impl<'lock> Stored<'lock> {
    /// The text in the locked folder, which is the first layer of `assets`.
    pub fn open(lock: &'lock WriteLock, assets: &Assets) -> Result<Self> {
        Self::open_with(lock, |source| Catalog::of_source(assets, source))
    }

    /// `read` makes a catalog of the text of `locale.yaml`.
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

    /// A `locale.yaml` that is still to be made in the locked folder.
    pub fn unwritten(lock: &'lock WriteLock, catalog: Catalog) -> Self {
        Self {
            lock,
            fingerprint: None,
            catalog: catalog.into(),
        }
    }

    /// Writes the files that differ in `edited`, unless another program has changed them since they
    /// were read. In this order, a crash between any two loses nothing and shows no wrong line.
    pub fn write(&self, edited: Option<&Edited>, history: &History) -> Result<()> {
        history.write_aside(&self.lock.folder)?;
        if let Some(Edited {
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
