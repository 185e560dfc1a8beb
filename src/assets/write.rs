//! Writes files on disk, each wholly or not at all, and removes them.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;

use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use crate::diagnostic::{Diagnostic, Place, Problems, Result};

/// The size of the buffer through which a file is hashed or written.
const BUFFER_BYTES: usize = 256 << 10;

/// A hash of a file's bytes, which shows later whether the file has changed since it was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint(u128);

impl Fingerprint {
    /// Returns the fingerprint of a file that holds `bytes`.
    pub fn of(bytes: &[u8]) -> Self {
        Self(xxh3_128(bytes))
    }

    /// Returns the fingerprint of all the bytes that `hasher` was given.
    pub fn of_stream(hasher: &Xxh3Default) -> Self {
        Self(hasher.digest128())
    }

    /// Returns the fingerprint of the file at `path` as it is now.
    fn of_file(path: &Path) -> io::Result<Self> {
        let mut hasher = Xxh3Default::new();
        io::copy(
            &mut BufReader::with_capacity(BUFFER_BYTES, File::open(path)?),
            &mut hasher,
        )?;
        Ok(Self::of_stream(&hasher))
    }
}

/// Replaces `path` so that it is always wholly old or wholly new. It keeps its permissions, and
/// a symbolic link keeps pointing at it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, |file| write_durably(file, bytes), None)
}

/// Does what [`write_atomically`] does, but fails if the file no longer has the fingerprint that it
/// had when it was `read`.
pub fn replace_atomically(path: &Path, read: Fingerprint, bytes: &[u8]) -> Result<()> {
    replace(path, |file| write_durably(file, bytes), Some(read))
}

/// Does what [`write_atomically`] does, without waiting for the disk. It is for a file that can be
/// made again, and so need not survive a power cut.
pub fn write_disposable(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let buffered = |file: &File| {
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, file);
        write(&mut out).and_then(|()| out.flush())
    };
    replace(path, buffered, None)
}

/// Writes `bytes`, and waits until they are on the disk.
fn write_durably(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes).and_then(|()| file.sync_all())
}

/// Has `fill` write a temporary file, and renames that to `path`. It fails if `expected` is given
/// and the old file does not match it, which is checked at the last moment.
fn replace(
    path: &Path,
    fill: impl FnOnce(&File) -> io::Result<()>,
    expected: Option<Fingerprint>,
) -> Result<()> {
    let write = || -> io::Result<bool> {
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        fs::create_dir_all(folder)?;
        // Made as any new file is, since a temporary file would be private to its owner.
        let file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        if let Ok(old) = fs::metadata(&target) {
            file.as_file().set_permissions(old.permissions())?;
        }
        fill(file.as_file())?;
        let is_unchanged = expected.is_none() || Fingerprint::of_file(path).ok() == expected;
        Ok(is_unchanged && file.persist(&target).map(|_| true)?)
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

/// Removes all but the `count` newest files of `folder`, as far as it can.
pub fn keep_newest(folder: &Path, count: usize) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut dated: Vec<_> = entries
        .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())))
        .collect();
    dated.sort();
    for (_, path) in dated.iter().rev().skip(count) {
        _ = fs::remove_file(path);
    }
}

/// Lets everyone run the file at `path`, on systems that have such a permission.
pub fn make_executable(path: &Path) -> Result<()> {
    let outcome = cfg_select! {
        unix => fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755)),
        _ => Ok(()),
    };
    outcome.map_err(|error| unwritable(path, &error))
}

/// Returns the error for a file that cannot be written or removed.
fn unwritable(path: &Path, error: &io::Error) -> Problems {
    Diagnostic::error(
        "unwritable-file",
        format!("this file cannot be written: {error}"),
    )
    .at(Place::file(path.display()))
    .hint("it is unchanged; check that the disk has room and that you may write there")
    .into()
}
