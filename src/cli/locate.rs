//! Which game a command is for: the one named, the one that the program ships with, the one here,
//! or the built-in demo.

use std::path::{Path, PathBuf};

use crate::app::UserFolders;
use crate::assets::pack::Pack;
use crate::assets::{Assets, real_path};
use crate::diagnostic::{Diagnostic, Place, Problems, Result};
use crate::project::SHIPPED_NAME;
use crate::{locale, script};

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

/// A player's build has only the game that it ships with.
#[cfg(not(feature = "tools"))]
fn demo() -> Option<Assets> {
    None
}

fn is_game(folder: &Path) -> bool {
    [locale::FILE_NAME, script::MANIFEST]
        .iter()
        .any(|name| real_path(folder, name).exists())
}

fn no_game(path: &Path, message: &str, hint: &str) -> Problems {
    Diagnostic::error("no-game", message)
        .at(Place::file(path.display()))
        .hint(hint)
        .into()
}

/// The game in the folder `named`, or else in the current one or the nearest above it that has one.
pub(super) fn sources(named: Option<&Path>) -> Result<(PathBuf, Assets)> {
    let folder = game_folder(named)?;
    let mut assets = Assets::folder(&folder);
    assets.cache_folder = dirs::cache_dir().map(|cache| cache.join("dragoman/text"));
    Ok((folder, assets))
}

/// The refusal of a command that cannot work on `pack`.
pub(super) fn needs_sources(pack: &Path) -> Problems {
    let hint = "`export`, `import`, `check` and `pack --lang` work without them, as does `sync` of a loose locale.yaml";
    no_game(
        pack,
        "this game is packed, and this command needs its sources",
        hint,
    )
}

fn game_folder(named: Option<&Path>) -> Result<PathBuf> {
    let here = std::env::current_dir().unwrap_or_default();
    if let Some(pack) = pack_at(named.unwrap_or(&here)).filter(|pack| pack.ends_with(SHIPPED_NAME))
    {
        return Err(needs_sources(&pack));
    }
    let found = match named {
        Some(folder) => Some(folder).filter(|folder| is_game(folder)),
        None if is_game(&here) => Some(Path::new(".")),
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
        no_game(
            folder,
            message,
            "name a game's folder, start one with `dragoman new FOLDER`, or see `dragoman --help`",
        )
    })
}

/// The pack at `path`, or the one that the folder at `path` was shipped with.
pub(super) fn pack_at(path: &Path) -> Option<PathBuf> {
    let shipped = (!real_path(path, script::MANIFEST).exists()).then(|| path.join(SHIPPED_NAME));
    [path.to_owned()]
        .into_iter()
        .chain(shipped)
        .find(|path| path.is_file())
}

/// Where a pack's loose translation and language packs go.
pub(super) fn beside(pack: &Path) -> PathBuf {
    pack.parent()
        .filter(|folder| !folder.is_empty())
        .unwrap_or(Path::new("."))
        .to_owned()
}

/// A game, and what was added to it and cannot be read.
pub(super) fn game(named: Option<&Path>) -> Result<(Assets, Problems)> {
    let Some(path) = pack_at(named.unwrap_or(Path::new("."))) else {
        return Ok((sources(named)?.1, Problems::default()));
    };
    let pack = Pack::open(&path)?;
    let folders: Vec<PathBuf> = UserFolders::languages(&pack.about.game)
        .into_iter()
        .chain([beside(&path)])
        .collect();
    Assets::installed(pack, &folders)
}

/// [`game`], but with none named, the one that this program ships with comes first and the demo last.
pub(super) fn game_or_own(named: Option<&Path>) -> Result<(Assets, Problems)> {
    if named.is_some() {
        return game(named);
    }
    let program = std::env::current_exe().unwrap_or_default();
    let places = [
        program.with_file_name(SHIPPED_NAME),
        program.with_file_name("../Resources").join(SHIPPED_NAME),
    ];
    match places.iter().find(|path| path.is_file()) {
        Some(shipped) => game(Some(shipped)),
        None if cfg!(feature = "tools")
            && (game_folder(None).is_ok() || pack_at(Path::new(".")).is_some()) =>
        {
            game(None)
        }
        None => demo()
            .map(|demo| (demo, Problems::default()))
            .ok_or_else(|| {
                no_game(
                    &places[0],
                    "the game's own file is missing",
                    "unpack the whole archive, and keep the program in its folder",
                )
            }),
    }
}
