//! The compiler: from `game.yaml`, scripts and room files to a [`Game`], in four passes.
//!
//! 1. [`syntax`] parses each script to a tree, which keeps comments and lines that have errors.
//! 2. `resolve` declares every name, reads the YAML files, and looks up each use of a name.
//! 3. `lower` turns the resolved statements into operations and jumps.
//! 4. `checks` finds the mistakes that only the whole program shows.
//!
//! No pass stops at an error. [`analyze`] returns all that they found, even for a broken game, and
//! [`compile`] returns the game only if it is fit to play.

mod checks;
mod lower;
mod resolve;
mod symbols;
pub mod syntax;

use rayon::prelude::*;

use self::syntax::Tree;
use crate::assets::{Assets, has_extension};
use crate::diagnostic::{Diagnostic, Place, Problems, Result, Source};
use crate::game::Game;

pub use resolve::{Manifest, RoomFile, missing_file};
pub use symbols::{Symbol, Symbols};

/// The file that makes a folder a game.
pub const MANIFEST: &str = "data/game.yaml";

const SCRIPTS: &str = "data/scripts/";
const ROOMS: &str = "data/rooms/";

/// Whether the compiler reads the file `name`.
pub fn is_source(name: &str) -> bool {
    name == MANIFEST || is_script(name) || is_room_file(name)
}

fn is_script(name: &str) -> bool {
    name.starts_with(SCRIPTS) && has_extension(name, &["story"])
}

fn is_room_file(name: &str) -> bool {
    name.starts_with(ROOMS) && has_extension(name, &["yaml", "yml"])
}

/// Whether `assets` has a game, as source files or compiled into a pack. A folder may instead have
/// only translations (`locale.yaml`), which some commands can work on alone.
pub fn is_there(assets: &Assets) -> bool {
    assets.pack().is_some() || assets.has(MANIFEST)
}

/// All that the compiler knows about a game's files, whether or not they have errors.
#[derive(Debug)]
pub struct Analysis {
    /// The game without the statements that have errors. If there are any, it must not be played.
    pub game: Game,
    /// The syntax tree of each of the game's `sources`. That of a YAML file is empty.
    #[cfg_attr(
        not(feature = "internals"),
        allow(dead_code, reason = "for the coming language server")
    )]
    pub trees: Vec<Tree>,
    #[cfg_attr(
        not(feature = "internals"),
        allow(dead_code, reason = "for the coming language server")
    )]
    /// Where each name is declared, and where it is used.
    pub symbols: Symbols,
    /// The mistakes that were found, in the order of the files and their lines.
    pub problems: Problems,
}

/// Runs every pass over the source files in `assets`.
pub fn analyze(assets: &Assets) -> Analysis {
    let files = assets.list("data");
    let (sources, unreadable) = read_sources(assets, &files);
    let parse = |source: &Source| match is_script(&source.name) {
        true => syntax::parse(source),
        false => Default::default(),
    };
    let (trees, syntax_errors): (Vec<Tree>, Vec<Problems>) = sources.par_iter().map(parse).unzip();
    let mut problems = Problems(syntax_errors.into_iter().flat_map(|some| some.0).collect());

    let resolve::Program {
        mut game,
        mut symbols,
        units,
    } = resolve::resolve(assets, &files, &sources, &trees, &mut problems);
    let layouts = lower::lower(&mut game, units, &sources, &trees);
    game.sources = sources;
    checks::check_scripts(&game, &layouts, &mut problems);
    checks::check_messages(&game, &mut symbols, &mut problems);

    // A file that is missing or unreadable would also be blamed for every name that it declares.
    if !unreadable.0.is_empty() {
        problems = unreadable;
    }
    problems.sort();
    Analysis {
        game,
        trees,
        symbols,
        problems,
    }
}

/// Returns the sources among `files` that can be read, and the errors of those that cannot.
fn read_sources(assets: &Assets, files: &[String]) -> (Vec<Source>, Problems) {
    let mut unreadable = Problems::default();
    let names = files.iter().filter(|name| is_source(name));
    let sources = names
        .filter_map(|name| unreadable.absorb(assets.source(name)))
        .collect();
    if !files.iter().any(|name| name == MANIFEST) {
        let problem = Diagnostic::error(
            "missing-file",
            "there is no game here: this file is missing",
        );
        let hint = "name a game's folder, or start one with `dragoman new FOLDER`";
        unreadable = problem.at(Place::file(MANIFEST)).hint(hint).into();
    }
    (sources, unreadable)
}

/// Returns the game in `assets`, compiled or read from its pack, unless it has errors.
pub fn compile(assets: &Assets) -> Result<Game> {
    let (game, problems) = compile_leniently(assets)?;
    problems.into_result(game)
}

/// Like [`compile`], but missing images, sounds and fonts are returned beside the game. Such a game
/// cannot be played, but its text can be worked on.
pub fn compile_leniently(assets: &Assets) -> Result<(Game, Problems)> {
    if let Some(pack) = assets.pack() {
        return Ok((Game::unpack(pack)?, Problems::default()));
    }
    let Analysis { game, problems, .. } = analyze(assets);
    // A missing image is reported at the line that names it. A missing source file has no line.
    let is_missing_art = |problem: &Diagnostic| {
        problem.code == "missing-file"
            && problem
                .place
                .as_ref()
                .is_some_and(|place| place.line.is_some())
    };
    match problems.0.iter().all(is_missing_art) {
        true => Ok((game, problems)),
        false => Err(problems),
    }
}
