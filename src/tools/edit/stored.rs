//! A game's `locale.yaml` on disk, as it was when a tool read it.

use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::assets::{Assets, Bytes, decode, replace_atomically, write_atomically};
use crate::diagnostic::{Result, Source};
use crate::locale::{Catalog, FILE_NAME};

pub struct Stored {
    path: PathBuf,
    /// `None` if there is no file yet.
    bytes: Option<Bytes>,
    pub source: Source,
    pub catalog: std::sync::Arc<Catalog>,
}

impl Stored {
    pub fn open(folder: &Path) -> Result<Self> {
        let bytes = Assets::folder(folder).read(FILE_NAME)?;
        let source = decode(FILE_NAME, &bytes)?;
        Ok(Self {
            path: folder.join(FILE_NAME),
            catalog: Catalog::parse(&source)?.into(),
            bytes: Some(bytes),
            source,
        })
    }

    /// A file that is still to be made in `folder`, starting from `source`.
    pub fn unwritten(folder: &Path, source: Source) -> Result<Self> {
        Ok(Self {
            path: folder.join(FILE_NAME),
            catalog: Catalog::parse(&source)?.into(),
            bytes: None,
            source,
        })
    }

    /// Writes `text` in the file's own encoding, unless the file has changed since it was read.
    pub fn replace(&self, text: &str) -> Result<()> {
        let Some(bytes) = &self.bytes else {
            return write_atomically(&self.path, text.as_bytes());
        };
        let wide = |order: fn(u16) -> [u8; 2]| {
            "\u{feff}"
                .encode_utf16()
                .chain(text.encode_utf16())
                .flat_map(order)
                .collect()
        };
        let marked: Vec<u8> = match Encoding::for_bom(bytes) {
            None => return replace_atomically(&self.path, bytes, text.as_bytes()),
            Some((encoding, _)) if encoding == UTF_16LE => wide(u16::to_le_bytes),
            Some((encoding, _)) if encoding == UTF_16BE => wide(u16::to_be_bytes),
            Some(_) => ["\u{feff}", text].concat().into_bytes(),
        };
        replace_atomically(&self.path, bytes, &marked)
    }
}
