//! Brings a given text on screen, for translator mode and for screenshots. It tries one arrangement
//! of the interface after another until a frame shows the text.

use super::draw::Window;
use super::page::Page;
use super::painter::ShownText;
use super::region::Press;
use super::state::Ui;
use super::view::{SaveSlot, View};
use crate::game::LineKind;
use crate::project::TextRef;
use crate::sim::Target;

/// One way to set the interface up, in which a text might be shown.
#[derive(Clone, Copy)]
enum Arrangement {
    /// No menu is open. It has the object, character or item whose name is shown, and the page of
    /// the inventory.
    Playing(Option<Target>, usize),
    /// The list of the verbs for this object, character or item is open.
    Verbs(Target),
    /// A menu is open.
    Menu(Page),
}

/// The menus to search, in order.
const PAGES: [Page; 12] = [
    Page::Title,
    Page::Pause,
    Page::Language,
    Page::Settings,
    Page::Save,
    Page::Load,
    Page::History,
    Page::Overwrite(SaveSlot(1)),
    Page::StartOver,
    Page::End,
    Page::NoHint(false),
    Page::NoHint(true),
];

impl Ui {
    /// Arranges the interface so that it shows the text `subject` in the state of `view`: by
    /// focusing `pointed`, or by opening a menu. `pointed` is the thing to point at, if the text is
    /// its name. Returns where the text is, or `None` if nothing shows it.
    pub fn seek(
        &mut self,
        view: &View<'_>,
        window: Window,
        subject: TextRef,
        pointed: Option<Target>,
    ) -> Option<ShownText> {
        let (game, story) = (view.game(), &view.state.story);
        let is_wanted = |shown: &&ShownText| match (shown.subject, subject) {
            (TextRef::Line(one, _), TextRef::Line(other, _)) => {
                game.lines[one].key == game.lines[other].key
            }
            (one, other) => one == other,
        };
        let hint = game
            .hints
            .iter()
            .position(|hint| subject == TextRef::Line(hint.line, None));
        let is_title =
            matches!(subject, TextRef::Line(line, _) if game.lines[line].kind == LineKind::Title);
        let first = hint
            .map(Page::Hint)
            .or(is_title.then_some(Page::Title))
            .map(Arrangement::Menu);
        let pages = if matches!(pointed, Some(Target::Item(_))) {
            story.held.len()
        } else {
            1
        };
        let playing = (0..pages).map(|page| Arrangement::Playing(pointed, page));
        let verbs = story
            .targets(game)
            .into_iter()
            .filter(|_| view.state.is_free())
            .map(Arrangement::Verbs);
        let hints = (0..game.hints.len()).take(1).map(Page::Hint);
        let menus = PAGES.into_iter().chain(hints).map(Arrangement::Menu);
        for arrangement in first.into_iter().chain(playing).chain(menus).chain(verbs) {
            self.arrange(arrangement, window);
            self.paint(view, window);
            let Some(shown) = self.texts.iter().rfind(is_wanted).cloned() else {
                continue;
            };
            // The text may be scrolled out of view in a list.
            let below = self
                .scroll_area
                .filter(|_| shown.rect.h < shown.whole.h - 1.0);
            if below.is_some_and(|scroll_area| {
                self.scroll(shown.whole.y - shown.whole.kept_inside(scroll_area.rect).y)
            }) {
                self.paint(view, window);
            }
            return self.texts.iter().rfind(is_wanted).cloned();
        }
        self.arrange(Arrangement::Playing(None, 0), window);
        None
    }

    /// Closes all that is open, and sets `arrangement` up.
    fn arrange(&mut self, arrangement: Arrangement, window: Window) {
        self.show(None);
        self.scroll_offsets.clear();
        (self.pinned_focus, self.verb_menu) = (None, None);
        match arrangement {
            Arrangement::Playing(pointed, page) => {
                (self.pinned_focus, self.inventory_page) = (pointed.map(Press::Target), page)
            }
            Arrangement::Verbs(target) => self.verb_menu = Some((target, window.size * 0.5)),
            Arrangement::Menu(page) => self.open(page),
        }
        self.focus = self.pinned_focus;
    }
}
