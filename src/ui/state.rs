//! [`Ui`]: what the interface remembers between frames, and the simple ways to read and change it.
//!
//! Its other methods are in `input_handling`, `press`, `focus`, `timing`, `frame` and `seek`.
//!
//! A *region* is an area of the frame that can be pressed, and its `Press` says what pressing it
//! means. A *target* is an object, character or item that the player can act on. Translator mode
//! lets a translator edit the game's texts while playing.

use std::time::Duration;

use foldhash::HashMap;

use super::images::ImageCache;
use super::notice::Notices;
use super::page::Page;
use super::painter::ShownText;
use super::region::{HitRegion, Press, ScrollArea, ScrollId};
use super::render_cache::RenderCache;
use super::request::{Request, WriteOutcome};
use super::touch::Touch;
use super::translator_mode::{PanelContext, TranslatorMode};
use super::view::View;
use crate::diagnostic::Problems;
use crate::game::{ItemId, RoomId};
use crate::geometry::{Point, Rect};
use crate::locale::{LanguageIndex, LineKey};
use crate::project::Project;
use crate::sim::Target;
use crate::text::{Fonts, SystemFonts};

/// The kind of input that the player used last. It decides how the focus is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Device {
    Mouse,
    /// The keyboard or a gamepad.
    #[default]
    Keys,
    Touch,
}

/// Times one spoken line that is on screen.
pub(super) struct LineTimer {
    /// The serial number that identifies this saying of the line.
    pub serial: u64,
    /// How long it has been on screen, not counting pauses.
    pub shown_for: Duration,
}

/// The interface of one running game. It holds what is not part of the game's state: the open
/// menus, the focus, scroll positions and caches.
pub struct Ui {
    /// The fonts, images and laid-out texts that are reused from frame to frame.
    pub(super) cache: RenderCache,
    /// The open menus, the topmost last. Each has the focus to restore when it closes.
    pub(super) pages: Vec<(Page, Option<Press>)>,
    /// The messages that are drawn over everything else.
    pub notices: Notices,
    pub(super) device: Device,
    /// Where the mouse or the finger was last. `None` when it is outside the window.
    pub(super) pointer: Option<Point>,
    /// The finger that is on the screen, if any.
    pub(super) touch: Option<Touch>,
    /// The region that is highlighted, and that the confirm key presses.
    pub(super) focus: Option<Press>,
    /// The item that the player has taken from the inventory to use on something.
    pub(super) held_item: Option<ItemId>,
    /// The target whose list of verbs is open, and the point that the list is centred on.
    pub(super) verb_menu: Option<(Target, Point)>,
    /// The page of the inventory that is shown, modulo the number of pages.
    pub(super) inventory_page: usize,
    /// A timer for each spoken line on screen.
    pub(super) line_timers: Vec<LineTimer>,
    /// Whether the author's debugging overlay is on.
    pub(super) shows_overlay: bool,
    /// `None` unless translator mode is on.
    pub(super) translator_mode: Option<TranslatorMode>,
    /// A focus that overrides the mouse and keys, to keep a name on screen for a translator.
    pub(super) pinned_focus: Option<Press>,
    /// Whether the system's fonts may be used. It is kept for when the fonts are reloaded.
    system_fonts: SystemFonts,
    /// How far down each scrollable area is scrolled, in pixels.
    pub(super) scroll_offsets: HashMap<ScrollId, f32>,
    /// The regions that can be pressed in the last frame, from back to front.
    pub(super) regions: Vec<HitRegion>,
    /// The game's texts in the last frame.
    pub(super) texts: Vec<ShownText>,
    /// The area that the wheel and keys scroll in the last frame.
    pub(super) scroll_area: Option<ScrollArea>,
    /// Whether the last frame showed an animation.
    pub(super) is_animated: bool,
    /// The part of the window that the scene filled in the last frame.
    pub(super) screen: Rect,
    /// The room, language and menu of the last frame. A change releases unused images.
    pub(super) last_view: Option<(RoomId, LanguageIndex, Option<Page>)>,
}

