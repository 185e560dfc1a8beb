//! `dragoman play`.

use super::args::Play;
use super::locate::game_or_demo;
use crate::app::{App, Options, UserFolders};
use crate::diagnostic::Result;
use crate::locale::system_languages;

pub(super) fn run(arguments: Play) -> Result<()> {
    let assets = game_or_demo(arguments.game.as_deref())?;
    let is_watched = !arguments.no_watch && assets.roots().next().is_some();
    let options = Options {
        language: arguments.lang,
        system_languages: system_languages(),
        skips_title: arguments.new_game,
        room: arguments.room,
        seed: fastrand::u64(..),
        revision: None,
    };
    let mut app = App::new(assets, options, Box::new(UserFolders))?;
    crate::sdl::run(&mut app, is_watched.then_some(&[]))
}
