//! Input to requests, and state to a draw list.
//!
//! Every frame asks the catalog for its text afresh, and caches by that text. So switching
//! language, reloading and loading a save need no code of their own here.

mod art;
mod cache;
mod desk;
mod draw;
pub mod fit;
mod hud;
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
mod view;

use std::time::Duration;

use foldhash::HashMap;

use self::desk::{Desk, Tools};
use self::fit::{Sizes, unit_of};
use self::input::Touch;
use self::notice::Notices;
use self::painter::{Painter, Studio};
use self::region::{Region, Scroll, Scroller};
use self::speech::Reading;
use crate::color::Color;
use crate::diagnostic::Problems;
use crate::game::{ItemId, RoomId};
use crate::geometry::{Point, Rect};
use crate::locale::{LanguageIndex, LineKey};
use crate::project::{Project, Subject};
use crate::sim::{Command, Facts, Target};
use crate::text::{Fonts, SystemFonts};

pub use art::decode_image;
pub use desk::{Correction, Receipt};
pub use draw::{Draw, Picture};
pub use input::{Input, Key, Phase};
pub use menu::Page;
pub use notice::Notice;
pub use painter::Shown;
pub use region::Press;
pub use settings::{Setting, Settings, TextSpeed};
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
    studio: Studio,
    /// The open menus, the topmost last, each with the focus that it was opened from.
    pages: Vec<(Page, Option<Press>)>,
    pub notices: Notices,
    device: Device,
    pointer: Option<Point>,
    touch: Option<Touch>,
    focus: Option<Press>,
    /// The item that the player has picked up to use on something.
    held: Option<ItemId>,
    /// The target whose verbs are listed, and where.
    verbs_of: Option<(Target, Point)>,
    inventory_page: usize,
    reading: Vec<Reading>,
    has_overlay: bool,
    /// In translator mode.
    desk: Option<Desk>,
    /// What has the focus wherever the mouse is, while a name is held in view.
    pinned: Option<Press>,
    system_fonts: SystemFonts,
    scrolls: HashMap<Scroll, f32>,
    /// Of the last frame.
    regions: Vec<Region>,
    texts: Vec<Shown>,
    scroller: Option<Scroller>,
    is_animated: bool,
    screen: Rect,
    shown: Option<(RoomId, LanguageIndex, Option<Page>)>,
}

