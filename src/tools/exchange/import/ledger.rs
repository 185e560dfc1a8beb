//! Remembers which translations came from which file.
//!
//! A translator imports, corrects the same cell, and imports again. By its stamp alone that looks
//! like two people changing one line. If this record is lost, such a cell is reported as a
//! conflict, and nothing worse.

use std::collections::BTreeSet;
use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

use crate::app::Storage;
use crate::locale::{LanguageId, LineKey};

/// In place of a game's id, which cannot start like this.
const OWNER: &str = "_imports";

#[derive(Default)]
pub(super) struct Ledger {
    name: String,
    known: BTreeSet<u64>,
}

/// Stands for `text` having come from the cell that was exported as `exported`.
pub(super) fn receipt(key: LineKey, language: &LanguageId, exported: &str, text: &str) -> u64 {
    xxh3_64(format!("{} {language} {exported} {text}", key.bits()).as_bytes())
}

impl Ledger {
    pub fn load(storage: &dyn Storage, game: &Path, file: &Path) -> Self {
        let [game, file] =
            [game, file].map(|path| path.canonicalize().unwrap_or_else(|_| path.to_owned()));
        let name = format!(
            "{:016x}",
            xxh3_64(format!("{}\n{}", game.display(), file.display()).as_bytes())
        );
        let bytes = storage
            .read(OWNER, &name)
            .ok()
            .flatten()
            .unwrap_or_default();
        Self {
            name,
            known: bytes
                .as_chunks()
                .0
                .iter()
                .map(|&bytes| u64::from_le_bytes(bytes))
                .collect(),
        }
    }

    pub fn has(&self, receipt: u64) -> bool {
        self.known.contains(&receipt)
    }

    pub fn replace(&mut self, old: u64, new: u64) {
        self.known.remove(&old);
        self.known.insert(new);
    }

    pub fn store(&self, storage: &mut dyn Storage) {
        let bytes: Vec<u8> = self
            .known
            .iter()
            .flat_map(|receipt| receipt.to_le_bytes())
            .collect();
        if !bytes.is_empty()
            && let Err(problems) = storage.write(OWNER, &self.name, &bytes)
        {
            log::info!("{problems}");
        }
    }
}
