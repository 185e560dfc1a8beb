//! The ways to make a [`Catalog`], to reload one, and to control which of its languages are in
//! memory.
//!
//! A *loose* file is a `locale.yaml` beside a game's pack, whose text wins over the pack's.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::{Catalog, cache};
use crate::assets::Assets;
use crate::diagnostic::{Problems, Result, Source};
use crate::locale::copies::Updates;
use crate::locale::file::{BlockCache, Loading, LocaleFile, LocaleInput};
use crate::locale::map::LanguageMap;
use crate::locale::packed::PackedText;
use crate::locale::po::PoFile;
use crate::locale::{FILE_NAME, LanguageIndex};

/// A PO file of up to this size takes about a millisecond to read, so play reads it at once, and
/// again at every reload. A larger one waits until it is needed.
const SMALL_PO_BYTES: u64 = 512 << 10;

impl Catalog {
    /// Makes the catalog of a parsed `locale.yaml`. `po` gives the PO file that has a given name.
    pub(super) fn new(
        assets: &Assets,
        file: LocaleFile,
        packed: Option<Arc<PackedText>>,
        po: impl Fn(&str) -> Arc<PoFile> + Sync,
    ) -> Self {
        let map = |language: LanguageIndex| LanguageMap {
            language,
            po: file.languages[language].file.as_deref().map(&po),
            packed: packed
                .as_ref()
                .map_or(Vec::new(), |packed| packed.of(language).to_vec()),
            updates: Updates::find(assets, &file, language),
        };
        Self {
            maps: file.languages.indices().map(map).collect(),
            file,
            packed,
            assets: assets.clone(),
            source: OnceLock::new(),
        }
    }

    /// Makes a catalog whose PO files will be read when they are first needed.
    fn with_unread_po_files(
        assets: &Assets,
        file: LocaleFile,
        packed: Option<Arc<PackedText>>,
    ) -> Self {
        Self::new(assets, file, packed, |name| {
            PoFile::open(assets, name).into()
        })
    }

    /// Parses the text of a `locale.yaml`. Any PO files that it names are not read.
    pub fn parse(source: &Source) -> Result<Self> {
        let file = LocaleFile::read(LocaleInput::Text(source), &BlockCache::default(), None)?;
        let nothing = Assets::memory::<String, Vec<u8>>([]);
        Ok(Self {
            source: Arc::new(source.clone()).into(),
            ..Self::with_unread_po_files(&nothing, file, None)
        })
    }

    /// Opens the text of the game in a folder, for play. A broken PO file does not make this fail:
    /// [`Self::problems`] reports it once it has been read.
    pub fn open(assets: &Assets) -> Result<Self> {
        Self::open_folder(assets, Loading::OnDemand)
    }

    fn open_folder(assets: &Assets, loading: Loading) -> Result<Self> {
        let catalog = Self::with_unread_po_files(
            assets,
            cache::read(assets, LocaleInput::File(assets), loading)?,
            None,
        );
        catalog.load_small_files();
        Ok(catalog)
    }

    /// Reads all the text of a game, and fails with the problems of every file. For a packed game
    /// it also reads the list of entries, which play does not need.
    pub fn read(assets: &Assets) -> Result<Self> {
        assets.packs().iter().try_for_each(|pack| pack.verify())?;
        match assets.pack() {
            Some(_) => Self::unpacked(assets),
            None => Self::open_folder(assets, Loading::Eager)?.loaded(),
        }
    }

    /// Opens the text of the game `assets` with `source` as its `locale.yaml`, which need not be on
    /// disk. Its PO files are read when they are needed.
    pub(crate) fn of_source(assets: &Assets, source: Source) -> Result<Self> {
        let file = cache::read(assets, LocaleInput::Text(&source), Loading::Eager)?;
        Ok(Self {
            source: Arc::new(source).into(),
            ..Self::with_unread_po_files(assets, file, None)
        })
    }

    /// Opens the text in the packs of a packed game. [`Self::reread`] adds any loose `locale.yaml`.
    pub(crate) fn packed(assets: &Assets) -> Result<Self> {
        let packed = PackedText::open(assets.packs())?;
        let file = LocaleFile::empty(packed.languages.clone());
        Ok(Self::with_unread_po_files(
            assets,
            file,
            Some(Arc::new(packed)),
        ))
    }

    /// Calls [`Self::load`] and returns the catalog.
    pub(crate) fn loaded(self) -> Result<Self> {
        self.load().map(|()| self)
    }

    /// Reads every PO file, and fails if any is broken.
    pub fn load(&self) -> Result<()> {
        let files: Vec<&Arc<PoFile>> = self.po_files().map(|(_, po)| po).collect();
        files.par_iter().for_each(|po| _ = po.load());
        self.problems().into_result(())
    }

    /// Reads the PO files that are too small to be worth putting off.
    fn load_small_files(&self) {
        for (_, po) in self
            .po_files()
            .filter(|(_, po)| po.size() <= SMALL_PO_BYTES)
        {
            po.load();
        }
    }

    /// Starts a thread that reads the PO files which are still unread, so that a change of language
    /// has nothing to wait for.
    pub(crate) fn preload(&self) {
        let unread = self.po_files().filter(|(_, po)| po.problems().is_none());
        let unread: Vec<_> = unread.map(|(_, po)| Arc::downgrade(po)).collect();
        if !unread.is_empty() {
            std::thread::spawn(move || {
                for po in unread.iter().filter_map(std::sync::Weak::upgrade) {
                    po.load();
                }
            });
        }
    }

