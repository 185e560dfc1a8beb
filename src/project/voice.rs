//! Voice recordings: `data/voice/LANGUAGE/SPEAKER_LINEID.ogg`, and which text each was made for.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Project;
use crate::assets::{is_sound, yaml};
use crate::diagnostic::Result;
use crate::game::{CharacterId, LineRef};
use crate::locale::{Digest, Entry, LanguageId, LanguageIndex};

const FOLDER: &str = "data/voice/";

/// What is known of one recording.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    /// The hash of the text that it was made for, or is to be made for.
    pub text: String,
    /// The hash of its file, once there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub audio: Option<String>,
}

/// A language's `recorded.yaml`, by recording.
pub type Stamps = BTreeMap<String, Stamp>;

impl Stamp {
    /// Whether the file `audio` says something other than `text`. A file that has changed since it
    /// was stamped is taken to have been redone.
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
    pub folder: String,
    /// Each file, by its name without folder and extension.
    pub files: BTreeMap<String, String>,
    pub stamps: Stamps,
}

/// The folder of recordings that each language has, by its exact id or by language alone.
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
        // A general folder belongs to the nearest region, whose text it was recorded from.
        let general = || {
            ids.iter().find(|f| {
                f.is_general() && project.languages().closest(f.as_str()) == Some(language)
            })
        };
        Some((language, format!("{FOLDER}{}", exact.or_else(general)?)))
    };
    project.languages().indices().filter_map(folder).collect()
}

/// The name, with no extension, of the recording of `entry` by `speaker`.
pub fn recording_name(speaker: &str, entry: &Entry<'_>) -> Option<String> {
    Some(entry.line_id())
        .filter(|id| !id.is_empty())
        .map(|id| name_with_id(speaker, id))
}

fn name_with_id(speaker: &str, id: &str) -> String {
    format!("{speaker}_{id}")
}

impl Recordings {
    pub fn of(project: &Project, language: LanguageIndex) -> Result<Self> {
        let found = folders(project)
            .into_iter()
            .find(|&(known, _)| known == language);
        let folder = found.map_or_else(
            || format!("{FOLDER}{}", project.languages()[language].id),
            |(_, folder)| folder,
        );
        let recording = |file: &String| {
            let (path, _) = file
                .strip_prefix(&folder)?
                .strip_prefix('/')?
                .rsplit_once('.')?;
            is_sound(file).then(|| {
                (
                    path.rsplit('/').next().unwrap_or(path).to_owned(),
                    file.clone(),
                )
            })
        };
        let files = project.files.iter().filter_map(recording).collect();
        let mut recordings = Self {
            language,
            folder,
            files,
            stamps: Stamps::new(),
        };
        let name = recordings.stamps_file();
        if project.assets.has(&name) {
            recordings.stamps = yaml::parse_typed(&project.assets.source(&name)?)?.0;
        }
        Ok(recordings)
    }

    pub fn stamps_file(&self) -> String {
        format!("{}/recorded.yaml", self.folder)
    }

    /// The entry whose text in this language `speaker` says for `line`.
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

    /// The file in which `speaker` says `line`, unless it was made for a text that has changed.
    pub fn file_for(&self, project: &Project, line: LineRef, speaker: CharacterId) -> Option<&str> {
        let Some(entry) = self.entry(project, line, speaker) else {
            // A pack holds only the recordings that are right.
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
