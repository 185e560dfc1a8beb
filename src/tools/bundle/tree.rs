//! A folder of files that is put together in memory, and written out as it is and as an archive.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use crate::assets::{make_executable, write_atomically, write_disposable};
use crate::diagnostic::{Diagnostic, Problems, Result};

/// Archives carry one fixed date, so that the same game gives the same bytes: 1 January 2020.
const DATE: u64 = 1_577_836_800;

pub(super) struct FileTree {
    root: String,
    /// Each with whether it is a program.
    files: BTreeMap<String, (Vec<u8>, bool)>,
}

fn mode(is_program: bool) -> u32 {
    if is_program { 0o755 } else { 0o644 }
}

fn failed(error: io::Error) -> Problems {
    Diagnostic::error(
        "unwritable-file",
        format!("the archive cannot be made: {error}"),
    )
    .into()
}

impl FileTree {
    pub fn new(root: impl Into<String>) -> Self {
        Self {
            root: root.into(),
            files: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.files.insert(name.into(), (bytes.into(), false));
    }

    pub fn add_program(&mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.files.insert(name.into(), (bytes.into(), true));
    }

    pub fn write(&self, folder: &Path) -> Result<PathBuf> {
        let root = folder.join(&self.root);
        for (name, (bytes, is_program)) in &self.files {
            write_disposable(&root.join(name), |out| out.write_all(bytes))?;
            if *is_program {
                make_executable(&root.join(name))?;
            }
        }
        Ok(root)
    }

    pub fn write_with_tar(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let archive = || {
            let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(
                Vec::new(),
                flate2::Compression::default(),
            ));
            for (name, (bytes, is_program)) in &self.files {
                let mut header = tar::Header::new_gnu();
                header.set_size(bytes.len() as u64);
                header.set_mode(mode(*is_program));
                header.set_mtime(DATE);
                tar.append_data(&mut header, format!("{}/{name}", self.root), &bytes[..])?;
            }
            tar.into_inner()?.finish()
        };
        self.write_with(folder, &format!("{}.tar.gz", self.root), archive())
    }

    pub fn write_with_zip(&self, folder: &Path, stem: &str) -> Result<Vec<PathBuf>> {
        let archive = || {
            let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
            for (name, (bytes, is_program)) in &self.files {
                let options = zip::write::SimpleFileOptions::default()
                    .compression_method(zip::CompressionMethod::Deflated);
                let options = options
                    .last_modified_time(zip::DateTime::default())
                    .unix_permissions(mode(*is_program));
                zip.start_file(
                    format!("{}/{name}", self.root),
                    options.large_file(bytes.len() as u64 >= u32::MAX.into()),
                )?;
                zip.write_all(bytes)?;
            }
            Ok(zip.finish()?.into_inner())
        };
        self.write_with(folder, &format!("{stem}.zip"), archive())
    }

    fn write_with(
        &self,
        folder: &Path,
        name: &str,
        archive: io::Result<Vec<u8>>,
    ) -> Result<Vec<PathBuf>> {
        write_atomically(&folder.join(name), &archive.map_err(failed)?)?;
        Ok(vec![self.write(folder)?, folder.join(name)])
    }
}
