//! The names of a game's files, and the several spellings that one name can have on disk.
//!
//! A file answers to its name with accents composed (NFC, as people type them) or decomposed (NFD,
//! as macOS may store them), and a `.yaml` file also to `.yml`. The *canonical* name is the one in
//! NFC with `.yaml`, and the *real* name is the one that the file has.

use std::borrow::Cow;
use std::fs;
use std::path::{Path, PathBuf};

use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};

use crate::diagnostic::{Diagnostic, Place, Result};

/// Returns `name` in NFC.
pub(super) fn composed(name: &str) -> Cow<'_, str> {
    ComposingNormalizerBorrowed::new_nfc().normalize(name)
}

/// Returns the one spelling of `name` by which the engine lists and compares it.
pub fn canonical_name(name: &str) -> String {
    let name = composed(name);
    match name.strip_suffix(".yml") {
        Some(stem) => format!("{stem}.yaml"),
        None => name.into_owned(),
    }
}

/// Returns the usual spellings of `name`, starting with `name` itself.
pub(super) fn spellings(name: &str) -> Vec<String> {
    let decomposed = DecomposingNormalizerBorrowed::new_nfd().normalize(name);
    let mut all = Vec::new();
    for form in [name, &composed(name), &decomposed] {
        let other_extension = match form.rsplit_once('.') {
            Some((stem, "yaml")) => Some(format!("{stem}.yml")),
            Some((stem, "yml")) => Some(format!("{stem}.yaml")),
            _ => None,
        };
        for spelling in [form.to_owned()].into_iter().chain(other_extension) {
            if !all.contains(&spelling) {
                all.push(spelling);
            }
        }
    }
    all
}

/// Returns what tells the file at `path` from all others, or `None` if there is none. On macOS two
/// spellings lead to one file, and anywhere a link may.
fn identity(path: &Path) -> Option<impl PartialEq + use<>> {
    cfg_select! {
        unix => {
            use std::os::unix::fs::MetadataExt;
            path.metadata().ok().map(|file| (file.dev(), file.ino()))
        }
        _ => path.canonicalize().ok(),
    }
}

/// Returns the real names of the files and folders right inside `folder` that answer to `part`.
fn matches_in(folder: &Path, part: &str) -> Vec<String> {
    let (mut names, mut seen) = (Vec::new(), Vec::new());
    for spelling in spellings(part) {
        if let Some(file) = identity(&folder.join(&spelling))
            && !seen.contains(&file)
        {
            seen.push(file);
            names.push(spelling);
        }
    }
    // A name may be partly composed. Only reading the folder finds that, which is far slower.
    if names.is_empty() && !part.is_ascii() {
        let wanted = canonical_name(part);
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let all = entries.filter_map(|entry| entry.file_name().into_string().ok());
        names.extend(all.filter(|name| canonical_name(name) == wanted));
    }
    names
}

/// Returns the real names of the files under `root` that answer to `name`. If there is none, it
/// returns the name for a new one, in those of its folders that exist.
fn matches_under(root: &Path, name: &str) -> Vec<String> {
    if name.is_ascii() && !name.ends_with(".yaml") && !name.ends_with(".yml") {
        return vec![name.to_owned()];
    }
    // Each is a real path to the part of `name` reached so far, with a `/` at its end.
    let mut ways = vec![String::new()];
    for part in name.split('/') {
        let go_on = |way: &String| {
            let names = matches_in(&root.join(way), part).into_iter();
            names
                .map(|name| format!("{way}{name}/"))
                .collect::<Vec<_>>()
        };
        let mut longer: Vec<String> = ways.iter().flat_map(go_on).collect();
        if longer.is_empty() {
            longer.push(format!("{}{part}/", ways[0]));
        }
        ways = longer;
    }
    let names = ways.iter().map(|way| way.trim_suffix('/').to_owned());
    names.collect()
}

/// Returns the real name of the file `name` under `root`. It fails if two files answer to it.
pub(super) fn real_name(root: &Path, name: &str) -> Result<String> {
    let mut names = matches_under(root, name).into_iter();
    let first = names.next().unwrap_or_else(|| name.to_owned());
    let Some(second) = names.next() else {
        return Ok(first);
    };
    // Names that differ only in how their accents are stored look the same on screen.
    let describe = |name: &str| match composed(name) == name {
        true => format!("`{name}`"),
        false => format!("`{name}` (with its accents stored apart from their letters, in NFD)"),
    };
    let message = format!(
        "two files answer to one name: {} and {}",
        describe(&first),
        describe(&second)
    );
    Err(Diagnostic::error("duplicate", message)
        .at(Place::file(first))
        .hint("keep one of the two")
        .into())
}

/// Returns the path of the file `name` in the game's `folder`, however its name is spelt there, or
/// else the path at which to create it. Use it in place of `folder.join(name)`.
pub fn real_path(folder: &Path, name: &str) -> PathBuf {
    let names = matches_under(folder, name);
    folder.join(names.first().map_or(name, String::as_str))
}

/// Returns the canonical name of the file that a game refers to as `path`, which is relative to
/// `data/`.
pub fn data_name(path: &str) -> String {
    let parts = path
        .split(['/', '\\'])
        .filter(|part| !matches!(*part, "" | "."));
    let parts: Vec<&str> = std::iter::once("data").chain(parts).collect();
    canonical_name(&parts.join("/"))
}

/// Whether `id` can name a game, and so the folder of its saves.
pub fn is_game_id(id: &str) -> bool {
    id.starts_with(|c: char| c.is_ascii_alphanumeric())
        && id
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || matches!(c, '.' | '_' | '-'))
        && id.len() <= 150
}

/// Whether `name` ends in one of `extensions`, in any letter case.
pub fn has_extension(name: &str, extensions: &[&str]) -> bool {
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    extensions
        .iter()
        .any(|known| known.eq_ignore_ascii_case(extension))
}

/// Whether `name` has the extension of a sound file.
pub fn is_sound(name: &str) -> bool {
    has_extension(name, super::SOUNDS)
}

/// Whether `name` stays inside the game's folder on every platform.
pub fn is_safe_name(name: &str) -> bool {
    name.split('/')
        .all(|part| !matches!(part, "" | "..") && !part.contains(['\\', ':']))
}
