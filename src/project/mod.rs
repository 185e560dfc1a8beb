//! A game together with its text and files, and what a player reads for each of its lines.

pub mod cast;
mod installed;
pub mod inventory;
pub mod places;
mod subject;
pub mod voice;

use std::sync::Arc;

use crate::assets::Assets;
use crate::diagnostic::{Diagnostic, Problems, Result};
use crate::game::{Game, LineRef, MessageValues, ScriptId};
use crate::locale::{Catalog, Formatted, LanguageIndex, Languages, Variants};
use crate::script;
use crate::sim::Utterance;

pub use subject::{Standing, Subject, checked, fault_in};

/// The name of the pack that a bundle's program plays.
pub const SHIPPED_NAME: &str = "game.dragoman";

/// Reads a game's text in place of the usual way, as `play --sheet` does.
pub type TextReader = Box<dyn Fn() -> Result<Catalog> + Send + Sync>;

#[derive(Clone, Debug)]
pub struct Project {
    pub assets: Assets,
    pub game: Arc<Game>,
    pub catalog: Arc<Catalog>,
    /// The sorted names of the files under `data`.
    pub files: Arc<[String]>,
    pub variants: Arc<Variants>,
    /// Why translations that were added to a packed game are not in use.
    pub left_out: Problems,
}

impl Project {
    /// Compiles the game and reads its text, with the problems of both.
    pub fn open(assets: Assets) -> Result<Self> {
        Self::open_with(assets, None)
    }

    /// [`Self::open`], with the text that `reader` gives if there is one.
    pub fn open_with(assets: Assets, reader: Option<&TextReader>) -> Result<Self> {
        if assets.pack().is_some() && reader.is_none() {
            return Self::installed(assets);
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

    /// [`Self::open`] for the tools, which need every language and the list of entries.
    pub fn read(assets: Assets) -> Result<Self> {
        let whole = assets.clone();
        let reader: TextReader = Box::new(move || Catalog::read(&whole));
        Self::open_with(assets, Some(&reader))
    }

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

    /// A name, label or option, with the values of `scope`.
    pub fn line(
        &self,
        language: LanguageIndex,
        line: LineRef,
        scope: MessageValues<'_>,
    ) -> Formatted<'_> {
        self.text(
            language,
            Subject::line(&self.game, line, scope.speaker),
            &scope,
        )
    }

    pub fn said(&self, language: LanguageIndex, said: &Utterance) -> Formatted<'_> {
        self.text(
            language,
            Subject::said(&self.game, said),
            &said.scope(&self.game),
        )
    }

    /// Offers the pseudo-languages too. It is for a project that has just been opened.
    pub fn add_pseudo(&mut self) {
        Arc::get_mut(&mut self.catalog)
            .into_iter()
            .for_each(Catalog::add_pseudo);
    }

    /// The file that a player of `language` gets for the image or sound `name`.
    pub fn variant<'a>(&'a self, name: &'a str, language: LanguageIndex) -> &'a str {
        self.variants.choose(name, self.languages(), language)
    }

    /// Whether the image `name` differs by language, and so has writing on it.
    pub fn is_lettered(&self, name: &str) -> bool {
        self.variants.exist_for(name)
    }
}

/// Says that `script` was stopped.
pub fn runaway(game: &Game, script: ScriptId) -> Diagnostic {
    Diagnostic::error(
        "endless-script",
        format!(
            "`{}` never ends, and was stopped",
            game.scripts.name(script)
        ),
    )
    .hint("look for rooms whose `on enter` send the player to each other")
}
