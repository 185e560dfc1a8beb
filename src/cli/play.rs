//! `dragoman play`: opens a game and runs it in a window.

use super::args::Play;
use super::locate::open_game_or_default;
use crate::app::{App, Options, UserFolders};
use crate::diagnostic::{Problems, Result};
use crate::locale::system_languages;
use crate::project::Project;
use crate::sdl::{self, Desktop};

/// Plays the game until the player quits.
pub(super) fn run(arguments: Play) -> Result<()> {
    // `left_out` has the problems of installed translations that cannot be used.
    let (assets, left_out) = open_game_or_default(arguments.game.as_deref())?;
    let options = Options {
        language: arguments.lang,
        system_languages: system_languages(),
        skips_title: arguments.new_game,
        room: arguments.room,
        seed: fastrand::u64(..),
        left_out,
        ..Options::default()
    };
    #[cfg(not(feature = "tools"))]
    let sheet = None;
    #[cfg(feature = "tools")]
    let (options, sheet) = match arguments.sheet {
        Some(sheet) => (with_sheet(options, &assets, sheet.clone())?, Some(sheet)),
        None if arguments.translate => (with_translator_mode(options, &assets), None),
        None => (options, None),
    };
    let is_watched = !arguments.no_watch && (sheet.is_some() || assets.is_editable());
    // Connecting to the desktop takes as long as reading most games, so the two run in parallel.
    let (mut project, reader) = (Err(Problems::default()), options.text_reader.as_ref());
    let desktop = rayon::in_place_scope(|tasks| {
        tasks.spawn(|_| project = Project::open_with(assets, reader));
        Desktop::connect()
    });
    let mut app = App::with_project(project?, options, Box::new(UserFolders))?;
    sdl::run(desktop?, &mut app, is_watched.then_some(sheet.as_slice()))
}

/// Returns `options` with translator mode turned on, in which translations are edited inside the
/// running game. A game that is packed in one file then also has its lines listed with their
/// translations, which translator mode needs and ordinary play does not.
#[cfg(feature = "tools")]
fn with_translator_mode(options: Options, assets: &crate::assets::Assets) -> Options {
    let packed = assets.pack().map(|_| assets.clone());
    let reader = |assets| Box::new(move || crate::locale::Catalog::unpacked(&assets)) as _;
    Options {
        translation_writer: Some(crate::tools::correct::store),
        text_reader: packed.map(reader),
        ..options
    }
}

/// Returns `options` with the translations in `sheet`, an exported spreadsheet or PO file, laid
/// over the game's text. If the sheet has just one language, the game starts in it unless `--lang`
/// names another.
#[cfg(feature = "tools")]
fn with_sheet(
    options: Options,
    assets: &crate::assets::Assets,
    sheet: std::path::PathBuf,
) -> Result<Options> {
    use crate::tools::exchange::import::overlay;

    let (_, languages) = overlay(assets, &sheet)?;
    let only = languages
        .first()
        .filter(|_| languages.len() == 1)
        .map(ToString::to_string);
    let assets = assets.clone();
    let reader = Box::new(move || Ok(overlay(&assets, &sheet)?.0));
    Ok(Options {
        language: options.language.or(only),
        text_reader: Some(reader),
        ..options
    })
}
