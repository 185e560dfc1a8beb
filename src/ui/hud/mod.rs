//! The HUD (heads-up display): all that is drawn over the scene during play. That is hotspots, the
//! inventory, dialog options, speech, buttons, hints and the name of what has the focus.
//!
//! A *hotspot* is the area of an object or a character that can be pressed. The *focus* is what the
//! pointer is over, or what the keys have selected.

mod buttons;
mod hint;
mod hotspots;
mod icon_text;
mod inventory;
mod lists;
mod name_tag;

use self::buttons::{draw_buttons, draw_character_buttons};
use self::hotspots::draw_hotspots;
use self::inventory::draw_inventory;
use self::lists::{draw_options, draw_verb_menu};
use self::name_tag::draw_name_tag;
use super::painter::Painter;
use super::region::Press;
use super::scene::SceneLayout;
use super::speech;
use crate::game::ItemId;
use crate::geometry::Point;
use crate::sim::Target;

/// The part of the interface's state that the HUD is drawn from.
pub(super) struct Hud {
    /// The item that the player has taken from the inventory to use on something.
    pub held_item: Option<ItemId>,
    /// The object, character or item whose list of verbs is open, and the point that the list is
    /// centred on.
    pub verb_menu: Option<(Target, Point)>,
    /// The page of the inventory that is shown, modulo the number of pages.
    pub inventory_page: usize,
    /// Where the mouse is, if that is what the player uses.
    pub pointer: Option<Point>,
    /// Whether each hotspot is marked with a dot.
    pub shows_hotspots: bool,
}

impl Hud {
    /// Draws the HUD over a scene whose things are where `scene_layout` says.
    pub fn draw(&self, painter: &mut Painter<'_>, scene_layout: &SceneLayout) {
        let state = painter.view.state;
        if state.is_free() {
            draw_hotspots(painter, scene_layout, self.shows_hotspots);
            draw_inventory(painter, self.held_item, self.inventory_page);
            draw_character_buttons(painter);
        } else {
            painter.make_modal(Press::Advance);
        }
        draw_options(painter);
        speech::draw(painter, scene_layout);
        draw_buttons(painter);
        if let Some(command) = painter.view.solver_hint.filter(|_| state.awaits_player()) {
            hint::draw(painter, command);
        }
        if let Some((target, at)) = self.verb_menu {
            draw_verb_menu(painter, target, at);
        } else if state.is_free() {
            draw_name_tag(painter, self.held_item, self.pointer);
        }
    }
}
