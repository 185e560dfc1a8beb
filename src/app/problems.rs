//! Shows the problems that come up during play, on screen and in the log.

use super::App;
use crate::diagnostic::{Diagnostic, Problems};
use crate::locale::{EngineText, Rejected};
use crate::project::Project;

/// The most problems of one report that are written to the log.
const MAX_LOGGED: usize = 50;

impl App {
    /// Shows `problems` under `heading` and logs them. Does nothing if there are none.
    pub(super) fn report(&mut self, heading: Option<EngineText>, problems: Problems) {
        if problems.0.is_empty() {
            return;
        }
        for problem in problems.0.iter().take(MAX_LOGGED) {
            log::warn!("{problem}");
        }
        self.ui.notices.report(heading, problems);
    }

    /// Returns why each `rejected` translation is malformed and cannot be shown, leaving out those
    /// that have been explained before. Returns nothing if the game's files cannot be edited, since
    /// a player could do nothing about it.
    pub(super) fn explain_rejected(&mut self, mut rejected: Vec<Rejected>) -> Vec<Diagnostic> {
        rejected.retain(|text| self.reported_translations.insert((text.language, text.key)));
        let Project {
            assets, catalog, ..
        } = &self.session.project;
        if !assets.is_editable() {
            return Vec::new();
        }
        rejected.iter().map(|text| catalog.explain(text)).collect()
    }

    /// Returns the problems found in the languages' PO (gettext) files since the last call. The
    /// first call also starts reading, in the background, the files of the languages that are not
    /// in use.
    pub(super) fn take_new_text_problems(&mut self) -> Vec<Diagnostic> {
        let catalog = &self.session.project.catalog;
        let Problems(mut problems) = catalog.problems();
        match self.shown_text_problems.replace(Problems(problems.clone())) {
            Some(Problems(shown)) => problems.retain(|problem| !shown.contains(problem)),
            None => catalog.preload(),
        }
        problems
    }
}
