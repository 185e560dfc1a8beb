//! A bundle's folder as it is put together in memory, and its `.tar.gz` or `.zip` archive. A
//! *bundle* is what a player installs: the game, and a program to play it.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Write};

use crate::diagnostic::{Diagnostic, Result};

/// The date of every file in a tar archive, so that the same game always gives the same bytes. It
/// is 1 January 2020, in Unix time.
const TAR_DATE: u64 = 1_577_836_800;

/// The contents of one file of a bundle.
pub(super) struct BundleFile {
    pub bytes: Vec<u8>,
    pub is_executable: bool,
}

impl BundleFile {
    /// Returns its Unix permissions.
    fn mode(&self) -> u32 {
        if self.is_executable { 0o755 } else { 0o644 }
    }
}

/// The kind of archive that a platform's users expect.
#[derive(Clone, Copy)]
pub(super) enum ArchiveFormat {
    TarGz,
    Zip,
}

/// A folder of files, held in memory.
pub(super) struct FileTree {
    /// The folder's own name.
    pub root: String,
    /// The files, by paths that start with `root` and use `/`.
    pub files: BTreeMap<String, BundleFile>,
}

impl FileTree {
    pub fn new(root: impl Into<String>) -> Self {
        Self {
            root: root.into(),
            files: BTreeMap::new(),
        }
    }

    /// Adds a file, whose `name` is relative to the root.
    pub fn add(&mut self, name: impl AsRef<str>, bytes: impl Into<Vec<u8>>) {
        let file = BundleFile {
            bytes: bytes.into(),
            is_executable: false,
        };
        self.files.insert(self.path_of(name.as_ref()), file);
    }

    /// Adds an executable file, whose `name` is relative to the root.
    pub fn add_program(&mut self, name: impl AsRef<str>, bytes: impl Into<Vec<u8>>) {
        let file = BundleFile {
            bytes: bytes.into(),
            is_executable: true,
        };
        self.files.insert(self.path_of(name.as_ref()), file);
    }

    /// Returns the key in `files` for `name`, which is relative to the root.
    fn path_of(&self, name: &str) -> String {
        format!("{}/{name}", self.root)
    }

    /// Returns an archive file that holds the folder.
    pub fn archive(&self, format: ArchiveFormat) -> Result<BundleFile> {
        let bytes = match format {
            ArchiveFormat::TarGz => self.to_tar_gz(),
            ArchiveFormat::Zip => self.to_zip(),
        };
        let bytes = bytes.map_err(|error| {
            Diagnostic::error(
                "unwritable-file",
                format!("the archive cannot be made: {error}"),
            )
        })?;
        Ok(BundleFile {
            bytes,
            is_executable: false,
        })
    }

    fn to_tar_gz(&self) -> io::Result<Vec<u8>> {
        let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(
            Vec::new(),
            flate2::Compression::default(),
        ));
        for (path, file) in &self.files {
            let mut header = tar::Header::new_gnu();
            header.set_size(file.bytes.len() as u64);
            header.set_mode(file.mode());
            header.set_mtime(TAR_DATE);
            tar.append_data(&mut header, path, &file.bytes[..])?;
        }
        tar.into_inner()?.finish()
    }

    fn to_zip(&self) -> io::Result<Vec<u8>> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (path, file) in &self.files {
            let options = zip::write::SimpleFileOptions::default()
                .compression_method(zip::CompressionMethod::Deflated)
                .last_modified_time(zip::DateTime::default())
                .unix_permissions(file.mode())
                .large_file(file.bytes.len() as u64 >= u32::MAX.into());
            zip.start_file(path, options)?;
            zip.write_all(&file.bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}
