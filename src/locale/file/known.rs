//! Blocks that need no parsing, since they were read before: by a reload, or by an earlier launch.
//!
//! A block is found by the hash of its own bytes, so nothing stale can come of one, whatever the
//! times of the files say.

use std::io::Read;
use std::sync::Arc;

use foldhash::HashMap;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::LocaleFile;
use super::block::Block;

#[derive(Default)]
pub struct Known(pub(super) HashMap<u64, Arc<Block>>);

/// Differs whenever the code that makes blocks does, so that no other build's are trusted.
fn build_seed() -> u64 {
    let makers = [
        include_str!("block.rs"),
        include_str!("../key.rs"),
        include_str!("../../assets/yaml.rs"),
    ];
    makers.iter().fold(
        xxh3_64(env!("CARGO_PKG_VERSION").as_bytes()),
        |seed, code| xxh3_64_with_seed(code.as_bytes(), seed),
    )
}

impl Known {
    pub fn of(file: &LocaleFile) -> Self {
        Self(
            file.blocks
                .iter()
                .map(|placed| (placed.block.hash, Arc::clone(&placed.block)))
                .collect(),
        )
    }

    /// Reads what [`Self::to_bytes`] gave, up to any damage.
    pub fn read(mut stored: impl Read) -> Self {
        let (seed, mut bytes) = (build_seed(), Vec::new());
        let mut next = || {
            let mut head = [[0; 8]; 2];
            stored.read_exact(head.as_flattened_mut()).ok()?;
            let [length, checksum] = head.map(u64::from_le_bytes);
            bytes.clear();
            stored.by_ref().take(length).read_to_end(&mut bytes).ok()?;
            let block: Block = (xxh3_64_with_seed(&bytes, seed) == checksum)
                .then(|| postcard::from_bytes(&bytes).ok())??;
            Some((block.hash, Arc::new(block)))
        };
        Self(std::iter::from_fn(&mut next).collect())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let (seed, mut stored) = (build_seed(), Vec::new());
        for bytes in self
            .0
            .values()
            .filter_map(|block| postcard::to_stdvec(&**block).ok())
        {
            stored.extend(
                [bytes.len() as u64, xxh3_64_with_seed(&bytes, seed)]
                    .map(u64::to_le_bytes)
                    .as_flattened(),
            );
            stored.extend(bytes);
        }
        stored
    }

    /// How many bytes of the text of `file` had to be parsed in spite of these.
    pub fn lacks(&self, file: &LocaleFile) -> usize {
        let blocks = file
            .blocks
            .iter()
            .map(|placed| &placed.block)
            .filter(|block| block.hash != 0);
        blocks
            .filter(|block| !self.0.contains_key(&block.hash))
            .map(|block| block.text.len())
            .sum()
    }
}
