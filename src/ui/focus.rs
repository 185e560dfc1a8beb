//! Moves the focus: the one region that is highlighted, and that the confirm key presses. It
//! follows the mouse or a finger, or is moved by keys.
//!
//! A *region* is an area of the frame that can be pressed, and its `Press` says what pressing it
//! means. A *hotspot* is the region of an object or a character.

use super::input::Key;
use super::page::Page;
use super::region::{self, FocusOrder, Press};
use super::state::{Device, Ui};
use super::view::View;
use crate::geometry::Point;
use crate::sim::Target;

impl Ui {
    /// Handles an arrow key or Tab, by moving the focus or scrolling. Left and right on a setting
    /// change it instead, and for those it returns the press to make. `is_line_shown` says that a
    /// spoken line is on screen, which up and down then scroll.
    pub(super) fn navigate(
        &mut self,
        view: &View<'_>,
        key: Key,
        is_line_shown: bool,
    ) -> Option<Press> {
        self.device = Device::Keys;
        let direction = match key {
            Key::Up => Point::new(0.0, -1.0),
            Key::Down => Point::new(0.0, 1.0),
            Key::Left => Point::new(-1.0, 0.0),
            Key::Right => Point::new(1.0, 0.0),
            _ => Point::default(),
        };
        if direction.y != 0.0 && (is_line_shown || self.page() == Some(Page::History)) {
            self.scroll(direction.y * self.screen.h / 8.0);
            return None;
        }
        if let (Some(Press::Setting(setting)), true) = (self.focus, direction.x != 0.0) {
            let is_mirrored = view.is_right_to_left();
            return Some(Press::Adjust(setting, (direction.x > 0.0) != is_mirrored));
        }
        // In a list the focus moves by order, which scrolling does not change. In the scene it
        // moves by position, and Tab goes from left to right.
        let is_list = self.shows_list(view);
        let mut in_order = self.regions.clone();
        in_order.sort_by_key(|region| match region.press {
            Press::Target(Target::Object(_) | Target::Character(_)) => {
                region.rect.centre().x as i32
            }
            _ => i32::MAX,
        });
        let order = if matches!(key, Key::Next | Key::Down) {
            FocusOrder::Forwards
        } else {
            FocusOrder::Backwards
        };
        self.focus = match key {
            Key::Next | Key::Previous => region::next_in_order(&in_order, self.focus, order),
            Key::Up | Key::Down if is_list => {
                region::next_in_order(&self.regions, self.focus, order)
            }
            _ => region::nearest_in_direction(&self.regions, self.focus, direction),
        };
        self.scroll_to_focus();
        None
    }

    /// Scrolls the focused region into view, if it belongs to the scroll area.
    fn scroll_to_focus(&mut self) {
        let region = self
            .regions
            .iter()
            .find(|region| Some(region.press) == self.focus);
        if let (Some(region), Some(scroll_area)) = (region, self.scroll_area)
            && region.clip.h <= scroll_area.rect.h + 1.0
        {
            self.scroll(region.rect.y - region.rect.kept_inside(scroll_area.rect).y);
        }
    }

    /// Returns what should have the focus, given the regions that were just painted.
    pub(super) fn resolve_focus(&self, view: &View<'_>) -> Option<Press> {
        match self.device {
            _ if self.pinned_focus.is_some() => self.pinned_focus,
            Device::Mouse => self
                .press_at(self.pointer?)
                .filter(|press| press.takes_focus() || matches!(press, Press::Adjust(..))),
            Device::Touch => {
                self.touch
                    .as_ref()
                    .filter(|touch| !touch.is_consumed)?
                    .press
            }
            Device::Keys if self.shows_list(view) => {
                let wanted = self
                    .focus
                    .into_iter()
                    .chain([Press::Language(view.language)]);
                wanted
                    .filter(|press| press.takes_focus())
                    .find(|&press| self.has_region(press))
                    .or_else(|| region::next_in_order(&self.regions, None, FocusOrder::Forwards))
            }
            // Hotspots have no regions while a script runs, so keep the focus until they are back.
            Device::Keys => self
                .focus
                .filter(|&press| self.has_region(press) || !view.state.is_free()),
        }
    }

    /// Whether a menu, a list of verbs or a list of dialog options is open.
    fn shows_list(&self, view: &View<'_>) -> bool {
        self.page().is_some() || self.verb_menu.is_some() || view.state.main.stack.is_choosing
    }
}
