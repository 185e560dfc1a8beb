//! Recording scripts for voice actors, and which recordings are missing, orphaned or out of date.

mod page;
mod stamps;
mod takes;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use foldhash::HashSet;

use self::takes::Take;
use super::exchange::grid::{Column, Grid};
use super::exchange::xlsx;
use crate::assets::{is_sound, write_atomically};
use crate::diagnostic::Result;
use crate::game::CharacterId;
use crate::locale::LanguageIndex;
use crate::project::Project;
use crate::project::voice::{Recordings, Stamp};

pub(super) use stamps::{
    accept_corrections, refuse_conflicts, stamp_files, stamp_recordings, write_stamps,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Recorded,
    Missing,
    /// Made for a text that has changed since, and so not played.
    Outdated,
}

impl Progress {
    fn label(self) -> &'static str {
        match self {
            Self::Recorded => "recorded",
            Self::Missing => "to record",
            Self::Outdated => "text changed: record again",
        }
    }
}

#[derive(Debug, Default)]
pub struct Report {
    /// Each actor's id, page and number of lines.
    pub scripts: Vec<(String, PathBuf, usize)>,
    /// The folder that the recordings go in.
    pub folder: String,
    pub recorded: usize,
    /// The names of recordings, each with its text.
    pub missing: Vec<(String, String)>,
    pub outdated: Vec<(String, String)>,
    /// Files that no line needs.
    pub orphaned: Vec<String>,
    /// Lines that have no text in this language yet, and so are in no script.
    pub untranslated: usize,
}

/// Writes a script for each actor into `out`. With `accepts`, every recording there is counts as
/// right for its present text.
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
    let mut by_actor: BTreeMap<CharacterId, Vec<(&Take, Progress)>> = BTreeMap::new();
    for take in &takes {
        let is_current = recordings
            .stamps
            .get(&take.name)
            .is_some_and(|stamp| take.digest.matches(&stamp.text));
        let progress = match (recordings.files.contains_key(&take.name), is_current) {
            (true, true) => Progress::Recorded,
            (true, false) => Progress::Outdated,
            (false, _) => Progress::Missing,
        };
        match progress {
            Progress::Recorded => report.recorded += 1,
            Progress::Outdated => report.outdated.push((take.name.clone(), take.text.clone())),
            Progress::Missing => {
                // The file that comes will have been read from this script, whatever the text is by then.
                recordings.stamps.insert(
                    take.name.clone(),
                    Stamp {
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
            .push((take, progress));
    }
    let needed: HashSet<String> = takes::names(project);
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

fn sheet<'a>(
    project: &Project,
    language: LanguageIndex,
    takes: &[(&'a Take, Progress)],
) -> Grid<'a> {
    let id = &project.languages()[language].id;
    let columns = vec![
        Column::narrow("file", 24),
        Column::text("cue", id),
        Column::text("line", id),
        Column::narrow("note", 36),
        Column::narrow("where", 24),
        Column::narrow("status", 16),
    ];
    let row = |&(take, progress): &(&'a Take, Progress)| {
        [
            &take.name,
            &take.cue,
            &take.text,
            &take.note,
            &take.place,
            progress.label(),
        ]
        .map(Into::into)
        .to_vec()
    };
    Grid {
        columns,
        rows: takes.iter().map(row).collect(),
    }
}
