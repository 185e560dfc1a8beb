//! Resolves merge conflicts in `recorded.yaml`. That file has a *stamp* for each voice recording of
//! a language: hashes of the audio and of the text that it was recorded for.

use std::collections::BTreeSet;

use super::sides::Sides;
use crate::assets::{decode, yaml::parse_typed};
use crate::diagnostic::{Result, Source};
use crate::locale::Digest;
use crate::project::Project;
use crate::project::voice::{RecordingStamp, RecordingStamps};
use crate::tools::edit::WriteLock;
use crate::tools::voice;

/// Resolves and writes each `recorded.yaml` that has conflicts, and returns the names of those.
///
/// A stamp that only one side has, or has changed, is taken. If both have changed it, ours is kept
/// if it matches the audio file that is there now, and theirs otherwise.
pub fn recordings(lock: &WriteLock, project: &Project) -> Result<Vec<String>> {
    let mut resolved = Vec::new();
    for name in voice::stamp_files(project).filter(|name| project.assets.source(name).is_err()) {
        let source = decode(name, &project.assets.read(name)?)?;
        let sides = Sides::of(&source, &lock.folder)?;
        let parse = |text: &str| {
            parse_typed::<RecordingStamps>(&Source::new(name, text)).map(|(stamps, _)| stamps)
        };
        let [ours, theirs] = sides.committed.as_ref().unwrap_or(&sides.working);
        let (ours, theirs) = (parse(ours)?, parse(theirs)?);
        let ancestor = sides.ancestor.as_deref().map(parse).transpose()?;
        let folder = &name[..name.rfind('/').map_or(0, |slash| slash + 1)];
        let matches_audio = |recording: &str, stamp: &RecordingStamp| {
            let mut files = project
                .files
                .iter()
                .filter(|file| file.starts_with(folder) && file.contains(recording));
            files.any(|file| {
                project
                    .assets
                    .read(file)
                    .is_ok_and(|audio| stamp.audio == Some(Digest::of_bytes(&audio).to_string()))
            })
        };
        let names: BTreeSet<&String> = ours.keys().chain(theirs.keys()).collect();
        let merged = names.into_iter().filter_map(|recording| {
            let old = ancestor.as_ref().and_then(|stamps| stamps.get(recording));
            let stamp = match (ours.get(recording), theirs.get(recording)) {
                (Some(ours), Some(theirs)) if ours != theirs && Some(theirs) != old => {
                    let is_theirs = Some(ours) == old || !matches_audio(recording, ours);
                    if is_theirs { theirs } else { ours }
                }
                (ours, theirs) => ours.or(theirs)?,
            };
            Some((recording.clone(), stamp.clone()))
        });
        voice::write_stamps(&lock.folder, name, &merged.collect())?;
        resolved.push(name.clone());
    }
    Ok(resolved)
}
