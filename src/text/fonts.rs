//! Loads fonts, and decides which are tried for a language: its own, the game's, the engine's, and
//! then the system's.
//!
//! Each font file is registered as a family under its file name, so that it is never confused with
//! an installed font of the same family.
//!
//! All but the system's are called *shipped*, since they come with the game.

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

/// The fonts that are built into the engine, each with the family name that it is registered under.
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

/// The largest font that is read into memory. A larger one is memory-mapped, so that only the
/// glyphs in use take memory.
const MAX_READ_BYTES: u64 = 4 << 20;

/// Whether the fonts that are installed on this computer may be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SystemFonts {
    /// They are loaded only when the shipped fonts lack a letter, since that takes a while.
    WhenNeeded,
    /// Only shipped fonts are used, so the result is the same on every computer.
    Never,
}

/// The fonts of one game. A file is opened when a text first needs it.
pub struct Fonts {
    /// `parley`'s collection of every font that has been registered.
    pub(super) context: FontContext,
    assets: Assets,
    /// The font files that each language declares.
    language_fonts: Vec<(LanguageId, Vec<String>)>,
    /// The font files that the game declares for all languages.
    game_fonts: Vec<String>,
    /// The files that have been opened, each with its size and modification time at that moment.
    opened: HashMap<String, Option<(u64, u128)>>,
    system: SystemFonts,
    /// Whether the system's fonts have been loaded.
    has_system_fonts: bool,
    /// The letters that every system font has already been searched for.
    searched_letters: HashSet<char>,
    /// The system's families in which those searches found a letter.
    last_resorts: Vec<String>,
    /// Why fonts could not be used. Text is laid out without them.
    pub problems: Problems,
}

impl Fonts {
    /// Returns the fonts of a game, with only the engine's loaded so far.
    pub fn new(
        assets: &Assets,
        game_fonts: &[String],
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
            language_fonts: Self::files_by_language(languages),
            game_fonts: game_fonts.to_vec(),
            opened: HashMap::default(),
            system,
            has_system_fonts: false,
            searched_letters: HashSet::default(),
            last_resorts: Vec::new(),
            problems: Problems::default(),
        };
        for (name, bytes) in EMBEDDED {
            fonts.register(name, Blob::new(Arc::new(bytes)));
        }
        fonts
    }

    /// Returns each language with the full names of the font files that it declares.
    fn files_by_language(languages: &Languages) -> Vec<(LanguageId, Vec<String>)> {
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

    /// Returns whether these are still the fonts that the game declares, and their files are
    /// unchanged.
    pub fn is_current(&self, game_fonts: &[String], languages: &Languages) -> bool {
        self.game_fonts == game_fonts
            && self.language_fonts == Self::files_by_language(languages)
            && self
                .opened
                .iter()
                .all(|(name, stamp)| self.assets.size_and_mtime(name) == *stamp)
    }

    /// Returns the shipped families to try for `language`, in order, and opens any that are not
    /// open yet. The fonts of the game's nearest language come first. That need not be an exact
    /// match, since the engine's own texts are in languages with no region.
    pub(super) fn families_for(&mut self, language: &LanguageId) -> Vec<FontFamilyName<'static>> {
        let declaring = self
            .language_fonts
            .iter()
            .filter(|(_, files)| !files.is_empty());
        let nearest = declaring
            .filter_map(|(id, files)| Some((language.distance(id)?, files)))
            .min();
        let files: Vec<String> = nearest
            .iter()
            .flat_map(|(_, files)| *files)
            .chain(&self.game_fonts)
            .cloned()
            .collect();
        for name in &files {
            if !self.opened.contains_key(name) {
                self.opened
                    .insert(name.clone(), self.assets.size_and_mtime(name));
                let opened = self.open(name);
                self.problems.absorb(opened);
            }
        }
        let embedded = EMBEDDED.iter().map(|&(name, _)| Cow::from(name));
        let files = files.into_iter().map(Cow::from);
        files.chain(embedded).map(FontFamilyName::Named).collect()
    }

    /// Returns the system's families that [`Self::search_system_fonts`] has found so far.
    pub(super) fn last_resort_families(&self) -> impl Iterator<Item = FontFamilyName<'static>> {
        self.last_resorts
            .iter()
            .map(|name| FontFamilyName::Named(name.clone().into()))
    }

    /// Reads or maps the game's font file `name`, and registers it.
    fn open(&mut self, name: &str) -> Result<()> {
        let is_large = self
            .assets
            .size_and_mtime(name)
            .is_some_and(|(size, _)| size > MAX_READ_BYTES);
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

    /// Adds the fonts in `blob` as the family `name`. Returns `false` if it holds no font.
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

    /// Makes the system's fonts available as fallbacks. Returns `false` if they already were, or
    /// are not to be used.
    pub(super) fn load_system_fonts(&mut self) -> bool {
        let is_new = self.system == SystemFonts::WhenNeeded && !self.has_system_fonts;
        if is_new {
            self.has_system_fonts = true;
            self.context.collection.load_system_fonts();
        }
        is_new
    }

    /// Looks through all the system's fonts for `letters`, and keeps the families that have any as
    /// last resorts. The system's own fallbacks are not enough: they go by script, and symbols have
    /// none.
    pub(super) fn search_system_fonts(&mut self, letters: &[char]) {
        let is_new = |letter: &char| {
            self.system == SystemFonts::WhenNeeded && self.searched_letters.insert(*letter)
        };
        let mut missing: Vec<char> = letters.iter().copied().filter(is_new).collect();
        if missing.is_empty() {
            return;
        }
        let mut names: Vec<String> = self
            .context
            .collection
            .family_names()
            .map(str::to_owned)
            .collect();
        names.retain(|name| !self.opened.contains_key(name));
        // Plain sans-serif families come first, since they look most like the engine's.
        names.sort_by_cached_key(|name| (!name.contains("Sans"), name.len(), name.clone()));
        for name in names {
            let before = missing.len();
            // A temporary cache, so that fonts with none of the letters do not stay mapped.
            let mut sources = SourceCache::default();
            let mut query = self.context.collection.query(&mut sources);
            query.set_families([name.as_str()]);
            query.matches_with(|font| {
                let charmap = font.charmap();
                missing.retain(|&letter| {
                    charmap
                        .as_ref()
                        .and_then(|map| map.map(letter))
                        .is_none_or(|id| id == 0)
                });
                QueryStatus::Stop
            });
            if missing.len() < before {
                self.last_resorts.push(name.clone());
            }
            if missing.is_empty() {
                break;
            }
        }
    }
}
