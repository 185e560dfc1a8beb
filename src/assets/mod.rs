//! Reads a game's files by name, from a folder, from packs (a game or a language in one file) or
//! from inside the program. This module is the engine's only access to files, so it also decodes,
//! locks and writes them.
//!
//! Names are relative to the game's folder and use `/`, as in `data/images/sign.png`. A file is
//! found whether its accents are stored in NFC or NFD, and `.yml` serves for `.yaml`. Its *real*
//! name is the spelling that it is stored under, and its *canonical* name the one in NFC with
//! `.yaml`.

mod conflict;
mod decode;
mod disk;
mod installed;
mod lock;
mod names;
pub mod pack;
pub mod transaction;
mod write;
pub mod yaml;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Place, Problems, Result, Source};

pub use conflict::{CONFLICT_OPENING, keep_our_side, refuse_conflicts};
pub use decode::{decode, decode_as, encode_like};
pub use disk::{read_file, read_source};
pub use lock::FolderLock;
pub use names::{
    canonical_name, data_name, has_extension, is_game_id, is_safe_name, is_sound, real_path,
};
pub use write::{
    Fingerprint, keep_newest, make_executable, replace_atomically, write_atomically,
    write_disposable,
};

/// The extensions of font files.
pub const FONTS: &[&str] = &["ttf", "otf", "ttc", "otc"];
/// The extensions of image files.
pub const IMAGES: &[&str] = &["png", "jpg", "jpeg"];
/// The extensions of sound files.
pub const SOUNDS: &[&str] = &["ogg", "wav"];

/// The content of a file, which is borrowed if the file is built into the program.
pub type Bytes = Cow<'static, [u8]>;

/// An open file that can be read in any order, and from any thread.
pub trait Stream: std::io::Read + std::io::Seek + Send + Sync {}

impl<T: std::io::Read + std::io::Seek + Send + Sync> Stream for T {}

/// One place that files come from: a folder, a pack or memory. It knows each file by its real name
/// only.
trait Layer: Debug + Send + Sync {
    /// Returns the bytes of the file `name`, or `None` if there is no such file.
    fn read(&self, name: &str) -> Option<Result<Bytes>>;

    /// Opens the file `name`, or returns `None` if there is no such file.
    fn stream(&self, name: &str) -> Option<Result<Box<dyn Stream>>> {
        Some(
            self.read(name)?
                .map(|bytes| Box::new(std::io::Cursor::new(bytes)) as _),
        )
    }

    /// Returns the names of the files in `folder` and below it.
    fn list(&self, folder: &str) -> Vec<String>;

    /// Returns the folder on disk, for a layer that is one.
    fn root(&self) -> Option<&Path> {
        None
    }
}

/// Files held in memory.
impl Layer for BTreeMap<String, Bytes> {
    fn read(&self, name: &str) -> Option<Result<Bytes>> {
        self.get(name).cloned().map(Ok)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let prefix = format!("{folder}/");
        self.keys()
            .filter(|name| name.starts_with(&prefix))
            .cloned()
            .collect()
    }
}

/// The files of one game, as a stack of layers. A file comes from the first layer that has it.
#[derive(Clone, Debug)]
pub struct Assets {
    layers: Vec<Arc<dyn Layer>>,
    /// Those of the layers that are packs.
    packs: Vec<Arc<pack::Pack>>,
    /// The folder in which the results of slow work on these files, such as parsing, may be kept
    /// between runs.
    #[doc(hidden)]
    pub cache_folder: Option<PathBuf>,
}

impl Assets {
    fn of_layers(layers: Vec<Arc<dyn Layer>>, packs: Vec<Arc<pack::Pack>>) -> Self {
        Self {
            layers,
            packs,
            cache_folder: None,
        }
    }

    /// Returns the files in the folder `root`.
    pub fn folder(root: impl Into<PathBuf>) -> Self {
        Self::of_layers(vec![Arc::new(disk::Folder(root.into()))], Vec::new())
    }

    /// Returns files that are held in memory, given as names and contents.
    pub fn memory<N: Into<String>, B: Into<Bytes>>(
        files: impl IntoIterator<Item = (N, B)>,
    ) -> Self {
        let files = files
            .into_iter()
            .map(|(name, bytes)| (name.into(), bytes.into()));
        Self::of_layers(
            vec![Arc::new(files.collect::<BTreeMap<String, Bytes>>())],
            Vec::new(),
        )
    }

    /// Returns these files with one more, which hides any other of that name.
    #[doc(hidden)]
    pub fn with_file(&self, name: &str, bytes: Vec<u8>) -> Self {
        let top = Self::memory([(name, bytes)]).layers;
        Self {
            layers: [top, self.layers.clone()].concat(),
            ..self.clone()
        }
    }

