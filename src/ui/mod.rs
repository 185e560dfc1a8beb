//! Input to requests, and state to a draw list.
//!
//! Every frame asks the catalog for its text afresh, and caches by that text. So switching
//! language, reloading and loading a save need no code of their own here.

mod cache;
mod draw;
pub mod fit;
mod hud;
mod images;
mod input;
mod menu;
mod notice;
mod overlay;
mod painter;
mod press;
mod region;
mod rows;
mod scene;
mod seek;
mod settings;
mod shapes;
mod speech;
mod translator_mode;
mod view;

use std::time::Duration;

use foldhash::HashMap;

use self::fit::{Sizes, unit_of};
use self::input::Touch;
use self::notice::Notices;
use self::painter::{Painter, RenderCache};
use self::region::{HitRegion, ScrollArea, ScrollId};
use self::speech::LineTimer;
use self::translator_mode::{PanelContext, TranslatorMode};
use crate::color::Color;
use crate::diagnostic::Problems;
use crate::game::{ItemId, RoomId};
use crate::geometry::{Point, Rect};
use crate::locale::{LanguageIndex, LineKey};
use crate::project::{Project, Subject};
use crate::sim::{Command, Facts, Target};
use crate::text::{Fonts, SystemFonts};

pub use draw::{Draw, Picture};
pub use images::decode_image;
pub use input::{Input, Key, Phase};
pub use menu::Page;
pub use notice::Notice;
pub use painter::Shown;
pub use region::Press;
pub use settings::{Setting, Settings, TextSpeed};
pub use translator_mode::{Correction, Receipt};
pub use view::{Slot, SlotState, View};

/// Something that the interface asks the running game to do. The interface itself changes neither
/// the game's state nor any file.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Passes a command to the simulation.
    Play(Command),
    /// Switches the language of the text.
    Language(LanguageIndex),
    /// Replaces the player's settings.
    Settings(Box<Settings>),
    NewGame,
    /// Loads the latest save.
    Continue,
    Save(Slot),
    Load(Slot),
    /// Returns to the title screen.
    ToTitle,
    Quit,
    /// Reads the game's files again.
    Reload,
    /// Puts text on the clipboard.
    Copy(String),
    /// Asks the solver what the player should do next.
    Hint,
    /// Jumps to a state of the game in which this text is shown, for a translator.
    GoTo(Subject),
    /// Writes a translation. The answer comes through [`Ui::receive`](super::Ui::receive).
    Store(Box<Correction>),
}

/// The size and pixel density of the surface that is drawn on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    /// In physical pixels.
    pub size: Point,
    /// Physical pixels to each logical pixel of the system: 2 or 3 on a phone.
    pub density: f32,
}

/// The kind of input that the player used last. It decides how the focus is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Device {
    Mouse,
    /// The keyboard or a gamepad.
    #[default]
    Keys,
    Touch,
}

