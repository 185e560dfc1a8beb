//! Keeps `recorded.yaml`, which says what text each recording was made for.

use std::path::Path;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use crate::assets::{write_atomically, yaml};
use crate::diagnostic::Result;
use crate::locale::{Digest, LanguageIndex};
use crate::project::Project;
use crate::project::voice::{self, Recordings, Stamp, Stamps};

const HEADING: &str =
    "# Written by dragoman: hashes of each recording and of the text that it was made for.\n";

/// Stamps the recordings that are new or redone, and those whose text `is_accepted`.
pub(super) fn refresh(
    project: &Project,
    recordings: &mut Recordings,
    is_accepted: impl Fn(&str) -> bool + Sync,
) -> Result<()> {
    // By the file and not by the scripts, which may have been edited since the recording was made.
    let entries = project
        .catalog
        .lines()
        .filter(|_| !recordings.files.is_empty());
    let texts: HashMap<&str, &str> = entries
        .map(|entry| (entry.line_id(), entry.text(recordings.language)))
        .collect();
    let stamp = |(name, file): (&String, &String)| {
        // Both a speaker's id and a line's may have `_` in them.
        let text = name
            .match_indices('_')
            .find_map(|(at, _)| texts.get(&name[at + 1..]).filter(|text| !text.is_empty()))?;
        Some(project.assets.read(file).map(|audio| {
            let outdated = recordings
                .stamps
                .get(name)
                .filter(|stamp| stamp.is_outdated(text, &audio) && !is_accepted(text));
            let text =
                outdated.map_or_else(|| Digest::of(text).to_string(), |stamp| stamp.text.clone());
            (
                name.clone(),
                Stamp {
                    text,
                    audio: Some(Digest::of_bytes(&audio).to_string()),
                },
            )
        }))
    };
    let stamped: Vec<(String, Stamp)> = recordings
        .files
        .par_iter()
        .filter_map(stamp)
        .collect::<Result<_>>()?;
    recordings.stamps.extend(stamped);
    Ok(())
}

pub(super) fn store(game_folder: &Path, recordings: &Recordings, before: &Stamps) -> Result<()> {
    if recordings.stamps == *before {
        return Ok(());
    }
    write_stamps(game_folder, &recordings.stamps_file(), &recordings.stamps)
}

pub fn write_stamps(game_folder: &Path, name: &str, stamps: &Stamps) -> Result<()> {
    let text = HEADING.to_owned() + &yaml::to_text(stamps)?;
    write_atomically(&game_folder.join(name), text.as_bytes())
}

/// The name of each `recorded.yaml` of the game.
pub fn stamp_files(project: &Project) -> impl Iterator<Item = &String> {
    let files = project.files.iter();
    files.filter(|name| name.starts_with("data/voice/") && name.ends_with("/recorded.yaml"))
}

/// Fails if a `recorded.yaml` has git's conflict markers.
pub fn refuse_conflicts(project: &Project) -> Result<()> {
    stamp_files(project).try_for_each(|name| project.assets.source(name).map(drop))
}

fn restamp(
    game_folder: &Path,
    project: &Project,
    language: LanguageIndex,
    is_accepted: impl Fn(&str) -> bool + Sync,
) -> Result<()> {
    let mut recordings = Recordings::of(project, language)?;
    let before = recordings.stamps.clone();
    refresh(project, &mut recordings, is_accepted)?;
    store(game_folder, &recordings, &before)
}

/// To be called before a tool changes any text, while it is still the text that was recorded.
pub fn stamp_recordings(game_folder: &Path, project: &Project) -> Result<()> {
    voice::folders(project)
        .into_iter()
        .try_for_each(|(language, _)| restamp(game_folder, project, language, |_| false))
}

/// Keeps the base language's recordings of the lines that now have the `corrected` texts.
pub fn accept_corrections<'a>(
    game_folder: &Path,
    project: &Project,
    corrected: impl Iterator<Item = &'a str>,
) -> Result<()> {
    let corrected: HashSet<&str> = corrected.collect();
    restamp(game_folder, project, LanguageIndex::BASE, |text| {
        corrected.contains(text)
    })
}