/// Loads the fonts that the game names for its languages.
fn load_fonts(project: &Project, system: SystemFonts) -> Fonts {
    Fonts::new(
        &project.assets,
        &project.game.fonts,
        project.languages(),
        system,
    )
}

impl Ui {
    /// Creates an interface that uses the system's fonts for letters that the game's fonts lack.
    pub fn new(project: &Project) -> Self {
        Self::with_fonts(project, SystemFonts::WhenNeeded)
    }

    /// Creates an interface that uses the system's fonts only if `system_fonts` allows it.
    pub fn with_fonts(project: &Project, system_fonts: SystemFonts) -> Self {
        Self {
            translator_mode: None,
            pinned_focus: None,
            system_fonts,
            texts: Vec::new(),
            cache: RenderCache::new(load_fonts(project, system_fonts), ImageCache::default()),
            pages: Vec::new(),
            notices: Notices::default(),
            device: Device::default(),
            pointer: None,
            touch: None,
            focus: None,
            held_item: None,
            verb_menu: None,
            inventory_page: 0,
            line_timers: Vec::new(),
            shows_overlay: false,
            scroll_offsets: HashMap::default(),
            regions: Vec::new(),
            scroll_area: None,
            is_animated: false,
            screen: Rect::default(),
            last_view: None,
        }
    }

    /// Assumes a touch screen, so that buttons are large enough even before the first touch.
    pub fn expect_touch(&mut self) {
        self.device = Device::Touch;
    }

    /// Turns translator mode on.
    pub fn enable_translator_mode(&mut self) {
        self.translator_mode = Some(TranslatorMode::default());
    }

