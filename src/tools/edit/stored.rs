//! A game's `locale.yaml` on disk, as it was when a tool read it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::assets::{Assets, Fingerprint, decode, replace_atomically, write_atomically};
use crate::diagnostic::{Result, Source};
use crate::locale::file::Input;
use crate::locale::{Catalog, FILE_NAME};
use crate::project::read_cached;

pub struct Stored {
    path: PathBuf,
    /// `None` if there is no file yet.
    fingerprint: Option<Fingerprint>,
    /// What its byte-order mark says, if it has one.
    marked: Option<&'static Encoding>,
    pub source: Source,
    pub catalog: Arc<Catalog>,
}

impl Stored {
    /// The file in `folder`, which is the first layer of `assets`.
    pub fn open(assets: &Assets, folder: &Path) -> Result<Self> {
        Self::open_with(folder, |input| read_cached(assets, input))
    }

    pub fn open_with(
        folder: &Path,
        read: impl FnOnce(Input<'_>) -> Result<Catalog>,
    ) -> Result<Self> {
        let bytes = Assets::folder(folder).read(FILE_NAME)?;
        let (fingerprint, marked) = (
            Some(Fingerprint::of(&bytes)),
            Encoding::for_bom(&bytes).map(|(encoding, _)| encoding),
        );
        let source = decode(FILE_NAME, &bytes)?;
        drop(bytes);
        Ok(Self {
            path: folder.join(FILE_NAME),
            fingerprint,
            marked,
            catalog: read(Input::Text(&source))?.into(),
            source,
        })
    }

    /// A file that is still to be made in `folder`, starting from `source`.
    pub fn unwritten(folder: &Path, source: Source) -> Result<Self> {
        Ok(Self {
            path: folder.join(FILE_NAME),
            fingerprint: None,
            marked: None,
            catalog: Catalog::parse(&source)?.into(),
            source,
        })
    }

    /// Writes `text` in the file's own encoding, unless the file has changed since it was read.
    pub fn replace(&self, text: &str) -> Result<()> {
        let Some(fingerprint) = self.fingerprint else {
            return write_atomically(&self.path, text.as_bytes());
        };
        let wide = |order: fn(u16) -> [u8; 2]| {
            "\u{feff}"
                .encode_utf16()
                .chain(text.encode_utf16())
                .flat_map(order)
                .collect()
        };
        let marked: Vec<u8> = match self.marked {
            None => return replace_atomically(&self.path, fingerprint, text.as_bytes()),
            Some(encoding) if encoding == UTF_16LE => wide(u16::to_le_bytes),
            Some(encoding) if encoding == UTF_16BE => wide(u16::to_be_bytes),
            Some(_) => ["\u{feff}", text].concat().into_bytes(),
        };
        replace_atomically(&self.path, fingerprint, &marked)
    }
}
