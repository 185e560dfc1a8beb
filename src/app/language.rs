//! Chooses the language that the game is shown in, and has its text loaded.

use super::{App, Options};
use crate::diagnostic::Result;
use crate::locale::{LanguageIndex, Languages};
use crate::ui::Settings;

/// The file that records the system's languages as they were when the game last ran.
const SYSTEM_LANGUAGES_FILE: &str = "system-languages.txt";

/// Returns the language that a launch starts in: the one that `options` name, or else the best
/// match for the player's earlier choice and then the system's languages.
pub fn starting_language(
    languages: &Languages,
    options: &Options,
    settings: &Settings,
) -> Result<LanguageIndex> {
    match &options.language {
        Some(id) => languages.require(id),
        None => {
            let preferred = settings.language.iter().chain(&options.system_languages);
            Ok(languages.negotiate(&preferred.collect::<Vec<_>>()))
        }
    }
}

impl App {
    /// Switches to the language that the player has chosen, and remembers it for later launches
    /// unless it is a pseudo-language (the game's own text in disguise, for testing layout).
    pub(super) fn choose_language(&mut self, index: LanguageIndex) {
        let language = &self.session.project.languages()[index];
        if language.pseudo.is_none() {
            self.session.settings.language = Some(language.id.to_string());
            self.has_unsaved_settings = true;
        }
        self.switch_language(index);
    }

    /// Shows the game in another language, without changing the settings.
    fn switch_language(&mut self, index: LanguageIndex) {
        log::info!("language {}", self.session.project.languages()[index].id);
        self.session.language = index;
        self.ui.restart_line_timers();
        self.load_text_in_use();
    }

    /// Records the system's `languages`, and switches to them if they have changed, in this run or
    /// since the last. That change is the player's latest choice, so it replaces one that they
    /// made earlier in the game's menu.
    pub(super) fn apply_system_languages(&mut self, languages: &[String]) {
        let game = &self.session.project.game.id;
        let current = languages.join("\n").into_bytes();
        let recorded = (self.storage.read(game, SYSTEM_LANGUAGES_FILE)).unwrap_or_default();
        if recorded.as_ref() != Some(&current)
            && let Err(problems) = self.storage.write(game, SYSTEM_LANGUAGES_FILE, &current)
        {
            log::info!("{problems}");
        }
        let has_changed = recorded.is_some_and(|recorded| recorded != current)
            || languages != self.options.system_languages;
        self.options.system_languages = languages.to_vec();
        if has_changed && self.options.language.is_none() {
            self.session.settings.language = None;
            self.has_unsaved_settings = true;
            self.switch_language(self.session.project.languages().negotiate(languages));
        }
    }

    /// Returns the game's language, and the second subtitle language if there is one.
    pub(super) fn languages_in_use(&self) -> Vec<LanguageIndex> {
        let second = self.session.view().second_language();
        [self.session.language].into_iter().chain(second).collect()
    }

    /// Loads the text of the languages in use. A game that is played from a pack (one file, as
    /// shipped) also frees that of the others.
    pub(super) fn load_text_in_use(&mut self) {
        if let Err(problems) = self
            .session
            .project
            .catalog
            .keep_loaded(&self.languages_in_use())
        {
            self.report(None, problems);
        }
    }
}
