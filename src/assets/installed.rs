//! Opens a packed game together with the translations that have been added to it.
//!
//! Those are language packs, and a *loose translation*: a folder with a `locale.yaml` that is not
//! in any pack.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::pack::{EXTENSION, Pack};
use super::{Assets, Layer, disk, has_extension, real_path};
use crate::diagnostic::{Diagnostic, Place, Problems, Result};

/// The file whose presence makes a folder a loose translation.
const LOCALE_FILE: &str = "locale.yaml";
/// The file whose presence makes a folder a game's own sources, which add nothing to its pack.
const MANIFEST: &str = "data/game.yaml";

impl Assets {
    /// Returns the files of the game `pack`, overlaid with the language packs and the loose
    /// translation in `folders`. Those of an earlier folder win, and a loose translation wins over
    /// packs. An addition that cannot be read is left out, and is among the problems returned.
    pub fn from_pack(pack: Pack, folders: &[PathBuf]) -> Result<(Self, Problems)> {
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
        let mut loose = folders.iter().filter(|folder| is_loose_translation(folder));
        let first = loose.next();
        for other in loose.filter(|&other| Some(other) != first) {
            let problem = Diagnostic::warning(
                "loose-translation",
                "this file is not read, since the user's folder has one too",
            );
            problems.push(
                problem
                    .at(Place::file(real_path(other, LOCALE_FILE).display()))
                    .hint("make one of them a language pack"),
            );
        }
        let folder = first.map(|folder| Arc::new(disk::Folder(folder.clone())) as Arc<dyn Layer>);
        let layers = folder
            .into_iter()
            .chain(packs.iter().map(|pack| Arc::clone(pack) as Arc<dyn Layer>))
            .collect();
        Ok((Self::of_layers(layers, packs), problems))
    }

    /// Returns the game's own pack, or `None` if the game is not packed.
    #[doc(hidden)]
    pub fn pack(&self) -> Option<&Pack> {
        self.packs.last().map(|pack| &**pack)
    }

    /// Returns the language packs, starting with the one that wins, and last the game's own pack.
    pub(crate) fn packs(&self) -> &[Arc<Pack>] {
        &self.packs
    }

    /// Returns these files without the language pack `pack`.
    pub(crate) fn without(&self, pack: &Arc<Pack>) -> Self {
        let mut rest = self.clone();
        rest.packs.retain(|other| !Arc::ptr_eq(other, pack));
        rest.layers
            .retain(|layer| !std::ptr::addr_eq(Arc::as_ptr(layer), Arc::as_ptr(pack)));
        rest
    }
}

/// Whether `folder` holds a loose translation, and not a game's sources.
fn is_loose_translation(folder: &Path) -> bool {
    real_path(folder, LOCALE_FILE).is_file() && !real_path(folder, MANIFEST).exists()
}
