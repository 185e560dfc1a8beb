//! A cache of parsed blocks of `locale.yaml`, from before a reload or from an earlier run. A
//! *block* is a run of consecutive entries, which is parsed on its own.
//!
//! A block is found by the hash of its own bytes, so the cache cannot be stale, whatever the times
//! of the files say.

use std::sync::Arc;

use foldhash::HashMap;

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

    /// Returns how many bytes of text are in the blocks of `file` that this cache lacks. That
    /// decides whether the cache on disk is worth writing again.
    pub fn uncached_bytes(&self, file: &LocaleFile) -> usize {
        let is_new = |hash: PieceHash| {
            self.languages_hash != file.languages_hash || !self.blocks.contains_key(&hash)
        };
        file.blocks
            .iter()
            .filter(|placed| placed.hash.is_some_and(is_new))
            .map(|placed| placed.block.values().text.len())
            .sum()
    }
}
