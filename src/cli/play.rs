//! `dragoman play`.

use super::args::Play;
use super::locate::game_or_own;
use crate::app::{App, Options, UserFolders};
use crate::diagnostic::{Problems, Result};
use crate::locale::system_languages;
use crate::project::Project;
use crate::sdl::{self, Desktop};

pub(super) fn run(arguments: Play) -> Result<()> {
    let (assets, left_out) = game_or_own(arguments.game.as_deref())?;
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
    let assets = if arguments.sheet.is_some() {
        crate::tools::pack::unpack::with_text(assets)?
    } else {
        assets
    };
    #[cfg(feature = "tools")]
    let (options, sheet) = match arguments.sheet {
        Some(sheet) => (with_sheet(options, &assets, sheet.clone())?, Some(sheet)),
        None if arguments.translate => (
            Options {
                scribe: Some(crate::tools::edit::correct::store),
                ..options
            },
            None,
        ),
        None => (options, None),
    };
    let is_watched = !arguments.no_watch && (sheet.is_some() || assets.is_editable());
    // Reaching the desktop takes as long as reading most games.
    let (mut project, revision) = (Err(Problems::default()), options.revision.as_ref());
    let desktop = rayon::in_place_scope(|tasks| {
        tasks.spawn(|_| project = Project::open_with(assets, revision));
        Desktop::connect()
    });
    let mut app = App::playing(project?, options, Box::new(UserFolders))?;
    sdl::run(desktop?, &mut app, is_watched.then_some(sheet.as_slice()))
}

/// The game starts in the sheet's language if it has just one.
#[cfg(feature = "tools")]
fn with_sheet(
    options: Options,
    assets: &crate::assets::Assets,
    sheet: std::path::PathBuf,
) -> Result<Options> {
    use crate::tools::exchange::import::overlay;

    let (_, languages) = overlay(assets, assets.source(crate::locale::FILE_NAME)?, &sheet)?;
    let only = languages
        .first()
        .filter(|_| languages.len() == 1)
        .map(ToString::to_string);
    let assets = assets.clone();
    let revision = Box::new(move |text| Ok(overlay(&assets, text, &sheet)?.0));
    Ok(Options {
        language: options.language.or(only),
        revision: Some(revision),
        ..options
    })
}
