//! A packed game together with what has been added to it: language packs, and loose files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::pack::{EXTENSION, Pack};
use super::{Assets, Layer, disk, has_extension};
use crate::diagnostic::{Diagnostic, Place, Problems, Result};

/// The file whose presence makes a folder a loose translation, and the one that makes it a game's
/// own sources, which are no addition to its pack.
const TEXT: &str = "locale.yaml";
const MANIFEST: &str = "data/game.yaml";

impl Assets {
    /// `pack`, under the language packs and loose translations in `folders`. Those of an earlier
    /// folder win, and a loose one wins over packs. One that cannot be read is left out, and is
    /// among the problems.
    pub fn installed(pack: Pack, folders: &[PathBuf]) -> Result<(Self, Problems)> {
        if let Some(language) = &pack.about.language {
            let problem = Diagnostic::error(
                "no-game",
                format!(
                    "this is no game, but the language {language} for `{}`",
                    pack.about.game
                ),
            );
            return Err(problem
                .at(Place::file(&pack.name))
                .hint("put it beside the game's own pack, and open that")
                .into());
        }
        let (mut packs, mut problems) = (Vec::new(), Problems::default());
        let is_pack = |path: &PathBuf| has_extension(&path.to_string_lossy(), &[EXTENSION]);
        for path in folders
            .iter()
            .flat_map(|folder| disk::files_in(folder).into_iter().rev())
            .filter(is_pack)
        {
            let is_addition = |other: &Pack| {
                other.about.language.is_some() && other.about.game == pack.about.game
            };
            packs.extend(
                problems
                    .absorb(Pack::open(&path))
                    .filter(is_addition)
                    .map(Arc::new),
            );
        }
        packs.push(Arc::new(pack));
        let mut loose = folders.iter().filter(|folder| is_translation(folder));
        let first = loose.next();
        for other in loose.filter(|&other| Some(other) != first) {
            let problem = Diagnostic::warning(
                "loose-translation",
                "this file is not read, since the user's folder has one too",
            );
            problems.push(
                problem
                    .at(Place::file(other.join(TEXT).display()))
                    .hint("make one of them a language pack"),
            );
        }
        let folder = first.map(|folder| Arc::new(disk::Folder(folder.clone())) as Arc<dyn Layer>);
        let layers = folder
            .into_iter()
            .chain(packs.iter().map(|pack| Arc::clone(pack) as Arc<dyn Layer>))
            .collect();
        Ok((Self::of(layers, packs), problems))
    }

    /// The game's own pack, if it is packed.
    pub fn pack(&self) -> Option<&Pack> {
        self.packs.last().map(|pack| &**pack)
    }

    /// Its language packs, the one that wins first, and then its own.
    pub fn packs(&self) -> &[Arc<Pack>] {
        &self.packs
    }

    /// The same without one of its language packs.
    pub fn without(&self, pack: &Arc<Pack>) -> Self {
        let mut rest = self.clone();
        rest.packs.retain(|other| !Arc::ptr_eq(other, pack));
        rest.layers
            .retain(|layer| !std::ptr::addr_eq(Arc::as_ptr(layer), Arc::as_ptr(pack)));
        rest
    }
}

fn is_translation(folder: &Path) -> bool {
    folder.join(TEXT).is_file() && !folder.join(MANIFEST).exists()
}
