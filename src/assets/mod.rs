//! A game's files by name, from a folder, from packs or from inside the program.
//!
//! Names are relative to the game's folder and use `/`, as in `data/images/sign.png`.

mod conflict;
mod decode;
mod disk;
mod installed;
mod lock;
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

pub use conflict::{OPENING, refuse_conflicts};
pub use decode::{decode, decode_as};
pub use disk::{read_file, read_source};
pub use lock::Lock;
pub use write::{
    Fingerprint, keep_newest, make_executable, remove_folders, replace_atomically,
    write_atomically, write_disposable,
};

/// The extensions of each kind of file.
pub const FONTS: &[&str] = &["ttf", "otf", "ttc", "otc"];
pub const IMAGES: &[&str] = &["png", "jpg", "jpeg"];
pub const SOUNDS: &[&str] = &["ogg", "wav"];

pub type Bytes = Cow<'static, [u8]>;

pub trait Stream: std::io::Read + std::io::Seek + Send + Sync {}

impl<T: std::io::Read + std::io::Seek + Send + Sync> Stream for T {}

/// One place that files come from.
trait Layer: Debug + Send + Sync {
    /// `None` if there is no such file.
    fn read(&self, name: &str) -> Option<Result<Bytes>>;

    /// The same, to be read a little at a time.
    fn stream(&self, name: &str) -> Option<Result<Box<dyn Stream>>> {
        Some(
            self.read(name)?
                .map(|bytes| Box::new(std::io::Cursor::new(bytes)) as _),
        )
    }

    /// The names of the files in `folder` and below it.
    fn list(&self, folder: &str) -> Vec<String>;

    /// The folder on disk, for a layer that is one.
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

/// A stack of layers. The first that has a file gives it.
#[derive(Clone, Debug)]
pub struct Assets {
    layers: Vec<Arc<dyn Layer>>,
    /// Those of the layers that are packs.
    packs: Vec<Arc<pack::Pack>>,
    /// Where what was slow to make of these files may be kept between runs.
    pub cache_folder: Option<PathBuf>,
}

impl Assets {
    fn of(layers: Vec<Arc<dyn Layer>>, packs: Vec<Arc<pack::Pack>>) -> Self {
        Self {
            layers,
            packs,
            cache_folder: None,
        }
    }

    pub fn folder(root: impl Into<PathBuf>) -> Self {
        Self::of(vec![Arc::new(disk::Folder(root.into()))], Vec::new())
    }

    pub fn memory<N: Into<String>, B: Into<Bytes>>(
        files: impl IntoIterator<Item = (N, B)>,
    ) -> Self {
        let files = files
            .into_iter()
            .map(|(name, bytes)| (name.into(), bytes.into()));
        Self::of(
            vec![Arc::new(files.collect::<BTreeMap<String, Bytes>>())],
            Vec::new(),
        )
    }

    /// The same, with one more file over all the others.
    pub fn with_file(&self, name: &str, bytes: Vec<u8>) -> Self {
        let top = Self::memory([(name, bytes)]).layers;
        Self {
            layers: [top, self.layers.clone()].concat(),
            ..self.clone()
        }
    }

    /// The names of the files in the game's own folder, outside `data`.
    pub fn top_files(&self) -> Vec<String> {
        let paths = self
            .roots()
            .filter(|_| self.packs.is_empty())
            .flat_map(disk::files_in);
        paths
            .filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()))
            .collect()
    }

    /// Whether `name` is, by way of a link, a file outside the game's folder.
    pub fn leads_outside(&self, name: &str) -> bool {
        let real = self.path(name).and_then(|path| path.canonicalize().ok());
        real.is_some_and(|real| {
            !self
                .roots()
                .filter_map(|root| root.canonicalize().ok())
                .any(|root| real.starts_with(root))
        })
    }

    /// The folders on disk that files come from.
    pub fn roots(&self) -> impl Iterator<Item = &Path> {
        self.layers.iter().filter_map(|layer| layer.root())
    }

    /// Whether any of it is a folder, which an author or translator can change.
    pub fn is_editable(&self) -> bool {
        self.roots().next().is_some()
    }

    /// Where `name` is on disk, if it is a file of its own.
    pub fn path(&self, name: &str) -> Option<PathBuf> {
        self.roots()
            .map(|root| root.join(name))
            .find(|path| is_safe(name) && path.is_file())
    }

    /// The size and time of the file `name`, if it is one of its own on disk.
    pub fn stamp(&self, name: &str) -> Option<(u64, u128)> {
        let metadata = self.path(name)?.metadata().ok()?;
        let time = metadata
            .modified()
            .ok()?
            .duration_since(std::time::UNIX_EPOCH)
            .ok()?;
        Some((metadata.len(), time.as_nanos()))
    }

    /// What the first layer that has `name` makes of it.
    fn first<T>(
        &self,
        name: &str,
        get: impl Fn(&dyn Layer) -> Option<Result<T>>,
    ) -> Option<Result<T>> {
        self.layers
            .iter()
            .filter(|_| is_safe(name))
            .find_map(|layer| get(&**layer))
    }

    pub fn has(&self, name: &str) -> bool {
        self.first(name, |layer| layer.stream(name)).is_some()
    }

    /// `name`, to be read a little at a time.
    pub fn stream(&self, name: &str) -> Result<Box<dyn Stream>> {
        self.first(name, |layer| layer.stream(name))
            .unwrap_or_else(|| Err(missing(name)))
    }

    pub fn read(&self, name: &str) -> Result<Bytes> {
        self.first(name, |layer| layer.read(name))
            .unwrap_or_else(|| Err(missing(name)))
    }

    /// The text of `name`. It fails if git has left conflict markers in it.
    pub fn source(&self, name: &str) -> Result<Source> {
        let source = decode(name, &self.read(name)?)?;
        refuse_conflicts(&source).map(|()| source)
    }

    /// The sorted names of the files in `folder` and below it, without hidden ones.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<String> = self.layers.iter().flat_map(|l| l.list(folder)).collect();
        names.sort();
        names.dedup();
        names
    }
}

fn missing(name: &str) -> Problems {
    Diagnostic::error("missing-file", "this file is missing")
        .at(Place::file(name))
        .hint("put it back, or check the game's folder")
        .into()
}

/// The name of the file that a game refers to as `path`, which is relative to `data/`.
pub fn data_name(path: &str) -> String {
    let parts = path
        .split(['/', '\\'])
        .filter(|part| !matches!(*part, "" | "."));
    std::iter::once("data")
        .chain(parts)
        .collect::<Vec<_>>()
        .join("/")
}

/// The files of a folder that is part of the program, by their names in it.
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

/// Whether `id` can name a game, and so the folder of its saves.
pub fn is_game_id(id: &str) -> bool {
    id.starts_with(|c: char| c.is_ascii_alphanumeric())
        && id
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || matches!(c, '.' | '_' | '-'))
        && id.len() <= 150
}

/// Whether `name` ends in one of `extensions`, in any letter case.
pub fn has_extension(name: &str, extensions: &[&str]) -> bool {
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    extensions
        .iter()
        .any(|known| known.eq_ignore_ascii_case(extension))
}

pub fn is_sound(name: &str) -> bool {
    has_extension(name, SOUNDS)
}

/// Whether `name` stays inside the game's folder on every platform.
pub fn is_safe(name: &str) -> bool {
    name.split('/')
        .all(|part| !matches!(part, "" | "..") && !part.contains(['\\', ':']))
}
