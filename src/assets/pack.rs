//! The pack file: a header, checksummed blocks, and an index of them. `docs/shipping.md` has the
//! format.

use std::fmt;
use std::io::{Read, Seek, SeekFrom};
use std::sync::{Mutex, PoisonError};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Bytes, Layer, Stream, disk, is_safe_name};
use crate::diagnostic::{Diagnostic, Place, Problems, Result};

/// The extension of a pack's file name.
pub const EXTENSION: &str = "dragoman";
/// The bytes that every pack starts with.
const MAGIC: &[u8; 8] = b"DRAGOMAN";
/// The format of a game's pack. `game::pack` says when to raise it.
pub const FORMAT: u64 = 2;
/// The format of a language pack. It is lower than [`FORMAT`], so that games shipped with any
/// release can read one: the formats differ only in the `game` block, which a language pack lacks.
const LANGUAGE_PACK_FORMAT: u64 = 1;
/// The length of the header: the magic number, the format, the pack's length, and the offset and
/// checksum of the index.
const HEADER: usize = 40;

/// The kind of a block that is one of the game's files.
pub const FILE: &str = "file";
/// The kind of the block that holds the [`About`].
const ABOUT: &str = "about";

/// One entry of the index: what a block holds, and where it is in the file.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "internals", derive(schemars::JsonSchema))]
pub struct Block {
    /// Such as `game`, `text` or `file`.
    pub kind: String,
    /// The id of its language. Empty if it is for all languages.
    pub language: String,
    /// The name of the file that it holds. Empty for other kinds.
    pub name: String,
    offset: u64,
    length: u64,
    checksum: u64,
}

/// What a pack is: a whole game, or one language for a game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "internals", derive(schemars::JsonSchema))]
pub struct About {
    /// The id of the game that it is, or is for.
    pub game: String,
    /// The language that it adds. `None` for a whole game.
    pub language: Option<String>,
}

/// An open pack, whose blocks are read when they are asked for.
pub struct Pack {
    /// Its path, for error messages.
    #[doc(hidden)]
    pub name: String,
    /// The version of the format that it was written in.
    #[doc(hidden)]
    pub format: u64,
    #[doc(hidden)]
    pub about: About,
    /// Sorted by kind and name.
    blocks: Vec<Block>,
    stream: Mutex<Box<dyn Stream>>,
}

impl fmt::Debug for Pack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// Makes an error about the pack `name` as a whole.
fn pack_error(name: &str, code: &'static str, message: &str, hint: &str) -> Problems {
    Diagnostic::error(code, message)
        .at(Place::file(name))
        .hint(hint)
        .into()
}

/// Makes the error that the pack `name` is damaged. `what` says how.
fn damage(name: &str, what: impl fmt::Display) -> Problems {
    Diagnostic::error("damaged-pack", format!("this pack is damaged: {what}"))
        .at(Place::file(name))
        .hint("download or copy it again")
        .into()
}

impl Pack {
    /// Opens the pack file at `path`.
    pub fn open(path: &std::path::Path) -> Result<Self> {
        Self::read(&path.display().to_string(), Box::new(disk::open(path)?))
    }

    /// Reads the index. The blocks are read, and checked, when they are asked for.
    pub fn read(name: &str, mut stream: Box<dyn Stream>) -> Result<Self> {
        let mut header = Vec::new();
        let read = stream.by_ref().take(HEADER as u64).read_to_end(&mut header);
        let size = read
            .and_then(|_| stream.seek(SeekFrom::End(0)))
            .map_err(|error| damage(name, error))?;
        if !MAGIC.starts_with(&header[..header.len().min(MAGIC.len())]) {
            return Err(pack_error(
                name,
                "no-game",
                "this file is not a Dragoman pack",
                "name a game's folder, or a file that `dragoman pack` wrote",
            ));
        }
        let numbers: Vec<u64> = header
            .as_chunks()
            .0
            .iter()
            .skip(1)
            .copied()
            .map(u64::from_le_bytes)
            .collect();
        let (format, offset, checksum) = match numbers[..] {
            [version, ..] if version > FORMAT => {
                let message = format!(
                    "this pack has format {version}, and this program reads up to {FORMAT}"
                );
                return Err(Diagnostic::error("newer-pack", message)
                    .at(Place::file(name))
                    .hint("open it with a newer version of the game or of dragoman")
                    .into());
            }
            [format @ 1..=FORMAT, length, offset, checksum] if length == size && offset <= size => {
                (format, offset, checksum)
            }
            [_, length, _, _] if length <= size => return Err(damage(name, "its header is wrong")),
            _ => return Err(damage(name, format!("it is cut off after {size} bytes"))),
        };
        let mut pack = Self {
            name: name.to_owned(),
            format,
            about: About::default(),
            blocks: Vec::new(),
            stream: Mutex::new(stream),
        };
        let index = Block {
            kind: "index".to_owned(),
            language: String::new(),
            name: String::new(),
            offset,
            length: size - offset,
            checksum,
        };
        pack.blocks = pack.decode(&index)?;
        let is_valid = |block: &Block| {
            block
                .offset
                .checked_add(block.length)
                .is_some_and(|end| end <= offset)
                && (block.kind != FILE || is_safe_name(&block.name))
        };
        if !pack.blocks.iter().all(is_valid) {
            return Err(pack.damage("its index names something outside it"));
        }
        pack.blocks
            .sort_by(|one, other| (&one.kind, &one.name).cmp(&(&other.kind, &other.name)));
        pack.about = pack.decode(pack.require(ABOUT)?)?;
        if !super::is_game_id(&pack.about.game) {
            return Err(pack.damage("it names no game"));
        }
        Ok(pack)
    }