    /// Whether any PO file is still to be read.
    pub(crate) fn is_loading(&self) -> bool {
        self.po_files().any(|(_, po)| po.problems().is_none())
    }

    /// Returns what is wrong with the PO files that have been read. A broken file keeps its last
    /// good text.
    pub fn problems(&self) -> Problems {
        let each = self.po_files().filter_map(|(_, po)| po.problems());
        Problems(each.flat_map(|problems| problems.0.clone()).collect())
    }

    /// Returns the catalog for the files as they are now, parsing only what has changed.
    ///
    /// `in_use` are the languages that are being shown. A large PO file that is in none of their
    /// fallback chains is taken to be unchanged if its size and time are.
    pub(crate) fn reread(&self, in_use: &[LanguageIndex]) -> Result<Self> {
        let file = match &self.packed {
            Some(packed) if !self.assets.has(FILE_NAME) => {
                LocaleFile::empty(packed.languages.clone())
            }
            _ => self.reparse(LocaleInput::File(&self.assets))?,
        };
        let catalog = self.with_file(file, |language, po| {
            let may_skip = po.size() > SMALL_PO_BYTES && !self.is_needed(language, in_use);
            match may_skip && po.seems_unchanged() {
                true => Arc::clone(po),
                false => po.reopened().into(),
            }
        });
        catalog.load_small_files();
        Ok(catalog)
    }

    /// Does as [`Self::of_source`] for the same game, but parses only what differs from this
    /// catalog.
    #[doc(hidden)]
    pub fn reread_from(&self, source: Source) -> Result<Self> {
        let file = LocaleFile::read(
            LocaleInput::Text(&source),
            &BlockCache::of(&self.file),
            None,
        )?;
        let po = |name: &str| match self.po_files().find(|(_, po)| po.name == name) {
            Some((_, po)) => po.reopened().into(),
            None => PoFile::open(&self.assets, name).into(),
        };
        Ok(Self {
            source: Arc::new(source).into(),
            ..Self::new(&self.assets, file, None, po)
        })
    }

    /// Returns the catalog with `source` as its `locale.yaml`, which need not be on disk. It keeps
    /// the PO files and packs as they are in this one.
    #[doc(hidden)]
    pub fn with_source(&self, source: Arc<Source>) -> Result<Self> {
        let file = self.reparse(LocaleInput::Text(&source))?;
        let mut catalog = self.with_file(file, |_, po| Arc::clone(po));
        catalog.source = source.into();
        Ok(catalog)
    }

    /// Puts `sources` in place of the PO files of those names, in memory.
    #[cfg(feature = "tools")]
    pub(crate) fn replace_po_files(&mut self, sources: &[Arc<Source>]) {
        for po in self.maps.iter_mut().filter_map(|map| map.po.as_mut()) {
            if let Some(source) = sources.iter().find(|source| source.name == po.name) {
                *po = po.with_text(Arc::clone(source)).into();
            }
        }
    }

    /// Parses another version of `locale.yaml`, reusing the blocks that have not changed.
    fn reparse(&self, input: LocaleInput<'_>) -> Result<LocaleFile> {
        let packed = self.packed.as_ref().map(|packed| &packed.languages);
        LocaleFile::read(input, &BlockCache::of(&self.file), packed)
    }

    /// Returns the catalog with `file` as its `locale.yaml`. For each PO file that both name,
    /// `reuse_po` is given this catalog's and returns the one to use.
    pub(super) fn with_file(
        &self,
        file: LocaleFile,
        reuse_po: impl Fn(LanguageIndex, &Arc<PoFile>) -> Arc<PoFile> + Sync,
    ) -> Self {
        let po = |name: &str| match self.po_files().find(|(_, po)| po.name == name) {
            Some((language, po)) => reuse_po(language, po),
            None => PoFile::open(&self.assets, name).into(),
        };
        let mut catalog = Self::new(&self.assets, file, self.packed.clone(), po);
        if self.languages().has_pseudo() {
            catalog.add_pseudo();
        }
        catalog
    }

    /// Whether a reader of one of `in_use` can be shown text of `language`.
    fn is_needed(&self, language: LanguageIndex, in_use: &[LanguageIndex]) -> bool {
        let mut chains = in_use.iter().map(|&used| self.languages().chain(used));
        chains.any(|chain| chain.contains(&language))
    }

    /// Loads the text that readers of `languages` can be shown, and unloads the packed tables of
    /// all other languages. Fails if a table that it loads is damaged.
    pub(crate) fn keep_loaded(&self, languages: &[LanguageIndex]) -> Result<()> {
        let mut problems = Problems::default();
        let (needed, others): (Vec<_>, Vec<_>) =
            (self.maps.iter()).partition(|map| self.is_needed(map.language, languages));
        for packed in others.iter().flat_map(|map| &map.packed) {
            packed.table.unload();
        }
        for map in needed {
            if let Some(po) = &map.po {
                po.load();
            }
            for packed in &map.packed {
                problems.absorb(packed.table.load());
            }
        }
        problems.into_result(())
    }
}
