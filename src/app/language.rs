//! Which language the game is in.

use super::{App, Options};
use crate::diagnostic::{Diagnostic, Problems, Result};
use crate::locale::{LanguageIndex, Languages};
use crate::ui::Settings;

/// The system's languages when the game last ran.
const SEEN: &str = "system-languages.txt";

/// The language that a launch starts in.
pub fn starting_language(
    languages: &Languages,
    options: &Options,
    settings: &Settings,
) -> Result<LanguageIndex> {
    match &options.language {
        Some(id) => languages.require(id),
        None => Ok(languages.negotiate(
            &settings
                .language
                .iter()
                .chain(&options.system_languages)
                .collect::<Vec<_>>(),
        )),
    }
}

impl App {
    /// The player has chosen `index`, which is remembered.
    pub(super) fn choose_language(&mut self, index: LanguageIndex) {
        let language = &self.session.project.languages()[index];
        if language.pseudo.is_none() {
            (self.session.settings.language, self.has_new_settings) =
                (Some(language.id.to_string()), true);
        }
        self.switch_to(index);
    }

    fn switch_to(&mut self, index: LanguageIndex) {
        log::info!("language {}", self.session.project.languages()[index].id);
        self.session.language = index;
        self.ui.reread();
        self.keep_text();
    }

    /// Takes up the system's `languages`. If they have changed since the game last heard, that is
    /// the player's latest word, and counts for more than what they once chose in the game.
    pub(super) fn follow_system(&mut self, languages: &[String]) {
        let (id, now) = (
            &self.session.project.game.id,
            languages.join("\n").into_bytes(),
        );
        let seen = self.storage.read(id, SEEN).ok().flatten();
        if seen.as_ref() != Some(&now) {
            _ = self
                .storage
                .write(id, SEEN, &now)
                .inspect_err(|problems| log::info!("{problems}"));
        }
        let has_changed =
            seen.is_some_and(|seen| seen != now) || languages != self.options.system_languages;
        self.options.system_languages = languages.to_vec();
        if has_changed && self.options.language.is_none() {
            (self.session.settings.language, self.has_new_settings) = (None, true);
            self.switch_to(self.session.project.languages().negotiate(languages));
        }
    }

    pub(super) fn languages_in_use(&self) -> Vec<LanguageIndex> {
        let second = self.session.view().second_language();
        [self.session.language].into_iter().chain(second).collect()
    }

    /// Has in memory the text that is in use.
    pub(super) fn keep_text(&mut self) {
        let kept = self.session.project.catalog.keep(&self.languages_in_use());
        self.complain(None, kept.err().unwrap_or_default());
    }

    /// What has been found wrong with the languages' own files since this was last asked. The first
    /// call starts reading those that are not in use.
    pub(super) fn new_text_problems(&mut self) -> Vec<Diagnostic> {
        let catalog = &self.session.project.catalog;
        let Problems(mut all) = catalog.problems();
        match self.text_problems.replace(Problems(all.clone())) {
            Some(Problems(shown)) => all.retain(|problem| !shown.contains(problem)),
            None => catalog.preload(),
        }
        all
    }
}
