//! Finds the game that a command is for: the one named on the command line, the one that the
//! program ships with, the one in the current folder, or the built-in demo.
//!
//! A game is either a folder of *sources* (its scripts, art and `locale.yaml`) or a *pack*, which
//! is all of that compiled into one file. A pack can be given more translations by language packs,
//! and by a *loose* `locale.yaml`, which is one that lies outside it.

use std::path::{Path, PathBuf};

use crate::app::UserFolders;
use crate::assets::pack::Pack;
use crate::assets::{Assets, real_path};
use crate::diagnostic::{Diagnostic, Place, Problems, Result};
use crate::project::BUNDLED_PACK_NAME;
use crate::{locale, script};

/// Returns the demo game, which is built into the program.
#[cfg(feature = "tools")]
fn demo() -> Option<Assets> {
    static DATA: include_dir::Dir<'_> = include_dir::include_dir!("$CARGO_MANIFEST_DIR/data");
    let data = crate::assets::embedded_files(&DATA)
        .into_iter()
        .map(|(name, bytes)| (crate::assets::data_name(&name), bytes));
    Some(Assets::memory(data.chain([(
        locale::FILE_NAME.to_owned(),
        &include_bytes!("../../locale.yaml")[..],
    )])))
}

/// Returns `None`, since a player's build has only the game that it ships with.
#[cfg(not(feature = "tools"))]
fn demo() -> Option<Assets> {
    None
}

/// Returns whether `folder` has a `locale.yaml` or a `data/game.yaml`.
fn is_game_folder(folder: &Path) -> bool {
    [locale::FILE_NAME, script::MANIFEST]
        .iter()
        .any(|name| real_path(folder, name).exists())
}

/// Returns the error for a `path` where no usable game was found.
fn no_game_error(path: &Path, message: &str, hint: &str) -> Problems {
    Diagnostic::error("no-game", message)
        .at(Place::file(path.display()))
        .hint(hint)
        .into()
}

/// Opens a game that is not packed, as [`find_game_folder`] finds it. Returns its folder and its
/// files.
pub(super) fn open_sources(named: Option<&Path>) -> Result<(PathBuf, Assets)> {
    let folder = find_game_folder(named)?;
    let mut assets = Assets::folder(&folder);
    assets.cache_folder = dirs::cache_dir().map(|cache| cache.join("dragoman/text"));
    Ok((folder, assets))
}

/// Returns the error of a command that needs a game's sources, and was given `pack`.
pub(super) fn needs_sources_error(pack: &Path) -> Problems {
    let hint = "`export`, `import`, `check` and `pack --lang` work without them, as does `sync` of a loose locale.yaml";
    no_game_error(
        pack,
        "this game is packed, and this command needs its sources",
        hint,
    )
}

/// Returns the folder `named` if it holds a game's sources. With none named it returns the current
/// folder, or the game whose `data` folder that is inside.
fn find_game_folder(named: Option<&Path>) -> Result<PathBuf> {
    let here = std::env::current_dir().unwrap_or_default();
    if let Some(pack) =
        find_pack(named.unwrap_or(&here)).filter(|pack| pack.ends_with(BUNDLED_PACK_NAME))
    {
        return Err(needs_sources_error(&pack));
    }
    let found = match named {
        Some(folder) => Some(folder).filter(|folder| is_game_folder(folder)),
        None if is_game_folder(&here) => Some(Path::new(".")),
        None => here.ancestors().find(|folder| {
            real_path(folder, script::MANIFEST).exists() && here.starts_with(folder.join("data"))
        }),
    };
    found.map(Path::to_owned).ok_or_else(|| {
        let folder = named.unwrap_or(&here);
        let message = match (folder.is_dir(), folder.exists()) {
            (true, _) => "there is no game here: it has no locale.yaml and no data/game.yaml",
            (false, true) => "this is a file, and this command needs the game's own folder",
            (false, false) => "there is no such folder, and no such command",
        };
        no_game_error(
            folder,
            message,
            "name a game's folder, start one with `dragoman new FOLDER`, or see `dragoman --help`",
        )
    })
}

/// Returns `path` if it is a file, or else the pack in that folder that has the name which
/// `dragoman bundle` gives it. A folder that has the game's sources is not taken for its pack.
pub(super) fn find_pack(path: &Path) -> Option<PathBuf> {
    let shipped =
        (!real_path(path, script::MANIFEST).exists()).then(|| path.join(BUNDLED_PACK_NAME));
    [path.to_owned()]
        .into_iter()
        .chain(shipped)
        .find(|path| path.is_file())
}

/// Returns the folder that holds `pack`, which is where its loose translation and language packs
/// go.
pub(super) fn folder_of_pack(pack: &Path) -> PathBuf {
    pack.parent()
        .filter(|folder| !folder.is_empty())
        .unwrap_or(Path::new("."))
        .to_owned()
}

/// Opens the folder or pack `named`, or the game in the current folder. A pack gets the
/// translations that are installed for it, and the problems returned are of those that cannot be
/// used.
pub(super) fn open_game(named: Option<&Path>) -> Result<(Assets, Problems)> {
    let Some(path) = find_pack(named.unwrap_or(Path::new("."))) else {
        return Ok((open_sources(named)?.1, Problems::default()));
    };
    let pack = Pack::open(&path)?;
    let folders: Vec<PathBuf> = UserFolders::language_pack_folder(&pack.about.game)
        .into_iter()
        .chain([folder_of_pack(&path)])
        .collect();
    Assets::from_pack(pack, &folders)
}

/// Like [`open_game`], but with none named it tries the pack that this program ships with, then the
/// current folder, and then the demo.
pub(super) fn open_game_or_default(named: Option<&Path>) -> Result<(Assets, Problems)> {
    if named.is_some() {
        return open_game(named);
    }
    let program = std::env::current_exe().unwrap_or_default();
    let places = [
        program.with_file_name(BUNDLED_PACK_NAME),
        program
            .with_file_name("../Resources")
            .join(BUNDLED_PACK_NAME),
    ];
    match places.iter().find(|path| path.is_file()) {
        Some(shipped) => open_game(Some(shipped)),
        None if cfg!(feature = "tools")
            && (find_game_folder(None).is_ok() || find_pack(Path::new(".")).is_some()) =>
        {
            open_game(None)
        }
        None => demo()
            .map(|demo| (demo, Problems::default()))
            .ok_or_else(|| {
                no_game_error(
                    &places[0],
                    "the game's own file is missing",
                    "unpack the whole archive, and keep the program in its folder",
                )
            }),
    }
}
