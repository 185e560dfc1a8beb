//! A table from line keys to texts, in the form that a *pack*, the single file of a released game,
//! stores. It is searched in place, so loading one needs no parsing.
//!
//! Its bytes are the number of rows, the rows in order of key, and then the texts one after
//! another. Numbers are little-endian.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::assets::pack::{Block, Pack};
use crate::diagnostic::Result;
use crate::locale::LineKey;

/// The size of the number of rows.
const COUNT_BYTES: usize = 4;
/// The size of a row: a 64-bit key, and the 32-bit offset at which its text ends.
const ROW_BYTES: usize = 12;

/// Encodes `texts` as a table.
pub fn encode_table<'a>(texts: impl Iterator<Item = (LineKey, &'a str)>) -> Vec<u8> {
    let mut texts: Vec<_> = texts.collect();
    texts.sort_unstable();
    let (mut bytes, mut end) = ((texts.len() as u32).to_le_bytes().to_vec(), 0);
    for (key, text) in &texts {
        end += text.len() as u32;
        bytes.extend(
            key.bits()
                .to_le_bytes()
                .into_iter()
                .chain(end.to_le_bytes()),
        );
    }
    for (_, text) in &texts {
        bytes.extend(text.as_bytes());
    }
    bytes
}

/// Returns the text for `key` in an encoded table. `None` if it has none, or is damaged there.
fn search(table: &[u8], key: LineKey) -> Option<&str> {
    let (count, rest) = table.split_first_chunk::<COUNT_BYTES>()?;
    let (rows, texts) =
        rest.split_at_checked((u32::from_le_bytes(*count) as usize).checked_mul(ROW_BYTES)?)?;
    let rows = rows.as_chunks::<ROW_BYTES>().0;
    let at = rows
        .binary_search_by_key(&Some(key.bits()), |row| {
            row.first_chunk().copied().map(u64::from_le_bytes)
        })
        .ok()?;
    let end = |at: usize| {
        rows[at]
            .last_chunk()
            .map(|end| u32::from_le_bytes(*end) as usize)
    };
    std::str::from_utf8(texts.get(at.checked_sub(1).map_or(Some(0), end)?..end(at)?)?).ok()
}

/// A table in a pack. It is read into memory when it is first needed, and can be unloaded again.
#[derive(Debug)]
pub(in crate::locale) struct PackedTable {
    pack: Arc<Pack>,
    /// The entry of the pack's index that says where the table's bytes are.
    block: Block,
    /// The encoded table, while it is loaded.
    table: Mutex<Option<Vec<u8>>>,
}

impl PackedTable {
    pub fn new(pack: &Arc<Pack>, block: &Block) -> Self {
        Self {
            pack: Arc::clone(pack),
            block: block.clone(),
            table: Mutex::default(),
        }
    }

    /// Returns the table that the index of `pack` lists under `kind` and `language`, if any.
    pub fn find(pack: &Arc<Pack>, kind: &str, language: &str) -> Option<Self> {
        let mut blocks = pack.blocks(kind).iter();
        let block = blocks.find(|block| block.language == language)?;
        Some(Self::new(pack, block))
    }

    fn lock(&self) -> MutexGuard<'_, Option<Vec<u8>>> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Reads the table unless it is loaded. A damaged one gives an error once, and is then empty.
    pub fn load(&self) -> Result<()> {
        let mut table = self.lock();
        if table.is_none() {
            *table = Some(Vec::new());
            *table = Some(self.pack.bytes(&self.block)?);
        }
        Ok(())
    }

    /// Frees the table's memory until it is next needed.
    pub fn unload(&self) {
        *self.lock() = None;
    }

    /// Returns the text for `key`, loading the table if need be.
    pub fn get(&self, key: LineKey) -> Option<String> {
        _ = self.load().inspect_err(|problems| log::warn!("{problems}"));
        search(self.lock().as_ref()?, key).map(str::to_owned)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_gives_each_text_and_a_truncated_one_gives_no_wrong_text() {
        let rows = ["Un", "", "Très bien"].map(|text| (LineKey::new("line", text), text));
        let bytes = encode_table(rows.into_iter());
        assert_eq!(search(&bytes, LineKey::new("absent", "")), None);
        for (key, text) in rows {
            assert_eq!(search(&bytes, key), Some(text));
            for length in 0..bytes.len() {
                assert!(search(&bytes[..length], key).is_none_or(|found| found == text));
            }
        }
    }
}