/// The interface of one running game. It holds what is not part of the game's state: the open
/// menus, the focus, scroll positions and caches.
pub struct Ui {
    cache: RenderCache,
    /// The open menus, the topmost last. Each has the focus to restore when it closes.
    pages: Vec<(Page, Option<Press>)>,
    /// The messages that are drawn over everything else.
    pub notices: Notices,
    device: Device,
    /// Where the mouse or the finger was last. `None` when it is outside the window.
    pointer: Option<Point>,
    /// The finger that is on the screen, if any.
    touch: Option<Touch>,
    /// The region that is highlighted, and that the confirm key presses.
    focus: Option<Press>,
    /// The item that the player has taken from the inventory to use on something.
    held_item: Option<ItemId>,
    /// The target whose list of verbs is open, and the point that the list is centred on.
    verb_menu: Option<(Target, Point)>,
    /// The page of the inventory that is shown, modulo the number of pages.
    inventory_page: usize,
    /// A timer for each spoken line on screen.
    line_timers: Vec<LineTimer>,
    /// Whether the author's debugging overlay is on.
    shows_overlay: bool,
    /// `None` unless translator mode is on.
    translator_mode: Option<TranslatorMode>,
    /// A focus that overrides the mouse and keys, to keep a name on screen for a translator.
    pinned_focus: Option<Press>,
    /// Whether the system's fonts may be used. It is kept for when the fonts are reloaded.
    system_fonts: SystemFonts,
    /// How far down each scrollable area is scrolled, in pixels.
    scroll_offsets: HashMap<ScrollId, f32>,
    /// The regions that can be pressed in the last frame, from back to front.
    regions: Vec<HitRegion>,
    /// The game's texts in the last frame.
    texts: Vec<Shown>,
    /// The area that the wheel and keys scroll in the last frame.
    scroll_area: Option<ScrollArea>,
    /// Whether the last frame showed an animation.
    is_animated: bool,
    /// The part of the window that the scene filled in the last frame.
    screen: Rect,
    /// The room, language and menu of the last frame. A change releases unused images.
    last_view: Option<(RoomId, LanguageIndex, Option<Page>)>,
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
            cache: RenderCache::new(
                load_fonts(project, system_fonts),
                images::ImageCache::default(),
            ),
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
    pub fn open_desk(&mut self) {
        self.translator_mode = Some(TranslatorMode::default());
    }