    /// Makes the error that this pack is damaged. `what` says how.
    pub(crate) fn damage(&self, what: impl fmt::Display) -> Problems {
        damage(&self.name, what)
    }

    /// Returns the blocks of one kind, sorted by name.
    #[doc(hidden)]
    pub fn blocks(&self, kind: &str) -> &[Block] {
        let from = self.blocks.partition_point(|block| *block.kind < *kind);
        &self.blocks[from..self.blocks.partition_point(|block| *block.kind <= *kind)]
    }

    /// Returns the one block of this kind, which a pack must have.
    #[doc(hidden)]
    pub fn require(&self, kind: &str) -> Result<&Block> {
        self.blocks(kind)
            .first()
            .ok_or_else(|| self.damage(format!("it has no `{kind}` block")))
    }

    /// Reads a block, and checks its checksum.
    #[doc(hidden)]
    pub fn bytes(&self, block: &Block) -> Result<Vec<u8>> {
        let what = || {
            [&block.kind, &block.language, &block.name]
                .map(String::as_str)
                .join(" ")
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
        };
        if block.length > disk::MAX_FILE_BYTES {
            return Err(self.damage(format!("its {} is too large", what())));
        }
        let mut bytes = vec![0; block.length as usize];
        let mut stream = self.stream.lock().unwrap_or_else(PoisonError::into_inner);
        let read = stream
            .seek(SeekFrom::Start(block.offset))
            .and_then(|_| stream.read_exact(&mut bytes));
        drop(stream);
        read.map_err(|error| self.damage(error))?;
        match xxh3_64(&bytes) == block.checksum {
            true => Ok(bytes),
            false => Err(self.damage(format!("its {} is not as it was written", what()))),
        }
    }

    /// Reads a block that [`Packer::encode`] wrote. Format 1 stored each struct as a list of its
    /// fields, with no names, and that is read too.
    pub(crate) fn decode<T: DeserializeOwned>(&self, block: &Block) -> Result<T> {
        let bytes = self.bytes(block)?;
        let mut decoder = rmp_serde::Deserializer::from_read_ref(&bytes);
        // Deeper than any condition that a script can have, and too shallow to fill the stack.
        decoder.set_max_depth(700);
        T::deserialize(&mut decoder).map_err(|error| {
            let message = format!(
                "the `{}` block of this pack cannot be read: {error}",
                block.kind
            );
            pack_error(
                &self.name,
                "newer-pack",
                &message,
                "it may need a newer version of the game or of dragoman",
            )
        })
    }

    /// Whether it has the file `name`, with exactly these bytes.
    #[cfg(feature = "tools")]
    pub(crate) fn has_file(&self, name: &str, bytes: &[u8]) -> bool {
        matches!(Layer::read(self, name), Some(Ok(own)) if *own == *bytes)
    }

    /// Checks the checksum of every block.
    #[doc(hidden)]
    pub fn verify(&self) -> Result<()> {
        self.blocks
            .iter()
            .try_for_each(|block| self.bytes(block).map(drop))
    }
}

impl Layer for Pack {
    fn read(&self, name: &str) -> Option<Result<Bytes>> {
        let files = self.blocks(FILE);
        let found = files
            .binary_search_by(|block| block.name.as_str().cmp(name))
            .ok()?;
        Some(self.bytes(&files[found]).map(Bytes::from))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let prefix = format!("{folder}/");
        let names = self.blocks(FILE).iter().map(|block| &block.name);
        names
            .filter(|name| name.starts_with(&prefix))
            .cloned()
            .collect()
    }
}

/// Makes a pack. The same blocks in the same order give the same bytes.
pub struct Packer {
    format: u64,
    bytes: Vec<u8>,
    blocks: Vec<Block>,
}

fn encoded(value: &impl Serialize) -> Result<Vec<u8>> {
    rmp_serde::to_vec_named(value).map_err(|error| {
        Diagnostic::error(
            "unwritable-file",
            format!("the pack cannot be made: {error}"),
        )
        .into()
    })
}

impl Packer {
    pub fn new(about: &About) -> Result<Self> {
        let mut packer = Self {
            format: match about.language {
                Some(_) => LANGUAGE_PACK_FORMAT,
                None => FORMAT,
            },
            bytes: vec![0; HEADER],
            blocks: Vec::new(),
        };
        packer.encode(ABOUT, about).map(|()| packer)
    }

    /// Adds a block. `language` and `name` may be empty, as [`Block`] says.
    pub fn add(&mut self, kind: &str, language: &str, name: &str, bytes: &[u8]) {
        let [kind, language, name] = [kind, language, name].map(str::to_owned);
        self.blocks.push(Block {
            kind,
            language,
            name,
            offset: self.bytes.len() as u64,
            length: bytes.len() as u64,
            checksum: xxh3_64(bytes),
        });
        self.bytes.extend(bytes);
    }

    /// Adds `value` as the one block of its kind, in MessagePack with the names of its fields.
    pub fn encode(&mut self, kind: &str, value: &impl Serialize) -> Result<()> {
        encoded(value).map(|bytes| self.add(kind, "", "", &bytes))
    }

    /// Adds the index and the header, and returns the bytes of the file.
    pub fn finish(mut self) -> Result<Vec<u8>> {
        let (index, offset) = (encoded(&self.blocks)?, self.bytes.len());
        self.bytes.extend(&index);
        let numbers = [
            self.format,
            self.bytes.len() as u64,
            offset as u64,
            xxh3_64(&index),
        ]
        .map(u64::to_le_bytes);
        self.bytes[..HEADER].copy_from_slice(&[MAGIC, numbers.as_flattened()].concat());
        Ok(self.bytes)
    }
}
