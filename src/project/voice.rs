//! Finds the voice recording of a line, in `data/voice/LANGUAGE/SPEAKER_LINEID.ogg`.
//!
//! Each language's `recorded.yaml` has a *stamp* for each recording, which tells the text that it
//! was made for. A recording whose text has changed since is not played.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Project;
use crate::assets::{is_sound, yaml};
use crate::diagnostic::Result;
use crate::game::{CharacterId, LineRef};
use crate::locale::{Digest, Entry, LanguageId, LanguageIndex};

/// The folder that has a subfolder of recordings for each language.
const FOLDER: &str = "data/voice/";

/// Ties a recording to the text that it says.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RecordingStamp {
    /// The hash of the text that it was made for, or is to be made for.
    pub text: String,
    /// The hash of its file, once there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub audio: Option<String>,
}

/// The contents of a language's `recorded.yaml`: the stamps, by [`recording_name`].
pub type RecordingStamps = BTreeMap<String, RecordingStamp>;

impl RecordingStamp {
    /// Whether the recording with the bytes `audio` was made for something other than `text`. A
    /// file that has changed since it was stamped is assumed to have been recorded again.
    pub fn is_outdated(&self, text: &str, audio: &[u8]) -> bool {
        !Digest::of(text).matches(&self.text)
            && self
                .audio
                .as_ref()
                .is_none_or(|known| Digest::of_bytes(audio).matches(known))
    }
}

/// The recordings of one language.
#[derive(Debug)]
pub struct Recordings {
    pub language: LanguageIndex,
    /// Its folder, such as `data/voice/fr`, which may not exist yet.
    pub folder: String,
    /// The path of each sound file in `folder` or below, by its name without the extension.
    pub files: BTreeMap<String, String>,
    /// The contents of its `recorded.yaml`. Empty if there is no such file.
    pub stamps: RecordingStamps,
}

/// Returns each language that has recordings, with their folder. That is named by the language's
/// exact id, such as `pt_BR`, or else by its id without a region, such as `pt`.
pub fn folders(project: &Project) -> Vec<(LanguageIndex, String)> {
    let mut names: Vec<&str> = project
        .files
        .iter()
        .filter(|file| is_sound(file))
        .filter_map(|file| Some(file.strip_prefix(FOLDER)?.split_once('/')?.0))
        .collect();
    names.dedup();
    let ids: Vec<LanguageId> = names.iter().filter_map(|name| name.parse().ok()).collect();
    let folder = |language: LanguageIndex| {
        let id = &project.languages()[language].id;
        let exact = ids.iter().find(|folder| *folder == id);
        // A folder such as `pt` belongs only to the closest of the game's regional languages, since
        // it was recorded from that one's text.
        let general = || {
            ids.iter().find(|folder| {
                folder.is_general()
                    && project.languages().closest(folder.as_str()) == Some(language)
            })
        };
        Some((language, format!("{FOLDER}{}", exact.or_else(general)?)))
    };
    project.languages().indices().filter_map(folder).collect()
}

/// Returns the file name, with no extension, for the recording of `entry` by the character with the
/// id `speaker`. Returns `None` if the entry has no `line_id` yet.
pub fn recording_name(speaker: &str, entry: &Entry<'_>) -> Option<String> {
    Some(entry.line_id())
        .filter(|id| !id.is_empty())
        .map(|id| name_with_id(speaker, id))
}

/// Returns the [`recording_name`] for the line whose `line_id` is `id`.
fn name_with_id(speaker: &str, id: &str) -> String {
    format!("{speaker}_{id}")
}

impl Recordings {
    /// Lists the recordings of `language`, and reads their stamps. Fails if its `recorded.yaml`
    /// cannot be read.
    pub fn of(project: &Project, language: LanguageIndex) -> Result<Self> {
        let found = folders(project)
            .into_iter()
            .find(|&(known, _)| known == language);
        let folder = found.map_or_else(
            || format!("{FOLDER}{}", project.languages()[language].id),
            |(_, folder)| folder,
        );
        let recording = |file: &String| {
            let path = file.strip_prefix(&folder)?.strip_prefix('/')?;
            let (path, _extension) = path.rsplit_once('.')?;
            let name = path.rsplit('/').next().unwrap_or(path);
            is_sound(file).then(|| (name.to_owned(), file.clone()))
        };
        let files = project.files.iter().filter_map(recording).collect();
        let mut recordings = Self {
            language,
            folder,
            files,
            stamps: RecordingStamps::new(),
        };
        let name = recordings.stamps_file();
        if project.assets.has(&name) {
            recordings.stamps = yaml::parse_typed(&project.assets.source(&name)?)?.0;
        }
        Ok(recordings)
    }

    /// Returns the path of this language's `recorded.yaml`.
    pub fn stamps_file(&self) -> String {
        format!("{}/recorded.yaml", self.folder)
    }

    /// Returns the entry whose text players of this language see when `speaker` says `line`.
    /// Returns `None` if they see no text of this language's own.
    pub fn entry<'p>(
        &self,
        project: &'p Project,
        line: LineRef,
        speaker: CharacterId,
    ) -> Option<Entry<'p>> {
        let mut entries = project
            .game
            .catalog_line(line, Some(speaker))
            .keys()
            .filter_map(|key| project.catalog.find(key));
        entries.find(|entry| entry.status(self.language).is_shown())
    }

    /// Returns the file in which `speaker` says `line`, unless it was made for a text that has
    /// changed since.
    pub fn file_for(&self, project: &Project, line: LineRef, speaker: CharacterId) -> Option<&str> {
        let Some(entry) = self.entry(project, line, speaker) else {
            // A released game's pack gives play only line ids, and has no outdated recordings.
            let mut ids = project
                .game
                .catalog_line(line, Some(speaker))
                .keys()
                .filter_map(|key| project.catalog.packed_id(key));
            return ids
                .find_map(|id| {
                    self.files
                        .get(&name_with_id(project.game.characters.name(speaker), &id))
                })
                .map(String::as_str);
        };
        let name = recording_name(project.game.characters.name(speaker), &entry)?;
        let (file, text) = (self.files.get(&name)?, entry.text(self.language));
        let is_outdated = self.stamps.get(&name).is_some_and(|stamp| {
            !Digest::of(text).matches(&stamp.text)
                && project
                    .assets
                    .read(file)
                    .is_ok_and(|audio| stamp.is_outdated(text, &audio))
        });
        (!is_outdated).then_some(file)
    }
}
