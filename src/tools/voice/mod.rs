//! The `voice` command, which writes a recording script for each voice actor, and reports the
//! recordings that are missing, out of date or no longer needed.
//!
//! A *take* is one line for one actor. A recording's *stamp*, in `recorded.yaml`, has a hash of the
//! text that it was made for. A take's *cue* is the line that is said before it.

mod page;
mod stamps;
mod takes;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use foldhash::HashSet;

use self::takes::Take;
use super::exchange::grid::{Column, OutputSheet};
use super::exchange::xlsx;
use crate::assets::{is_sound, write_atomically};
use crate::diagnostic::Result;
use crate::game::CharacterId;
use crate::locale::LanguageIndex;
use crate::project::Project;
use crate::project::voice::{RecordingStamp, Recordings};

pub(super) use stamps::{
    accept_corrections, refuse_conflicts, stamp_files, stamp_recordings, write_stamps,
};

/// Whether a take has been recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordingStatus {
    Recorded,
    Missing,
    /// The recording was made for a text that has changed since, so it is not played.
    Outdated,
}

impl RecordingStatus {
    /// Returns the words for this status in an actor's script.
    fn label(self) -> &'static str {
        match self {
            Self::Recorded => "recorded",
            Self::Missing => "to record",
            Self::Outdated => "text changed: record again",
        }
    }
}

/// The scripts that `voice` wrote, and the state of one language's recordings.
#[derive(Debug, Default)]
pub struct Report {
    /// For each actor, the character's id, the path of the HTML script, and its number of lines.
    pub scripts: Vec<(String, PathBuf, usize)>,
    /// The folder that the recordings go in.
    pub folder: String,
    /// How many takes have an up-to-date recording.
    pub recorded: usize,
    /// The takes that have no recording, each as its file's name and its text.
    pub missing: Vec<(String, String)>,
    /// The takes whose text has changed since they were recorded, in the same form.
    pub outdated: Vec<(String, String)>,
    /// The files in the folder that no line needs, or that are not sounds.
    pub orphaned: Vec<String>,
    /// How many takes have no usable text in this language yet, and so are in no script.
    pub untranslated: usize,
}

/// Writes each actor's script into `out`, as HTML and XLSX, and updates `recorded.yaml`. With
/// `accepts`, every existing recording counts as right for its line's present text.
pub fn run(
    game_folder: &Path,
    project: &Project,
    language: LanguageIndex,
    out: &Path,
    accepts: bool,
) -> Result<Report> {
    let mut recordings = Recordings::of(project, language)?;
    let (takes, untranslated) = takes::in_story_order(project, &recordings)?;
    let before = recordings.stamps.clone();
    stamps::refresh(project, &mut recordings, |_| accepts)?;

    let mut report = Report {
        folder: recordings.folder.clone(),
        untranslated,
        ..Report::default()
    };
    let mut by_actor: BTreeMap<CharacterId, Vec<(&Take, RecordingStatus)>> = BTreeMap::new();
    for take in &takes {
        let is_current = recordings
            .stamps
            .get(&take.name)
            .is_some_and(|stamp| take.digest.matches(&stamp.text));
        let status = match (recordings.files.contains_key(&take.name), is_current) {
            (true, true) => RecordingStatus::Recorded,
            (true, false) => RecordingStatus::Outdated,
            (false, _) => RecordingStatus::Missing,
        };
        match status {
            RecordingStatus::Recorded => report.recorded += 1,
            RecordingStatus::Outdated => {
                report.outdated.push((take.name.clone(), take.text.clone()))
            }
            RecordingStatus::Missing => {
                // The actor will read from this script, so the text is stamped now. If it changes
                // before the recording arrives, that is then known to be outdated.
                recordings.stamps.insert(
                    take.name.clone(),
                    RecordingStamp {
                        text: take.digest.to_string(),
                        audio: None,
                    },
                );
                report.missing.push((take.name.clone(), take.text.clone()));
            }
        }
        by_actor
            .entry(take.speaker)
            .or_default()
            .push((take, status));
    }
    let needed: HashSet<String> = takes::recording_names(project);
    report.orphaned = recordings
        .files
        .iter()
        .filter(|(name, _)| !needed.contains(*name))
        .map(|(_, file)| file.clone())
        .collect();

    let is_stray = |file: &&String| {
        file.starts_with(&format!("{}/", recordings.folder))
            && !is_sound(file)
            && **file != recordings.stamps_file()
    };
    report.orphaned.extend(
        project
            .files
            .iter()
            .filter(is_stray)
            .map(|file| format!("{file} (not Ogg Vorbis or WAV)")),
    );

    for (actor, takes) in by_actor {
        let id = project.game.characters.name(actor);
        let page = out.join(format!("{id}.html"));
        let (written, workbook) = rayon::join(
            || {
                write_atomically(
                    &page,
                    page::write(project, language, actor, &takes).as_bytes(),
                )
            },
            || xlsx::write(&sheet(project, language, &takes)),
        );
        written?;
        write_atomically(&out.join(format!("{id}.xlsx")), &workbook?)?;
        report.scripts.push((id.to_owned(), page, takes.len()));
    }
    stamps::store(game_folder, &recordings, &before)?;
    Ok(report)
}

/// Lays one actor's takes out as a sheet.
fn sheet<'a>(
    project: &Project,
    language: LanguageIndex,
    takes: &[(&'a Take, RecordingStatus)],
) -> OutputSheet<'a> {
    let id = &project.languages()[language].id;
    let columns = vec![
        Column::reference("file", 24),
        Column::text("cue", id),
        Column::text("line", id),
        Column::reference("note", 36),
        Column::reference("where", 24),
        Column::reference("status", 16),
    ];
    let row = |&(take, status): &(&'a Take, RecordingStatus)| {
        [
            &take.name,
            &take.cue,
            &take.text,
            &take.note,
            &take.place,
            status.label(),
        ]
        .map(Into::into)
        .to_vec()
    };
    OutputSheet {
        columns,
        rows: takes.iter().map(row).collect(),
    }
}
