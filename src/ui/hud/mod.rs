//! The HUD (heads-up display): all that is drawn over the scene during play. That is hotspots, the
//! inventory, dialog options, speech, buttons, hints and the name of what has the focus.

mod hint;
mod inventory;
mod lists;

use self::inventory::draw_item;
use self::lists::{draw_options, draw_verb_menu};
use super::fit::TextBox;
use super::painter::{Painter, TextBlock};
use super::press::{DefaultAction, default_action};
use super::region::Press;
use super::scene::SceneLayout;
use super::shapes::Icon;
use super::{Page, View, speech};
use crate::color::Color;
use crate::game::{Align, ItemId, VerbId};
use crate::geometry::{Point, Rect};
use crate::locale::EngineText;
use crate::sim::{Facts, Target};
use crate::text::Text;

/// The part of the interface's state that the HUD is drawn from.
pub(super) struct Hud {
    /// The item that the player has taken from the inventory to use on something.
    pub held_item: Option<ItemId>,
    /// The target whose list of verbs is open, and the point that the list is centred on.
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
            self.draw_hotspots(painter, scene_layout);
            self.draw_inventory(painter);
            draw_character_buttons(painter);
        } else {
            painter.make_modal(Press::Advance);
        }
        draw_options(painter);
        speech::draw(painter, scene_layout);
        draw_buttons(painter);
        if let Some(command) = painter.view.pointer.filter(|_| state.awaits_player()) {
            hint::draw(painter, command);
        }
        if let Some((target, at)) = self.verb_menu {
            draw_verb_menu(painter, target, at);
        } else if state.is_free() {
            self.draw_name_tag(painter);
        }
    }

    /// Adds the regions of the scene, and marks each hotspot with a dot if `shows_dots`.
    fn draw_hotspots(&self, painter: &mut Painter<'_>, scene_layout: &SceneLayout) {
        painter.add_region(
            painter.screen,
            if scene_layout.closeup.is_some() {
                Press::Outside
            } else {
                Press::Ground
            },
        );
        if let Some(closeup) = scene_layout.closeup {
            painter.add_region(closeup, Press::Nothing);
        }
        painter
            .regions
            .extend(scene_layout.hotspots.iter().cloned());
        for hotspot in scene_layout.hotspots.iter().filter(|_| self.shows_hotspots) {
            let has_focus = painter.focus == Some(hotspot.press);
            let side = if has_focus { 26.0 } else { 16.0 } * painter.unit;
            let dot = Rect::around(hotspot.rect.centre(), Point::new(side, side));
            let dot = if has_focus {
                dot.kept_inside(painter.screen)
            } else {
                dot
            };
            if painter.screen.contains(dot.centre()) {
                painter.fill_rounded(dot, side, Color::BLACK.with_alpha(190));
                painter.fill_rounded(
                    dot.inset(3.0 * painter.unit),
                    side,
                    if has_focus {
                        painter.theme.accent
                    } else {
                        Color::WHITE
                    },
                );
            }
        }
    }

    /// Draws the name of the focused target, with an icon for what a press would do to it. A held
    /// item is named before it, or follows the mouse while there is nothing to use it on.
    fn draw_name_tag(&self, painter: &mut Painter<'_>) {
        let (view, unit, size) = (painter.view, painter.unit, painter.sizes.body);
        let target = if let Some(Press::Target(target)) = painter.focus {
            Some(target)
        } else {
            None
        };
        let item_in_use = self
            .held_item
            .filter(|&item| target.is_some_and(|target| target != Target::Item(item)));
        if let (Some(item), Some(at), None) = (self.held_item, self.pointer, item_in_use) {
            let has_icon = view.game().items[item].image.is_some();
            let size = Point::new(if has_icon { 60.0 } else { 110.0 }, 60.0) * unit;
            let rect =
                Rect::at(at + Point::new(10.0, 10.0) * unit, size).kept_inside(painter.screen);
            if !has_icon {
                painter.draw_panel(rect, painter.theme.panel.with_alpha(215));
            }
            draw_item(painter, item, rect.inset(3.0 * unit));
        }
        let Some(target) = target else { return };
        let Some(bounds) = painter
            .regions
            .iter()
            .find(|region| region.press == Press::Target(target))
            .map(|region| region.rect)
        else {
            return;
        };
        let anchor = match target {
            Target::Item(_) => Point::new(bounds.centre().x, bounds.y + 6.0 * unit),
            _ => self.pointer.unwrap_or(bounds.centre()),
        };
        let icon = match (self.held_item, target, default_action(view, target)) {
            _ if item_in_use.is_some() => Icon::Right,
            (None, Target::Item(_), _) => Icon::Hand,
            _ if target.is_exit(view.game()) => Icon::Door,
            (.., DefaultAction::Verb(verb)) => verb_icon(verb),
            (.., DefaultAction::ListVerbs) => Icon::Menu,
        };
        let text_box = TextBox::name(size, painter.screen.size());
        let block = painter.text_block(&view.name(target), text_box, painter.theme.text);
        // Show the item, an arrow and the target. A sentence built from names would be
        // ungrammatical in some languages.
        let item = item_in_use.map(|item| {
            painter.text_block(
                &view.name(Target::Item(item)),
                text_box,
                painter.theme.accent,
            )
        });
        let before = item.as_ref().map_or(Point::default(), |item| {
            item.size() + Point::new(size * 0.6, 0.0)
        });
        let tag_size = Point::new(
            before.x + block.size().x + size * 2.6,
            block.size().y.max(before.y) + size * 0.5,
        );
        // Cover a target that is labelled with its name. Above a key of a keypad, the tag would
        // seem to belong to the next key.
        let rect = match has_name_label(view, target) {
            true => Rect::around(bounds.centre(), tag_size),
            false => Rect::standing(anchor - Point::new(0.0, 20.0 * unit), tag_size),
        };
        let rect = rect.kept_inside(painter.screen.inset(6.0 * unit));
        painter.draw_panel(rect, painter.theme.panel.with_alpha(230));
        let part = |painter: &Painter<'_>, from: f32| {
            painter.mirror(
                Rect {
                    x: rect.x + from,
                    w: rect.w - from,
                    ..rect
                },
                rect,
            )
        };
        if let Some(item) = &item {
            painter.draw_text_leading(item, part(painter, size * 0.6));
        }
        draw_icon_and_text(
            painter,
            part(painter, before.x),
            icon,
            &block,
            painter.theme.accent,
        );
    }
}

