//! Reads files on disk, up to a limit of size: those of a game's folder, and those that the user
//! names on the command line.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use super::{Bytes, Layer, Stream, decode, real_path};
use crate::diagnostic::{Diagnostic, Place, Problems, Result, Source};

/// The largest file that is read whole.
pub(super) const MAX_FILE_BYTES: u64 = 512 << 20;

/// A game's folder on disk, as a `Layer`: one of the places in which a game's files are looked for.
#[derive(Debug)]
pub(super) struct Folder(pub PathBuf);

impl Layer for Folder {
    fn read(&self, name: &str) -> Option<Result<Bytes>> {
        unless_missing(name, read_limited(&self.0.join(name)).map(Bytes::from))
    }

    fn stream(&self, name: &str) -> Option<Result<Box<dyn Stream>>> {
        unless_missing(
            name,
            open_limited(&self.0.join(name)).map(|(file, _)| Box::new(BufReader::new(file)) as _),
        )
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let is_hidden =
            |entry: &walkdir::DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
        let walk = walkdir::WalkDir::new(self.0.join(folder))
            .min_depth(1)
            .follow_links(true);
        walk.into_iter()
            .filter_entry(|entry| !is_hidden(entry))
            .flatten()
            .filter(|entry| entry.file_type().is_file())
            .filter_map(|entry| {
                let name = entry.path().strip_prefix(&self.0).ok()?.to_str()?;
                Some(name.replace(std::path::MAIN_SEPARATOR, "/"))
            })
            .collect()
    }

    fn root(&self) -> Option<&Path> {
        Some(&self.0)
    }
}

/// Returns `None` if `outcome` says that there is no file `name`, and otherwise `outcome` with any
/// error reworded.
fn unless_missing<T>(name: &str, outcome: io::Result<T>) -> Option<Result<T>> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        outcome => Some(outcome.map_err(|error| unreadable(name, &error))),
    }
}

/// Returns `size`, or fails if it is over [`MAX_FILE_BYTES`].
fn within_limit(size: u64) -> io::Result<usize> {
    let too_large = || io::Error::other(format!("it is over {} MB", MAX_FILE_BYTES >> 20));
    (size <= MAX_FILE_BYTES)
        .then_some(size as usize)
        .ok_or_else(too_large)
}

/// Opens a file that is within the limit, and returns it with its size.
fn open_limited(path: &Path) -> io::Result<(File, usize)> {
    let file = File::open(path)?;
    let size = within_limit(file.metadata()?.len())?;
    Ok((file, size))
}

/// Reads a whole file that is within the limit.
fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let (file, size) = open_limited(path)?;
    let mut bytes = Vec::with_capacity(size + 1);
    // A pipe gives more than its size says.
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    within_limit(bytes.len() as u64).map(|_| bytes)
}

/// Returns the error for a file that cannot be opened or read.
fn unreadable(name: impl std::fmt::Display, error: &io::Error) -> Problems {
    let message = match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".to_owned(),
        _ => format!("this file cannot be read: {error}"),
    };
    Diagnostic::error("unreadable-file", message)
        .at(Place::file(name))
        .hint("check its name, and that you are allowed to open it")
        .into()
}

/// Opens a file of any size, such as a pack (a whole game in one file).
pub(super) fn open(path: &Path) -> Result<File> {
    File::open(respelt(path)).map_err(|error| unreadable(path.display(), &error))
}

/// Returns `path`, or if nothing is there, the file in its folder that has another spelling of its
/// name: with its accents in another Unicode form, or `.yml` for `.yaml`.
fn respelt(path: &Path) -> PathBuf {
    match (
        path.parent(),
        path.file_name().and_then(|name| name.to_str()),
    ) {
        (Some(folder), Some(name)) if !path.exists() => real_path(folder, name),
        _ => path.to_owned(),
    }
}

/// Returns the sorted paths of the files right inside `folder`, without hidden ones.
pub(super) fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<PathBuf> = shown
        .map(|entry| entry.path())
        .filter(|path| path.is_file())
        .collect();
    paths.sort();
    paths
}

/// Reads a file that the user named, outside any game.
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    read_limited(&respelt(path)).map_err(|error| unreadable(path.display(), &error))
}

/// Reads and decodes a text file that the user named, outside any game.
pub fn read_source(path: &Path) -> Result<Source> {
    decode(&path.display().to_string(), &read_file(path)?)
}
