//! Keeps each language's `recorded.yaml` up to date.
//!
//! That file has a *stamp* for each voice recording: the hashes of its audio and of the text that
//! it was made for. A recording whose text has changed, while its audio has not, is outdated.

use std::path::Path;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use crate::assets::{self, Assets, yaml};
use crate::diagnostic::{Result, Source};
use crate::locale::{Digest, LanguageIndex};
use crate::project::Project;
use crate::project::voice::{self, RecordingStamp, RecordingStamps, Recordings};

/// The comment that a new `recorded.yaml` starts with.
const HEADING: &str =
    "# Written by dragoman: hashes of each recording and of the text that it was made for.\n";

/// Updates the stamps of `recordings`, in memory. A new or redone recording is stamped with its
/// present text. An outdated one keeps its old stamp, unless its present text `is_accepted`.
pub(super) fn refresh(
    project: &Project,
    recordings: &mut Recordings,
    is_accepted: impl Fn(&str) -> bool + Sync,
) -> Result<()> {
    // The texts come from the translation files and not from the scripts, which may have been
    // edited since the recording was made.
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
                RecordingStamp {
                    text,
                    audio: Some(Digest::of_bytes(&audio).to_string()),
                },
            )
        }))
    };
    let stamped: Vec<(String, RecordingStamp)> = recordings
        .files
        .par_iter()
        .filter_map(stamp)
        .collect::<Result<_>>()?;
    recordings.stamps.extend(stamped);
    Ok(())
}

/// Writes the stamps of `recordings`, if they differ from those that it had `before`.
pub(super) fn store(
    game_folder: &Path,
    recordings: &Recordings,
    before: &RecordingStamps,
) -> Result<()> {
    if recordings.stamps == *before {
        return Ok(());
    }
    write_stamps(game_folder, &recordings.stamps_file(), &recordings.stamps)
}

/// Makes the file `name` hold `stamps`. In a file that exists, only the stamps that differ are
/// rewritten, so people's comments stay.
pub fn write_stamps(game_folder: &Path, name: &str, stamps: &RecordingStamps) -> Result<()> {
    let (files, path) = (
        Assets::folder(game_folder),
        assets::real_path(game_folder, name),
    );
    if !files.has(name) {
        let text = HEADING.to_owned() + &yaml::to_text(stamps)?;
        return assets::write_atomically(&path, text.as_bytes());
    }
    let old = files.read(name)?;
    let text = with_stamps(&assets::decode(&files.real_name(name), &old)?, stamps)?;
    assets::write_atomically(&path, &assets::encode_like(&old, &text))
}

/// Returns the text of `source`, which may have git's conflict markers, changed to hold `stamps`.
fn with_stamps(source: &Source, stamps: &RecordingStamps) -> Result<String> {
    let edit = |text: String| {
        let source = Source::new(&source.name, text);
        yaml::edit::apply(&source, |editor| editor.set(&[], stamps))
    };
    if assets::refuse_conflicts(source).is_ok() {
        return edit(source.text.clone());
    }
    let ours = assets::keep_our_side(&source.text);
    edit(ours.clone()).or_else(|_| {
        // Git has merged the other lines into invalid YAML, so only the comments can be kept.
        let lines = ours.split_inclusive('\n');
        edit(
            lines
                .filter_map(|line| Some(&line[line.find('#')?..]))
                .collect(),
        )
    })
}

/// Returns the name of each `recorded.yaml` of the game.
pub fn stamp_files(project: &Project) -> impl Iterator<Item = &String> {
    let files = project.files.iter();
    files.filter(|name| name.starts_with("data/voice/") && name.ends_with("/recorded.yaml"))
}

/// Fails if a `recorded.yaml` has git's conflict markers.
pub fn refuse_conflicts(project: &Project) -> Result<()> {
    stamp_files(project).try_for_each(|name| project.assets.source(name).map(drop))
}

/// Reads, [refreshes](refresh) and stores the stamps of `language`.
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

/// Stamps the new recordings of every language. Call it before a tool changes any text, while that
/// is still the text that was recorded.
pub fn stamp_recordings(game_folder: &Path, project: &Project) -> Result<()> {
    voice::folders(project)
        .into_iter()
        .try_for_each(|(language, _)| restamp(game_folder, project, language, |_| false))
}

/// Keeps recordings in use after an edit that needs no new recording, such as the fix of a typo.
/// Those in the scripts' own language whose lines now have one of the `corrected` texts are stamped
/// with that text.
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
