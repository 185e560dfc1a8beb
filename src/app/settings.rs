//! Reads and writes the player's settings file.

use super::{App, Storage};
use crate::assets::{decode, yaml};
use crate::diagnostic::Result;
use crate::ui::Settings;

pub(super) const SETTINGS_FILE: &str = "settings.yaml";

/// Reads the player's settings for the game with the id `game`. A value that cannot be read is
/// logged and takes its default, and the others are kept.
pub fn load_settings(storage: &dyn Storage, game: &str) -> Settings {
    let read = || -> Result<serde_json::Map<String, serde_json::Value>> {
        let bytes = storage.read(game, SETTINGS_FILE)?.unwrap_or_default();
        Ok(yaml::parse_typed(&decode(SETTINGS_FILE, &bytes)?)?.0)
    };
    let mut stored = read()
        .inspect_err(|problems| log::warn!("{problems}"))
        .unwrap_or_default();
    stored.retain(|key, value| {
        let alone = serde_json::from_value::<Settings>(serde_json::json!({ key: value }));
        alone
            .inspect_err(|error| log::warn!("{SETTINGS_FILE}: {key}: {error}"))
            .is_ok()
    });
    serde_json::from_value(stored.into()).unwrap_or_default()
}

impl App {
    /// Writes the settings if they have changed. It is called in the frame after a change, so that
    /// a slow disk does not delay showing that change.
    pub(super) fn save_settings(&mut self) {
        if !std::mem::take(&mut self.has_unsaved_settings) {
            return;
        }
        let game = &self.session.project.game.id;
        let written = yaml::to_text(&self.session.settings)
            .and_then(|text| self.storage.write(game, SETTINGS_FILE, text.as_bytes()));
        if let Err(problems) = written {
            self.report(None, problems);
        }
    }
}