    /// Runs `work` on translator mode. Returns `None` if that mode is off.
    fn with_translator_mode<T>(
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

    /// Tells translator mode the outcome of a [`Request::Store`].
    pub fn receive(&mut self, view: &View<'_>, receipt: Receipt) -> Vec<Request> {
        self.with_translator_mode(view, |mode, context| mode.receive(context, receipt))
            .unwrap_or_default()
    }

    /// Returns the entry that a translator is editing and its unsaved text, for [`View::draft`].
    pub fn draft(&self) -> Option<(LineKey, String)> {
        self.translator_mode.as_ref()?.draft()
    }

    /// Returns where the caret is in the window, if text is being typed.
    pub fn caret(&self) -> Option<Rect> {
        self.translator_mode.as_ref()?.field.map(|(_, caret)| caret)
    }

    /// Whether translator mode has paused the game, for a panel or to keep a line on screen.
    pub fn is_held(&self) -> bool {
        self.translator_mode
            .as_ref()
            .is_some_and(|mode| mode.is_frozen || mode.is_open())
    }

    /// Whether a menu or translator mode has paused the game.
    pub fn is_paused(&self) -> bool {
        self.page().is_some() || self.is_held()
    }

    /// Returns the game's texts that the last frame drew.
    pub fn texts(&self) -> &[Shown] {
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

    /// Drops the last frame's regions and the finger on them, so that none can be pressed.
    fn forget_frame(&mut self) {
        (self.regions, self.touch) = (Vec::new(), None);
        self.reread();
    }

    /// Restarts the reading time of the lines on screen. Call it when their text has changed.
    pub fn reread(&mut self) {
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
    fn open(&mut self, page: Page) {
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
    fn press_at(&self, point: Point) -> Option<Press> {
        self.regions
            .iter()
            .rfind(|region| region.contains(point))
            .map(|region| region.press)
    }

    /// Lets `elapsed` pass for notices, long presses and the reading time of spoken lines.
    pub fn advance(&mut self, view: &View<'_>, elapsed: Duration) -> Vec<Request> {
        self.notices.advance(elapsed);
        let mut requests = self.advance_long_press(view, elapsed);
        requests.extend(self.advance_line_timers(view, elapsed));
        requests
    }

    /// Whether the last frame showed something that moves by itself.
    pub fn is_animated(&self) -> bool {
        self.is_animated
    }

    /// Returns how soon [`Self::advance`] will have something to do, so that the host can sleep.
    pub fn next_change(&self, view: &View<'_>) -> Option<Duration> {
        let touch = self.touch.as_ref().and_then(Touch::time_to_long_press);
        [
            self.notices.next_change(),
            touch,
            self.next_line_timer_change(view),
        ]
        .into_iter()
        .flatten()
        .min()
    }

    /// Returns the draw list for one frame. It remembers the frame's regions (the areas that can be
    /// pressed) for the input that follows.
    pub fn draw(&mut self, view: &View<'_>, window: Window) -> Vec<Draw> {
        let mut draws = self.paint(view, window);
        // The focus depends on the frame's regions. If it has moved, paint again to highlight it.
        let focus = self.resolve_focus(view);
        if std::mem::replace(&mut self.focus, focus) != focus {
            draws = self.paint(view, window);
        }
        let current_view = Some((view.state.story.view(), view.language, self.page()));
        self.cache
            .end_frame(std::mem::replace(&mut self.last_view, current_view) != current_view);
        draws
    }

    /// Paints the scene, the HUD or a menu, translator mode and notices, with the present focus.
    fn paint(&mut self, view: &View<'_>, Window { size, density }: Window) -> Vec<Draw> {
        let (game, story) = (view.game(), &view.state.story);
        let window = Rect::at(Point::default(), size);
        let mut screen = window.fit(game.size);
        // Pixel art is enlarged by a whole factor, so that all its pixels are the same size.
        if game.pixel_art && screen.w >= game.size.x {
            screen = Rect::around(
                window.centre(),
                game.size * (screen.w / game.size.x + 0.001).floor(),
            );
        }
        self.screen = screen.rounded();
        // On a small screen the interface takes a larger share, so that it stays readable.
        let unit = unit_of(screen.size()).max((0.66 * density).min(size.x.min(size.y) / 480.0));
        self.held_item = self
            .held_item
            .filter(|&held| story.inventory().any(|item| item == held) && !story.ended);
        self.verb_menu = self.verb_menu.filter(|_| view.state.is_free());

        let pages: Vec<Page> = self.pages.iter().map(|&(page, _)| page).collect();
        let mut painter = Painter {
            view,
            theme: &game.theme,
            cache: &mut self.cache,
            window,
            screen: self.screen,
            unit,
            sizes: Sizes::new(&game.theme, unit, view.settings.zoom()),
            min_button_size: (46.0 * unit * view.settings.zoom().powf(0.3)).max(
                if self.device == Device::Touch {
                    (44.0 * density).min(size.y / 8.0)
                } else {
                    0.0
                },
            ),
            is_mirrored: view.is_right_to_left(),
            focus: self.focus,
            scroll_offsets: &mut self.scroll_offsets,
            clip: window,
            draws: Vec::new(),
            regions: Vec::new(),
            scroll_area: None,
            texts: Vec::new(),
            is_animated: false,
        };
        if painter.screen != window {
            painter.fill(window, Color::BLACK);
        }
        let pointer = self
            .pointer
            .filter(|_| self.device == Device::Mouse && self.pinned_focus.is_none());
        if pages.first() == Some(&Page::Title) {
            menu::draw_title_backdrop(&mut painter);
        } else {
            let scene_layout = scene::draw(&mut painter, view.state, self.screen);
            if self.shows_overlay {
                overlay::draw(&mut painter, &scene_layout, self.pointer);
            }
            if pages.is_empty() {
                let hud = hud::Hud {
                    held_item: self.held_item,
                    verb_menu: self.verb_menu,
                    inventory_page: self.inventory_page,
                    pointer,
                    shows_hotspots: view.settings.hotspots
                        || (self.device == Device::Keys
                            && self.pinned_focus.is_none()
                            && matches!(self.focus, Some(Press::Target(_)))),
                };
                // The interface may use the black bars too, which a tall window needs.
                painter.screen = window;
                hud.draw(&mut painter, &scene_layout);
            }
        }
        painter.screen = window;
        if let Some(&page) = pages.last() {
            menu::draw(&mut painter, page);
        }
        self.texts.clone_from(&painter.texts);
        if let Some(mode) = &mut self.translator_mode {
            mode.draw(&mut painter);
        }
        self.notices.draw(&mut painter);
        (self.regions, self.scroll_area, self.is_animated) =
            (painter.regions, painter.scroll_area, painter.is_animated);
        painter.draws
    }
}