/// Whether a label in the scene already shows the name of `target` on it.
fn has_name_label(view: &View<'_>, target: Target) -> bool {
    let (game, Target::Object(object)) = (view.game(), target) else {
        return false;
    };
    let (bounds, name) = (game.objects[object].bounds(), view.name(target));
    let objects = game.rooms[view.state.story.view()].objects.iter();
    let mut labels = objects.filter_map(|&other| game.objects[other].label.as_ref());
    labels.any(|label| {
        bounds.contains(label.bounds.centre()) && view.line(label.line).string == name.string
    })
}

/// Returns the icon for `verb`. The game's own verbs all have a star.
fn verb_icon(verb: VerbId) -> Icon {
    match verb {
        VerbId::LOOK => Icon::Eye,
        VerbId::USE => Icon::Hand,
        VerbId::TALK => Icon::Bubble,
        _ => Icon::Star,
    }
}

/// Draws an icon and then a text in `rect`, in reading order.
fn draw_icon_and_text(
    painter: &mut Painter<'_>,
    rect: Rect,
    icon: Icon,
    block: &TextBlock,
    foreground: Color,
) {
    let size = painter.sizes.body;
    let square = painter.mirror(
        Rect {
            x: rect.x + size * 0.5,
            w: size * 1.1,
            ..rect
        },
        rect,
    );
    painter.draw_icon(icon, square.centre(), size * 1.05, foreground);
    let rest = painter.mirror(
        Rect {
            x: rect.x + size * 2.0,
            w: rect.w - size * 2.6,
            ..rect
        },
        rect,
    );
    painter.draw_text_leading(block, rest);
}

/// Draws a text button at the top of the screen, `x` from the side where reading starts. Returns
/// its width plus the gap to the next.
fn draw_top_button(
    painter: &mut Painter<'_>,
    x: f32,
    text: &Text<'_>,
    press: Press,
    background: Color,
) -> f32 {
    let (unit, screen) = (painter.unit, painter.screen);
    let text_box = TextBox::shrinking(
        painter.sizes.body,
        Point::new(screen.w / 4.0, painter.sizes.body * 1.6),
        Align::Center,
    );
    let block = painter.text_block(text, text_box, painter.text_color_for(press));
    let size = Point::new(
        block.size().x + 32.0 * unit,
        painter.min_button_size.max(block.size().y),
    );
    let rect = painter.mirror(
        Rect::at(screen.origin() + Point::new(x, 12.0 * unit), size),
        screen,
    );
    painter.draw_button(rect, press, background);
    painter.draw_text_centred(&block, rect.centre());
    size.x + 8.0 * unit
}

/// Draws a button for each playable character, if the player can switch to any.
fn draw_character_buttons(painter: &mut Painter<'_>) {
    let (view, mut x) = (painter.view, 12.0 * painter.unit);
    let story = &view.state.story;
    if story.closeup.is_some()
        || !view
            .game()
            .characters
            .ids()
            .any(|other| story.may_switch_to(other))
    {
        return;
    }
    for (who, character) in view
        .game()
        .characters
        .iter()
        .filter(|&(who, _)| story.may_switch_to(who) || who == story.player)
    {
        let (press, background) = match who == story.player {
            true => (
                Press::Nothing,
                painter.theme.panel.mix(painter.theme.accent, 0.4),
            ),
            false => (Press::Switch(who), painter.theme.panel.with_alpha(200)),
        };
        x += draw_top_button(painter, x, &view.line(character.name), press, background);
    }
}

/// Draws Skip or Back in one top corner, and the menu, language and hint icons in the other.
fn draw_buttons(painter: &mut Painter<'_>) {
    let (view, unit, screen, side) = (
        painter.view,
        painter.unit,
        painter.screen,
        painter.min_button_size,
    );
    let (state, background) = (view.state, painter.theme.panel.with_alpha(200));
    if state.main.thread.is_in_cutscene() && !state.awaits_player() {
        draw_top_button(
            painter,
            12.0 * unit,
            &view.engine(EngineText::Skip),
            Press::Skip,
            background,
        );
    } else if state.story.closeup.is_some() && state.is_free() {
        draw_top_button(
            painter,
            12.0 * unit,
            &view.engine(EngineText::Back),
            Press::Back,
            background,
        );
    }
    let has_languages = view.project.languages().indices().len() > 1;
    let all = [
        (Icon::Menu, Press::Open(Page::Pause), true),
        (Icon::Globe, Press::Open(Page::Language), has_languages),
        (Icon::Bulb, Press::Hint, view.has_hints()),
    ];
    for (position, (icon, press, _)) in all
        .into_iter()
        .filter(|&(.., is_there)| is_there)
        .enumerate()
    {
        let x = screen.right() - 4.0 * unit - (position + 1) as f32 * (side + 8.0 * unit);
        let rect = painter.mirror(Rect::new(x, screen.y + 12.0 * unit, side, side), screen);
        let foreground = painter.draw_button(rect, press, background);
        painter.draw_icon(icon, rect.centre(), side * 0.56, foreground);
    }
}