fn fonts_of(project: &Project, system: SystemFonts) -> Fonts {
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
            desk: None,
            pinned: None,
            system_fonts,
            texts: Vec::new(),
            studio: Studio::new(fonts_of(project, system_fonts), art::Art::default()),
            pages: Vec::new(),
            notices: Notices::default(),
            device: Device::default(),
            pointer: None,
            touch: None,
            focus: None,
            held: None,
            verbs_of: None,
            inventory_page: 0,
            reading: Vec::new(),
            has_overlay: false,
            scrolls: HashMap::default(),
            regions: Vec::new(),
            scroller: None,
            is_animated: false,
            screen: Rect::default(),
            shown: None,
        }
    }

    /// Makes the targets large enough for a finger before one has been seen.
    pub fn expect_touch(&mut self) {
        self.device = Device::Touch;
    }

    /// Turns translator mode on.
    pub fn open_desk(&mut self) {
        self.desk = Some(Desk::default());
    }

    fn at_desk<T>(
        &mut self,
        view: &View<'_>,
        job: impl FnOnce(&mut Desk, &mut Tools<'_>) -> T,
    ) -> Option<T> {
        let mut tools = Tools {
            view,
            typesetter: &mut self.studio.typesetter,
            notices: &mut self.notices,
        };
        Some(job(self.desk.as_mut()?, &mut tools))
    }

    /// Tells the translator what came of [`Request::Store`].
    pub fn receive(&mut self, view: &View<'_>, receipt: Receipt) -> Vec<Request> {
        self.at_desk(view, |desk, tools| desk.receive(tools, receipt))
            .unwrap_or_default()
    }

    /// For [`View::draft`].
    pub fn draft(&self) -> Option<(LineKey, String)> {
        self.desk.as_ref()?.draft()
    }

    /// Where the caret is, if text is being typed.
    pub fn caret(&self) -> Option<Rect> {
        self.desk.as_ref()?.field.map(|(_, caret)| caret)
    }

    /// Whether translator mode has stopped everything.
    pub fn is_held(&self) -> bool {
        self.desk
            .as_ref()
            .is_some_and(|desk| desk.is_holding || desk.is_open())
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
        self.desk.iter_mut().for_each(Desk::forget_lines);
        self.pages
            .retain(|(page, _)| !matches!(page, Page::Hint(_)));
    }

    /// Takes up changed text, images and fonts.
    pub fn refresh(&mut self, project: &Project) {
        self.desk.iter_mut().for_each(Desk::forget_rows);
        self.forget_frame();
        self.studio.art.refresh(&project.assets);
        if !self
            .studio
            .typesetter
            .fonts
            .is_current(&project.game.fonts, project.languages())
        {
            self.studio = Studio::new(
                fonts_of(project, self.system_fonts),
                std::mem::take(&mut self.studio.art),
            );
        }
    }

    /// Drops all that names a thing of the game or a moment of play, after either is replaced.
    pub fn forget_play(&mut self) {
        (self.held, self.verbs_of, self.pinned, self.inventory_page) = (None, None, None, 0);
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
        self.reading.clear();
        self.scrolls
            .retain(|id, _| !matches!(id, Scroll::Speech(_)));
    }

    /// The images and fonts that could not be used since this was last asked.
    pub fn take_problems(&mut self) -> Problems {
        let mut problems = std::mem::take(&mut self.studio.art.problems);
        problems
            .0
            .append(&mut self.studio.typesetter.fonts.problems.0);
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
        self.verbs_of = None;
        self.scrolls.insert(
            Scroll::Page(page),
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
        let mut requests = self.hold_touch(view, elapsed);
        requests.extend(self.read(view, elapsed));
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
            self.next_reading_change(view),
        ]
        .into_iter()
        .flatten()
        .min()
    }

    pub fn draw(&mut self, view: &View<'_>, window: Window) -> Vec<Draw> {
        let mut draws = self.paint(view, window);
        // What has the focus is known only once the frame's regions are.
        let focus = self.settle_focus(view);
        if std::mem::replace(&mut self.focus, focus) != focus {
            draws = self.paint(view, window);
        }
        let shown = Some((view.state.story.view(), view.language, self.page()));
        self.studio
            .end_frame(std::mem::replace(&mut self.shown, shown) != shown);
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
        self.held = self
            .held
            .filter(|&held| story.inventory().any(|item| item == held) && !story.ended);
        self.verbs_of = self.verbs_of.filter(|_| view.state.is_free());

        let pages: Vec<Page> = self.pages.iter().map(|&(page, _)| page).collect();
        let mut painter = Painter {
            view,
            theme: &game.theme,
            studio: &mut self.studio,
            window,
            screen: self.screen,
            unit,
            sizes: Sizes::new(&game.theme, unit, view.settings.zoom()),
            reach: (46.0 * unit * view.settings.zoom().powf(0.3)).max(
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
            scrolls: &mut self.scrolls,
            clip: window,
            draws: Vec::new(),
            regions: Vec::new(),
            scroller: None,
            texts: Vec::new(),
            is_animated: false,
        };
        if painter.screen != window {
            painter.fill(window, Color::BLACK);
        }
        let pointer = self
            .pointer
            .filter(|_| self.device == Device::Mouse && self.pinned.is_none());
        if pages.first() == Some(&Page::Title) {
            menu::title_backdrop(&mut painter);
        } else {
            let placed = scene::draw(&mut painter, view.state, self.screen);
            if self.has_overlay {
                overlay::draw(&mut painter, &placed, self.pointer);
            }
            if pages.is_empty() {
                let hud = hud::Hud {
                    held: self.held,
                    verbs_of: self.verbs_of,
                    inventory_page: self.inventory_page,
                    pointer,
                    shows_hotspots: view.settings.hotspots
                        || (self.device == Device::Keys
                            && self.pinned.is_none()
                            && matches!(self.focus, Some(Press::Target(_)))),
                };
                // The black bars are room for the interface too, which a tall window needs.
                painter.screen = window;
                hud.draw(&mut painter, &placed);
            }
        }
        painter.screen = window;
        if let Some(&page) = pages.last() {
            menu::draw(&mut painter, page);
        }
        self.texts.clone_from(&painter.texts);
        self.desk
            .iter_mut()
            .for_each(|desk| desk.draw(&mut painter));
        self.notices.draw(&mut painter);
        (self.regions, self.scroller, self.is_animated) =
            (painter.regions, painter.scroller, painter.is_animated);
        painter.draws
    }
}
