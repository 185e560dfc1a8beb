//! Puts a frame together: works out the scale, and draws each part of the interface in turn.

use super::draw::{Draw, Window};
use super::fit::{Sizes, unit_of};
use super::hud::Hud;
use super::menu;
use super::overlay;
use super::page::Page;
use super::painter::Painter;
use super::region::Press;
use super::scene;
use super::state::{Device, Ui};
use super::view::View;
use crate::color::Color;
use crate::geometry::{Point, Rect};
use crate::sim::Facts;

impl Ui {
    /// Returns the drawing commands for one frame. It remembers the frame's regions (the areas that
    /// can be pressed) for the input that follows.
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

    /// Paints the scene, then the HUD (the controls and speech of play) or a menu, then translator
    /// mode's panels and any notices. It highlights the region that has the focus, and does not
    /// move the focus.
    pub(super) fn paint(&mut self, view: &View<'_>, Window { size, density }: Window) -> Vec<Draw> {
        let (game, story) = (view.game(), &view.state.story);
        let window = Rect::at(Point::default(), size);
        let mut screen = window.fit(game.size);
        // Pixel art is enlarged by a whole factor, so that all its pixels are the same size.
        if game.pixel_art && screen.w >= game.size.x {
            screen = Rect::centred_on(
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
                let hud = Hud {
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
