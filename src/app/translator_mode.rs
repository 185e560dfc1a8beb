//! What translator mode (`play --translate`), in which translations are edited inside the running
//! game, asks of that game: jumping to where a text is shown, and storing an edited translation.

use super::App;
use super::reload::ReloadTrigger;
use crate::diagnostic::Result;
use crate::project::{Project, TextRef};
use crate::solve::{self, Miss, USUAL_BUDGET};
use crate::ui::{Correction, Notice, Page, WriteOutcome};

/// How much work the solver may do to find a point of the story at which a line is shown. The game
/// waits for it, so it is kept to about a second.
const SEARCH_BUDGET: u64 = USUAL_BUDGET / 8;

/// A function that writes an edited translation into the game's files. The host supplies it,
/// since the code that edits those files is in `tools`, which a player's build leaves out.
pub type TranslationWriter = fn(&Project, &Correction) -> Result<WriteOutcome>;

impl App {
    /// Jumps to a point of the story, or opens a menu, where `subject` is on screen. If there is
    /// none, a notice says why.
    pub(super) fn go_to_text(&mut self, subject: TextRef) {
        let found = match subject {
            TextRef::Line(line, _) => solve::find(&self.session.project.game, line, SEARCH_BUDGET),
            TextRef::Engine(_) => Err(Miss::Undecided),
        };
        // The thing to point at, if the text is its name.
        let pointed = match found {
            Ok(staged) => {
                self.replace_state(staged.state);
                staged.pointed
            }
            Err(Miss::Undecided) => None,
            Err(Miss::Never) => return self.refuse_jump("No player can ever see this line"),
        };
        // The text may be in a menu that lists saves, and those are read only while one is open.
        self.ui.show(Some(Page::Pause));
        self.read_slots_if_shown();
        let view = self.session.view();
        if self.ui.seek(&view, self.window, subject, pointed).is_none() {
            self.refuse_jump("No way to show this text was found");
        }
    }

    /// Closes the menus, and tells the translator why the text cannot be shown.
    fn refuse_jump(&mut self, reason: &str) {
        self.ui.show(None);
        self.ui.notices.flash(Notice::Literal(reason.to_owned()));
    }

    /// Writes `correction` to the game's files, reloads them, and tells the in-game editor how it
    /// went.
    pub(super) fn store_translation(&mut self, correction: &Correction) {
        let Some(write) = &self.options.translation_writer else {
            return;
        };
        let outcome = write(&self.session.project, correction)
            .unwrap_or_else(|problems| WriteOutcome::Failed(format!("Not saved: {problems}")));
        if outcome == WriteOutcome::Stored {
            self.reload(ReloadTrigger::User);
        }
        for request in self.ui.handle_write_outcome(&self.session.view(), outcome) {
            self.handle_request(request);
        }
    }
}
