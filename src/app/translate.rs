//! What translator mode asks of the running game: going to a line, and storing a translation.

use super::App;
use crate::diagnostic::Result;
use crate::project::{Project, Subject};
use crate::solve::{self, Miss, USUAL_BUDGET};
use crate::ui::{Correction, Notice, Page, Receipt};

/// The game waits for this search, so it is kept to about a second.
const EFFORT: u64 = USUAL_BUDGET / 8;

/// Writes a translation into the game's `locale.yaml`.
pub type Scribe = fn(&Project, &Correction) -> Result<Receipt>;

impl App {
    pub(super) fn go_to(&mut self, subject: Subject) {
        let found = match subject {
            Subject::Line(line, _) => solve::find(&self.session.project.game, line, EFFORT),
            Subject::Engine(_) => Err(Miss::Undecided),
        };
        let pointed = found.as_ref().ok().and_then(|staged| staged.pointed);
        let miss = found.map(|staged| self.begin(staged.state, None)).err();
        // The menus that list saves are among those to look in.
        self.ui.show(Some(Page::Pause));
        self.read_slots_if_shown();
        let shown = (miss != Some(Miss::Never)).then(|| {
            self.ui
                .seek(&self.session.view(), self.window, subject, pointed)
        });
        if shown.flatten().is_none() {
            self.ui.show(None);
            let why = if miss == Some(Miss::Never) {
                "No player can ever see this line"
            } else {
                "No way to show this text was found"
            };
            self.ui.notices.flash(Notice::Literal(why.to_owned()));
        }
    }

    pub(super) fn store(&mut self, correction: &Correction) {
        let Some(scribe) = &self.options.scribe else {
            return;
        };
        let receipt = scribe(&self.session.project, correction)
            .unwrap_or_else(|problems| Receipt::Failed(format!("Not saved: {problems}")));
        if receipt == Receipt::Stored {
            self.reload(true);
        }
        let requests = self.ui.receive(&self.session.view(), receipt);
        requests.into_iter().for_each(|request| self.grant(request));
    }
}
