//! Which of a game's images, sounds and recordings go into a pack: only those that play uses.

use std::collections::BTreeMap;

use crate::assets::{Assets, Bytes};
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::locale::LanguageIndex;
use crate::project::Project;
use crate::project::voice::{self, Recordings};

/// Each with the id of its language, or with none. With `only`, they are those of that language.
pub(super) fn of(
    project: &Project,
    only: Option<LanguageIndex>,
) -> Result<BTreeMap<String, String>> {
    let (game, languages) = (&project.game, project.languages());
    let chosen = || {
        languages
            .indices()
            .filter(|&index| only.is_none_or(|only| only == index))
    };
    let mut files = BTreeMap::new();
    for name in game.files.keys().filter(|name| !game.fonts.contains(name)) {
        for id in chosen().map(|index| &languages[index].id) {
            project
                .variants
                .own(name, id)
                .into_iter()
                .for_each(|variant| _ = files.entry(variant.to_owned()).or_insert(id.to_string()));
        }
        files.extend(only.is_none().then(|| (name.clone(), String::new())));
    }
    for (index, _) in voice::folders(project)
        .into_iter()
        .filter(|(index, _)| chosen().any(|one| one == *index))
    {
        // A recording of a text that has changed since is left out, as play leaves it out.
        let recordings = Recordings::of(project, index)?;
        let used = game
            .spoken()
            .filter_map(|(line, speaker)| recordings.file_for(project, line, speaker));
        files.extend(used.map(|name| (name.to_owned(), languages[index].id.to_string())));
    }
    // A font's licence travels with it.
    files.extend(
        project
            .files
            .iter()
            .filter(|name| is_licence(name))
            .map(|name| (name.clone(), String::new())),
    );
    Ok(files)
}

pub fn is_licence(name: &str) -> bool {
    let file = name.rsplit('/').next().unwrap_or(name).to_lowercase();
    let is_text =
        !file.contains('.') || crate::assets::has_extension(&file, &["txt", "md", "html"]);
    is_text
        && file.split(|c: char| !c.is_alphabetic()).any(|word| {
            matches!(
                word,
                "license" | "licence" | "copying" | "ofl" | "notice" | "credits"
            )
        })
}

/// A file that is to be shipped. A link to one outside the game is refused, so that packing
/// someone else's game cannot publish anything of the packer's own.
pub fn read(assets: &Assets, name: &str) -> Result<Bytes> {
    if assets.leads_outside(name) {
        let problem =
            Diagnostic::error("outside-game", "this is a link to a file outside the game");
        return Err(problem
            .at(Place::file(name))
            .hint("put a copy of the file in its place")
            .into());
    }
    assets.read(name)
}
