//! Writes a [`BlockCache`] to a file, and reads it back in a later run, so that a large
//! `locale.yaml` need not be parsed again. A *block* is some consecutive entries, parsed into a
//! *row* for each entry and the *values* of their keys.
//!
//! The file has the hash of the languages, and then a record for each block: the length and the
//! checksum of its contents, and then its hash, its rows and its values.

use std::fmt;
use std::io::{self, Read, SeekFrom, Write};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::BlockCache;
use super::block::{BlockValues, EntryBlock, EntryRow};
use super::split::PieceHash;
use crate::assets::Stream;

/// When the values of cached blocks are read into memory.
#[derive(Clone, Copy)]
pub enum Loading {
    /// All at once, for the tools, which go through every line.
    Eager,
    /// Each block when one of its lines is first needed. Play shows few of a large game's lines,
    /// so this saves most of the memory that its text would take.
    OnDemand,
}

/// The part of a record before the values: the hash of the block's YAML text, and its rows.
type RecordHead = (PieceHash, Vec<EntryRow>);

/// An open cache file. A newer cache replaces the file and never writes into it, so what is read
/// through this handle stays the same.
struct CacheFile {
    stream: Mutex<Box<dyn Stream>>,
    checksum_seed: u64,
}

impl CacheFile {
    /// Reads the record at `offset`, and returns its checksum and its contents.
    fn record_at(&self, offset: u64) -> Option<(u64, Vec<u8>)> {
        let mut stream = self.stream.lock().unwrap_or_else(PoisonError::into_inner);
        stream.seek(SeekFrom::Start(offset)).ok()?;
        let [length, checksum] = read_numbers(&mut *stream).filter(|&[length, _]| length > 0)?;
        let mut bytes = Vec::with_capacity(length.min(1 << 20) as usize);
        stream.by_ref().take(length).read_to_end(&mut bytes).ok()?;
        Some((checksum, bytes))
    }

    /// Returns the hash and the rows in a record, and the bytes of its values. `None` if the record
    /// is damaged, or was written by another build.
    fn decode<'a>(&self, checksum: u64, bytes: &'a [u8]) -> Option<(RecordHead, &'a [u8])> {
        let is_intact = xxh3_64_with_seed(bytes, self.checksum_seed) == checksum;
        is_intact.then(|| postcard::take_from_bytes(bytes).ok())?
    }
}

/// The place in a cache file of the values of one block.
pub(super) struct StoredValues {
    file: Arc<CacheFile>,
    /// The byte at which the block's record starts.
    offset: u64,
    /// The checksum that the record had when the file was opened.
    checksum: u64,
}

impl StoredValues {
    /// Reads the values. Their record was intact when the file was opened, so this fails only if
    /// the disk does, or another program has written into the file.
    pub fn read(&self) -> Option<BlockValues> {
        let values = self.file.record_at(self.offset).and_then(|(_, bytes)| {
            let (_, values) = self.file.decode(self.checksum, &bytes)?;
            postcard::from_bytes(values).ok()
        });
        if values.is_none() {
            log::warn!("the cache of the game's text was damaged during play: restart the game");
        }
        values
    }
}

impl fmt::Debug for StoredValues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the record at {}", self.offset)
    }
}

/// Returns the seed for the checksums of records. It differs whenever the code that makes blocks
/// does, so a block that another build wrote fails its checksum.
fn checksum_seed(languages_hash: u64) -> u64 {
    let sources = [
        include_str!("block.rs"),
        include_str!("cache_file.rs"),
        include_str!("field.rs"),
        include_str!("slip.rs"),
        include_str!("split.rs"),
        include_str!("../key.rs"),
        include_str!("../../assets/yaml/control.rs"),
        include_str!("../../assets/yaml/mod.rs"),
        include_str!("../../assets/yaml/parse.rs"),
        include_str!("../../assets/yaml/text.rs"),
    ];
    let version = xxh3_64(env!("CARGO_PKG_VERSION").as_bytes());
    sources.iter().fold(version ^ languages_hash, |seed, code| {
        xxh3_64_with_seed(code.as_bytes(), seed)
    })
}

/// Reads `N` little-endian 64-bit numbers.
fn read_numbers<const N: usize>(from: &mut impl Read) -> Option<[u64; N]> {
    let mut bytes = [[0; 8]; N];
    from.read_exact(bytes.as_flattened_mut()).ok()?;
    Some(bytes.map(u64::from_le_bytes))
}

impl BlockCache {
    /// Reads what [`Self::write`] wrote, and leaves out the blocks that are damaged.
    pub fn read(mut stream: Box<dyn Stream>, loading: Loading) -> Self {
        let [languages_hash] = read_numbers(&mut stream).unwrap_or_default();
        let file = Arc::new(CacheFile {
            stream: Mutex::new(stream),
            checksum_seed: checksum_seed(languages_hash),
        });
        let mut next = size_of::<u64>() as u64;
        let records = std::iter::from_fn(|| {
            let (offset, (checksum, bytes)) = (next, file.record_at(next)?);
            next += (size_of::<[u64; 2]>() + bytes.len()) as u64;
            Some((offset, checksum, bytes))
        });
        let decode = |(offset, checksum, bytes): (u64, u64, Vec<u8>)| {
            let ((hash, rows), values) = file.decode(checksum, &bytes)?;
            let block = match loading {
                Loading::Eager => EntryBlock::new(rows, postcard::from_bytes(values).ok()?),
                Loading::OnDemand => {
                    let file = Arc::clone(&file);
                    EntryBlock::deferred(
                        rows,
                        StoredValues {
                            file,
                            offset,
                            checksum,
                        },
                    )
                }
            };
            Some((hash, Arc::new(block)))
        };
        Self {
            languages_hash,
            blocks: records.par_bridge().filter_map(decode).collect(),
        }
    }

    /// Writes every block to `out`, in the format that the top of this file describes.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (seed, mut bytes) = (checksum_seed(self.languages_hash), Vec::new());
        out.write_all(&self.languages_hash.to_le_bytes())?;
        for (hash, block) in &self.blocks {
            let values = block.values();
            // A block whose values could not be read is left out, so the next run parses it.
            if values.cells.is_empty() {
                continue;
            }
            bytes.clear();
            postcard::to_extend(&(hash, &block.rows, values), &mut bytes)
                .map_err(io::Error::other)?;
            let head = [bytes.len() as u64, xxh3_64_with_seed(&bytes, seed)];
            out.write_all(head.map(u64::to_le_bytes).as_flattened())?;
            out.write_all(&bytes)?;
        }
        Ok(())
    }
}
