//! `dragoman new`: writes a small starter game that can be played at once.

use std::path::Path;

use crate::assets::write_atomically;
use crate::diagnostic::{Diagnostic, Place, Result};

/// The name and text of each file of the starter game. `GAME_ID` in a text stands for the new
/// game's id.
const STARTER_FILES: [(&str, &str); 3] = [
    ("data/game.yaml", include_str!("starter/data/game.yaml")),
    (
        "data/scripts/main.story",
        include_str!("starter/data/scripts/main.story"),
    ),
    ("locale.yaml", include_str!("starter/locale.yaml")),
];

/// Writes the starter game into `folder`, which may exist as long as it holds no game.
pub fn create(folder: &Path) -> Result<()> {
    if let Some(existing) = ["locale.yaml", "data"]
        .map(|name| crate::assets::real_path(folder, name))
        .iter()
        .find(|path| path.exists())
    {
        let problem = Diagnostic::error(
            "already-there",
            "this is already there, and is left as it is",
        );
        return Err(problem
            .at(Place::file(existing.display()))
            .hint("name a new folder")
            .into());
    }
    let id = new_game_id(folder);
    STARTER_FILES.iter().try_for_each(|(name, text)| {
        write_atomically(&folder.join(name), text.replace("GAME_ID", &id).as_bytes())
    })
}

/// Makes up a game id from the name of `folder`, such as `org.example.my_game_3fa2`. The id names
/// the folder of saves, so it ends in a random number to keep apart games whose folders have the
/// same name.
fn new_game_id(folder: &Path) -> String {
    let absolute = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
    let name = absolute
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let words: Vec<&str> = name
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(8)
        .collect();
    format!(
        "org.example.{:.60}_{:04x}",
        if words.is_empty() {
            "game".to_owned()
        } else {
            words.join("_")
        },
        fastrand::u16(..)
    )
}
