//! A cache of parsed blocks of `locale.yaml`, from before a reload or from an earlier run.
//!
//! A block is found by the hash of its own bytes, so the cache cannot be stale, whatever the times
//! of the files say.

use std::io::{self, Read, Write};
use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::LocaleFile;
use super::block::EntryBlock;
use super::split::PieceHash;

/// Parsed blocks, by the hash of the text that they were parsed from.
#[derive(Default)]
pub struct BlockCache {
    /// The hash of the list of languages that they were parsed for.
    pub(super) languages_hash: u64,
    pub(super) blocks: HashMap<PieceHash, Arc<EntryBlock>>,
}

/// Returns the seed for the checksums of stored blocks. It differs whenever the code that makes
/// blocks does, so a block that another build wrote fails its checksum.
fn checksum_seed(languages_hash: u64) -> u64 {
    let sources = [
        include_str!("block.rs"),
        include_str!("field.rs"),
        include_str!("slip.rs"),
        include_str!("split.rs"),
        include_str!("../key.rs"),
        include_str!("../../assets/yaml/control.rs"),
        include_str!("../../assets/yaml/mod.rs"),
    ];
    let version = xxh3_64(env!("CARGO_PKG_VERSION").as_bytes());
    sources.iter().fold(version ^ languages_hash, |seed, code| {
        xxh3_64_with_seed(code.as_bytes(), seed)
    })
}

fn read_u64(stored: &mut impl Read) -> Option<u64> {
    let mut bytes = [0; 8];
    stored
        .read_exact(&mut bytes)
        .ok()
        .map(|()| u64::from_le_bytes(bytes))
}

impl BlockCache {
    /// Returns a cache that shares the blocks of `file`.
    pub fn of(file: &LocaleFile) -> Self {
        let blocks = file
            .blocks
            .iter()
            .filter_map(|placed| Some((placed.hash?, Arc::clone(&placed.block))));
        Self {
            languages_hash: file.languages_hash,
            blocks: blocks.collect(),
        }
    }

    /// Reads what [`Self::write`] wrote, and leaves out the blocks that are damaged.
    pub fn read(mut stored: impl Read + Send) -> Self {
        let languages_hash = read_u64(&mut stored).unwrap_or_default();
        let seed = checksum_seed(languages_hash);
        let next = || {
            let (length, checksum) = (
                read_u64(&mut stored).filter(|&length| length > 0)?,
                read_u64(&mut stored)?,
            );
            let mut bytes = Vec::with_capacity(length.min(1 << 20) as usize);
            stored
                .by_ref()
                .take(length)
                .read_to_end(&mut bytes)
                .ok()
                .map(|_| (bytes, checksum))
        };
        let decode = |(bytes, checksum): (Vec<u8>, u64)| {
            (xxh3_64_with_seed(&bytes, seed) == checksum)
                .then(|| postcard::from_bytes::<(PieceHash, Arc<EntryBlock>)>(&bytes).ok())?
        };
        Self {
            languages_hash,
            blocks: std::iter::from_fn(next)
                .par_bridge()
                .filter_map(decode)
                .collect(),
        }
    }

    /// Writes the hash of the languages, and then each block after its length and checksum.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (seed, mut bytes) = (checksum_seed(self.languages_hash), Vec::new());
        out.write_all(&self.languages_hash.to_le_bytes())?;
        for block in &self.blocks {
            bytes.clear();
            postcard::to_extend(&block, &mut bytes).map_err(io::Error::other)?;
            let head = [bytes.len() as u64, xxh3_64_with_seed(&bytes, seed)];
            out.write_all(head.map(u64::to_le_bytes).as_flattened())?;
            out.write_all(&bytes)?;
        }
        Ok(())
    }

    /// Returns how many bytes of text are in the blocks of `file` that this cache lacks.
    pub fn uncached_bytes(&self, file: &LocaleFile) -> usize {
        let is_new = |hash: PieceHash| {
            self.languages_hash != file.languages_hash || !self.blocks.contains_key(&hash)
        };
        file.blocks
            .iter()
            .filter(|placed| placed.hash.is_some_and(is_new))
            .map(|placed| placed.block.text.len())
            .sum()
    }
}
