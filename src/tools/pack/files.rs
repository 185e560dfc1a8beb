//! Chooses the images, sounds, recordings and licences that go into a *pack*, the one file that
//! players get. Files that the game never uses are left out.
//!
//! A *language pack* adds one language to a game that is already packed. A *variant* is a file for
//! one language, such as `sign.fr.png` for `sign.png`. A *recording* is the voice audio of one
//! line.

use std::collections::BTreeMap;

use crate::assets::{Assets, Bytes};
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::locale::LanguageIndex;
use crate::project::Project;
use crate::project::voice::{self, Recordings};

/// Returns the names of the files to pack, apart from fonts. Each maps to the id of its language,
/// or to an empty string if it is for all languages. `only` is the language of a language pack,
/// which gets only that language's variants and recordings, and the licences.
pub(super) fn files_to_pack(
    project: &Project,
    only: Option<LanguageIndex>,
) -> Result<BTreeMap<String, String>> {
    let (game, languages) = (&project.game, project.languages());
    let packed_languages = || {
        languages
            .indices()
            .filter(|&index| only.is_none_or(|only| only == index))
    };
    let mut files = BTreeMap::new();
    for name in game.files.keys().filter(|name| !game.fonts.contains(name)) {
        for id in packed_languages().map(|index| &languages[index].id) {
            if let Some(variant) = project.variants.made_for(name, id) {
                files.entry(variant.to_owned()).or_insert(id.to_string());
            }
        }
        if only.is_none() {
            files.insert(name.clone(), String::new());
        }
    }
    for (index, _) in voice::folders(project)
        .into_iter()
        .filter(|(index, _)| packed_languages().any(|one| one == *index))
    {
        // A recording of a text that has changed since is left out, since it would not be played.
        let recordings = Recordings::of(project, index)?;
        let used = game
            .spoken()
            .filter_map(|(line, speaker)| recordings.file_for(project, line, speaker));
        files.extend(used.map(|name| (name.to_owned(), languages[index].id.to_string())));
    }
    // Licences go into every pack, since a font may be shipped only with its licence.
    files.extend(
        project
            .files
            .iter()
            .filter(|name| is_licence(name))
            .map(|name| (name.clone(), String::new())),
    );
    Ok(files)
}

/// Returns whether the file `name` is a licence or a list of credits, judging by its name.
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

/// Reads a file that is to be shipped. A symbolic link to a file outside the game is refused, so
/// that packing someone else's game cannot publish the packer's private files.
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
