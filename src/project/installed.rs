//! Opens a packed game. Whatever was added to it and is broken is left out, and never stops it.

use std::sync::Arc;

use super::Project;
use crate::assets::Assets;
use crate::diagnostic::{Problems, Result};
use crate::locale::Catalog;
use crate::locale::packed::PackedText;

impl Project {
    pub(super) fn installed(mut assets: Assets) -> Result<Self> {
        let mut left_out = Problems::default();
        let packs = assets.packs().to_vec();
        if let Some((own, added)) = packs.split_last() {
            let mut packed_text =
                |pack| left_out.absorb(PackedText::open(&[Arc::clone(pack), Arc::clone(own)]));
            assets = added
                .iter()
                .filter(|pack| packed_text(pack).is_none())
                .fold(assets, |rest, broken| rest.without(broken));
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
