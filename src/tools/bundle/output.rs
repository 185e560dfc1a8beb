//! Writes a *bundle*, the files that a player installs, in place of an older one, without harming
//! anyone else's files.
//!
//! A bundle's folder may also hold saves, a language pack, a keystore or what Gradle has built.
//! So a hidden *record* beside the folder lists the files that `bundle` wrote, each with the hash
//! of its contents. It is outside the folder so that it is not shipped.
//!
//! | A file on disk that is | The new bundle has it | The new bundle does not |
//! |---|---|---|
//! | as the record says | replaced | removed |
//! | in the record, and edited since | replaced | kept |
//! | not in the record | nothing is written, unless it is the same | kept |

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use xxhash_rust::xxh3::xxh3_128;

use super::tree::{BundleFile, FileTree};
use crate::assets::transaction::{PathState, Transaction};
use crate::assets::{Assets, is_safe_name, read_file};
use crate::diagnostic::{Diagnostic, Place, Problems, Result};
use crate::project::BUNDLED_PACK_NAME;

/// The first line of a record, for whoever comes across it.
const RECORD_HEADING: &str = "# The files that `dragoman bundle` wrote, and may replace or remove.";

/// The files that `bundle` has written, as pairs of a path and the hash of its contents. Paths are
/// relative to the output folder. A path has two hashes while it is being replaced.
#[derive(Default)]
struct Record(BTreeSet<(String, u128)>);

impl Record {
    /// Reads lines of a hash in hexadecimal, a space and a path. Any other line is skipped, and so
    /// is a path that leads out of the output folder.
    fn parse(text: &str) -> Self {
        let entry = |line: &str| {
            let (hash, path) = line
                .split_once(' ')
                .filter(|(_, path)| is_safe_name(path))?;
            Some((path.to_owned(), u128::from_str_radix(hash, 16).ok()?))
        };
        Self(text.lines().filter_map(entry).collect())
    }

    fn to_text(&self) -> String {
        let lines: String = self
            .0
            .iter()
            .map(|(path, hash)| format!("{hash:032x} {path}\n"))
            .collect();
        format!("{RECORD_HEADING}\n{lines}")
    }

    /// Whether it has `path`, with any hash.
    fn lists(&self, path: &str) -> bool {
        self.0.iter().any(|(listed, _)| listed == path)
    }

    fn lists_with_hash(&self, path: &str, hash: u128) -> bool {
        self.0.contains(&(path.to_owned(), hash))
    }
}

/// A bundle that is ready to be written.
pub(super) struct Bundle {
    /// The files of the bundle's folder.
    pub tree: FileTree,
    /// The name and contents of the archive that goes beside the folder, if there is one.
    pub archive: Option<(String, BundleFile)>,
    /// Files of an older bundle that are known by their contents to be `bundle`'s own, even if
    /// there is no record. Their paths are relative to the output folder.
    pub recognised: Vec<String>,
}

impl Bundle {
    /// Writes the bundle into the output folder `folder`. If it fails, no file there has changed.
    pub fn write(&self, folder: &Path) -> Result<()> {
        let mut transaction = Transaction::begin(folder)?;
        let archive = self.archive.iter().map(|(name, file)| (name, file));
        let files: BTreeMap<&String, &BundleFile> = self.tree.files.iter().chain(archive).collect();
        let hashed =
            |(path, file): (&&String, &&BundleFile)| ((*path).clone(), xxh3_128(&file.bytes));
        let new = Record(files.iter().map(hashed).collect());

        let record_name = format!(".{}.dragoman-files", self.tree.root);
        // Without the game's pack file the folder is no longer a bundle, whatever a record says.
        let has_old_bundle = files.keys().any(|path| {
            path.rsplit('/').next() == Some(BUNDLED_PACK_NAME) && folder.join(path).is_file()
        });
        let old = if folder.join(&record_name).exists() {
            Record::parse(&String::from_utf8_lossy(&read_file(
                &folder.join(&record_name),
            )?))
        } else if has_old_bundle {
            // A bundle whose record is missing is taken to own the names that the new one has.
            let paths = files.keys().copied().chain(&self.recognised);
            let entries = paths.filter_map(|path| match transaction.state_of(path) {
                PathState::File(hash) => Some((path.clone(), hash)),
                PathState::Absent | PathState::Other => None,
            });
            Record(entries.collect())
        } else {
            Record::default()
        };

        let is_in_the_way = |path: &str| match transaction.state_of(path) {
            PathState::Absent => false,
            PathState::File(hash) => {
                let is_known = old.lists_with_hash(path, hash) || new.lists_with_hash(path, hash);
                !(is_known || (has_old_bundle && old.lists(path)))
            }
            PathState::Other => true,
        };
        let conflicts: Vec<Diagnostic> = files
            .keys()
            .filter(|path| is_in_the_way(path))
            .map(|path| conflict(&folder.join(path)))
            .collect();
        if !conflicts.is_empty() {
            return Err(Problems(conflicts));
        }

        // While files are moved the record lists both bundles, so that if the process is killed,
        // the next run still knows every file.
        let both = Record(&old.0 | &new.0);
        transaction.write(&record_name, both.to_text().as_bytes())?;
        // Stale files go first: where case is ignored, a new file may have the same name.
        for (path, hash) in old.0.iter().filter(|(path, _)| !new.lists(path)) {
            if transaction.state_of(path) == PathState::File(*hash) {
                transaction.remove(path);
            }
        }
        for (path, file) in files {
            if file.is_executable {
                transaction.write_executable(path, &file.bytes)?;
            } else {
                transaction.write(path, &file.bytes)?;
            }
        }
        transaction.write(&record_name, new.to_text().as_bytes())?;
        transaction.commit()
    }

    /// Returns the files in the bundle's folder on disk that are no part of the bundle, apart from
    /// hidden ones. Their paths are relative to the output folder `folder`.
    pub fn other_files(&self, folder: &Path) -> Vec<String> {
        let mut paths = Assets::folder(folder).list(&self.tree.root);
        paths.retain(|path| !self.tree.files.contains_key(path));
        paths
    }
}

/// Returns the error for someone else's file at `path`, where the bundle needs to put its own.
fn conflict(path: &Path) -> Diagnostic {
    Diagnostic::error(
        "already-there",
        "this is already there, and `bundle` has no record of writing it",
    )
    .at(Place::file(path.display()))
    .hint("nothing was written; move it away, or name another folder")
}
