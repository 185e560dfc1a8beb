//! Blocks that need no parsing, since they were read before: by a reload, or by an earlier run.
//!
//! A block is found by the hash of its own bytes, so nothing stale can come of one, whatever the
//! times of the files say.

use std::io::{self, Read, Write};
use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::LocaleFile;
use super::block::Block;
use super::split::Print;

#[derive(Default)]
pub struct Known {
    /// The hash of the languages that they were read for.
    pub(super) languages: u64,
    pub(super) blocks: HashMap<Print, Arc<Block>>,
}

/// Differs whenever the code that makes blocks does, so that no other build's are trusted.
fn checksum_seed(languages: u64) -> u64 {
    let makers = [
        include_str!("block.rs"),
        include_str!("field.rs"),
        include_str!("slip.rs"),
        include_str!("split.rs"),
        include_str!("../key.rs"),
        include_str!("../../assets/yaml/control.rs"),
        include_str!("../../assets/yaml/mod.rs"),
    ];
    let version = xxh3_64(env!("CARGO_PKG_VERSION").as_bytes());
    makers.iter().fold(version ^ languages, |seed, code| {
        xxh3_64_with_seed(code.as_bytes(), seed)
    })
}

fn number(stored: &mut impl Read) -> Option<u64> {
    let mut bytes = [0; 8];
    stored
        .read_exact(&mut bytes)
        .ok()
        .map(|()| u64::from_le_bytes(bytes))
}

impl Known {
    pub fn of(file: &LocaleFile) -> Self {
        let blocks = file
            .blocks
            .iter()
            .filter_map(|placed| Some((placed.print?, Arc::clone(&placed.block))));
        Self {
            languages: file.languages_hash,
            blocks: blocks.collect(),
        }
    }

    /// Reads what [`Self::write`] wrote, without the blocks that are damaged.
    pub fn read(mut stored: impl Read + Send) -> Self {
        let languages = number(&mut stored).unwrap_or_default();
        let seed = checksum_seed(languages);
        let next = || {
            let (length, checksum) = (
                number(&mut stored).filter(|&length| length > 0)?,
                number(&mut stored)?,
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
                .then(|| postcard::from_bytes::<(Print, Arc<Block>)>(&bytes).ok())?
        };
        Self {
            languages,
            blocks: std::iter::from_fn(next)
                .par_bridge()
                .filter_map(decode)
                .collect(),
        }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (seed, mut bytes) = (checksum_seed(self.languages), Vec::new());
        out.write_all(&self.languages.to_le_bytes())?;
        for block in &self.blocks {
            bytes.clear();
            postcard::to_extend(&block, &mut bytes).map_err(io::Error::other)?;
            let head = [bytes.len() as u64, xxh3_64_with_seed(&bytes, seed)];
            out.write_all(head.map(u64::to_le_bytes).as_flattened())?;
            out.write_all(&bytes)?;
        }
        Ok(())
    }

    /// How many bytes of the text of `file` had to be parsed in spite of these.
    pub fn lacks(&self, file: &LocaleFile) -> usize {
        let is_new = |print: Print| {
            self.languages != file.languages_hash || !self.blocks.contains_key(&print)
        };
        file.blocks
            .iter()
            .filter(|placed| placed.print.is_some_and(is_new))
            .map(|placed| placed.block.text.len())
            .sum()
    }
}
