//! Opens a packed game for play, with the translations that have been installed beside it.
//!
//! A *pack* is the single file that a released game is shipped in. A translation is installed as a
//! *language pack*, or as a *loose* `locale.yaml`, which is an ordinary file beside the pack.

use std::sync::Arc;

use super::Project;
use crate::assets::Assets;
use crate::diagnostic::{Problems, Result};
use crate::locale::Catalog;
use crate::locale::packed::PackedText;

impl Project {
    /// Opens the packed game `assets`. A language pack or loose `locale.yaml` that cannot be read
    /// never stops the game: it is skipped, and its problems go in [`Self::left_out`].
    pub(super) fn open_packed(mut assets: Assets) -> Result<Self> {
        let mut left_out = Problems::default();
        let packs = assets.packs().to_vec();
        // The game's own pack is the last.
        if let Some((own, language_packs)) = packs.split_last() {
            for pack in language_packs {
                let opened = PackedText::open(&[Arc::clone(pack), Arc::clone(own)]);
                if left_out.absorb(opened).is_none() {
                    assets = assets.without(pack);
                }
            }
        }
        let packed = Catalog::packed(&assets)?;
        let catalog = left_out.absorb(packed.reread(&[])).unwrap_or(packed);
        let game = crate::script::compile(&assets)?;
        Ok(Self {
            left_out,
            ..Self::new(assets, Arc::new(game), Arc::new(catalog))
        })
    }
}