    /// Returns the names of the files right inside the game's folder, such as its licence. A packed
    /// game has none.
    pub(crate) fn top_files(&self) -> Vec<String> {
        let paths = self
            .roots()
            .filter(|_| self.packs.is_empty())
            .flat_map(disk::files_in);
        paths
            .filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()))
            .collect()
    }

    /// Whether `name` is, by way of a link, a file outside the game's folder.
    pub(crate) fn leads_outside(&self, name: &str) -> bool {
        let real = self.path(name).and_then(|path| path.canonicalize().ok());
        real.is_some_and(|real| {
            !self
                .roots()
                .filter_map(|root| root.canonicalize().ok())
                .any(|root| real.starts_with(root))
        })
    }

    /// Returns the folders on disk that files come from.
    pub(crate) fn roots(&self) -> impl Iterator<Item = &Path> {
        self.layers.iter().filter_map(|layer| layer.root())
    }

    /// Whether any layer is a folder, which an author or translator can change.
    pub(crate) fn is_editable(&self) -> bool {
        self.roots().next().is_some()
    }

    /// Returns where the file `name` is on disk, unless it is in a pack or in memory.
    #[doc(hidden)]
    pub fn path(&self, name: &str) -> Option<PathBuf> {
        self.roots()
            .filter(|_| is_safe_name(name))
            .map(|root| real_path(root, name))
            .find(|path| path.is_file())
    }

    /// Returns the size of the file `name` on disk, and when it was modified, in nanoseconds since
    /// 1970. A change in either shows that it has been saved.
    pub(crate) fn size_and_mtime(&self, name: &str) -> Option<(u64, u128)> {
        let metadata = self.path(name)?.metadata().ok()?;
        let time = metadata
            .modified()
            .ok()?
            .duration_since(std::time::UNIX_EPOCH)
            .ok()?;
        Some((metadata.len(), time.as_nanos()))
    }

    /// Returns the real name of the file `name`, and what `get` makes of it in the first layer that
    /// has it. `None` if no layer does.
    fn find<T>(
        &self,
        name: &str,
        get: impl Fn(&dyn Layer, &str) -> Option<Result<T>>,
    ) -> Option<Result<(String, T)>> {
        let in_layer = |layer: &dyn Layer| {
            let candidates = match layer.root().map(|root| names::real_name(root, name)) {
                Some(Ok(real)) => vec![real],
                Some(Err(problems)) => return Some(Err(problems)),
                None => names::spellings(name),
            };
            (candidates.into_iter())
                .find_map(|real| Some(get(layer, &real)?.map(|found| (real, found))))
        };
        let mut layers = self.layers.iter().filter(|_| is_safe_name(name));
        layers.find_map(|layer| in_layer(&**layer))
    }

    /// Whether there is a file `name`, even one that cannot be read.
    #[doc(hidden)]
    pub fn has(&self, name: &str) -> bool {
        self.find(name, |layer, real| layer.stream(real)).is_some()
    }

    /// Returns the name that the file `name` really has, for messages and for git. That is `name`
    /// itself if the file cannot be opened.
    pub(crate) fn real_name(&self, name: &str) -> String {
        match self.find(name, |layer, real| layer.stream(real)) {
            Some(Ok((real, _))) => real,
            Some(Err(_)) | None => name.to_owned(),
        }
    }

    /// Opens the file `name`, to be read a little at a time.
    pub(crate) fn stream(&self, name: &str) -> Result<Box<dyn Stream>> {
        let found = self.find(name, |layer, real| layer.stream(real));
        Ok(found.ok_or_else(|| missing_file(name))??.1)
    }

    /// Returns all the bytes of the file `name`.
    #[doc(hidden)]
    pub fn read(&self, name: &str) -> Result<Bytes> {
        let found = self.find(name, |layer, real| layer.read(real));
        Ok(found.ok_or_else(|| missing_file(name))??.1)
    }

    /// Returns the text of the file `name`, under its real name. It fails if git has left conflict
    /// markers in it.
    #[doc(hidden)]
    pub fn source(&self, name: &str) -> Result<Source> {
        let found = self.find(name, |layer, real| layer.read(real));
        let (real, bytes) = found.ok_or_else(|| missing_file(name))??;
        let source = decode(&real, &bytes)?;
        refuse_conflicts(&source).map(|()| source)
    }

    /// Returns the sorted [canonical names](canonical_name) of the files in `folder` and below it,
    /// without hidden ones.
    #[doc(hidden)]
    pub fn list(&self, folder: &str) -> Vec<String> {
        let in_layer = |layer: &Arc<dyn Layer>| {
            let spellings = names::spellings(folder).into_iter();
            spellings
                .flat_map(|folder| layer.list(&folder))
                .collect::<Vec<_>>()
        };
        let real_names = self.layers.iter().flat_map(in_layer);
        let mut names: Vec<String> = real_names.map(|name| canonical_name(&name)).collect();
        names.sort();
        names.dedup();
        names
    }
}

/// Returns the error for a file that no layer has.
fn missing_file(name: &str) -> Problems {
    Diagnostic::error("missing-file", "this file is missing")
        .at(Place::file(name))
        .hint("put it back, or check the game's folder")
        .into()
}

/// Returns the files of a folder that is built into the program, with their names inside it.
#[cfg(feature = "tools")]
pub fn embedded_files(top: &'static include_dir::Dir<'static>) -> Vec<(String, &'static [u8])> {
    let (mut files, mut folders) = (Vec::new(), vec![top]);
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        files.extend(folder.files().map(|file| {
            (
                file.path().to_string_lossy().replace('\\', "/"),
                file.contents(),
            )
        }));
    }
    files
}
