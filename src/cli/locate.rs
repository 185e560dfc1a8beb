//! Which game a command is for: the one named, the one here, or the built-in demo.

use std::path::Path;

use include_dir::{Dir, include_dir};

use crate::assets::Assets;
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::{locale, script};

static DATA: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/data");

fn demo() -> Assets {
    let mut files = vec![(
        locale::FILE_NAME.to_owned(),
        &include_bytes!("../../locale.yaml")[..],
    )];
    let mut folders = vec![&DATA];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        let named = |file: &'static include_dir::File<'_>| {
            (
                crate::assets::data_name(&file.path().to_string_lossy()),
                file.contents(),
            )
        };
        files.extend(folder.files().map(named));
    }
    Assets::memory(files)
}

fn is_game(folder: &Path) -> bool {
    [locale::FILE_NAME, script::MANIFEST]
        .iter()
        .any(|name| folder.join(name).exists())
}

/// The folder `named`, or else the current one or the nearest above it that is a game.
pub(super) fn game_folder(named: Option<&Path>) -> Result<std::path::PathBuf> {
    let here = std::env::current_dir().unwrap_or_default();
    let found = match named {
        Some(folder) => Some(folder).filter(|folder| is_game(folder)),
        None if is_game(&here) => Some(Path::new(".")),
        None => here.ancestors().find(|folder| {
            folder.join(script::MANIFEST).exists() && here.starts_with(folder.join("data"))
        }),
    };
    found.map(Path::to_owned).ok_or_else(|| {
        let folder = named.unwrap_or(&here);
        let message = match (folder.is_dir(), folder.exists()) {
            (true, _) => "there is no game here: it has no locale.yaml and no data/game.yaml",
            (false, true) => "this is a file, and a game is a folder",
            (false, false) => "there is no such folder, and no such command",
        };
        let hint =
            "name a game's folder, start one with `dragoman new FOLDER`, or see `dragoman --help`";
        Diagnostic::error("no-game", message)
            .at(Place::file(folder.display()))
            .hint(hint)
            .into()
    })
}

/// [`game_folder`], or the demo if none is named and there is none here.
pub(super) fn game_or_demo(named: Option<&Path>) -> Result<Assets> {
    game_folder(named).map(Assets::folder).or_else(|problems| {
        if named.is_none() {
            Ok(demo())
        } else {
            Err(problems)
        }
    })
}
