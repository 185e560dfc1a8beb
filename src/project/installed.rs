//! Opens a packed game. Whatever was added to it and is broken is left out, and never stops it.

use std::sync::Arc;

use super::{Project, Revision, read_revised};
use crate::assets::Assets;
use crate::diagnostic::{Problems, Result};
use crate::locale::shelf::Shelves;
use crate::locale::{self, Catalog};

impl Project {
    pub(super) fn installed(mut assets: Assets, revision: Option<&Revision>) -> Result<Self> {
        let mut left_out = Problems::default();
        let packs = assets.packs().to_vec();
        if let Some((own, added)) = packs.split_last() {
            let mut shelves =
                |pack| left_out.absorb(Shelves::open(&[Arc::clone(pack), Arc::clone(own)]));
            assets = added
                .iter()
                .filter(|pack| shelves(pack).is_none())
                .fold(assets, |rest, broken| rest.without(broken));
        }
        let mut catalog = Catalog::packed(Shelves::open(assets.packs())?);
        if assets.has(locale::FILE_NAME) {
            let loose = read_revised(&assets, revision, |input| catalog.reread(input));
            catalog = left_out.absorb(loose).unwrap_or(catalog);
        }
        let game = crate::script::compile(&assets)?;
        Ok(Self {
            left_out,
            ..Self::new(assets, Arc::new(game), Arc::new(catalog))
        })
    }
}
