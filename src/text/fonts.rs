//! Which fonts a language is set in: its own, the game's, the engine's, then the system's.

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use fontique::{
    Blob, Collection, CollectionOptions, FontInfoOverride, QueryStatus, SourceCache, SourceId,
    SourceInfo, SourceKind,
};
use parley::{FontContext, FontFamilyName};

use crate::assets::{Assets, data_name};
use crate::diagnostic::{Diagnostic, Place, Problems, Result};
use crate::locale::{LanguageId, Languages};

const EMBEDDED: [(&str, &[u8]); 5] = [
    (
        "engine: Latin",
        include_bytes!("fonts/NotoSans-Regular.ttf"),
    ),
    (
        "engine: Arabic",
        include_bytes!("fonts/NotoSansArabic-Regular.ttf"),
    ),
    (
        "engine: Hebrew",
        include_bytes!("fonts/NotoSansHebrew-Regular.ttf"),
    ),
    (
        "engine: Devanagari",
        include_bytes!("fonts/NotoSansDevanagari-Regular.ttf"),
    ),
    (
        "engine: Thai",
        include_bytes!("fonts/NotoSansThai-Regular.ttf"),
    ),
];

/// A larger font is mapped and not read, so that only the glyphs in use take memory.
const LARGEST_READ: u64 = 4 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SystemFonts {
    /// They are looked for only when a shipped font lacks a letter, since that takes a while.
    WhenNeeded,
    Never,
}

pub struct Fonts {
    pub(super) context: FontContext,
    assets: Assets,
    /// Each language's own font files.
    by_language: Vec<(LanguageId, Vec<String>)>,
    of_game: Vec<String>,
    /// The files that have been opened, each with its stamp at the time.
    opened: HashMap<String, Option<(u64, u128)>>,
    system: SystemFonts,
    /// The letters that the system's fonts have been searched for, and the families that had any.
    searched: HashSet<char>,
    found: Vec<String>,
    /// Fonts that could not be used.
    pub problems: Problems,
}

impl Fonts {
    pub fn new(
        assets: &Assets,
        of_game: &[String],
        languages: &Languages,
        system: SystemFonts,
    ) -> Self {
        let collection = Collection::new(CollectionOptions {
            shared: false,
            system_fonts: false,
        });
        let mut fonts = Self {
            context: FontContext {
                collection,
                source_cache: SourceCache::default(),
            },
            assets: assets.clone(),
            by_language: Self::declared(languages),
            of_game: of_game.to_vec(),
            opened: HashMap::default(),
            system,
            searched: HashSet::default(),
            found: Vec::new(),
            problems: Problems::default(),
        };
        for (name, bytes) in EMBEDDED {
            fonts.register(name, Blob::new(Arc::new(bytes)));
        }
        fonts
    }

    fn declared(languages: &Languages) -> Vec<(LanguageId, Vec<String>)> {
        let files = |index| {
            languages[index]
                .fonts
                .iter()
                .map(|path| data_name(path))
                .collect()
        };
        languages
            .indices()
            .map(|index| (languages[index].id.clone(), files(index)))
            .collect()
    }

    /// Whether these are still the fonts that the game declares, and their files are unchanged.
    pub fn is_current(&self, of_game: &[String], languages: &Languages) -> bool {
        self.of_game == of_game
            && self.by_language == Self::declared(languages)
            && self
                .opened
                .iter()
                .all(|(name, stamp)| self.assets.stamp(name) == *stamp)
    }

    /// The families to try for `language`, in order. The engine's own texts come in a language
    /// with no region, and take the fonts of the game's nearest.
    pub(super) fn stack(&mut self, language: &LanguageId) -> Vec<FontFamilyName<'static>> {
        let declaring = self
            .by_language
            .iter()
            .filter(|(_, files)| !files.is_empty());
        let nearest = declaring
            .filter_map(|(id, files)| Some((language.distance(id)?, files)))
            .min();
        let files: Vec<String> = nearest
            .iter()
            .flat_map(|(_, files)| *files)
            .chain(&self.of_game)
            .cloned()
            .collect();
        for name in &files {
            if !self.opened.contains_key(name) {
                self.opened.insert(name.clone(), self.assets.stamp(name));
                let opened = self.open(name);
                self.problems.absorb(opened);
            }
        }
        let embedded = EMBEDDED.iter().map(|&(name, _)| Cow::from(name));
        let files = files.into_iter().map(Cow::from);
        files.chain(embedded).map(FontFamilyName::Named).collect()
    }

    /// The system's families that have had a letter which its usual fallbacks lacked.
    pub(super) fn last_resorts(&self) -> impl Iterator<Item = FontFamilyName<'static>> {
        self.found
            .iter()
            .map(|name| FontFamilyName::Named(name.clone().into()))
    }

    fn open(&mut self, name: &str) -> Result<()> {
        let is_large = self
            .assets
            .stamp(name)
            .is_some_and(|(size, _)| size > LARGEST_READ);
        let mapped = self
            .assets
            .path(name)
            .filter(|_| is_large)
            .and_then(|path| {
                self.context.source_cache.get(&SourceInfo::new(
                    SourceId::new(),
                    SourceKind::Path(path.into()),
                ))
            });
        let blob = match mapped {
            Some(blob) => blob,
            None => Blob::new(Arc::new(self.assets.read(name)?)),
        };
        if self.register(name, blob) {
            return Ok(());
        }
        let problem = Diagnostic::error("bad-font", "this is not a font that can be read");
        Err(problem
            .at(Place::file(name))
            .hint("use a TrueType or OpenType file (.ttf, .otf, .ttc)")
            .into())
    }

    fn register(&mut self, name: &str, blob: Blob<u8>) -> bool {
        let named = FontInfoOverride {
            family_name: Some(name),
            ..FontInfoOverride::default()
        };
        !self
            .context
            .collection
            .register_fonts(blob, Some(named))
            .is_empty()
    }

    /// Brings in the system's fonts. False if they were in already, or are not to be used.
    pub(super) fn add_system(&mut self) -> bool {
        // The NUL marks that the system has been asked at all.
        let is_new = self.system == SystemFonts::WhenNeeded && self.searched.insert('\0');
        if is_new {
            self.context.collection.load_system_fonts();
        }
        is_new
    }

    /// Looks through all the system's fonts for `letters`, since its fallbacks go by script and
    /// symbols have none.
    pub(super) fn search_system(&mut self, letters: &[char]) {
        let is_new =
            |letter: &char| self.system == SystemFonts::WhenNeeded && self.searched.insert(*letter);
        let mut wanted: Vec<char> = letters.iter().copied().filter(is_new).collect();
        if wanted.is_empty() {
            return;
        }
        let mut names: Vec<String> = self
            .context
            .collection
            .family_names()
            .map(str::to_owned)
            .collect();
        names.retain(|name| !self.opened.contains_key(name));
        names.sort_by_cached_key(|name| (!name.contains("Sans"), name.len(), name.clone()));
        for name in names {
            let before = wanted.len();
            // Its own cache, so that the fonts which have none of them do not stay mapped.
            let mut sources = SourceCache::default();
            let mut query = self.context.collection.query(&mut sources);
            query.set_families([name.as_str()]);
            query.matches_with(|font| {
                let charmap = font.charmap();
                wanted.retain(|&letter| {
                    charmap
                        .as_ref()
                        .and_then(|map| map.map(letter))
                        .is_none_or(|id| id == 0)
                });
                QueryStatus::Stop
            });
            self.found
                .extend((wanted.len() < before).then(|| name.clone()));
            if wanted.is_empty() {
                break;
            }
        }
    }
}
