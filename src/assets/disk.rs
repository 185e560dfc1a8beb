//! Reading and writing real files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::{Bytes, Layer, decode};
use crate::diagnostic::{Diagnostic, Place, Problems, Result, Source};

/// The largest file that is read whole.
pub(super) const MAX_FILE_BYTES: u64 = 512 << 20;

#[derive(Debug)]
pub(super) struct Folder(pub PathBuf);

impl Layer for Folder {
    fn read(&self, name: &str) -> Option<Result<Bytes>> {
        match read_limited(&self.0.join(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            read => Some(
                read.map(Bytes::from)
                    .map_err(|error| unreadable(name, &error)),
            ),
        }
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

fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    let mut bytes = Vec::new();
    if size <= MAX_FILE_BYTES {
        bytes.reserve_exact(size as usize + 1);
        file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    }
    if size.max(bytes.len() as u64) > MAX_FILE_BYTES {
        return Err(io::Error::other(format!(
            "it is over {} MB",
            MAX_FILE_BYTES >> 20
        )));
    }
    Ok(bytes)
}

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

pub(super) fn open(path: &Path) -> Result<File> {
    File::open(path).map_err(|error| unreadable(path.display(), &error))
}

/// The files right inside `folder`, in order. Hidden ones are left out.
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

/// Removes the folders in `parent` whose names start with `prefix`.
pub fn remove_folders(parent: &Path, prefix: &str) -> Result<()> {
    let mut entries = fs::read_dir(parent)
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| {
            entry
                .file_name()
                .as_encoded_bytes()
                .starts_with(prefix.as_bytes())
        });
    entries.try_for_each(|entry| {
        fs::remove_dir_all(entry.path()).map_err(|error| unwritable(&entry.path(), &error))
    })
}

pub fn make_executable(path: &Path) -> Result<()> {
    #[cfg(unix)]
    let outcome = fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755));
    #[cfg(not(unix))]
    let outcome = Ok(());
    outcome.map_err(|error| unwritable(path, &error))
}

fn unwritable(path: &Path, error: &io::Error) -> Problems {
    Diagnostic::error(
        "unwritable-file",
        format!("this file cannot be written: {error}"),
    )
    .at(Place::file(path.display()))
    .hint("it is unchanged; check that the disk has room and that you may write there")
    .into()
}

/// A file that the user named, outside any game.
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    read_limited(path).map_err(|error| unreadable(path.display(), &error))
}

/// A text file that the user named, outside any game.
pub fn read_source(path: &Path) -> Result<Source> {
    decode(&path.display().to_string(), &read_file(path)?)
}

/// Replaces `path` so that it is always wholly old or wholly new. It keeps its permissions, and
/// a symbolic link keeps pointing at it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    write_if(path, bytes, true, || true)
}

/// [`write_atomically`] for what can be made again, and so need not survive a power cut.
pub fn write_disposable(path: &Path, bytes: &[u8]) -> Result<()> {
    write_if(path, bytes, false, || true)
}

/// [`write_atomically`], unless another program has changed the file since it held `read`.
pub fn replace_atomically(path: &Path, read: &[u8], bytes: &[u8]) -> Result<()> {
    write_if(path, bytes, true, || {
        read_limited(path).is_ok_and(|now| now == read)
    })
}

/// `is_unchanged` is asked at the last moment.
fn write_if(
    path: &Path,
    bytes: &[u8],
    is_durable: bool,
    is_unchanged: impl Fn() -> bool,
) -> Result<()> {
    let write = || -> io::Result<bool> {
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        fs::create_dir_all(folder)?;
        // Made as any new file is, since a temporary file would be private to its owner.
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(bytes)?;
        if let Ok(old) = fs::metadata(&target) {
            file.as_file().set_permissions(old.permissions())?;
        }
        if is_durable {
            file.as_file().sync_all()?;
        }
        Ok(is_unchanged() && file.persist(&target).map(|_| true)?)
    };
    if write().map_err(|error| unwritable(path, &error))? {
        return Ok(());
    }
    let problem = Diagnostic::error(
        "changed-meanwhile",
        "another program has just changed this file",
    );
    Err(problem
        .at(Place::file(path.display()))
        .hint("nothing was written; run the command again")
        .into())
}
