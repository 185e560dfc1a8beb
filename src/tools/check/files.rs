//! Checks a game's images, sounds and fonts: that they can be read, that their names work on every
//! system, and that each language has its variants.
//!
//! A *variant* is a file for one language, such as `sign.fr.png` for the *original* `sign.png`.

use foldhash::HashMap;
use rayon::prelude::*;

use crate::app::decode_sound;
use crate::assets::{FONTS, data_name, has_extension, is_sound};
use crate::diagnostic::{Diagnostic, Place, Problems};
use crate::locale::{LanguageIndex, split_variant};
use crate::project::Project;
use crate::script::missing_file;
use crate::ui::decode_image;

/// Returns the problems of the game's files. Each image and sound that the game uses is decoded,
/// and so are its variants.
pub(super) fn check(project: &Project) -> Vec<Diagnostic> {
    let is_used = |name: &&String| {
        let original = split_variant(name).map(|(original, _)| original);
        project.game.files.contains_key(*name)
            || original.is_some_and(|original| project.game.files.contains_key(&original))
    };
    let unreadable = |name: &String| {
        let outcome = match name {
            _ if is_sound(name) => decode_sound(&project.assets, name).map(drop),
            _ if has_extension(name, FONTS) => Ok(()),
            _ => project
                .assets
                .read(name)
                .and_then(|bytes| decode_image(name, &bytes))
                .map(drop),
        };
        outcome
            .err()
            .map_or(Vec::new(), |Problems(problems)| problems)
    };
    let mut found: Vec<Diagnostic> = project
        .files
        .par_iter()
        .filter(is_used)
        .flat_map_iter(unreadable)
        .collect();
    found.extend(missing_fonts(project));
    found.extend(letter_case_problems(project));
    found.extend(variant_problems(project));
    found
}

/// Returns an error for each font that a language declares and the game lacks.
fn missing_fonts(project: &Project) -> Vec<Diagnostic> {
    let languages = project.languages();
    let paths = languages
        .indices()
        .flat_map(|index| &languages[index].fonts);
    let missing = |path: &String| {
        project
            .files
            .binary_search(&data_name(path))
            .is_err()
            .then(|| {
                missing_file(path, &project.files).at(project.catalog.place_in_languages(path))
            })
    };
    paths.filter_map(missing).collect()
}

/// Returns warnings about names that differ only in letter case from another file's, from a folder
/// that the engine reads, or from the original that they seem to be a variant of.
fn letter_case_problems(project: &Project) -> Vec<Diagnostic> {
    let mut by_lowercase: HashMap<String, &str> = HashMap::default();
    let mut found = Vec::new();
    let problem = |name: &str, message: String, hint: String| {
        Diagnostic::warning("letter-case", message)
            .at(Place::file(name))
            .hint(hint)
    };
    for name in project.files.iter() {
        if let Some(other) = by_lowercase.insert(name.to_lowercase(), name) {
            let message = format!(
                "this name differs from `{other}` only in letter case, and Windows and macOS would keep just one"
            );
            found.push(problem(name, message, "rename one of them".to_owned()));
        }
        let folder = name.split('/').nth(1).unwrap_or_default();
        if let Some(meant) = ["scripts", "rooms", "voice"]
            .into_iter()
            .find(|&meant| meant != folder && meant.eq_ignore_ascii_case(folder))
        {
            found.push(problem(
                name,
                format!("the folder `{folder}` is not read"),
                format!("name it `{meant}`"),
            ));
        }
    }
    for (name, (original, _)) in project
        .files
        .iter()
        .filter_map(|name| Some((name, split_variant(name)?)))
    {
        if let Some(real) = by_lowercase
            .get(&original.to_lowercase())
            .filter(|_| project.files.binary_search(&original).is_err())
        {
            let message =
                format!("this is not used as a variant of `{real}`, since its letter case differs");
            found.push(problem(
                name,
                message,
                "write the name and the extension as the original has them".to_owned(),
            ));
        }
    }
    found
}

/// Returns warnings about variants for a language that the game lacks, and about originals that
/// have a variant for some languages but not for others.
fn variant_problems(project: &Project) -> Vec<Diagnostic> {
    let (languages, mut found) = (project.languages(), Vec::new());
    // Each original that has a variant in use, with the name of one such variant.
    let mut translated: Vec<(String, &String)> = Vec::new();
    for (name, (original, id)) in project
        .files
        .iter()
        .filter_map(|name| Some((name, split_variant(name)?)))
    {
        if project.files.binary_search(&original).is_err() || project.game.files.contains_key(name)
        {
            continue;
        }
        if languages
            .indices()
            .any(|index| project.variants.made_for(&original, &languages[index].id) == Some(name))
        {
            translated.push((original, name));
        } else if id.is_known()
            && languages.indices().all(|index| {
                !(id.is_general() && id.is_same_language_and_script(&languages[index].id))
            })
        {
            let hint = match languages.closest(id.as_str()) {
                Some(near) => format!("did you mean `{}`?", languages[near].id),
                None => "add the language under `locales`, or remove the file".to_owned(),
            };
            found.push(
                Diagnostic::warning(
                    "unknown-variant",
                    format!("the game has no language `{id}`, so this file is never used"),
                )
                .at(Place::file(name))
                .hint(hint),
            );
        }
    }
    translated.sort_by(|a, b| a.0.cmp(&b.0));
    translated.dedup_by(|a, b| a.0 == b.0);
    for (original, example) in &translated {
        // Whether the language is `partial` (declared to translate only part of the game), or gets
        // a file of the same language: its own, or that of a fallback that differs only in region.
        let is_served = |&index: &LanguageIndex| {
            let mut related = languages.chain(index).iter().filter(|&&next| {
                languages[next]
                    .id
                    .is_same_language_and_script(&languages[index].id)
            });
            languages[index].partial
                || related.any(|&next| {
                    next == LanguageIndex::BASE
                        || project
                            .variants
                            .made_for(original, &languages[next].id)
                            .is_some()
                })
        };
        for index in languages.targets().filter(|index| !is_served(index)) {
            let (id, (stem, extension)) = (
                &languages[index].id,
                original.rsplit_once('.').unwrap_or_default(),
            );
            let problem = Diagnostic::warning(
                "untranslated-file",
                format!("this has a variant such as `{example}`, but none for {id}"),
            );
            found.push(
                problem
                    .at(Place::file(original))
                    .hint(format!("add {stem}.{id}.{extension}"))
                    .about(id),
            );
        }
    }
    found
}
