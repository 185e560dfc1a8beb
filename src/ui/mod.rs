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

/// What the interface asks of the running game.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Play(Command),
    Language(LanguageIndex),
    Settings(Box<Settings>),
    NewGame,
    Continue,
    Save(Slot),
    Load(Slot),
    ToTitle,
    Quit,
    Reload,
    /// Puts text on the clipboard.
    Copy(String),
    /// Has the solver point the way.
    Hint,
    /// Jumps to a state in which this is shown.
    GoTo(Subject),
    Store(Box<Correction>),
}

/// The surface that is drawn on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    /// In real pixels.
    pub size: Point,
    /// Real pixels to each of the system's, which is 2 or 3 on a phone.
    pub density: f32,
}

/// What the player last used, which decides what is highlighted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Device {
    Mouse,
    #[default]
    Keys,
    Touch,
}

pub struct Ui {
    cache: RenderCache,
    /// The open menus, the topmost last, each with the focus that it was opened from.
    pages: Vec<(Page, Option<Press>)>,
    pub notices: Notices,
    device: Device,
    pointer: Option<Point>,
    touch: Option<Touch>,
    focus: Option<Press>,
    /// The item that the player has picked up to use on something.
    held_item: Option<ItemId>,
    /// The target whose verbs are listed, and where.
    verb_menu: Option<(Target, Point)>,
    inventory_page: usize,
    line_timers: Vec<LineTimer>,
    shows_overlay: bool,
    /// In translator mode.
    translator_mode: Option<TranslatorMode>,
    /// What has the focus wherever the mouse is, while a name is held in view.
    pinned_focus: Option<Press>,
    system_fonts: SystemFonts,
    scroll_offsets: HashMap<ScrollId, f32>,
    /// Of the last frame.
    regions: Vec<HitRegion>,
    texts: Vec<Shown>,
    scroll_area: Option<ScrollArea>,
    is_animated: bool,
    screen: Rect,
    last_view: Option<(RoomId, LanguageIndex, Option<Page>)>,
}

fn load_fonts(project: &Project, system: SystemFonts) -> Fonts {
    Fonts::new(
        &project.assets,
        &project.game.fonts,
        project.languages(),
        system,
    )
}

impl Ui {
    pub fn new(project: &Project) -> Self {
        Self::with_fonts(project, SystemFonts::WhenNeeded)
    }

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

    /// Makes the targets large enough for a finger before one has been seen.
    pub fn expect_touch(&mut self) {
        self.device = Device::Touch;
    }

    /// Turns translator mode on.
    pub fn open_desk(&mut self) {
        self.translator_mode = Some(TranslatorMode::default());
    }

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

    /// Tells the translator what came of [`Request::Store`].
    pub fn receive(&mut self, view: &View<'_>, receipt: Receipt) -> Vec<Request> {
        self.with_translator_mode(view, |translator_mode, context| {
            translator_mode.receive(context, receipt)
        })
        .unwrap_or_default()
    }

    /// For [`View::draft`].
    pub fn draft(&self) -> Option<(LineKey, String)> {
        self.translator_mode.as_ref()?.draft()
    }

    /// Where the caret is, if text is being typed.
    pub fn caret(&self) -> Option<Rect> {
        self.translator_mode.as_ref()?.field.map(|(_, caret)| caret)
    }

    /// Whether translator mode has stopped everything.
    pub fn is_held(&self) -> bool {
        self.translator_mode
            .as_ref()
            .is_some_and(|translator_mode| translator_mode.is_frozen || translator_mode.is_open())
    }

    pub fn is_paused(&self) -> bool {
        self.page().is_some() || self.is_held()
    }

    /// The game's texts in the last frame.
    pub fn texts(&self) -> &[Shown] {
        &self.texts
    }

    /// Drops all that names a line by its place, after the scripts have changed.
    pub fn forget_lines(&mut self) {
        self.translator_mode
            .iter_mut()
            .for_each(TranslatorMode::forget_lines);
        self.pages
            .retain(|(page, _)| !matches!(page, Page::Hint(_)));
    }

