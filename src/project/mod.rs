//! A [`Project`] is a compiled game together with its translations and files. It tells which text,
//! image or recording a player of some language gets.
//!
//! A released game is *packed* into a single file. A *bundle* is that pack with a program to play
//! it.

pub mod cast;
mod installed;
pub mod places;
mod subject;
pub mod units;
pub mod voice;

use std::sync::Arc;

use crate::assets::Assets;
use crate::diagnostic::{Diagnostic, Problems, Result};
use crate::game::{Game, LineRef, MessageValues, ScriptId};
use crate::locale::{Catalog, Formatted, LanguageIndex, Languages, Variants};
use crate::script;
use crate::sim::Utterance;

pub use subject::{TextRef, TranslationState, fault_in, parse_translation};

/// The file name of the game's pack in a bundle, where the bundled program looks for it.
pub const BUNDLED_PACK_NAME: &str = "game.dragoman";

/// A function that reads a game's text in place of [`Catalog::open`]. For example, `play --sheet`
/// has one that lays a spreadsheet over the text.
pub type TextReader = Box<dyn Fn() -> Result<Catalog> + Send + Sync>;

/// An opened game. Its large parts are shared, so it is cheap to clone.
#[derive(Clone, Debug)]
pub struct Project {
    /// The folders and packs that the game's files are read from.
    pub assets: Assets,
    /// The compiled scripts and rooms.
    pub game: Arc<Game>,
    /// The game's text in all its languages.
    pub catalog: Arc<Catalog>,
    /// The sorted names of the files under `data`.
    pub files: Arc<[String]>,
    /// The images and sounds among `files` that are for one language, such as `sign.fr.png`.
    pub variants: Arc<Variants>,
    /// The problems of any translation that was installed beside the pack, and was skipped because
    /// it is broken. Empty unless the game is packed.
    pub left_out: Problems,
}

impl Project {
    /// Compiles the game and reads its text, for play. If either fails, the error has the problems
    /// of both.
    pub fn open(assets: Assets) -> Result<Self> {
        Self::open_with(assets, None)
    }

    /// Does as [`Self::open`], but gets the text from `reader` if there is one.
    pub fn open_with(assets: Assets, reader: Option<&TextReader>) -> Result<Self> {
        if assets.pack().is_some() && reader.is_none() {
            return Self::open_packed(assets);
        }
        let (catalog, game) = rayon::join(
            || reader.map_or_else(|| Catalog::open(&assets), |read| read()),
            || script::compile(&assets),
        );
        let mut problems = Problems::default();
        match (problems.absorb(game), problems.absorb(catalog)) {
            (Some(game), Some(catalog)) => Ok(Self::new(assets, Arc::new(game), Arc::new(catalog))),
            _ => Err(problems),
        }
    }

    /// Opens the game for the tools. Unlike play, they need every language loaded, and the list of
    /// entries even if the game is packed.
    pub fn open_for_tools(assets: Assets) -> Result<Self> {
        let for_reader = assets.clone();
        let reader: TextReader = Box::new(move || Catalog::read(&for_reader));
        Self::open_with(assets, Some(&reader))
    }

    /// Makes a project from a game and a catalog that have already been read from `assets`.
    pub fn new(assets: Assets, game: Arc<Game>, catalog: Arc<Catalog>) -> Self {
        let files: Arc<[String]> = assets.list("data").into();
        Self {
            variants: Arc::new(Variants::new(&files)),
            assets,
            game,
            catalog,
            files,
            left_out: Problems::default(),
        }
    }

    pub fn languages(&self) -> &Languages {
        self.catalog.languages()
    }

    /// Returns the text of a name, label or dialog option in `language`. `scope` has the values for
    /// its placeholders.
    pub fn line(
        &self,
        language: LanguageIndex,
        line: LineRef,
        scope: MessageValues<'_>,
    ) -> Formatted<'_> {
        self.text(
            language,
            TextRef::line(&self.game, line, scope.speaker),
            &scope,
        )
    }

    /// Returns the text of a spoken line in `language`, formatted with the values that the
    /// variables had when it was said.
    pub fn said(&self, language: LanguageIndex, said: &Utterance) -> Formatted<'_> {
        self.text(
            language,
            TextRef::said(&self.game, said),
            &said.scope(&self.game),
        )
    }

    /// Adds the pseudo-languages, which disguise the text for testing layout. Call it straight
    /// after opening the project: it does nothing once the catalog is shared.
    pub fn add_pseudo(&mut self) {
        if let Some(catalog) = Arc::get_mut(&mut self.catalog) {
            catalog.add_pseudo();
        }
    }

    /// Returns the file that a player of `language` gets for the image or sound `name`.
    pub fn variant<'a>(&'a self, name: &'a str, language: LanguageIndex) -> &'a str {
        self.variants.choose(name, self.languages(), language)
    }

    /// Whether the image `name` has a variant for any language, which is taken to mean that it has
    /// writing on it.
    pub fn has_variants(&self, name: &str) -> bool {
        self.variants.exist_for(name)
    }
}

/// Returns the error for a script that was stopped because it would never end.
pub fn endless_script_error(game: &Game, script: ScriptId) -> Diagnostic {
    Diagnostic::error(
        "endless-script",
        format!(
            "`{}` never ends, and was stopped",
            game.scripts.name(script)
        ),
    )
    .hint("look for rooms whose `on enter` send the player to each other")
}