    /// Runs `work` on translator mode. Returns `None` if that mode is off.
    pub(super) fn with_translator_mode<T>(
        &mut self,
        view: &View<'_>,
        work: impl FnOnce(&mut TranslatorMode, &mut PanelContext<'_>) -> T,
    ) -> Option<T> {
        let mut context = PanelContext {
            view,
            typesetter: &mut self.cache.typesetter,
            notices: &mut self.notices,
        };
        Some(work(self.translator_mode.as_mut()?, &mut context))
    }

    /// Tells translator mode the outcome of a [`Request::StoreTranslation`].
    pub fn handle_write_outcome(&mut self, view: &View<'_>, outcome: WriteOutcome) -> Vec<Request> {
        self.with_translator_mode(view, |mode, context| {
            mode.handle_write_outcome(context, outcome)
        })
        .unwrap_or_default()
    }

    /// Returns the key of the line that a translator is editing and its unsaved text, for
    /// [`View::draft`].
    pub fn draft(&self) -> Option<(LineKey, String)> {
        self.translator_mode.as_ref()?.draft()
    }

    /// Returns where the caret is in the window, if text is being typed.
    pub fn caret(&self) -> Option<Rect> {
        self.translator_mode.as_ref()?.field.map(|(_, caret)| caret)
    }

    /// Whether translator mode has paused the game, for a panel or to keep a line on screen.
    pub fn is_paused_by_translator(&self) -> bool {
        self.translator_mode
            .as_ref()
            .is_some_and(|mode| mode.is_frozen || mode.is_open())
    }

    /// Whether a menu or translator mode has paused the game.
    pub fn is_paused(&self) -> bool {
        self.page().is_some() || self.is_paused_by_translator()
    }

    /// Returns the game's texts that the last frame drew.
    pub fn texts(&self) -> &[ShownText] {
        &self.texts
    }

    /// Drops everything that refers to a line or hint by its index. Call it after the scripts have
    /// changed, since the indices then mean other lines.
    pub fn forget_lines(&mut self) {
        if let Some(mode) = &mut self.translator_mode {
            mode.forget_lines();
        }
        self.pages
            .retain(|(page, _)| !matches!(page, Page::Hint(_)));
    }

    /// Picks up changed text, images and fonts after a reload.
    pub fn refresh(&mut self, project: &Project) {
        if let Some(mode) = &mut self.translator_mode {
            mode.invalidate_index();
        }
        self.forget_frame();
        self.cache.images.refresh(&project.assets);
        if !self
            .cache
            .typesetter
            .fonts
            .is_current(&project.game.fonts, project.languages())
        {
            self.cache = RenderCache::new(
                load_fonts(project, self.system_fonts),
                std::mem::take(&mut self.cache.images),
            );
        }
    }

    /// Drops everything that refers to an item, target or spoken line. Call it after the game or
    /// its state has been replaced.
    pub fn forget_play(&mut self) {
        (
            self.held_item,
            self.verb_menu,
            self.pinned_focus,
            self.inventory_page,
        ) = (None, None, None, 0);
        if self.page().is_none() {
            self.focus = None;
        }
        self.forget_frame();
    }

    /// Drops the last frame's regions and the finger on them, so that none can be pressed. It also
    /// restarts the reading time of the lines on screen.
    fn forget_frame(&mut self) {
        (self.regions, self.touch) = (Vec::new(), None);
        self.restart_line_timers();
    }

    /// Restarts the reading time of the lines on screen. Call it when their text has changed.
    pub fn restart_line_timers(&mut self) {
        self.line_timers.clear();
        self.scroll_offsets
            .retain(|id, _| !matches!(id, ScrollId::Speech(_)));
    }

    /// Returns the problems with images and fonts that were found since the last call.
    pub fn take_problems(&mut self) -> Problems {
        let mut problems = std::mem::take(&mut self.cache.images.problems);
        problems
            .0
            .append(&mut self.cache.typesetter.fonts.problems.0);
        problems
    }

    /// Returns the topmost menu. The game is paused while there is one.
    pub fn page(&self) -> Option<Page> {
        self.pages.last().map(|&(page, _)| page)
    }

    /// Whether `page` is open, on top or under another menu.
    pub fn has_page(&self, page: Page) -> bool {
        self.pages.iter().any(|&(open, _)| open == page)
    }

    /// Closes every menu, and opens `page` if there is one.
    pub fn show(&mut self, page: Option<Page>) {
        (self.pages, self.focus) = (Vec::new(), None);
        if let Some(page) = page {
            self.open(page);
        }
    }

    /// Opens `page` over the menus that are open. The history starts scrolled to its end.
    pub(super) fn open(&mut self, page: Page) {
        self.pages.push((page, self.focus.take()));
        self.verb_menu = None;
        self.scroll_offsets.insert(
            ScrollId::Page(page),
            if page == Page::History { f32::MAX } else { 0.0 },
        );
    }

    /// Returns a point where a click would do `press` in the last frame. For automated play.
    ///
    /// It tries a grid of points, since the middle of a region may be transparent or covered.
    pub fn find(&self, press: Press) -> Option<Point> {
        let rect = self
            .regions
            .iter()
            .rfind(|region| region.press == press)
            .map(|r| r.rect.intersection(r.clip))?;
        let shares = [0.5, 0.3, 0.7, 0.1, 0.9];
        let points = shares
            .into_iter()
            .flat_map(|y| shares.map(|x| rect.origin() + Point::new(rect.w * x, rect.h * y)));
        points
            .into_iter()
            .find(|&point| self.press_at(point) == Some(press))
    }

    /// Returns the region that the keys have selected, or that the pointer is over.
    pub fn focus(&self) -> Option<Press> {
        self.focus
    }

    /// Returns the press of the frontmost region at `point` in the last frame.
    pub(super) fn press_at(&self, point: Point) -> Option<Press> {
        self.regions
            .iter()
            .rfind(|region| region.contains(point))
            .map(|region| region.press)
    }

    /// Whether the last frame showed something that moves by itself.
    pub fn is_animated(&self) -> bool {
        self.is_animated
    }

    /// Scrolls the last frame's scroll area down by `by` pixels. Returns whether it moved.
    pub(super) fn scroll(&mut self, by: f32) -> bool {
        let Some(scroll_area) = self.scroll_area else {
            return false;
        };
        let offset = self.scroll_offsets.entry(scroll_area.id).or_default();
        let before = std::mem::replace(offset, (*offset + by).clamp(0.0, scroll_area.max_offset));
        before != *offset
    }

    /// Whether the last frame has a region for `press`.
    pub(super) fn has_region(&self, press: Press) -> bool {
        self.regions.iter().any(|region| region.press == press)
    }
}