    /// Takes up changed text, images and fonts.
    pub fn refresh(&mut self, project: &Project) {
        self.translator_mode
            .iter_mut()
            .for_each(TranslatorMode::invalidate_index);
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

    /// Drops all that names a thing of the game or a moment of play, after either is replaced.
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

    /// Nothing of the last frame can be pressed any more, not even by a finger that is already down.
    fn forget_frame(&mut self) {
        (self.regions, self.touch) = (Vec::new(), None);
        self.reread();
    }

    /// Gives the lines on screen their whole time again, as their text has changed.
    pub fn reread(&mut self) {
        self.line_timers.clear();
        self.scroll_offsets
            .retain(|id, _| !matches!(id, ScrollId::Speech(_)));
    }

    /// The images and fonts that could not be used since this was last asked.
    pub fn take_problems(&mut self) -> Problems {
        let mut problems = std::mem::take(&mut self.cache.images.problems);
        problems
            .0
            .append(&mut self.cache.typesetter.fonts.problems.0);
        problems
    }

    /// The topmost menu. The game is paused while there is one.
    pub fn page(&self) -> Option<Page> {
        self.pages.last().map(|&(page, _)| page)
    }

    pub fn has_page(&self, page: Page) -> bool {
        self.pages.iter().any(|&(open, _)| open == page)
    }

    /// Closes every menu, and opens `page` if there is one.
    pub fn show(&mut self, page: Option<Page>) {
        (self.pages, self.focus) = (Vec::new(), None);
        page.into_iter().for_each(|page| self.open(page));
    }

    fn open(&mut self, page: Page) {
        self.pages.push((page, self.focus.take()));
        self.verb_menu = None;
        self.scroll_offsets.insert(
            ScrollId::Page(page),
            if page == Page::History { f32::MAX } else { 0.0 },
        );
    }

    /// Where in the last frame a press would do `press`. For tools that play by themselves.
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

    /// What the keys are on, or the pointer over.
    pub fn focus(&self) -> Option<Press> {
        self.focus
    }

    fn press_at(&self, point: Point) -> Option<Press> {
        self.regions
            .iter()
            .rfind(|region| region.contains(point))
            .map(|region| region.press)
    }

    /// Lets time pass, for lines to be read, notices to go and long presses to count.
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

    /// How soon [`Self::advance`] has something to do.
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

    pub fn draw(&mut self, view: &View<'_>, window: Window) -> Vec<Draw> {
        let mut draws = self.paint(view, window);
        // What has the focus is known only once the frame's regions are.
        let focus = self.resolve_focus(view);
        if std::mem::replace(&mut self.focus, focus) != focus {
            draws = self.paint(view, window);
        }
        let current_view = Some((view.state.story.view(), view.language, self.page()));
        self.cache
            .end_frame(std::mem::replace(&mut self.last_view, current_view) != current_view);
        draws
    }

    fn paint(&mut self, view: &View<'_>, Window { size, density }: Window) -> Vec<Draw> {
        let (game, story) = (view.game(), &view.state.story);
        let window = Rect::at(Point::default(), size);
        let mut screen = window.fit(game.size);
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
            is_mirrored: view.project.languages()[view.language]
                .id
                .is_right_to_left(),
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
                // The black bars are room for the interface too, which a tall window needs.
                painter.screen = window;
                hud.draw(&mut painter, &scene_layout);
            }
        }
        painter.screen = window;
        if let Some(&page) = pages.last() {
            menu::draw(&mut painter, page);
        }
        self.texts.clone_from(&painter.texts);
        self.translator_mode
            .iter_mut()
            .for_each(|translator_mode| translator_mode.draw(&mut painter));
        self.notices.draw(&mut painter);
        (self.regions, self.scroll_area, self.is_animated) =
            (painter.regions, painter.scroll_area, painter.is_animated);
        painter.draws
    }
}
