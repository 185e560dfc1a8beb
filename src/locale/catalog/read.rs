//! Reading a catalog, reading it again, and keeping in memory what is in use.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::{Catalog, cache};
use crate::assets::Assets;
use crate::diagnostic::{Problems, Result, Source};
use crate::locale::copies::Updates;
use crate::locale::file::{Input, Known, LocaleFile};
use crate::locale::map::LanguageMap;
use crate::locale::po::PoFile;
use crate::locale::shelf::Shelves;
use crate::locale::{FILE_NAME, LanguageIndex};

/// A PO file of up to this size takes about a millisecond to read, so play reads it at once, and again
/// at every reload. A larger one waits until it is needed.
const SMALL_PO_BYTES: u64 = 512 << 10;

impl Catalog {
    /// `po` gives the file of each language that has one.
    pub(super) fn new(
        assets: &Assets,
        file: LocaleFile,
        shelves: Option<Arc<Shelves>>,
        po: impl Fn(&str) -> Arc<PoFile> + Sync,
    ) -> Self {
        let map = |language: LanguageIndex| LanguageMap {
            language,
            po: file.languages[language].file.as_deref().map(&po),
            packed: shelves
                .as_ref()
                .map_or(Vec::new(), |shelves| shelves.of(language).to_vec()),
            updates: Updates::find(assets, &file, language),
        };
        Self {
            maps: file.languages.indices().map(map).collect(),
            file,
            shelves,
            assets: assets.clone(),
            source: OnceLock::new(),
        }
    }

    fn fresh(assets: &Assets, file: LocaleFile, shelves: Option<Arc<Shelves>>) -> Self {
        Self::new(assets, file, shelves, |name| {
            PoFile::open(assets, name).into()
        })
    }

    /// A `locale.yaml` by itself, without any PO files that it names.
    pub fn parse(source: &Source) -> Result<Self> {
        let file = LocaleFile::read(Input::Text(source), &Known::default(), None)?;
        let nothing = Assets::memory::<String, Vec<u8>>([]);
        Ok(Self {
            source: Arc::new(source.clone()).into(),
            ..Self::fresh(&nothing, file, None)
        })
    }

    /// The text of the game in a folder, for play. A PO file that is broken does not stop that:
    /// [`Self::problems`] has it once it has been read.
    pub fn open(assets: &Assets) -> Result<Self> {
        let catalog = Self::fresh(assets, cache::read(assets, Input::File(assets))?, None);
        catalog.load_small_files();
        Ok(catalog)
    }

    /// All the text of a game, with the problems of every file. That of a packed game comes with a
    /// list of its entries, which play does without.
    pub fn read(assets: &Assets) -> Result<Self> {
        assets.packs().iter().try_for_each(|pack| pack.verify())?;
        match assets.pack() {
            Some(_) => Self::unpacked(assets),
            None => Self::open(assets)?.loaded(),
        }
    }

    /// The text of a game that has `source` as its `locale.yaml`, which may not be on disk.
    pub fn of_source(assets: &Assets, source: Source) -> Result<Self> {
        let file = cache::read(assets, Input::Text(&source))?;
        Ok(Self {
            source: Arc::new(source).into(),
            ..Self::fresh(assets, file, None)
        })
    }

    /// The text of a packed game. [`Self::reread`] lays a loose file over it.
    pub fn packed(assets: &Assets) -> Result<Self> {
        let shelves = Shelves::open(assets.packs())?;
        let file = LocaleFile::empty(shelves.languages.clone());
        Ok(Self::fresh(assets, file, Some(Arc::new(shelves))))
    }

    /// [`Self::load`], for a catalog that is being made.
    pub fn loaded(self) -> Result<Self> {
        self.load().map(|()| self)
    }

    /// Reads every PO file, and fails if any is broken.
    pub fn load(&self) -> Result<()> {
        let files: Vec<&Arc<PoFile>> = self.po_files().map(|(_, po)| po).collect();
        files.par_iter().for_each(|po| _ = po.load());
        self.problems().or(())
    }

    fn load_small_files(&self) {
        for (_, po) in self
            .po_files()
            .filter(|(_, po)| po.size() <= SMALL_PO_BYTES)
        {
            po.load();
        }
    }

    /// Reads the PO files that are not in use on another thread, so that a change of language has
    /// nothing to wait for.
    pub fn preload(&self) {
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
    pub fn is_loading(&self) -> bool {
        self.po_files().any(|(_, po)| po.problems().is_none())
    }

    /// What is wrong with the PO files that have been read. Each keeps its last good text.
    pub fn problems(&self) -> Problems {
        let each = self.po_files().filter_map(|(_, po)| po.problems());
        Problems(each.flat_map(|problems| problems.0.clone()).collect())
    }

    /// The catalog for the files as they are now. What has not changed is not parsed again. A large
    /// PO file is taken at its size and time, unless a reader of one of `in_use` can be shown it.
    pub fn reread(&self, in_use: &[LanguageIndex]) -> Result<Self> {
        let file = match &self.shelves {
            Some(shelves) if !self.assets.has(FILE_NAME) => {
                LocaleFile::empty(shelves.languages.clone())
            }
            _ => self.reparse(Input::File(&self.assets))?,
        };
        let catalog = self.followed_by(file, |language, po| {
            let is_trusted = po.size() > SMALL_PO_BYTES && !self.is_needed(language, in_use);
            match is_trusted && po.seems_unchanged() {
                true => Arc::clone(po),
                false => po.reopened().into(),
            }
        });
        catalog.load_small_files();
        Ok(catalog)
    }

    /// [`Self::of_source`] for the same game, which parses only what differs from this catalog.
    pub fn reread_from(&self, source: Source) -> Result<Self> {
        let file = LocaleFile::read(Input::Text(&source), &Known::of(&self.file), None)?;
        let po = |name: &str| match self.po_files().find(|(_, po)| po.name == name) {
            Some((_, po)) => po.reopened().into(),
            None => PoFile::open(&self.assets, name).into(),
        };
        Ok(Self {
            source: Arc::new(source).into(),
            ..Self::new(&self.assets, file, None, po)
        })
    }

    /// The same game with `source` as its `locale.yaml`, which need not be on disk.
    pub fn with_source(&self, source: Arc<Source>) -> Result<Self> {
        let file = self.reparse(Input::Text(&source))?;
        let mut catalog = self.followed_by(file, |_, po| Arc::clone(po));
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

    fn reparse(&self, input: Input<'_>) -> Result<LocaleFile> {
        let under = self.shelves.as_ref().map(|shelves| &shelves.languages);
        LocaleFile::read(input, &Known::of(&self.file), under)
    }

    /// The catalog of a later `file`. `again` gives what becomes of a PO file that it still names.
    pub(super) fn followed_by(
        &self,
        file: LocaleFile,
        again: impl Fn(LanguageIndex, &Arc<PoFile>) -> Arc<PoFile> + Sync,
    ) -> Self {
        let po = |name: &str| match self.po_files().find(|(_, po)| po.name == name) {
            Some((language, po)) => again(language, po),
            None => PoFile::open(&self.assets, name).into(),
        };
        let mut catalog = Self::new(&self.assets, file, self.shelves.clone(), po);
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

    /// Has in memory the text that readers of `languages` can be shown. Of a packed game, it lets
    /// the rest go.
    pub fn keep(&self, languages: &[LanguageIndex]) -> Result<()> {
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
        problems.or(())
    }
}
