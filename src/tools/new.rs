//! Starts a small game that plays at once.

use std::path::Path;

use crate::assets::write_atomically;
use crate::diagnostic::{Diagnostic, Place, Result};

const FILES: [(&str, &str); 3] = [
    ("data/game.yaml", include_str!("starter/data/game.yaml")),
    (
        "data/scripts/main.story",
        include_str!("starter/data/scripts/main.story"),
    ),
    ("locale.yaml", include_str!("starter/locale.yaml")),
];

/// Writes the game into `folder`, which may exist as long as it holds no game.
pub fn create(folder: &Path) -> Result<()> {
    if let Some(taken) = ["locale.yaml", "data"]
        .map(|name| crate::assets::real_path(folder, name))
        .iter()
        .find(|path| path.exists())
    {
        let problem = Diagnostic::error(
            "already-there",
            "this is already there, and is left as it is",
        );
        return Err(problem
            .at(Place::file(taken.display()))
            .hint("name a new folder")
            .into());
    }
    let whole = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
    let name = whole
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let words: Vec<&str> = name
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(8)
        .collect();
    // Two games must never share a folder of saves, whatever their own folders are called.
    let id = format!(
        "org.example.{:.60}_{:04x}",
        if words.is_empty() {
            "game".to_owned()
        } else {
            words.join("_")
        },
        fastrand::u16(..)
    );
    FILES.iter().try_for_each(|(name, text)| {
        write_atomically(&folder.join(name), text.replace("GAME_ID", &id).as_bytes())
    })
}
